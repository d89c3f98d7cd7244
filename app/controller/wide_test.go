package controller_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

func TestManyNodesAreStartedInBatchesWithAStatusBetween(t *testing.T) {
	c := serving(t)
	for i := range 250 {
		name := fmt.Sprint("wide-", i)
		c.nodes[name] = &podstate.NodeState{Node: podstate.Node{Name: name}}
		c.read(name)
	}
	for _, want := range []int{100, 100, 50} {
		again, err := c.sync()
		require.NoError(t, err)
		assert.Equal(t, want == 100, again > 0, "another pass follows while nodes wait")
		assert.Equal(t, "report", c.writes[len(c.writes)-1])
		assert.Len(t, slices.DeleteFunc(c.writes,
			func(write string) bool { return !strings.HasPrefix(write, "start ") }), want)
	}
}

func TestRefusedPodsCountAgainstTheBatchAndStarveNoOtherNode(t *testing.T) {
	c := serving(t)
	c.fail = map[string]error{}
	for i := range 150 {
		name := fmt.Sprintf("wide-%03d", i)
		c.nodes[name] = &podstate.NodeState{Node: podstate.Node{Name: name}}
		c.read(name)
		c.fail["start "+name] = fault.Waiting("FusePodRefused", "no")
	}
	delete(c.fail, "start wide-149")
	for _, want := range []int{100, 50, 0} {
		before := c.fusePods
		_, err := c.sync()
		require.NoError(t, err)
		assert.Equal(t, want, c.fusePods-before)
	}
	assert.NotNil(t, c.nodes["wide-149"].Pod)
}
