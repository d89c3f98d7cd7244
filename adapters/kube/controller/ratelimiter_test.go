package controller

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	ctrl "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/sluice/sluice/app/controller"
)

func TestAPassThatIsPutOffKeepsTheBackoffOfAnError(t *testing.T) {
	p, req, now := newPasses(), ctrl.Request{}, time.Now()
	var pauses []time.Duration
	for range 10 {
		p.end(req, controller.Result{Pace: time.Second}, assert.AnError, now)
		pauses = append(pauses, p.When(req))
		_, wait := p.begin(req, now)
		assert.Equal(t, time.Second, wait)
		p.Forget(req) // as the queue does when Reconcile asks to be called later
	}
	assert.IsIncreasing(t, pauses)

	p.end(req, controller.Result{}, nil, now)
	assert.Equal(t, pauses[0], p.When(req))
	assert.Empty(t, p.last)
}
