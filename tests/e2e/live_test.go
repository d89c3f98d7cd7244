package e2e

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// holdOpen opens the file in a process that reads it only once /tmp/go exists, into /tmp/held.
func holdOpen(reader rig.Container, file string) {
	reader.Run("exec 3<" + file +
		"; (while [ ! -e /tmp/go ]; do sleep 0.1; done; cat <&3 >/tmp/held) >/dev/null 2>&1 &")
}

func presetDataset(c *rig.Case, preset string) *v1alpha1.Dataset {
	dataset := c.Dataset("d")
	switch preset {
	case "s3fs":
		dataset.Spec.SharedOptions["use_path_request_style"] = ""
	case "ossfs":
		dataset.Spec.SharedOptions = map[string]string{"oss-endpoint": c.Store.Endpoint(), "use_path_request_style": ""}
		for i := range dataset.Spec.SharedEncryptOptions {
			dataset.Spec.SharedEncryptOptions[i].Name = "oss-" + dataset.Spec.SharedEncryptOptions[i].Name
		}
		c.Store.Accept() // the server cannot check OSS signatures
	}
	return dataset
}

func TestLiveEditsReachAnUnmodifiedPod(t *testing.T) {
	t.Parallel()
	schemes := map[string]string{"rclone": "s3://", "s3fs": "s3://"}
	if rig.OSSFS() != "" {
		schemes["ossfs"] = "oss://"
	}
	for preset, scheme := range schemes {
		t.Run(preset, func(t *testing.T) {
			c := parallel(t)
			dataset := presetDataset(c, preset)
			c.Serve(dataset, c.AgentRun(v1alpha1.Client{Preset: preset}))
			reader := c.Start(c.Pod("reader", "d"))
			remote := c.Start(c.Pod("remote", "d", rig.On(rig.Node2), rig.Propagating))
			assert.Empty(t, reader.Run("ls /data"))
			fuses := c.FusePods(t, "d")
			set := func(namesAndBuckets ...string) {
				c.Edit(dataset, func() {
					dataset.Spec.Mounts = nil
					for i := 0; i < len(namesAndBuckets); i += 2 {
						dataset.Spec.Mounts = append(dataset.Spec.Mounts, v1alpha1.Mount{
							Name: namesAndBuckets[i], MountPoint: scheme + namesAndBuckets[i+1],
						})
					}
				})
			}
			// No waiting after the condition: it promises that every node serves.
			synced := func(script, want string) {
				t.Helper()
				c.Condition(dataset, "MountsSynced", true)
				assert.Equal(t, []string{want, want}, []string{reader.Run(script), remote.Run(script)})
			}

			set("x", "a", "y", "b")
			synced("cat /data/x/hello /data/y/hello", "ab")
			reader.CannotWrite("/data/x")
			reader.CannotWrite("/data")
			untouched := "grep ' /data/x ' /proc/self/mountinfo"
			before := reader.Run(untouched)

			holdOpen(reader, "/data/y/hello")
			set("x", "a", "y", "c")
			synced("cat /data/y/hello", "c")
			reader.Run("touch /tmp/go")
			reader.Reads("/tmp/held", "b")

			set("x", "a", "y", "nowhere", "z", "b")
			c.Condition(dataset, "MountsSynced", false, "MountFailed", `mount "y" on node node1`,
				"previous settings still serve")
			reader.Prints("cat /data/y/hello /data/z/hello", "cb")

			for _, bucket := range []string{"a", "b", "nowhere", "c", "b/sub"} {
				set("x", "a", "y", bucket)
			}
			synced("cat /data/y/hello; echo; ls /data", "b-sub\nx\ny")
			assert.Equal(t, before, reader.Run(untouched))

			c.Edit(dataset, func() {
				dataset.Spec.Mounts = []v1alpha1.Mount{{Name: "x", Path: "/", MountPoint: scheme + "c"}}
			})
			synced("cat /data/hello", "c")

			set()
			synced("ls /data; "+rig.MountCount, "1")
			for _, fuse := range fuses {
				rig.Eventually(t, func(t *assert.CollectT) {
					assert.Empty(t, rig.Processes(&fuse, preset), "a client was not let go")
				})
				c.Await(&fuse, "thin-fuse").Undisturbed()
			}
			reader.Undisturbed()
		})
	}
}

