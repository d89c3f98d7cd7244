package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
)

// Root implements ports.AgentRoot with a read-only tmpfs, so that a write beside the mounts fails.
// It keeps no state but the mount table.
type Root struct{ dir string }

// OpenRoot mounts the tmpfs at dir, or takes over the one that an earlier agent left, with its dead mounts.
func OpenRoot(dir string) (Root, error) {
	parent, err := makeRealDir(filepath.Dir(filepath.Clean(dir)))
	if err != nil {
		return Root{}, err
	}
	root := Root{filepath.Join(parent, filepath.Base(dir))}
	return root, bounded(func() error {
		if err := root.ensureTmpfs(); err != nil {
			return err
		}
		// The earlier agent may have died while the tmpfs was writable.
		return root.makeReadOnly()
	})
}

// Attach implements ports.AgentRoot.
func (r Root) Attach(path, staged string) error {
	if !filepath.IsAbs(path) || filepath.Clean(path) != path {
		return fmt.Errorf("path %q is not clean and absolute", path)
	}
	return bounded(func() error {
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
		return atClientMount(staged, func(source linux.MountPoint) error {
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
	return r.writable(func() error { return os.MkdirAll(filepath.Join(r.dir, path), 0o755) })
}

// Retain implements ports.AgentRoot.
func (r Root) Retain(paths []string) error {
	return bounded(func() error {
		if err := errors.Join(r.ensureTmpfs(), r.detachExcept(paths)); err != nil {
			return err
		}
		mounted, err := r.Mounted()
		if err != nil {
			return err
		}
		unused, err := r.unusedDirs("/", paths, mounted)
		if err != nil {
			return err
		} else if len(unused) == 0 {
			return r.makeReadOnly()
		}
		return r.writable(func() error {
			var errs []error
			for _, dir := range unused {
				errs = append(errs, os.Remove(filepath.Join(r.dir, dir)))
			}
			return errors.Join(errs...)
		})
	})
}

// unusedDirs lists what lies below dir and leads to none of paths, children first. It enters no mount.
func (r Root) unusedDirs(dir string, paths, mounted []string) ([]string, error) {
	if slices.Contains(mounted, dir) {
		return nil, nil
	}
	entries, err := os.ReadDir(filepath.Join(r.dir, dir))
	if err != nil {
		return nil, err
	}
	var unused []string
	for _, entry := range entries {
		child := filepath.Join(dir, entry.Name())
		if entry.IsDir() {
			below, err := r.unusedDirs(child, paths, mounted)
			if err != nil {
				return nil, err
			}
			unused = append(unused, below...)
		}
		if !slices.ContainsFunc(paths, func(path string) bool { return dataset.Within(child, path) }) {
			unused = append(unused, child)
		}
	}
	return unused, nil
}

// Mounted implements ports.AgentRoot.
func (r Root) Mounted() ([]string, error) {
	table, err := linux.Table()
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range table.Below(r.dir).Visible() {
		if !r.isTmpfs(entry) {
			path, _ := dataset.Rel(r.dir, entry.Point)
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// Close implements ports.AgentRoot.
func (r Root) Close() error { return bounded(func() error { return linux.DetachAll(r.dir) }) }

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
