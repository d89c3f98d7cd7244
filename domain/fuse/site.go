package fuse

import (
	"slices"
	"time"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/warm"
)

// Site is all that is known about one dataset on one node.
type Site struct {
	Node    Node
	Readers []Reader
	Pod     *Pod
	Record  *Record
	Workers []Worker
	// Orders are what the running DataLoads ask of its pods.
	Orders []warm.Order
}

// Worker is a worker pod on a node.
type Worker struct {
	UID string
	// Agent is true if the node must report on it.
	Agent bool
}

func (s Site) agentWorkers() []string {
	var uids []string
	for _, w := range s.Workers {
		if w.Agent {
			uids = append(uids, w.UID)
		}
	}
	return uids
}

// holdsCache reports whether the node needs its record even with no FUSE pod.
func (s Site) holdsCache() bool {
	return len(s.agentWorkers()) > 0 || s.Uploading() || (s.Record != nil && len(s.Record.Report.CacheDirs) > 0)
}

// Node is a node of the cluster.
type Node struct {
	Name     string
	Gone     bool
	Cordoned bool
	Labels   map[string]string
}

// Matches reports whether the node has every label of the selector.
func (n Node) Matches(selector map[string]string) bool {
	for key, want := range selector {
		if value, ok := n.Labels[key]; !ok || value != want {
			return false
		}
	}
	return true
}

// Reader is an unfinished pod that is assigned to a node and uses the dataset.
type Reader struct {
	Namespace, Name, UID string
	Terminating          bool
	Grace                time.Duration
	// Guest names the volume of another Dataset through which it reads, if any.
	Guest string
	Node  string
	// Mounted is true once it has its volumes.
	Mounted bool
}

// Pod is a FUSE pod.
type Pod struct {
	mount.FusePod
	Name    string
	Created time.Time
	// Deleted is when the pod's deletion was asked for, or zero.
	Deleted time.Time
	// Evacuating is true for a deleted pod whose namespace is being deleted.
	Evacuating bool
	Finished   bool
	// Writable is true if the pod may have taken writes.
	Writable bool
	// Secrets names the directories in SecretsDir.
	Secrets   []string
	Nudge     Nudge
	Container ContainerState
}

// Terminating reports whether the pod is being deleted.
func (p *Pod) Terminating() bool { return !p.Deleted.IsZero() }

// Record is the exchange between the controller and a node.
type Record struct {
	Assignment mount.Assignment
	Report     mount.Report
	// Answered is true once the node plugin has seen any version of the assignment, and Current once it has seen this one.
	Answered, Current bool
}

// Report returns what the node says about the present pod, if it has said anything.
func (s Site) Report() (mount.Report, bool) {
	if s.Pod == nil || s.Record == nil || s.Record.Report.PodUID != s.Pod.UID {
		return mount.Report{}, false
	}
	return s.Record.Report, true
}

// Serving reports whether a reader could start on the node now.
func (s Site) Serving() bool {
	report, _ := s.Report()
	return report.State == mount.Serving
}

// KeepsMounts reports whether next has every mount that the node knows of.
func (s Site) KeepsMounts(next []mount.Declared) bool {
	return s.Record != nil && !slices.ContainsFunc(s.Record.Assignment.Mounts, func(d mount.Declared) bool { return !slices.Contains(next, d) })
}

// Unstored returns the data that only this node can store, whether or not it has a pod.
func (s Site) Unstored() client.Unstored {
	if s.Record != nil && s.Record.Report.Unstored.Any() {
		return s.Record.Report.Unstored
	}
	if report, _ := s.Report(); report.Alive && report.Cache != nil { // all that an agent of an earlier release says
		return client.Unstored{Files: report.Cache.Staged}
	}
	return client.Unstored{}
}

// Uploading reports whether there is such data.
func (s Site) Uploading() bool { return s.Unstored().Any() }

// Exit holds a stopping pod back while its readers are stopping too, so that their last writes land.
// A pod that is deleted alone goes at once, because its successor waits for it.
func (s Site) Exit() mount.Exit {
	switch {
	case s.Pod == nil || len(s.Readers) == 0:
		return mount.ExitFree
	case !s.Pod.Terminating():
		return mount.ExitUndecided
	case s.Node.Cordoned || s.Pod.Evacuating || !slices.ContainsFunc(s.Readers, func(r Reader) bool { return !r.Terminating }):
		return mount.ExitHeld
	}
	return mount.ExitFree
}

// Grace is the termination grace period for a new pod: longer than that of its readers. It is not simply huge,
// because Kubernetes waits half of it before it looks at a terminating namespace again.
func (s Site) Grace() time.Duration {
	longest := 30 * time.Second
	for _, reader := range s.Readers {
		longest = max(longest, reader.Grace)
	}
	return longest + 10*time.Second
}

// uploadGrace is added for a client that writes back, which starts its last uploads when its readers have gone.
const uploadGrace = 5 * time.Minute

// Grace is Site.Grace for a pod of this config.
func (c Config) Grace(s Site) time.Duration {
	if c.WritesBack {
		return s.Grace() + uploadGrace
	}
	return s.Grace()
}

// RetireGrace is how long a pod that Sluice deletes may take. An agent exits as soon as all is stored, and may have been
// given data since its last report.
func (s Site) RetireGrace() time.Duration {
	if report, _ := s.Report(); s.Pod.Agent && report.Alive {
		return 24 * time.Hour
	}
	return s.Pod.RetireGrace()
}

// CommonSecrets returns those of the Secrets that every pod has in SecretsDir.
func CommonSecrets(names []string, sites []Site, sidecars ...Sidecar) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(sidecars, func(s Sidecar) bool { return !slices.Contains(s.Secrets, name) }) || slices.ContainsFunc(sites, func(s Site) bool {
			return s.Pod != nil && !s.Pod.Finished && !slices.Contains(s.Pod.Secrets, name)
		})
	})
}

// Readers returns the readers on all nodes.
func Readers(sites []Site) []Reader {
	var readers []Reader
	for _, site := range sites {
		readers = append(readers, site.Readers...)
	}
	return readers
}
