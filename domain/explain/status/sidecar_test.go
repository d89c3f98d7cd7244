package status_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func withSidecar(f *facts) {
	f.Sidecars = append(f.Sidecars, podstate.Sidecar{
		Name: "job", Revision: "new", Scheduled: true, Refresh: fuseconfig.Refresh{Revision: "c2"},
	})
}

func onlySidecar(f *facts) { withSidecar(f); f.Nodes = nil }

func unsentSidecar(f *facts) { withSidecar(f); f.Sidecars[0].Refresh.Attempt = 1 }

func outdatedSidecar(f *facts) { withSidecar(f); f.Sidecars[0].Revision = "old" }

func sidecarIn(state podstate.ContainerState) func(*facts) {
	return func(f *facts) { withSidecar(f); f.Sidecars[0].Container, f.Sidecars[0].State = "fluid-fuse-0", state }
}

var crashingSidecar = sidecarIn(podstate.ContainerState{
	Reason: "CrashLoopBackOff", LastExit: &podstate.ContainerExit{Code: 3, Reason: "Error"},
})

func TestSidecarsAreCountedApartFromFusePods(t *testing.T) {
	s := summary(both(withSidecar, withSidecar))
	assert.Equal(t, 2, s.Sidecars)
	assert.Equal(t, summary(unchanged).Fuses, s.Fuses)
}

func TestReadyWithSidecars(t *testing.T) {
	check(t, "Ready", "DatasetReady", map[string]expectation{
		"a config on its way leaves it ready": {unsentSidecar, "DatasetReady", ""},
		"one that keeps exiting is named": {
			crashingSidecar, "ClientExited", "kubectl logs -n lab job -c fluid-fuse-0",
		},
		"so is one that has no image": {
			sidecarIn(podstate.ContainerState{Reason: "ErrImagePull", Image: "typo"}), "ImagePullFailed",
			`sidecar of pod lab/job cannot pull image "typo"`,
		},
		"a first start is no fault": {
			sidecarIn(podstate.ContainerState{Reason: "PodInitializing"}), "DatasetReady", "",
		},
		"nor is the end of a Job": {
			sidecarIn(podstate.ContainerState{LastExit: &podstate.ContainerExit{Code: 143}}), "DatasetReady", "",
		},
		"a sidecar alone blocks deletion": {
			both(onlySidecar, deleting), "DeletionBlocked", "can still read: lab/job",
		},
		"it is named with the other readers": {
			both(withSidecar, deleting), "DeletionBlocked", "lab/app-n1, lab/app-n2, lab/job",
		},
	})
}

func TestMountsSyncedWithSidecars(t *testing.T) {
	check(t, "MountsSynced", "SentToSidecars", map[string]expectation{
		"sent is all that is known":            {withSidecar, "SentToSidecars", "a sidecar confirms nothing"},
		"no node is needed for that":           {onlySidecar, "SentToSidecars", "see its log"},
		"one that keeps exiting is not synced": {crashingSidecar, "ClientExited", "status 3"},
		"one refresh is not enough":            {unsentSidecar, "Syncing", "the config is being sent to the sidecars"},
		"every sidecar must have had them":     {both(unsentSidecar, withSidecar), "Syncing", "being sent"},
		"a lagging node still counts":          {both(withSidecar, lagging), "Syncing", "node n2 has not applied"},
		"a node's failure comes first": {
			both(unsentSidecar, failing("denied", false)), "MountFailed", "denied",
		},
		"with no config nothing is claimed": {both(withSidecar, blocked), "NotReady", "needs a Secret"},
	})
}

func TestFuseUpToDateWithSidecars(t *testing.T) {
	check(t, "FuseUpToDate", "UpToDate", map[string]expectation{
		"a current sidecar is up to date": {withSidecar, "UpToDate", ""},
		"an outdated one stays as long as its pod": {
			outdatedSidecar, "ReadersAttached", "until they are made again: job",
		},
		"that outranks a passing replacement": {
			both(outdatedSidecar, both(outdated, idle)), "ReadersAttached", "job",
		},
	})
}

func TestSecretVersionWaitsForSidecars(t *testing.T) {
	assert.Equal(t, map[string]string{"for-a": "1", "for-b": "1"}, summary(unsentSidecar).SecretVersions)
	assert.Equal(t, map[string]string{"for-a": "2", "for-b": "2"}, summary(withSidecar).SecretVersions)
}
