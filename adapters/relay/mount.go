package relay

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// mount makes the kernel's connection, and reads its INIT.
func (r *Relay) mount(options rules.MountOptions) (err error) {
	var fd int
	if fd, r.device, err = r.Mounter.Mount(r.MountPoint, options.For(r.Spec, r.ReadOnly)); err != nil {
		return err
	}
	kernel, err := newDevice(fd)
	if err != nil {
		return err
	}
	r.mu.Lock()
	r.kernel = kernel
	r.mu.Unlock()
	raw, _, err := kernel.read()
	if err == nil {
		r.init, err = parseRequest(raw)
	}
	return err
}

// offered are the features that clients may choose from. Left out are those that need the real device, and those
// that change the layout of requests.
const offered = fuse.CAP_ASYNC_READ | fuse.CAP_POSIX_LOCKS | fuse.CAP_ATOMIC_O_TRUNC | fuse.CAP_BIG_WRITES |
	fuse.CAP_DONT_MASK |
	fuse.CAP_FLOCK_LOCKS | fuse.CAP_IOCTL_DIR | fuse.CAP_AUTO_INVAL_DATA | fuse.CAP_ASYNC_DIO |
	fuse.CAP_PARALLEL_DIROPS |
	fuse.CAP_HANDLE_KILLPRIV | fuse.CAP_POSIX_ACL | fuse.CAP_MAX_PAGES | fuse.CAP_CACHE_SYMLINKS

func (r *Relay) features() uint32 {
	switch {
	case r.Spec.Kind.HasInodes(): // the table need not count what these show to the kernel
		return offered | fuse.CAP_READDIRPLUS | fuse.CAP_READDIRPLUS_AUTO | fuse.CAP_EXPORT_SUPPORT |
			fuse.CAP_WRITEBACK_CACHE
	case r.Spec.AsksClient: // reads that overtake each other would cost a window each
		return offered &^ (fuse.CAP_ASYNC_READ | fuse.CAP_ASYNC_DIO)
	case r.Spec.Kind.HasObjects(): // with a cache of writes, the kernel would ignore an object's new size
		return offered
	case r.Spec.Kind.Streams():
		return offered &^ (fuse.CAP_ASYNC_READ | fuse.CAP_ASYNC_DIO)
	}
	return offered | fuse.CAP_WRITEBACK_CACHE
}

// flagsAt is where the kernel's INIT has its features.
const flagsAt = inHeaderSize + 12

// initClient repeats the kernel's INIT, and returns the answer that the kernel may have.
func (r *Relay) initClient(c *Client, maxRead int) (*fuse.InitOut, error) {
	m := message{head: slices.Clone(r.init.head), tail: make([]byte, len(r.init.tail))}
	features := as[uint32](m.head[flagsAt:])
	*features &= r.features()
	a, err := c.call(m, nil)
	if err != nil {
		return nil, err
	}
	var out fuse.InitOut // an old client's is shorter
	copy(bytesOf(&out), a.body)
	if out.Major != 7 || out.Minor < oldestMinor {
		return nil, fmt.Errorf("the client speaks FUSE %d.%d, which is too old for the relay: run it without",
			out.Major, out.Minor)
	}
	out.Flags, out.Flags2 = out.Flags&*features, 0
	if r.Spec.Kind == rules.Rclone {
		out.Flags |= fuse.CAP_ATOMIC_O_TRUNC // rclone honours the flag, and only so can O_TRUNC be told from ftruncate
	}
	if r.Spec.RefusesLocks { // the kernel then asks, where it would grant them by itself
		out.Flags |= fuse.CAP_POSIX_LOCKS | fuse.CAP_FLOCK_LOCKS
	}
	pages := uint16(max(max(maxRead, rules.MaxTransfer)/os.Getpagesize(), 1))
	out.MaxWrite, out.MaxPages = min(out.MaxWrite, rules.MaxTransfer), min(out.MaxPages, pages)
	if maxRead > rules.MaxTransfer { // their libraries are older than this field
		out.Flags, out.MaxPages = out.Flags|*features&fuse.CAP_MAX_PAGES, pages
	}
	return &out, nil
}

// begin answers the kernel's INIT, and starts to read its requests.
func (r *Relay) begin(maxRead int, accepted *fuse.InitOut) error {
	if err := r.sendToKernel(r.init.header().Unique, 0, bytesOf(accepted)); err != nil {
		return err
	}
	r.raiseReadAhead(maxRead, accepted)
	s := saver{pending: map[uint64]*savedRequest{}, mount: savedMount{
		Owner: r.Owner, Device: r.device, Init: slices.Concat(r.init.head, r.init.tail),
		Flags: accepted.Flags, MaxWrite: accepted.MaxWrite,
	}}
	var err error
	if r.Store != nil {
		if s.journal, err = newJournal(); err != nil {
			return fmt.Errorf("make the mount's journal: %w", err)
		}
	}
	r.edit(func() {
		r.saver = s
		if r.Spec.SkipsOpen && *as[uint32](r.init.head[flagsAt:])&fuse.CAP_NO_OPEN_SUPPORT != 0 {
			r.table.SkipOpens()
			r.skipsOpens = true
		}
	})
	if r.Store != nil {
		r.keep()
	}
	r.run()
	return nil
}

// fits ends the mount if a client, as of another image, would mistake the requests that the first has asked for.
func (r *Relay) fits(accepted *fuse.InitOut) error {
	const meanings = fuse.CAP_ATOMIC_O_TRUNC | fuse.CAP_WRITEBACK_CACHE | fuse.CAP_POSIX_LOCKS | fuse.CAP_FLOCK_LOCKS |
		fuse.CAP_DONT_MASK | fuse.CAP_HANDLE_KILLPRIV | fuse.CAP_POSIX_ACL | fuse.CAP_READDIRPLUS
	first := get(r, func() savedMount { return r.saver.mount })
	if first.Flags&meanings&^accepted.Flags == 0 && accepted.MaxWrite >= first.MaxWrite {
		return nil
	}
	r.Close()
	return errors.New("the client lacks a feature of FUSE that the mount was made with, and gets a new mount")
}

// raiseReadAhead only makes reads slower if it fails, as it does where /sys is read-only.
func (r *Relay) raiseReadAhead(maxRead int, accepted *fuse.InitOut) {
	offered := *as[uint32](r.init.head[inHeaderSize+8:])
	size := rules.ReadAhead(maxRead, int(offered), int(accepted.MaxReadAhead))
	if size == 0 {
		return
	} else if r.Spec.Reads.FromStore {
		size = min(size, rules.AheadOfGateway)
	}
	if err := r.Mounter.RaiseReadAhead(r.MountPoint, size); err != nil {
		r.Log.Info("cannot raise the kernel's read-ahead, so reads may be slower", "cause", err.Error())
	}
}
