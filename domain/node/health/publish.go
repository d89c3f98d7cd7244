package health

import (
	"fmt"
	"time"

	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// Gate decides whether a reader may have its volume.
type Gate struct {
	Node string
	// AgentProblem, if set, says why no agent can run on the node.
	AgentProblem string
}

// Blocks returns what the reader waits for, or "", and whether that is likely to last. Assigned is nil if the node
// has no record, which only a hand-written volume can do without. Only probes sent at or after since count.
func (g Gate) Blocks(volume mountmode.Volume, assigned *nodemount.Spec, o Observation, since time.Time) (cause string, lasting bool) {
	a, key := nodemount.Spec{Pod: nodemount.FusePod{FileSystemType: volume.FileSystemType}}, volume.Dir.Dataset
	if assigned != nil {
		a = *assigned
	}
	a.SkipCheck = assigned.Apply(volume).SkipCheck
	expected := Expect(a)
	switch awaited := expected.Awaits(o, since); {
	case a.Bars(volume):
		return fmt.Sprintf("it is not shared with namespace %s, or the Sluice controller does not run: see kubectl describe dataset -n %[1]s %s", volume.Guest.Namespace, volume.Guest.Name),
			assigned != nil // the record of an admitted guest may be on its way
	case a.Released:
		return "its last FUSE pod is being cleaned up", false
	case assigned == nil && (awaited != "" || volume.Own):
		return "the controller has not started it here: check that the Dataset exists and that the Sluice controller runs", false
	case awaited == "":
		return "", false
	case a.Obstacle != "":
		return a.Obstacle, true
	case a.Pod.Mounter.NeedsBinary() && g.AgentProblem != "":
		return g.AgentProblem, true
	default:
		return fmt.Sprintf("%s (see kubectl describe pod -n %s %s)", awaited, key.Namespace, key.FusePodName(g.Node)), expected.Failing(o)
	}
}
