package health_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestNewPluginFinishesARepair(t *testing.T) {
	earlier := newNode(nodemount.Status{})
	served := earlier.see(0, live(1, "/")).Status
	lost := earlier.see(0, dead(1, "/")).Status
	for name, tc := range map[string]struct {
		last  nodemount.Status
		found []health.Mount
	}{
		"the client died meanwhile":            {served, []health.Mount{dead(1, "/")}},
		"the client unmounted meanwhile":       {served, nil},
		"the loss was reported":                {lost, []health.Mount{dead(1, "/")}},
		"the dead mount was detached, no more": {lost, nil},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(tc.last)
			n.see(0, tc.found...)
			acted, v := n.acts()
			assert.True(t, acted, "the container sleeps on with no mount")
			assert.Equal(t, nodemount.Dead, v.Status.State)
			assert.Equal(t, nodemount.Serving, n.see(0, live(2, "/")).Status.State)
		})
	}
}

func TestNewPluginLeavesAHealthyClientAlone(t *testing.T) {
	acted, v := newNode(serving().see(0, live(1, "/a")).Status).acts(live(1, "/a"))
	assert.False(t, acted)
	assert.Equal(t, nodemount.Serving, v.Status.State)
}

func TestNewPodIsNotBlamedForItsPredecessor(t *testing.T) {
	n := serving(live(1, "/"))
	n.Pod.UID = "p2"
	n.see(0, live(1, "/"))
	n.see(0, dead(1, "/"))
	acted, _ := n.acts()
	assert.False(t, acted, "the new pod has not mounted anything yet")
	acted, _ = n.acts()
	assert.True(t, acted, "the doubt lasts a minute, since the mount may have been its own")
}

func TestPodThatMountedBeforeItWasAnnouncedIsStillRevived(t *testing.T) {
	n := serving(live(1, "/"))
	n.see(0)
	n.see(0, live(2, "/"))
	n.Pod.UID = "p2"
	n.acts(live(2, "/"))
	n.acts(live(2, "/"))
	n.see(0, dead(2, "/"))
	acted, _ := n.acts()
	assert.True(t, acted)
}
