package relay

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A journal is a file in memory, so that it ends with its connection. It has a header, room for the kernel's latest
// request, and two regions, of which one holds a stream of entries that begins with a snapshot.
const (
	journalFormat = 1
	formatAt      = 0
	// endAt is the offset at which the entries end. It is set in one step, so a death leaves none half written.
	endAt      = 8
	latestAt   = 4096
	mappedSize = latestAt + smallMessage
	regionSize = 1 << 40
	// leastGrowth is how far the entries grow, at least, before a snapshot takes their place.
	leastGrowth = 1 << 20
)

type journal struct {
	fd      int
	mapped  []byte
	encoder *gob.Encoder
	encoded bytes.Buffer
	// end is where the next entry goes, and full where a snapshot is due.
	end, full int64
}

func newJournal() (*journal, error) {
	fd, err := unix.MemfdCreate("sluice-journal", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	if err := unix.Ftruncate(fd, mappedSize); err != nil {
		return nil, errors.Join(os.NewSyscallError("ftruncate", err), unix.Close(fd))
	}
	j, err := openJournal(context.Background(), fd)
	if err == nil {
		*as[uint64](j.mapped[formatAt:]) = journalFormat
	}
	return j, err
}

// ErrInUse means that another agent still serves the connection.
var ErrInUse = errors.New("another agent still has the mount")

// openJournal takes the descriptor, and waits until no other agent has the journal. A POSIX lock belongs to a process,
// where the other kinds would be shared with every copy of the descriptor.
func openJournal(ctx context.Context, fd int) (_ *journal, err error) {
	j := &journal{fd: fd}
	defer func() {
		if err != nil {
			j.close()
		}
	}()
	for unix.FcntlFlock(uintptr(fd), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}) != nil {
		select {
		case <-ctx.Done():
			return nil, ErrInUse
		case <-time.After(20 * time.Millisecond):
		}
	}
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil || stat.Size < mappedSize {
		return nil, errors.Join(errors.New("the journal has no header"), err)
	}
	// A page that had to be faulted in would let the kernel fail a request whose reader is just being killed.
	j.mapped, err = unix.Mmap(fd, 0, mappedSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_POPULATE)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	j.end = j.committed().Load()
	return j, nil
}

func (j *journal) committed() *atomic.Int64 { return as[atomic.Int64](j.mapped[endAt:]) }

// latest is where the kernel puts the start of each request, so that none is lost before it has its entry.
func (j *journal) latest() []byte { return j.mapped[latestAt:] }

func (j *journal) region() int64 { return j.end / regionSize * regionSize }

func (j *journal) replay(take func(entry)) error {
	if format := *as[uint64](j.mapped[formatAt:]); format != journalFormat || j.end < regionSize {
		return fmt.Errorf("the journal is incomplete, or its format, %d, is a later release's", format)
	}
	decoder := gob.NewDecoder(io.NewSectionReader(descriptor(j.fd), j.region(), j.end-j.region()))
	for {
		var e entry
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read the journal: %w", err)
		}
		take(e)
	}
}

// descriptor is a file that must not be closed behind our back, since that would end the lock.
type descriptor int

func (d descriptor) ReadAt(into []byte, offset int64) (int, error) {
	n, err := unix.Pread(int(d), into, offset)
	if n == 0 && err == nil {
		err = io.ErrUnexpectedEOF
	}
	return max(n, 0), err
}

func (j *journal) add(e *entry) error {
	j.encoded.Reset()
	if err := j.encoder.Encode(e); err != nil {
		return err
	}
	for rest := j.encoded.Bytes(); len(rest) > 0; {
		n, err := unix.Pwrite(j.fd, rest, j.end)
		if err != nil && !errors.Is(err, unix.EINTR) {
			return os.NewSyscallError("pwrite", err)
		}
		rest, j.end = rest[max(n, 0):], j.end+int64(max(n, 0))
	}
	return nil
}

func (j *journal) append(e *entry) error {
	err := j.add(e)
	if err == nil {
		j.committed().Store(j.end)
	}
	return err
}

// restart writes the entries of a snapshot to the other region, and then frees the present one.
func (j *journal) restart(snapshot []*entry) error {
	old, next := j.region(), int64(regionSize)
	if old == next {
		next += regionSize
	}
	j.encoder, j.end = gob.NewEncoder(&j.encoded), next
	for _, e := range snapshot {
		if err := j.add(e); err != nil {
			return err
		}
	}
	j.committed().Store(j.end)
	j.full = j.end + max(leastGrowth, j.end-next)
	if old == 0 {
		return nil
	}
	return os.NewSyscallError("fallocate",
		unix.Fallocate(j.fd, unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, old, regionSize))
}

// spoil keeps the next agent from trusting a journal that has missed something.
func (j *journal) spoil() { j.committed().Store(0) }

func (j *journal) close() {
	if j.mapped != nil {
		_ = unix.Munmap(j.mapped)
	}
	_ = unix.Close(j.fd)
}
