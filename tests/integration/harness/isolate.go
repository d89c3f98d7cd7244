// Package harness holds what all integration tests share: isolation, waiting, and running the binary.
package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "SLUICE_TEST_ISOLATED"

// unfit is why no test can run here.
var unfit error

// Run runs a package's tests in namespaces of their own.
func Run(m *testing.M) {
	switch {
	case os.Getenv(isolatedVariable) != "":
		unfit = raiseLoopback()
	case os.Geteuid() != 0:
		unfit = errors.New("the test needs root")
	default:
		var failed *exec.ExitError
		unfit = runIsolated()
		if unfit == nil {
			return
		} else if errors.As(unfit, &failed) {
			os.Exit(1)
		}
	}
	m.Run()
}

// Binary is the path of the sluice binary.
func Binary() string { return os.Getenv("SLUICE_BINARY") }

// runIsolated repeats this run with a network that has only loopback, so that no client can reach a cloud's
// metadata address, and with mounts of its own.
func runIsolated() error {
	binary := Binary()
	if binary == "" {
		dir, err := os.MkdirTemp("", "sluice-binary")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "sluice")
		build := exec.Command("go", "build", "-o", binary, "../../../cmd/sluice")
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	run := exec.Command("/proc/self/exe", os.Args[1:]...)
	run.Env = append(os.Environ(), isolatedVariable+"=1", "SLUICE_BINARY="+binary)
	run.Stdout, run.Stderr = os.Stdout, os.Stderr
	run.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWNET}
	return run.Run()
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// Need skips a test that cannot run, except in CI, where that is a failure. A need is a program or an absolute path.
func Need(t testing.TB, needs ...string) {
	t.Helper()
	missing := unfit
	for _, need := range needs {
		if filepath.IsAbs(need) {
			_, err := os.Stat(need)
			missing = errors.Join(missing, err)
		} else if _, err := exec.LookPath(need); err != nil {
			missing = errors.Join(missing, fmt.Errorf("install %s: %w", need, err))
		}
	}
	if missing != nil && os.Getenv("CI") == "true" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}
