// Package sidecar holds the rules of the Sidecar mount mode, in which the FUSE container joins the reader's pod.
package sidecar

import (
	"regexp"
	"strings"

	"github.com/sluice/sluice/domain/fault"
)

// ReasonUnservable means that a pod cannot get its datasets as it is written.
const ReasonUnservable fault.Reason = "Unservable"

// The labels and annotations of a pod that choose its treatment.
const (
	InjectLabel    = "serverless.fluid.io/inject"
	ServerfulLabel = "fuse.serverful.fluid.io/inject"
	DoneLabel      = "done.sidecar.fluid.io/inject"

	optOutLabel        = "fluid.io/enable-injection"
	unprivilegedLabel  = "unprivileged.sidecar.fluid.io/inject"
	cacheLabel         = "cachedir.sidecar.fluid.io/inject"
	postStartLabel     = "fuse.sidecar.poststart.fluid.io/inject"
	platformAnnotation = "serverless.fluid.io/platform"
)

// Mutation is what the webhook does to a pod.
type Mutation int

// The treatments.
const (
	None Mutation = iota
	// Inject adds sidecars.
	Inject
	// Injected is a pod that has them already.
	Injected
	// ThroughCSI adds mount propagation, a node selector and affinity to a pod that reads through CSI.
	ThroughCSI
)

// Choice is what a pod's labels and annotations ask for.
type Choice struct {
	Mutation Mutation
	// Unprivileged leaves the mounting to the platform.
	Unprivileged bool
	KeepCache    bool
	SkipWait     bool
}

// Choose reads a pod's labels and annotations.
func Choose(labels, annotations map[string]string) (Choice, *fault.Fault) {
	is := func(label, value string) bool { return strings.EqualFold(labels[label], value) }
	switch {
	case is(optOutLabel, "false"):
		return Choice{}, nil
	case is(InjectLabel, "true") && is(DoneLabel, "true"):
		return Choice{Mutation: Injected}, nil
	case !is(InjectLabel, "true") && is(ServerfulLabel, "true"):
		return Choice{Mutation: ThroughCSI}, nil
	case !is(InjectLabel, "true"):
		return Choice{}, nil
	}
	choice := Choice{
		Mutation: Inject, Unprivileged: is(unprivilegedLabel, "true"), KeepCache: is(cacheLabel, "true"),
		SkipWait: is(postStartLabel, "false"),
	}
	switch platform := strings.TrimSpace(annotations[platformAnnotation]); strings.ToLower(platform) {
	case "", "default":
	case "unprivileged":
		choice.Unprivileged = true
	default:
		return Choice{}, fault.Invalid(ReasonUnservable, "annotation %s has the unknown value %.40q",
			platformAnnotation, platform).
			Advise("use default or unprivileged")
	}
	return choice, nil
}

// nodeVolume matches the names that Fluid and Sluice give to caches and other directories of the node.
var nodeVolume = regexp.MustCompile(`^((cache-dir|mem|ssd|hdd)(-?\d+)?|datavolume-\d+|volume-localtime)$`)

// KeepsVolume reports whether a volume of the FUSE container joins the pod. Local is true for a hostPath or an
// emptyDir. A cache is of little use to a client that lasts for one pod, and some platforms refuse its host path.
func (c Choice) KeepsVolume(name string, local bool) bool {
	return c.KeepCache || !local || !nodeVolume.MatchString(name)
}
