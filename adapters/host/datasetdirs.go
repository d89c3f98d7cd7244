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

// onDisk works from the directory above the home, which no FUSE container can change. Rel turns a path into one for the disk.
func onDisk(home dataset.Dir, create bool, use func(disk linux.Disk, rel func(string) string) error) error {
	parent := path.Dir(home.Path())
	disk, err := linux.OpenDisk(parent, create)
	if err != nil {
		return err
	}
	defer disk.Close()
	return use(disk, func(p string) string { return p[len(parent)+1:] })
}

// configDir is kubelet's copy of the FUSE pod's config.
func (h *DatasetDirs) configDir(home dataset.Dir, podUID string) string {
	return path.Join(h.kubeletRoot, "pods", podUID, "volumes/kubernetes.io~secret", fuseconfig.VolumeName(home.Engine))
}

// Watch makes the home, and watches it, its notes and the pod's config.
func (h *DatasetDirs) Watch(_ context.Context, home dataset.Dir, podUID string, changed func()) error {
	err := onDisk(home, true, func(disk linux.Disk, rel func(string) string) error {
		notes := rel(home.StateDir())
		if disk.IsDir(notes) {
			return nil
		}
		return errors.Join(disk.Mkdir(rel(home.Path())), disk.RemoveAll(notes), disk.Mkdir(notes))
	})
	if err != nil {
		return err
	}
	dirs := []string{home.Path(), home.StateDir()}
	// Until it has files, kubelet may yet mount a tmpfs over the directory.
	if h.delivered(home, podUID) != "" {
		dirs = append(dirs, h.configDir(home, podUID))
	}
	return h.setWatches(watch{home, false, changed}, dirs)
}

func (h *DatasetDirs) delivered(home dataset.Dir, podUID string) string {
	revision, _ := os.ReadFile(path.Join(h.configDir(home, podUID), fuseconfig.RevisionFile))
	return string(revision)
}

// MakeRoot makes the dataset's root, unless it exists.
func (h *DatasetDirs) MakeRoot(_ context.Context, home dataset.Dir) error {
	return onDisk(home, true, func(disk linux.Disk, rel func(string) string) error { return disk.Mkdir(rel(home.MountPoint())) })
}

// Read takes a file that is missing or broken as saying nothing.
func (h *DatasetDirs) Read(_ context.Context, home dataset.Dir, podUID string) (ports.DatasetFiles, error) {
	files := ports.DatasetFiles{Delivered: h.delivered(home, podUID)}
	err := onDisk(home, false, func(disk linux.Disk, rel func(string) string) error {
		files.RootExists = disk.IsDir(rel(home.MountPoint()))
		files.Agent = readReport(disk, rel(path.Join(home.StateDir(), dataset.ReportFile)))
		return nil
	})
	return files, ignoreMissing(err)
}

// WriteExit leaves the note for the preStop hook.
func (h *DatasetDirs) WriteExit(_ context.Context, home dataset.Dir, note nodemount.ExitSignal) error {
	return onDisk(home, false, func(disk linux.Disk, rel func(string) string) error {
		return disk.WriteFile(rel(path.Join(home.StateDir(), dataset.ExitFile)), fuseconfig.JSON(note))
	})
}

// Remove leaves a directory alone that has mounts and no notes, because someone else made that one.
func (h *DatasetDirs) Remove(ctx context.Context, home dataset.Dir) error {
	table, err := linux.Table()
	if err = errors.Join(err, h.setWatches(watch{home: home}, nil)); err != nil {
		return err
	}
	err = onDisk(home, false, func(disk linux.Disk, rel func(string) string) error {
		if len(table.Below(home.MountPoint())) > 0 && !disk.IsDir(rel(home.StateDir())) {
			return nil
		}
		if err := detachAll(ctx, home.Path()); err != nil {
			return err
		}
		return disk.RemoveAll(rel(home.Path()))
	})
	_ = os.Remove(path.Dir(home.Path())) // fails while the namespace has other datasets
	return ignoreMissing(err)
}

// List returns the homes that exist.
func (h *DatasetDirs) List() ([]dataset.Dir, error) {
	var homes []dataset.Dir
	for _, engine := range h.engines {
		dirs, err := filepath.Glob(path.Join(string(h.mountRoot), engine, "*", "*"))
		if err != nil {
			return nil, err
		}
		for _, dir := range dirs {
			if home, ok := h.mountRoot.DirOf(path.Join(dir, engine+"-fuse")); ok {
				homes = append(homes, home)
			}
		}
	}
	return homes, nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
