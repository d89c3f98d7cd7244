package agent_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/tests/integration/harness"
)

// rig is a node as the agent sees it: a shared host path, and a Secret volume with the plan.
type rig struct {
	*testing.T
	dir, root string
	profile   client.Profile
	defaults  client.Defaults
	env       []string
	revision  int
	container *exec.Cmd
	agent     int // its PID, seen from outside
	// plugin, unless nil, keeps the agent's connections, and an agent that ends is started again.
	plugin *harness.Process
}

func newRig(t *testing.T, profile client.Profile, programs ...string) *rig {
	t.Helper()
	harness.Need(t, append(programs, "unshare", "fusermount3", "/dev/fuse")...)
	dir, err := os.MkdirTemp("", "sluice-agent")
	require.NoError(t, err)
	r := &rig{T: t, dir: dir, root: filepath.Join(dir, "host/thin-fuse"), profile: profile}
	t.Cleanup(func() {
		if r.container != nil {
			r.stop(syscall.SIGKILL)
		}
		if r.plugin != nil {
			r.plugin.Stop(syscall.SIGKILL)
		}
		log := r.log()
		assert.NotContains(t, log, mark)
		harness.AssertNoRace(t, log)
		if t.Failed() {
			t.Log(log)
		}
		require.NoError(t, linux.DetachAll(dir))
		require.NoError(t, os.Remove(dir))
	})
	require.NoError(t, unix.Mount("node", dir, "tmpfs", 0, "mode=0755"))
	for _, name := range []string{"host", "config", "bin"} {
		require.NoError(t, os.Mkdir(r.path(name), 0o755))
	}
	require.NoError(t, unix.Mount(r.path("host"), r.path("host"), "", unix.MS_BIND, ""))
	require.NoError(t, unix.Mount("", r.path("host"), "", unix.MS_SHARED, ""))
	require.NoError(t, os.Symlink("..data/plan.json", r.path("config/plan.json")))
	return r
}

func presetRig(t *testing.T, preset string) *rig {
	t.Helper()
	return newRig(t, client.Profile{Preset: preset}, preset)
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) log() string {
	text, _ := os.ReadFile(r.path("log")) // there is none before the first start
	return string(text)
}

// start runs the agent as PID 1 of its own namespaces.
func (r *rig) start(flags ...string) {
	log, err := os.OpenFile(r.path("log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	require.NoError(r, err)
	defer log.Close()
	binary := harness.Binary()
	command := append([]string{
		"unshare", "--mount", "--propagation=unchanged", "--pid", "--fork", "--kill-child", "--mount-proc",
		binary, "--role=agent", "--mount-point=" + r.root, "--plan=" + r.path("config/plan.json"),
		"--report=" + r.path("host/.sluice/report.json"), "--work-dir=" + r.path("work"),
	}, flags...)
	if r.plugin != nil {
		// This process cannot start the next: its child would close the files that it has open, and wait for an agent.
		command = append([]string{"sh", "-c", `until [ -e "$0" ]; do "$@"; done`, r.path("last")}, command...)
	}
	r.container = exec.Command(command[0], command[1:]...)
	// A mount with no keys would otherwise ask a cloud's metadata service for some.
	r.container.Env = append([]string{
		"AWS_EC2_METADATA_DISABLED=true", "HOME=" + r.dir, "PATH=" + r.path("bin") + ":" + os.Getenv("PATH"),
		harness.RaceOptions,
	}, r.env...)
	r.container.Stdout, r.container.Stderr = log, log
	require.NoError(r, r.container.Start())
	r.awaitAgent()
}

func (r *rig) awaitAgent() {
	last := r.agent
	harness.Eventually(r.T, func(c *assert.CollectT) {
		children := childrenOf(r.container.Process.Pid)
		if r.plugin != nil && len(children) > 0 {
			children = childrenOf(children[0])
		}
		require.Len(c, children, 1)
		require.NotEqual(c, last, children[0])
		r.agent = children[0]
	})
}

// stop signals the agent and returns its exit code.
func (r *rig) stop(signal syscall.Signal) int {
	container := r.container
	r.container = nil
	assert.NoError(r, os.WriteFile(r.path("last"), nil, 0o644))
	assert.NoError(r, syscall.Kill(r.agent, signal))
	_ = harness.Guarded(container.Wait) // the exit code tells
	return container.ProcessState.ExitCode()
}

func (r *rig) plan(sources ...client.Source) {
	r.deliver(client.Compile(r.profile, r.defaults, sources))
}

// deliver gives the agent a new revision as kubelet does.
func (r *rig) deliver(plan client.Plan) {
	r.revision++
	plan.Revision = strconv.Itoa(r.revision)
	text, err := json.Marshal(plan)
	require.NoError(r, err)
	version := ".." + plan.Revision
	require.NoError(r, os.Mkdir(r.path("config/"+version), 0o755))
	require.NoError(r, os.WriteFile(r.path("config/"+version+"/plan.json"), text, 0o600))
	require.NoError(r, os.Symlink(version, r.path("config/..data_tmp")))
	require.NoError(r, os.Rename(r.path("config/..data_tmp"), r.path("config/..data")))
}

// serving plans the sources, starts the agent if need be, and waits until all serve.
func (r *rig) serving(sources ...client.Source) {
	r.Helper()
	r.plan(sources...)
	if r.container == nil {
		r.start()
	}
	report := r.await(slices.Repeat([]client.State{client.Serving}, len(sources))...)
	require.True(r, report.Ready)
}

func (r *rig) awaitReport(check func(*assert.CollectT, client.Report)) (report client.Report) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		text, err := os.ReadFile(r.path("host/.sluice/report.json"))
		require.NoError(c, err)
		require.NotContains(r, string(text), mark)
		report = client.Report{}
		require.NoError(c, json.Unmarshal(text, &report))
		require.Equal(c, strconv.Itoa(r.revision), report.Revision)
		check(c, report)
	})
	return report
}

