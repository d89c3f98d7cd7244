package status

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuse"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/share"
)

// Reasons of the Ready condition, besides those of the faults that it repeats.
const (
	ReasonReady           fault.Reason = "DatasetReady"
	ReasonDeletionBlocked fault.Reason = "DeletionBlocked"
	ReasonDeleting        fault.Reason = "Deleting"
	ReasonMountDead       fault.Reason = "MountDead"
	ReasonClientSlow      fault.Reason = "ClientSlow"
	ReasonError           fault.Reason = "Error"
)

// unready returns the first reason why the dataset is not ready, and whether a node fails its readers.
func (f Facts) unready() (*fault.Fault, bool) {
	var onNode *fault.Fault
	readersSuffer := false
	for _, site := range f.active() {
		problem := f.siteProblem(site)
		onNode = fault.First(onNode, problem)
		report, _ := site.Report()
		readersSuffer = readersSuffer || (problem != nil && len(site.Readers) > 0 && !report.Alive)
	}
	return fault.First(f.deletion(), f.Blocker, f.Tuning.Mistake, f.Failure, f.Unbound, f.ownerUnready(), f.setupFailure(), f.refusedMounts(), onNode, f.sidecarTrouble()), readersSuffer
}

func (f Facts) sidecarTrouble() (trouble *fault.Fault) {
	for _, sidecar := range f.Sidecars {
		trouble = fault.First(trouble, sidecar.Trouble(f.Key.Namespace))
	}
	return trouble
}

// setupFailure passes over a repeated set-up that is merely under way, since the earlier one still serves.
func (f Facts) setupFailure() *fault.Fault {
	if f.Setup == nil || f.Setup.Reason == fuse.ReasonSettingUp {
		return nil
	}
	return f.Setup
}

func (f Facts) deletion() *fault.Fault {
	if !f.Deleting() {
		return nil
	}
	var pods, nodes []string
	for _, reader := range slices.Concat(fuse.Readers(f.Sites), f.Sharing.Visitors) {
		pods = append(pods, reader.Namespace+"/"+reader.Name)
	}
	for _, sidecar := range f.Sidecars {
		pods = append(pods, f.Key.Namespace+"/"+sidecar.Name)
	}
	var guests []string
	for _, guest := range f.Sharing.Awaited(f.Key) {
		guests = append(guests, guest.String())
	}
	if len(guests) > 0 {
		return fault.Waiting(ReasonDeletionBlocked, "deletion waits for the Datasets that refer to this one: %s; delete them, or take their namespaces out of %s",
			few(guests, ", "), share.Annotation)
	}
	if slices.Sort(pods); len(pods) > 0 {
		return fault.Waiting(ReasonDeletionBlocked, "deletion waits for the pods that use the claim, which can still read: %s", few(pods, ", "))
	}
	for _, site := range f.Sites {
		if f.Goal().AwaitsUploads(site) {
			return fault.Waiting(ReasonDeletionBlocked, "deletion waits for node %s to upload what was written: see the condition %s, or set the annotation %s to \"true\" to give that data up",
				site.Node.Name, WritesStored, fuse.DiscardAnnotation)
		}
		if site.Pod != nil || site.Record != nil {
			nodes = append(nodes, site.Node.Name)
		}
	}
	for _, p := range f.Fleet.Pods {
		nodes = append(nodes, p.Node)
	}
	slices.Sort(nodes)
	if nodes = slices.DeleteFunc(slices.Compact(nodes), func(node string) bool { return node == "" }); len(nodes) > 0 {
		return fault.Waiting(ReasonDeleting, "waiting for these nodes to unmount the dataset: %s; if one is gone for good, delete its Node", few(nodes, ", "))
	}
	if f.LetGo {
		return fault.Waiting(dataset.ReasonTerminating, "an earlier Dataset or runtime %s is still being deleted: see which finalizer holds it", f.Key)
	}
	return fault.Waiting(ReasonDeleting, "waiting for the claim and the volume to go")
}

func (f Facts) siteProblem(s fuse.Site) *fault.Fault {
	if problem := fault.First(f.Refusals[s.Node.Name], s.Trouble(f.Goal(), f.Key.Namespace)); problem != nil {
		return problem
	}
	if s.Record == nil {
		return nil
	}
	switch report := s.Record.Report; {
	case report.State == mount.Dead && len(s.Readers) > 0:
		return fault.Waiting(ReasonMountDead, "on node %s, %s", s.Node.Name, report.Detail)
	case report.State == mount.Slow:
		return fault.Waiting(ReasonClientSlow, "on node %s, %s", s.Node.Name, report.Detail)
	}
	report, _ := s.Report()
	down := slices.DeleteFunc(slices.Clone(report.Problems), func(p mount.Problem) bool { return p.Error == "" || p.Outdated })
	if len(down) > 0 {
		return fault.Waiting(ReasonMountFailed, "%s", few(describe(down, " on node "+s.Node.Name), "; "))
	}
	return nil
}