func TestAKeyCanBeRotatedAndTheOldOneRevoked(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"rclone", "s3fs"} {
		t.Run(preset, func(t *testing.T) {
			c := parallel(t)
			dataset, secret := presetDataset(c, preset), c.Secret("keys", rig.Key{})
			dataset.Spec.Mounts = rig.Mounts("a")
			c.Serve(dataset, c.AgentRun(v1alpha1.Client{Preset: preset}))
			reader := c.Start(c.Pod("reader", "d"))
			c.Condition(dataset, "MountsSynced", true)
			c.Refresh(t, secret)
			first := secret.ResourceVersion

			c.Edit(secret, func() {
				secret.Data = rig.KeyData(rig.Key{Access: c.Store.Key.Access, Secret: c.Store.NextKey.Secret})
			})
			c.Condition(dataset, "MountsSynced", false, "MountFailed", `mount "a" on node node1`)
			assert.Equal(t, first, dataset.Status.SecretVersions["keys"])
			assert.Equal(t, "a", reader.Run("cat /data/a/hello"))

			c.Edit(secret, func() { secret.Data = rig.KeyData(c.Store.NextKey) })
			rig.Kubectl(t, "-n", c.Namespace, "wait", "dataset/d",
				"--for=jsonpath={.status.secretVersions.keys}="+secret.ResourceVersion, "--timeout",
				rig.Patience.String())
			c.Store.Accept(c.Store.NextKey)
			assert.Equal(t, "a-sub", reader.Run("cat /data/a/sub/hello"))
		})
	}
}

func TestOneBadMountHoldsUpNoOther(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a", "nowhere", "b", "c")
	dataset.Spec.SharedOptions["dir-cache-time"] = "1s"
	dataset.Spec.Mounts[2].EncryptOptions = rig.KeysFrom("later")
	dataset.Spec.Mounts[3].Options = map[string]string{"log-file": "/etc/" + c.Namespace}
	c.Create(dataset, c.Runtime("d", "s3"))
	reader := c.Start(c.Pod("reader", "d"))
	assert.Equal(t, "a", reader.Run("ls /data"))
	c.Condition(dataset, "MountsSynced", false, "SecretMissing", "/later")

	c.Create(c.Secret("later", c.Store.NextKey))
	reader.Reads("/data/b/hello", "b")
	c.Condition(dataset, "MountsSynced", false, "MountRefused", `mount "c"`, "log-file")

	c.Edit(dataset, func() { dataset.Spec.Mounts[3].Options = nil })
	c.Condition(dataset, "MountsSynced", false, "MountFailed", `mount "nowhere" on node node1`)
	c.Condition(dataset, "Ready", false, "MountFailed")
	c.Store.Put("nowhere/hello", "made")
	reader.Prints("cat /data/c/hello /data/nowhere/hello", "cmade")
	c.Condition(dataset, "Ready", true)
}

func TestAWrongKeyIsTheReadersEventUntilItIsMended(t *testing.T) {
	c := parallel(t)
	secret := c.Secret("keys", rig.Key{})
	c.Edit(secret, func() { secret.Data["secret-key"] = []byte(c.Store.NextKey.Secret) })
	c.Serve(c.Dataset("d", "a"), nil)
	reader := c.Pod("reader", "d")
	c.Create(reader)
	c.Event(reader, "SignatureDoesNotMatch")
	c.Edit(secret, func() { secret.Data = rig.KeyData(c.Store.Key) })
	assert.Equal(t, "a", c.Await(reader, "app").Run("cat /data/a/hello"))
}

