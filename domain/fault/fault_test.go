package fault_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/fault"
)

func TestFrom(t *testing.T) {
	for name, tc := range map[string]struct {
		err  error
		want *fault.Fault
	}{
		"no error has no fault":      {nil, nil},
		"a plain error has no fault": {errors.New("timeout"), nil},
		"a wrapped fault is found": {
			fmt.Errorf("bind: %w", fault.Invalid("Bad", "mount %q", "a")),
			&fault.Fault{Kind: fault.KindInvalid, Reason: "Bad", Message: `mount "a"`},
		},
		"a joined fault is found": {
			errors.Join(errors.New("timeout"), fault.Waiting("Late", "%d left", 2)),
			&fault.Fault{Kind: fault.KindWaiting, Reason: "Late", Message: "2 left"},
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, fault.From(tc.err)) })
	}
}

func TestFirstPassesOverUnsetFaults(t *testing.T) {
	assert.EqualError(t, fault.First(nil, fault.Waiting("A", "first"), fault.Invalid("B", "second")), "first")
	assert.Nil(t, fault.First(nil, nil))
}
