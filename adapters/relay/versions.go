package relay

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// unchanged returns a refresh if the gateway or another request has found that the file has changed.
func (s *session) unchanged(n *rules.Node) (err error) {
	changed := s.pinOf(n).edit(nil).Changed
	s.edit(func() {
		// An upload is judged by its own outcome: the store may show what an earlier try has sent.
		n.Outdated = n.Outdated || (changed && !n.Storing())
		if n.Outdated {
			err = refresh{n}
		}
	})
	return err
}

// replaced asks the store too, since a listing can tell the client of a new version that no pin has seen.
func (s *session) replaced(n *rules.Node) bool {
	if changed := s.unchanged(n) != nil; changed || s.Source == nil {
		return changed
	}
	stored, found, err := s.stat(s.ctx, s.path(n))
	return err == nil && (!found || s.versionOf(n).Differs(stored))
}

func (s *session) markOutdated(n *rules.Node) error {
	s.edit(func() { n.Outdated = true })
	return refresh{n}
}

// current is resolve for a request that must not go to an earlier version of the file.
func (s *session) current(n *rules.Node) (uint64, error) {
	if s.Spec.Kind.HasObjects() && n.Type == rules.Regular {
		if !get(s.Relay, func() bool { return n.State == rules.Current || s.table.Reattach(n) }) {
			return 0, errStale
		}
		if err := s.unchanged(n); err != nil {
			return 0, err
		}
	}
	return s.resolve(n)
}

// observe takes in a file's attributes. Replayed is true if they are the first that this client gives.
func (s *session) observe(n *rules.Node, attr *fuse.Attr, replayed bool) error {
	if n.Type != rules.Regular {
		return nil
	}
	seen, fine := rules.Stamp{Size: int64(attr.Size), MTime: int64(attr.Mtime)*1e9 + int64(attr.Mtimensec)}, true
	retired := false
	s.edit(func() {
		if retired = s.table.Renew(n, seen); retired {
			return
		}
		fine = n.Observe(seen)
		if !s.Spec.Kind.HasObjects() && (!replayed || n.File == nil || n.File.Wrote()) {
			n.Stamp, fine = seen, true
		}
	})
	switch {
	case retired:
		s.invalidate(n.ID)
		return errStale
	case fine:
		return nil
	case !s.Spec.Kind.HasObjects():
		s.edit(func() { s.table.Expire(n) })
		return errStale
	}
	// A time can change alone, and a listing can be older than this mount's own write.
	known := s.versionOf(n)
	if s.Source == nil || known.ETag == "" {
		if s.Spec.WritesBack && s.Rclone != nil && s.Rclone.Cached(s.path(n)).Dirty {
			return nil
		}
		return s.markOutdated(n)
	}
	stored, found, err := s.stat(s.ctx, s.path(n))
	if err != nil {
		return err
	} else if !found || known.Differs(stored) {
		return s.markOutdated(n)
	}
	s.edit(func() { n.Stamp.MTime = seen.MTime })
	if seen.Size != stored.Size {
		return s.relist(get(s.Relay, func() *rules.Node { return n.Parent }))
	}
	return nil
}

func (s *session) versionOf(n *rules.Node) store.Version {
	if p := s.pinOf(n); p != nil {
		return p.edit(nil).Version
	}
	return get(s.Relay, func() store.Version { return n.Version })
}

// check asks the store whether the file is still the version that the client shows.
func (s *session) check(ctx context.Context, n *rules.Node) error {
	name, asked := s.path(n), time.Now()
	if !s.checks() || get(s.Relay, n.Dirty) || (s.Spec.WritesBack && s.Rclone.Cached(name).Dirty) {
		return nil
	}
	commits := s.pinOf(n).edit(nil).Commits
	stored, found, err := s.stat(ctx, name)
	if failure, refused := errors.AsType[*store.Failure](err); refused && failure.Denied {
		return nil // keys that may only write
	} else if err != nil {
		return err
	}
	if p := s.pinOf(n); p != nil {
		p.edit(func(pin *store.Pin) {
			if found || pin.Version.ETag != "" {
				pin.Saw(stored, found, commits)
			}
		})
		s.edit(func() { n.Check(asked) })
		return s.unchanged(n)
	}
	relisted := s.request.refreshes > 0
	s.edit(func() {
		switch {
		case n.Dirty() || n.CheckedAfter(asked): // a write of this mount's has come between
		case found && n.Agrees(stored, !relisted && !s.Spec.NoTimes):
			n.Version = stored
			n.Check(asked)
			// The client makes the file up, or spells its name in its own way.
		case !found && relisted && n.Version == (store.Version{}):
			n.Check(asked)
		default:
			n.Outdated, err = true, refresh{n}
		}
	})
	return err
}

// checkLimit keeps stat from waiting out an outage.
const checkLimit = 3 * time.Second

func (s *session) due(n *rules.Node) bool {
	return s.checks() && s.Spec.Kind == rules.Rclone && n.Type == rules.Regular && !n.Dirty() &&
		time.Since(n.Checked()) > rules.AttributeAge
}

// checkIfDue is check for attributes, which may be a few seconds old. s3fs lets its own expire.
func (s *session) checkIfDue(n *rules.Node) error {
	if !get(s.Relay, func() bool { return s.due(n) }) {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, checkLimit)
	defer cancel()
	err := s.check(ctx, n)
	if _, changed := errors.AsType[refresh](err); changed {
		return err
	}
	s.edit(func() { n.Check(time.Now()) })
	return nil
}

// refresh makes the client and the kernel forget a file that is outdated. Its handles go stale.
func (s *session) refresh(n *rules.Node) error {
	release, err := s.lock(func() []rules.LockRequest { return []rules.LockRequest{{Node: n, Access: rules.Own}} })
	if err != nil {
		return err
	}
	defer release()
	var outdated, dirty bool
	var parent *rules.Node
	s.edit(func() { outdated, dirty, parent = n.Outdated, n.Dirty(), n.Parent })
	if !outdated {
		return nil
	}
	if dirty {
		err = s.discard(n)
	} else {
		err = s.closeAll(n)
	}
	if errors.Is(err, ErrClientGone) {
		return err
	}
	name, id := s.path(n), get(s.Relay, n.ClientID)
	if s.Rclone != nil && !s.Rclone.Cached(name).Dirty {
		s.Rclone.Drop(name)
	}
	if s.Spec.Kind == rules.S3FS && id != 0 { // it asks the store at each open
		_ = s.client.withOpen(opOpen, opRelease, id, os.O_RDONLY, func(uint64) error { return nil })
	}
	s.edit(func() { s.table.Expire(n) })
	s.invalidate(n.ID)
	return s.relist(parent)
}

// relist makes rclone list a directory that is held afresh. It finds one only by its path from the root.
func (s *session) relist(dir *rules.Node) error {
	if s.Rclone == nil {
		return nil
	}
	at := time.Now()
	if _, err := s.relink(dir, true); err != nil {
		return err
	}
	if err := s.Rclone.Relist(s.client.life, s.path(dir)); err != nil {
		return s.failedCall("be made to list a directory again", err)
	}
	s.edit(func() { dir.Check(at) })
	return nil
}
