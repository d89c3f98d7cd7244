package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
)

// A batch is what one run of a client's command gets, and so the grain of the progress.
const batchFiles, batchBytes = 256, 512 << 20

func (w *warming) inBatches(ctx context.Context) error {
	var files []string
	var size warm.Count
	flush := func() error {
		defer func() { files, size = nil, warm.Count{} }()
		return w.runCommand(ctx, files, size)
	}
	err := w.walk(ctx, func(file string, bytes int64) error {
		if strings.Contains(file, "\n") { // the command passes names on as lines
			return w.read(ctx, file)
		}
		files, size = append(files, file), size.Plus(warm.Count{Files: 1, Bytes: bytes})
		if size.Files < batchFiles && size.Bytes < batchBytes {
			return nil
		}
		return flush()
	})
	if err != nil || len(files) == 0 {
		return err
	}
	return flush()
}

// runCommand reads the files itself if the client has counted an error meanwhile, because juicefs warmup succeeds
// regardless.
func (w *warming) runCommand(ctx context.Context, files []string, size warm.Count) error {
	p := w.Launcher.newProcess(client.Mount{Name: "warm-up"})
	defer p.cleanUp()
	args, failures := slices.Clone(w.order.Command), w.storeErrors()
	for _, file := range files {
		args = append(args, w.Root+file)
	}
	err := makeDirs(p.dirs, nil)
	if err == nil {
		err = p.run(ctx, args, nil)
	}
	if err != nil {
		return errors.New(p.Explain(err))
	}
	if w.storeErrors() == failures {
		w.add(size)
		return nil
	}
	for _, file := range files {
		if err := w.read(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

func (w *warming) storeErrors() int64 {
	stats, _ := juiceFSFile(mounted(w.Root), ".stats") // without it, the command's word is taken
	return cache.ParseJuiceFS(string(stats)).Errors
}
