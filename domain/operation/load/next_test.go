package load_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/operation/load"
)

var (
	noon   = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	photos = dataset.Key{Namespace: "lab", Name: "photos"}
	first  = dataset.Key{Namespace: "lab", Name: "first"}
	broken = fault.Waiting("Broken", "it is broken")
)

// run is a new load of a dataset with two ready pods. Only the State lasts from step to step, as over a restart.
type run struct {
	load.Load
	ground load.Targets
	now    time.Time
	last   load.Decision
}

func newRun(changes ...func(*run)) *run {
	r := &run{
		Load: load.Load{
			Key: dataset.Key{Namespace: "lab", Name: "warm"}, Version: "v1", Created: noon, Dataset: photos,
		}, now: noon,
		ground: load.Targets{Support: &warm.Support{}, Pods: []load.Target{
			{Name: "w0", UID: "u0", Node: "n0", Ready: true}, {Name: "w1", UID: "u1", Node: "n1", Ready: true},
		}},
	}
	for _, change := range changes {
		change(r)
	}
	return r
}

func hourly(r *run) {
	r.Policy, r.Schedule = "Cron", func(last time.Time) time.Time { return last.Truncate(time.Hour).Add(time.Hour) }
}

func after(phase load.Phase) func(*run) {
	return func(r *run) { r.After = &load.Predecessor{Kind: "DataLoad", Key: first, Phase: phase} }
}

func stuck(i int) func(*run) {
	return func(r *run) { r.ground.Pods[i].Ready, r.ground.Pods[i].Problem = false, broken }
}

// step lets time pass, and expects the phase and reason. It also checks that a repeat would write nothing.
func (r *run) step(t *testing.T, pause time.Duration, phase load.Phase, reason fault.Reason) {
	t.Helper()
	r.now = r.now.Add(pause)
	r.last = load.Next(r.Load, r.ground, r.now)
	r.State = r.last.State
	require.Equal(t, []any{phase, reason}, []any{r.State.Phase, r.State.Reason}, r.State.Message)
	require.Equal(t, r.State, load.Next(r.Load, r.ground, r.now.Add(time.Millisecond)).State)
	if phase != load.Executing {
		require.Empty(t, r.last.Orders)
	}
}

func (r *run) executes(t *testing.T, pause time.Duration) {
	t.Helper()
	r.step(t, pause, load.Executing, load.ReasonExecuting)
}

// answer has the pod report on the present run.
func (r *run) answer(target int, pod string, p warm.Progress) {
	p.ID, p.Pod = r.last.Orders[0].ID, pod
	r.ground.Pods[target].Reports = append([]warm.Progress{p}, r.ground.Pods[target].Reports...)
}

var finished = warm.Progress{
	Finished: true, Done: warm.Count{Files: 2, Bytes: 1024}, Total: warm.Count{Files: 2, Bytes: 1024},
}

func (r *run) finishAll() {
	for i, target := range r.ground.Pods {
		r.answer(i, target.UID, finished)
	}
}

func (r *run) completes(t *testing.T) {
	t.Helper()
	r.finishAll()
	r.step(t, time.Minute, load.Complete, load.ReasonSucceeded)
}

func TestALoadRunsOnAllPodsAndEndsForGood(t *testing.T) {
	r := newRun()
	r.executes(t, 0)
	orders := r.last.Orders
	require.Len(t, orders, 2)
	assert.Equal(t, load.NodeOrder{
		Node: "n1", Order: warm.Order{
			ID: orders[0].ID, Pod: "u1", Paths: []string{"/"}, Threads: 8, Limit: 30 * time.Minute,
		},
	}, orders[1])

	r.answer(0, "u0", finished)
	r.answer(1, "an earlier pod", finished)
	r.executes(t, time.Minute)
	assert.Equal(t, []any{orders, 29 * time.Minute, "1 of 2 pods have finished"},
		[]any{r.last.Orders, r.last.Again, r.State.Message})

	r.completes(t)
	done := r.State
	assert.Equal(t, []any{"loaded 2 files (1.00KiB) on 2 of 2 pods", warm.Count{Files: 4, Bytes: 2048}, r.now},
		[]any{done.Message, done.Done, done.LastSuccess})
	r.Version, r.Paths, r.ground = "v2", []string{".."}, load.Targets{Gone: true, Blocker: broken}
	assert.Equal(t, load.Decision{State: done}, load.Next(r.Load, r.ground, r.now.Add(time.Hour)))
}

