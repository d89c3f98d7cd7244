package e2e

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// eightWorkers read a shard each, again and again, while a checkpoint is written.
const eightWorkers = `set -e
head -c 40m /dev/urandom >/tmp/shard
for n in $(seq 8); do dd if=/tmp/shard of=/data/$n bs=1M 2>/dev/null; done
for n in $(seq 8); do (for epoch in 1 2; do dd if=/data/$n bs=1M 2>/dev/null | wc -c; done) & done
cat /tmp/shard /tmp/shard | dd of=/data/checkpoint bs=1M 2>/dev/null
wait`

// It runs alone, since it takes all of a small machine.
func TestALoaderFitsAClientsMemoryLimit(t *testing.T) {
	limit := rig.Memory("1Gi")
	for _, program := range []string{"rclone", "s3fs", "juicefs"} {
		t.Run(program, func(t *testing.T) {
			c := rig.NewRestricted(t)
			if program == "juicefs" {
				dataset, runtime := withRedis(c).JuiceFS("d", c.Store.Endpoint())
				runtime.Spec.Fuse.Resources = limit
				c.Create(dataset, runtime)
			} else {
				c.Serve(c.DatasetOn("d", c.MinIO()), c.AgentRun(v1alpha1.Client{Preset: program}),
					func(r *v1alpha1.ThinRuntime) { r.Spec.Fuse.Resources = limit })
			}
			loader, fuse := c.Start(c.Pod("loader", "d")), c.Fuse("d")
			clients := rig.Processes(fuse.Pod, program)
			assert.Regexp(t, `^(41943040\s*){16}$`, loader.Run(eightWorkers))
			require.Equal(t, clients, rig.Processes(fuse.Pod, program))
			fuse.Undisturbed()
			for _, p := range clients {
				status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID))
				require.NoError(t, err)
				t.Logf("%s", regexp.MustCompile(`VmHWM:.*`).Find(status))
			}
		})
	}
}
