package status

import (
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// The bounds of status.problems. The one for each reason keeps a fault of many nodes from hiding the others.
const MaxProblems, maxOfReason, maxTextBytes = 30, 10, 1024

// problems lists the faults behind the conditions once each, without the stages that pass by themselves.
func (f facts) problems(checks []check) []dataset.Problem {
	var all []dataset.Problem
	seen, count := map[fault.Fault]bool{}, map[fault.Reason]int{}
	for i, c := range checks {
		room := MaxProblems - (len(checks) - 1 - i) // each later condition keeps a place
		for _, problem := range c.faults {
			if seen[*problem] || passes(problem.Reason) || count[problem.Reason] == maxOfReason || len(all) >= room {
				continue
			}
			seen[*problem] = true
			count[problem.Reason]++
			shown := *Advised(f.Key, f.Spec, problem)
			shown.Message, shown.Remedy = Shorten(shown.Message), Shorten(shown.Remedy)
			all = append(all, dataset.Problem{Fault: &shown, Condition: c.Type})
		}
	}
	return all
}

// Shorten cuts a text to what a problem or an event may have.
func Shorten(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxTextBytes-3], "") + "..."
}

// IsWarning reports whether the condition deserves a warning event, rather than being a passing stage.
func IsWarning(c dataset.Condition) bool { return !c.True && !passes(c.Reason) }

func passes(reason fault.Reason) bool {
	return slices.Contains([]fault.Reason{
		dataset.ReasonBinding, ReasonSyncing, ReasonReplacing, ReasonDeleting, ReasonNotReady,
		podstate.ReasonSettingUp, worker.ReasonStarting, ReasonRollingOut, ReasonUploading,
	}, reason)
}
