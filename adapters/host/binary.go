package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/dataset"
)

// InstallBinary puts the running program where FUSE pods find it. Every step ends in a rename, so a pod
// never sees half a file, and running agents keep theirs.
func InstallBinary(ctx context.Context, mountRoot dataset.MountRoot, version string) error {
	dir, draft := path.Join(mountRoot.Binaries(), version), path.Join(mountRoot.Binaries(), ".new")
	installed := path.Join(dir, dataset.BinaryName)
	_ = os.Remove(draft) // a link that an interrupted install left
	if err := copySelf(path.Join(draft, dataset.BinaryName)); err != nil {
		return fmt.Errorf("install %s: %w", installed, err)
	}
	err := os.Rename(path.Join(draft, dataset.BinaryName), installed)
	if errors.Is(err, os.ErrNotExist) {
		err = os.Rename(draft, dir) // a pod starts as soon as the directory exists
	}
	link := path.Join(mountRoot.Binaries(), dataset.CurrentVersion)
	err = errors.Join(err, ignoreMissing(os.Remove(draft)), os.Symlink(version, draft), os.Rename(draft, link))
	if err != nil {
		return fmt.Errorf("install %s: %w", installed, err)
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if err := exec.CommandContext(ctx, installed, "--version").Run(); err != nil {
		return fmt.Errorf(
			"cannot run %s (%w): put the chart's runtime.mountRoot on a file system that is not mounted noexec",
			installed, err)
	}
	return nil
}

func copySelf(name string) error {
	if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return err
	}
	defer func() { _ = self.Close() }()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, self)
	return errors.Join(err, file.Close())
}

// PruneBinaries removes the versions that are not in keep.
func PruneBinaries(mountRoot dataset.MountRoot, keep []string) error {
	entries, err := os.ReadDir(mountRoot.Binaries())
	for _, entry := range entries {
		if dir := path.Join(mountRoot.Binaries(), entry.Name()); entry.IsDir() && !slices.Contains(keep, entry.Name()) {
			err = errors.Join(err, ignoreMissing(os.Remove(path.Join(dir, dataset.BinaryName))), os.Remove(dir))
		}
	}
	return err
}

// CopySelf is the init container that brings the binary into a pod.
func CopySelf(dir string) error { return copySelf(path.Join(dir, dataset.BinaryName)) }
