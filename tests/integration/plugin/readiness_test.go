package plugin_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/sluice/sluice/adapters/kube/api/record"
)

func TestPublishWaitsOnABareDirectoryForTheMount(t *testing.T) {
	d := newNode(t).createNodeMount("data", "rclone")
	require.NoError(t, os.MkdirAll(d.root, 0o755))
	r := d.request()
	outcome := d.begin(r)
	d.awaitState("Starting", `has not mounted anything of type "rclone"`)

	d.mountFUSE(d.root, "late")
	require.NoError(t, outcome())
	d.reads(r.GetTargetPath(), "late")
	d.awaitState("Serving", "")

	d.publish(r)
	assert.Len(t, d.mounts(r.GetTargetPath()), 1, "a repeated call stacks nothing")
	r.Readonly = true
	d.assertRefused(r, codes.AlreadyExists, "unpublish it first")
}

func TestPublishWaitsForTheNodeMount(t *testing.T) {
	d := newNode(t).plan("data", "tmpfs")
	d.mountTmpfs(d.root, "early")
	r := d.request()
	outcome := d.begin(r)
	require.NoError(t, d.api.Create(t.Context(), d.nodeMount))
	require.NoError(t, outcome())
	d.reads(r.GetTargetPath(), "early")
}

func TestMountOfAnotherTypeIsNotPublished(t *testing.T) {
	n := newNode(t)
	d := n.createNodeMount("data", "rclone")
	d.mountTmpfs(d.root, "other")
	// Fluid's search for substrings would take this neighbour's mount for the dataset's.
	n.mountFUSE(d.root+"-too", "neighbour")
	r := d.request()
	d.assertRefused(r, codes.Unavailable, `a mount of type tmpfs, but the profile's fileSystemType is "rclone"`)
	d.assertAbsent(t, r.GetTargetPath())
}

func TestDeadMountIsNotPublishedButCleared(t *testing.T) {
	d := newNode(t).createNodeMount("data", "rclone")
	client := d.mountFUSE(d.root, "first")
	d.awaitState("Serving", "")
	client.Stop(syscall.SIGKILL)
	r := d.request()
	d.assertWithheld(r)
	d.awaitState("Dead", "has lost its client")
	assert.Empty(t, d.mounts(d.root), "many images cannot start over a stale mount")

	d.mountFUSE(d.root, "second")
	d.reads(d.publish(r), "second")
}

func TestReportOfAKilledAgentIsNotBelieved(t *testing.T) {
	d := newNode(t).createNodeMount("data", "", func(spec *record.Spec) {
		spec.Pod.Agent, spec.Mounts = true, []record.Mount{{Name: "a", Path: "/a"}}
	})
	d.mountTmpfs(d.root, "the agent's root")
	client := d.mountFUSE(filepath.Join(d.root, "a"), "a")
	r := d.request()
	outcome := d.begin(r)
	require.NoError(t, os.WriteFile(d.stateFile("report.json"),
		[]byte(`{"ready":true,"mounts":[{"name":"a","path":"/a","state":"Serving"}]}`), 0o644))
	require.NoError(t, outcome())
	d.reads(filepath.Join(r.GetTargetPath(), "a"), "a")

	client.Stop(syscall.SIGKILL)
	d.assertWithheld(d.request())
	d.awaitState("Dead", `the client of "/a" has exited`)
}

func TestObstacleIsTheError(t *testing.T) {
	const obstacle = `FUSE pod lab/data-fuse cannot pull image "examplefs"`
	d := newNode(t).createNodeMount("data", "tmpfs", func(spec *record.Spec) { spec.Obstacle = obstacle })
	r := d.request()
	d.assertRefused(r, codes.Unavailable, obstacle)

	// A cause that has been told does not end the next call, or kubelet's backoff would outlast the remedy.
	outcome := d.begin(r)
	d.mountTmpfs(d.root, "mended")
	require.NoError(t, outcome())
	d.reads(r.GetTargetPath(), "mended")
}

func TestSkippingTheCheck(t *testing.T) {
	n := newNode(t)
	empty := n.createNodeMount("empty", "rclone", func(spec *record.Spec) { spec.SkipCheck = true })
	target := n.publish(empty.request())
	assert.ErrorIs(t, write(target), syscall.EROFS)
	n.mountTmpfs(filepath.Join(empty.root, "a"), "later")
	n.awaitReads(filepath.Join(target, "a"), "later")

	declared := n.createNodeMount("declared", "rclone", func(spec *record.Spec) {
		spec.SkipCheck, spec.Mounts = true, []record.Mount{{Path: "/a"}}
	})
	outcome := n.begin(declared.request())
	require.NoError(t, os.Mkdir(declared.root, 0o755), "the root is the image's to make")
	assert.NoError(t, outcome())
}
