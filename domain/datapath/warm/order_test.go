package warm_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/warm"
)

func TestTheStoredFormatsStayReadable(t *testing.T) {
	var order warm.Order
	require.NoError(t,
		json.Unmarshal([]byte(
			`{"id":"a","pod":"p","paths":["/x"],"skip":["/y"],"command":["c"],"threads":2,"limit":1000000000,`+
				`"rescan":true}`), &order))
	assert.Equal(t, warm.Order{
		ID: "a", Pod: "p", Paths: []string{"/x"}, Skip: []string{"/y"}, Command: []string{"c"}, Threads: 2,
		Limit: time.Second, Rescan: true,
	}, order)

	var progress warm.Progress
	require.NoError(t,
		json.Unmarshal([]byte(
			`{"id":"a","pod":"p","done":{"files":1,"bytes":2},"total":{"files":2,"bytes":4},"finished":true,`+
				`"missing":["/x"],"error":"e"}`), &progress))
	half := warm.Count{Files: 1, Bytes: 2}
	assert.Equal(t, warm.Progress{
		ID: "a", Pod: "p", Done: half, Total: half.Plus(half), Finished: true, Missing: []string{"/x"}, Error: "e",
	}, progress)
}
