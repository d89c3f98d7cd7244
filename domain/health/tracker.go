package health

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/mount"
)

const (
	// crashPatience lets a container whose only client has crashed end by itself, with its own exit status.
	crashPatience = 300 * time.Millisecond
	// remountPatience is for any other loss: the image may be remounting, or supervise its clients itself.
	remountPatience = 2 * time.Second
	// restartPatience is how long kubelet gets to restart a container before the pod is replaced.
	restartPatience = 3 * time.Second
	// inheritedPatience is how long a new pod gets to mount before it is blamed for a mount that it found.
	inheritedPatience = time.Minute
	// editPatience is how long after an edit a mount that the Dataset does not name may vanish without being missed.
	editPatience    = 10 * time.Second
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
	// promised holds the paths that readers have been served, by any pod.
	promised paths
	outage   time.Time
	cause    string
	repairs  []mount.Repair
	paused   time.Time     // the end of the latest pause that was heard of
	silence  time.Duration // the longest at the last observation
	stall    stall
}

// podMemory is about the present FUSE pod.
type podMemory struct {
	uid      string
	restarts int
	// mounted holds the paths that the present run of its container has served.
	mounted paths
	// inherited holds the mounts that were there when the pod became known. They may be an earlier pod's,
	// so until doubtEnds their loss is not held against this one.
	doubtEnds                        time.Time
	inherited                        []mount.Entry
	lostAt                           time.Time
	served, crashed, killed, revived bool
	replace                          bool
}

type paths map[string]bool

// Verdict is the outcome of one observation.
type Verdict struct {
	Report mount.Report
	Exit   mount.Exit
	// Restart asks for the container's processes to be killed, and Thaw for only the stopped ones.
	Restart, Thaw bool
	// Outage is true while readers miss a mount.
	Outage bool
	// Again is how soon time alone changes the verdict, or zero.
	Again time.Duration
}

// NewTracker carries on from the last report, which an earlier node plugin may have made.
func NewTracker(frozenAfter time.Duration, last mount.Report) *Tracker {
	t := &Tracker{frozenAfter: frozenAfter, promised: paths{}, repairs: last.Repairs, pod: podMemory{
		uid: last.PodUID, restarts: unknownRestarts, mounted: paths{}, served: last.Alive || len(last.Served) > 0, replace: last.ReplacePod,
	}}
	for _, p := range last.Served {
		t.promised[p], t.pod.mounted[p] = true, true
	}
	return t
}

// Judge takes in an observation.
func (t *Tracker) Judge(a mount.Assignment, o Observation, now time.Time) Verdict {
	t.follow(a, o, now)
	awaited := Expect(a).Awaits(o, time.Time{})
	present := t.remember(a, o, now)
	lost, missed := t.pod.mounted.without(present), t.promised.without(present)
	t.pod.served = t.pod.served || (awaited == "" && (a.Pod.Agent || len(t.pod.inherited) == 0))

	v := Verdict{Exit: a.Exit, Report: mount.Report{PodUID: a.Pod.UID, Delivered: o.Delivered, Alive: len(present) > 0}}
	v.Report.Applied, v.Report.Problems = problems(a, o)
	if !a.Pod.Agent {
		v.Report.Served = t.pod.mounted.without(nil)
	}
	t.revive(a, o, lost, now, &v)
	silent, silence := longestSilence(o.Mounts)
	v.Thaw = silence >= t.frozenAfter
	t.timeOutage(a, len(missed) > 0, silence > 0, now)
	t.silence = silence
	busy := o.Agent != nil && o.Agent.Busy
	if o.Agent != nil {
		t.addPauses(o.Agent.Pauses, o.Viewed)
		if v.Report.Unstored = o.Agent.Unstored; v.Report.Alive {
			v.Report.Warnings = client.Warn(nil, o.Agent.Warnings...)
		}
	}
	v.Outage, v.Report.Repairs = len(missed) > 0, t.repairs
	stalled := t.stall.check(o, busy, now)

	state, detail := mount.Serving, ""
	switch gone := slices.Concat(missed, lost); {
	case len(gone) > 0:
		state, detail = mount.Dead, fmt.Sprintf("the mount at %q has lost its client, and waits for a new one", gone[0])
		if awaited != "" {
			detail += ": " + awaited
		}
		if len(present) == 0 {
			v.Exit = mount.ExitFree // nobody is helped by waiting
		}
	case silence >= slowAfter && !busy:
		state, detail = mount.Slow, fmt.Sprintf("the client of %q does not answer: check its backend", silent)
	case stalled:
		state, detail = mount.Slow, "requests wait while the client makes no progress: check its backend"
	case awaited != "" && t.pod.served && len(t.pod.mounted) > 0:
		state, detail = mount.Slow, awaited
	case awaited != "":
		state, detail = mount.Starting, awaited
	}
	v.Report.State, v.Report.Detail = state, detail
	return v
}

