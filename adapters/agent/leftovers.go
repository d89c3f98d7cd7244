package agent

import (
	"context"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

const leftoverRetry = 15 * time.Second

// leftovers has one client upload the files that wait beside its slot.
type leftovers struct {
	*process
	slot    *slot
	waiting atomic.Pointer[client.Unstored]
}

func newLeftovers(p *process, s *slot) *leftovers {
	l := &leftovers{process: p, slot: s}
	l.count()
	return l
}

func (l *leftovers) batches() []fs.DirEntry {
	batches, _ := os.ReadDir(l.slot.unsentDir()) // there is rarely one
	return batches
}

func (l *leftovers) count() bool {
	var found client.Unstored
	for _, batch := range l.batches() {
		found = found.Plus(l.launcher.countFiles(l.slot.dir.Root,
			filepath.Join(l.slot.unsentDir(), batch.Name(), cache.RcloneData)))
	}
	l.waiting.Store(&found)
	return found.Any()
}

// catchUp tries each file once before it returns, and the rest again until the client exits.
func (l *leftovers) catchUp(life context.Context) {
	if len(l.batches()) == 0 || !l.uploadAll(life) {
		return
	}
	go func() {
		for l.lives(life, leftoverRetry) && l.uploadAll(life) {
		}
	}()
}

// uploadAll reports whether any file is left.
func (l *leftovers) uploadAll(ctx context.Context) bool {
	lock, err := os.Open(l.slot.unsentDir())
	if err != nil {
		return l.count()
	}
	defer lock.Close()
	if unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil {
		return l.count() // another client is at it
	}
	defer func() { _ = unix.Flock(int(lock.Fd()), unix.LOCK_UN) }()
	for _, file := range l.newestFirst() {
		if err := l.uploadOrSetAside(ctx, file); err != nil && ctx.Err() == nil {
			l.output.log.Warn("cannot upload a file that an earlier client has left", "file", file.name, "error",
				err.Error())
		}
	}
	_, _ = control[struct{}](ctx, l.process, "vfs/forget", nil) // each open asks the store anyway
	if l.count() {
		return true
	}
	if err := removeTree(l.slot.dir.Root, path.Join(l.slot.dir.Name, cache.UnsentDir)); err != nil {
		l.output.log.Warn("cannot remove the metadata of uploaded files", "error", err.Error())
	}
	return false
}

// unsentFile is named as <bucket>/<key>.
type unsentFile struct {
	batch, name string
	meta        cache.FileMeta
}

// newestFirst makes the last of several versions of a file the one that is uploaded.
func (l *leftovers) newestFirst() (files []unsentFile) {
	for _, batch := range l.batches() {
		dir := filepath.Join(l.slot.unsentDir(), batch.Name())
		// What is missed is counted, and tried again.
		_ = eachFile(filepath.Join(dir, cache.RcloneData), func(name string) error {
			// Without it, the file supersedes nothing.
			text, _ := os.ReadFile(filepath.Join(dir, cache.RcloneMeta, name))
			files = append(files, unsentFile{batch.Name(), name, cache.ParseFileMeta(text)})
			return nil
		})
	}
	slices.SortFunc(files, func(a, b unsentFile) int { return b.meta.ModTime.Compare(a.meta.ModTime) })
	return files
}

func (l *leftovers) uploadOrSetAside(ctx context.Context, file unsentFile) error {
	tree := filepath.Join(l.slot.unsentDir(), file.batch, cache.RcloneData)
	data := filepath.Join(tree, file.name)
	if l.mount.ReadOnly {
		return l.slot.setAside(data, file.batch, file.name)
	}
	bucket, key, _ := strings.Cut(file.name, "/")
	found, err := control[struct {
		Item *struct {
			Size     int64
			ModTime  time.Time
			Hashes   struct{ MD5 string }
			Metadata struct{ BTime time.Time }
		}
	}](ctx, l.process, "operations/stat", url.Values{
		"fs": {":s3:" + bucket}, "remote": {key}, "opt": {`{"filesOnly":true,"showHash":true,"metadata":true}`},
	})
	if err != nil {
		return err
	}
	o := found.Item
	if o != nil && !file.meta.Supersedes(cache.Object{
		Size: o.Size, MD5: o.Hashes.MD5, ModTime: o.ModTime, Uploaded: o.Metadata.BTime,
	}) {
		if o.Size == file.meta.Size && o.Hashes.MD5 != "" && o.Hashes.MD5 == md5Of(data) {
			return os.Remove(data) // its upload had succeeded after all
		}
		return l.slot.setAside(data, file.batch, file.name)
	}
	if _, err = control[struct{}](ctx, l.process, "operations/copyfile", url.Values{
		"srcFs": {tree}, "srcRemote": {file.name}, "dstFs": {":s3:" + bucket}, "dstRemote": {key},
		"_config": {`{"IgnoreTimes":true}`},
	}); err != nil {
		return err
	}
	l.output.log.Info("uploaded a file that an earlier client had left", "file", file.name)
	return os.Remove(data)
}

func (l *leftovers) addTo(status client.Status) client.Status {
	status.Unstored = status.Unstored.Plus(*l.waiting.Load())
	if name := l.slot.setAsideName(); holdsFiles(filepath.Join(l.slot.dir.Root, name)) {
		status.Warnings = append(status.Warnings, client.SetAside(l.launcher.onNode(l.slot.dir.Root, name)))
	}
	return status
}

// onNode returns a path in the cache at root as a user finds it.
func (l *Launcher) onNode(root, name string) string {
	if host := l.HostDirs[root]; host != "" {
		root = host
	}
	return filepath.Join(root, name)
}
