package agent

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

// heldStats is a JuiceFS whose answers the test gives, one for each question.
type heldStats struct {
	clientRoot
	asked chan chan<- string
}

func (h heldStats) ReadFile(string, int) ([]byte, error) {
	answer := make(chan string)
	h.asked <- answer
	return []byte(<-answer), nil
}

func TestACallerGetsNoCountOfUnstoredDataFromBeforeItAsked(t *testing.T) {
	dir, root := t.TempDir(), heldStats{asked: make(chan chan<- string)}
	spec := &cache.Spec{Kind: cache.JuiceFS, Roots: []string{dir}, Name: "volume"}
	p := &process{launcher: &Launcher{}, mount: client.Mount{Process: client.Process{Cache: spec}}}
	m := &meter{process: p, root: root, volume: &volume{}}
	ask := func() <-chan client.Unstored {
		count := make(chan client.Unstored, 1)
		go func() { count <- m.unstored(t.Context()) }()
		return count
	}

	early := ask()
	earlyAnswer := <-root.asked
	require.NoError(t, writeFile(filepath.Join(dir, spec.Name, cache.JuiceFSStaging, "block"), []byte("data")))
	late := ask()
	select {
	case count := <-late:
		require.Fail(t, "it has not waited for its turn", "got %+v", count)
	case <-time.After(100 * time.Millisecond):
	}
	earlyAnswer <- "juicefs_staging_blocks 0\n"
	lateAnswer := <-root.asked
	lateAnswer <- "juicefs_staging_blocks 1\n"

	assert.Zero(t, <-early)
	assert.Equal(t, client.Unstored{Files: 1, Bytes: 4, Volatile: true, EmptyDir: dir}, <-late)
}