func TestAnEditBeginsANewRun(t *testing.T) {
	r := newRun()
	r.executes(t, 0)
	r.finishAll()
	r.Version, r.Paths = "v2", []string{"b"}
	r.executes(t, 0)
	assert.Equal(t, []any{0, []string{"/b"}}, []any{r.State.PodsDone, r.last.Orders[0].Paths},
		"the earlier run's reports do not count")
}

func TestALoadWaits(t *testing.T) {
	for says, tc := range map[string]struct {
		change func(*run)
		reason fault.Reason
	}{
		"lab/first, which does not exist": {after(""), load.ReasonWaiting},
		"lab/first, which has failed":     {after(load.Failed), load.ReasonWaiting},
		"lab/first to complete":           {after(load.Executing), load.ReasonWaiting},
		"pod w1 to be ready":              {func(r *run) { r.ground.Pods[1].Ready = false }, load.ReasonRuntimeUnready},
		"it is broken":                    {func(r *run) { stuck(0)(r); stuck(1)(r) }, load.ReasonRuntimeUnready},
		"no schedulable node":             {func(r *run) { r.ground.Pods = nil }, load.ReasonRuntimeUnready},
		"is broken": {
			func(r *run) { r.ground = load.Targets{Gone: true, Blocker: broken} }, broken.Reason,
		},
	} {
		t.Run(says, func(t *testing.T) {
			r := newRun(tc.change)
			r.step(t, 0, load.Pending, tc.reason)
			r.step(t, time.Hour, load.Pending, tc.reason)
			assert.Contains(t, r.State.Message, says)
		})
	}
}

func TestHowARunEnds(t *testing.T) {
	for says, tc := range map[string]struct {
		change func(*run)
		pause  time.Duration
		reason fault.Reason
	}{
		`has no "/a b" and no "/c"`: {
			func(r *run) { r.answer(1, "u1", warm.Progress{Missing: []string{"/a b", "/c"}}) }, 0,
			load.ReasonPathMissing,
		},
		"in pod w1 on node n1: boom": {
			func(r *run) { r.answer(1, "u1", warm.Progress{Error: "boom"}) }, 0, load.ReasonFailed,
		},
		"30m0s, in pod w1": {
			func(r *run) { r.answer(0, "u0", finished) }, 30 * time.Minute, load.ReasonTimedOut,
		},
		"and no pod is ready": {func(r *run) { stuck(0)(r); stuck(1)(r) }, time.Hour, load.ReasonTimedOut},
		"it is broken": {
			func(r *run) { r.ground = load.Targets{Gone: true, Blocker: broken} }, 0, broken.Reason,
		},
		"1 of 2 pods; w1 could not": {
			func(r *run) { r.answer(0, "u0", finished); stuck(1)(r) }, 0, load.ReasonSucceeded,
		},
		"more than the cache holds": {
			func(r *run) { r.finishAll(); r.ground.Pods[0].Capacity = 1023 }, time.Hour, load.ReasonSucceeded,
		},
	} {
		t.Run(says, func(t *testing.T) {
			r, phase := newRun(), load.Failed
			if tc.reason == load.ReasonSucceeded {
				phase = load.Complete
			}
			r.executes(t, 0)
			tc.change(r)
			r.step(t, tc.pause, phase, tc.reason)
			assert.Contains(t, r.State.Message, says)
			assert.Equal(t, tc.pause, r.State.Ended.Sub(r.State.Started))
		})
	}
}

func TestTheTimeoutHoldsWhileTheDatasetIsBroken(t *testing.T) {
	r := newRun(func(r *run) {
		r.Options = map[string]string{"check": "", "timeout": "10m"}
		r.ground.Support.Command = []string{"warmup"}
	})
	r.executes(t, 0)
	r.ground = load.Targets{Blocker: broken}
	r.step(t, time.Minute, load.Executing, broken.Reason)
	assert.Equal(t, 9*time.Minute, r.last.Again)
	r.step(t, r.last.Again, load.Failed, load.ReasonTimedOut)
	assert.Contains(t, r.State.Message, broken.Message)
}

