package fusepod

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestRequestsAreLoweredToWhatTheNodeHasLeft(t *testing.T) {
	memory := func(size string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(size)}
	}
	pod := func(name string, r corev1.ResourceRequirements) corev1.Pod {
		p := corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Resources: r}}}}
		p.Name = name
		return p
	}
	for taken, want := range map[string]string{"100Mi": "128Mi", "1000Mi": "24Mi", "2Gi": "0"} {
		for _, own := range []corev1.ResourceRequirements{{Requests: memory("128Mi")}, {Limits: memory("128Mi")}} {
			fuse, ended := pod("fuse", own), pod("ended", corev1.ResourceRequirements{Requests: memory("1Gi")})
			ended.Status.Phase = corev1.PodSucceeded
			FitRequests(&fuse, memory("1Gi"), []corev1.Pod{
				pod("reader", corev1.ResourceRequirements{Requests: memory(taken)}), ended,
				pod("fuse", corev1.ResourceRequirements{Requests: memory("1Gi")}),
			})
			fitted := fuse.Spec.Containers[0].Resources
			asked := overlay(fitted.Limits, fitted.Requests)
			assert.Equal(t, want, asked.Memory().String(), taken)
		}
	}
}
