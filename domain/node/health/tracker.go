package health

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

const (
	// crashWait lets a container whose only client has crashed end by itself, with its own exit status.
	crashWait = 300 * time.Millisecond
	// remountWait is for any other loss: the image may be remounting, or supervise its clients itself.
	remountWait = 2 * time.Second
	// restartWait is how long kubelet gets to restart a container before the pod is replaced.
	restartWait = 3 * time.Second
	// inheritedWait is how long a new pod gets to mount before it is blamed for a mount that it found.
	inheritedWait = time.Minute
	// editWait is how long after an edit a mount that the Dataset does not name may vanish without being missed.
	editWait        = 10 * time.Second
	keptRepairs     = 8
	unknownRestarts = -1
)

// Tracker remembers what a dataset has served on a node, so that it can tell a loss from a slow start.
type Tracker struct {
	frozenAfter time.Duration
	revision    string
	editedAt    time.Time
	pod         podMemory
	// seen holds the mounts of the last observation.
	seen []mount.Entry
	// served holds the paths that readers have been served, by any pod.
	served paths
	outage time.Time
	cause  string
	// waiting holds the mounts whose calls have waited since the outage began. It is nil once any have failed.
	waiting []mount.Entry
	repairs []nodemount.Repair
	paused  time.Time     // the end of the latest pause that was heard of
	pending time.Duration // the longest at the last observation
	stall   stall
}

// podMemory is about the present FUSE pod.
type podMemory struct {
	uid      string
	restarts int
	// mounted holds the paths that the present run of its container has served.
	mounted paths
	// inherited holds the mounts that were there when the pod became known. They may be an earlier pod's,
	// so until inheritedUntil their loss is not held against this one.
	inheritedUntil                     time.Time
	inherited                          []mount.Entry
	lostAt                             time.Time
	served, crashed, killed, restarted bool
	replace                            bool
}

type paths map[string]bool

// Decision is the outcome of one observation.
type Decision struct {
	Status nodemount.Status
	Exit   nodemount.Exit
	// Restart asks for the container's processes to be killed, and KillStopped for only the stopped ones.
	Restart, KillStopped bool
	// Outage is true while readers miss a mount.
	Outage bool
	// Again is how soon time alone changes the decision, or zero.
	Again time.Duration
}

// NewTracker carries on from the last report, which an earlier node plugin may have made.
func NewTracker(frozenAfter time.Duration, last nodemount.Status) *Tracker {
	t := &Tracker{frozenAfter: frozenAfter, served: paths{}, repairs: last.Repairs, pod: podMemory{
		uid: last.PodUID, restarts: unknownRestarts, mounted: paths{}, served: last.Alive || len(last.Served) > 0,
		replace: last.ReplacePod,
	}}
	for _, p := range last.Served {
		t.served[p], t.pod.mounted[p] = true, true
	}
	return t
}

