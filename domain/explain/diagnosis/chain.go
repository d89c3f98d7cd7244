package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// Link is one object on the way from a pod to its data.
type Link struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	Finding
}

// Chain is the links of one Use, up to the first that is broken.
type Chain []Link

// add reports whether the trail goes on.
func (t *Chain) add(kind, name string, f Finding) bool {
	*t = append(*t, Link{kind, name, f})
	return f.State != Broken
}

func (p Pod) follow(u Use) (t Chain) {
	if u.Claim != nil && (!t.add("claim", u.Claim.Name, p.claim(u)) || u.Dataset == nil) {
		return t
	}
	if f, twice := p.namedTwice(u); twice {
		t.add("volume", u.Claim.Volume, f)
		return t
	}
	d, goesOn := p.followDataset(&t, u)
	switch {
	case !goesOn || p.finished():
	case p.Node == "":
		if f, blamed := p.placement(d); blamed {
			t.add("node", "", f)
		}
	case u.Sidecar != nil:
		t.add("sidecar", u.Sidecar.Name, p.sidecar(*u.Sidecar))
	case u.Claim != nil || p.Key.Name == d.Key.FusePodName(p.Node):
		p.followNode(&t, u, d)
	default: // a worker, or the set-up pod
		if own, found := d.problem(func(problem dataset.Problem) bool { return problem.Pod == p.Key.Name }); found {
			t.add("worker", p.Key.Name, d.fault(own.Fault))
		}
	}
	return t
}

func (p Pod) claim(u Use) Finding {
	c := u.Claim
	switch {
	case c.Presence == Unread:
		return unread
	case c.Presence == Missing && u.Dataset == nil:
		next := fmt.Sprintf("create a Dataset and a runtime named %s, or correct claimName", c.Name)
		if len(p.Alternatives) > 0 {
			next += "; the namespace has " + strings.Join(p.Alternatives[:min(len(p.Alternatives), 5)], ", ")
		}
		return broken(ReasonClaimMissing,
			fmt.Sprintf("namespace %s has no claim %s, and no Dataset that would make it", p.Key.Namespace, c.Name),
			next)
	case c.Presence == Missing:
		return note(Waiting, "has not been made yet")
	case u.Dataset == nil && c.Opaque:
		return note(OK, "was not made by Sluice, and its volume could not be read")
	case u.Dataset == nil:
		return note(OK, "is not a dataset's")
	case c.BoundTo == "":
		return note(Waiting, "is not bound yet")
	}
	return note(OK, "bound")
}

// followDataset returns the dataset that has the FUSE pods.
func (p Pod) followDataset(t *Chain, u Use) (d Dataset, goesOn bool) {
	add := func(kind, name string, f Finding) bool {
		if f.State == Broken && p.hasMounts(u) {
			f = f.as(Warning)
		}
		return t.add(kind, name, f)
	}
	d, kind := *u.Dataset, "dataset"
	if u.Owner != nil {
		guest := d.readiness()
		if guest.State == OK || guest.Reason == dataset.ReasonOwnerNotReady {
			guest = note(OK, "guest of "+u.Owner.Key.String())
		}
		add(kind, d.Key.String(), guest)
		if guest.State != OK {
			return d, false
		}
		d, kind = u.Owner.seenThrough(d), "owner"
	}
	own, runtime := d.asWhole()
	if !add(kind, d.Key.String(), own) || d.Presence != Present {
		return d, own.State == Unknown
	}
	if d.Runtime.Presence == Unread && runtime.State == OK {
		return d, true
	}
	return d, add(cmp.Or(d.Runtime.Kind, "runtime"), d.Key.Name, runtime)
}

// hasMounts reports whether the pod has its mounts, which outlive a missing Secret, a bad edit or withdrawn consent.
func (p Pod) hasMounts(u Use) bool {
	switch {
	case u.Claim != nil:
		return p.Mounted
	case u.Sidecar != nil:
		return u.Sidecar.Ready
	}
	return p.ownProblem().State == OK
}

func (p Pod) followNode(t *Chain, u Use, d Dataset) {
	state := d.node(p.Node)
	pod, client := d.fusePod(state), d.client(state)
	if state.PodPresence == Missing && pod.State == Waiting && state.Status == nil && !p.Mounted && p.Age > patience &&
		t.settled() {
		pod = broken(ReasonControllerSilent, "the Sluice controller has made no FUSE pod on node "+p.Node, askDoctor)
	}
	refusal, refused := p.publishing(u, client)
	switch {
	case refusal.Reason == ReasonPluginMissing: // nothing on the node works without it
		t.add("node", p.Node, refusal)
	case pod.State != Unknown && !t.add("FUSE pod", d.Key.FusePodName(p.Node), pod):
	case t.add("client", "on "+p.Node, client) && refused:
		t.add("volume", u.Claim.Volume, refusal)
	}
}

func (t Chain) settled() bool {
	return !slices.ContainsFunc(t, func(l Link) bool { return l.State != OK })
}
