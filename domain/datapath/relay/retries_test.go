package relay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestOnlyARequestThatKillsClientsAloneFails(t *testing.T) {
	var tries relay.Tries
	decision := func() [3]bool { return [3]bool{tries.Repeated(), tries.Suspect(), tries.Fatal()} }
	got := [][3]bool{decision()}
	for _, alone := range []bool{false, false, true, false, true} {
		tries.Died(alone)
		got = append(got, decision())
	}
	assert.Equal(t, [][3]bool{{}, {true}, {true, true}, {true, true}, {true, true}, {true, true, true}}, got)
}

func TestStoresAgain(t *testing.T) {
	for name, tc := range map[string]struct {
		hasGateway bool
		failure    *gateway.Failure
		tries      int
		failing    time.Duration
		want       bool
	}{
		"through an outage":                  {true, gateway.Silent, 99, 59 * time.Second, true},
		"until the timeout":                  {true, gateway.Silent, 1, time.Minute, false},
		"not after a refusal":                {true, &gateway.Failure{Denied: true}, 1, 0, false},
		"twice more for no known reason":     {true, nil, 2, 0, true},
		"and no more":                        {true, nil, 3, 0, false},
		"with no gateway, until the timeout": {false, nil, 99, 0, true},
	} {
		assert.Equal(t, tc.want,
			relay.Spec{StoreTimeout: time.Minute}.StoresAgain(tc.hasGateway, tc.failure, tc.tries, tc.failing), name)
	}
}

func TestASignalEndsACloseLaterThanOtherCalls(t *testing.T) {
	assert.Greater(t, relay.InterruptAfter(true), relay.InterruptAfter(false))
}
