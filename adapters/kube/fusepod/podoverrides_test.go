package fusepod_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/engine"
)

func exec(command string) *corev1.LifecycleHandler {
	return &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: strings.Fields(command)}}
}

// filled has every pass-through field set to something that names its owner.
func filled(owner string, number int32) fusepod.Layer {
	amount := *resource.NewQuantity(int64(number), resource.DecimalSI)
	return fusepod.Layer{
		Volumes: []corev1.Volume{claimVolume(owner, owner), claimVolume(owner+"-unused", "unused")},
		Fuse: v1alpha1.ThinFuse{
			Lifecycle: &corev1.Lifecycle{PostStart: exec("greet " + owner), PreStop: exec("flush " + owner)},
			ThinContainer: v1alpha1.ThinContainer{
				Resources: corev1.ResourceRequirements{
					Requests: corev1.ResourceList{"cpu": amount}, Limits: corev1.ResourceList{"cpu": amount},
				},
				VolumeMounts: []corev1.VolumeMount{
					{Name: owner, MountPath: "/" + owner, SubPath: "dir", ReadOnly: true},
				},
				Env:            []corev1.EnvVar{{Name: owner, Value: "$(FLUID_RUNTIME_NS)"}},
				Ports:          []corev1.ContainerPort{{Name: owner, ContainerPort: number}},
				LivenessProbe:  &corev1.Probe{PeriodSeconds: number},
				ReadinessProbe: &corev1.Probe{TimeoutSeconds: number},
			},
		},
	}
}

func TestEveryFieldIsPassedThroughOrReadByARule(t *testing.T) {
	readByRules := []string{
		"Image", "ImageTag", "ImagePullPolicy", "ImagePullSecrets", "NodeSelector", "NetworkMode",
		"Command", "Args", "Options", "CleanPolicy", "PodMetadata", "ServiceAccountName", "PrestartNodeSelector",
	}
	value := reflect.ValueOf(filled("own", 1).Fuse)
	for _, field := range reflect.VisibleFields(value.Type()) {
		assert.Equal(t, slices.Contains(readByRules, field.Name), value.FieldByIndex(field.Index).IsZero(),
			"add %s to one of the two", field.Name)
	}
}

func TestPassThroughFieldsReachThePodFromEitherLayer(t *testing.T) {
	layer := filled("own", 1)
	for _, change := range []func(*fixture){
		func(d *fixture) { d.profile = layer }, func(d *fixture) { d.runtime = layer },
	} {
		pod := render(t, change)
		c, want := pod.Spec.Containers[0], layer.Fuse
		assert.Equal(t, want.Resources, c.Resources)
		assert.Subset(t, c.VolumeMounts, want.VolumeMounts)
		assert.Subset(t, c.Env, want.Env, "the user's own references are kubelet's to expand")
		assert.Equal(t, want.Ports, c.Ports)
		assert.Equal(t, want.LivenessProbe, c.LivenessProbe)
		assert.Equal(t, want.ReadinessProbe, c.ReadinessProbe)
		assert.Equal(t, want.Lifecycle.PostStart, c.Lifecycle.PostStart)
		assert.Subset(t, c.Lifecycle.PreStop.Exec.Command, []string{"flush", "own"})
		assert.Contains(t, pod.Spec.Volumes, layer.Volumes[0])
		assert.NotContains(t, pod.Spec.Volumes, layer.Volumes[1], "a volume that nothing mounts is left out")
	}
}

func TestRuntimeIsLaidOverProfile(t *testing.T) {
	profile, runtime := filled("profile", 1), filled("runtime", 2)
	profile.Fuse.Resources.Limits["memory"] = resource.MustParse("1Gi")
	pod := render(t, func(d *fixture) {
		d.profile = profile
		d.runtime = runtime
		d.EnvBefore = []engine.Variable{{Name: "first"}}
		d.EnvLast = []engine.Variable{{Name: "last"}}
	})
	c := pod.Spec.Containers[0]
	assert.Equal(t, []string{"first", "profile", "runtime", "last"},
		[]string{c.Env[0].Name, c.Env[1].Name, c.Env[2].Name, c.Env[3].Name})
	assert.Equal(t, slices.Concat(profile.Fuse.Ports, runtime.Fuse.Ports), c.Ports)
	assert.Equal(t, slices.Concat(profile.Fuse.VolumeMounts, runtime.Fuse.VolumeMounts), c.VolumeMounts[:2])
	assert.Equal(t, []string{"2", "1Gi"}, []string{
		c.Resources.Limits.Cpu().String(), c.Resources.Limits.Memory().String(),
	})
	assert.Equal(t, runtime.Fuse.LivenessProbe, c.LivenessProbe)
	assert.Equal(t, runtime.Fuse.ReadinessProbe, c.ReadinessProbe)
	assert.NotContains(t, c.Lifecycle.PreStop.Exec.Command, "profile")
	assert.Equal(t, "1", profile.Fuse.Resources.Limits.Cpu().String(), "the profile is shared, and must not change")
}
