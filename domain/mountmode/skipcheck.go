// Package mountmode holds the rules about how a mount reaches a pod.
package mountmode

import (
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// SkipCheckAnnotation names the modes whose pods start without waiting for a mount.
const SkipCheckAnnotation = "fluid.io/skip-check-mount-ready-target"

// Modes is a set of mount modes.
type Modes struct {
	// MountPod shares one FUSE pod on each node, through CSI.
	MountPod bool
	// Sidecar puts the FUSE container into the reader's pod.
	Sidecar bool
}

// ParseSkipCheck reads the annotation's comma list. As in Fluid, None ends the list.
func ParseSkipCheck(text string) (Modes, *fault.Fault) {
	var modes Modes
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		switch strings.ToLower(word) {
		case "":
		case "none":
			return modes, nil
		case "all":
			modes = Modes{MountPod: true, Sidecar: true}
		case "mountpod", "mountpodonly":
			modes.MountPod = true
		case "sidecar", "sidecaronly":
			modes.Sidecar = true
		default:
			return Modes{}, fault.Invalid(dataset.ReasonInvalidAnnotation, "annotation %s has the unknown word %.40q",
				SkipCheckAnnotation, word).
				Advise("use None, All, MountPod, Sidecar, MountPodOnly or SidecarOnly, or a comma list of them")
		}
	}
	return modes, nil
}
