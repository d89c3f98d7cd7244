package host

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/ports"
)

// DatasetDirs implements ports.DatasetDirs and ports.Agents.
type DatasetDirs struct {
	*watcher
	mountRoot   dataset.MountRoot
	engines     []string
	kubeletRoot string
}

// NewDatasetDirs returns the directories of the given engines. Close it to end its watches.
func NewDatasetDirs(mountRoot dataset.MountRoot, engines []string, kubeletRoot string) (*DatasetDirs, error) {
	watcher, err := newWatcher()
	return &DatasetDirs{watcher, mountRoot, engines, kubeletRoot}, err
}

// onDisk works from the directory above the dataset's, which no FUSE container can change. Rel turns a path into one
// for the disk.
func onDisk(dir dataset.Dir, create bool, use func(disk linux.Disk, rel func(string) string) error) error {
	parent := path.Dir(dir.Path())
	disk, err := linux.OpenDisk(parent, create)
	if err != nil {
		return err
	}
	defer disk.Close()
	return use(disk, func(p string) string { return p[len(parent)+1:] })
}

// configDir is kubelet's copy of the FUSE pod's config.
func (h *DatasetDirs) configDir(dir dataset.Dir, podUID string) string {
	return path.Join(h.kubeletRoot, "pods", podUID, "volumes/kubernetes.io~secret", fuseconfig.VolumeName(dir.Engine))
}

// Watch makes the directory, and watches it, its state directory and the pod's config.
func (h *DatasetDirs) Watch(_ context.Context, dir dataset.Dir, podUID string, changed func()) error {
	err := onDisk(dir, true, func(disk linux.Disk, rel func(string) string) error {
		state := rel(dir.StateDir())
		if disk.IsDir(state) {
			return nil
		}
		return errors.Join(disk.Mkdir(rel(dir.Path())), disk.RemoveAll(state), disk.Mkdir(state))
	})
	if err != nil {
		return err
	}
	dirs := []string{dir.Path(), dir.StateDir()}
	// Until it has files, kubelet may yet mount a tmpfs over the directory.
	if h.delivered(dir, podUID) != "" {
		dirs = append(dirs, h.configDir(dir, podUID))
	}
	return h.setWatches(watch{dir, false, changed}, dirs)
}

func (h *DatasetDirs) delivered(dir dataset.Dir, podUID string) string {
	revision, _ := os.ReadFile(path.Join(h.configDir(dir, podUID), fuseconfig.RevisionFile))
	return string(revision)
}

// MakeRoot makes the dataset's root, unless it exists.
func (h *DatasetDirs) MakeRoot(_ context.Context, dir dataset.Dir) error {
	return onDisk(dir, true, func(disk linux.Disk, rel func(string) string) error {
		return disk.Mkdir(rel(dir.MountPoint()))
	})
}

// Read takes a file that is missing or broken as saying nothing.
func (h *DatasetDirs) Read(_ context.Context, dir dataset.Dir, podUID string) (ports.DatasetFiles, error) {
	files := ports.DatasetFiles{Delivered: h.delivered(dir, podUID)}
	err := onDisk(dir, false, func(disk linux.Disk, rel func(string) string) error {
		files.RootExists = disk.IsDir(rel(dir.MountPoint()))
		files.Agent = readReport(disk, rel(path.Join(dir.StateDir(), dataset.ReportFile)))
		return nil
	})
	return files, ignoreMissing(err)
}

// WriteExit leaves the signal for the preStop hook.
func (h *DatasetDirs) WriteExit(_ context.Context, dir dataset.Dir, signal nodemount.ExitSignal) error {
	return onDisk(dir, false, func(disk linux.Disk, rel func(string) string) error {
		return disk.WriteFile(rel(path.Join(dir.StateDir(), dataset.ExitFile)), fuseconfig.JSON(signal))
	})
}

// Remove leaves a directory alone that has mounts and no state directory, because someone else made that one.
func (h *DatasetDirs) Remove(ctx context.Context, dir dataset.Dir) error {
	table, err := linux.Table()
	if err = errors.Join(err, h.setWatches(watch{dataset: dir}, nil)); err != nil {
		return err
	}
	err = onDisk(dir, false, func(disk linux.Disk, rel func(string) string) error {
		if len(table.Below(dir.MountPoint())) > 0 && !disk.IsDir(rel(dir.StateDir())) {
			return nil
		}
		if err := detachAll(ctx, dir.Path()); err != nil {
			return err
		}
		return disk.RemoveAll(rel(dir.Path()))
	})
	_ = os.Remove(path.Dir(dir.Path())) // fails while the namespace has other datasets
	return ignoreMissing(err)
}

// List returns the directories that exist.
func (h *DatasetDirs) List() ([]dataset.Dir, error) {
	var dirs []dataset.Dir
	for _, engine := range h.engines {
		found, err := filepath.Glob(path.Join(string(h.mountRoot), engine, "*", "*"))
		if err != nil {
			return nil, err
		}
		for _, name := range found {
			if dir, ok := h.mountRoot.DirOf(path.Join(name, engine+"-fuse")); ok {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs, nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
