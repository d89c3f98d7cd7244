package health_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestEditsAreNotLosses(t *testing.T) {
	type seen = []health.Mount
	onlyA := []dataset.MountPath{{Name: "a", Path: "/a"}}
	for name, tc := range map[string]struct {
		before, after seen
		declared      []dataset.MountPath
		delivery      time.Duration
	}{
		"a mount is removed":            {seen{live(1, "/a"), live(2, "/b")}, seen{live(1, "/a")}, onlyA, time.Second},
		"the removal is delivered late": {seen{live(1, "/a"), live(2, "/b")}, seen{live(1, "/a")}, onlyA, time.Minute},
		"a mount is given a path": {
			seen{live(1, "/a")}, seen{live(2, "/x")}, []dataset.MountPath{{Name: "a", Path: "/x"}}, time.Second,
		},
		"the last mount leaves the root": {seen{live(1, "/")}, nil, nil, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			n := serving(tc.before...)
			n.ConfigRevision, n.Mounts = "c2", tc.declared
			n.see(0, tc.before...)
			n.see(tc.delivery, tc.before...)
			n.seen.Delivered = "c2"
			acted, v := n.acts(tc.after...)
			assert.False(t, acted)
			assert.False(t, v.Outage)
		})
	}
}

func TestRootIsNotMadeBeforeTheMountsAreKnown(t *testing.T) {
	assert.False(t, health.Expect(nodemount.Spec{SkipCheck: true, Obstacle: "a Secret is missing"}).MakesRoot())
}
