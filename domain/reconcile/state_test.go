package reconcile_test

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

const skipCheck, metadataList = "fluid.io/skip-check-mount-ready-target", "data.fluid.io/metadataList"

var (
	now   = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	tuned = map[string]string{
		skipCheck:    "All",
		metadataList: `[{"Labels":{"fluid.io/node-publish-method":"symlink"},"selector":{"kind":"PersistentVolume"}}]`,
	}
)

// desired is a dataset whose FUSE pod can be made, with those annotations on its runtime.
func desired(annotations map[string]string) reconcile.State {
	d := engine.Declaration{
		Key: dataset.Key{Namespace: "lab", Name: "photos"}, Dataset: dataset.Present, Runtime: dataset.Present,
		Engine: thin.Engine{}, Annotations: annotations,
	}
	return reconcile.State{Now: now, Desired: engine.Desired{
		Declaration: d, Settings: d.Settings(), Pod: nodemount.FusePod{Revision: "new"}, Container: &engine.Container{},
		Config: &fuseconfig.Config{Revision: "c1", Mounts: []dataset.MountPath{{Name: "a", Path: "/a"}}},
	}}
}

// nodeState is a node whose current pod serves, but for the changes.
func nodeState(changes ...func(*podstate.NodeState)) podstate.NodeState {
	pod := nodemount.FusePod{UID: "p1", Revision: "new"}
	n := podstate.NodeState{
		Node: podstate.Node{Name: "n1"}, Pod: &podstate.Pod{FusePod: pod},
		NodeMount: &podstate.NodeMount{Spec: nodemount.Spec{Pod: pod}},
	}
	for _, change := range changes {
		change(&n)
	}
	return n
}

func reader(n *podstate.NodeState)      { n.Readers = []dataset.Reader{{Name: "app"}} }
func noPod(n *podstate.NodeState)       { n.Pod = nil }
func noNodeMount(n *podstate.NodeState) { n.NodeMount = nil }
func outdated(n *podstate.NodeState)    { n.Pod.Revision, n.NodeMount.Spec.Pod.Revision = "old", "old" }
func cached(n *podstate.NodeState) {
	n.NodeMount.Status.CacheDirs = []cache.Dir{{Root: "/cache", Name: "id"}}
}

func plainWorker(n *podstate.NodeState) { n.Workers = append(n.Workers, podstate.Worker{UID: "w2"}) }

func agentWorker(n *podstate.NodeState) {
	n.Workers = append(n.Workers, podstate.Worker{UID: "w1", Mounter: mountmode.Agent})
}
