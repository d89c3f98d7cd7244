package podstate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/podstate"
)

func TestNext(t *testing.T) {
	usual := podstate.Goal{Revision: "new", Policy: "OnRuntimeDeleted"}
	onDemand := podstate.Goal{Revision: "new", Policy: "OnDemand"}
	onChange := podstate.Goal{Revision: "new", Policy: "OnFuseChanged"}
	prestart := podstate.Goal{Revision: "new", Policy: "OnDemand", Prestart: gpu}
	selective := podstate.Goal{Revision: "new", Selector: gpu}
	blocked := podstate.Goal{Policy: "OnRuntimeDeleted"}
	ending := podstate.Goal{Revision: "new", Policy: "OnRuntimeDeleted", Prestart: gpu, TearingDown: true}
	for name, tc := range map[string]struct {
		goal podstate.Goal
		site podstate.NodeState
		want podstate.Step
	}{
		"no reader, no pod":                  {usual, nodeState(noPod, noNodeMount), podstate.Keep},
		"the first reader starts the pod":    {usual, nodeState(noPod, noNodeMount, reader), podstate.Create},
		"a deleted pod in use comes back":    {usual, nodeState(noPod, reader), podstate.Create},
		"readers are served during deletion": {ending, nodeState(noPod, reader), podstate.Create},
		"no pod starts from a broken spec":   {blocked, nodeState(noPod, reader), podstate.Keep},
		"no pod starts outside the selector": {selective, nodeState(noPod, reader), podstate.Keep},
		"prestart needs no reader": {
			prestart, nodeState(noPod, noNodeMount, labelled), podstate.Create,
		},
		"prestart passes over other nodes": {prestart, nodeState(noPod, noNodeMount), podstate.Keep},
		"prestart does not fight a drain": {
			prestart, nodeState(noPod, noNodeMount, labelled, cordoned), podstate.Keep,
		},
		"prestart does not fight deletion":         {ending, nodeState(noPod, noNodeMount, labelled), podstate.Keep},
		"a current pod in use stays":               {onDemand, nodeState(reader), podstate.Keep},
		"an idle pod stays by default":             {usual, nodeState(), podstate.Keep},
		"OnFuseChanged keeps a current pod":        {onChange, nodeState(), podstate.Keep},
		"OnDemand retires an idle pod":             {onDemand, nodeState(), podstate.DeleteIdle},
		"OnDemand keeps a prestarted pod":          {prestart, nodeState(labelled), podstate.Keep},
		"deletion retires an idle pod":             {ending, nodeState(), podstate.DeleteIdle},
		"deletion waits for readers":               {ending, nodeState(reader), podstate.Keep},
		"an outdated idle pod is retired":          {usual, nodeState(outdated), podstate.DeleteIdle},
		"a retired outdated pod gets a successor":  {usual, nodeState(outdated, noPod), podstate.Create},
		"OnFuseChanged makes no successor":         {onChange, nodeState(outdated, noPod), podstate.Release},
		"a drained node gets no successor":         {usual, nodeState(outdated, noPod, cordoned), podstate.Release},
		"a broken spec outdates nothing":           {blocked, nodeState(outdated), podstate.Keep},
		"an outdated pod in use survives":          {usual, nodeState(outdated, reader), podstate.AwaitReaders},
		"so does a slow one":                       {usual, nodeState(outdated, reader, slow), podstate.AwaitReaders},
		"an edit mends a pod that never served":    {usual, nodeState(outdated, reader, broken), podstate.Replace},
		"the node can ask for a new pod":           {usual, nodeState(reader, givenUp), podstate.ForceDelete},
		"but not if none could be made":            {blocked, nodeState(reader, givenUp), podstate.Keep},
		"that request spares the next pod":         {usual, nodeState(reader, givenUp, successor), podstate.Keep},
		"an idle pod that was given up is retired": {usual, nodeState(givenUp), podstate.DeleteIdle},
		"an evicted pod is dropped":                {usual, nodeState(reader, finished), podstate.ForceDelete},
		"an agent gets its time to stop": {
			usual, nodeState(reader, agent, deleted(time.Minute)), podstate.Keep,
		},
		"a pod outlives readers that are leaving":    {usual, nodeState(leaving, deleted(time.Minute)), podstate.Keep},
		"a gone node's pod is dropped":               {usual, nodeState(reader, gone), podstate.ForceDelete},
		"a gone node leaves no NodeMount":            {usual, nodeState(reader, gone, noPod), podstate.DeleteNodeMount},
		"an idle pod that was deleted stays away":    {usual, nodeState(noPod), podstate.Release},
		"a release is seen through for a new reader": {usual, nodeState(noPod, released, reader), podstate.Release},
		"an earlier release does not count": {
			usual, nodeState(noPod, released, cleaned, behind), podstate.Release,
		},
		"a cleaned node is forgotten": {
			usual, nodeState(noPod, released, cleaned), podstate.DeleteNodeMount,
		},
		"a node with no plugin is not waited for": {usual, nodeState(noPod, noPlugin), podstate.DeleteNodeMount},
	} {
		t.Run(name, func(t *testing.T) {
			step, wait := podstate.Next(tc.goal, tc.site, now)
			assert.Equal(t, tc.want, step)
			assert.Zero(t, wait)
		})
	}
}

func TestNextDropsAPodAfterTheWaitThatItNamed(t *testing.T) {
	for name, tc := range map[string]struct {
		site podstate.NodeState
		wait time.Duration
	}{
		"an image that ignores SIGTERM": {nodeState(reader, deleted(500*time.Millisecond)), 1500 * time.Millisecond},
		"a pod that kubelet refused":    {nodeState(reader, rejected), 10 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			step, wait := podstate.Next(podstate.Goal{Revision: "new"}, tc.site, now)
			assert.Equal(t, podstate.Keep, step)
			assert.Equal(t, tc.wait, wait)
			step, _ = podstate.Next(podstate.Goal{Revision: "new"}, tc.site, now.Add(wait))
			assert.Equal(t, podstate.ForceDelete, step)
		})
	}
}
