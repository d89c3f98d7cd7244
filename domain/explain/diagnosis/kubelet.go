package diagnosis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/podstate"
)

var (
	// pluginSaid takes kubelet's and gRPC's wrapping off the node plugin's answer.
	pluginSaid   = regexp.MustCompile(`desc = (?:dataset \S+ does not serve on node \S+ )?(.*)`)
	noSuchPath   = regexp.MustCompile(`no such file or directory|does not exist`)
	noPlugin     = regexp.MustCompile(regexp.QuoteMeta(mountmode.Driver) + `( not found in the list|/csi\.sock)`)
	volumeNodes  = regexp.MustCompile(`volume node affinity conflict|PersistentVolume's node affinity`)
	failedVolume = regexp.MustCompile(`for volume "([^"]+)"`)
)

// placement blames a dataset for a pod that fits no node, if the scheduler's reason can be the dataset's doing.
func (p Pod) placement(d Dataset) (Finding, bool) {
	switch {
	case volumeNodes.MatchString(p.Unschedulable) && (d.Runtime.SelectsNodes || d.Runtime.Presence == Unread):
		return broken(podstate.ReasonNodeNotSelected,
			fmt.Sprintf("no node suits both the pod and the fuse.nodeSelector of runtime %s: %s",
				d.Key, p.Unschedulable),
			"label a node to match, or loosen either selector"), true
	case p.NeedsCache && strings.Contains(p.Unschedulable, "affinity"):
		return broken(podstate.ReasonUnschedulable,
			fmt.Sprintf("the pod must run where the cache of Dataset %s is, and no such node suits it: %s",
				d.Key, p.Unschedulable),
			"make room on those nodes, or make the pod again without its fluid.io/dataset.<name>.sched label"), true
	}
	return Finding{}, false
}

// namedTwice finds a claim that an earlier volume of the pod names too. kubelet mounts the volume once, and then waits
// for ever for the other name.
func (p Pod) namedTwice(u Use) (Finding, bool) {
	if u.Claim == nil || p.Mounted || p.finished() {
		return Finding{}, false
	}
	first := p.Uses[slices.IndexFunc(p.Uses,
		func(o Use) bool { return o.Claim != nil && o.Claim.Name == u.Claim.Name })]
	cause := fmt.Sprintf("volumes %s and %s both name claim %s, and kubelet then waits for one of them for ever",
		first.Claim.Volume, u.Claim.Volume, u.Claim.Name)
	return broken(ReasonClaimNamedTwice, cause,
			"make the pod again with one volume for the claim, and name that in all of its volumeMounts"),
		first.Claim != u.Claim
}

// publishing finds what only kubelet was told about a claim's volume.
func (p Pod) publishing(u Use, client Finding) (Finding, bool) {
	if u.Claim == nil {
		return Finding{}, false
	}
	for _, c := range p.Containers {
		if strings.Contains(c.Message, fmt.Sprintf("subPath directory for volumeMount %q", u.Claim.Volume)) ||
			strings.Contains(c.Message, fmt.Sprintf("subPath for volumeMount %q", u.Claim.Volume)) {
			return broken(ReasonSubPathMissing,
					fmt.Sprintf("the subPath of container %s is not in Dataset %s, and kubelet cannot make it there",
						c.Name, u.Dataset.Key),
					"correct subPath, which starts with the mount's name or path, or create that directory in the "+
						"storage"),
				true
		}
	}
	i := slices.IndexFunc(p.Warnings, func(w string) bool {
		return volumeOf(w) != "" && volumeOf(w) == u.Claim.BoundTo
	})
	if p.Mounted || i < 0 {
		return Finding{}, false
	}
	said := p.Warnings[i]
	if noPlugin.MatchString(said) {
		return broken(ReasonPluginMissing, "Sluice's node plugin does not run on node "+p.Node,
			askDoctor+"; on a node that cannot have the plugin, use a sidecar"), true
	}
	if parts := pluginSaid.FindStringSubmatch(said); parts != nil {
		said = parts[1]
	}
	ref, _ := u.Dataset.Spec.Reference()
	switch {
	case u.Owner != nil && ref.SubPath != "/" && noSuchPath.MatchString(said):
		return broken(ReasonSubPathMissing,
			fmt.Sprintf("Dataset %s has no %q, to which Dataset %s refers", ref.Owner, ref.SubPath, u.Dataset.Key),
			"correct the dataset:// mount, whose sub path starts with the owner's mount name or path, or create that "+
				"directory in the storage"), true
	case client.State == OK && !noSuchPath.MatchString(said): // the event may be older than its remedy
		return Finding{
			State: Waiting, Message: "kubelet tries again within two minutes; its last try failed: " + said,
		}, true
	}
	return u.Dataset.fault(fault.Waiting(ReasonPublishFailed, "%s", said)), true
}

