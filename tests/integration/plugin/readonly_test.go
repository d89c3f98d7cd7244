package plugin_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/tests/integration/harness"
)

func (n *node) assertMethod(target, method string) {
	n.Helper()
	info, err := os.Lstat(target)
	require.NoError(n, err)
	assert.Equal(n, method == "symlink", info.Mode()&os.ModeSymlink != 0, "%s is %s", target, info.Mode())
}

// askedByPod makes a pod whose only mount of the claim is read-only. kubelet does not pass that on.
func askedByPod(d *served, r *request) {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: d.key.Namespace, Name: "reader"}, Spec: corev1.PodSpec{
		Containers: []corev1.Container{
			{
				Name: "reader", Image: "reader",
				VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data", ReadOnly: true}},
			},
		},
		Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: d.key.Name},
		}}},
	}}
	require.NoError(d, d.api.Create(d.Context(), pod))
	r.VolumeContext["csi.storage.k8s.io/pod.namespace"] = pod.Namespace
	r.VolumeContext["csi.storage.k8s.io/pod.name"] = pod.Name
	r.VolumeContext["csi.storage.k8s.io/pod.uid"] = string(pod.UID)
}

func TestReadOnlyViewOfAWritableDataset(t *testing.T) {
	t.Parallel()
	for _, method := range methods {
		t.Run(method, func(t *testing.T) {
			d := newNode(t).createNodeMount("data", "tmpfs", by(method))
			d.mountTmpfs(d.root, "root")
			d.mountTmpfs(filepath.Join(d.root, "early"), "early")
			byMode, byFlag, byPod := d.request(), d.request(), d.request()
			byMode.VolumeCapability.AccessMode.Mode = csi.VolumeCapability_AccessMode_MULTI_NODE_READER_ONLY
			byFlag.Readonly = true
			askedByPod(d, byPod)
			const writer = "writer"
			targets := map[string]string{
				"mode": d.publish(byMode), "flag": d.publish(byFlag), "pod": d.publish(byPod),
				writer: d.publish(d.request()),
			}
			d.mountTmpfs(filepath.Join(d.root, "late"), "late")

			for name, target := range targets {
				d.assertMethod(target, method)
				d.awaitReads(filepath.Join(target, "late"), "late")
				for _, dir := range []string{".", "early", "late"} {
					if err := write(filepath.Join(target, dir)); name == writer {
						assert.NoError(t, err, dir)
					} else {
						assert.ErrorIs(t, err, syscall.EROFS, "%s, by %s", dir, name)
					}
				}
			}
		})
	}
}

func TestReadOnlyDatasetHoldsEvenIfTheClientAndTheRequestAllowWrites(t *testing.T) {
	t.Parallel()
	for _, method := range methods {
		t.Run(method, func(t *testing.T) {
			d := newNode(t).createNodeMount("data", "rclone", by(method),
				func(spec *record.Spec) { spec.ReadOnly = true })
			d.mountFUSE(filepath.Join(d.root, "early"), "early")
			target := d.publish(d.request())
			d.mountFUSE(filepath.Join(d.root, "late"), "late")
			d.awaitReads(filepath.Join(target, "late"), "late")
			for _, dir := range []string{"early", "late"} {
				assert.ErrorIs(t, write(filepath.Join(target, dir)), syscall.EROFS, dir)
			}
			// Some container runtimes clear a view's flag, so the file system itself must refuse.
			harness.Eventually(t, func(c *assert.CollectT) {
				assert.ErrorIs(c, write(filepath.Join(d.root, "early")), syscall.EROFS)
				assert.ErrorIs(c, write(filepath.Join(d.root, "late")), syscall.EROFS)
			})
		})
	}
}

func TestWriteToABareRootNeverLandsOnTheDisk(t *testing.T) {
	n := newNode(t)
	for _, method := range methods {
		d := n.createNodeMount(strings.ToLower(method), "tmpfs", by(method))
		n.mountTmpfs(filepath.Join(d.root, "a"), "a")
		target := n.publish(d.request())
		assert.ErrorIs(t, write(target), syscall.EROFS, method)
		assert.NoError(t, write(filepath.Join(target, "a")), method)
		assert.NoError(t, write(d.root), "the client must still be able to make mount points")
	}
}

func TestSymlinkByTheChartOrByAnAttribute(t *testing.T) {
	t.Parallel()
	t.Run("chart", func(t *testing.T) {
		d := newNode(t, "--publish-method=symlink").createNodeMount("data", "tmpfs", by("bindMount"))
		d.mountTmpfs(d.root, "root")
		d.assertMethod(d.publish(d.request()), "symlink")
	})
	t.Run("attribute", func(t *testing.T) {
		d := newNode(t).createNodeMount("data", "tmpfs", by("bindMount"))
		d.mountTmpfs(d.root, "root")
		d.hello(filepath.Join(d.root, "part"), "part")
		r := d.request()
		r.VolumeId = "by-hand"
		r.VolumeContext["node_publish_method"] = "symlink"
		r.VolumeContext["fluid_sub_path"] = "part"
		d.assertMethod(d.publish(r), "symlink")
		d.reads(r.GetTargetPath(), "part")
	})
}
