package mount

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/warm"
)

// Assignment is what the controller tells one node about one dataset.
type Assignment struct {
	Dataset   dataset.Key
	Engine    string
	ReadOnly  bool
	SkipCheck bool
	Method    mountmode.Method
	Mounts    []Declared
	// ConfigRevision is the fuse config that Mounts belongs to.
	ConfigRevision string
	// Pod is the node's FUSE pod, or its last one.
	Pod  FusePod
	Exit Exit
	// Obstacle says why the FUSE pod cannot serve, as far as the controller can see.
	Obstacle string
	// Announced is the end of the latest repair that has had its events.
	Announced time.Time
	// Released asks the node to remove its mounts and directories of the dataset, and Purge its caches too.
	Released, Purge bool
	// Discard lets it do so although written data is not stored.
	Discard bool
	// Workers holds the UIDs of the node's workers that the agent runs.
	Workers []string
	// Guests names the volumes of other Datasets that may be mounted on the node.
	Guests []string
	Orders []warm.Order
}

// Declared is one of the Dataset's mounts.
type Declared struct{ Name, Path string }

// IsAt reports whether a mount at p can be this one. Some self-mounting images go by the name and ignore the path.
func (d Declared) IsAt(p string) bool { return p == d.Path || (d.Name != "" && p == "/"+d.Name) }

// Declares reports whether one of the mounts belongs at p. A name counts only until something is mounted at the path.
func Declares(mounts []Declared, p string, mounted func(path string) bool) bool {
	return slices.ContainsFunc(mounts, func(d Declared) bool { return p == d.Path || (d.IsAt(p) && !mounted(d.Path)) })
}

// Places returns the mounts for Declares. The agent always goes by the path.
func (a Assignment) Places() []Declared {
	places := slices.Clone(a.Mounts)
	for i := range places {
		if a.Pod.Agent {
			places[i].Name = ""
		}
	}
	return places
}

// FusePod describes a FUSE pod as it was made, which may differ from the current spec.
type FusePod struct {
	UID            string
	Revision       string
	Version        string // of the sluice binary that it runs
	FileSystemType string
	Agent          bool
	Restarts       int
	// Exited is true while the container is down, and Stopping while the pod is being deleted or is gone.
	Exited, Stopping bool
}

// State is the health of a dataset on a node.
type State string

// The states.
const (
	// Starting means that the pod has not served yet.
	Starting State = "Starting"
	// Serving means that a reader can start.
	Serving State = "Serving"
	// Slow means that the client lives, but leaves requests waiting.
	Slow State = "Slow"
	// Dead means that a client which had served is gone, and that nothing has taken its place yet.
	Dead State = "Dead"
	// Released means that the node has no FUSE pod, mount or directory of the dataset.
	Released State = "Released"
)

// Report is what a node says is true of an Assignment.
type Report struct {
	// PodUID is the pod that the rest describes.
	PodUID string
	State  State
	// Detail says what a state other than Serving waits for.
	Detail string
	// Delivered is the config revision in the pod's volume, and Applied is the one that Problems describes.
	Delivered, Applied string
	// Problems lists the mounts that do not serve in their current form.
	Problems []Problem
	// Alive is true while some client of the pod runs, so that readers may hold its files open.
	Alive bool
	// Served lists the paths that a self-mounting container has served, so that a later plugin can miss them.
	Served []string
	// ReplacePod asks for a new pod, because kubelet will not restart this one's container in time.
	ReplacePod bool
	// Repairs lists the latest outages that have ended, oldest first.
	Repairs []Repair
	// Cache holds the figures of the FUSE pod's clients, if they give any.
	Cache   *cache.Figures
	Workers []WorkerReport
	// CacheDirs lists the caches that the dataset has had on the node, and that have not been purged.
	CacheDirs []cache.Dir
	Loads     []warm.Progress
	// Unstored is what the node's latest agent has said, whether or not that still runs.
	Unstored client.Unstored
	Warnings []client.Warning
}

// Problem is a mount that does not serve in its current form.
type Problem struct {
	Name, Path string
	// Error is empty while the change is still under way.
	Error string
	// Outdated is true if an earlier form of the mount serves meanwhile.
	Outdated bool
}

// Describe names the mount, where it is, and what is wrong.
func (p Problem) Describe(where string) string {
	label := fmt.Sprintf("mount %q", cmp.Or(p.Name, p.Path))
	line := label + where + ": " + cmp.Or(p.Error, "the mount table does not show the change yet")
	if strings.HasPrefix(p.Error, label) {
		line = label + where + strings.TrimPrefix(p.Error, label)
	}
	if p.Outdated && p.Error != "" {
		line += " (its previous settings still serve)"
	}
	return line
}

// Repair is an outage that has ended.
type Repair struct {
	Cause  string
	Ended  time.Time
	Outage time.Duration
	// Paused is true if calls waited, and open files carried on.
	Paused bool
}

// Aftermath says what the outage has cost.
func (r Repair) Aftermath() string {
	if r.Paused {
		return "open files carry on, but writes that were not yet acknowledged have failed"
	}
	return "files that were open must be opened again"
}
