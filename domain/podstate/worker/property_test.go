package worker_test

import (
	"cmp"
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/podstate/worker"
)

// world is a set whose pods work unless a part of their revision is "bad".
type world struct{ worker.Set }

func works(r worker.Revision) bool {
	return !slices.Contains([]string{r.Fixed, r.Image, r.Resources, r.Options}, "bad")
}

// pass applies the next actions, and returns how many there were.
func (w *world) pass() int {
	w.LastNodes = w.NodesToSave()
	actions := next(w.Set)
	for _, action := range actions {
		i := slices.IndexFunc(w.Pods, func(p worker.Pod) bool { return p.Ordinal == action.Ordinal })
		switch action.Step {
		case worker.Create:
			w.Pods = append(w.Pods, worker.Pod{Ordinal: action.Ordinal, Affinity: action.Affinity, Has: *w.Want})
			slices.SortFunc(w.Pods, func(a, b worker.Pod) int { return a.Ordinal - b.Ordinal })
		case worker.Update:
			w.Pods[i].Has, w.Pods[i].Restarting = *w.Want, true
		default:
			w.Pods[i].Terminating = true
		}
	}
	return len(actions)
}

// kubelet acts on one worker. A new pod that is not pinned lands on another node.
func (w *world) kubelet(ordinal int) {
	w.Pods = slices.DeleteFunc(w.Pods, func(p worker.Pod) bool { return p.Ordinal == ordinal && p.Terminating })
	for i := range w.Pods {
		if p := &w.Pods[i]; p.Ordinal == ordinal {
			p.Node, p.Restarting, p.KubeletReady = cmp.Or(p.Node, p.Affinity.Node, "elsewhere"), false, works(p.Has)
		}
	}
}

func (w *world) disturbed() int {
	return w.Replicas - len(slices.DeleteFunc(w.Wanted(), func(p worker.Pod) bool { return !p.RolledOut() }))
}

func TestARolloutDisturbsOneWorkerAndConverges(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		strategy := rapid.SampledFrom([]worker.Strategy{worker.InPlaceIfPossible, worker.InPlace, worker.ReCreate}).
			Draw(t, "strategy")
		w := world{atRest(strategy, rapid.IntRange(1, 4).Draw(t, "replicas"))}
		nodes := w.LastNodes
		t.Repeat(map[string]func(*rapid.T){
			"an edit": func(t *rapid.T) {
				parts := []*string{&w.Want.Fixed, &w.Want.Image, &w.Want.Resources, &w.Want.Metadata, &w.Want.Options}
				*parts[rapid.IntRange(0, 4).Draw(t, "part")] = rapid.SampledFrom([]string{"1", "2", "bad"}).
					Draw(t, "value")
			},
			"a pass":       func(*rapid.T) { w.pass() },
			"kubelet acts": func(t *rapid.T) { w.kubelet(rapid.IntRange(0, w.Replicas-1).Draw(t, "ordinal")) },
			"":             func(t *rapid.T) { require.LessOrEqual(t, w.disturbed(), 1) },
		})
		*w.Want = first
		for range 4 * w.Replicas {
			w.pass()
			require.LessOrEqual(t, w.disturbed(), 1)
			for ordinal := range w.Replicas {
				w.kubelet(ordinal)
			}
		}
		require.Zero(t, w.pass()+w.disturbed(), "a revert recovers")
		require.False(t, slices.ContainsFunc(w.Pods, w.Outdated))
		if strategy != worker.ReCreate {
			require.Equal(t, nodes, w.LastNodes)
		}
	})
}
