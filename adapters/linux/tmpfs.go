package linux

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// MountTmpfs mounts one that holds no program and no device.
func MountTmpfs(source, dir string, flags uintptr, options string) error {
	if err := unix.Mount(source, dir, "tmpfs", flags|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, options); err != nil {
		return fmt.Errorf("mount a tmpfs at %s, which needs a privileged container: %w", dir, err)
	}
	return nil
}

// MakeRealDir returns dir as the mount table spells it.
func MakeRealDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
