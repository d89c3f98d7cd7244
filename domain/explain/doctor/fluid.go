package doctor

import "strings"

// The names of Fluid's controller and node plugin.
const FluidController, FluidPlugin = "dataset-controller", "csi-nodeplugin-fluid"

// IsFluidController tells Fluid's Deployment from someone else's of the same name. The chart's fluid-check.yaml repeats
// this.
func IsFluidController(labels map[string]string, image string) bool {
	return labels["control-plane"] == FluidController || strings.Contains(image, "fluid")
}
