package webhook_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/app/webhook"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

var missing = fault.Waiting("Missing", "create it")

// claims answers with what its function says. Every claim but "disk" is a dataset.
type claims func(claim string, fresh bool) error

func (c claims) Resolve(_ context.Context, claim string, fresh bool) (*sidecar.Source, error) {
	if err := c(claim, fresh); err != nil || claim == "disk" {
		return nil, err
	}
	return &sidecar.Source{SubPath: "/" + claim}, nil
}

var (
	volumes  = []sidecar.Volume{{Claim: "a"}, {Claim: "disk"}, {Claim: "b"}}
	datasets = map[string]sidecar.Source{"a": {SubPath: "/a"}, "b": {SubPath: "/b"}}
)

func TestOnlyAFaultIsCheckedAgainstLiveState(t *testing.T) {
	invalid, broken := fault.Invalid("Invalid", "change it"), errors.New("the API server is down")
	for name, tc := range map[string]struct {
		answers []error // for claim b, the first from the cache
		want    error
	}{
		"the cache is enough for what it has":  {[]error{nil}, nil},
		"a stale cache refuses no pod":         {[]error{missing, nil}, nil},
		"nor does a mistake since corrected":   {[]error{invalid, nil}, nil},
		"what is missing is waited for":        {[]error{missing, missing, missing, nil}, nil},
		"a wrapped fault is waited for too":    {[]error{missing, fmt.Errorf("claim b: %w", missing), nil}, nil},
		"a real mistake is not waited for":     {[]error{invalid, invalid}, invalid},
		"a mistake that arrives ends the wait": {[]error{missing, missing, invalid}, invalid},
		"another error is not retried":         {[]error{broken}, broken},
		"another error ends the wait":          {[]error{missing, broken}, broken},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				asked := 0
				got, err := webhook.Sources(t.Context(), claims(func(claim string, fresh bool) error {
					assert.Equal(t, claim == "b" && asked > 0, fresh)
					if claim != "b" {
						return nil
					}
					asked++
					require.LessOrEqual(t, asked, len(tc.answers))
					return tc.answers[asked-1]
				}), volumes, time.Minute)
				require.ErrorIs(t, err, tc.want)
				assert.Len(t, tc.answers, asked)
				if tc.want == nil {
					assert.Equal(t, datasets, got)
				} else {
					assert.Nil(t, got, "a pod must not get some of its sidecars")
				}
			})
		})
	}
}

func TestWaitEnds(t *testing.T) {
	const s = time.Second
	for name, tc := range map[string]struct {
		a, b              time.Duration // when each dataset appears
		patience, timeout time.Duration
		want              error
	}{
		"what comes in time is admitted":       {1 * s, 4 * s, 5 * s, time.Hour, nil},
		"what comes too late gives the cause":  {0, 6 * s, 5 * s, time.Hour, missing},
		"all claims share one patience":        {4 * s, 8 * s, 5 * s, time.Hour, missing},
		"no patience still looks past a cache": {0, 0, 0, time.Hour, nil},
		"an ended request gives the cause too": {0, 4 * s, 5 * s, 2 * s, missing},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), tc.timeout)
				defer cancel()
				start, appears := time.Now(), map[string]time.Duration{"a": tc.a, "b": tc.b}
				_, err := webhook.Sources(ctx, claims(func(claim string, fresh bool) error {
					if !fresh || time.Since(start) < appears[claim] {
						return missing
					}
					return nil
				}), volumes, tc.patience)
				assert.ErrorIs(t, err, tc.want)
			})
		})
	}
}
