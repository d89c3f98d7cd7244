package health_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestGate(t *testing.T) {
	serving := health.Observation{
		Mounts: []health.Mount{
			{Entry: mount.Entry{Type: "fuse.s3fs"}, Path: "/", ProbeResult: health.ProbeResult{Sent: time.Unix(2, 0)}},
		},
	}
	own := mountmode.Volume{Own: true}
	guest := mountmode.Volume{Own: true, Guest: dataset.Key{Namespace: "team", Name: "view"}}
	for name, tc := range map[string]struct {
		volume   mountmode.Volume
		assigned *nodemount.Spec
		seen     health.Observation
		cause    string
		lasting  bool
	}{
		"a mount that serves lets a reader in": {own, &nodemount.Spec{}, serving, "", false},
		"our own volume needs a NodeMount":     {own, nil, serving, "has not started it here", false},
		"a hand-written one does not":          {mountmode.Volume{}, nil, serving, "", false},
		"a guest needs to be listed": {
			guest, &nodemount.Spec{}, serving, "not shared with namespace team", true,
		},
		"its NodeMount may be on its way": {guest, nil, serving, "not shared with namespace team", false},
		"a listed guest gets in": {
			guest, &nodemount.Spec{Guests: []string{"team.view"}}, serving, "", false,
		},
		"a release is seen through": {
			own, &nodemount.Spec{Released: true}, serving, "being cleaned up", false,
		},
		"the controller's cause comes first": {
			own, &nodemount.Spec{Obstacle: "no image"}, health.Observation{}, "no image", true,
		},
		"an agent that cannot run here is a cause": {
			own, &nodemount.Spec{Pod: nodemount.FusePod{Mounter: mountmode.Agent}}, health.Observation{}, "noexec",
			true,
		},
		"a client that is starting is waited for": {
			own, &nodemount.Spec{}, health.Observation{}, "has not mounted anything", false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			cause, lasting := health.Gate{Node: "n1", AgentProblem: "noexec"}.Blocks(tc.volume, tc.assigned, tc.seen,
				time.Unix(1, 0))
			assert.Contains(t, cause, tc.cause)
			assert.Equal(t, []bool{tc.cause == "", tc.lasting}, []bool{cause == "", lasting})
		})
	}
}
