package controller_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

// uploading is a cluster whose Dataset is deleted while n1, which has no reader, holds data that is not stored.
func uploading(t *testing.T) *cluster {
	c := serving(t)
	c.declared.Dataset = dataset.Terminating
	c.nodes["n1"].Readers = nil
	c.nodes["n1"].NodeMount.Status.Unstored = client.Unstored{Files: 1}
	require.Equal(t, []string{"tell n1"}, c.settle(t))
	return c
}

func TestDeletionWaitsForUploadsAndStartsAPodForThem(t *testing.T) {
	c := uploading(t)
	assert.EqualValues(t, "Uploading", c.condition("WritesStored").Reason)
	assert.Contains(t, c.condition("Ready").Message, engine.DiscardAnnotation)

	c.nodes["n1"].Pod, c.nodes["n1"].Node.Cordoned = nil, true
	assert.Equal(t, []string{"tell n1"}, c.settle(t))
	assert.EqualValues(t, "NoFusePod", c.condition("WritesStored").Reason)
	c.nodes["n1"].Node.Cordoned = false
	assert.Contains(t, c.settle(t), "start n1")

	c.nodes["n1"].NodeMount.Status.Unstored = client.Unstored{}
	assert.Equal(t, []string{"unbind", "stop n1", "tell n1", "forget n1", "delete config", "remove finalizers"},
		c.settle(t))
}

func TestTheAnnotationEndsThatWaitWithAWarning(t *testing.T) {
	c := uploading(t)
	c.declared.Discard = true
	_, err := c.sync()
	require.NoError(t, err)
	assert.Contains(t, c.writes, "drop n1")
	assert.EqualValues(t, "WritesAbandoned", c.condition("WritesStored").Reason)
	assert.Contains(t, c.settle(t), "remove finalizers")
}
