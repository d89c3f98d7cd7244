package fuse

import (
	"time"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mount"
)

// Blueprint is what a declaration comes to. The parts that a Blocker keeps from being worked out are nil.
type Blueprint struct {
	Declaration
	Tuning    Tuning
	Container *Container
	Config    *Config
	// Pod describes the pod that would be made now. Its revision is empty if none can be.
	Pod     mount.FusePod
	Blocker *fault.Fault
	Caching Caching
	// WorkerConfig is the plan of the workers, if the agent runs them.
	WorkerConfig *Config
}

// Goal returns what all nodes should have.
func (b Blueprint) Goal() Goal {
	return Goal{
		Revision: b.Pod.Revision, Policy: b.Tuning.Policy, Selector: b.NodeSelector, Prestart: b.Prestart,
		BesideWorkers: b.Caching.InFusePods, Ending: b.Retiring(), Discard: b.Retiring() && b.Discard,
	}
}

// Volume returns the volume to bind, if there should be one. A missing Secret does not hold the binding up,
// so that a reader gets as far as its node and is told the cause there.
func (b Blueprint) Volume() (dataset.Volume, bool) {
	if b.Container == nil || b.Ending() {
		return dataset.Volume{}, false
	}
	volume := mount.Volume{
		Home: b.Container.Home, FileSystemType: b.Container.FileSystemType, Method: b.Tuning.Method, SkipCheck: b.Tuning.SkipCheck.MountPod,
	}
	return dataset.Volume{
		Shape:      dataset.VolumeShape{AccessModes: b.Spec.Modes(), NodeSelector: b.NodeSelector, Size: b.Size},
		Attributes: volume.Attributes(), Metadata: b.Tuning.Metadata,
	}, true
}

// Assignment returns what the site's record should say. What cannot be worked out now stays as it was,
// so that a bad edit changes nothing on the node.
func (b Blueprint) Assignment(s Site, refusal *fault.Fault) mount.Assignment {
	a := mount.Assignment{Dataset: b.Key}
	if s.Record != nil {
		a = s.Record.Assignment
		if repairs := s.Record.Report.Repairs; len(repairs) > 0 {
			a.Announced = repairs[len(repairs)-1].Ended
		}
	}
	if b.Engine != nil && b.Dataset != dataset.Absent {
		a.Engine, a.ReadOnly = b.Engine.Type(), b.Spec.ReadOnly()
		if b.Tuning.Mistake == nil || s.Record == nil {
			a.SkipCheck, a.Method = b.Tuning.SkipCheck.MountPod, b.Tuning.Method
		}
	}
	if b.Config != nil {
		a.Mounts, a.ConfigRevision = b.Config.Mounts, b.Config.Revision
	}
	switch {
	case s.Pod != nil:
		a.Pod = s.Pod.FusePod
	case a.Pod.UID == "":
		a.Pod = b.Pod
	default:
		a.Pod.Stopping = true
	}
	a.Discard = false
	a.Exit, a.Obstacle, a.Released, a.Purge, a.Workers, a.Orders = s.Exit(), "", false, false, s.agentWorkers(), s.Orders
	if obstacle := fault.First(refusal, s.Trouble(b.Goal(), b.Key.Namespace), b.Blocker); obstacle != nil {
		a.Obstacle = obstacle.Message
	}
	return a
}

// Release returns the assignment of a node that has no FUSE pod. Its caches stay for as long as the dataset does.
func (b Blueprint) Release(s Site) mount.Assignment {
	a := b.Assignment(s, nil)
	if s.Record != nil {
		a = s.Record.Assignment
	}
	a.Released, a.Purge, a.Workers, a.Orders = true, b.Retiring() && len(s.Workers) == 0, s.agentWorkers(), s.Orders
	a.Discard = b.Goal().Discard
	return a
}

// Unannounced returns the site's repairs that have had no events yet.
func (s Site) Unannounced() []mount.Repair {
	if s.Record == nil {
		return nil
	}
	var repairs []mount.Repair
	for _, repair := range s.Record.Report.Repairs {
		if repair.Ended.After(s.Record.Assignment.Announced) {
			repairs = append(repairs, repair)
		}
	}
	return repairs
}

// RetireGrace is that of a pod with no agent at work. Many images ignore SIGTERM and use all of it,
// so it is short unless the client may have writes to flush.
func (p *Pod) RetireGrace() time.Duration {
	if p.Writable {
		return 30 * time.Second
	}
	return 2 * time.Second
}
