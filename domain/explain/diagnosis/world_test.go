package diagnosis_test

import (
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

// world is a pod that reads a dataset on node n1. The other fields point into it.
type world struct {
	pod  diagnosis.Pod
	use  *diagnosis.Use
	d    *diagnosis.Dataset
	site *diagnosis.NodeState
	app  *diagnosis.Container
}

type change func(*world)

func build(changes ...change) *world {
	running := podstate.ContainerState{Running: true}
	d := &diagnosis.Dataset{
		Key: dataset.Key{Namespace: "ns", Name: "d"}, Presence: diagnosis.Present, Age: time.Hour,
		Spec: dataset.Spec{
			Mounts: []dataset.Mount{
				{Name: "a", Source: "s3://user:MARKED@bucket", Options: map[string]string{"key": "MARKED"}},
			},
			SharedSecretOptions: []dataset.SecretOption{{Name: "key", Secret: "keys"}},
		},
		Conditions: []dataset.Condition{{Type: status.Ready, True: true}, {Type: status.MountsSynced, True: true}},
		Runtime:    diagnosis.Runtime{Presence: diagnosis.Present, Kind: "ThinRuntime", Profile: "s3"},
		Nodes: []diagnosis.NodeState{{
			Node: "n1", PodPresence: diagnosis.Present,
			Pod:    podstate.Pod{FusePod: nodemount.FusePod{UID: "u"}, Name: "f", Container: running},
			Status: &nodemount.Status{PodUID: "u", State: nodemount.Serving, Alive: true},
		}},
	}
	w := &world{d: d, site: &d.Nodes[0], pod: diagnosis.Pod{
		Key: dataset.Key{Namespace: "ns", Name: "p"}, Node: "n1", Mounted: true,
		Containers: []diagnosis.Container{{Name: "app", ContainerState: running, Ready: true}},
		Uses: []diagnosis.Use{
			{
				Claim:   &diagnosis.Claim{Name: "d", Volume: "data", BoundTo: "ns.d", Presence: diagnosis.Present},
				Dataset: d,
			},
		},
	}}
	w.use, w.app = &w.pod.Uses[0], &w.pod.Containers[0]
	for _, c := range changes {
		c(w)
	}
	return w
}

func pending(w *world) { w.pod.Mounted, *w.app = false, diagnosis.Container{Name: "app"} }

func tenant(w *world) { w.site.Status = nil }

func noFusePod(w *world) { *w.site = diagnosis.NodeState{Node: "n1", PodPresence: diagnosis.Missing} }

func foreign(w *world) { w.use.Dataset = nil }

func unready(reason fault.Reason, message string) change {
	return reported(0, &fault.Fault{Reason: reason, Message: message})
}

// reported makes Ready (0) or MountsSynced (1) false for those faults.
func reported(condition int, faults ...*fault.Fault) change {
	return func(w *world) {
		c := &w.d.Conditions[condition]
		c.True, c.Reason, c.Message = false, faults[0].Reason, faults[0].Error()
		for _, f := range faults {
			if status.IsWarning(*c) {
				w.d.Problems = append(w.d.Problems, dataset.Problem{Fault: f, Condition: c.Type})
			}
		}
	}
}

func failure(node string) *fault.Fault {
	return status.MountProblem(node, nodemount.MountProblem{Name: "a", Path: "/a", Error: "AccessDenied"})
}

func unsynced(reason fault.Reason, message string) change {
	return reported(1, &fault.Fault{Reason: reason, Message: message})
}

func unscheduled(message string) change {
	return func(w *world) {
		pending(w)
		w.pod.Node, w.pod.Unschedulable = "", message
	}
}

func mountError(text string) change {
	return func(w *world) {
		w.site.Status.Problems = []nodemount.MountProblem{{Name: "a", Path: "/a", Error: text}}
	}
}

func kubeletSays(volume, text string) change {
	return func(w *world) {
		pending(w)
		w.pod.Warnings = []string{`MountVolume.SetUp failed for volume "` + volume + `" : ` + text}
	}
}

func appIs(state podstate.ContainerState) change {
	return func(w *world) { *w.app = diagnosis.Container{Name: "app", ContainerState: state} }
}

func sidecarIs(state podstate.ContainerState) change {
	return func(w *world) {
		w.use.Claim = nil
		w.use.Sidecar = &diagnosis.Container{Name: "fluid-fuse-0", ContainerState: state, Ready: state.Running}
	}
}

// guest puts a guest in front of the dataset. Later changes of d are the guest's.
func guest(w *world) {
	w.use.Owner, w.d = w.d, &diagnosis.Dataset{
		Key: dataset.Key{Namespace: "ns", Name: "g"}, Presence: diagnosis.Present,
		Spec:       dataset.Spec{Mounts: []dataset.Mount{{Source: "dataset://ns/d/sub"}}},
		Conditions: []dataset.Condition{{Type: status.Ready, True: true}, {Type: status.MountsSynced, True: true}},
	}
	w.use.Dataset = w.d
}

func hiddenOwner(w *world) { w.use.Owner = &diagnosis.Dataset{Key: w.use.Owner.Key} }
