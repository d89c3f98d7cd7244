// Package load holds the rules of a DataLoad: when it runs, what it asks of which pods, and what its status says.
package load

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Reasons of a DataLoad's condition and events. They are Fluid's, where it has one.
const (
	ReasonInvalid        fault.Reason = "DataOperationNotValid"
	ReasonUnsupported    fault.Reason = "DataOperationNotSupport"
	ReasonOtherNamespace fault.Reason = "TargetDatasetNamespaceNotSame"
	ReasonNoSchedule     fault.Reason = "ScheduleNotSpecified"
	ReasonNoDataset      fault.Reason = "TargetDatasetNotFound"
	ReasonDatasetUnready fault.Reason = "TargetDatasetNotReady"
	ReasonRuntimeUnready fault.Reason = "RuntimeNotReady"
	ReasonWaiting        fault.Reason = "DataOperationWaiting"
	ReasonScheduled      fault.Reason = "Scheduled"
	ReasonExecuting      fault.Reason = "Executing"
	ReasonPathMissing    fault.Reason = "PathMissing"
	ReasonTimedOut       fault.Reason = "TimedOut"
	ReasonFailed         fault.Reason = "DataOperationFailed"
	ReasonSucceeded      fault.Reason = "DataOperationSucceed"
)

const (
	defaultTimeout, defaultThreads, maxThreads = 30 * time.Minute, 8, 256
	// maxPathBytes keeps the NodeMounts that carry a load small.
	maxPathBytes = 64 << 10
)

// Load is a DataLoad.
type Load struct {
	Key dataset.Key
	// Version changes with the object and its spec.
	Version string
	Created time.Time
	// Dataset has an empty namespace if the spec gives none.
	Dataset dataset.Key
	Paths   []string
	// Replicas has a number for each path, or 0.
	Replicas []int
	Relist   bool
	Options  map[string]string
	Policy   string
	// Schedule gives the run that follows a time. It is nil if there is none, or if BadSchedule says why not.
	Schedule    func(time.Time) time.Time
	BadSchedule string
	After       *Predecessor
	// Awaited is true while another load waits for this one.
	Awaited bool
	// Terminating is true for one that is being deleted, and that a finalizer of Fluid holds.
	Terminating bool
	TTL         *time.Duration
	State       State
}

// Predecessor is the operation in runAfter. Its Phase is empty if it does not exist.
type Predecessor struct {
	Kind  string
	Key   dataset.Key
	Phase Phase
	// Behind lists the loads that it waits for in turn.
	Behind []dataset.Key
}

func (l Load) repeats() bool { return l.Policy == "Cron" }

// check finds what no dataset can make good.
func (l Load) check() *fault.Fault {
	switch {
	case l.Dataset.Name == "":
		return fault.Invalid(ReasonInvalid, "spec.dataset.name is empty").
			Advise("name the Dataset to load")
	case l.Dataset.Namespace != "" && l.Dataset.Namespace != l.Key.Namespace:
		return fault.Invalid(ReasonOtherNamespace, "spec.dataset.namespace is %.63q", l.Dataset.Namespace).
			Advise("create the DataLoad in its Dataset's namespace")
	case l.Policy == "OnEvent":
		return fault.Invalid(ReasonUnsupported, "policy OnEvent is not supported").
			Advise("use Once or Cron")
	case l.repeats() && l.BadSchedule != "":
		return fault.Invalid(ReasonInvalid, `spec.schedule cannot be read: %.200s`, l.BadSchedule).
			Advise(`write it like "0 3 * * *"`)
	case l.repeats() && l.Schedule == nil:
		return fault.Invalid(ReasonNoSchedule, `policy Cron needs spec.schedule`).
			Advise(`write it like "0 3 * * *"`)
	case l.repeats() && l.Schedule(l.Created).IsZero():
		return fault.Invalid(ReasonInvalid, "spec.schedule names a day that never comes").
			Advise("correct it")
	case l.After != nil && l.After.Kind != "DataLoad":
		return fault.Invalid(ReasonUnsupported, "runAfter names a %s, and Sluice runs only DataLoads", l.After.Kind).
			Advise("remove it, or name a DataLoad")
	case l.After != nil && l.After.Key == l.Key:
		return fault.Invalid(ReasonInvalid, "runAfter names this DataLoad itself").
			Advise("name another")
	case l.After != nil && !l.State.Cleared && slices.Contains(l.After.Behind, l.Key):
		return fault.Invalid(ReasonInvalid, "runAfter names DataLoad %s, which in turn waits for this one",
			l.After.Key).
			Advise("make them again without the cycle")
	}
	_, problem := l.paths()
	return problem
}

