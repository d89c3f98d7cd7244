package relay

import (
	"time"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

// Tries counts the clients that have died while they worked on one request.
type Tries struct{ deaths, alone int }

// Died notes one more. Alone is true if the client had been given no other request.
func (t *Tries) Died(alone bool) {
	t.deaths++
	if alone {
		t.alone++
	}
}

// Repeated reports whether the request may have taken effect already.
func (t Tries) Repeated() bool { return t.deaths > 0 }

// Suspect reports whether the next client should get the request alone, so that the others are not blamed for it.
func (t Tries) Suspect() bool { return t.deaths >= 2 }

// Fatal reports whether the request is to fail.
func (t Tries) Fatal() bool { return t.alone >= 2 }

// unexplainedTries is how often an upload is tried that fails although the store has refused nothing.
const unexplainedTries = 3

// StoresAgain reports whether a failed upload is repeated. Failure is what the gateway saw of it, and failing
// how long ago the first try failed. With no gateway, an outage cannot be told from a refusal.
func (s Spec) StoresAgain(hasGateway bool, failure *gateway.Failure, tries int, failing time.Duration) bool {
	switch {
	case failing >= s.StoreTimeout:
		return false
	case failure != nil:
		return failure.Passing
	}
	return !hasGateway || tries < unexplainedTries
}

// InterruptAfter returns how long a call may make no progress after its process has had a signal. The kernel does not
// say whether that signal kills, so an ordinary one must not end a call that is merely slow. A close is given longer,
// because it cannot be repeated.
func InterruptAfter(closing bool) time.Duration {
	if closing {
		return 10 * time.Second
	}
	return 3 * time.Second
}
