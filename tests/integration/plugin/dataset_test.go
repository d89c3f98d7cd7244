package plugin_test

import (
	"context"
	"os"
	"path/filepath"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/tests/integration/harness"
)

// served is a dataset on a node.
type served struct {
	*node
	key              dataset.Key
	datasetDir, root string
	nodeMount        *record.NodeMount
}

// plan returns a writable dataset of a self-mounting image, whose NodeMount does not exist yet.
func (n *node) plan(name, fileSystemType string) *served {
	d := &served{node: n, key: dataset.Key{Namespace: n.name, Name: name}, datasetDir: n.path("mnt/thin", n.name, name)}
	d.root = filepath.Join(d.datasetDir, "thin-fuse")
	d.nodeMount = &record.NodeMount{
		ObjectMeta: metav1.ObjectMeta{
			Name: d.key.NodeMountName(n.name), Labels: map[string]string{record.NodeLabel: dataset.NodeDigest(n.name)},
		},
		Spec: record.Spec{
			NodeName: n.name, Namespace: n.name, Dataset: name, Engine: "thin", ConfigRevision: "first",
			Pod: record.Pod{UID: string(uuid.NewUUID()), FileSystemType: fileSystemType},
		},
	}
	return d
}

// createNodeMount makes the NodeMount, and waits until the plugin has answered it.
func (n *node) createNodeMount(name, fileSystemType string, edits ...func(*record.Spec)) *served {
	n.Helper()
	d := n.plan(name, fileSystemType)
	for _, edit := range edits {
		edit(&d.nodeMount.Spec)
	}
	require.NoError(n, n.api.Create(n.Context(), d.nodeMount))
	d.awaitStatus(func(c *assert.CollectT, status record.Status) { assert.NotEmpty(c, status.State) })
	return d
}

func by(method string) func(*record.Spec) {
	return func(spec *record.Spec) { spec.PublishMethod = method }
}

var methods = []string{"bindMount", "symlink"}

func (d *served) edit(change func(*record.Spec)) {
	d.Helper()
	before := d.nodeMount.DeepCopy()
	change(&d.nodeMount.Spec)
	require.NoError(d, d.api.Patch(d.Context(), d.nodeMount, client.MergeFrom(before)))
}

func (d *served) awaitStatus(check func(*assert.CollectT, record.Status)) {
	d.Helper()
	harness.Eventually(d.T, func(c *assert.CollectT) {
		var seen record.NodeMount
		require.NoError(c, d.api.Get(d.Context(), client.ObjectKeyFromObject(d.nodeMount), &seen))
		check(c, seen.Status)
	})
}

func (d *served) awaitState(state, detail string) {
	d.Helper()
	d.awaitStatus(func(c *assert.CollectT, status record.Status) {
		assert.Equal(c, state, status.State)
		assert.Contains(c, status.Detail, detail)
	})
}

func (d *served) stateFile(name string) string { return filepath.Join(d.datasetDir, ".sluice", name) }

func (d *served) attributes() map[string]string {
	return map[string]string{
		"fluid_path": d.root, "mount_type": d.nodeMount.Spec.Pod.FileSystemType, "runtime_namespace": d.key.Namespace,
		"runtime_name": d.key.Name,
	}
}

type request = csi.NodePublishVolumeRequest

// request is what kubelet sends for a new pod that may write.
func (d *served) request() *request {
	d.Helper()
	volumeDir := d.path("kubelet/pods", string(uuid.NewUUID()), "volumes/kubernetes.io~csi", d.key.VolumeName())
	require.NoError(d, os.MkdirAll(volumeDir, 0o750))
	return &request{
		VolumeId: d.key.VolumeName(), TargetPath: filepath.Join(volumeDir, "mount"), VolumeContext: d.attributes(),
		Secrets: map[string]string{"pass": mark},
		VolumeCapability: &csi.VolumeCapability{
			AccessType: &csi.VolumeCapability_Mount{Mount: &csi.VolumeCapability_MountVolume{}},
			AccessMode: &csi.VolumeCapability_AccessMode{Mode: csi.VolumeCapability_AccessMode_MULTI_NODE_MULTI_WRITER},
		},
	}
}

func (n *node) try(r *request) error {
	ctx, cancel := context.WithTimeout(n.Context(), harness.Patience)
	defer cancel()
	_, err := n.csi.NodePublishVolume(ctx, r)
	return err
}

// publish returns the target.
func (n *node) publish(r *request) string {
	n.Helper()
	require.NoError(n, n.try(r))
	return r.GetTargetPath()
}

// begin starts a publish, sees that it waits, and returns the function that collects its outcome.
func (n *node) begin(r *request) func() error {
	n.Helper()
	outcome := make(chan error, 1)
	go func() { outcome <- n.try(r) }()
	require.Never(n, func() bool { return len(outcome) > 0 }, harness.Glance, harness.Glance/10, "the call should wait")
	n.assertAbsent(n, r.GetTargetPath())
	return func() error { return <-outcome }
}

// assertWithheld is for causes that the plugin tells only when its long wait ends.
func (n *node) assertWithheld(r *request) {
	n.Helper()
	ctx, cancel := context.WithTimeout(n.Context(), harness.Glance)
	defer cancel()
	_, err := n.csi.NodePublishVolume(ctx, r)
	assert.Contains(n, []codes.Code{codes.DeadlineExceeded, codes.Unavailable}, status.Code(err), "got %v", err)
	n.assertAbsent(n, r.GetTargetPath())
}

func (n *node) assertRefused(r *request, code codes.Code, cause string) {
	n.Helper()
	err := n.try(r)
	assert.Equal(n, code, status.Code(err), "got %v", err)
	assert.ErrorContains(n, err, cause)
}

// unpublish calls twice, as kubelet may, and checks that nothing is left.
func (n *node) unpublish(target string) {
	n.Helper()
	for range 2 {
		ctx, cancel := context.WithTimeout(n.Context(), harness.Patience)
		_, err := n.csi.NodeUnpublishVolume(ctx, &csi.NodeUnpublishVolumeRequest{VolumeId: "any", TargetPath: target})
		cancel()
		require.NoError(n, err)
		n.assertAbsent(n, target)
	}
}
