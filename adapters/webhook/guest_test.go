package webhook

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/mountmode"
)

func TestAHandWrittenVolumeOnAGuestKeepsItsOwnLimits(t *testing.T) {
	h := newHandler(t)
	for _, object := range []client.Object{
		&v1alpha1.Dataset{ObjectMeta: metav1.ObjectMeta{Namespace: "lab", Name: "guest"}, Spec: v1alpha1.DatasetSpec{
			Mounts:      []v1alpha1.Mount{{MountPoint: "dataset://lab/agent/a"}},
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany},
		}},
		&corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Namespace: "lab", Name: "part"},
			Spec:       corev1.PersistentVolumeClaimSpec{VolumeName: "part"},
		},
		&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "part"}, Spec: corev1.PersistentVolumeSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadOnlyMany},
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{
				Driver: mountmode.Driver, VolumeHandle: "part",
				VolumeAttributes: map[string]string{
					mountmode.AttributeRoot: "/mnt/thin/lab/guest/thin-fuse", mountmode.AttributeSubPath: "train",
				},
			}},
		}},
	} {
		require.NoError(t, h.Live.Create(t.Context(), object))
	}
	source, err := h.Claims("lab").Resolve(t.Context(), "part", true)
	require.NoError(t, err)
	assert.Equal(t, "/a/train", source.SubPath)
	assert.True(t, source.ReadOnly)
}
