package relay

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"syscall"

	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/gateway"
	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// move is a rename's nodes. Source and target are nil where the tables have none.
type move struct {
	from, to       *rules.Node
	oldName, name  string
	source, target *rules.Node
	exchange       bool
}

func (s *session) rename() error {
	mv := move{oldName: s.request.name(0), name: s.request.name(1)}
	if s.request.header().Opcode == opRename2 {
		mv.exchange = as[fuse.RenameIn](s.request.head).Flags&unix.RENAME_EXCHANGE != 0
	}
	if mv.exchange && s.repeated() {
		return syscall.EIO // nobody can tell whether it has happened
	} else if mv.exchange && s.Spec.Kind.HasObjects() {
		return syscall.EINVAL
	} else if err := s.checkName(mv.name); err != nil {
		return err
	}
	release, err := s.lock(func() []rules.LockRequest {
		mv.from, mv.to = s.node, s.table.Node(*s.request.argument())
		if mv.to != nil {
			mv.source, mv.target = mv.from.Child(mv.oldName), mv.to.Child(mv.name)
		}
		return []rules.LockRequest{
			{Node: mv.from, Access: rules.Use}, {Node: mv.to, Access: rules.Use},
			{Node: mv.source, Access: s.exclusive()}, {Node: mv.target, Access: s.exclusive()},
		}
	})
	if err != nil {
		return err
	}
	defer release()
	if mv.to == nil {
		return errStale
	}
	if s.Spec.Kind.HasObjects() && mv.source != nil {
		return s.moveObjects(mv)
	} else if s.staleEntry(mv.from, mv.oldName) {
		return errStale
	}
	if err = s.sendRename(mv); err == nil && mv.source != nil {
		s.edit(func() { s.table.Move(mv.source, mv.to, mv.name, mv.exchange) })
	}
	return err
}

func (s *session) sendRename(mv move) error {
	from, err := s.resolve(mv.from)
	m := s.request.to(from)
	if err == nil {
		*m.argument(), err = s.resolve(mv.to)
	}
	if err != nil {
		return err
	}
	_, err = s.call(m)
	switch {
	case errors.Is(err, errMissing) && s.repeated():
		entry, failure := s.client.lookUp(newMessage(opLookup, *m.argument(), mv.name))
		err = failure
		if err == nil {
			s.client.forget([]rules.Link{{ID: entry.NodeId, Lookups: 1}})
		}
	case errors.Is(err, syscall.EIO) && s.Rclone != nil && mv.source != nil && mv.source.Type == rules.Regular:
		// rclone has given its file the new name before it copied, and would store later writes under that.
		back := newMessage(opRename, from, mv.oldName, mv.oldName)
		*back.argument() = from
		if _, failure := s.client.call(back, nil); failure != nil {
			return s.killClient()
		}
	}
	return err
}

// moveObjects stores what is being written first, since a client copies what the store has.
func (s *session) moveObjects(mv move) error {
	if err := s.beforeMove(mv); err != nil {
		return err
	}
	files := get(s.Relay, func() []*rules.Node { return s.table.OpenFiles(mv.source) })
	if mv.source.Type == rules.Regular {
		files = []*rules.Node{mv.source}
	}
	copies := map[*rules.Node]*gateway.Pin{}
	if s.Gateway != nil {
		from, to := s.path(mv.source), path.Join(s.path(mv.to), mv.name)
		defer s.Gateway.Removing(from + mv.source.Suffix())()
		for _, n := range files {
			s.pin(n) // so that only the version which is open is copied
			copies[n] = s.Gateway.Pin(to+strings.TrimPrefix(s.path(n), from), store.Pin{Replacing: true, Storing: true})
		}
	}
	err := s.sendRename(mv)
	versions := map[*rules.Node]store.Pin{}
	for n, pin := range copies {
		s.unpin(n)
		versions[n] = pin.Release()
	}
	if err != nil {
		return s.moveFailed(mv, err, versions[mv.source].Commits > 0)
	} else if err := s.removeReplaced(mv); err != nil {
		return s.moveFailed(mv, err, false)
	}
	s.edit(func() {
		for _, n := range s.table.OpenFiles(mv.target) {
			s.table.Abandon(n)
			s.table.Remove(n)
		}
		s.table.Move(mv.source, mv.to, mv.name, false)
		for _, n := range files {
			n.Copied(versions[n])
		}
	})
	if s.Spec.WritesBack {
		s.WroteBack()
	}
	for _, n := range files {
		if s.Spec.AsksClient && get(s.Relay, n.MayBeOpen) {
			_, _ = s.learnVersion(n) // without it, a read goes by the time that the client has shown
		}
	}
	return nil
}

// moveFailed is told whether the store has copied the source, if that is a file.
func (s *session) moveFailed(mv move, err error, copied bool) error {
	if errors.Is(err, ErrClientGone) {
		return err
	} else if changed := s.unchanged(mv.source); changed != nil {
		return changed
	}
	unlisted := errors.Join(s.relist(mv.from), s.relist(mv.to)) // some of it may have moved
	// rclone compares the copy with the sum that it knows, which may be of an earlier version of that size and second.
	if s.Rclone != nil && copied && unlisted == nil && s.request.refreshes == 0 {
		s.request.refreshes++
		return errAgain
	}
	return errors.Join(err, onlyGone(unlisted))
}

func (s *session) beforeMove(mv move) error {
	// A client that has died in an earlier try may have moved it. Its successor has listed afresh anyway.
	if n := mv.source; !s.repeated() && n.Type == rules.Regular {
		if _, err := s.current(n); err != nil {
			return err
		} else if err := s.check(s.ctx, n); err != nil {
			return err
		}
	} else if !s.repeated() || get(s.Relay, n.Kept) {
		if _, err := s.relink(n, false); err != nil {
			return err
		}
	}
	for _, n := range get(s.Relay, func() []*rules.Node { return s.table.OpenFiles(mv.source) }) {
		// The store would refuse to copy an open file that another writer has replaced, halfway through the directory.
		if n != mv.source && !s.repeated() {
			if err := cmp.Or(s.unchanged(n), s.check(s.ctx, n)); err != nil {
				return err
			}
		}
		if get(s.Relay, n.Dirty) {
			if err := s.store(n); err != nil {
				if _, failed := errors.AsType[refresh](err); failed {
					return syscall.EIO // its writer's next call discards it
				}
				return err
			}
		}
		if err := onlyGone(s.closeAll(n)); err != nil {
			return err
		}
	}
	if mv.target != nil && mv.target.Type == rules.Directory && len(get(s.Relay, mv.target.KeptChildren)) > 0 {
		return syscall.ENOTEMPTY
	}
	for _, n := range get(s.Relay, func() []*rules.Node { return s.table.OpenFiles(mv.target) }) {
		if get(s.Relay, n.Dirty) {
			return s.markOutdated(n)
		} else if err := onlyGone(s.closeAll(n)); err != nil {
			return err
		}
	}
	return nil
}
