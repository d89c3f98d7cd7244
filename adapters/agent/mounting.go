package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
)

// mountDeadline bounds calls that should not involve a client at all.
const mountDeadline = 10 * time.Second

var errUnmounted = errors.New("the client unmounted itself")

func bounded(call func() error) error {
	return linux.Bounded(context.Background(), mountDeadline, call)
}

func mountTmpfs(source, dir string, flags uintptr, options string) error {
	if err := unix.Mount(source, dir, "tmpfs", flags|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, options); err != nil {
		return fmt.Errorf("mount a tmpfs at %s, which needs a privileged container: %w", dir, err)
	}
	return nil
}

// makeRealDir returns dir as the mount table spells it.
func makeRealDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// atClientMount is linux.At, but never hands over the bare directory that a client which gave up leaves behind.
func atClientMount(staged string, use func(linux.MountPoint) error) error {
	spot, err := linux.Open(staged)
	if errors.Is(err, os.ErrNotExist) {
		return errUnmounted
	} else if err != nil {
		return err
	}
	defer spot.Close()
	table, err := linux.Table()
	if err != nil {
		return err
	}
	if len(table.At(staged)) == 0 {
		return errUnmounted
	}
	return use(spot)
}
