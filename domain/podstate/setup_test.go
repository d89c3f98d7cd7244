package podstate_test

import (
	"cmp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func TestNextSetup(t *testing.T) {
	type pod = podstate.SetupPod
	want := podstate.SetupAttempt{Revision: "r2", PodRevision: "d"}
	retried := podstate.SetupAttempt{Revision: "r2", PodRevision: "d", Failures: 1, Failure: "denied"}
	const settingUp, failed = "SettingUp", "SetupFailed"
	for name, tc := range map[string]struct {
		done   string
		pod    *pod
		want   podstate.SetupDecision
		reason fault.Reason
	}{
		"a new revision starts": {
			"r1", nil, podstate.SetupDecision{Step: podstate.StartSetup, Done: "r1*"}, settingUp,
		},
		"so does one that a later try may have undone": {
			"r2*", nil, podstate.SetupDecision{Step: podstate.StartSetup}, settingUp,
		},
		"a done one does not": {"r2", nil, podstate.SetupDecision{}, ""},
		"success is recorded first": {
			"r1", &pod{SetupAttempt: want, Succeeded: true}, podstate.SetupDecision{Done: "r2"}, "",
		},
		"then the pod goes": {
			"r2", &pod{SetupAttempt: want, Succeeded: true}, podstate.SetupDecision{Step: podstate.RemoveSetup}, "",
		},
		"another's success is not ours": {
			"", &pod{SetupAttempt: podstate.SetupAttempt{Revision: "r1", PodRevision: "d"}, Succeeded: true},
			podstate.SetupDecision{Step: podstate.RemoveSetup}, settingUp,
		},
		"a new image replaces the pod": {
			"", &pod{SetupAttempt: podstate.SetupAttempt{Revision: "r2"}},
			podstate.SetupDecision{Step: podstate.RemoveSetup}, settingUp,
		},
		"a terminating pod is awaited": {
			"", &pod{Terminating: true}, podstate.SetupDecision{}, settingUp,
		},
		"a running one is too": {
			"", &pod{SetupAttempt: want, Created: now}, podstate.SetupDecision{Again: 15 * time.Minute}, settingUp,
		},
		"but not for ever": {
			"", &pod{SetupAttempt: want, Created: now.Add(-time.Hour)},
			podstate.SetupDecision{Step: podstate.RemoveSetup}, settingUp,
		},
		"a missing image is named": {
			"", &pod{SetupAttempt: want, Created: now, Container: podstate.ContainerState{Reason: "ErrImagePull"}},
			podstate.SetupDecision{Again: 15 * time.Minute}, "ImagePullFailed",
		},
		"a failure pauses": {
			"", &pod{SetupAttempt: want, Failed: true, TerminationMessage: "denied", Ended: now},
			podstate.SetupDecision{Attempt: retried, Again: 2 * time.Second}, failed,
		},
		"and is tried again": {
			"", &pod{SetupAttempt: want, Failed: true, TerminationMessage: "denied"},
			podstate.SetupDecision{Attempt: retried, Step: podstate.StartSetup}, failed,
		},
		"its cause shows during a retry": {
			"", &pod{SetupAttempt: retried, Created: now}, podstate.SetupDecision{Again: 15 * time.Minute}, failed,
		},
		"the pause is bounded": {
			"", &pod{
				SetupAttempt: podstate.SetupAttempt{Revision: "r2", PodRevision: "d", Failures: 99}, Failed: true,
				Ended: now, Container: podstate.ContainerState{
					LastExit: &podstate.ContainerExit{Code: 137, Reason: "OOMKilled"},
				},
			},
			podstate.SetupDecision{
				Attempt: podstate.SetupAttempt{
					Revision: "r2", PodRevision: "d", Failures: 100,
					Failure: "the container exited with status 137 (OOMKilled)",
				}, Again: time.Minute,
			}, failed,
		},
		"taints are tolerated as a last resort": {
			"", &pod{SetupAttempt: want, Container: podstate.ContainerState{Unschedulable: "taints"}},
			podstate.SetupDecision{
				Step:    podstate.StartSetup,
				Attempt: podstate.SetupAttempt{Revision: "r2", PodRevision: "d", Anywhere: true},
			}, settingUp,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := podstate.NextSetup(dataset.Key{}, want, tc.done, tc.pod, now)
			assert.Equal(t, tc.reason, cmp.Or(got.Problem, &fault.Fault{}).Reason)
			got.Problem, tc.want.Attempt, tc.want.Done = nil, cmp.Or(tc.want.Attempt, want),
				cmp.Or(tc.want.Done, tc.done)
			assert.Equal(t, tc.want, got)
		})
	}
}

func TestASetupsRevisionIsSalted(t *testing.T) {
	setup := func(datasetUID, secretUID, version, key string) string {
		in := engine.Inputs{
			UID: datasetUID, Spec: dataset.Spec{SharedSecretOptions: []dataset.SecretOption{{Secret: "keys"}}},
			Secrets: fuseconfig.Secrets{{Name: "keys"}: {UID: secretUID, Version: version}},
		}
		return engine.NewSetup(in, "db", client.Process{Before: []client.Step{{Args: []string{key}}}}).Revision
	}
	base := setup("d1", "s1", "1", "a")
	assert.NotContains(t, []string{
		setup("d2", "s1", "1", "a"), setup("d1", "s2", "1", "a"), setup("d1", "s1", "1", "b"),
	}, base)
	assert.Equal(t, base, setup("d1", "s1", "2", "a"), "an edit of another key repeats nothing")
	assert.Zero(t, engine.NewSetup(engine.Inputs{}, "db", client.Process{}))
}