// follow notices a new config, pod or container.
func (t *Tracker) follow(a mount.Assignment, o Observation, now time.Time) {
	if (t.revision != a.ConfigRevision && t.revision != "") || (o.Delivered != a.ConfigRevision && o.Delivered != "") {
		t.editedAt = now
	}
	t.revision = a.ConfigRevision
	if t.pod.uid != a.Pod.UID {
		earlier := t.pod.uid != ""
		if t.pod = (podMemory{uid: a.Pod.UID, restarts: a.Pod.Restarts, mounted: paths{}}); earlier && len(t.seen) > 0 {
			t.pod.inherited, t.pod.doubtEnds = t.seen, now.Add(inheritedPatience)
		}
	}
	if t.pod.restarts != a.Pod.Restarts && t.pod.restarts != unknownRestarts {
		t.pod.mounted, t.pod.lostAt = paths{}, time.Time{}
	}
	t.pod.restarts, t.seen = a.Pod.Restarts, nil
	for _, m := range o.Mounts {
		t.seen = append(t.seen, m.Entry)
	}
	// Once a mount is gone, the next may get its ID.
	t.pod.inherited = slices.DeleteFunc(t.pod.inherited, func(e mount.Entry) bool { return !slices.Contains(t.seen, e) })
}

// remember updates the paths that are owed to readers, and returns those that have a client now.
func (t *Tracker) remember(a mount.Assignment, o Observation, now time.Time) paths {
	owed := func(p string) bool {
		if a.Pod.Agent {
			return slices.ContainsFunc(a.Mounts, func(d mount.Declared) bool { return d.Path == p })
		}
		mounted := func(p string) bool { return slices.ContainsFunc(o.Mounts, func(m Mount) bool { return m.Path == p }) }
		return (p == "/" && len(a.Mounts) > 0) || mount.Declares(a.Mounts, p, mounted) || now.Sub(t.editedAt) > editPatience
	}
	present := paths{}
	for _, m := range o.Mounts {
		if a.Pod.Agent && !m.IsFUSE() {
			continue
		}
		// A mount that has not answered yet keeps a path served, but does not end an outage.
		if m.lives() || (!m.Disconnected && t.outage.IsZero() && t.pod.lostAt.IsZero() && t.pod.mounted[m.Path]) {
			present[m.Path] = true
		}
		// A dead mount was alive once, if only before this plugin started.
		if !m.Asked.IsZero() {
			t.promised[m.Path] = true
			if m.lives() || t.pod.served {
				t.pod.mounted[m.Path] = true
			}
		}
		if m.lives() && !slices.Contains(t.pod.inherited, m.Entry) && !t.pod.doubtEnds.IsZero() {
			t.pod.doubtEnds, t.pod.crashed = time.Time{}, false
		}
	}
	maps.DeleteFunc(t.pod.mounted, func(p string, _ bool) bool { return !owed(p) })
	maps.DeleteFunc(t.promised, func(p string, _ bool) bool { return !owed(p) || !o.Viewed })
	return present
}

func (p paths) without(other paths) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(path string) bool { return other[path] })
}
