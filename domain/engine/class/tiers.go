package class

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// Level is one level of a tiered store. It should have one medium.
type Level struct {
	High, Low string
	// ProcessMemory and EmptyDir are quotas.
	ProcessMemory, EmptyDir *Quota
	InMemory                bool // of the emptyDir
	HostPath                *HostPath
}

// Quota is a size, and the way in which runtime.json spells it.
type Quota struct {
	Bytes int64
	Text  string
}

// HostPath is a level in directories of the node.
type HostPath struct {
	Paths  []string
	Quotas []Quota
	Type   string
}

// tiers is what the levels of one component come to.
type tiers struct {
	volumes []engine.Volume
	levels  []levelJSON
	memory  int64
}

func tiersOf(role dataset.Role, levels []Level) (t tiers, _ *fault.Fault) {
	for l, level := range levels {
		if problem := level.check(levels[:l]); problem != nil {
			return t, problem.Wrap(problem.Reason, fmt.Sprintf("%s.tieredStore.levels[%d] ", role, l))
		}
		shown := levelJSON{MediumType: "HDD", High: level.High, Low: level.Low}
		add := func(index int, medium string, quota Quota, v engine.Volume) {
			name := fmt.Sprintf("level-%d-index-%d-%s", l, index, medium)
			v.Name, v.Path = "tiered-store-"+name, cmp.Or(v.Path, "/etc/fluid/mount/tiered-store/"+name)
			t.volumes, shown.MountPaths, shown.Quotas = append(t.volumes, v), append(shown.MountPaths, v.Path),
				append(shown.Quotas, quota.Text)
			if v.InMemory {
				shown.MediumType, t.memory = "MEM", t.memory+quota.Bytes
			}
		}
		switch {
		case level.ProcessMemory != nil:
			add(0, "memory", *level.ProcessMemory, engine.Volume{
				Path: "/dev/shm", InMemory: true, SizeLimit: level.ProcessMemory.Bytes,
			})
		case level.EmptyDir != nil:
			add(0, "emptydir", *level.EmptyDir,
				engine.Volume{InMemory: level.InMemory, SizeLimit: level.EmptyDir.Bytes})
		default:
			for p, dir := range level.HostPath.Paths {
				add(p, "hostpath", level.HostPath.Quotas[p],
					engine.Volume{HostPath: dir, HostPathType: level.HostPath.Type})
			}
		}
		t.levels = append(t.levels, shown)
	}
	return t, nil
}

func (l Level) check(earlier []Level) *fault.Fault {
	invalid := func(message, remedy string) *fault.Fault {
		return fault.Invalid(dataset.ReasonInvalidRuntime, "%s", message).Advise("%s", remedy)
	}
	media := slices.DeleteFunc([]bool{l.ProcessMemory != nil, l.EmptyDir != nil, l.HostPath != nil},
		func(set bool) bool { return !set })
	switch quota := cmp.Or(l.ProcessMemory, l.EmptyDir); {
	case len(media) != 1:
		return invalid(fmt.Sprintf("has %d media", len(media)), "give it one of processMemory, emptyDir and hostPath")
	case quota != nil && quota.Bytes <= 0:
		return invalid("has the quota "+quota.Text, "write a size such as 10Gi")
	case l.ProcessMemory != nil && slices.ContainsFunc(earlier, func(o Level) bool { return o.ProcessMemory != nil }):
		return invalid("is a second level of processMemory", "merge the two")
	case quota != nil:
		return nil
	case len(l.HostPath.Paths) != len(l.HostPath.Quotas):
		return invalid(fmt.Sprintf("has %d paths and %d quotas", len(l.HostPath.Paths), len(l.HostPath.Quotas)),
			"give each path one")
	case slices.ContainsFunc(l.HostPath.Paths, func(p string) bool { return !path.IsAbs(p) || dataset.HasDotDot(p) }):
		return invalid("has a path that is not absolute, or has '..'", "correct it")
	}
	return nil
}
