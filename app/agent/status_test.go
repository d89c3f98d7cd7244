package agent_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
)

var unsent = client.Unstored{Files: 1, Bytes: 8}

func (m *mounted) says(status client.Status) { m.status.Store(&status) }

func TestTheReportAddsUpEveryMountThatExists(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		old, current, full := n.relay("old", ""), n.relay("new", ""), []client.Warning{client.DiskFull("/cache")}
		old.says(client.Status{Unstored: unsent, Busy: true, Warnings: full, StoreError: "of the old"})
		old.wrote <- struct{}{}
		synctest.Wait()
		assert.Equal(t, unsent, n.report.Unstored, "a write is reported at once")
		assert.Equal(t, "Serving", n.state())

		current.says(client.Status{Unstored: unsent, Warnings: full, StoreError: "denied"})
		n.pass(time.Second)
		assert.Equal(t, client.Unstored{Files: 2, Bytes: 16}, n.report.Unstored)
		assert.Equal(t, full, n.report.Warnings)
		assert.True(t, n.report.Busy)
		assert.Equal(t, "Serving denied", n.state())
		old.says(client.Status{})
		current.says(client.Status{})
	})
}

func TestStoppingWaitsUntilAllIsStored(t *testing.T) {
	for name, start := range map[string]func(*node) *mounted{
		"direct":  func(n *node) *mounted { n.plan("works"); return &n.processes[0].mounted },
		"relayed": func(n *node) *mounted { m := n.relay("works", ""); n.killLast(); return &m.mounted },
	} {
		supervised(t, func(t *testing.T, n *node, stop func() error) {
			m := start(n)
			last := n.processes[len(n.processes)-1]
			m.says(client.Status{Unstored: unsent})
			stopped := make(chan error)
			go func() { stopped <- stop() }()
			n.pass(time.Minute)
			assert.NoError(t, last.end(), name)
			assert.Equal(t, &client.Report{Unstored: unsent}, n.report, name)
			assert.Empty(t, n.mounts, name)

			_ = n.locked(func() { m.says(client.Status{}) })
			require.NoError(t, <-stopped, name)
			assert.Equal(t, errStopped, last.end(), name)
			assert.Nil(t, n.report, name)
		})
	}
}

func TestInheritedDataIsReportedUntilEveryMountHasServed(t *testing.T) {
	inheriting(t, unsent, func(t *testing.T, n *node, _ func() error) {
		n.plan("works", "fails")
		n.pass(time.Minute)
		assert.Equal(t, unsent, n.report.Unstored, "it may be the second mount's")
		n.plan("works", "works")
		assert.Zero(t, n.report.Unstored)
	})
}

func TestAnUploadThatBeginsWithinAReleaseIsAwaited(t *testing.T) {
	for name, uploads := range map[string]bool{"an upload begins": true, "readers keep the mount busy": false} {
		supervised(t, func(t *testing.T, n *node, stop func() error) {
			n.plans <- client.Plan{Mounts: []client.Mount{
				{Path: "/0", Process: client.Process{Args: []string{"works"}, Spools: true}},
			}}
			synctest.Wait()
			p, stopped := n.processes[0], make(chan error, 1)
			p.waiting.Store(true)
			go func() { stopped <- stop() }()
			n.pass(time.Second)
			require.NoError(t, p.end(), name)
			if uploads {
				p.says(client.Status{Unstored: unsent})
			}
			n.pass(time.Minute)
			assert.Equal(t, uploads, p.end() == nil, name)
			p.says(client.Status{})
			require.NoError(t, <-stopped, name)
		})
	}
}
