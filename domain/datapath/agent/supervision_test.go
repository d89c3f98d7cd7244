package agent_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/domain/datapath/agent"
	"github.com/sluice/sluice/domain/datapath/client"
)

// world carries out the steps. A mount is written "/path=version", and the version "refused" is refused.
type world struct {
	t require.TestingT
	agent.Supervision
	live map[agent.AttemptID]agent.Attempt
}

func label(mount client.Mount) string { return mount.Path + "=" + mount.Process.Args[0] }

func (w *world) do(steps agent.Steps) {
	for _, attempt := range steps.Start {
		w.live[attempt.ID] = attempt
	}
	for _, id := range steps.Release {
		require.Contains(w.t, w.live, id, "released twice")
		delete(w.live, id)
	}
}

func (w *world) plan(mounts ...string) {
	var plan client.Plan
	for _, text := range mounts {
		path, version, _ := strings.Cut(text, "=")
		mount := client.Mount{Name: path, Path: path, Process: client.Process{Args: []string{version}}}
		if version == "refused" {
			mount.Refusal = version
		}
		plan.Mounts = append(plan.Mounts, mount)
	}
	w.do(w.Apply(plan))
}

func (w *world) attempt(mount string) agent.Attempt {
	for _, attempt := range w.live {
		if label(attempt.Mount) == mount {
			return attempt
		}
	}
	require.Fail(w.t, "no attempt for "+mount)
	return agent.Attempt{}
}

// play takes an event such as "plan /a=1 /b=1" or "fail /a=1".
func (w *world) play(event string) {
	words := strings.Fields(event)
	switch words[0] {
	case "plan":
		w.plan(words[1:]...)
	case "serve":
		w.do(w.Attached(w.attempt(words[1]).ID))
	case "end":
		w.do(w.Ended(w.attempt(words[1]).ID, "broken"))
	case "slow":
		w.do(w.Overdue(w.attempt(words[1]).ID, "slow"))
	case "inherit":
		w.Inherit(words[1:])
	case "trouble":
		w.do(w.StoreFailed(w.attempt(words[1]).ID, "denied"))
	case "see":
		w.do(w.Observe(words[1:]))
	}
}

func (w *world) String() string {
	var states, attempts []string
	report := w.Report()
	for _, mount := range report.Mounts {
		problem, _, _ := strings.Cut(mount.Error, " that")
		states = append(states, strings.TrimSpace(string(mount.State)+" "+problem))
	}
	for _, id := range slices.Sorted(maps.Keys(w.live)) {
		attempts = append(attempts, fmt.Sprintf("%s#%d+%s", label(w.live[id].Mount), id, w.live[id].Delay))
	}
	return fmt.Sprintf("ready=%t %q runs %v keeps %v", report.Ready, states, attempts, w.Paths())
}

