package e2e

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/tests/e2e/rig"
)

// All faults are made first and ripen together. Each pod is named after its fault.
func TestWhyFindsTheFirstRealCause(t *testing.T) {
	c, strict := parallel(t), rig.New(t)
	strict.Enforce("baseline")
	selfMounting := c.SelfMounting("foreground")
	c.Create(selfMounting, c.Secret("wrong", rig.Key{Access: "first", Secret: c.Password}))
	declare := func(
		name string, change func(*v1alpha1.Dataset, *v1alpha1.ThinRuntime), podChanges ...func(*corev1.Pod),
	) {
		dataset, runtime := c.Dataset(name, "a"), c.Runtime(name, "s3")
		change(dataset, runtime)
		c.Create(dataset, runtime)
		if len(podChanges) > 0 { // the webhook refuses a pod whose dataset is not bound
			c.Condition(dataset, "Ready", true)
		}
		c.Create(c.Pod(name, name, podChanges...))
	}
	exits := func(_ *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) {
		r.Spec.ProfileName = selfMounting.Name
		r.Spec.Fuse.Command = []string{"sh", "-c", "echo MARK''ED | tee /dev/termination-log; exit 7"}
	}
	wrongKeys := func(d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) {
		d.Spec.SharedEncryptOptions = rig.KeysFrom("wrong")
	}
	elsewhere := func(_ *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.NodeSelector = map[string]string{corev1.LabelHostname: rig.Node2}
	}
	declare("sidecar-keys", wrongKeys, rig.WithSidecar)
	declare("sidecar", exits, rig.WithSidecar)
	declare("healthy", func(d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) {
		d.Annotations = map[string]string{"sluice.dev/share-with": strict.Namespace}
	}, rig.On(rig.Node1))
	declare("no-profile", func(_ *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) { r.Spec.ProfileName = "absent" })
	declare("no-secret", func(d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) {
		d.Spec.SharedEncryptOptions = rig.KeysFrom("absent")
	})
	declare("wrong-keys", wrongKeys)
	declare("no-bucket", func(d *v1alpha1.Dataset, _ *v1alpha1.ThinRuntime) { d.Spec.Mounts = rig.Mounts("absent") })
	declare("no-image", func(_ *v1alpha1.Dataset, r *v1alpha1.ThinRuntime) {
		r.Spec.Fuse.Image, r.Spec.Fuse.ImagePullPolicy = "localhost/missing:1", "Never"
	})
	declare("client-exits", exits)
	declare("not-selected", elsewhere)
	c.Create(c.Pod("no-claim", "absent"), c.Dataset("no-runtime", "a"), c.Pod("no-runtime", "no-runtime"),
		c.Pod("second-node", "no-image", rig.On(rig.Node2)), c.Pod("no-sub-path", "healthy", rig.SubPath("a/absent")),
		c.Pod("crashes", "healthy", rig.Once, rig.Running("echo MARK''ED | tee /dev/termination-log; exit 3")),
		c.Pod("twice", "healthy", func(pod *corev1.Pod) {
			pod.Spec.Volumes = append(pod.Spec.Volumes,
				corev1.Volume{Name: "again", VolumeSource: pod.Spec.Volumes[0].VolumeSource})
			mounts := &pod.Spec.Containers[0].VolumeMounts
			*mounts = append(*mounts, corev1.VolumeMount{Name: "again", MountPath: "/again"})
		}),
		c.Pod("no-room", "healthy", rig.On("absent")))
	strict.Create(strict.Dataset("pod-security", "a"), strict.Runtime("pod-security", selfMounting.Name),
		strict.Pod("pod-security", "pod-security"))
	refer := func(from *rig.Case, name, owner, subPath string) {
		from.Create(from.Guest(name, c.Dataset(owner), subPath), from.Pod(name, name))
	}
	refer(strict, "no-consent", "no-secret", "")
	refer(strict, "guest", "healthy", "/a")
	refer(strict, "no-guest-path", "healthy", "/a/absent")
	refer(c, "owner-fails", "wrong-keys", "")
	tenants := map[*rig.Case]string{c: c.Tenant(), strict: strict.Tenant()}

	for _, tc := range []struct {
		in          *rig.Case
		pod         string
		verdict     diagnosis.Verdict
		reason      fault.Reason
		cause, next string
	}{
		{c, "no-claim", diagnosis.Blocked, "ClaimMissing", "no claim absent", "correct claimName"},
		{c, "no-runtime", diagnosis.Blocked, "RuntimeMissing", "no runtime", "create a ThinRuntime"},
		{c, "no-profile", diagnosis.Blocked, "ProfileMissing", `"absent" does not exist`, "spec.profileName"},
		{c, "no-secret", diagnosis.Blocked, "SecretMissing", "/absent", "create it"},
		{c, "wrong-keys", diagnosis.Blocked, "MountFailed", `mount "a"`, "/wrong"},
		{c, "no-bucket", diagnosis.Blocked, "MountFailed", `mount "absent"`, "the source does not exist"},
		{c, "no-image", diagnosis.Blocked, "ImagePullFailed", "localhost/missing:1", "imagePullSecrets"},
		{c, "second-node", diagnosis.Blocked, "ImagePullFailed", "on node node2", "imagePullSecrets"},
		{c, "client-exits", diagnosis.Blocked, "ClientExited", "status 7", "kubectl logs"},
		{c, "not-selected", diagnosis.Blocked, "NodeNotSelected", "fuse.nodeSelector", "label a node"},
		{c, "no-sub-path", diagnosis.Blocked, "SubPathMissing", "container app", "correct subPath"},
		{c, "sidecar", diagnosis.Blocked, "SidecarFailed", "fluid-fuse-0", "-c fluid-fuse-0"},
		{c, "owner-fails", diagnosis.Blocked, "MountFailed", `mount "a"`, "/wrong"},
		{strict, "pod-security", diagnosis.Blocked, "FusePodRefused", "violates PodSecurity", "dataset://"},
		{strict, "no-consent", diagnosis.Blocked, "NotShared", "is not shared", "sluice.dev/share-with"},
		{strict, "no-guest-path", diagnosis.Blocked, "SubPathMissing", `"/a/absent"`, "dataset://"},
		{c, "sidecar-keys", diagnosis.Blocked, "SidecarFailed", "fluid-fuse-0", "the client's error"},
		{c, "twice", diagnosis.Blocked, "ClaimNamedTwice", "claim healthy", "one volume for the claim"},
		{c, "crashes", diagnosis.Unrelated, "ContainerFailed", "status 3", "kubectl logs"},
		{c, "no-room", diagnosis.Unrelated, "Unschedulable", "fits no node", "kubectl describe"},
		{c, "healthy", diagnosis.Healthy, "", "", ""},
		{strict, "guest", diagnosis.Healthy, "", "", ""},
	} {
		t.Run(tc.pod, func(t *testing.T) {
			for _, user := range []string{"--as=", tenants[tc.in]} {
				rig.Eventually(t, func(t *assert.CollectT) {
					ran := tc.in.Sluice(t, "why", tc.pod, "-o", "json", user)
					var answer diagnosis.Answer
					require.NoError(t, json.Unmarshal([]byte(ran.Out), &answer), ran.Err)
					assert.Equal(t, tc.verdict, answer.Verdict, ran.Out)
					assert.Equal(t, tc.reason, answer.Reason)
					assert.Contains(t, answer.Cause, tc.cause)
					assert.Contains(t, answer.Next, tc.next)
					assert.Equal(t, map[bool]int{true: 0, false: 1}[tc.verdict == diagnosis.Healthy], ran.Code)
				})
			}
			assert.Contains(t, tc.in.Sluice(t, "why", tc.pod).Out, tc.next)
		})
	}
	assert.Contains(t, c.Sluice(t, "why", "pod/healthy", tenants[c]).Out, "Not allowed to read: NodeMounts.")
	assert.Equal(t, 2, c.Sluice(t, "why", "absent").Code)
	assert.Contains(t, strict.Sluice(t, "why", "guest", tenants[c]).Err, "you may not read pod")
	assert.Equal(t, 1, c.Sluice(t, "status").Code)
}
