package controller_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
)

// secretsOf maps the places where the FUSE container has Secrets to their names.
func secretsOf(pod *corev1.Pod) map[string]string {
	secrets := map[string]string{}
	for _, mount := range pod.Spec.Containers[0].VolumeMounts {
		for _, volume := range pod.Spec.Volumes {
			if volume.Name == mount.Name && volume.Secret != nil {
				secrets[mount.MountPath] = volume.Secret.SecretName
			}
		}
	}
	return secrets
}

// declareOverClaim makes a dataset whose source is a volume with its Secret in another namespace.
func (r *rig) declareOverClaim(policy string) (elsewhere *rig) {
	r.Helper()
	elsewhere = rigAt(r.T, unique(), "unused")
	r.profile.Spec.NodePublishSecretPolicy, r.dataset.Spec.Mounts[0].MountPoint = policy, "pvc://source"
	r.declare()
	r.awaitProblem(r.dataset, "SourceClaimUnusable", r.key.Namespace+"/source: create it")

	claim, volume := r.foreignPair("source", unique())
	volume.Spec.MountOptions = []string{"vers=4", "hard"}
	volume.Spec.CSI.VolumeAttributes = map[string]string{"server": "files.example.test"}
	volume.Spec.CSI.NodePublishSecretRef = &corev1.SecretReference{Namespace: elsewhere.key.Namespace, Name: "login"}
	r.create(claim, volume)
	r.awaitCondition(r.dataset, "Ready", "False", "SourceClaimUnusable", "to be bound")
	r.markBound(claim, volume)
	r.bind()
	return elsewhere
}

func TestSourceClaimWithoutItsSecret(t *testing.T) {
	r := newRig(t)
	elsewhere := r.declareOverClaim("NotMountNodePublishSecret")
	r.awaitReady()
	assert.JSONEq(t, `{"mounts":[{"mountPoint":"pvc://source","name":"photos"}],"accessModes":["ReadOnlyMany"],
		"targetPath":"/runtime-mnt/thin/`+r.key.String()+`/thin-fuse",
		"persistentVolumeAttrs":{"source":{"driver":"nfs.example.test","volumeHandle":"share",
		"volumeAttributes":{"server":"files.example.test"},
			"nodePublishSecretRef":{"name":"login","namespace":"`+elsewhere.key.Namespace+`"}}},
		"persistentVolumeMountOptions":{"source":["vers=4","hard"]}}`, r.configFile())
	r.read()
	assert.NotContains(t, secretsOf(await(r, r.fusePod())), "/etc/fluid/secrets/login")
}

func TestSourceClaimWithTheSecretOfTheDatasetsNamespace(t *testing.T) {
	r := newRig(t)
	elsewhere := r.declareOverClaim("MountNodePublishSecretIfExists")
	r.create(elsewhere.secret("login", map[string]string{"pass": mark}))
	r.awaitProblem(r.dataset, "SecretMissing", r.key.Namespace+"/login")
	r.create(r.secret("login", map[string]string{"pass": mark}))
	r.awaitReady()
	r.read()
	assert.Equal(t, "login", secretsOf(await(r, r.fusePod()))["/etc/fluid/secrets/login"])
	r.awaitGone(r.secret("data-thin-publish-secret", nil))
}

func TestSourceClaimWithACopyOfItsSecret(t *testing.T) {
	r := newRig(t)
	elsewhere := r.declareOverClaim("CopyNodePublishSecretAndMountIfNotExists")
	r.awaitProblem(r.dataset, "SecretMissing", elsewhere.key.Namespace+"/login")
	original := elsewhere.secret("login", map[string]string{"pass": mark + "-1"})
	copied := r.secret("data-thin-publish-secret", nil)
	r.create(original)
	r.awaitReady()
	assert.Equal(t, original.Data, await(r, copied).Data)
	r.read()
	assert.Equal(t, copied.Name, secretsOf(r.reportServing())["/etc/fluid/secrets/login"])

	r.edit(original, func() { original.Data["pass"] = []byte(mark + "-2") })
	await(r, copied, func(c *assert.CollectT, seen *corev1.Secret) { assert.Equal(c, original.Data, seen.Data) })

	r.remove(r.readerPod(), r.node, r.dataset)
	r.awaitGone(r.dataset, copied, r.nodeMount())
	assert.Equal(t, original.ResourceVersion, await(r, original).ResourceVersion)
	assert.Nil(t, await(r, &corev1.PersistentVolumeClaim{ObjectMeta: r.meta("source")}).DeletionTimestamp)
}
