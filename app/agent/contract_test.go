package agent_test

import (
	"testing"

	"github.com/sluice/sluice/tests/contract"
)

func TestTheFakeRootKeepsThePortsPromises(t *testing.T) {
	contract.AgentRoot(t, &node{mounts: map[string]string{}}, "staged")
}
