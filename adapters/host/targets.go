package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

// Targets implements ports.Targets.
type Targets struct{ MountRoot dataset.MountRoot }

// Prepare makes the directory that the view is mounted on.
func (Targets) Prepare(p mount.Publication) error {
	return errors.Join(os.MkdirAll(path.Dir(p.Target), 0o750), os.MkdirAll(p.View().Point, 0o750))
}

// Link makes the symlink, if the publication has one.
func (Targets) Link(p mount.Publication) error {
	if !p.Symlink {
		return nil
	}
	if existing, _ := os.Readlink(p.Target); existing == p.View().Point {
		return nil
	}
	return os.Symlink(p.View().Point, p.Target)
}

// Clear removes a symlink or an empty directory, and never anything below one.
func (t Targets) Clear(ctx context.Context, target string) error {
	for _, point := range []string{target, mount.LinkedView(t.MountRoot, target)} {
		if err := detachAll(ctx, point); err != nil {
			return err
		}
		if err := ignoreMissing(os.Remove(point)); err != nil {
			return err
		}
	}
	return nil
}

// LastStart goes by the termination log that kubelet makes for each start of a container.
func (Targets) LastStart(p mount.Publication) time.Time {
	var last time.Time
	dirs, _ := filepath.Glob(path.Join(p.PodDir(), "containers", "*"))
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// detachAll tries again after a timeout: letting go of a frozen client's last mount can hang on its unwritten
// pages, but by then the mount is out of the tree.
func detachAll(ctx context.Context, dir string) error {
	var err error
	for range 3 {
		err = linux.Bounded(ctx, callLimit, func() error { return linux.DetachAll(dir) })
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	return fmt.Errorf("unmount %s: %w", dir, err)
}