// paths keeps spaces, which a name may start or end with, and leaves out a path that is inside another.
func (l Load) paths() ([]string, *fault.Fault) {
	var clean []string
	size := 0
	for _, p := range l.Paths {
		if dataset.HasDotDot(p) || strings.ContainsFunc(p, unicode.IsControl) {
			return nil, fault.Invalid(ReasonInvalid, "target path %.200q has '..' or a control character", p).
				Advise("name a path inside the dataset")
		}
		size += len(p) + 1
		if size > maxPathBytes {
			return nil, fault.Invalid(ReasonInvalid, "the target paths come to more than %d KiB", maxPathBytes>>10).
				Advise("name their directories, or split the DataLoad")
		}
		clean = append(clean, path.Join("/", p))
	}
	if len(clean) == 0 {
		return []string{"/"}, nil
	}
	slices.SortFunc(clean, func(a, b string) int {
		return strings.Compare(strings.TrimSuffix(a, "/")+"/", strings.TrimSuffix(b, "/")+"/")
	})
	var outer []string
	for _, p := range clean {
		if len(outer) == 0 || !dataset.Within(outer[len(outer)-1], p) {
			outer = append(outer, p)
		}
	}
	return outer, nil
}

// withReplicas gives each path its count, and adds the targets within them that ask for more.
func (l Load) withReplicas(outer []string) (paths []string, counts []int) {
	asked := map[string]int{}
	for i, count := range l.Replicas {
		p := path.Join("/", l.Paths[i])
		asked[p] = max(asked[p], count)
	}
	for _, p := range outer {
		least := max(asked[p], 1)
		paths, counts = append(paths, p), append(counts, least)
		for _, inner := range slices.Sorted(maps.Keys(asked)) {
			if dataset.Within(p, inner) && asked[inner] > least {
				paths, counts = append(paths, inner), append(counts, asked[inner])
			}
		}
	}
	return paths, counts
}

var flagName = regexp.MustCompile(`^[a-z][a-z0-9-]{1,63}$`)

// order returns what every pod is asked, but for its ID.
func (l Load) order(support warm.Support) (warm.Order, *fault.Fault) {
	order := warm.Order{
		Skip: support.Skip, Command: slices.Clone(support.Command), Threads: defaultThreads, Limit: defaultTimeout,
	}
	order.Paths, _ = l.paths() // check has passed
	if support.Shared {
		order.Threads = sharedThreads
	} else if support.Runner != warm.EachCache {
		order.Paths, order.Replicas = l.withReplicas(order.Paths)
		order.Relist = l.Relist
	}
	if i := slices.IndexFunc(order.Paths, func(p string) bool { return strings.Contains(p, ":") }); i >= 0 &&
		support.Runner == warm.OwnPod && !support.Shared {
		return order, fault.Invalid(ReasonInvalid, "target path %.200q has a colon, which separates a class's paths",
			order.Paths[i]).Advise("name the directory above it")
	}
	for _, key := range slices.Sorted(maps.Keys(l.Options)) {
		name, value := strings.ToLower(strings.TrimLeft(strings.TrimSpace(key), "-")), strings.TrimSpace(l.Options[key])
		switch {
		case name == "timeout":
			order.Limit = parseTimeout(value)
			if order.Limit <= 0 {
				return order, fault.Invalid(ReasonInvalid, "option timeout is %.20q", value).
					Advise("write a time such as 90m")
			}
			continue
		case name == "threads":
			order.Threads, _ = strconv.Atoi(value)
			if order.Threads < 1 || order.Threads > maxThreads {
				return order, fault.Invalid(ReasonInvalid, "option threads is %.20q", value).
					Advise("write a number from 1 to %d", maxThreads)
			}
		case support.Command == nil:
			return order, fault.Invalid(ReasonInvalid,
				"option %.40q is unknown to this runtime, which takes timeout and threads", name).
				Advise("remove it")
		case !flagName.MatchString(name) || name == "background" || name == "file" ||
			strings.ContainsFunc(value, unicode.IsControl):
			return order, fault.Invalid(ReasonInvalid, "option %.40q cannot be passed to the client", name).
				Advise("remove it")
		}
		if value != "" {
			name += "=" + value
		}
		if support.Command != nil {
			order.Command = append(order.Command, "--"+name)
		}
	}
	return order, nil
}

// parseTimeout also takes bare seconds and days, as the timeout program does to which Fluid passes it. It returns 0 for
// anything else.
func parseTimeout(text string) time.Duration {
	number, days := strings.CutSuffix(strings.ToLower(text), "d")
	if count, err := strconv.ParseUint(number, 10, 16); err == nil && days {
		return time.Duration(count) * 24 * time.Hour
	} else if count, err := strconv.ParseUint(text, 10, 31); err == nil {
		return time.Duration(count) * time.Second
	}
	limit, _ := time.ParseDuration(strings.ToLower(text))
	return limit
}

// sharedThreads is above the default, since each of them waits for one small block.
const sharedThreads = 64
