package status_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
)

// withWorkers gives the dataset two settled workers, and then changes it.
func withWorkers(change func(*facts, *worker.Pod)) func(*facts) {
	return func(f *facts) {
		want := worker.Revision{Image: "1", Resources: "1"}
		f.Workers, f.Worker.Config = &worker.Spec{Replicas: 2}, &fuseconfig.Config{Revision: "w"}
		f.WorkerSet = worker.Set{Replicas: 2, Strategy: worker.InPlace, Want: &want}
		for i, name := range []string{"w0", "w1"} {
			f.WorkerSet.Pods = append(f.WorkerSet.Pods, worker.Pod{
				Ordinal: i, Name: name, Has: want, KubeletReady: true, Mounter: mountmode.Agent, Config: "w",
				Status: nodemount.WorkerStatus{Applied: "w", Alive: true, Current: true},
			})
		}
		change(f, &f.WorkerSet.Pods[1])
	}
}

var (
	workersAtRest  = withWorkers(func(*facts, *worker.Pod) {})
	workerStarting = withWorkers(func(_ *facts, p *worker.Pod) { p.KubeletReady = false })
	workerOutdated = withWorkers(func(_ *facts, p *worker.Pod) { p.Has.Image = "0" })
	workerRefused  = withWorkers(func(f *facts, _ *worker.Pod) {
		f.WorkerSet.Pods, f.Problems = nil, problem(reconcile.Workers, "", fault.Waiting("WorkerRefused", "over quota"))
	})
	noDesign = both(blocked,
		withWorkers(func(f *facts, _ *worker.Pod) { f.WorkerSet.Pods, f.WorkerSet.Want = nil, nil }))
	badWorkerImage = withWorkers(func(f *facts, p *worker.Pod) {
		f.WorkerSet.Pods[0].Has.Image, p.KubeletReady, p.Container.Reason = "0", false, "ErrImagePull"
	})
)

func TestWorkersReady(t *testing.T) {
	check(t, "WorkersReady", "WorkersReady", map[string]expectation{
		"an outdated worker is ready": {workerOutdated, "WorkersReady", ""},
		"a start is counted":          {workerStarting, "WorkerStarting", "1 of 2"},
		"a bad image is named":        {badWorkerImage, "ImagePullFailed", "lab/w1"},
		"a refusal is named":          {workerRefused, "WorkerRefused", "over quota"},
		"what is missing is named":    {noDesign, "NotReady", "needs a Secret"},
	})
}

func TestWorkersUpToDate(t *testing.T) {
	check(t, "WorkersUpToDate", "UpToDate", map[string]expectation{
		"at rest":              {workersAtRest, "UpToDate", ""},
		"a rollout is counted": {workerOutdated, "RollingOut", "1 of 2"},
		"a stopped one says why": {
			badWorkerImage, "RolloutStopped",
			"0 of 2 workers are updated, and the rollout has stopped: worker lab/w1 cannot pull",
		},
		"OnDelete names the pods": {
			both(workerOutdated, func(f *facts) { f.WorkerSet.Strategy = worker.OnDelete }), "AwaitsDeletion", ": w1",
		},
		"a refusal is named":       {workerRefused, "WorkerRefused", "over quota"},
		"what is missing is named": {noDesign, "NotReady", "needs a Secret"},
	})
}

func TestWorkersAreCountedAndDoNotDecideReadiness(t *testing.T) {
	s := summary(badWorkerImage)
	assert.Equal(t, status.WorkerCount{Count: status.Count{Desired: 2, Current: 2, Ready: 1}}, s.Workers)
	assert.Equal(t, "ImagePullFailed", s.ReasonOf(status.WorkersReady))
	assert.True(t, condition(s.Conditions, "Ready").True)
	assert.Empty(t, summary(workersAtRest).ReasonOf(status.WorkersReady))
	assert.Zero(t, condition(summary(unchanged).Conditions, "WorkersReady"))
	assert.Equal(t, 2,
		summary(both(workersAtRest, func(f *facts) {
			f.Workers.Replicas, f.WorkerSet.Replicas = -1, math.MaxInt32
		})).Workers.Desired)
}

func TestARotationWaitsForWorkersAndTheSetup(t *testing.T) {
	assert.Equal(t, "2", summary(workersAtRest).SecretVersions["for-a"])
	assert.Equal(t, "1",
		summary(withWorkers(func(_ *facts, p *worker.Pod) { p.Status.Applied = "earlier" })).SecretVersions["for-a"])
	assert.Equal(t, "1",
		summary(func(f *facts) {
			f.Problems = problem(reconcile.Setup, "", fault.Waiting(podstate.ReasonSettingUp, ""))
		}).SecretVersions["for-a"])
}

func TestOnlyAFailedRepeatOfTheSetupIsUnready(t *testing.T) {
	check(t, "Ready", "DatasetReady", map[string]expectation{
		"under way": {
			func(f *facts) { f.Problems = problem(reconcile.Setup, "", fault.Waiting(podstate.ReasonSettingUp, "")) },
			"DatasetReady", "",
		},
		"failed": {func(f *facts) {
			f.Problems = problem(reconcile.Setup, "", fault.Waiting(podstate.ReasonSetupFailed, "denied"))
		}, "SetupFailed", "denied"},
	})
}

func TestStatsLeaveOutDeletedNodes(t *testing.T) {
	s := summary(func(f *facts) {
		f.Nodes[0].NodeMount.Status.Cache = &cache.Stats{Cached: 1}
		second(f).Cache = &cache.Stats{Cached: 9}
		f.Nodes[1].Node.Gone = true
		f.Caching.Warning = cache.TooSmall(1)
	})
	assert.EqualValues(t, 1, s.Cache.Cached)
	assert.Equal(t, cache.ReasonTooSmall, condition(s.Conditions, "CacheUseful").Reason)
	assert.True(t, condition(s.Conditions, "Ready").True)
}
