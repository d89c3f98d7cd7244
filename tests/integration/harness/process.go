package harness

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Process is a program that runs beside a test.
type Process struct {
	command *exec.Cmd
	ended   chan struct{}
	output  lockedBuffer
}

type lockedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

// Start runs the command. The caller stops it.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{command: command, ended: make(chan struct{})}
	command.Stdout, command.Stderr = &p.output, &p.output
	command.Env = append(command.Environ(), RaceOptions)
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait() // the exit code tells
		close(p.ended)
	}()
	return p
}

// PID is the process's id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Log is the output so far.
func (p *Process) Log() string {
	p.output.Lock()
	defer p.output.Unlock()
	return p.output.text.String()
}

// Ended reports whether the process has exited.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Signal does nothing to a process that has ended.
func (p *Process) Signal(signal syscall.Signal) { _ = p.command.Process.Signal(signal) }

// Freeze returns once every thread has stopped.
func (p *Process) Freeze(t testing.TB) {
	t.Helper()
	p.Signal(syscall.SIGSTOP)
	Eventually(t, func(c *assert.CollectT) {
		threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", p.command.Process.Pid))
		require.NoError(c, err)
		require.NotEmpty(c, threads)
		for _, thread := range threads {
			stat, _ := os.ReadFile(thread) // the thread may be gone
			assert.Contains(c, string(stat), ") T ")
		}
	})
}

// Wait returns the exit code, or -1 for a process that a signal ended or that does not end.
func (p *Process) Wait() int {
	if Guarded(func() error { <-p.ended; return nil }) != nil {
		return -1
	}
	return p.command.ProcessState.ExitCode()
}

// Stop signals the process and returns its exit code.
func (p *Process) Stop(signal syscall.Signal) int {
	p.Signal(signal)
	return p.Wait()
}

// Health is the address of a role's health endpoints.
type Health string

var healthPorts atomic.Int32

// NewHealth counts up from below the ephemeral ports, which is safe because the tests have the network to themselves.
func NewHealth() Health { return Health(fmt.Sprint("127.0.0.1:", 20000+healthPorts.Add(1))) }

// Flags make a role serve at the address, and not at the chart's port for metrics, which only one process could have.
func (h Health) Flags() []string {
	return []string{"--health-address=" + string(h), "--metrics-address="}
}

// Await waits for an endpoint to answer with the status.
func (h Health) Await(t testing.TB, endpoint string, status int) {
	t.Helper()
	Eventually(t, func(c *assert.CollectT) {
		response, err := http.Get("http://" + string(h) + endpoint)
		require.NoError(c, err)
		defer response.Body.Close()
		assert.Equal(c, status, response.StatusCode, endpoint)
	})
}
