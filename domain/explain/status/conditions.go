package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// check is a condition, and the faults that make it false.
type check struct {
	dataset.Condition
	faults []*fault.Fault
}

// listed are the reasons for which a condition names several faults. For any other the first stands for all, so that
// the message stays the same while more nodes meet it.
var listed = []fault.Reason{
	ReasonMountFailed, client.ReasonMountRefused, ReasonSyncing, ReasonUploading, ReasonStranded,
	client.ReasonAbandoned, client.ReasonSetAside, client.ReasonDiskFull, client.ReasonDirect,
}

// checked renders a condition from its faults, of which nil ones do not count. With none it has the reason and message.
func checked(kind string, reason fault.Reason, message string, faults ...*fault.Fault) check {
	faults = present(faults...)
	if len(faults) == 0 {
		return check{Condition: dataset.Condition{Type: kind, True: true, Reason: reason, Message: message}}
	}
	shown := *faults[0]
	if slices.Contains(listed, shown.Reason) {
		var texts []string
		for _, f := range faults {
			if f.Reason == shown.Reason && f.Remedy == shown.Remedy {
				texts = append(texts, f.Message)
			}
		}
		shown.Message = few(texts, "; ")
	}
	return check{dataset.Condition{Type: kind, Reason: shown.Reason, Message: shown.Error()}, faults}
}

// conditions takes Ready first, and adds Stalled or Reconciling while that is false.
func conditions(checks []check) []dataset.Condition {
	var all []dataset.Condition
	for _, c := range checks {
		all = append(all, c.Condition)
	}
	if ready := checks[0]; !ready.True {
		ready.Type, ready.True = Reconciling, true
		if ready.faults[0].Kind == fault.KindInvalid {
			ready.Type = Stalled
		}
		all = append(all, ready.Condition)
	}
	return all
}

func present(faults ...*fault.Fault) []*fault.Fault {
	return slices.DeleteFunc(slices.Clone(faults), func(f *fault.Fault) bool { return f == nil })
}

// few joins the first items and counts the rest, so that a message stays short on any number of nodes.
func few(items []string, separator string) string {
	const shown = 5
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
}
