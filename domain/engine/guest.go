package engine

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
)

// AsGuest returns d with the volume that leads into its owner's directory.
func (d Desired) AsGuest(o dataset.Owner, root dataset.MountRoot) Desired {
	d.Blocker = o.Admit(d.Key)
	if d.Blocker != nil || d.TearingDown() {
		return d
	}
	if o.Engine == "" || o.FileSystemType == "" {
		d.Blocker = fault.Waiting(dataset.ReasonOwnerNotReady, "Dataset %s is not bound yet", o.Key).
			Advise("see its Ready condition")
		return d
	}
	ref, _ := d.Spec.Reference()
	volume := mountmode.Volume{
		Dir: root.Dir(o.Engine, o.Key), SubPath: ref.SubPath, FileSystemType: o.FileSystemType, Guest: d.Key,
	}
	modes := d.Spec.Modes()
	if o.ReadOnlyFor(d.Spec) {
		modes = []string{dataset.ReadOnlyMany}
	}
	d.Volume = &dataset.Volume{
		Spec:       dataset.VolumeSpec{AccessModes: modes, NodeSelector: o.NodeSelector, Size: d.Size},
		Attributes: volume.Attributes(), Metadata: d.Settings.Metadata,
		Labels: map[string]string{
			"fluid.io/dataset.referring-name": o.Key.Name, "fluid.io/dataset.referring-namespace": o.Key.Namespace,
		},
	}
	return d
}
