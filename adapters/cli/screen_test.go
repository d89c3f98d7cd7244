package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/explain/diagnosis"
)

func TestColourIsOnlyForATerminalThatWantsIt(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer func() { _ = terminal.Close() }()
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	assert.True(t, newScreen(terminal).colour)
	assert.False(t, newScreen(&strings.Builder{}).colour)
	t.Setenv("NO_COLOR", "1")
	assert.False(t, newScreen(terminal).colour)
	assert.NotNil(t, newScreen(terminal).terminal, "the bar is still redrawn")
}

func TestATreeAlignsNotesAndPassesOnNoEscapes(t *testing.T) {
	var out strings.Builder
	newScreen(&out).tree(branch{label: "root", below: []branch{
		{state: diagnosis.OK, label: "a", note: "x\x1b[2J\ny", below: []branch{{label: "leaf"}}},
		{state: diagnosis.Broken, label: "bbb", note: "z"},
	}})
	assert.Equal(t, "root\n├─ ✓ a    x [2J y\n│  └─ leaf\n└─ ✗ bbb  z\n", out.String())
}

func TestALongListKeepsItsFaults(t *testing.T) {
	var mounts []diagnosis.MountView
	for i := range 25 {
		mounts = append(mounts, diagnosis.MountView{Path: fmt.Sprint("/", i)})
	}
	mounts[24].FailsOn = []string{"n"}
	drawn := part("mounts", mounts, mountBranch)[0].below
	assert.Equal(t, "/24", drawn[0].label)
	assert.Equal(t, "and 5 more; -o yaml lists all", drawn[shown].label)
}

func TestPlainLinesAreFewAndSayWhatALoadWaitsFor(t *testing.T) {
	var out strings.Builder
	b := newBar(newScreen(&out))
	for range 3 {
		b.show(diagnosis.Load{Phase: "Pending", Message: "for a pod"}, time.Unix(0, 0))
	}
	for second := range int64(8) {
		b.show(diagnosis.Load{
			Phase: "Executing", Reason: "Executing", Files: second, TotalFiles: 10, Bytes: second << 20,
			TotalBytes: 10 << 20,
		}, time.Unix(second, 0))
	}
	assert.Equal(t,
		"Pending: for a pod\n  0% 0.00B/10.00MiB, 0/10 files\n 50% 5.00MiB/10.00MiB, 5/10 files, 1.00MiB/s, 5s left\n",
		out.String())
}

func TestTheBarNeverWraps(t *testing.T) {
	for columns := 1; columns < 200; columns++ {
		for _, length := range []int{10, 66, 90} {
			assert.Less(t, utf8.RuneCountInString(fit(strings.Repeat("x", length), 1, columns)), columns)
		}
	}
	assert.Equal(t, "██████░░░░░░ half", fit("half", .5, 80))
}