// Update takes in an observation.
func (t *Tracker) Update(spec nodemount.Spec, o Observation, now time.Time) Decision {
	t.follow(spec, o, now)
	awaited := Expect(spec).Awaits(o, time.Time{})
	present := t.remember(spec, o, now)
	lost, missed := t.pod.mounted.without(present), t.served.without(present)
	t.pod.served = t.pod.served || (awaited == "" && (spec.Pod.Mounter.Reports() || len(t.pod.inherited) == 0))

	decision := Decision{
		Exit: spec.Exit, Status: nodemount.Status{
			PodUID: spec.Pod.UID, Delivered: o.Delivered, Alive: len(present) > 0,
		},
	}
	decision.Status.Applied, decision.Status.Problems = checksOf[spec.Pod.Mounter].problems(spec, o)
	if !spec.Pod.Mounter.Reports() {
		decision.Status.Served = t.pod.mounted.without(nil)
	}
	if !spec.Pod.Stopping {
		checksOf[spec.Pod.Mounter].restart(&t.pod, spec, o, lost, now, &decision)
	}
	silent, silence := longestPending(o.Mounts)
	decision.KillStopped = silence >= t.frozenAfter
	t.timeOutage(spec, o, len(missed) > 0, silence > 0, now)
	t.pending = silence
	busy := o.Agent != nil && o.Agent.Busy
	if o.Agent != nil {
		t.addPauses(o.Agent.Pauses, o.Viewed)
		decision.Status.Unstored = o.Agent.Unstored
		decision.Status.Resumable, decision.Status.Writing = o.Agent.Resumable, o.Agent.Writing && spec.Replacing
		if decision.Status.Alive {
			decision.Status.Warnings = client.Warn(nil, o.Agent.Warnings...)
		}
	}
	decision.Outage, decision.Status.Repairs = len(missed) > 0, t.repairs
	decision.Status.Paused = !t.outage.IsZero() && t.waiting != nil
	stalled := t.stall.check(o, busy, now)

	state, detail := nodemount.Serving, ""
	switch gone := slices.Concat(missed, lost); {
	case len(gone) > 0:
		state = nodemount.Dead
		detail = fmt.Sprintf("the mount at %q has lost its client, and waits for a new one", gone[0])
		if awaited != "" {
			detail += ": " + awaited
		}
		if len(present) == 0 {
			decision.Exit = nodemount.ExitFree // nobody is helped by waiting
		}
	case silence >= slowAfter && !busy:
		state, detail = nodemount.Slow, fmt.Sprintf("the client of %q does not answer: check its backend", silent)
	case stalled:
		state, detail = nodemount.Slow, "requests wait while the client makes no progress: check its backend"
	case awaited != "" && t.pod.served && len(t.pod.mounted) > 0:
		state, detail = nodemount.Slow, awaited
	case awaited != "":
		state, detail = nodemount.Starting, awaited
	}
	decision.Status.State, decision.Status.Detail = withBlocked(state, detail, o.Mounts)
	return decision
}

// follow notices a new config, pod or container.
func (t *Tracker) follow(spec nodemount.Spec, o Observation, now time.Time) {
	if (t.revision != spec.ConfigRevision && t.revision != "") ||
		(o.Delivered != spec.ConfigRevision && o.Delivered != "") {
		t.editedAt = now
	}
	t.revision = spec.ConfigRevision
	if t.pod.uid != spec.Pod.UID {
		earlier := t.pod.uid != ""
		t.pod = (podMemory{uid: spec.Pod.UID, restarts: spec.Pod.Restarts, mounted: paths{}})
		if earlier && len(t.seen) > 0 {
			t.pod.inherited, t.pod.inheritedUntil = t.seen, now.Add(inheritedWait)
		}
	}
	if t.pod.restarts != spec.Pod.Restarts && t.pod.restarts != unknownRestarts {
		t.pod.mounted, t.pod.lostAt = paths{}, time.Time{}
	}
	t.pod.restarts, t.seen = spec.Pod.Restarts, nil
	for _, m := range o.Mounts {
		t.seen = append(t.seen, m.Entry)
	}
	// Once a mount is gone, the next may get its ID.
	t.pod.inherited = slices.DeleteFunc(t.pod.inherited,
		func(e mount.Entry) bool { return !slices.Contains(t.seen, e) })
}

// remember updates the paths that are owed to readers, and returns those that have a client now.
func (t *Tracker) remember(spec nodemount.Spec, o Observation, now time.Time) paths {
	owed := func(p string) bool { return checksOf[spec.Pod.Mounter].expects(spec, o, p, now.Sub(t.editedAt)) }
	present := paths{}
	for _, m := range o.Mounts {
		if !spec.Pod.Mounter.MayHoldData(m.IsFUSE()) {
			continue
		}
		// A mount that has not answered yet keeps a path served, but does not end an outage.
		if m.lives() || (!m.Disconnected && t.outage.IsZero() && t.pod.lostAt.IsZero() && t.pod.mounted[m.Path]) {
			present[m.Path] = true
		}
		// A dead mount was alive once, if only before this plugin started.
		if !m.Sent.IsZero() {
			t.served[m.Path] = true
			if m.lives() || t.pod.served {
				t.pod.mounted[m.Path] = true
			}
		}
		if m.lives() && !slices.Contains(t.pod.inherited, m.Entry) && !t.pod.inheritedUntil.IsZero() {
			t.pod.inheritedUntil, t.pod.crashed = time.Time{}, false
		}
	}
	maps.DeleteFunc(t.pod.mounted, func(p string, _ bool) bool { return !owed(p) })
	maps.DeleteFunc(t.served, func(p string, _ bool) bool { return !owed(p) || !o.Viewed })
	return present
}

func (p paths) without(other paths) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(path string) bool { return other[path] })
}