// await waits for a report of the last plan with these states.
func (r *rig) await(states ...client.State) client.Report {
	r.Helper()
	return r.awaitReport(func(c *assert.CollectT, report client.Report) {
		require.Len(c, report.Mounts, len(states))
		for i, mount := range report.Mounts {
			assert.Equal(c, states[i], mount.State, "%+v", mount)
		}
	})
}

func (r *rig) mounts() mount.Table {
	table, err := linux.Table()
	require.NoError(r, err)
	return table.Below(r.root)
}

// clients returns the agent's children, zombies included, but not the running ssh that sshfs leaves to PID 1.
func (r *rig) clients() []int {
	return slices.DeleteFunc(childrenOf(r.agent), func(pid int) bool {
		return strings.HasPrefix(procFile(pid, "cmdline"), "ssh\x00")
	})
}

func (r *rig) awaitClients(count int) (pids []int) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		pids = r.clients()
		assert.Len(c, pids, count)
	})
	return pids
}

func (r *rig) awaitGone(pid int) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) { assert.NotContains(c, r.clients(), pid) })
}

func (r *rig) read(name string) (string, error) {
	var content []byte
	if err := harness.Guarded(func() (err error) {
		content, err = os.ReadFile(filepath.Join(r.root, name))
		return err
	}); err != nil {
		return "", err
	}
	return string(content), nil
}

func (r *rig) reads(name, want string) {
	r.Helper()
	content, err := r.read(name)
	require.NoError(r, err)
	assert.Equal(r, want, content)
}

// awaitHello waits until the mount named data serves the given bucket.
func (r *rig) awaitHello(want string) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		content, err := r.read("data/hello.txt")
		require.NoError(c, err)
		assert.Equal(c, want, content)
	})
}

func (r *rig) write(name, content string) error {
	return harness.Guarded(func() error { return os.WriteFile(filepath.Join(r.root, name), []byte(content), 0o644) })
}

func (r *rig) list(name string) (names []string) {
	r.Helper()
	require.NoError(r, harness.Guarded(func() error {
		entries, err := os.ReadDir(filepath.Join(r.root, name))
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return err
	}))
	return names
}

func (r *rig) open(name string, flag int) (file *os.File) {
	r.Helper()
	require.NoError(r, harness.Guarded(func() (err error) {
		file, err = os.OpenFile(filepath.Join(r.root, name), flag, 0o644)
		return err
	}))
	return file
}

func procFile(pid int, name string) string {
	text, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), name)) // the process may be gone
	return string(text)
}

func childrenOf(parent int) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err == nil && strings.Contains(procFile(pid, "status"), "\nPPid:\t"+strconv.Itoa(parent)+"\n") {
			pids = append(pids, pid)
		}
	}
	return pids
}
