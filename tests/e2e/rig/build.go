package rig

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// Each builder returns a valid object, so that a test's changes mark what it is about.

// Secret holds a key with trailing newlines, as echo writes it.
func (c *Case) Secret(name string, key Key) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: c.Meta(name), Data: KeyData(key)}
}

// KeyData is a Secret's data for the key.
func KeyData(key Key) map[string][]byte {
	return map[string][]byte{"access-key": []byte(key.Access + "\n"), "secret-key": []byte(key.Secret + "\n")}
}

// KeysFrom returns the encrypt options that read a key from the Secret.
func KeysFrom(secret string) []v1alpha1.EncryptOption {
	return []v1alpha1.EncryptOption{FromSecret("access-key", secret), FromSecret("secret-key", secret)}
}

// FromSecret returns an encrypt option that reads the Secret's key of the same name.
func FromSecret(name, secret string) v1alpha1.EncryptOption {
	return v1alpha1.EncryptOption{
		Name: name, ValueFrom: v1alpha1.EncryptOptionSource{
			SecretKeyRef: v1alpha1.SecretKeySelector{Name: secret, Key: name},
		},
	}
}

// Mounts returns one mount for each bucket, named after it.
func Mounts(buckets ...string) []v1alpha1.Mount {
	var mounts []v1alpha1.Mount
	for _, bucket := range buckets {
		mounts = append(mounts, v1alpha1.Mount{Name: bucket, MountPoint: "s3://" + bucket})
	}
	return mounts
}

// Dataset returns a read-only Dataset of the store's buckets.
func (c *Case) Dataset(name string, buckets ...string) *v1alpha1.Dataset {
	return &v1alpha1.Dataset{ObjectMeta: c.Meta(name), Spec: v1alpha1.DatasetSpec{
		Mounts: Mounts(buckets...), SharedOptions: map[string]string{"endpoint": c.Store.Endpoint()},
		SharedEncryptOptions: KeysFrom("keys"),
	}}
}

// Writable makes the Dataset writable.
func Writable(dataset *v1alpha1.Dataset) *v1alpha1.Dataset {
	dataset.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany}
	return dataset
}

// Runtime returns a ThinRuntime.
func (c *Case) Runtime(name, profile string) *v1alpha1.ThinRuntime {
	return &v1alpha1.ThinRuntime{ObjectMeta: c.Meta(name), Spec: v1alpha1.ThinRuntimeSpec{ProfileName: profile}}
}

// SelfMounting returns a profile for a mode of testdata/self-mount.
func (c *Case) SelfMounting(mode string) *v1alpha1.ThinRuntimeProfile {
	profile := c.profile(mode, ToolboxImage)
	profile.Spec.FileSystemType = "rclone"
	profile.Spec.Fuse.Command = []string{"bash", "/usr/local/bin/self-mount", mode}
	return profile
}

// AgentRun returns a profile that the agent runs, in an image with no shell.
func (c *Case) AgentRun(client v1alpha1.Client) *v1alpha1.ThinRuntimeProfile {
	profile := c.profile("agent", ClientsImage)
	profile.Spec.Client = &client
	return profile
}

func (c *Case) profile(suffix, image string) *v1alpha1.ThinRuntimeProfile {
	profile := &v1alpha1.ThinRuntimeProfile{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace + "-" + suffix}}
	profile.Spec.Fuse.Image = image
	return profile
}

// Serve creates the profile, the Dataset and a runtime with the changes, and waits until the Dataset is ready.
// A nil profile stands for the chart's s3.
func (c *Case) Serve(
	dataset *v1alpha1.Dataset, profile *v1alpha1.ThinRuntimeProfile, changes ...func(*v1alpha1.ThinRuntime),
) *v1alpha1.ThinRuntime {
	c.T.Helper()
	runtime := c.Runtime(dataset.Name, "s3")
	if profile != nil {
		runtime.Spec.ProfileName = profile.Name
		if profile.UID == "" {
			c.Create(profile)
		}
	}
	for _, change := range changes {
		change(runtime)
	}
	c.Create(dataset, runtime)
	c.Condition(dataset, "Ready", true)
	return runtime
}

// Annotate returns a change that sets an annotation of the runtime.
func Annotate(key, value string) func(*v1alpha1.ThinRuntime) {
	return func(runtime *v1alpha1.ThinRuntime) { metav1.SetMetaDataAnnotation(&runtime.ObjectMeta, key, value) }
}

// BySymlink asks for symlink publishing, in the spelling of older manifests.
var BySymlink = Annotate("data.fluid.io/metadataList",
	`[{"Labels":{"fluid.io/node-puhlish-method":"symlink"},"selector":{"kind":"PersistentVolume"}}]`)

// Pod returns a pod on node1 whose container "app" has the claim at /data, and does nothing.
func (c *Case) Pod(name, claim string, changes ...func(*corev1.Pod)) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: c.Meta(name), Spec: corev1.PodSpec{
		TerminationGracePeriodSeconds: new(int64(5)), AutomountServiceAccountToken: new(false),
		Volumes: []corev1.Volume{
			{
				Name: "data", VolumeSource: corev1.VolumeSource{
					PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
				},
			},
		},
		Containers: []corev1.Container{
			{Name: "app", Image: ReaderImage, VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data"}}},
		},
	}}
	if c.restricted {
		Restricted(pod)
	}
	for _, change := range append([]func(*corev1.Pod){On(Node1), Running("trap 'exit 0' TERM; sleep infinity & wait")},
		changes...) {
		change(pod)
	}
	return pod
}

// On puts the pod on a node.
func On(node string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) { pod.Spec.NodeSelector = map[string]string{corev1.LabelHostname: node} }
}

// Running gives the pod a script.
func Running(script string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) { pod.Spec.Containers[0].Command = []string{"sh", "-c", script} }
}

// WithTools gives the pod the ToolsImage.
func WithTools(pod *corev1.Pod) { pod.Spec.Containers[0].Image = ToolsImage }

// SubPath mounts only a part of the claim.
func SubPath(path string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) { pod.Spec.Containers[0].VolumeMounts[0].SubPath = path }
}

// ReadOnlyMount sets readOnly on the container's mount.
func ReadOnlyMount(pod *corev1.Pod) { pod.Spec.Containers[0].VolumeMounts[0].ReadOnly = true }

// ReadOnlyClaim sets readOnly on the pod's volume.
func ReadOnlyClaim(pod *corev1.Pod) { pod.Spec.Volumes[0].PersistentVolumeClaim.ReadOnly = true }

// Propagating sets HostToContainer on the container's mount.
func Propagating(pod *corev1.Pod) {
	pod.Spec.Containers[0].VolumeMounts[0].MountPropagation = new(corev1.MountPropagationHostToContainer)
}

// Labelled sets a label on the pod.
func Labelled(key, value string) func(*corev1.Pod) {
	return func(pod *corev1.Pod) { metav1.SetMetaDataLabel(&pod.ObjectMeta, key, value) }
}

// WithSidecar asks for the Sidecar mount mode.
var WithSidecar = Labelled("serverless.fluid.io/inject", "true")

// Once lets the pod finish.
func Once(pod *corev1.Pod) { pod.Spec.RestartPolicy = corev1.RestartPolicyNever }