func TestAFusePodRescansAfterItsWorker(t *testing.T) {
	r := newRun(func(r *run) { r.ground.Pods[0].Follower = "fuse" })
	r.executes(t, 0)
	require.Len(t, r.last.Orders, 2)
	r.finishAll()
	r.executes(t, 0)
	assert.Contains(t, r.last.Orders, load.NodeOrder{
		Node: "n0", Order: warm.Order{ID: r.last.Orders[0].ID, Pod: "fuse", Rescan: true},
	})
	r.answer(0, "fuse", warm.Progress{Finished: true})
	r.completes(t)
}

func TestAPredecessorMayGoOnceItWasSeenComplete(t *testing.T) {
	r := newRun(after(load.Complete), func(r *run) { r.ground.Pods[0].Ready = false })
	r.step(t, 0, load.Pending, load.ReasonRuntimeUnready)
	r.Version, r.After.Phase, r.ground.Pods[0].Ready = "v2", "", true
	r.executes(t, 0)
}

func TestANewPredecessorIsAwaited(t *testing.T) {
	r := newRun(after(load.Complete))
	r.executes(t, 0)
	r.Version, r.After.Key.Name, r.After.Phase = "v2", "other", load.Executing
	r.step(t, 0, load.Pending, load.ReasonWaiting)
}

func TestTheTTLDeletesOnlyWhatNobodyAwaits(t *testing.T) {
	r := newRun(func(r *run) { r.TTL = new(time.Minute) })
	r.executes(t, 0)
	r.completes(t)
	assert.Equal(t, load.Decision{State: r.State, Again: time.Minute}, r.last)
	for _, r.Awaited = range []bool{true, false} {
		r.step(t, time.Minute, load.Complete, load.ReasonSucceeded)
		assert.Equal(t, !r.Awaited, r.last.Expired)
	}

	r = newRun(func(r *run) { r.TTL, r.Policy, r.Awaited = new(time.Duration(0)), "OnEvent", true })
	for _, expired := range []bool{false, true} { // the failure is shown first
		r.step(t, 0, load.Failed, load.ReasonUnsupported)
		assert.Equal(t, expired, r.last.Expired)
	}
}

func TestCronKeepsItsLastOutcomeAndCollapsesMissedRuns(t *testing.T) {
	r := newRun(hourly, func(r *run) { r.TTL = new(time.Duration(0)) })
	r.step(t, time.Minute, load.Pending, load.ReasonScheduled)
	assert.Equal(t, []any{"the next run is at 2026-01-01T13:00:00Z", 59 * time.Minute},
		[]any{r.State.Message, r.last.Again})
	r.executes(t, r.last.Again)
	r.completes(t)
	success := r.now
	r.step(t, time.Minute, load.Complete, load.ReasonSucceeded)
	assert.Equal(t, load.Decision{State: r.State, Again: 58 * time.Minute}, r.last)

	r.executes(t, 5*time.Hour)
	assert.Equal(t, []any{0, r.now, time.Time{}}, []any{r.State.PodsDone, r.State.LastSchedule, r.State.Ended})
	r.step(t, 30*time.Minute, load.Failed, load.ReasonTimedOut)
	assert.Equal(t, []any{28 * time.Minute, success}, []any{r.last.Again, r.State.LastSuccess})
	r.executes(t, r.last.Again)
}

func TestACronLoadRecoversFromABadSpec(t *testing.T) {
	r := newRun(hourly, func(r *run) { r.Paths = []string{".."} })
	r.step(t, 0, load.Failed, load.ReasonInvalid)
	r.step(t, time.Minute, load.Failed, load.ReasonInvalid)
	assert.Equal(t, noon, r.State.Ended)
	r.Version, r.Paths = "v2", nil
	r.step(t, 0, load.Pending, load.ReasonScheduled)
}

func TestOnlyAnotherRunWaitOrOutcomeIsNews(t *testing.T) {
	running := load.State{Phase: load.Executing, Reason: load.ReasonExecuting, Started: time.Unix(1, 0)}
	further, again, failed := running, running, running
	further.PodsDone, again.Started, failed.Phase, failed.Reason = 1, time.Unix(2, 0), load.Failed, load.ReasonTimedOut
	assert.Equal(t, []bool{false, true, true}, []bool{
		further.NeedsEvent(running), again.NeedsEvent(running), failed.NeedsEvent(running),
	})
	assert.Equal(t, []bool{false, true, true}, []bool{
		running.IsWarning(), failed.IsWarning(), load.State{Reason: load.ReasonNoDataset}.IsWarning(),
	})
}
