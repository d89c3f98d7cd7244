package node_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/mountmode"
)

func TestEachAgentGetsItsOwnOrdersAndItsProgressIsReported(t *testing.T) {
	run(t, func(t *testing.T, r *rig) {
		forFuse, forWorker := warm.Order{ID: "run", Pod: "p1", Rescan: true}, warm.Order{ID: "run", Pod: "w1"}
		r.files.Agent = &client.Report{Loads: []warm.Progress{{ID: "run", Pod: "p1"}}}
		r.workers = map[string]*client.Report{"w1": {Loads: []warm.Progress{{ID: "run", Pod: "w1", Finished: true}}}}
		r.nodeMount.Pod.Mounter = mountmode.Agent
		r.nodeMount.Workers = []string{"w1"}
		r.nodeMount.Orders = []warm.Order{forWorker, {ID: "run", Pod: "gone"}, forFuse}
		r.setNodeMount()
		r.with(func() { assert.Equal(t, map[string][]warm.Order{"": {forFuse}, "w1": {forWorker}}, r.orders) })
		assert.Equal(t, slices.Concat(r.files.Agent.Loads, r.workers["w1"].Loads), r.report().Loads)

		r.nodeMount.Orders = nil
		r.setNodeMount()
		r.with(func() { assert.Equal(t, map[string][]warm.Order{"": nil, "w1": nil}, r.orders) })
	})
}
