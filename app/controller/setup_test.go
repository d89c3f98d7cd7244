package controller_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fault"
)

func TestNoClientStartsBeforeTheFirstSetup(t *testing.T) {
	c := withJuiceFS()
	c.read("n1")
	c.settle(t)
	assert.EqualValues(t, "SettingUp", c.condition("Ready").Reason)

	c.setup.Failed, c.setup.TerminationMessage, c.setup.Ended = true, "wrong keys", c.now
	again, err := c.sync()
	require.NoError(t, err)
	c.now = c.now.Add(again)
	assert.Equal(t, []string{"start setup"}, c.settle(t))
	assert.Equal(t, "wrong keys", c.condition("Ready").Message)
	assert.Zero(t, c.fusePods+c.workerPods)

	assert.Subset(t, c.finishSetup(t), []string{"start n1", "create w0", "create w1", "delete setup"})
	assert.True(t, c.condition("Ready").True)
}

func TestALaterSetupHoldsNothingUp(t *testing.T) {
	c := working(t)
	c.rotate("2")
	c.read("n1")
	assert.Subset(t, c.settle(t), []string{"start setup", "start n1"})
	assert.True(t, c.condition("Ready").True)
}

func TestWhatKeepsASetupFromStartingIsReported(t *testing.T) {
	for reason, change := range map[fault.Reason]func(*cluster){
		"SecretMissing": func(c *cluster) { c.secrets = nil },
		"SetupPodRefused": func(c *cluster) {
			c.fail = map[string]error{"start setup": fault.Waiting("SetupPodRefused", "no")}
		},
		"Error": func(c *cluster) { c.fail = map[string]error{"start setup": assert.AnError} },
	} {
		c := withJuiceFS()
		change(c)
		_, err := c.sync()
		assert.Equal(t, reason == "Error", err != nil)
		assert.Equal(t, reason, c.condition("Ready").Reason)
		assert.Zero(t, c.config())
	}
}
