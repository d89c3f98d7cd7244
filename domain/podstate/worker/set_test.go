package worker_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var first = worker.Revision{Fixed: "1", Image: "1", Resources: "1", Metadata: "1", Options: "1"}

func settled(ordinal int, has worker.Revision) worker.Pod {
	return worker.Pod{
		Ordinal: ordinal, Name: fmt.Sprint("w", ordinal), Node: fmt.Sprint("n", ordinal), Has: has, KubeletReady: true,
	}
}

// atRest has worker i ready on node n<i>.
func atRest(strategy worker.Strategy, replicas int) worker.Set {
	f := worker.Set{Replicas: replicas, Strategy: strategy, Want: new(first)}
	for ordinal := range replicas {
		f.Pods = append(f.Pods, settled(ordinal, first))
	}
	f.LastNodes = f.NodesToSave()
	return f
}

// next leaves out the reasons, which it requires.
func next(set worker.Set) []worker.Action {
	actions, _ := set.Next(time.Time{})
	for i, action := range actions {
		if action.Reason == "" {
			panic("an action has no reason")
		}
		actions[i].Reason = ""
	}
	return actions
}

func step(s worker.Step, ordinal int) []worker.Action {
	return []worker.Action{{Step: s, Ordinal: ordinal}}
}

func TestStrategies(t *testing.T) {
	update, replace := step(worker.Update, 1), step(worker.Replace, 1)
	for strategy, want := range map[worker.Strategy]struct {
		mutable, other []worker.Action
		pin            worker.Affinity
	}{
		worker.InPlaceIfPossible: {update, replace, worker.Affinity{Node: "n1"}},
		worker.InPlace:           {update, replace, worker.Affinity{Node: "n1", Required: true}},
		worker.ReCreate:          {replace, replace, worker.Affinity{}},
		worker.OnDelete:          {nil, nil, worker.Affinity{Node: "n1"}},
	} {
		t.Run(string(strategy), func(t *testing.T) {
			f := atRest(strategy, 2)
			assert.Empty(t, next(f))
			for _, part := range []*string{&f.Want.Image, &f.Want.Resources, &f.Want.Metadata, &f.Want.Options} {
				*part = "2"
				assert.Equal(t, want.mutable, next(f), "%+v", f.Want)
				*part = "1"
			}
			f.Want.Fixed = "2"
			assert.Equal(t, want.other, next(f))
			f.Pods = f.Pods[:1]
			assert.Equal(t, []worker.Action{{Step: worker.Create, Ordinal: 1, Affinity: want.pin}}, next(f),
				"a lost pod")
		})
	}
}

func TestNext(t *testing.T) {
	type set = worker.Set
	edit := func(f *set) { f.Want.Image = "2" }
	updated := func(f *set) *worker.Pod { edit(f); f.Pods[1].Has = *f.Want; return &f.Pods[1] }
	pending := func(f *set) {
		f.Pods[1].Node = ""
		f.Pods[1].KubeletReady = false
		f.Pods[1].Affinity = worker.Affinity{Node: "n1", Required: true}
	}
	nodeDeleted := func(f *set) { f.LastNodes[1] = worker.LastNode{Node: "n1", Gone: true} }
	for name, tc := range map[string]struct {
		change func(*set)
		want   []worker.Action
	}{
		"scaling up":                   {func(f *set) { f.Replicas = 3 }, step(worker.Create, 2)},
		"scaling down needs no design": {func(f *set) { f.Replicas, f.Want = 1, nil }, step(worker.Delete, 1)},
		"scaling down holds up no rollout": {
			func(f *set) { f.Replicas = 1; edit(f) }, append(step(worker.Delete, 1), step(worker.Update, 0)...),
		},
		"nothing is made with no design": {
			func(f *set) { f.Replicas, f.Want, f.Pods[0].Finished = 3, nil, true }, nil,
		},
		"an evicted pod goes": {func(f *set) { f.Pods[0].Finished = true }, step(worker.Delete, 0)},
		"a deleted node is not waited for": {
			func(f *set) { f.Pods[0].NodeGone, f.Pods[0].Terminating = true, true }, step(worker.ForceDelete, 0),
		},
		"its worker is placed afresh": {
			func(f *set) { nodeDeleted(f); f.Pods = f.Pods[:1] },
			[]worker.Action{{Step: worker.Create, Ordinal: 1, DeletedNode: "n1"}},
		},
		"a pinned pod waits for its node": {pending, nil},
		"unless that is deleted":          {func(f *set) { pending(f); nodeDeleted(f) }, step(worker.Replace, 1)},
		"or the strategy lets it go": {
			func(f *set) { pending(f); f.Strategy = worker.InPlaceIfPossible }, step(worker.Replace, 1),
		},
		"an unscheduled pod is not patched": {func(f *set) { pending(f); edit(f) }, step(worker.Replace, 1)},
		"the next follows a settled one":    {func(f *set) { updated(f) }, step(worker.Update, 0)},
		"but not the old container":         {func(f *set) { updated(f).Restarting = true }, nil},
		"nor a resize under way":            {func(f *set) { updated(f).Resize = worker.Deferred }, nil},
		"nor a terminating pod":             {func(f *set) { updated(f).Terminating = true }, nil},
		"nor an agent with the old plan": {func(f *set) {
			p := updated(f)
			p.Mounter = mountmode.Agent
			p.Config = "c2"
			p.Status = nodemount.WorkerStatus{Applied: "c1", Alive: true, Current: true}
		}, nil},
		"an infeasible resize recreates": {
			func(f *set) { updated(f).Resize = worker.Infeasible }, step(worker.Replace, 1),
		},
		"a broken worker goes first": {
			func(f *set) { edit(f); f.Pods[0].KubeletReady = false }, step(worker.Update, 0),
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := atRest(worker.InPlace, 2)
			tc.change(&f)
			assert.Equal(t, tc.want, next(f))
		})
	}
}

