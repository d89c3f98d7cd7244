package diagnosis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// Overview is all that there is to say about a dataset.
type Overview struct {
	dataset.Key
	Finding
	// Runtime is its kind. A guest has an Owner instead.
	Runtime string       `json:"runtime,omitempty"`
	Profile string       `json:"profile,omitempty"`
	Owner   *dataset.Key `json:"owner,omitempty"`
	// Notices are the false conditions that Ready does not explain.
	Notices []Finding   `json:"notices,omitempty"`
	Mounts  []MountView `json:"mounts,omitempty"`
	Nodes   []NodeView  `json:"nodes,omitempty"`
	Masters []PodView   `json:"masters,omitempty"`
	Workers []PodView   `json:"workers,omitempty"`
	Usage
}

// Usage is the part of an Overview that no rule reads.
type Usage struct {
	Readers []Reader `json:"readers,omitempty"`
	Guests  []string `json:"guests,omitempty"`
	Loads   []Load   `json:"loads,omitempty"`
	Cache   *Cache   `json:"cache,omitempty"`
}

// MountView shows only the scheme of a mount's source.
type MountView struct {
	Path     string `json:"path"`
	Scheme   string `json:"scheme,omitempty"`
	SubPath  string `json:"subPath,omitempty"`
	ReadOnly bool   `json:"readOnly"`
	// FailsOn lists the nodes whose NodeMounts have an error for it.
	FailsOn []string `json:"failsOn,omitempty"`
}

// PodView is one of the dataset's own pods.
type PodView struct {
	Pod  string `json:"pod,omitempty"`
	Node string `json:"node,omitempty"`
	Finding
}

// NodeView is a FUSE pod and its clients.
type NodeView struct {
	PodView
	CachedBytes int64 `json:"cachedBytes,omitempty"`
}

// Reader is an unfinished pod that uses the dataset.
type Reader struct {
	dataset.Key
	Node    string `json:"node,omitempty"`
	Status  string `json:"status"`
	Sidecar bool   `json:"sidecar,omitempty"`
	// Through is the claim of a guest or of a hand-written volume.
	Through string `json:"through,omitempty"`
}

// Load is a DataLoad.
type Load struct {
	Name       string `json:"name"`
	Phase      string `json:"phase"`
	Reason     string `json:"reason,omitempty"`
	Message    string `json:"message,omitempty"`
	Files      int64  `json:"files"`
	TotalFiles int64  `json:"totalFiles"`
	Bytes      int64  `json:"bytes"`
	TotalBytes int64  `json:"totalBytes"`
}

// Cache holds the stats of the Dataset's status, as it words them.
type Cache struct {
	Cached     string `json:"cached"`
	Capacity   string `json:"capacity,omitempty"`
	Percentage string `json:"percentage,omitempty"`
	Source     string `json:"source,omitempty"`
	HitRatio   string `json:"hitRatio,omitempty"`
}

// Summarize sums up a dataset.
func Summarize(d Dataset, workers []worker.Pod, around Usage) Overview {
	o := Overview{
		Key: d.Key, Finding: d.readiness(), Runtime: d.Runtime.Kind, Profile: d.Runtime.Profile, Usage: around,
	}
	if ref, invalid := d.Spec.Reference(); d.Spec.IsGuest() && invalid == nil {
		o.Owner = &ref.Owner
	}
	ready, _ := d.condition(status.Ready)
	for _, c := range d.Conditions {
		if !c.True && c.Type != status.Ready && c.Reason != status.ReasonNotReady &&
			(ready.True || d.addsToReady(c, ready)) {
			o.Notices = append(o.Notices, d.notice(c))
		}
	}
	for _, m := range d.Spec.Mounts {
		o.Mounts = append(o.Mounts, d.mountView(m))
	}
	for _, s := range d.Nodes {
		if view, shown := d.nodeView(s); shown {
			o.Nodes = append(o.Nodes, view)
		}
	}
	slices.SortFunc(o.Nodes, func(a, b NodeView) int { return cmp.Compare(a.Node, b.Node) })
	for _, w := range slices.SortedFunc(slices.Values(workers),
		func(a, b worker.Pod) int { return a.Ordinal - b.Ordinal }) {
		if view := (PodView{w.Name, w.Node, d.worker(w)}); w.Role == dataset.Master {
			o.Masters = append(o.Masters, view)
		} else {
			o.Workers = append(o.Workers, view)
		}
	}
	return o
}

// addsToReady reports whether the condition is false for more than what makes Ready so.
func (d Dataset) addsToReady(c, ready dataset.Condition) bool {
	_, own := d.problem(func(p dataset.Problem) bool { return p.Condition == c.Type })
	return own || (!status.IsWarning(c) && c.Reason != ready.Reason && ready.Reason != dataset.ReasonOwnerNotReady)
}

func (d Dataset) notice(c dataset.Condition) Finding {
	if status.IsWarning(c) {
		return Finding{State: Warning, Reason: c.Reason, Message: c.Message}
	}
	return d.unmet(c)
}

var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]{0,15}://`)

func (d Dataset) mountView(m dataset.Mount) MountView {
	view := MountView{
		Path: m.CleanPath(), Scheme: strings.TrimSuffix(scheme.FindString(strings.TrimSpace(m.Source)), "://"),
		ReadOnly: m.ReadOnly || d.Spec.ReadOnly(),
	}
	if ref, invalid := d.Spec.Reference(); d.Spec.IsGuest() && invalid == nil {
		view.Path, view.SubPath = "/", ref.SubPath
	}
	for _, s := range d.Nodes {
		if s.Status != nil && slices.ContainsFunc(s.Status.Problems, func(p nodemount.MountProblem) bool {
			return p.Path == view.Path && p.Error != ""
		}) {
			view.FailsOn = append(view.FailsOn, s.Node)
		}
	}
	slices.Sort(view.FailsOn)
	return view
}

// nodeView hides a node whose NodeMount stays only for a worker that has cached nothing.
func (d Dataset) nodeView(s NodeState) (NodeView, bool) {
	view := NodeView{PodView: PodView{Pod: s.Pod.Name, Node: s.Node, Finding: d.fusePod(s)}}
	if s.Status != nil {
		view.CachedBytes = s.Status.Stats().Held()
	}
	switch {
	case s.PodPresence != Present && s.Status != nil && s.Status.State == nodemount.Released && view.State != Broken:
		view.Finding = note(OK, "no FUSE pod")
		return view, view.CachedBytes > 0
	case view.State == OK || view.State == Unknown:
		view.Finding = d.client(s)
	}
	return view, true
}

func (d Dataset) worker(w worker.Pod) Finding {
	switch problem := w.Problem(d.Key.Namespace); {
	case problem != nil:
		return d.fault(problem)
	case w.Terminating:
		return note(Waiting, "is stopping")
	case !w.KubeletReady:
		return note(Waiting, "is starting")
	}
	return note(OK, "ready")
}
