package agent

import (
	"context"
	"crypto/md5"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io"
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

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

const leftoverRetry = 15 * time.Second

// eachFile calls visit with the path, from dir, of each regular file below it.
func eachFile(dir string, visit func(name string) error) error {
	return ignoreMissing(filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return visit(strings.TrimPrefix(file, dir+"/"))
	}))
}

func moveFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return os.Rename(from, to)
}

// newBatch names the files that are moved together, so that no two of one name meet.
func newBatch() string { return time.Now().UTC().Format("20060102T150405Z-") + rand.Text()[:4] }

func (s *slot) unsentDir() string { return filepath.Join(s.dir.Root, s.dir.Name, cache.UnsentDir) }

// setAsideName is relative to the cache's root.
func (s *slot) setAsideName() string { return path.Join(path.Dir(s.dir.Name), cache.SetAsideDir) }

// setAside takes the file that holds the object <bucket>/<key>.
func (s *slot) setAside(file, batch, name string) error {
	if s.lost == nil {
		return moveFile(file, filepath.Join(s.dir.Root, s.setAsideName(), batch, name))
	}
	_, key, _ := strings.Cut(name, "/")
	s.lost(key)
	return os.Remove(file)
}

// moveDirtyFiles takes the dirty files out of a slot that no client uses. With resume, those that were closed stay, for
// a client that carries on with its predecessor's uploads.
func (s *slot) moveDirtyFiles(writable, resume bool) error {
	last, batch := s.lastUse(), newBatch()
	metaDir := filepath.Join(s.path(), cache.RcloneMeta)
	remotes, _ := os.ReadDir(metaDir) // a new slot has none
	for _, remote := range remotes {
		if last.Remote == remote.Name() && last.ReadOnly {
			continue
		}
		if err := eachFile(filepath.Join(metaDir, remote.Name()), func(name string) error {
			metaFile := filepath.Join(metaDir, remote.Name(), name)
			data := filepath.Join(s.path(), cache.RcloneData, remote.Name(), name)
			text, err := os.ReadFile(metaFile)
			meta := cache.ParseFileMeta(text)
			if err != nil || !meta.Dirty {
				return err
			}
			metaInfo, metaErr := os.Stat(metaFile)
			written, dataErr := os.Stat(data)
			if errors.Is(dataErr, os.ErrNotExist) {
				return os.Remove(metaFile)
			} else if err := errors.Join(metaErr, dataErr); err != nil {
				return err
			}
			switch last.Handling(remote.Name(), meta.Closed(written.Size(), written.ModTime(), metaInfo.ModTime()),
				writable) {
			case cache.Upload:
				if resume {
					return nil
				}
				// The metadata is copied first and removed last, so that a crash loses no file.
				unsent := filepath.Join(s.unsentDir(), batch)
				if err = writeFile(filepath.Join(unsent, cache.RcloneMeta, name), text); err == nil {
					err = moveFile(data, filepath.Join(unsent, cache.RcloneData, name))
				}
			case cache.SetAside:
				err = s.setAside(data, batch, name)
			case cache.Drop:
				err = os.Remove(data)
			}
			if err != nil {
				return err
			}
			return os.Remove(metaFile)
		}); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o600)
}

// moveOthersDirtyFiles does the same for every free slot of the dataset. Those of a source that no mount has any more
// can only be set aside, since nobody knows their store.
func (s *slot) moveOthersDirtyFiles(writable bool, planned []string) error {
	// The pattern is sound.
	slots, _ := filepath.Glob(filepath.Join(globEscaper.Replace(filepath.Join(s.dir.Root, path.Dir(s.dir.Name))), "*",
		"[0-9]*"))
	var errs []error
	for _, dir := range slots {
		other := &slot{dir: s.dir, name: filepath.Base(dir)}
		other.dir.Name = path.Join(path.Dir(s.dir.Name), filepath.Base(filepath.Dir(dir)))
		own := other.dir.Name == s.dir.Name
		if isSlotName(other.name) && (own || !slices.Contains(planned, other.dir.Name)) && other.acquire() == nil {
			errs = append(errs, other.moveDirtyFiles(writable && own, false))
			other.unlock()
		}
	}
	return errors.Join(errs...)
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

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

// md5Of returns "" for a file that cannot be read.
func md5Of(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := md5.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (l *leftovers) addTo(status client.Status) client.Status {
	status.Unstored = status.Unstored.Plus(*l.waiting.Load())
	if name := l.slot.setAsideName(); holdsFiles(filepath.Join(l.slot.dir.Root, name)) {
		status.Warnings = append(status.Warnings, client.SetAside(l.launcher.onNode(l.slot.dir.Root, name)))
	}
	return status
}

func holdsFiles(dir string) bool {
	return errors.Is(eachFile(dir, func(string) error { return fs.ErrExist }), fs.ErrExist)
}

// onNode returns a path in the cache at root as a user finds it.
func (l *Launcher) onNode(root, name string) string {
	if host := l.HostDirs[root]; host != "" {
		root = host
	}
	return filepath.Join(root, name)
}

// removeTree enters no mount.
func removeTree(root, name string) error {
	disk, err := linux.OpenDiskIn("/", root)
	if err != nil {
		return err
	}
	defer disk.Close()
	return disk.RemoveAll(name)
}
