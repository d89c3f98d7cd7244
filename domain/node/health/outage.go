package health

import (
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// The causes of an outage.
const (
	CauseExited  = "the client exited"
	CauseFrozen  = "the client was frozen, and was killed"
	CausePodGone = "the FUSE pod was deleted or evicted"
)

// KilledFrozen notes that a frozen client was killed, so that the outage counts from when it fell silent.
func (t *Tracker) KilledFrozen(now time.Time) {
	if t.outage.IsZero() {
		t.outage = now.Add(-t.frozenAfter)
	}
	t.cause = CauseFrozen
}

func (t *Tracker) timeOutage(spec nodemount.Spec, o Observation, down, silent bool, now time.Time) {
	t.followWaiting(o, down && t.outage.IsZero())
	switch {
	case down && t.outage.IsZero():
		t.outage, t.cause = now, CauseExited
		if spec.Pod.Stopping {
			t.cause = CausePodGone
		} else if t.pending >= t.frozenAfter/2 { // an agent kills its own frozen clients
			t.outage, t.cause = now.Add(-t.pending), CauseFrozen
		}
	case down, t.outage.IsZero(), silent && t.cause == CauseFrozen:
	case len(t.served) == 0:
		t.outage = time.Time{} // the readers left, or the mount was removed
	default:
		t.addRepair(nodemount.Repair{
			Cause: t.cause, Ended: now.Truncate(time.Microsecond), Outage: now.Sub(t.outage).Round(time.Millisecond),
			Paused: t.waiting != nil,
		})
		t.outage = time.Time{}
	}
}

// followWaiting tells a pause from an outage in which a mount has died or was replaced.
func (t *Tracker) followWaiting(o Observation, begins bool) {
	if begins {
		t.waiting = nil
	}
	for _, m := range o.Mounts {
		if begins && m.Paused {
			t.waiting = append(t.waiting, m.Entry)
		}
	}
	if slices.ContainsFunc(o.Mounts, func(m Mount) bool { return m.Disconnected && !m.Paused }) ||
		slices.ContainsFunc(t.waiting, func(e mount.Entry) bool { return !slices.Contains(t.seen, e) }) {
		t.waiting = nil
	}
}

func (t *Tracker) addRepair(repair nodemount.Repair) {
	t.repairs = append(slices.Clone(t.repairs[max(0, len(t.repairs)+1-keptRepairs):]), repair)
}

// addPauses takes the agent's word for deaths that no mount showed. One that overlaps another repair is a part of that.
func (t *Tracker) addPauses(pauses []client.Pause, viewed bool) {
	for _, pause := range pauses {
		if !pause.Ended.After(t.paused) {
			continue
		}
		t.paused = pause.Ended
		repair := nodemount.Repair{Cause: CauseExited, Ended: pause.Ended, Outage: pause.Lasted, Paused: true}
		if pause.Frozen {
			repair.Cause = CauseFrozen
		}
		n := len(t.repairs)
		if viewed && t.outage.IsZero() && (n == 0 || t.repairs[n-1].Ended.Before(pause.Ended.Add(-pause.Lasted))) {
			t.addRepair(repair)
		}
	}
}
