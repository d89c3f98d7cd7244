package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
)

// slot is a cache directory that one rclone has to itself: two that share one can serve zeros for data. A client
// takes over the slot of one that has ended. One that starts beside another gets a new slot, with links to the same
// data.
type slot struct {
	dir  cache.Dir
	name string
	lock *os.File
	// discard is true if no later client should find it, as is the case for a new one until its client has served.
	discard atomic.Bool
	// dirtyFilesMoved is true once what earlier mounts have left in it has been dealt with.
	dirtyFilesMoved bool
	// lost is set for a slot that nobody could fetch a file from, and is told of those that would have been set aside.
	lost func(key string)
}

func isSlotName(name string) bool { return strings.Trim(name, "0123456789") == "" }

func (s *slot) path() string { return filepath.Join(s.dir.Root, s.dir.Name, s.name) }

// takeSlot seeds a new slot only for a read-only mount, since a write would reach both clients' files.
func takeSlot(ctx context.Context, spec cache.Spec, readOnly bool) (*slot, error) {
	dir := cache.Dir{Kind: spec.Kind, Root: spec.Roots[0], Name: spec.Name}
	parent := filepath.Join(dir.Root, dir.Name)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(parent)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() || !isSlotName(e.Name()) })
	for _, entry := range entries {
		if s := (&slot{dir: dir, name: entry.Name()}); s.acquire() == nil {
			return s, nil
		}
	}
	for n := 0; ; n++ {
		s := &slot{dir: dir, name: strconv.Itoa(n)}
		s.discard.Store(true)
		if err := os.Mkdir(s.path(), 0o700); errors.Is(err, os.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if err := s.acquire(); errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, os.ErrNotExist) {
			continue // another client was quicker, or an empty directory was pruned
		} else if err != nil {
			return nil, errors.Join(fmt.Errorf("lock the cache directory %s: %w", s.path(), err), os.Remove(s.path()))
		}
		if readOnly && len(entries) > 0 {
			s.seed(ctx, filepath.Join(parent, entries[0].Name()))
		}
		return s, nil
	}
}

func (s *slot) acquire() (err error) {
	if s.lock, err = os.Open(s.path()); err != nil {
		return err
	}
	if err = unix.Flock(int(s.lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		_ = s.lock.Close()
	}
	return err
}

// seed does what it can: a file that it misses is fetched again.
func (s *slot) seed(ctx context.Context, from string) {
	metaDir := filepath.Join(from, cache.RcloneMeta)
	_ = filepath.WalkDir(metaDir, func(meta string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			_ = s.seedFile(from, strings.TrimPrefix(meta, metaDir))
		}
		return ctx.Err()
	})
}

// seedFile copies the metadata only if it describes the very file that was linked, which may be evicted at any time.
func (s *slot) seedFile(from, file string) error {
	source := filepath.Join(from, cache.RcloneData, file)
	data := filepath.Join(s.path(), cache.RcloneData, file)
	meta := filepath.Join(s.path(), cache.RcloneMeta, file)
	err := errors.Join(os.MkdirAll(filepath.Dir(data), 0o700), os.MkdirAll(filepath.Dir(meta), 0o700),
		os.Link(source, data))
	if err != nil {
		return err
	}
	text, readErr := os.ReadFile(filepath.Join(from, cache.RcloneMeta, file))
	theirs, theirErr := os.Stat(source)
	ours, ourErr := os.Stat(data)
	if errors.Join(readErr, theirErr, ourErr) != nil || !os.SameFile(theirs, ours) || cache.Dirty(text) {
		return os.Remove(data)
	}
	return os.WriteFile(meta, text, 0o600)
}

// discardAtRelease has the slot, which may be nil, emptied when its client is gone, since no other is to find it.
func (s *slot) discardAtRelease() {
	if s != nil {
		s.discard.Store(true)
	}
}

// unlock does not leave it to close, since a program that is just starting shares the descriptor.
func (s *slot) unlock() {
	_ = unix.Flock(int(s.lock.Fd()), unix.LOCK_UN)
	_ = s.lock.Close()
	s.lock = nil
}

// release follows the last client's exit. With discard, it deletes all that has been uploaded.
func (s *slot) release(log *slog.Logger) {
	defer s.unlock()
	if !s.discard.Load() {
		return
	}
	disk, err := linux.OpenDiskIn("/", s.dir.Root)
	if err == nil {
		defer disk.Close()
		err = disk.PruneCache(context.Background(), s.dir, s.name, false)
	}
	if err != nil {
		log.Error("cannot discard a cache", "error", err)
	}
}
