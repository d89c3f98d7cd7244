package agent_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
)

// Warm takes ten seconds, and ends as the order's first path says.
func (n *node) Warm(ctx context.Context, order warm.Order, tell func(warm.Progress)) warm.Progress {
	_ = n.locked(func() { n.warmings = append(n.warmings, ctx) })
	tell(warm.Progress{Total: warm.Count{Files: 1}})
	select {
	case <-ctx.Done():
		return warm.Progress{Error: "stopped"}
	case <-time.After(10 * time.Second):
	}
	if order.Paths[0] == "/broken" {
		return warm.Progress{Error: "broken"}
	}
	return warm.Progress{Finished: true}
}

func (n *node) order(program string, orders ...warm.Order) {
	n.plans <- client.Plan{
		Mounts: []client.Mount{{Path: "/0", Process: client.Process{Args: []string{program}}}}, Orders: orders,
	}
	synctest.Wait()
}

func reading(p string) warm.Order {
	return warm.Order{ID: "run", Pod: "p1", Paths: []string{p}, Limit: time.Hour}
}

func TestALoadAwaitsTheMountsAndRunsOnce(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		n.order("hangs", reading("/"))
		assert.Empty(t, n.warmings)
		close(n.processes[0].answer)
		n.pass(time.Second)
		assert.Equal(t, []warm.Progress{{ID: "run", Pod: "p1", Total: warm.Count{Files: 1}}}, n.report.Loads)
		n.pass(time.Minute)
		n.order("hangs", reading("/"))
		assert.Equal(t, []warm.Progress{{ID: "run", Pod: "p1", Finished: true}}, n.report.Loads)
		assert.Len(t, n.warmings, 1)
	})
}

func TestAWithdrawnOrderStopsAndOneForANewPodStartsAfresh(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		order := reading("/")
		n.order("serves", order)
		order.Pod = "p2"
		n.order("serves", order)
		require.Len(t, n.warmings, 2)
		assert.Equal(t, []any{context.Canceled, nil, "p2"},
			[]any{n.warmings[0].Err(), n.warmings[1].Err(), n.report.Loads[0].Pod})
		n.order("serves")
		assert.Error(t, n.warmings[1].Err())
		assert.Empty(t, n.report.Loads)
	})
}

func TestOnlyTheThirdFailureIsReported(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		n.order("serves", reading("/broken"))
		n.pass(25 * time.Second)
		assert.Empty(t, n.report.Loads[0].Error)
		n.pass(time.Minute)
		assert.Equal(t, []any{3, "broken"}, []any{len(n.warmings), n.report.Loads[0].Error})
	})
}

func TestARescanEndsWhenTheNewClientServes(t *testing.T) {
	supervised(t, func(t *testing.T, n *node, _ func() error) {
		n.order("hangs")
		close(n.processes[0].answer)
		n.pass(time.Second)
		n.order("hangs", warm.Order{ID: "run", Rescan: true})
		n.pass(time.Second)
		assert.False(t, n.report.Loads[0].Finished)
		close(n.processes[1].answer)
		n.pass(time.Minute)
		assert.Equal(t, []any{true, 2, "1"}, []any{n.report.Loads[0].Finished, len(n.processes), n.mounts["/0"]})
	})
}
