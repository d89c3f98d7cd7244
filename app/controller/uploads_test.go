package controller_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuse"
)

// uploading is a cluster whose Dataset is deleted while n1, which has no reader, holds data that is not stored.
func uploading(t *testing.T) *cluster {
	c := serving(t)
	c.declared.Dataset, c.sites["n1"].Readers, c.sites["n1"].Record.Report.Unstored = dataset.Terminating, nil, client.Unstored{Files: 1}
	require.Equal(t, []string{"assign n1"}, c.settle(t))
	return c
}

func TestDeletionWaitsForUploadsAndStartsAPodForThem(t *testing.T) {
	c := uploading(t)
	assert.EqualValues(t, "Uploading", c.condition("WritesStored").Reason)
	assert.Contains(t, c.condition("Ready").Message, fuse.DiscardAnnotation)

	c.sites["n1"].Pod, c.sites["n1"].Node.Cordoned = nil, true
	assert.Equal(t, []string{"assign n1"}, c.settle(t))
	assert.EqualValues(t, "NoFusePod", c.condition("WritesStored").Reason)
	c.sites["n1"].Node.Cordoned = false
	assert.Contains(t, c.settle(t), "start n1")

	c.sites["n1"].Record.Report.Unstored = client.Unstored{}
	assert.Equal(t, []string{"unbind", "stop n1", "assign n1", "forget n1", "remove config", "let go"}, c.settle(t))
}

func TestTheAnnotationEndsThatWaitWithAWarning(t *testing.T) {
	c := uploading(t)
	c.declared.Discard = true
	_, err := c.sync()
	require.NoError(t, err)
	assert.Contains(t, c.writes, "drop n1")
	assert.EqualValues(t, "WritesAbandoned", c.condition("WritesStored").Reason)
	assert.Contains(t, c.settle(t), "let go")
}
