package relay

import (
	"maps"
	"slices"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/node/mount"
)

// entry is one step of a journal. An agent of a later release reads these types by the names of their fields, so they
// may only grow.
type entry struct {
	Mount   *savedMount
	Changes rules.Changes
	// Request is one that has come, or has got its answer or a signal.
	Request *savedRequest
	// Done lists the requests whose answers the kernel has taken.
	Done []uint64
}

type savedMount struct {
	Owner  []byte
	Device mount.Device
	// Init is the kernel's request, and Flags and MaxWrite are from the answer.
	Init            []byte
	Flags, MaxWrite uint32
	Session         uint64
}

type savedRequest struct {
	Unique uint64
	// Raw is shorter than its header says if the rest was not saved. A later entry of the same request leaves it out.
	Raw       []byte
	Signalled bool
	// Held is true while no client can have seen it.
	Held bool
	// Agents counts those that have left it unanswered.
	Agents int
	// An answer is saved before it is sent, because only the kernel knows afterwards whether it was.
	Answered bool
	Errno    syscall.Errno
	Body     []byte
}

// saver keeps the journal. Its methods are called on the tables.
type saver struct {
	// journal is nil if nobody keeps the connection, and broken once it has missed something.
	journal *journal
	broken  bool
	mount   savedMount
	pending map[uint64]*savedRequest
	done    []uint64
}

func (r *Relay) saves() bool { return r.saver.journal != nil && !r.saver.broken }

func (r *Relay) pinState(n *rules.Node) (store.Pin, bool) {
	return r.pins[n].edit(nil), r.pins[n] != nil
}

func (r *Relay) save(e entry) {
	s := &r.saver
	if !r.saves() {
		return
	} else if s.journal.end >= s.journal.full && !r.left {
		r.saveAll()
		return
	}
	if !r.left {
		e.Changes = r.table.TakeChanges(r.pinState)
	}
	if e.Mount != nil || e.Request != nil || !e.Changes.Empty() {
		e.Done, s.done = s.done, s.done[:0]
		r.checkSaved(s.journal.append(&e))
	}
}

func (r *Relay) saveAll() {
	const nodesAtOnce = 1024 // an entry is encoded in memory
	s, all := &r.saver, r.table.Snapshot(r.pinState)
	entries := []*entry{{Mount: &s.mount}}
	for nodes := range slices.Chunk(all.Nodes, nodesAtOnce) {
		entries = append(entries, &entry{Changes: rules.Changes{Nodes: nodes}})
	}
	all.Nodes, s.done = nil, nil
	entries = append(entries, &entry{Changes: all})
	for q := range maps.Values(s.pending) {
		entries = append(entries, &entry{Request: q})
	}
	r.checkSaved(s.journal.restart(entries))
}

func (r *Relay) checkSaved(err error) {
	if err != nil {
		r.Log.Error("cannot keep the mount's journal, so open files will end with this agent", "error", err.Error())
		r.saver.broken = true
		r.saver.journal.spoil()
	}
}

// saveRequest leaves out the data of a write, unless the next agent is likely to be the one that makes it.
func (r *Relay) saveRequest(q *request) {
	if !r.saves() {
		return
	}
	saved := &savedRequest{Unique: q.unique, Raw: slices.Clone(q.head), Held: r.holding}
	if q.opcode != opWrite || r.holding {
		saved.Raw = append(saved.Raw, q.tail...)
	}
	r.saver.pending[q.unique] = saved
	r.save(entry{Request: saved})
	as[fuse.InHeader](r.saver.journal.latest()).Length = 0 // or it might be made again after its answer
}

// saveAnswer saves the answer together with all that it tells the kernel. That to a read is large, and to read again
// does no harm.
func (r *Relay) saveAnswer(q *request, errno syscall.Errno, body []byte) {
	saved := r.saver.pending[q.unique]
	if saved == nil {
		return
	}
	r.table.Changed(q.node)
	if h := q.opened; h != nil && errno == 0 {
		h.Given = true
		r.table.Changed(h.Node.ID)
	}
	if q.opcode == opRead {
		r.save(entry{})
		return
	}
	*saved = savedRequest{Unique: q.unique, Answered: true, Errno: errno, Body: body}
	r.save(entry{Request: saved})
}

func (r *Relay) saveSignal(q *request) {
	if saved := r.saver.pending[q.unique]; saved != nil && !saved.Answered {
		saved.Signalled = true
		r.save(entry{Request: &savedRequest{Unique: q.unique, Signalled: true, Held: saved.Held, Agents: saved.Agents}})
	}
}

// saveDone goes with the next entry.
func (r *Relay) saveDone(unique uint64) {
	if s := &r.saver; s.pending[unique] != nil {
		delete(s.pending, unique)
		if r.saves() {
			s.done = append(s.done, unique)
		}
	}
}

// Session is the number under which the latest client has held locks in its store, or 0.
func (r *Relay) Session() uint64 { return get(r, func() uint64 { return r.saver.mount.Session }) }

// SetSession keeps the number for the next client, also of another agent.
func (r *Relay) SetSession(session uint64) {
	r.edit(func() {
		r.saver.mount.Session = session
		r.save(entry{Mount: &r.saver.mount})
	})
}
