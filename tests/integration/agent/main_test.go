// Package agent_test runs the real agent with real FUSE clients against servers on loopback.
// The tests run one at a time, because a new mount namespace would hold on to another test's mounts.
package agent_test

import (
	"os"
	"testing"

	"github.com/sluice/sluice/tests/integration/harness"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == pluginCommand {
		servePlugin(os.Args[2], os.Args[3] == "readers")
		return
	}
	harness.Run(m)
}
