package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/fdstore"
	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/warm"
)

const (
	progressEvery = time.Second
	shownMissing  = 5
)

// Warmer implements ports.Warmer on the dataset's root. It follows no symlink out of the dataset, and none while it
// lists.
type Warmer struct {
	Root     string
	Launcher *Launcher
	// Store is nil where no node plugin keeps the mounts.
	Store *fdstore.Client
}

// warming is one try at an order.
type warming struct {
	Warmer
	order warm.Order

	mu       sync.Mutex
	progress warm.Progress
}

// Warm implements ports.Warmer.
func (w Warmer) Warm(ctx context.Context, order warm.Order, tell func(warm.Progress)) warm.Progress {
	run := &warming{Warmer: w, order: order}
	done := make(chan error, 1)
	go func() {
		done <- linux.Bounded(ctx, order.Limit, func() error {
			defer w.Store.Using()()
			return run.run(ctx)
		})
	}()
	for {
		select {
		case <-time.After(progressEvery):
			tell(run.edit(func(*warm.Progress) {}))
		case err := <-done:
			return run.edit(func(p *warm.Progress) {
				p.Finished = err == nil && len(p.Missing) == 0
				if err != nil {
					p.Error = fmt.Sprintf("%.400s", strings.ToValidUTF8(err.Error(), "?"))
				}
			})
		}
	}
}

func (w *warming) edit(change func(*warm.Progress)) warm.Progress {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.progress)
	return w.progress
}

func (w *warming) add(done warm.Count) { w.edit(func(p *warm.Progress) { p.Done = p.Done.Plus(done) }) }

// run lists twice, for the total and for the work, so that no list of all files is ever held.
func (w *warming) run(ctx context.Context) (err error) {
	missing := slices.DeleteFunc(slices.Clone(w.order.Paths), func(p string) bool {
		_, err := w.stat(p)
		return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
	})
	if len(missing) > 0 {
		w.edit(func(p *warm.Progress) { p.Missing = missing[:min(len(missing), shownMissing)] })
		return nil
	}
	err = w.walk(ctx, func(_ string, size int64) error {
		w.edit(func(p *warm.Progress) { p.Total = p.Total.Plus(warm.Count{Files: 1, Bytes: size}) })
		return nil
	})
	if err != nil {
		return err
	} else if len(w.order.Command) > 0 {
		return w.inBatches(ctx)
	}
	readers, ctx := errgroup.WithContext(ctx)
	readers.SetLimit(max(w.order.Threads, 1))
	err = w.walk(ctx, func(file string, _ int64) error {
		readers.Go(func() error { return w.read(ctx, file) })
		return nil
	})
	return cmp.Or(readers.Wait(), err)
}

func (w *warming) walk(ctx context.Context, visit func(file string, size int64) error) error {
	for _, p := range w.order.Paths {
		info, err := w.stat(p)
		if err == nil {
			err = w.descend(ctx, p, info, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// descend passes over what is deleted meanwhile.
func (w *warming) descend(ctx context.Context, p string, info fs.FileInfo, visit func(string, int64) error) error {
	switch {
	case ctx.Err() != nil || slices.Contains(w.order.Skip, p):
		return ctx.Err()
	case info.Mode().IsRegular():
		return visit(p, info.Size())
	case !info.IsDir():
		return nil
	}
	var entries []fs.FileInfo
	err := w.inRoot(func(root *os.Root) error {
		dir, err := root.Open("." + p)
		if err != nil {
			return ignoreMissing(err)
		}
		defer dir.Close()
		entries, err = dir.Readdir(0)
		return err
	})
	for _, entry := range entries {
		if err == nil {
			err = w.descend(ctx, path.Join(p, entry.Name()), entry, visit)
		}
	}
	return err
}

var readBuffers = sync.Pool{New: func() any { return new([1 << 20]byte) }}

func (w *warming) inRoot(use func(*os.Root) error) error {
	return linux.InOwnNamespace(func() error {
		root, err := os.OpenRoot(w.Root)
		if err != nil {
			return err
		}
		defer func() { _ = root.Close() }()
		return use(root)
	})
}

func (w *warming) stat(p string) (info fs.FileInfo, err error) {
	err = w.inRoot(func(root *os.Root) (err error) {
		info, err = root.Stat("." + p)
		return err
	})
	return info, err
}

func (w *warming) read(ctx context.Context, name string) error {
	return linux.InOwnNamespace(func() error { return w.readWhole(ctx, name) })
}

func (w *warming) readWhole(ctx context.Context, name string) error {
	file, err := linux.OpenBeneath(w.Root, "."+name)
	if err != nil {
		return ignoreMissing(err)
	}
	defer file.Close()
	// Pages that the kernel has kept would hide a file that the tier has evicted.
	_ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED)
	buffer, _ := readBuffers.Get().(*[1 << 20]byte)
	defer readBuffers.Put(buffer)
	for ctx.Err() == nil {
		n, err := file.Read(buffer[:])
		w.add(warm.Count{Bytes: int64(n)})
		if errors.Is(err, io.EOF) {
			w.add(warm.Count{Files: 1})
			return nil
		} else if err != nil {
			return fmt.Errorf("read %s: %w", name, errors.Unwrap(err))
		}
	}
	return ctx.Err()
}
