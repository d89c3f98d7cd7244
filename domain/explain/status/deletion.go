package status

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

func (f facts) deletion() *fault.Fault {
	if !f.Deleting() {
		return nil
	}
	var pods, nodes []string
	for _, reader := range slices.Concat(podstate.Readers(f.Nodes), f.Sharing.GuestReaders) {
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
		return fault.Waiting(ReasonDeletionBlocked, "deletion waits for the Datasets that refer to this one: %s",
			few(guests, ", ")).
			Advise("delete them, or take their namespaces out of %s", dataset.ShareAnnotation)
	}
	slices.Sort(pods)
	if len(pods) > 0 {
		return fault.Waiting(ReasonDeletionBlocked,
			"deletion waits for the pods that use the claim, which can still read: %s", few(pods, ", "))
	}
	for _, n := range f.Nodes {
		if f.Goal().AwaitsUploads(n) {
			return fault.Waiting(ReasonDeletionBlocked, "deletion waits for node %s to upload what was written",
				n.Node.Name).
				Advise("see the condition %s, or set the annotation %s to \"true\" to give that data up",
					WritesStored, engine.DiscardAnnotation)
		}
		if n.Pod != nil || n.NodeMount != nil {
			nodes = append(nodes, n.Node.Name)
		}
	}
	for _, p := range slices.Concat(f.WorkerSet.Pods, f.MasterSet.Pods) {
		nodes = append(nodes, p.Node)
	}
	slices.Sort(nodes)
	nodes = slices.DeleteFunc(slices.Compact(nodes), func(node string) bool { return node == "" })
	if len(nodes) > 0 {
		return fault.Waiting(ReasonDeleting,
			"waiting for these nodes to unmount the dataset: %s; if one is gone for good, delete its Node",
			few(nodes, ", "))
	}
	if f.FinalizersRemoved {
		return fault.Waiting(dataset.ReasonTerminating, "an earlier Dataset or runtime %s is still being deleted",
			f.Key).
			Advise("see which finalizer holds it")
	}
	return fault.Waiting(ReasonDeleting, "waiting for the claim and the volume to go")
}
