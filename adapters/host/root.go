package host

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

// Root implements ports.AgentRoot with a read-only tmpfs, so that a write beside the mounts fails. It keeps no state
// but the mount table. A reader can write to the tmpfs while Root does, so no symlink in it is followed.
type Root struct {
	dir   string
	calls *linux.Calls
}

// OpenRoot mounts the tmpfs at dir, or takes over the one that an earlier agent left, with its dead mounts.
func OpenRoot(dir string, calls *linux.Calls) (Root, error) {
	parent, err := linux.MakeRealDir(filepath.Dir(filepath.Clean(dir)))
	if err != nil {
		return Root{}, err
	}
	root := Root{filepath.Join(parent, filepath.Base(dir)), calls}
	return root, calls.Run(func() error {
		if err := root.ensureTmpfs(); err != nil {
			return err
		}
		// The earlier agent may have died while the tmpfs was writable.
		return root.makeReadOnly()
	})
}

// ViewRoot returns a root that the node plugin has opened. Only Mounted and Holds work on it.
func ViewRoot(dir string) (Root, error) {
	parent, err := filepath.EvalSymlinks(filepath.Dir(dir))
	return Root{dir: filepath.Join(parent, filepath.Base(dir))}, err
}

// Dir is the root as the mount table spells it.
func (r Root) Dir() string { return r.dir }

// Attach implements ports.AgentRoot.
func (r Root) Attach(path, staged string) error {
	if !filepath.IsAbs(path) || filepath.Clean(path) != path {
		return fmt.Errorf("path %q is not clean and absolute", path)
	}
	return r.calls.Run(func() error {
		if err := r.ensureTmpfs(); err != nil {
			return err
		}
		mounted, err := r.Mounted()
		if err != nil {
			return err
		}
		point, place := filepath.Join(r.dir, path), linux.MountPoint.Replace
		if !slices.Contains(mounted, path) {
			place = linux.MountPoint.Attach
			if err := r.makeMountPoint(path, mounted); err != nil {
				return err
			}
		}
		return linux.AtMount(staged, func(source linux.MountPoint) error {
			tree, err := source.Clone()
			if err != nil {
				return err
			}
			defer tree.Close()
			return linux.At(point, func(target linux.MountPoint) error { return place(target, tree) })
		})
	})
}

func (r Root) makeMountPoint(path string, mounted []string) error {
	// A directory made inside another mount would be made in somebody's bucket.
	if slices.ContainsFunc(mounted, func(other string) bool { return client.Overlap(path, other) }) {
		return errors.New("another mount is in the way")
	}
	if path == "/" {
		return nil
	}
	return r.writable(func(disk linux.Disk) error {
		name := ""
		for part := range strings.SplitSeq(path[1:], "/") {
			name = filepath.Join(name, part)
			if err := disk.Mkdir(name); err != nil {
				return err
			}
		}
		return nil
	})
}

// Holds reports whether Retain would change nothing.
func (r Root) Holds(paths []string) bool {
	table, err := linux.Table()
	stack, mounted := table.At(r.dir), r.mountedIn(table)
	if err != nil || !slices.ContainsFunc(stack, r.isTmpfs) || (len(stack) == 1 && !stack[0].FileSystemReadOnly) ||
		slices.ContainsFunc(mounted, func(path string) bool { return !slices.Contains(paths, path) }) {
		return false
	}
	unused, err := r.unusedDirs(paths, mounted)
	return err == nil && len(unused) == 0
}

// Retain implements ports.AgentRoot.
func (r Root) Retain(paths []string) error {
	if r.Holds(paths) {
		return nil
	}
	return r.calls.Run(func() error {
		if err := errors.Join(r.ensureTmpfs(), r.detachExcept(paths)); err != nil {
			return err
		}
		mounted, err := r.Mounted()
		if err != nil {
			return err
		}
		unused, err := r.unusedDirs(paths, mounted)
		if err != nil {
			return err
		} else if len(unused) == 0 {
			return r.makeReadOnly()
		}
		return r.writable(func(disk linux.Disk) error {
			var errs []error
			for _, dir := range unused {
				errs = append(errs, disk.RemoveAll(dir[1:]))
			}
			return errors.Join(errs...)
		})
	})
}

// unusedDirs lists the outermost entries that lead to none of paths. It enters no mount.
func (r Root) unusedDirs(paths, mounted []string) (unused []string, err error) {
	if slices.Contains(mounted, "/") {
		return nil, nil
	}
	disk, err := linux.OpenDisk(r.dir, false)
	if err != nil {
		return nil, err
	}
	defer disk.Close()
	for open := []string{"/"}; len(open) > 0; open = open[1:] {
		entries, err := disk.ReadDir("." + open[0])
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			switch child := filepath.Join(open[0], entry.Name()); {
			case slices.Contains(mounted, child):
			case !entry.IsDir() || !slices.ContainsFunc(paths, func(p string) bool { return dataset.Within(child, p) }):
				unused = append(unused, child)
			default:
				open = append(open, child)
			}
		}
	}
	return unused, nil
}

// Mounted implements ports.AgentRoot.
func (r Root) Mounted() ([]string, error) {
	table, err := linux.Table()
	return r.mountedIn(table), err
}

func (r Root) mountedIn(table mount.Table) (paths []string) {
	for _, entry := range table.Below(r.dir).Visible() {
		if !r.isTmpfs(entry) {
			path, _ := dataset.Rel(r.dir, entry.Point)
			paths = append(paths, path)
		}
	}
	return paths
}

// Close implements ports.AgentRoot.
func (r Root) Close() error { return r.calls.Run(func() error { return linux.DetachAll(r.dir) }) }

// detachExcept repeats, because detaching a mount can uncover another.
func (r Root) detachExcept(paths []string) error {
	for {
		mounted, err := r.Mounted()
		unwanted := slices.DeleteFunc(mounted, func(path string) bool { return slices.Contains(paths, path) })
		if err != nil || len(unwanted) == 0 {
			return err
		}
		detached := ""
		for _, path := range unwanted {
			if detached != "" && dataset.Within(detached, path) {
				continue
			}
			if err := linux.At(filepath.Join(r.dir, path), linux.MountPoint.Detach); err != nil {
				return err
			}
			detached = path
		}
	}
}
