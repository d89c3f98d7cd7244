package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

// SidecarDir implements ports.SidecarDir, inside an agent-run sidecar.
type SidecarDir struct {
	*Mounts
	Dir mount.SidecarDir
	// ReadyFile is in the container's own file system, so a restarted container has none.
	ReadyFile string
}

// Claim makes the directory and its token, unless an earlier run of the container did.
func (s SidecarDir) Claim(ctx context.Context) error {
	const hosts = "/etc/hosts"
	own, err := os.Stat(hosts)
	if token, _ := os.Stat(s.Dir.Token()); err != nil || (token != nil && os.SameFile(own, token)) {
		return err
	}
	if table, err := linux.Table(); err != nil {
		return err
	} else if s.Dir.Taken(table) { // the copy has not passed the webhook
		return errors.New("this pod is a copy of another on the node: copy it with its labels and annotations, so " +
			"that it gets mounts of its own")
	}
	for range 3 { // a clean-up takes a token that is not mounted yet for one from before a reboot
		err = errors.Join(detachAll(ctx, s.Dir.Token()), os.MkdirAll(string(s.Dir), 0o755),
			os.Chtimes(string(s.Dir), time.Time{}, time.Now()), touch(s.Dir.Token()))
		if err == nil {
			err = s.Apply(ctx, mount.Change{Action: mount.Attach, Point: s.Dir.Token(), Source: hosts, ReadOnly: true})
		}
		if err == nil {
			break
		}
	}
	return err
}

// Prepare implements ports.SidecarDir. It follows no symlink in either path.
func (s SidecarDir) Prepare(ctx context.Context, source, point string) error {
	return s.bounded(ctx, dataset.RootOf(source), point, func(context.Context) error {
		directory := true
		err := at(linux.Open, source, 0, func(spot linux.MountPoint) error {
			directory = spot.IsDirectory()
			return nil
		})
		if errors.Is(err, os.ErrNotExist) {
			err = linux.MakeDirs(source)
		}
		switch {
		case err != nil:
			return err
		case directory:
			return linux.MakeDirs(point)
		}
		return linux.MakeFile(point)
	})
}

func touch(name string) error {
	file, err := os.OpenFile(name, os.O_CREATE|os.O_RDONLY, 0o644)
	if err != nil {
		return err
	}
	return file.Close()
}

// Announce implements ports.SidecarDir.
func (s SidecarDir) Announce() error {
	return errors.Join(os.MkdirAll(path.Dir(s.ReadyFile), 0o755), touch(s.ReadyFile))
}

// AwaitFile is the postStart hook of an agent-run sidecar.
func AwaitFile(ctx context.Context, name string, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if _, err := os.Stat(name); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("the dataset does not serve after %s: see this container's log", limit)
		case <-time.After(10 * time.Millisecond):
		}
	}
}
