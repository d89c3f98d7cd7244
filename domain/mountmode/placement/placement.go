// Package placement draws a pod to the nodes that hold its datasets' caches.
package placement

import (
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// ReasonNoCache means that a pod requires a cache which no node can offer.
const ReasonNoCache fault.Reason = "NoCache"

// The node labels that preferences go by.
const (
	hostname = "kubernetes.io/hostname"
	zone     = "topology.kubernetes.io/zone"
	region   = "topology.kubernetes.io/region"
)

// CacheNode is a node with a dataset's cache.
type CacheNode struct {
	Name   string
	Labels map[string]string
	// Warmed is true if it has a worker or a FUSE pod that is started ahead, and so is one that a DataLoad warms.
	// Any other has only what its readers have left.
	Warmed bool
}

// Use is what a node has of a dataset.
type Use struct {
	// Prestarted is true if the node gets a FUSE pod ahead of readers.
	Worker, Prestarted bool
	// Caching is true if a FUSE pod there has a cache, and Cached is the bytes in the node's.
	Caching bool
	Cached  int64
}

// CacheNode reports whether the node counts as one.
func (u Use) CacheNode(name string, labels map[string]string) (CacheNode, bool) {
	warmed := u.Worker || (u.Caching && u.Prestarted)
	return CacheNode{name, labels, warmed}, warmed || u.Cached > 0
}

// Cache is where one of a pod's datasets is cached.
type Cache struct {
	Dataset dataset.Key
	Nodes   []CacheNode
	// HasWorkers is true if the runtime asks for some, whether or not they run.
	HasWorkers bool
}

// Preference favours the nodes whose label has one of the values, or with Avoid all others.
type Preference struct {
	Weight int
	Label  string
	Values []string
	Avoid  bool
}

// Placement is what a pod's affinity gains. It only ever narrows the pod's own.
type Placement struct {
	Preferences []Preference
	// Nodes, unless nil, are the only ones allowed.
	Nodes []string
	// Beside lists the datasets that must have a worker on the node. Their nodes are not known yet.
	Beside []dataset.Key
}

// Near places a pod with those labels. Caches is by claim.
func Near(labels map[string]string, caches map[string]Cache) (Placement, *fault.Fault) {
	var p Placement
	for _, claim := range slices.Sorted(maps.Keys(caches)) {
		c := caches[claim]
		warmed := slices.DeleteFunc(slices.Clone(c.Nodes), func(h CacheNode) bool { return !h.Warmed })
		p.prefer(Preference{Weight: 100, Label: hostname}, warmed)
		p.prefer(Preference{Weight: 100, Label: hostname}, c.Nodes)
		p.prefer(Preference{Weight: 50, Label: zone}, c.Nodes)
		p.prefer(Preference{Weight: 20, Label: region}, c.Nodes)
		label, required := Required(labels, claim)
		if !required {
			continue
		}
		if len(warmed) > 0 {
			c.Nodes = warmed
		}
		if problem := p.require(label, c); problem != nil {
			return Placement{}, problem
		}
	}
	return p, nil
}

// Away places a pod that has no dataset, so that it leaves the room near caches to those that do.
func Away(nodes []CacheNode) Placement {
	var p Placement
	p.prefer(Preference{Weight: 100, Label: hostname, Avoid: true}, nodes)
	return p
}

func (p *Placement) prefer(preference Preference, nodes []CacheNode) {
	for _, h := range nodes {
		if value := h.Labels[preference.Label]; value != "" {
			preference.Values = append(preference.Values, value)
		}
	}
	slices.Sort(preference.Values)
	preference.Values = slices.Compact(preference.Values)
	if len(preference.Values) > 0 {
		p.Preferences = append(p.Preferences, preference)
	}
}

func (p *Placement) require(label string, c Cache) *fault.Fault {
	if len(c.Nodes) == 0 && c.HasWorkers {
		p.Beside = append(p.Beside, c.Dataset)
		return nil
	}
	if len(c.Nodes) == 0 {
		return fault.Invalid(ReasonNoCache, "label %s requires a node with the cache of dataset %s, and there is none",
			label, c.Dataset).
			Advise("give its runtime workers, or remove the label")
	}
	var names []string
	for _, h := range c.Nodes {
		if p.Nodes == nil || slices.Contains(p.Nodes, h.Name) {
			names = append(names, h.Name)
		}
	}
	slices.Sort(names)
	if len(names) == 0 {
		return fault.Invalid(ReasonNoCache, "no node has the caches of dataset %s and of the other required datasets",
			c.Dataset).
			Advise("remove label %s, or use placement Shared", label)
	}
	p.Nodes = names
	return nil
}

// Required reports whether a pod's labels make the cache behind that claim a must, and by which label.
func Required(labels map[string]string, claim string) (label string, required bool) {
	label = "fluid.io/dataset." + claim + ".sched"
	return label, strings.EqualFold(labels[label], "required")
}
