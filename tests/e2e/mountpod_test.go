package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func TestReadersOnANodeShareOneFusePod(t *testing.T) {
	c := parallel(t)
	dataset, profile := c.Dataset("d", "a"), c.SelfMounting("foreground")
	runtime := c.Runtime("d", profile.Name)
	c.Create(dataset)
	c.Condition(dataset, "Ready", false, "RuntimeMissing")
	assert.Equal(t, "NotBound", dataset.Status.Phase)
	c.Create(runtime)
	c.Condition(dataset, "Ready", false, "ProfileMissing", profile.Name)
	c.Event(dataset, "ProfileMissing")
	c.Create(profile)
	rig.Kubectl(t, "-n", c.Namespace, "wait", "--for=condition=Ready", "dataset/d", "--timeout", rig.Patience.String())
	assert.Contains(t, rig.Kubectl(t, "-n", c.Namespace, "get", "dataset"), "Bound")
	assert.Empty(t, c.FusePods(t, "d"))

	for _, name := range []string{"one", "two"} {
		reader := c.Start(c.Pod(name, "d"))
		assert.Equal(t, "a", reader.Run("cat /data/hello"))
		reader.CannotWrite("/data")
	}
	assert.Equal(t, rig.Node1, c.Fuse("d").Spec.NodeName)
	assert.Equal(t, "a", c.Start(c.Pod("three", "d", rig.On(rig.Node2))).Run("cat /data/hello"))
	rig.Eventually(t, func(t *assert.CollectT) {
		c.Refresh(t, runtime)
		assert.EqualValues(t, 2, runtime.Status.FuseNumberReady)
	})
	assert.Len(t, c.FusePods(t, "d"), 2)
	c.Refresh(t, dataset)
	assert.Equal(t, []int64{1, 1}, []int64{dataset.Generation, runtime.Generation}, "a spec was written")
}

func TestASelfMountingImageGetsItsContract(t *testing.T) {
	c := parallel(t)
	hostDir := "/var/" + c.Namespace
	require.NoError(t, os.MkdirAll(rig.NodePath(t, rig.Node1, hostDir), 0o755))
	require.NoError(t, os.WriteFile(rig.NodePath(t, rig.Node1, hostDir+"/note"), []byte("from the host"), 0o644))
	dataset, profile := c.Dataset("d", "a"), c.SelfMounting("foreground")
	dataset.Spec.Mounts[0].Options = map[string]string{
		"fluid.fuse.hostvolume": hostDir + ":/host", "odd": `a&b "$(id)"`,
	}
	profile.Spec.Fuse.Options = map[string]string{"kept": "", "both": "profile"}
	profile.Spec.Fuse.Env = []corev1.EnvVar{{Name: "LAYER", Value: "profile"}}
	c.Serve(dataset, profile, func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.Options = map[string]string{"both": "$(FLUID_RUNTIME_NS)$$"}
		r.Spec.Fuse.Env = []corev1.EnvVar{{Name: "LAYER", Value: "$(LAYER)+runtime"}}
		r.Spec.TieredStore.Levels = []v1alpha1.Level{{MediumType: "SSD", Path: hostDir + "/cache"}}
	})
	c.Start(c.Pod("reader", "d"))
	fuse, root := c.Fuse("d"), "/runtime-mnt/thin/"+c.Namespace+"/d/thin-fuse"

	config := fuse.Run("cat /etc/fluid/config/config.json")
	assert.NotContains(t, config, "\n")
	assert.JSONEq(t, fmt.Sprintf(`{"mounts":[{"mountPoint":"s3://a","name":"a","options":{
		"endpoint":%q,"fluid.fuse.hostvolume":%q,"odd":"a&b \"$(id)\"",
		"access-key":"/etc/fluid/secrets/keys/access-key","secret-key":"/etc/fluid/secrets/keys/secret-key"}}],
		"targetPath":%q,"runtimeOptions":{"both":"$(FLUID_RUNTIME_NS)$$"},"accessModes":["ReadOnlyMany"]}`,
		c.Store.Endpoint(), hostDir+":/host", root), config)
	assert.Equal(t, config, fuse.Run("cat /etc/fluid/config.json"))
	assert.Equal(t, []string{"thin", c.Namespace, "d", root, "both=$(FLUID_RUNTIME_NS)$$,kept,ro", "profile+runtime"},
		strings.Fields(fuse.Run(
			`echo $FLUID_RUNTIME_TYPE $FLUID_RUNTIME_NS $FLUID_RUNTIME_NAME $MOUNT_POINT $MOUNT_OPTIONS $LAYER`)))
	assert.Equal(t, "from the host", fuse.Run("cat /host/note"))
	fuse.Run("touch /etc/fluid/own-file " + hostDir + "/cache/block && test ! -e /var/run/secrets/kubernetes.io")
	assert.FileExists(t, rig.NodePath(t, rig.Node1, hostDir+"/cache/block"))
}

