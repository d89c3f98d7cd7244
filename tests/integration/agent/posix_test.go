package agent_test

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/tests/integration/harness"
)

func (n *node) symlink(target, name string) error {
	return harness.Guarded(func() error { return os.Symlink(target, n.at(name)) })
}

func (n *node) leadsTo(name, want string) {
	n.Helper()
	n.do(func() error {
		target, err := os.Readlink(n.at(name))
		assert.Equal(n, want, target)
		return err
	})
}

// as runs a script in the mount, and returns its output.
func (n *node) as(user uint32, script string) (out string) {
	n.Helper()
	command := exec.Command("sh", "-ec", `cd "$0"; `+script, n.at(""))
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user + 1}}
	text, err := command.CombinedOutput()
	require.NoError(n, err, "%s", text)
	return strings.TrimSpace(string(text))
}

func TestSymlinksAreStoredAndSeenAtOnceOnAnotherNode(t *testing.T) {
	eachKind(t, rclones, func(one *node) {
		other := newNode(one.T, plain, one.store, nil).up()
		one.store.Put("step-1", "first")
		one.store.Put("step-10", "tenth")
		other.list("data")
		require.NoError(one, one.up().symlink("step-1", "latest"))
		one.stored("latest.rclonelink", "step-1")
		other.shows("latest", "first")

		require.NoError(one, one.symlink("step-10", "next"))
		one.do(func() error { return os.Rename(one.at("next"), one.at("latest")) })
		other.leadsTo("latest", "step-10")
		newNode(one.T, plain, one.store, nil).readOnly().up().shows("latest", "tenth")

		one.do(func() error { return os.Rename(one.at("step-1"), one.at("latest")) })
		assert.Equal(one, []string{"latest", "step-10"}, one.store.Keys())
		other.shows("latest", "first")
		require.NoError(one, one.symlink("nowhere", "next"))
		one.do(func() error { return os.Rename(one.at("next"), one.at("latest")) })
		assert.Equal(one, []string{"latest.rclonelink", "step-10"}, one.store.Keys())
		one.kill()
		one.leadsTo("latest", "nowhere")
		one.do(func() error { return os.Remove(one.at("latest")) })
		assert.Equal(one, []string{"step-10"}, one.store.Keys())
	})
}

func TestSymlinkThatTheStoreRefusesFailsAndNeverAppears(t *testing.T) {
	n := newNode(t, tiered, startMinIO(t), nil).up()
	n.store.Fail(http.StatusForbidden, http.MethodPut)
	require.ErrorIs(t, n.symlink("f", "link"), syscall.EIO)
	n.store.Intercept(nil)
	n.kill()
	assert.Empty(t, n.list("data"))
	assert.Empty(t, n.store.Keys())
}

func TestTheLongestTargetIsReadAndALargerObjectIsNot(t *testing.T) {
	n, longest := newNode(t, plain, startMinIO(t), nil), strings.Repeat("x", 4095)
	n.store.Put("large.rclonelink", strings.Repeat("x", 1<<20))
	require.NoError(t, n.up().symlink(longest, "long"))
	n.leadsTo("long", longest)
	assert.ErrorIs(t, harness.Guarded(func() error { _, err := os.Readlink(n.at("large")); return err }), syscall.EIO)
}

func TestFilesBelongToWhoeverAsksUnlessTheyHaveAnOwner(t *testing.T) {
	const copies = `mkdir -p dir; cp -p f dir/copy; chmod +x dir/copy; dir/copy; stat -c %u:%g . dir`
	n := newNode(t, plain, startMinIO(t), nil)
	n.store.Put("f", "#!/bin/sh\necho runs")
	assert.Equal(t, "runs\n1000:1001\n1000:1001", n.up().as(1000, copies))
	assert.Equal(t, "2000:2001\n2000:2001", n.as(2000, "stat -c %u:%g . dir"))
	n.defaults.Owner = &dataset.User{UID: 1000, GID: 7}
	assert.Equal(t, "runs\n1000:7\n1000:7", n.up().as(1000, copies))
	n.source.Options["uid"] = "5"
	assert.Equal(t, "5:7\n5:7", n.up().as(2000, "stat -c %u:%g . f"))
}

func TestWhatObjectsCannotDoFailsAsOnOtherFileSystems(t *testing.T) {
	n := newNode(t, plain, startMinIO(t), nil)
	n.store.Put("f", "")
	lock := func() []error {
		f := n.opened("f", os.O_RDWR)
		defer func() { require.NoError(t, f.close()) }()
		return []error{
			harness.Guarded(func() error { return unix.Flock(int(f.Fd()), unix.LOCK_EX) }),
			harness.Guarded(
				func() error { return unix.FcntlFlock(f.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}) },
			),
		}
	}
	n.up()
	require.ErrorIs(t, harness.Guarded(func() error { return os.Link(n.at("f"), n.at("hard")) }), syscall.EPERM)
	require.ErrorIs(t, harness.Guarded(func() error { return unix.Mkfifo(n.at("pipe"), 0o644) }), syscall.EPERM)
	assert.Equal(t, []string{"f"}, n.store.Keys())
	assert.Equal(t, []error{nil, nil}, lock(), "the s3 profile keeps them to the node")
	n.profile.AnySource = true
	n.up()
	assert.Equal(t, []error{syscall.ENOSYS, syscall.ENOSYS}, lock())
}
