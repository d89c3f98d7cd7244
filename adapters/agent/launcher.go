package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/fdstore"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/adapters/relay"
	"github.com/sluice/sluice/domain/datapath/client"
)

// Launcher implements ports.ClientLauncher. A process may have only one, since it reaps all children.
type Launcher struct {
	// HostDirs maps the cache directories that are on the node to their paths there.
	HostDirs map[string]string

	private    string // a tmpfs that propagates nowhere, for mounts and private files
	scratch    string // on disk
	log        *slog.Logger
	reaper     *reaper
	mounts     *mountWatch
	runs       sync.WaitGroup
	stop       context.CancelFunc
	fusermount fusermount
	// planned holds the names of the latest plan's caches.
	planned atomic.Pointer[[]string]
	// store is nil unless the node plugin keeps the connections.
	store *fdstore.Client
	// inherited holds those that have yet to be resumed.
	inherited   map[string]*relay.Inherited
	inheritedMu sync.Mutex
}

// OpenLauncher prepares workDir, which must be in the container's own file system.
func OpenLauncher(workDir string, log *slog.Logger) (*Launcher, error) {
	workDir, err := makeRealDir(workDir)
	if err != nil {
		return nil, err
	}
	l := &Launcher{private: filepath.Join(workDir, "private"), scratch: filepath.Join(workDir, "scratch"), log: log}
	if err := errors.Join(l.detachPrivate(), os.MkdirAll(l.private, 0o700), os.MkdirAll(l.scratch, 0o700)); err != nil {
		return nil, err
	}
	if err := mountTmpfs("sluice-private", l.private, 0, "mode=0700"); err != nil {
		return nil, err
	}
	if err := unix.Mount("", l.private, "", unix.MS_PRIVATE, ""); err != nil {
		return nil, fmt.Errorf("make %s private: %w", l.private, err)
	}
	if err := l.fusermount.install(filepath.Join(l.private, "bin")); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	l.reaper, l.mounts, l.stop = newReaper(), watchMounts(ctx), stop
	go l.reaper.run(ctx)
	return l, nil
}

// Close must follow the exit of every client.
func (l *Launcher) Close() error {
	l.runs.Wait()
	l.stop()
	return l.detachPrivate()
}

func (l *Launcher) detachPrivate() error {
	return bounded(func() error { return linux.DetachAll(l.private) })
}

func thisContainer() client.Container {
	return client.Container{Environ: os.Environ(), Exists: func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}}
}

// Resolve implements ports.ClientLauncher.
func (l *Launcher) Resolve(plan client.Plan) client.Plan {
	container := thisContainer()
	var caches []string
	plan.Mounts = slices.Clone(plan.Mounts)
	for i, mount := range plan.Mounts {
		plan.Mounts[i] = mount.Resolve(container)
		if mount.Process.Cache != nil {
			caches = append(caches, mount.Process.Cache.Name)
		}
	}
	l.planned.Store(&caches)
	return plan
}

func (l *Launcher) newProcess(mount client.Mount) *process {
	run := rand.Text()
	mount.Process.Env = maps.Collect(maps.All(mount.Process.Env))
	return &process{
		launcher: l,
		mount:    mount,
		gone:     make(chan struct{}),
		dirs: client.Dirs{
			Target:  filepath.Join(l.private, run+".mount"),
			Files:   filepath.Join(l.private, run+".files"),
			Scratch: filepath.Join(l.scratch, run+".scratch"),
		},
		output: &output{log: l.log.With("mount", mount.Name), redactor: mount.Process.Redactor(os.Environ())},
	}
}
