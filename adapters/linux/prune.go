package linux

import (
	"context"
	"errors"
	"os"
	"path"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/datapath/cache"
)

const maxMetaBytes = 16 << 20

// OpenDiskIn opens dir as a process would whose root is root, symlinks included.
func OpenDiskIn(root, dir string) (Disk, error) {
	fd, err := openFrom(root, dir, unix.OpenHow{
		Flags: unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_IN_ROOT,
	})
	spot := MountPoint{fd: fd, path: dir, proc: "/proc"}
	return Disk{spot}, spot.failed("open", err)
}

// PruneCache deletes the disposable files in one part of a cache, and the directories that this leaves empty.
// The disk is the cache's root. With discard, files that wait for their upload go too.
func (d Disk) PruneCache(ctx context.Context, dir cache.Dir, part string, discard bool) error {
	err := d.prune(ctx, dir, part, discard, false)
	if err == nil && discard { // the agent that it has waited for may have made another slot meanwhile
		err = d.prune(ctx, dir, part, discard, false)
	}
	for name := path.Join(dir.Name, part); name != "."; name = path.Dir(name) {
		d.removeIfEmpty(name)
	}
	return err
}

func (d Disk) prune(ctx context.Context, dir cache.Dir, part string, discard, lock bool) error {
	folder, err := d.open(path.Join(dir.Name, part), unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, unix.EXDEV) || errors.Is(err, unix.ELOOP) ||
		errors.Is(err, unix.ENAMETOOLONG) {
		return nil // a mount, a link or so long a path is not the client's
	} else if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	// A running client holds the lock of its directory, and none can take it while it is pruned.
	if lock && !takeLock(ctx, folder, discard) {
		return nil
	}
	return eachEntry(folder, func(entry os.DirEntry) (err error) {
		switch file := path.Join(part, entry.Name()); {
		case ctx.Err() != nil:
			return ctx.Err()
		case entry.IsDir() && !tooDeep(file):
			err = d.prune(ctx, dir, file, discard, part == "")
			d.removeIfEmpty(path.Join(dir.Name, file))
		case entry.Type().IsRegular() && (d.disposable(dir, file) || (discard && dir.Kind.Discardable(file))):
			if err = unix.Unlinkat(int(folder.Fd()), entry.Name(), 0); errors.Is(err, os.ErrNotExist) {
				err = nil
			}
		}
		return err
	})
}

// takeLock reports false if a client holds the lock. With patience it waits for one whose pod was deleted by force,
// and which kubelet has yet to kill.
func takeLock(ctx context.Context, folder *os.File, patient bool) bool {
	const limit, recheck = 15 * time.Second, 50 * time.Millisecond
	for start := time.Now(); ; time.Sleep(recheck) {
		if !errors.Is(unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			return true
		} else if !patient || ctx.Err() != nil || time.Since(start) > limit {
			return false
		}
	}
}

func (d Disk) disposable(dir cache.Dir, file string) bool {
	disposable, metaFile := dir.Kind.Disposable(file)
	if !disposable || metaFile == "" {
		return disposable
	}
	meta, err := d.ReadFile(path.Join(dir.Name, metaFile), maxMetaBytes)
	return errors.Is(err, os.ErrNotExist) || (err == nil && !cache.Dirty(meta))
}

func (d Disk) removeIfEmpty(name string) { _ = d.unlink(name, unix.AT_REMOVEDIR) }
