package e2e

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func shareWith(c *rig.Case, owner *v1alpha1.Dataset, list string) {
	c.Edit(owner, func() { metav1.SetMetaDataAnnotation(&owner.ObjectMeta, "sluice.dev/share-with", list) })
}

func unprivileged(pod *corev1.Pod) {
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(int64(1000)),
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
}

func TestARestrictedGuestReadsWithItsOwnersConsent(t *testing.T) {
	dir := parallel(t)
	team := rig.New(t)
	rig.Kubectl(t, "label", "namespace", team.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	owner := rig.Writable(dir.Dataset("d", "a", "b"))
	dir.Serve(owner, nil)
	guest := team.Guest("g", owner, "/a/sub")
	team.Create(guest)
	team.Condition(guest, "Ready", false, "NotShared", "sluice.dev/share-with")

	shareWith(dir, owner, "other, "+team.Namespace+"\n")
	team.Condition(guest, "Ready", true)
	reader := team.Start(team.Pod("reader", "g", unprivileged))
	assert.Equal(t, "hello a-sub", reader.Run("echo $(ls /data) $(cat /data/hello)"))
	assert.NotContains(t, reader.Run("ls /data/.."), "hello")
	reader.CannotWrite("/data")
	assert.Empty(t, team.FusePods(t, "g"))
	var secrets corev1.SecretList
	require.NoError(t, rig.API.List(context.Background(), &secrets, client.InNamespace(team.Namespace)))
	assert.Len(t, secrets.Items, 1, "only the case's own Secret")
	dir.Fuse("d").Signal("sluice", syscall.SIGKILL)
	reader.Reads("/data/hello", "a-sub")
	dir.Refresh(t, owner)
	assert.Equal(t, []string{team.Namespace + "/g"}, owner.Status.DatasetRef)
	assert.ErrorContains(t,
		rig.API.Create(context.Background(), team.Pod("sidecar", "g", unprivileged, rig.WithSidecar)),
		"cannot leave its namespace")

	shareWith(dir, owner, "other")
	team.Condition(guest, "Ready", false, "NotShared")
	late := team.Pod("late", "g", unprivileged)
	team.Create(late)
	team.Event(late, "it is not shared with namespace "+team.Namespace)
	assert.Equal(t, "a-sub", reader.Run("cat /data/hello"))
	shareWith(dir, owner, "*")
	team.Await(late, "app").Reads("/data/hello", "a-sub")

	dir.Delete(owner)
	dir.Condition(owner, "Ready", false, "DeletionBlocked", team.Namespace+"/g")
	team.Delete(guest)
	team.Condition(guest, "Ready", false, "DeletionBlocked", "reader")
	team.Remove(reader.Pod, late, guest)
	dir.Gone(owner)
}

func TestAGuestWritesOnlyWhereItsOwnerCanAndStaysInItsPath(t *testing.T) {
	c := parallel(t)
	require.NoError(t, os.WriteFile(filepath.Join(c.Store.Dir, "a/sub/out.rclonelink"), []byte("../../b"), 0o644))
	owner, closed := rig.Writable(c.Dataset("d", "a", "b")), c.Dataset("closed", "a")
	owner.Spec.Mounts[1].ReadOnly, owner.Spec.SharedOptions["vfs-links"] = true, "true"
	c.Serve(owner, nil)
	c.Serve(closed, nil)
	c.Create(rig.Writable(c.Guest("whole", owner, "")), c.Guest("part", owner, "/a/sub"),
		c.Guest("link", owner, "/a/sub/out"), rig.Writable(c.Guest("eager", closed, "")))
	c.Create(c.Runtime("part", "")) // as Fluid makes for a guest

	whole := c.Start(c.Pod("whole", "whole"))
	whole.Run("echo -n new >/data/a/new")
	c.Store.Holds("a/new", "new")
	whole.CannotWrite("/data/b")
	c.Start(c.Pod("eager", "eager")).CannotWrite("/data/a")
	for _, part := range []rig.Container{
		c.Start(c.Pod("part", "part")), c.Start(c.Pod("sidecar", "part", rig.WithSidecar)),
	} {
		assert.Equal(t, "../../b a-sub", part.Run("echo $(readlink /data/out) $(cat /data/hello)"))
		_, err := part.Try("cat /data/out/hello")
		assert.ErrorContains(t, err, "No such file")
		part.CannotWrite("/data")
	}
	link := c.Pod("link", "link")
	c.Create(link)
	c.Event(link, "leads through a symlink")
}

func TestCyclesAndChainsOfGuestsAreNamed(t *testing.T) {
	c := parallel(t)
	named := func(name string) *v1alpha1.Dataset { return &v1alpha1.Dataset{ObjectMeta: c.Meta(name)} }
	for _, tc := range []struct{ guest, owner, reason string }{
		{"self", "self", "ReferenceCycle"}, {"ping", "pong", "OwnerMissing"}, {"pong", "ping", "ReferenceCycle"},
		{"tail", "ping", "ReferenceChain"},
	} {
		guest := c.Guest(tc.guest, named(tc.owner), "")
		c.Create(guest)
		c.Condition(guest, "Ready", false, tc.reason)
	}
	c.Condition(named("ping"), "Ready", false, "ReferenceCycle")
}

func TestAChartValueOpensSharing(t *testing.T) {
	rig.Upgrade(t, "sharing.requireConsent=false")
	dir, team := rig.New(t), rig.New(t)
	owner := dir.Dataset("d", "a")
	dir.Serve(owner, nil)
	guest := team.Guest("g", owner, "")
	team.Create(guest)
	team.Condition(guest, "Ready", true)
	shareWith(dir, owner, "")
	team.Condition(guest, "Ready", false, "NotShared")
	team.Gone(&corev1.PersistentVolumeClaim{ObjectMeta: team.Meta("g")})
}
