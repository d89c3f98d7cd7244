package podstate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

func TestSidecarIsRefreshedFourTimesForARevision(t *testing.T) {
	const ms = time.Millisecond
	refresh := func(revision string, attempt int, ago time.Duration) *fuseconfig.Refresh {
		return &fuseconfig.Refresh{Revision: revision, Attempt: attempt, At: now.Add(-ago)}
	}
	for name, tc := range map[string]struct {
		last, want *fuseconfig.Refresh
		again      time.Duration
		sent       bool
	}{
		"the revision it was made with needs none": {refresh("new", 0, 0), nil, 0, true},
		"an edit is refreshed at once":             {refresh("old", 0, 0), refresh("new", 1, 0), 250 * ms, false},
		"so is a pod with no known revision":       {&fuseconfig.Refresh{}, refresh("new", 1, 0), 250 * ms, false},
		"a further edit starts the count afresh":   {refresh("old", 4, 0), refresh("new", 1, 0), 250 * ms, false},
		"a repeat waits out its pause":             {refresh("new", 1, 100*ms), nil, 150 * ms, false},
		"each pause is twice the last": {
			refresh("new", 2, 500*ms), refresh("new", 3, 0), time.Second, false,
		},
		"the third is not the last": {
			refresh("new", 3, time.Second), refresh("new", 4, 0), 2 * time.Second, false,
		},
		"the fourth is": {refresh("new", 4, time.Hour), nil, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := podstate.Sidecar{Scheduled: true, Refresh: *tc.last}
			got, again := s.NextRefresh("new", now)
			assert.Equal(t, tc.want, got)
			assert.Equal(t, tc.again, again)
			assert.Equal(t, tc.sent, s.Sent("new"))
		})
	}
}

func TestUnscheduledSidecarHasNoConfigToRefresh(t *testing.T) {
	s := podstate.Sidecar{Refresh: fuseconfig.Refresh{Revision: "old"}}
	got, again := s.NextRefresh("new", now)
	assert.Nil(t, got)
	assert.Zero(t, again)
	assert.True(t, s.Sent("new"))
}

func TestCommonSecretsAreInEverySidecar(t *testing.T) {
	sidecars := []podstate.Sidecar{{Secrets: []string{"a", "b"}}, {Secrets: []string{"b", "c"}}}
	assert.Equal(t, []string{"b"}, podstate.CommonSecrets([]string{"a", "b", "c"}, nil, sidecars...))
}
