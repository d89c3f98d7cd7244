package status_test

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/reconcile"
)

type facts = reconcile.State

func nodeState(node string) podstate.NodeState {
	return podstate.NodeState{
		Node: podstate.Node{Name: node}, Readers: []dataset.Reader{{Namespace: "lab", Name: "app-" + node}},
		Pod: &podstate.Pod{FusePod: nodemount.FusePod{UID: "p1", Revision: "new"}},
		NodeMount: &podstate.NodeMount{
			Status: nodemount.Status{PodUID: "p1", State: nodemount.Serving, Alive: true, Applied: "c2"},
		},
	}
}

// summary starts from a bound dataset that two nodes serve, and whose two Secrets have just been rotated.
func summary(change func(*facts)) status.Status {
	f := facts{
		Desired: engine.Desired{
			Declaration: engine.Declaration{
				Key: dataset.Key{Namespace: "lab", Name: "photos"}, Dataset: dataset.Present, Runtime: dataset.Present,
				SecretVersions: map[string]string{"for-a": "1", "for-b": "1"},
			},
			Container: &engine.Container{Mounter: mountmode.Agent}, Pod: nodemount.FusePod{Revision: "new"},
			Config: &fuseconfig.Config{Revision: "c2",
				Mounts: []dataset.MountPath{{Name: "a", Path: "/a"}, {Name: "b", Path: "/b"}},
				Secrets: map[string]fuseconfig.SecretUse{
					"for-a": {Version: "2", Paths: []string{"/a"}}, "for-b": {Version: "2", Paths: []string{"/b"}},
				}},
		},
		Binding:  dataset.Binding{Claim: dataset.Present, Volume: dataset.Present, ClaimBound: true},
		Observed: reconcile.Observed{Nodes: []podstate.NodeState{nodeState("n1"), nodeState("n2")}},
	}
	change(&f)
	return status.Summarize(f)
}

func unchanged(*facts) {}

func second(f *facts) *nodemount.Status { return &f.Nodes[1].NodeMount.Status }

func condition(conditions []dataset.Condition, kind string) dataset.Condition {
	if i := slices.IndexFunc(conditions, func(c dataset.Condition) bool { return c.Type == kind }); i >= 0 {
		return conditions[i]
	}
	return dataset.Condition{}
}

func problem(part reconcile.Part, name string, f *fault.Fault) reconcile.Problems {
	return reconcile.Problems{{Subject: reconcile.Subject{Part: part, Name: name}, Fault: f}}
}