func TestOnlyReadyWorkersMoveTheirSavedNode(t *testing.T) {
	f := atRest(worker.InPlace, 3)
	f.Replicas, f.Pods[0].Node, f.Pods[1].Node, f.Pods[1].KubeletReady = 2, "other", "other", false
	assert.Equal(t, map[int]worker.LastNode{0: {Node: "other"}, 1: {Node: "n1"}}, f.NodesToSave())
}

func TestSetOf(t *testing.T) {
	for text, want := range map[string]worker.Strategy{
		"": worker.InPlaceIfPossible, "recreate\n": worker.ReCreate, "Rolling": worker.OnDelete,
	} {
		f, invalid := worker.SetOf(&worker.Spec{Replicas: 2, Strategy: text})
		assert.Equal(t, worker.Set{Replicas: 2, Strategy: want}, f)
		assert.Equal(t, text == "Rolling", invalid != nil)
	}
	f, _ := worker.SetOf(&worker.Spec{Replicas: -1})
	f.Pods = []worker.Pod{settled(0, first)}
	assert.Empty(t, next(f), "a negative count removes nothing")
	none, _ := worker.SetOf(nil)
	assert.Zero(t, none)
}

func TestTrouble(t *testing.T) {
	full := podstate.ContainerState{Unschedulable: "no room"}
	for name, tc := range map[string]struct {
		pod  worker.Pod
		want fault.Reason
	}{
		"settled":  {settled(0, first), ""},
		"starting": {worker.Pod{}, ""},
		"an earlier crash": {
			worker.Pod{Container: podstate.ContainerState{Running: true, LastExit: &podstate.ContainerExit{Code: 1}}},
			"",
		},
		"an earlier plan": {
			worker.Pod{
				Mounter: mountmode.Agent, Config: "c2", Status: nodemount.WorkerStatus{Applied: "c1", Error: "denied"},
			}, "",
		},
		"this plan": {
			worker.Pod{
				Mounter: mountmode.Agent, Config: "c2", Status: nodemount.WorkerStatus{Applied: "c2", Error: "denied"},
			}, "WorkerMountFailed",
		},
		"its node is full": {
			worker.Pod{Container: full, Affinity: worker.Affinity{Node: "n1", Required: true}}, "WorkerAwaitsNode",
		},
		"all are":         {worker.Pod{Container: full}, "Unschedulable"},
		"no room to grow": {worker.Pod{Resize: worker.Deferred}, "ResizeDeferred"},
		"no image":        {worker.Pod{Container: podstate.ContainerState{Reason: "ErrImagePull"}}, "ImagePullFailed"},
	} {
		assert.Equal(t, tc.want, cmp.Or(tc.pod.Problem("lab"), &fault.Fault{}).Reason, name)
	}
}
