package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/engine"
)

func TestHostPortsAreInRangeAndSpread(t *testing.T) {
	seen := map[int]bool{}
	for i := range 100 {
		first := engine.HostPorts(fmt.Sprint("uid", i), 20000, 26000, 10)
		assert.True(t, first >= 20000 && first+10 <= 26000 && first%10 == 0, first)
		seen[first] = true
	}
	assert.Greater(t, len(seen), 80)
}
