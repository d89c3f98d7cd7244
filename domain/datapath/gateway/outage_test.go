package gateway_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

func second(n int) time.Time { return time.Unix(int64(n), 0) }

var get = gateway.Request{Action: gateway.Get, Key: "a"}

func TestPausesGrowWithTheOutageUntilItsLimit(t *testing.T) {
	var outages gateway.Outages
	var pauses []time.Duration
	for _, at := range []int{0, 1, 4, 30, 59, 60} {
		pause, again := outages.Failed(get, second(at), second(at), time.Minute)
		assert.Equal(t, at < 60, again, at)
		pauses = append(pauses, pause/time.Millisecond)
	}
	assert.Equal(t, []time.Duration{50, 250, 1000, 2000, 2000, 2000}, pauses)
}

func TestWhichTriesShareALimit(t *testing.T) {
	const limit = 10 * time.Second
	nothing := func(*gateway.Outages) {}
	for name, tc := range map[string]struct {
		between   func(*gateway.Outages)
		request   gateway.Request
		sent, now int
		again     bool
	}{
		"a client's retry does":         {nothing, gateway.Request{Action: gateway.Head, Key: "a"}, 20, 20, false},
		"another object does not":       {nothing, gateway.Request{Action: gateway.Get, Key: "b"}, 20, 20, true},
		"nor a write":                   {nothing, gateway.Request{Action: gateway.Commit, Key: "a"}, 20, 20, true},
		"nor a much later try":          {nothing, get, 31, 31, true},
		"one slow try uses it up":       {nothing, get, 31, 41, false},
		"a success ends the outage":     {func(o *gateway.Outages) { o.Succeeded(get) }, get, 20, 20, true},
		"an early expiry leaves it":     {func(o *gateway.Outages) { o.Expire(second(40), limit) }, get, 29, 29, false},
		"a late one forgets the object": {func(o *gateway.Outages) { o.Expire(second(41), limit) }, get, 29, 29, true},
	} {
		var outages gateway.Outages
		outages.Failed(get, second(0), second(0), limit)
		tc.between(&outages)
		_, again := outages.Failed(tc.request, second(tc.sent), second(tc.now), limit)
		assert.Equal(t, tc.again, again, name)
	}
}

func TestProblem(t *testing.T) {
	denied, down := &gateway.Failure{Cause: "denied"}, &gateway.Failure{Cause: "down", Passing: true}
	type outcomes = []struct {
		action  gateway.Action
		failure *gateway.Failure
	}
	const failedWrite = "a write has failed: denied"
	for name, tc := range map[string]struct {
		outcomes outcomes // one a second, from 0
		at       int
		want     string
	}{
		"a refusal shows at once":         {outcomes{{gateway.Get, denied}}, 0, "denied"},
		"a blip does not":                 {outcomes{{gateway.Get, down}}, 1, ""},
		"an outage counts from its start": {outcomes{{gateway.Get, down}, {gateway.Ask, down}}, 2, "down"},
		"any read ends a read's failure":  {outcomes{{gateway.Get, denied}, {gateway.Ask, nil}}, 1, ""},
		"but not a write's":               {outcomes{{gateway.Commit, denied}, {gateway.Get, nil}}, 1, failedWrite},
		"nor does an abort": {
			outcomes{{gateway.Commit, denied}, {gateway.Abort, nil}}, 1, failedWrite,
		},
		"a new version does":       {outcomes{{gateway.Commit, denied}, {gateway.Commit, nil}}, 1, ""},
		"any write ends an outage": {outcomes{{gateway.Commit, down}, {gateway.Upload, nil}}, 9, ""},
		"a failed write shows for 5 minutes": {
			outcomes{{gateway.Commit, denied}, {gateway.Commit, denied}}, 300, failedWrite,
		},
		"and no longer":                      {outcomes{{gateway.Commit, denied}}, 300, ""},
		"a failed read comes before a write": {outcomes{{gateway.Commit, denied}, {gateway.Get, down}}, 9, "down"},
	} {
		var health gateway.Health
		for i, o := range tc.outcomes {
			health.Record(o.action, o.failure, second(i))
		}
		assert.Equal(t, tc.want, health.Problem(second(tc.at)), name)
	}
}

func TestOnlyAReadsFailureIsWorthAProbe(t *testing.T) {
	var health gateway.Health
	health.Record(gateway.Delete, gateway.Silent, second(0))
	assert.Nil(t, health.ReadFailure())
	health.Record(gateway.Head, gateway.Silent, second(0))
	assert.Same(t, gateway.Silent, health.ReadFailure())
}
