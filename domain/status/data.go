package status

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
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

func (f Facts) dataConditions() (conditions []Condition) {
	if unstored := f.unstored(); unstored != nil || (f.Container != nil && f.Container.Agent && !f.Spec.ReadOnly()) {
		conditions = append(conditions, condition(WritesStored, unstored, ReasonStored, "no FUSE pod holds acknowledged data that the store lacks"))
	}
	if warning := fault.First(f.Caching.Warning, f.nodeWarning(client.ReasonDiskFull)); warning != nil {
		conditions = append(conditions, condition(CacheUseful, warning, "", ""))
	}
	direct := f.nodeWarning(client.ReasonDirect)
	if f.Config != nil && len(f.Config.Warnings) > 0 { // it is the same on every node
		direct = fault.Invalid(client.ReasonDirect, "%s", f.Config.Warnings[0].Message)
	}
	if direct != nil {
		conditions = append(conditions, condition(GatewayUsed, direct, "", ""))
	}
	return conditions
}

// unstored puts a loss before what may still be stored, so that each gets its event.
func (f Facts) unstored() *fault.Fault {
	var lost, stranded, uploading []string
	for _, site := range f.Sites {
		line := fmt.Sprintf("%s on node %s", site.Unstored().Amount(), site.Node.Name)
		switch {
		case !site.Uploading():
		case !f.Goal().AwaitsUploads(site):
			lost = append(lost, line)
		case site.Pod == nil:
			stranded = append(stranded, line)
		default:
			uploading = append(uploading, line)
		}
	}
	switch abandoned := f.nodeWarning(client.ReasonAbandoned); {
	case len(lost) > 0:
		return fault.Waiting(client.ReasonAbandoned, "written data is given up, because its node is gone or %s is set: %s", fuse.DiscardAnnotation, few(lost, ", "))
	case abandoned != nil:
		return abandoned
	case len(stranded) > 0:
		return fault.Waiting(ReasonStranded, "written data waits for a new FUSE pod, which a cordoned node does not get: %s", few(slices.Concat(stranded, uploading), ", "))
	case len(uploading) > 0:
		return fault.Waiting(ReasonUploading, "written data is not in the store yet: %s", few(uploading, ", "))
	}
	return f.nodeWarning(client.ReasonSetAside)
}

func (f Facts) nodeWarning(reason fault.Reason) *fault.Fault {
	var lines []string
	for _, site := range f.Sites {
		report, _ := site.Report()
		for _, warning := range report.Warnings {
			if warning.Reason == reason {
				lines = append(lines, "on node "+site.Node.Name+", "+warning.Message)
			}
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return fault.Waiting(reason, "%s", few(lines, "; "))
}
