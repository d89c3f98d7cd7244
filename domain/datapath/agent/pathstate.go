package agent

import (
	"cmp"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
)

// version is one way to serve a path. It always has an attempt: waiting, starting or attached.
type version struct {
	mount    client.Mount
	attempt  AttemptID
	attached bool
	served   bool // it has served at some time
	failures int
	problem  string
	usage    client.Usage
	// paused is true while its relay has no client.
	paused bool
	// storeError is what its store refuses.
	storeError string
	// keys are those in use, and keysProblem says why they are not the mount's.
	keys        gateway.Keys
	keysProblem string
}

func (v *version) serves() bool { return v != nil && v.attached && !v.paused }

// pathState is one path of the dataset.
type pathState struct {
	index    int      // of the plan's mount that owns the path
	refusal  string   // why wanted is nil
	wanted   *version // the plan's
	previous *version // the last that served, kept until wanted does
	// inherited is true if an earlier agent has left a mount there.
	inherited bool
}

func (s *pathState) versions() []*version {
	var versions []*version
	for _, v := range []*version{s.wanted, s.previous} {
		if v != nil {
			versions = append(versions, v)
		}
	}
	return versions
}

// hasServed reports whether a mount, alive or dead, belongs at the path.
func (s *pathState) hasServed() bool {
	return s.inherited || s.previous != nil || s.wanted != nil && s.wanted.served
}

// untried holds until an attempt has ended, even if the store gives trouble meanwhile.
func (s *pathState) untried() bool {
	return s.refusal == "" && (s.wanted == nil || s.wanted.problem == "")
}

func (s *pathState) usage() client.Usage {
	for _, v := range s.versions() {
		if v.attached {
			return v.usage
		}
	}
	return client.Usage{}
}

func (s *pathState) state() (client.State, string) {
	problem := s.refusal
	if s.wanted != nil {
		problem = cmp.Or(problem, s.wanted.storeError, s.wanted.problem)
	}
	switch {
	case s.wanted.serves() && s.wanted.keys != s.wanted.mount.Keys():
		return client.Outdated, s.wanted.keysProblem
	case s.wanted.serves():
		return client.Serving, s.wanted.storeError
	case s.previous.serves():
		return client.Outdated, problem
	case problem != "":
		return client.Failed, problem
	}
	return client.Starting, ""
}
