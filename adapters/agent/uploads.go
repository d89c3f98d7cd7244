package agent

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/mount"
)

const (
	// spoolLinger lets the node plugin move readers to the new mount, after which they open no more files here.
	spoolLinger = 2 * time.Second
	spoolPoll   = 250 * time.Millisecond
)

// awaitIdle waits for two idle looks in a row, since a file is not open between its close and its upload.
func (p *process) awaitIdle(ctx context.Context, busy func(context.Context) bool) {
	for idle := 0; idle < 2 && p.lives(ctx, spoolPoll); {
		if idle++; busy(ctx) {
			idle = 0
		}
	}
}

func (p *process) Uploading(ctx context.Context) bool {
	switch spec := p.mount.Process.Cache; {
	case !p.mount.Process.Spools:
		return false
	case spec == nil:
		return slices.ContainsFunc(p.openFiles(), func(file string) bool { return mount.Within(p.dirs.Scratch, file) })
	case spec.Kind == cache.Rclone:
		return p.openDirtyFiles() > 0
	}
	usage, err := p.Measure(ctx)
	return errors.Is(err, errBusy) || (err == nil && usage.Cache.Staged > 0)
}

// mayUpload also counts a file that is open in JuiceFS: its close stages blocks, and ends a client that was let go.
func (p *process) mayUpload(ctx context.Context) bool {
	if spec := p.mount.Process.Cache; spec != nil && spec.Kind == cache.JuiceFS {
		stats, err := askOnce(ctx, p, func() ([]byte, error) { return juiceFSFile(p.dirs.Target, ".stats") })
		if errors.Is(err, errBusy) || cache.JuiceFSInUse(string(stats)) {
			return true
		}
	}
	return p.Uploading(ctx)
}

// openDirtyFiles counts what rclone is writing or uploading. Its own figures leave out uploads that have no delay.
func (p *process) openDirtyFiles() (count int64) {
	if p.slot == nil || !p.mount.Process.Spools {
		return 0
	}
	slot, _ := filepath.EvalSymlinks(p.slot.path()) // it exists while it is locked
	for _, file := range slices.Compact(slices.Sorted(slices.Values(p.openFiles()))) {
		if name, cached := strings.CutPrefix(file, filepath.Join(slot, cache.RcloneData)+"/"); cached {
			if note, err := os.ReadFile(filepath.Join(slot, cache.RcloneNotes, name)); err == nil && cache.Dirty(note) {
				count++
			}
		}
	}
	return count
}

func (p *process) openFiles() (files []string) {
	dir := filepath.Join("/proc", strconv.Itoa(p.pid), "fd")
	descriptors, _ := os.ReadDir(dir) // a process that is gone has none
	for _, fd := range descriptors {
		if file, err := os.Readlink(filepath.Join(dir, fd.Name())); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// nothingStaged looks at the disk, because JuiceFS goes on counting blocks that another client of the same cache has
// uploaded. It is false wherever it cannot tell.
func nothingStaged(roots []string, name string) bool {
	return name != "" && len(roots) > 0 && !slices.ContainsFunc(roots, func(root string) bool {
		staging := filepath.Join(root, name, cache.JuiceFSStaging)
		_, err := os.Stat(staging)
		staged := err != nil
		_ = filepath.WalkDir(staging, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() || err != nil && !errors.Is(err, fs.ErrNotExist) {
				staged = true
				return fs.SkipAll
			}
			return nil
		})
		return staged
	})
}