func TestSupervision(t *testing.T) {
	for name, tc := range map[string]struct{ events, want string }{
		"no mounts is ready": {"plan", `ready=true [] runs [] keeps []`},
		"a starting mount holds back readiness": {"plan /a=1 /b=1; serve /a=1",
			`ready=false ["Serving" "Starting"] runs [/a=1#1+0s /b=1#2+0s] keeps [/a /b]`},
		"a slow one does not, and goes on": {"plan /a=1 /b=1; serve /a=1; slow /b=1",
			`ready=true ["Serving" "Failed slow"] runs [/a=1#1+0s /b=1#2+0s] keeps [/a]`},
		"failures alone are not ready, and back off": {"plan /a=1 /b=refused; end /a=1; end /a=1; slow /a=1",
			`ready=false ["Failed broken" "Failed refused"] runs [/a=1#3+1s] keeps []`},
		"any edit ends the backoff": {"plan /a=1; end /a=1; plan /a=1 /b=refused",
			`ready=false ["Failed broken" "Failed refused"] runs [/a=1#3+0s] keeps []`},
		"a crash restarts at once and keeps the dead mount": {"plan /a=1; serve /a=1; end /a=1; serve /a=1; end /a=1",
			`ready=true ["Starting"] runs [/a=1#3+0s] keeps [/a]`},
		"a failed restart backs off": {"plan /a=1; serve /a=1; end /a=1; end /a=1",
			`ready=true ["Failed broken"] runs [/a=1#3+500ms] keeps [/a]`},
		"an untouched mount is left alone": {"plan /a=1 /b=1; serve /a=1; serve /b=1; plan /c=1 /a=1",
			`ready=true ["Starting" "Serving"] runs [/a=1#1+0s /c=1#3+0s] keeps [/a /c]`},
		"the old version serves while the new starts": {"plan /a=1; serve /a=1; plan /a=2; plan /a=3",
			`ready=true ["Outdated"] runs [/a=1#1+0s /a=3#3+0s] keeps [/a]`},
		"and goes when the new serves": {"plan /a=1; serve /a=1; plan /a=2; serve /a=2",
			`ready=true ["Serving"] runs [/a=2#2+0s] keeps [/a]`},
		"the old version is restarted while the new fails": {"plan /a=1; serve /a=1; plan /a=2; end /a=2; end /a=1; " +
			"serve /a=1",
			`ready=true ["Outdated broken"] runs [/a=2#3+500ms /a=1#4+0s] keeps [/a]`},
		"a revert starts nothing": {"plan /a=1; serve /a=1; plan /a=2; plan /a=refused; plan /a=1",
			`ready=true ["Serving"] runs [/a=1#1+0s] keeps [/a]`},
		"a refused duplicate does not own the path": {"plan /a=1; serve /a=1; plan /a=refused /a=1",
			`ready=true ["Failed refused" "Serving"] runs [/a=1#1+0s] keeps [/a]`},
		"a kept version is not covered": {"plan /a/b=1; serve /a/b=1; plan /a=1 /a/b=refused",
			`ready=true ["Failed its path overlaps" "Outdated refused"] runs [/a/b=1#1+0s] keeps [/a/b]`},
		"a store's trouble does not end the first try": {"plan /a=1; trouble /a=1",
			`ready=false ["Failed denied"] runs [/a=1#1+0s] keeps [/a]`},
		"an earlier agent's mount stays through failures and edits": {
			"inherit /a; plan /a=1 /b=1; end /a=1; end /b=1; plan /a=2; slow /a=2",
			`ready=false ["Failed slow"] runs [/a=2#5+0s] keeps [/a]`,
		},
		"and through a refusal": {"inherit /a; plan /a=refused /b=refused",
			`ready=false ["Failed refused" "Failed refused"] runs [] keeps [/a]`},
		"but only while a plan has its path": {"inherit /a /b; plan /a=1; plan; plan /a=1 /b=1; end /a=1; end /b=1",
			`ready=true ["Failed broken" "Failed broken"] runs [/a=1#4+500ms /b=1#5+500ms] keeps []`},
		"a mount that vanished is made again": {"plan /a=1 /b=1; serve /a=1; serve /b=1; see /b",
			`ready=true ["Starting" "Serving"] runs [/b=1#2+0s /a=1#3+0s] keeps [/a /b]`},
	} {
		t.Run(name, func(t *testing.T) {
			w := &world{t: t, live: map[agent.AttemptID]agent.Attempt{}}
			for event := range strings.SplitSeq(tc.events, ";") {
				w.play(event)
			}
			assert.Equal(t, tc.want, w.String())
		})
	}
}

func TestBackoffIsBounded(t *testing.T) {
	assert.Equal(t, 30*time.Second, agent.Backoff(1_000_000))
}

func TestAnyHistoryEndsAtTheLastPlanWithNothingLeaked(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		w := &world{t: t, live: map[agent.AttemptID]agent.Attempt{}}
		// Released and unknown attempts are included, since their news can arrive late.
		anyAttempt := func(t *rapid.T) agent.AttemptID {
			return rapid.SampledFrom(append(slices.Sorted(maps.Keys(w.live)), 1, 2, 999)).Draw(t, "attempt")
		}
		t.Repeat(map[string]func(*rapid.T){
			"plan": func(t *rapid.T) {
				var mounts []string
				for _, path := range rapid.SampledFrom([][]string{{}, {"/"}, {"/a"}, {"/a", "/b"}, {"/a/x", "/b"}}).
					Draw(t, "paths") {
					mounts = append(mounts,
						path+"="+rapid.SampledFrom([]string{"1", "2", "refused"}).Draw(t, "version"))
				}
				w.plan(append(mounts, rapid.SampledFrom([]string{"/a=refused", "/a/x=refused", "/c=refused"}).
					Draw(t, "clash"))...)
			},
			"serve": func(t *rapid.T) { w.do(w.Attached(anyAttempt(t))) },
			"end":   func(t *rapid.T) { w.do(w.Ended(anyAttempt(t), "broken")) },
			"slow":  func(t *rapid.T) { w.do(w.Overdue(anyAttempt(t), "slow")) },
			"": func(t *rapid.T) {
				for id, a := range w.live {
					assert.True(t, w.Wants(id))
					for _, b := range w.live {
						assert.True(t, a.Mount.Path == b.Mount.Path || !client.Overlap(a.Mount.Path, b.Mount.Path),
							"nested: %s", w)
					}
				}
			},
		})
		w.plan("/a=1", "/b=2")
		w.play("serve /a=1")
		w.play("serve /b=2")
		assert.Regexp(t, `^ready=true \["Serving" "Serving"\] runs \[\S+ \S+\] keeps \[/a /b\]$`, w.String())
	})
}
