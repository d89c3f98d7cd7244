package health_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/health"
	"github.com/sluice/sluice/domain/node/nodemount"
)

func TestStatusSaysThatTooManyCallsAreBlocked(t *testing.T) {
	m := live(1, "/a")
	n := serving(m)
	m.TooManyBlocked = true
	status := n.see(time.Second, m).Status
	assert.Equal(t, nodemount.Slow, status.State)
	assert.Equal(t, health.TooManyBlocked, status.Detail)
	assert.Equal(t, nodemount.Serving, n.see(time.Second, live(1, "/a")).Status.State)
}