func volumeOf(warning string) string {
	if parts := failedVolume.FindStringSubmatch(warning); parts != nil {
		return parts[1]
	}
	return ""
}

// sidecar quotes no hook's message, which holds the output of the user's own command.
func (p Pod) sidecar(c Container) Finding {
	name := "sidecar " + c.Name
	readLog := "see " + containerLog(p.Key, c.Name) + ", which has the client's error"
	switch obstacle := c.StartProblem(name); {
	case c.Running && c.Ready:
		return note(OK, "has mounted; only its log shows later errors")
	case obstacle != nil && obstacle.Reason == podstate.ReasonImagePull:
		return broken(obstacle.Reason, fmt.Sprintf("%s cannot pull image %q", name, c.Image),
			"correct the image or its pull secrets in the runtime or profile, and make the pod again")
	case obstacle != nil:
		return broken(ReasonSidecarFailed, obstacle.Message, "see "+describe(p.Key))
	case c.Reason == "PostStartHookError":
		return broken(ReasonSidecarFailed, name+" did not mount the dataset in time", readLog)
	case c.LastExit != nil:
		return broken(ReasonSidecarFailed, name+" is down: "+c.ExitCause(), readLog)
	}
	return Finding{State: Waiting, Message: "has not mounted the dataset yet", Next: "if this lasts, " + readLog}
}

// ownProblem is what is wrong with the pod itself, or OK.
func (p Pod) ownProblem() Finding {
	look := "see " + describe(p.Key)
	for _, u := range p.Uses {
		c := u.Claim
		if c != nil && u.Dataset == nil && c.Presence == Present && c.BoundTo == "" && p.Unschedulable != "" {
			return broken(ReasonClaimUnbound,
				fmt.Sprintf("the pod fits no node, and claim %s is not bound: %s", c.Name, p.Unschedulable),
				fmt.Sprintf("see kubectl describe pvc -n %s %s", p.Key.Namespace, c.Name))
		}
	}
	switch {
	case p.Succeeded:
		return note(OK, "")
	case p.Terminating:
		return note(Waiting, "the pod is being deleted")
	case strings.Contains(strings.ToLower(p.Unschedulable), "persistentvolumeclaim"):
		return note(Waiting, "the scheduler has yet to see that the claims are bound")
	case p.Unschedulable != "":
		return broken(podstate.ReasonUnschedulable, "the pod fits no node: "+p.Unschedulable, look)
	}
	for _, c := range p.Containers {
		if f := p.container(c); f.State == Broken {
			return f
		}
	}
	if p.Failure != "" {
		return broken(ReasonPodFailed, "the pod has failed: "+p.Failure, look)
	}
	if f, found := p.otherWarning(); found {
		return f
	}
	for _, c := range p.Containers {
		switch {
		case c.Ready:
		case c.Running:
			return Finding{
				Waiting, ReasonNotReady, fmt.Sprintf("container %s runs, and is not ready or done yet", c.Name),
				"if this lasts, " + look,
			}
		default:
			return Finding{
				State: Waiting, Message: fmt.Sprintf("container %s has not started yet", c.Name),
				Next: "if this lasts, " + look,
			}
		}
	}
	return note(OK, "")
}

func (p Pod) container(c Container) Finding {
	name := "container " + c.Name
	switch obstacle := c.StartProblem(name); {
	case c.Ready || c.Running:
	case obstacle != nil && obstacle.Reason == podstate.ReasonImagePull:
		return broken(obstacle.Reason, obstacle.Message, obstacle.Remedy)
	case obstacle != nil:
		return broken(ReasonContainerFailed, obstacle.Message, "see "+describe(p.Key))
	case c.LastExit != nil:
		return broken(ReasonContainerFailed, name+" has failed: "+c.ExitCause(), "see "+containerLog(p.Key, c.Name))
	}
	return note(OK, "")
}

// otherWarning quotes another driver's error only in the one form that is known to hold no mount options.
func (p Pod) otherWarning() (Finding, bool) {
	for _, warning := range p.Warnings {
		volume := volumeOf(warning)
		ours := slices.ContainsFunc(p.Uses, func(u Use) bool {
			return u.Dataset != nil && u.Claim != nil && u.Claim.BoundTo == volume
		})
		if p.Mounted || ours || volume == "" {
			continue
		}
		cause := "kubelet cannot set up volume " + volume
		if missing := missingObject.FindString(warning); missing != "" {
			cause += ": " + missing
		}
		return broken(ReasonVolumeFailed, cause, "see "+describe(p.Key)), true
	}
	return Finding{}, false
}

var missingObject = regexp.MustCompile(`(secret|configmap) "[^"]+" not found`)