func TestAServiceAccountGivesTheFusePodAToken(t *testing.T) {
	c := parallel(t)
	c.Create(&corev1.ServiceAccount{ObjectMeta: c.Meta("storage")})
	c.Serve(c.Dataset("d", "a"), c.SelfMounting("foreground"), func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.ServiceAccountName, r.Spec.Fuse.NetworkMode = "storage", v1alpha1.ContainerNetwork
	})
	assert.Equal(t, "a", c.Start(c.Pod("reader", "d")).Run("cat /data/hello"))
	fuse := c.Fuse("d")
	assert.Equal(t, "storage", fuse.Spec.ServiceAccountName)
	assert.False(t, fuse.Spec.HostNetwork)
	fuse.Run("test -s /var/run/secrets/kubernetes.io/serviceaccount/token")
}

// handWritten makes a volume and a claim that Sluice did not.
func handWritten(c *rig.Case, name string, source corev1.CSIPersistentVolumeSource) {
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
	modes := []corev1.PersistentVolumeAccessMode{corev1.ReadOnlyMany}
	source.VolumeHandle = c.Namespace + "-" + name
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: source.VolumeHandle},
		Spec: corev1.PersistentVolumeSpec{
			Capacity: size, AccessModes: modes, MountOptions: []string{"hard"},
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &source},
		}}
	c.Create(volume, &corev1.PersistentVolumeClaim{ObjectMeta: c.Meta(name), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: modes, VolumeName: volume.Name, Resources: corev1.VolumeResourceRequirements{Requests: size},
	}})
	c.T.Cleanup(func() { c.Delete(volume) })
}

func TestASourceClaimIsDescribedToTheImage(t *testing.T) {
	c := parallel(t)
	handWritten(c, "source", corev1.CSIPersistentVolumeSource{
		Driver: "nas.example.test", NodePublishSecretRef: &corev1.SecretReference{Name: "nas", Namespace: c.Namespace},
	})
	c.Create(&corev1.Secret{ObjectMeta: c.Meta("nas"), StringData: map[string]string{"user": "nas-user"}})
	dataset, profile := c.Dataset("d", "a"), c.SelfMounting("foreground")
	dataset.Spec.Mounts = append(dataset.Spec.Mounts, v1alpha1.Mount{Name: "nas", MountPoint: "pvc://source"})
	profile.Spec.NodePublishSecretPolicy = "CopyNodePublishSecretAndMountIfNotExists"
	c.Serve(dataset, profile)
	c.Start(c.Pod("reader", "d"))
	assert.Equal(t, "nas.example.test\nhard\nnas-user", c.Fuse("d").Run(
		"jq -r '.persistentVolumeAttrs.source.driver, .persistentVolumeMountOptions.source[0]' "+
			"/etc/fluid/config/config.json; cat /etc/fluid/secrets/nas/user"))
}

func TestAHandWrittenVolumeShowsASubPath(t *testing.T) {
	c := parallel(t)
	c.Serve(c.Dataset("d", "a"), c.SelfMounting("foreground"))
	for name, root := range map[string]string{
		"part": "/runtime-mnt/thin/" + c.Namespace + "/d/thin-fuse", "outside": "/runtime-mnt/../etc",
	} {
		handWritten(c, name, corev1.CSIPersistentVolumeSource{Driver: "fuse.csi.fluid.io",
			VolumeAttributes: map[string]string{
				"fluid_path": root, "mount_type": "rclone", "fluid_sub_path": "sub", "node_publish_method": "symlink",
			}})
	}
	refused := c.Pod("refused", "outside")
	c.Create(refused)
	reader := c.Start(c.Pod("reader", "part"))
	assert.Equal(t, "a-sub", reader.Run("cat /data/hello"))
	assertSymlink(t, reader, c.Namespace+"-part")
	c.Event(refused, "volume attribute fluid_path must be /runtime-mnt/")
}

func assertSymlink(t *testing.T, reader rig.Container, volume string) {
	_, err := os.Readlink(rig.NodePath(t, reader.Spec.NodeName, rig.Target(reader.Pod, volume)))
	assert.NoError(t, err, "the target is not a symlink")
}

func TestTheLongestNamesWork(t *testing.T) {
	t.Parallel()
	c := rig.New(t)
	long := rig.NewIn(t, c.Namespace+strings.Repeat("n", 63-len(c.Namespace)))
	name, secret := strings.Repeat("d", 63), strings.Repeat("s.", 126)+"s"
	dataset := long.Dataset(name, "a")
	dataset.Spec.SharedEncryptOptions = rig.KeysFrom(secret)
	long.Create(long.Secret(secret, long.Store.Key))
	long.Serve(dataset, c.SelfMounting("foreground"))
	assert.Equal(t, "a", long.Start(long.Pod("reader", name)).Run("cat /data/hello"))
}

func TestNamesThatJoinAlikeShareNothing(t *testing.T) {
	c := parallel(t)
	other := rig.NewIn(t, c.Namespace+"-x")
	c.Serve(c.Dataset("x-y", "a"), nil)
	other.Serve(other.Dataset("y", "b"), nil)
	assert.Equal(t, "a", c.Start(c.Pod("reader", "x-y")).Run("ls /data"))
	assert.Equal(t, "b", other.Start(other.Pod("reader", "y")).Run("ls /data"))
}
