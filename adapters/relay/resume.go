package relay

import (
	"context"
	"errors"
	"maps"
	"slices"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/fdstore"
	rules "github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/node/mount"
)

// Inherited is a connection that an earlier agent has served, and that this one now has to itself.
type Inherited struct {
	fuse  int
	saver saver
	table rules.Saved
}

// Inherit takes the descriptors, and waits until ctx ends for the earlier agent to be gone.
func Inherit(ctx context.Context, c fdstore.Connection) (*Inherited, error) {
	j, err := openJournal(ctx, c.Journal)
	if err != nil {
		return nil, errors.Join(err, unix.Close(c.FUSE))
	}
	i := &Inherited{fuse: c.FUSE, saver: saver{journal: j, pending: map[uint64]*savedRequest{}}}
	if err = j.replay(i.add); err == nil {
		_, err = parseRequest(i.saver.mount.Init)
	}
	if err != nil {
		i.Close()
		return nil, err
	}
	latest, pending := j.latest(), i.saver.pending
	if header := as[fuse.InHeader](latest); header.Length > 0 && pending[header.Unique] == nil &&
		header.Opcode != opForget && header.Opcode != opBatchForget { // to miss one of those only costs memory
		raw := slices.Clone(latest[:min(int(header.Length), len(latest))])
		pending[header.Unique] = &savedRequest{Unique: header.Unique, Raw: raw}
	}
	return i, nil
}

func (i *Inherited) add(e entry) {
	if e.Mount != nil {
		i.saver.mount = *e.Mount
	}
	i.table.Add(e.Changes)
	for _, unique := range e.Done {
		delete(i.saver.pending, unique)
	}
	if q := e.Request; q != nil {
		if known := i.saver.pending[q.Unique]; known != nil && q.Raw == nil {
			q.Raw = known.Raw
		}
		i.saver.pending[q.Unique] = q
	}
}

// Owner is what the first relay's Config had.
func (i *Inherited) Owner() []byte { return i.saver.mount.Owner }

// Device is the mount's.
func (i *Inherited) Device() mount.Device { return i.saver.mount.Device }

// Close gives the connection up, in place of Resume.
func (i *Inherited) Close() {
	i.saver.journal.close()
	_ = unix.Close(i.fuse)
}

// Resume makes a new relay go on where the earlier one has stopped. Its calls wait for a client.
func (r *Relay) Resume(i *Inherited) (err error) {
	r.saver, r.table = i.saver, i.table.Table(r.Spec.Kind)
	r.table.RealDirs = r.Spec.RealDirs
	r.skipsOpens = r.table.SkipsOpens()
	r.init, _ = parseRequest(r.saver.mount.Init) // Inherit has checked it
	if r.kernel, err = newDevice(i.fuse); err != nil {
		return err
	}
	inherited := slices.Sorted(maps.Keys(r.saver.pending))
	untried := map[uint64]bool{}
	for _, unique := range inherited {
		q := r.saver.pending[unique]
		untried[unique], q.Held = q.Held, false
		r.judge(q)
	}
	lost := r.table.ClientLost()
	r.keep()
	for _, n := range lost {
		r.invalidate(n.ID)
	}
	// Signals come last, since each names a request.
	var signals []uint64
	for _, unique := range inherited {
		saved := get(r, func() savedRequest { return *r.saver.pending[unique] })
		m, _ := parseRequest(saved.Raw) // judge has answered what cannot be read
		switch {
		case saved.Answered:
			_ = r.sendToKernel(unique, -int32(saved.Errno), saved.Body) // it may have had it
			r.edit(func() { r.saveDone(unique) })
		case m.header().Opcode == opInterrupt:
			signals = append(signals, *m.argument())
			r.edit(func() { r.saveDone(unique) })
		default:
			q := newRequest(m)
			if !untried[unique] {
				q.tries.Died(false)
			}
			r.edit(func() { r.requests[unique] = q })
			go r.finish(q, nil)
			if saved.Signalled {
				signals = append(signals, unique)
			}
		}
	}
	for _, unique := range signals {
		r.interrupt(unique)
	}
	r.run()
	return nil
}

// judge gives an answer to an inherited request that is not to be made again.
func (r *Relay) judge(q *savedRequest) {
	if q.Answered {
		return
	}
	q.Agents++
	m, err := parseRequest(q.Raw)
	switch {
	case err != nil || q.Agents > rules.MaxAgents:
		q.Answered, q.Errno = true, syscall.EIO
	case m.header().Opcode != opInterrupt && (r.handlerOf(m.header().Opcode) == nil || r.skips(m)):
		q.Answered, q.Errno = true, syscall.ENOSYS
	}
	if q.Answered && len(q.Raw) >= inHeaderSize+layouts[opWrite].arguments {
		if in := as[fuse.WriteIn](q.Raw); in.Opcode == opWrite && r.table.Handle(in.Fh) != nil {
			r.table.WriteLost(r.table.Handle(in.Fh), in.WriteFlags&fuse.WRITE_CACHE != 0)
		}
	}
}

// keep starts the journal afresh, and has the node plugin keep a copy of the connection.
func (r *Relay) keep() {
	r.edit(func() {
		r.saveAll()
		r.kernel.latest = r.saver.journal.latest()
		as[fuse.InHeader](r.kernel.latest).Length = 0
	})
	r.Store.Keep(fdstore.Connection{
		ID: r.ID, Device: r.saver.mount.Device, Timeout: r.Spec.Timeout, FUSE: r.kernel.fd, Journal: r.saver.journal.fd,
	})
}
