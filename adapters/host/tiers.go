package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
)

const (
	// entryCost is the least that a file counts for, so that empty ones cannot use up the disk's inodes.
	entryCost    = 4096
	maxMetaBytes = 16 << 20
)

// Tiers implements ports.Tiers. Pods fill these directories, so nothing in them is followed or trusted.
type Tiers struct{}

// Prepare implements ports.Tiers. The directory changes hands last, so that a change that is cut short is repeated.
func (Tiers) Prepare(ctx context.Context, dir string, user int64) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("make the tier's directory: %w", err)
	}
	return inTier(dir, func(disk linux.Disk) error {
		var top unix.Stat_t
		if err := unix.Fstat(disk.FD(), &top); err != nil || int64(top.Uid) == user {
			return err
		}
		if err := disk.Walk(ctx, func(e linux.Entry) error {
			return ignoreMissing(unix.Fchownat(e.Parent, e.Name(), int(user), -1, unix.AT_SYMLINK_NOFOLLOW))
		}); err != nil {
			return err
		}
		return unix.Fchownat(disk.FD(), "", int(user), -1, unix.AT_EMPTY_PATH)
	})
}

func inTier(dir string, use func(linux.Disk) error) error {
	disk, err := linux.OpenDisk(dir, false)
	if err != nil {
		return ignoreMissing(err)
	}
	defer disk.Close()
	return use(disk)
}

func eachTier(parents []string, use func(linux.Disk) error) error {
	for _, parent := range parents {
		entries, err := os.ReadDir(parent)
		for _, entry := range entries {
			err = errors.Join(err, inTier(path.Join(parent, entry.Name()), use))
		}
		if ignoreMissing(err) != nil {
			return err
		}
	}
	return nil
}

func cost(e linux.Entry) int64 {
	size := e.Stat.Blocks * 512
	if !e.IsDir() { // clients link a file into two trees
		size /= max(int64(e.Stat.Nlink), 1)
	}
	return max(size, entryCost)
}

// Size implements ports.Tiers.
func (Tiers) Size(ctx context.Context, parents []string, bound int64) (size int64, err error) {
	enough := errors.New("enough is counted")
	err = eachTier(parents, func(disk linux.Disk) error {
		return disk.Walk(ctx, func(e linux.Entry) error {
			size += cost(e)
			if e.TooDeep || size > bound {
				return enough
			}
			return nil
		})
	})
	if errors.Is(err, enough) {
		return max(size, bound+1), nil
	}
	return size, err
}

// Trim implements ports.Tiers.
func (Tiers) Trim(ctx context.Context, parents []string) error {
	return eachTier(parents, func(disk linux.Disk) error {
		_, err := trim(ctx, disk, false)
		return err
	})
}

// trim reports whether it has left a file that may be the only copy.
func trim(ctx context.Context, disk linux.Disk, discard bool) (left bool, err error) {
	read := func(name string) []byte {
		text, err := disk.ReadFile(name, maxMetaBytes)
		if text == nil && !errors.Is(err, os.ErrNotExist) {
			return []byte{} // which reads as dirty
		}
		return text
	}
	for again := true; again && err == nil; {
		again = false
		err = disk.Walk(ctx, func(e linux.Entry) error {
			switch regular := e.Stat.Mode&unix.S_IFMT == unix.S_IFREG; {
			case e.TooDeep: // the next walk reaches it
				again = true
				return unix.Renameat(e.Parent, e.Name(), disk.FD(), rand.Text())
			case e.IsDir():
				_ = unix.Unlinkat(e.Parent, e.Name(), unix.AT_REMOVEDIR) // it fails for one that holds something
			case regular && cache.OnlyCopy(e.Path, read, discard):
				left = true
			case !regular || !cache.IsSlotFile(e.Path):
				return ignoreMissing(unix.Unlinkat(e.Parent, e.Name(), 0))
			}
			return nil
		})
	}
	return left, err
}

// purgeOwn removes the directory itself too, in which a pod that is still running can then make no file.
func purgeOwn(ctx context.Context, nodeRoot, dir string, discard bool) error {
	root, err := linux.OpenDiskIn(nodeRoot, path.Dir(path.Dir(dir)))
	if err != nil {
		return ignoreMissing(err)
	}
	defer root.Close()
	disk, err := linux.OpenDiskIn(nodeRoot, dir)
	if err != nil {
		return ignoreMissing(err)
	}
	defer disk.Close()
	if left, err := trim(ctx, disk, discard); left || err != nil {
		return err
	}
	parent := path.Base(path.Dir(dir))
	err = root.RemoveAll(path.Join(parent, path.Base(dir)))
	_ = unix.Unlinkat(root.FD(), parent, unix.AT_REMOVEDIR) // it fails while the dataset has another
	return err
}
