package ports

import (
	"context"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/warm"
)

// AgentPlans delivers what an agent is to run.
type AgentPlans interface {
	// Watch calls changed with the current plan and with each later one until ctx ends. It may skip all but the
	// last of a burst.
	Watch(ctx context.Context, changed func(client.Plan)) error
}

// Warmer fills the caches of an agent's clients.
type Warmer interface {
	// Warm calls tell now and then, and returns the outcome, also soon after ctx ends.
	Warm(ctx context.Context, order warm.Order, tell func(warm.Progress)) warm.Progress
}

// AgentReports tells the node what an agent has mounted. Both methods are safe to repeat.
type AgentReports interface {
	// Publish replaces the report in one step, unless it says the same already.
	Publish(report client.Report) error
	Withdraw() error
}

// AgentRoot is the directory tree in which an agent presents its clients. Paths are absolute within the dataset.
// No method waits for a client without a deadline.
type AgentRoot interface {
	// Attach shows the mount at aside at path, in place of any that is there.
	Attach(path, aside string) error
	// Retain removes every mount and directory that the paths do not need. It is repeated now and then,
	// so it may finish what could not be done before.
	Retain(paths []string) error
	// Mounted returns the paths that have a client's mount, alive or dead.
	Mounted() ([]string, error)
	// Close detaches everything and removes no directory.
	Close() error
}

// ClientLauncher starts clients aside, where no reader sees them.
type ClientLauncher interface {
	// Launch first runs the steps that must come before the client, until ctx ends.
	Launch(ctx context.Context, mount client.Mount) (ClientProcess, error)
}

// ClientProcess is one run of a client. What was made for it is removed when it exits.
type ClientProcess interface {
	// Aside is where the client mounts.
	Aside() string
	// AwaitMount returns once the client has mounted, or with an error once it has exited or ctx has ended.
	AwaitMount(ctx context.Context) error
	// Prove makes a real call to the mount, and enforces read-only where the plan asks for it.
	Prove(ctx context.Context) error
	// Measure returns what the client says of its cache.
	Measure(ctx context.Context) (client.Usage, error)
	// Uploading reports whether the client is at work on data that only it can store.
	Uploading(ctx context.Context) bool
	// Disconnected reports whether the kernel has ended the client's connection. No answer is not a yes.
	Disconnected() bool
	// Paused delivers true when a signal stops the process, and false when it continues.
	Paused() <-chan bool
	// Exited is closed when the process is gone.
	Exited() <-chan struct{}
	// Explain gives the client's own account of a failure, or else observed, fit for a report.
	Explain(observed error) string
	// LetGo gives up the agent's hold on the mount, so that the client exits when its last user has gone.
	// It may wait for the client to finish uploads, until ctx ends.
	LetGo(ctx context.Context)
	// Stop asks the client to exit, kills it when ctx ends, and returns when it is gone.
	Stop(ctx context.Context)
	// Kill ends the client and its children without waiting.
	Kill()
}

// SidecarDir is the directory on the node in which a sidecar offers its views.
type SidecarDir interface {
	MountSpace
	// Prepare makes something of the source's kind at point, to mount on. It makes a missing source as a directory,
	// as kubelet does for a subPath.
	Prepare(ctx context.Context, source, point string) error
	// Announce lets the pod's other containers start.
	Announce() error
}
