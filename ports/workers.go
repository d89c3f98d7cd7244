package ports

import (
	"context"
	"errors"

	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
	"github.com/sluice/sluice/domain/reconcile"
)

// ErrCannotResize means that the cluster will not give a running pod the wanted resources.
var ErrCannotResize = errors.New("the pod cannot be resized")

// Workers manages the dataset's workers or its masters, and the PersistentPodState that has their nodes.
type Workers interface {
	// Observe returns the pods by ordinal, and the saved nodes. Those are nil if there is no PersistentPodState.
	Observe(ctx context.Context) ([]worker.Pod, map[int]worker.LastNode, error)
	// DryRun returns a fault.Fault if the cluster would refuse such a pod.
	DryRun(ctx context.Context, c engine.Container) error
	// Create also makes the worker's claims, and tells of a node that it has had to leave.
	Create(ctx context.Context, create reconcile.CreateWorker) error
	// Update changes the pod in place, if a DryRun passes.
	Update(ctx context.Context, ordinal int, c engine.Container) error
	// Delete does not wait for the node if it is forced.
	Delete(ctx context.Context, ordinal int, force bool) error
	Refresh(ctx context.Context, ordinal int, refresh fuseconfig.Refresh) error
	// SaveNodes deletes the PersistentPodState if nodes is nil.
	SaveNodes(ctx context.Context, nodes map[int]worker.LastNode) error
}
