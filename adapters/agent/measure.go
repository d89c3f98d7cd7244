package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
)

const (
	measureDeadline = 5 * time.Second
	maxFiguresBytes = 4 << 20
)

var errBusy = errors.New("the client has not answered the last call yet")

// askOnce has at most one call in flight, since each one that hangs costs a thread.
func askOnce[Answer any](ctx context.Context, p *process, ask func() (Answer, error)) (none Answer, err error) {
	if !p.measuring.CompareAndSwap(false, true) {
		return none, errBusy
	}
	result := make(chan Answer, 1)
	err = linux.Bounded(ctx, measureDeadline, func() error {
		defer p.measuring.Store(false)
		answer, err := ask()
		result <- answer
		return err
	})
	if err != nil {
		return none, err
	}
	return <-result, nil
}

func (p *process) Measure(ctx context.Context) (client.Usage, error) {
	spec := p.mount.Process.Cache
	if spec == nil {
		return client.Usage{}, nil
	}
	return askOnce(ctx, p, func() (client.Usage, error) {
		read, name := p.rcloneFigures, spec.Name
		if spec.Kind == cache.JuiceFS {
			read, name = p.juiceFSFigures, p.juiceFSCacheName()
		}
		figures, err := read(ctx)
		figures.Capacity = spec.Capacity
		return client.Usage{Cache: &figures, CacheDirs: spec.OnHost(name, p.launcher.HostDirs)}, err
	})
}

// juiceFSFile reads one of the files that the client makes up at its root. An option gives them a prefix.
func juiceFSFile(root, name string) ([]byte, error) {
	file, err := linux.OpenBeneath(root, ".jfs"+name)
	if err != nil {
		file, err = linux.OpenBeneath(root, name)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFiguresBytes))
}

func (p *process) juiceFSFigures(context.Context) (cache.Figures, error) {
	stats, err := juiceFSFile(p.dirs.Target, ".stats")
	var usage unix.Statfs_t
	if err == nil {
		err = unix.Statfs(p.dirs.Target, &usage)
	}
	figures := cache.ParseJuiceFS(string(stats))
	figures.SourceBytes = cache.Count((float64(usage.Blocks) - float64(usage.Bfree)) * float64(usage.Bsize))
	figures.SourceFiles = cache.Count(float64(usage.Files) - float64(usage.Ffree))
	if figures.Staged > 0 && nothingStaged(p.mount.Process.Cache.Roots, p.juiceFSCacheName()) {
		figures.Staged = 0
	}
	return figures, err
}

func (p *process) juiceFSCacheName() string {
	name := p.mount.Process.Cache.Name
	if name == "" && p.volumeID == "" {
		var config struct{ Format struct{ UUID string } }
		if text, err := juiceFSFile(p.dirs.Target, ".config"); err == nil && json.Unmarshal(text, &config) == nil {
			p.volumeID = config.Format.UUID
		}
	}
	return cmp.Or(name, p.volumeID)
}

func (p *process) rcloneFigures(ctx context.Context) (cache.Figures, error) {
	socket := p.dirs.Expand([]string{client.RcloneSocket})[0]
	caller := http.Client{Timeout: measureDeadline, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://rclone/vfs/stats", nil)
	if err != nil {
		return cache.Figures{}, err
	}
	response, err := caller.Do(request)
	if err != nil {
		return cache.Figures{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxFiguresBytes))
	if err != nil {
		return cache.Figures{}, err
	}
	figures, err := cache.ParseRclone(answer)
	figures.Staged = max(figures.Staged, p.openDirtyFiles())
	return figures, err
}
