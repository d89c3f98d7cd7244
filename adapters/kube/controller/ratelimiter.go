package controller

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/sluice/sluice/app/controller"
	"github.com/sluice/sluice/domain/reconcile"
)

// passes remembers what each dataset's last pass has left, and when the next may begin. It is also the queue's rate
// limiter, since the queue would take a pass that is put off for one that has succeeded, and so never back off.
type passes struct {
	workqueue.TypedRateLimiter[ctrl.Request]
	mu   sync.Mutex
	last map[ctrl.Request]lastPass
}

type lastPass struct {
	history   reconcile.History
	notBefore time.Time
}

func newPasses() *passes {
	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](5*time.Millisecond, 1000*time.Second)
	return &passes{TypedRateLimiter: backoff, last: map[ctrl.Request]lastPass{}}
}

// Forget leaves that to end, which knows whether a pass has run.
func (*passes) Forget(ctrl.Request) {}

// begin returns the history, and how long the pass must still wait.
func (p *passes) begin(req ctrl.Request, now time.Time) (reconcile.History, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last[req].history, max(p.last[req].notBefore.Sub(now), 0)
}

func (p *passes) end(req ctrl.Request, result controller.Result, err error, now time.Time) {
	if err == nil {
		p.TypedRateLimiter.Forget(req)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.last[req] = lastPass{result.History, now.Add(result.Pace)}
	if result.History.IsZero() && result.Pace == 0 {
		delete(p.last, req)
	}
}
