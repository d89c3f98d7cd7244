package agent

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/warm"
)

// tree is a dataset of five files and ten bytes, with what a load must pass over, beside a directory that is not its
// own.
func tree(t *testing.T) Warmer {
	top := t.TempDir()
	for _, name := range []string{
		"data/a b/ c ", "data/a b/-d", "data/a b/deep/$(e)*", "data/line\nbreak", "data/\xff", "data/.accesslog",
		"outside/secret",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(top, name), []byte("12"), 0o644))
	}
	root := filepath.Join(top, "data")
	for name, target := range map[string]string{
		"out": "../outside", "absolute": filepath.Join(top, "outside/secret"), "loop": ".", "in": "a b/deep",
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(root, name)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o644))
	return Warmer{Root: root}
}

func orderOf(paths ...string) warm.Order {
	return warm.Order{Paths: paths, Skip: []string{"/.accesslog"}, Threads: 2, Limit: time.Minute}
}

func loaded(files int64) warm.Progress {
	all := warm.Count{Files: files, Bytes: 2 * files}
	return warm.Progress{Done: all, Total: all, Finished: true}
}

func untold(warm.Progress) {}

func TestWarm(t *testing.T) {
	w := tree(t)
	for name, tc := range map[string]struct {
		paths []string
		want  warm.Progress
	}{
		"all regular files":      {[]string{"/"}, loaded(5)},
		"spaces":                 {[]string{"/a b/ c ", "/a b/deep"}, loaded(2)},
		"a named link within":    {[]string{"/in"}, loaded(1)},
		"a pipe is never opened": {[]string{"/pipe"}, loaded(0)},
		"missing paths come first": {
			[]string{"/a b", "/a", "/a b/-d/e"}, warm.Progress{Missing: []string{"/a", "/a b/-d/e"}},
		},
		"only a few of those named": {
			strings.Fields("/1 /2 /3 /4 /5 /6"), warm.Progress{Missing: strings.Fields("/1 /2 /3 /4 /5")},
		},
	} {
		assert.Equal(t, tc.want, w.Warm(t.Context(), orderOf(tc.paths...), untold), name)
	}
}

func TestWarmTellsNothingOfWhatIsOutside(t *testing.T) {
	w := tree(t)
	for _, p := range []string{"/out", "/out/secret", "/out/missing", "/absolute", "/../outside"} {
		got := w.Warm(t.Context(), orderOf(p), untold)
		assert.Contains(t, got.Error, "escapes", p)
		assert.Equal(t, warm.Progress{Error: got.Error}, got, p)
	}
}

func TestACancelledLoadReadsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, warm.Progress{Error: "context canceled"}, tree(t).Warm(ctx, orderOf("/"), untold))
}

// commanded runs a script as the client's command, with a file of the test's as $0.
func commanded(t *testing.T, w *Warmer, script string) (order warm.Order, metaDir string) {
	w.Launcher = &Launcher{
		private: t.TempDir(), scratch: t.TempDir(), log: slog.New(slog.DiscardHandler), reaper: newReaper(),
	}
	ctx, stop := context.WithCancel(context.Background())
	var reaping sync.WaitGroup
	reaping.Go(func() { w.Launcher.reaper.run(ctx) })
	t.Cleanup(func() { stop(); reaping.Wait() }) // it would take the children of later tests
	order, metaDir = orderOf("/"), filepath.Join(t.TempDir(), "notes")
	order.Command = []string{"sh", "-c", script, metaDir}
	return order, metaDir
}

func TestTheCommandGetsWholeNamesInBatches(t *testing.T) {
	w := tree(t)
	for i := range batchFiles {
		require.NoError(t, os.WriteFile(filepath.Join(w.Root, strconv.Itoa(i)), []byte("12"), 0o644))
	}
	order, metaDir := commanded(t, &w, `printf '%s\n' $# "$@" >>"$0"`)
	assert.Equal(t, loaded(batchFiles+5), w.Warm(t.Context(), order, untold))
	text, err := os.ReadFile(metaDir)
	require.NoError(t, err)
	assert.Subset(t, strings.Split(string(text), "\n"),
		[]string{"256", "4", w.Root + "/a b/ c ", w.Root + "/a b/deep/$(e)*"})
	assert.NotRegexp(t, "break|secret|accesslog", string(text))
}

func TestAFailedCommandFailsTheLoad(t *testing.T) {
	w := tree(t)
	order, _ := commanded(t, &w, "echo no room >&2; exit 3")
	got := w.Warm(t.Context(), order, untold)
	assert.False(t, got.Finished)
	assert.Contains(t, got.Error, "no room")
}

func TestFilesAreReadIfTheClientCountsAnError(t *testing.T) {
	w := tree(t)
	order, _ := commanded(t, &w, `echo juicefs_object_request_errors 1 >"${1%/a b/*}/.stats"; printf 123 >"$1"`)
	order.Paths = []string{"/a b/-d"}
	assert.Equal(t, warm.Count{Files: 1, Bytes: 3}, w.Warm(t.Context(), order, untold).Done,
		"only a read sees the third byte")
}

func TestCancellingEndsTheCommand(t *testing.T) {
	w := tree(t)
	order, metaDir := commanded(t, &w, `exec sleep 600 >"$0"`)
	require.NoError(t, syscall.Mkfifo(metaDir, 0o644))
	ctx, cancel := context.WithCancel(t.Context())
	outcome := make(chan warm.Progress, 1)
	go func() { outcome <- w.Warm(ctx, order, untold) }()
	held, err := os.Open(metaDir) // returns once the command runs
	require.NoError(t, err)
	defer held.Close()
	cancel()
	assert.False(t, (<-outcome).Finished)
	require.NoError(t, held.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = held.Read(make([]byte, 1))
	assert.EqualError(t, err, "EOF")
}
