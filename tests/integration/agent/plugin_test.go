package agent_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/fdstore"
	"github.com/sluice/sluice/tests/integration/harness"
)

// pluginCommand makes this program do a node plugin's part. That needs a process with no file open on the mount: the
// thread that holds a connection closes its copies of all other descriptors, and would wait for the agent.
const pluginCommand = "plugin"

func servePlugin(dir string, wanted bool) {
	store, err := fdstore.Listen(dir, func() { fmt.Println("met") })
	if err != nil {
		log.Fatal(err)
	}
	store.Paused(wanted)
	fmt.Println("listening")
	time.Sleep(time.Hour)
}

// startPlugin replaces any earlier one, and waits until a running agent has found it.
func (r *rig) startPlugin() { r.startPluginWith("readers") }

func (r *rig) startPluginWith(readers string) {
	r.Helper()
	if r.plugin != nil {
		r.plugin.Stop(syscall.SIGKILL)
	}
	dir := r.path("host/.sluice")
	require.NoError(r, os.MkdirAll(dir, 0o755))
	r.plugin = harness.Start(r, exec.Command("/proc/self/exe", pluginCommand, dir, readers))
	harness.Eventually(r.T, func(c *assert.CollectT) {
		assert.Contains(c, r.plugin.Log(), "listening")
		if r.container != nil {
			assert.Contains(c, r.plugin.Log(), "met")
		}
	})
}
