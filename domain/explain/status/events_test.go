package status_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/status"
)

func TestNews(t *testing.T) {
	type list = []dataset.Condition
	ready := dataset.Condition{Type: status.Ready, True: true, Message: "ready"}
	broken := dataset.Condition{Type: status.Ready, Reason: dataset.ReasonNameTaken, Message: "taken"}
	echo := dataset.Condition{Type: status.MountsSynced, Reason: dataset.ReasonNameTaken, Message: "taken"}
	for name, tc := range map[string]struct {
		shown     []string
		now, want list
	}{
		"becoming ready is news":                 {[]string{"taken"}, list{ready}, list{ready}},
		"a problem of two conditions is one":     {nil, list{broken, echo}, list{broken}},
		"what the status showed is not repeated": {[]string{"taken"}, list{broken}, nil},
		"a passing stage is no news":             {nil, list{{Type: status.Ready, Reason: dataset.ReasonBinding}}, nil},
		"nor is any other true condition":        {nil, list{{Type: status.MountsSynced, True: true}}, nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, status.Events(tc.shown, tc.now)) })
	}
}
