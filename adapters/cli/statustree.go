package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/explain/diagnosis"
)

// shown bounds each part of a tree, since a dataset can have hundreds of mounts and thousands of readers.
const shown = 20

type statusResult struct {
	Datasets []diagnosis.Overview `json:"datasets"`
	gaps
	namespace string
}

func (r statusResult) print(s *screen) {
	if len(r.Datasets) == 0 {
		s.line(s.paint(plain, "No "+in("Datasets", r.namespace)+"."))
	}
	for i, o := range r.Datasets {
		if i > 0 {
			s.line("")
		}
		s.tree(overviewTree(o))
	}
	r.gaps.print(s)
}

func overviewTree(o diagnosis.Overview) branch {
	kind := words(", ", o.Runtime, around("profile ", o.Profile, ""))
	if o.Owner != nil {
		kind = "guest of " + o.Owner.String()
	}
	root := branch{
		state: o.State, label: "dataset " + o.String(),
		note: words(" ", cmp.Or(string(o.Reason), o.Message), around("(", kind, ")")),
	}
	if o.Reason != "" {
		root.below = append(root.below, branch{label: "cause: " + o.Message})
	}
	if o.Next != "" {
		root.below = append(root.below, branch{label: "next:  " + o.Next})
	}
	for _, notice := range o.Notices {
		root.below = append(root.below, branch{
			state: notice.State, label: string(notice.Reason) + ": " + notice.Message,
		})
	}
	// A fault that has been spelled out is only named again.
	brief := func(f diagnosis.Finding) string {
		if f.Reason != "" && f.Message == o.Message {
			return string(f.Reason)
		}
		return words(": ", string(f.Reason), f.Message)
	}
	podBranch := func(w diagnosis.PodView) branch {
		return branch{state: w.State, label: w.Pod, note: words(", ", brief(w.Finding), around("on ", w.Node, ""))}
	}
	root.below = slices.Concat(root.below,
		part("mounts", o.Mounts, mountBranch),
		part("nodes", o.Nodes, func(n diagnosis.NodeView) branch {
			return branch{
				state: n.State, label: n.Node,
				note: words(", ", brief(n.Finding), around("pod ", n.Pod, ""), cachedOn(n)),
			}
		}),
		part("masters", o.Masters, podBranch), part("workers", o.Workers, podBranch),
		part("guests", o.Guests, func(guest string) branch { return branch{label: guest} }),
		part("readers", o.Readers, func(r diagnosis.Reader) branch { return readerBranch(r, o.Namespace) }),
		part("loads", o.Loads, loadBranch))
	if c := o.Cache; c != nil {
		root.below = append(root.below, branch{label: "cache", note: words(", ",
			c.Cached+" cached", around("", c.Capacity, " capacity"), around("", c.Percentage, " of "+c.Source),
			around("", c.HitRatio, " hits"))})
	}
	return root
}

type listed interface {
	diagnosis.MountView | diagnosis.NodeView | diagnosis.PodView | diagnosis.Reader | diagnosis.Load | string
}

// part returns no branch for no items. If it leaves some out, it keeps those with a fault.
func part[T listed](label string, items []T, draw func(T) branch) []branch {
	if len(items) == 0 {
		return nil
	}
	var faulty, sound []branch
	b := branch{label: label}
	for _, item := range items {
		drawn := draw(item)
		b.below = append(b.below, drawn)
		if drawn.state == "" || drawn.state == diagnosis.OK {
			sound = append(sound, drawn)
		} else {
			faulty = append(faulty, drawn)
		}
	}
	if len(items) > shown {
		b.below = slices.Concat(faulty, sound)[:shown]
		b.below = append(b.below, branch{label: fmt.Sprintf("and %d more; -o yaml lists all", len(items)-shown)})
	}
	return []branch{b}
}

func mountBranch(m diagnosis.MountView) branch {
	access := "read-write"
	if m.ReadOnly {
		access = "read-only"
	}
	b := branch{
		label: m.Path, note: words(", ", m.Scheme, around("sub path ", strings.TrimPrefix(m.SubPath, "/"), ""), access),
	}
	if n := len(m.FailsOn); n > 0 {
		b.state, b.note = diagnosis.Broken, b.note+", fails on "+diagnosis.Count(n, "node")
	}
	return b
}

func cachedOn(n diagnosis.NodeView) string {
	if n.CachedBytes == 0 {
		return ""
	}
	return cache.Bytes(n.CachedBytes) + " cached"
}

func readerBranch(r diagnosis.Reader, namespace string) branch {
	b := branch{
		label: r.Name, note: words(", ", r.Status+around(" on ", r.Node, ""), around("through ", r.Through, "")),
	}
	if r.Namespace != namespace {
		b.label = r.String()
	}
	if r.Sidecar {
		b.note += ", sidecar"
	}
	return b
}

func loadBranch(l diagnosis.Load) branch {
	if l.TotalFiles == 0 {
		return branch{label: l.Name, note: words(": ", l.Phase, l.Message)}
	}
	return branch{label: l.Name, note: l.Phase + ": " + tally(l)}
}

func tally(l diagnosis.Load) string {
	return fmt.Sprintf("%s/%s, %d/%d files", cache.Bytes(l.Bytes), cache.Bytes(l.TotalBytes), l.Files, l.TotalFiles)
}
