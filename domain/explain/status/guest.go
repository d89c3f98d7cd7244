package status

import (
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// admitted reports whether the dataset is a guest that may show what its owner says.
func (f facts) admitted() bool { return f.Sharing.Owner != nil && f.Sharing.Owner.Admit(f.Key) == nil }

// ownerCheck repeats one of the owner's conditions, since the guest has no pods of its own.
func (f facts) ownerCheck(kind string) check {
	if !f.admitted() {
		return checked(kind, "", "", f.blocked())
	}
	condition, found := dataset.FindCondition(f.Sharing.Owner.Conditions, kind)
	if !found {
		return checked(kind, "", "", f.blocked())
	}
	c := check{Condition: condition}
	for _, p := range f.Sharing.Owner.Problems {
		if p.Condition == kind {
			c.faults = append(c.faults, p.Fault)
		}
	}
	return c
}

// ownerUnready passes over the owner's deletion, which waits for this guest and serves it meanwhile.
func (f facts) ownerUnready() (faults []*fault.Fault) {
	ready := f.ownerCheck(Ready)
	if !f.admitted() || f.Sharing.Owner.Deleting || ready.True {
		return nil
	}
	if len(ready.faults) == 0 { // it is in a passing stage
		ready.faults = []*fault.Fault{{Message: ready.Message}}
	}
	for _, p := range ready.faults {
		unready := fault.Waiting(dataset.ReasonOwnerNotReady, "Dataset %s is not ready: %s",
			f.Sharing.Owner.Key, p.Error())
		faults = append(faults, unready.At(p.Node, ""))
	}
	return faults
}

// formerReference is for an edited guest whose claim cannot be made again yet.
func (f facts) formerReference() *fault.Fault {
	var pods []string
	for _, reader := range f.Sharing.GuestReaders {
		pods = append(pods, reader.Name)
	}
	slices.Sort(pods)
	return fault.Waiting(ReasonReadersAttached,
		"the claim keeps its previous dataset:// source and access modes until these pods exit: %s", few(pods, ", "))
}

func (f facts) ownersStats() *dataset.ShownStats {
	if !f.admitted() {
		return nil
	}
	return &f.Sharing.Owner.Stats
}
