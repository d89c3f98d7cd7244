package agent

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

// staged counts the blocks that wait on the disk, whichever client has put them there.
func (m *meter) staged(name string) (found client.Unstored) {
	for _, root := range m.mount.Process.Cache.Roots {
		found = found.Plus(m.launcher.countFiles(root, filepath.Join(root, name, cache.JuiceFSStaging)))
	}
	return found
}

// unstoredIn says how long data lasts in the cache at root, and counts none.
func (l *Launcher) unstoredIn(root string) client.Unstored {
	if l.HostDirs[root] != "" {
		return client.Unstored{}
	}
	return client.Unstored{Volatile: true, EmptyDir: root}
}

// countFiles counts the files in a directory of the cache at root. They come and go meanwhile.
func (l *Launcher) countFiles(root, dir string) client.Unstored {
	found := l.unstoredIn(root)
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				found.Files, found.Bytes = found.Files+1, found.Bytes+info.Size()
			}
		}
		return nil
	})
	return client.Unstored{}.Plus(found)
}

// unstored is for a client that writes back. While that does not answer, its last answer holds.
func (m *meter) unstored(ctx context.Context) client.Unstored {
	m.asking.Lock()
	defer m.asking.Unlock()
	found, err := askOnce(ctx, &m.counting, func() (client.Unstored, error) {
		spec := m.mount.Process.Cache
		if spec == nil || spec.Kind == cache.Rclone {
			queued, err := m.queued(ctx)
			if m.mount.Relay == nil && !queued.Any() { // its control server may be the profile's own
				return m.openDirty(), nil
			}
			return queued, err
		}
		stats, err := juiceFSFile(m.root, ".stats")
		// Other Datasets of the volume share the directory, so it is looked at only if this client may have a part in
		// it.
		if err == nil && cache.ParseJuiceFS(string(stats)).Staged == 0 && time.Since(m.started) > stagingScan {
			return client.Unstored{}, nil
		} else if name := m.juiceFSCacheName(); name != "" {
			return m.staged(name), nil
		}
		return client.Unstored{}, errBusy
	})
	m.volume.mu.Lock()
	defer m.volume.mu.Unlock()
	if err == nil {
		m.volume.unstored = found
	}
	return m.volume.unstored
}

// inUse reports whether JuiceFS has a file open, or does not say.
func (m *meter) inUse(ctx context.Context) bool {
	if spec := m.mount.Process.Cache; spec == nil || spec.Kind != cache.JuiceFS {
		return false
	}
	stats, err := askOnce(ctx, &m.counting, func() ([]byte, error) { return juiceFSFile(m.root, ".stats") })
	return slices.Contains([]error{errBusy, context.DeadlineExceeded}, err) || cache.JuiceFSInUse(string(stats))
}
