package fuseconfig

import (
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// ReasonSourceClaim means that the claim of a pvc:// mount cannot be used.
const ReasonSourceClaim fault.Reason = "SourceClaimUnusable"

// SourceClaim is the claim that a pvc:// mount names. Its CSI source is empty for any other kind of volume.
type SourceClaim struct {
	SourceVolume
	Exists, Bound bool
	// Block is true if it has no file system.
	Block bool
}

// Check says why the dataset cannot use it. A nil claim is that of a dataset with no such mount.
func (c *SourceClaim) Check(key dataset.Key) *fault.Fault {
	switch {
	case c == nil:
	case c.Claim == key.Name:
		return fault.Invalid(ReasonSourceClaim, "the Dataset needs the name %q for its own claim", c.Claim).
			Advise("give it another name than its pvc:// source")
	case !c.Exists:
		return fault.Waiting(ReasonSourceClaim, "the pvc:// mount needs PersistentVolumeClaim %s/%s",
			key.Namespace, c.Claim).
			Advise("create it or change the mount")
	case !c.Bound:
		return fault.Waiting(ReasonSourceClaim, "the pvc:// mount waits for PersistentVolumeClaim %s/%s to be bound",
			key.Namespace, c.Claim)
	case c.CSI.Driver == "":
		return fault.Invalid(ReasonSourceClaim, "claim %s/%s is not bound to a CSI volume", key.Namespace, c.Claim).
			Advise("name its storage directly instead of by pvc://")
	}
	return nil
}

// SourceVolume is the CSI volume that a claim is bound to.
type SourceVolume struct {
	Claim        string
	CSI          CSISource
	MountOptions []string
}

// CSISource is a volume's spec.csi, in the form in which config.json passes it on.
type CSISource struct {
	Driver                     string            `json:"driver"`
	VolumeHandle               string            `json:"volumeHandle"`
	ReadOnly                   bool              `json:"readOnly,omitempty"`
	FSType                     string            `json:"fsType,omitempty"`
	VolumeAttributes           map[string]string `json:"volumeAttributes,omitempty"`
	ControllerPublishSecretRef *SecretRef        `json:"controllerPublishSecretRef,omitempty"`
	NodeStageSecretRef         *SecretRef        `json:"nodeStageSecretRef,omitempty"`
	NodePublishSecretRef       *SecretRef        `json:"nodePublishSecretRef,omitempty"`
	ControllerExpandSecretRef  *SecretRef        `json:"controllerExpandSecretRef,omitempty"`
	NodeExpandSecretRef        *SecretRef        `json:"nodeExpandSecretRef,omitempty"`
}