func TestWithNoKeysTheClientUsesItsEnvironment(t *testing.T) {
	c := parallel(t)
	dataset := c.Dataset("d", "a")
	dataset.Spec.SharedEncryptOptions = nil
	c.Create(&corev1.Secret{ObjectMeta: c.Meta("aws"), StringData: map[string]string{
		"AWS_ACCESS_KEY_ID": c.Store.Key.Access, "AWS_SECRET_ACCESS_KEY": c.Store.Key.Secret,
	}})
	c.Serve(dataset, nil, func(r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.Env = []corev1.EnvVar{{Name: "AWS_EC2_METADATA_DISABLED", Value: "true"}}
		for _, name := range []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"} {
			ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "aws"}, Key: name}
			r.Spec.Fuse.Env = append(r.Spec.Fuse.Env, corev1.EnvVar{
				Name: name, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: ref},
			})
		}
	})
	assert.Equal(t, "a", c.Start(c.Pod("reader", "d")).Run("cat /data/a/hello"))
}

func TestATemplateRunsSshfs(t *testing.T) {
	c := parallel(t)
	server := rig.ServeSFTP(t, c.Store.Dir)
	c.Create(&corev1.Secret{ObjectMeta: c.Meta("ssh"), Data: map[string][]byte{"private-key": server.PrivateKey}})
	profile := &v1alpha1.ThinRuntimeProfile{}
	rig.Example(t, "sshfs-profile.yaml", profile)
	c.Serve(&v1alpha1.Dataset{ObjectMeta: c.Meta("d"), Spec: v1alpha1.DatasetSpec{Mounts: []v1alpha1.Mount{{
		Name: "home", MountPoint: fmt.Sprintf("sshfs://user@%s:/b", rig.HostAddress),
		Options:        map[string]string{"port": server.Port, "known-hosts": "* " + server.HostKey},
		EncryptOptions: []v1alpha1.EncryptOption{rig.FromSecret("private-key", "ssh")},
	}}}}, c.AgentRun(*profile.Spec.Client))
	reader := c.Start(c.Pod("reader", "d"))
	assert.Equal(t, "b", reader.Run("cat /data/home/hello"))
	reader.CannotWrite("/data/home")
	c.Fuse("d").Signal("sshfs", syscall.SIGKILL)
	reader.Reads("/data/home/sub/hello", "b-sub")
}

func TestASelfMountingImageFollowsTheConfig(t *testing.T) {
	c := parallel(t)
	dataset, secret := c.Dataset("d", "a"), c.Secret("new", c.Store.NextKey)
	c.Serve(dataset, c.SelfMounting("follow"))
	reader := c.Start(c.Pod("reader", "d"))
	fuse := c.Fuse("d")

	c.Create(secret)
	c.Edit(dataset, func() {
		dataset.Spec.Mounts = rig.Mounts("a", "b")
		dataset.Spec.Mounts[1].EncryptOptions = rig.KeysFrom("new")
	})
	c.Condition(dataset, "MountsSynced", true)
	assert.Equal(t, "ab", reader.Run("cat /data/a/hello /data/b/hello"))
	c.Condition(dataset, "FuseUpToDate", true)

	for i, secret := range []*corev1.Secret{c.Secret("keys", rig.Key{}), secret} {
		c.Edit(secret, func() { secret.Data["access-key"] = []byte("rotated") })
		rig.Eventually(t, func(t *assert.CollectT) {
			c.Refresh(t, dataset)
			require.Equal(t, secret.ResourceVersion, dataset.Status.SecretVersions[secret.Name])
		})
		assert.Equal(t, "rotated",
			fuse.Run(fmt.Sprintf(`cat $(jq -r '.mounts[%d].options["access-key"]' /etc/fluid/config/config.json)`, i)))
	}

	c.Edit(dataset, func() { dataset.Spec.Mounts = nil })
	c.Condition(dataset, "MountsSynced", true)
	assert.Equal(t, "1", reader.Run(rig.MountCount))
	assert.Equal(t, "[]", fuse.Run("jq -c .mounts /etc/fluid/config/config.json"))
	c.Condition(dataset, "Ready", true)
	fuse.Undisturbed()
}
