package status

import (
	"slices"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
)

// The conditions about the data path.
const (
	// WritesStored is present on a writable dataset whose clients the agent runs, and on any other while it is false.
	WritesStored = "WritesStored"
	// CacheUseful and GatewayUsed are present only while they are false.
	CacheUseful = "CacheUseful"
	GatewayUsed = "GatewayUsed"
)

// Reasons of WritesStored, besides those of the agents' warnings.
const (
	ReasonStored    fault.Reason = "Stored"
	ReasonUploading fault.Reason = "Uploading"
	// ReasonStranded means that the node has no pod to upload with.
	ReasonStranded fault.Reason = "NoFusePod"
)

func (f facts) dataChecks() []check {
	var checks []check
	stored := checked(WritesStored, ReasonStored, "no FUSE pod holds acknowledged data that the store lacks",
		f.unstored()...)
	if !stored.True || (f.Container != nil && f.Container.Mounter == mountmode.Agent && !f.Spec.ReadOnly()) {
		checks = append(checks, stored)
	}
	direct := f.nodeWarnings(client.ReasonDirect)
	if f.Config != nil && len(f.Config.Warnings) > 0 { // it is the same on every node
		direct = []*fault.Fault{f.Config.Warnings[0].Fault()}
	}
	slow := slices.Concat(f.nodeWarnings(cache.ReasonAboveMaxSize), present(f.Caching.Warning),
		f.nodeWarnings(client.ReasonDiskFull))
	for _, c := range []check{checked(CacheUseful, "", "", slow...), checked(GatewayUsed, "", "", direct...)} {
		if !c.True {
			checks = append(checks, c)
		}
	}
	return checks
}

// unstored puts a loss before what may still be stored, so that each gets its event.
func (f facts) unstored() []*fault.Fault {
	var lost, stranded, uploading []*fault.Fault
	for _, n := range f.Nodes {
		if !n.Uploading() {
			continue
		}
		node := n.Node.Name
		amount := n.Unstored().Amount() + " on node " + node
		switch {
		case !f.Goal().AwaitsUploads(n):
			lost = append(lost, fault.Waiting(client.ReasonAbandoned,
				"written data is given up, because its node is gone or %s is set: %s",
				engine.DiscardAnnotation, amount).
				Advise("write it again").At(node, ""))
		case n.Pod == nil:
			stranded = append(stranded, fault.Waiting(ReasonStranded,
				"written data waits for a new FUSE pod, which a cordoned node does not get: %s", amount).
				Advise("uncordon the node until it is stored").At(node, ""))
		default:
			uploading = append(uploading,
				fault.Waiting(ReasonUploading, "written data is not in the store yet: %s", amount))
		}
	}
	return slices.Concat(lost, f.nodeWarnings(client.ReasonAbandoned), stranded, uploading,
		f.nodeWarnings(client.ReasonSetAside))
}

func (f facts) nodeWarnings(reason fault.Reason) (faults []*fault.Fault) {
	for _, n := range f.Nodes {
		status, _ := n.Status()
		for _, w := range status.Warnings {
			if w.Reason == reason {
				faults = append(faults, w.Fault().Wrap(reason, "on node "+n.Node.Name+", ").At(n.Node.Name, ""))
			}
		}
	}
	return faults
}
