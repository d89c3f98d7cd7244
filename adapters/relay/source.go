package relay

import (
	"context"
	"errors"
	"path"
	"time"

	store "github.com/sluice/sluice/domain/datapath/gateway"
	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// Source says what the store has now, whatever the client remembers. Paths are relative to the mount.
type Source interface {
	Stat(ctx context.Context, path string) (version store.Version, found bool, err error)
	HasDirectory(ctx context.Context, path string) (bool, error)
}

// checks reports whether the relay asks the store itself, so that what another node has closed is seen at once.
func (s *session) checks() bool { return s.Source != nil && !s.ReadOnly }

func (s *session) stat(ctx context.Context, name string) (store.Version, bool, error) {
	stored, found, err := s.Source.Stat(ctx, name)
	if err != nil && s.Spec.AsksClient && ctx.Err() == nil {
		err = s.failedCall("ask the store about a file", err)
	}
	return stored, found, err
}

// failedCall tells a call that rclone has refused from one that its death has ended.
func (s *session) failedCall(task string, err error) error {
	select {
	case <-s.client.Closed():
		return ErrClientGone
	case <-time.After(time.Second):
		s.Log.Warn("rclone cannot "+task, "error", err.Error())
		return err
	}
}

// inStore reports whether the store has a file, a symlink or a directory of that name.
func (s *session) inStore(dir *rules.Node, name string) (stored bool, _ error) {
	name = path.Join(s.path(dir), name)
	type result struct {
		found bool
		err   error
	}
	objects := []string{name}
	if s.hasLinks() {
		objects = append(objects, name+rules.LinkSuffix)
	}
	results := make(chan result, len(objects)+1)
	go func() {
		found, err := s.Source.HasDirectory(s.ctx, name)
		results <- result{found, err}
	}()
	for _, object := range objects {
		go func() {
			_, found, err := s.stat(s.ctx, object)
			results <- result{found, err}
		}()
	}
	var failed error
	for range cap(results) {
		r := <-results
		// Only an outage says nothing. A refusal may be for a name that is too long, or for keys that may not ask.
		if failure, ok := errors.AsType[*store.Failure](r.err); r.err != nil && (!ok || failure.TimedOut) {
			failed = r.err
		}
		stored = stored || r.found
	}
	if stored {
		return true, nil
	}
	return false, failed
}
