package controller

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

const (
	// These list the keys that came from the metadata list, so that one dropped from the list can be removed.
	listedLabels      = fusepod.Prefix + "listed-labels"
	listedAnnotations = fusepod.Prefix + "listed-annotations"
)

// The claim has no owner reference: a foreground deletion of the Dataset would delete it from under its readers.
func (v *bindings) newClaim(want dataset.Volume) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: v.Key.Namespace, Name: v.Key.Name},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: accessModes(want.Spec), StorageClassName: new(datasets.StorageClass),
			VolumeName: v.Key.VolumeName(), Resources: corev1.VolumeResourceRequirements{Requests: storage(want.Spec)},
		},
	}
	v.labelClaim(&claim.ObjectMeta, want)
	return claim
}

func (v *bindings) newVolume(want dataset.Volume) *corev1.PersistentVolume {
	volume := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: v.Key.VolumeName()},
		Spec: corev1.PersistentVolumeSpec{
			AccessModes: accessModes(want.Spec), StorageClassName: datasets.StorageClass, Capacity: storage(want.Spec),
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimRetain,
			NodeAffinity:                  nodeAffinity(want.Spec.NodeSelector),
			ClaimRef: &corev1.ObjectReference{
				APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: v.Key.Namespace, Name: v.Key.Name,
				UID: v.claim.UID,
			},
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				CSI: &corev1.CSIPersistentVolumeSource{
					Driver: mountmode.Driver, VolumeHandle: v.Key.VolumeName(), VolumeAttributes: want.Attributes,
				},
			},
		},
	}
	v.labelVolume(&volume.ObjectMeta, want)
	return volume
}

func (v *bindings) labelClaim(meta *metav1.ObjectMeta, want dataset.Volume) {
	v.label(meta, want, ptr.Deref(want.Metadata, dataset.VolumeMetadata{}).Claim)
}

func (v *bindings) labelVolume(meta *metav1.ObjectMeta, want dataset.Volume) {
	v.label(meta, want, ptr.Deref(want.Metadata, dataset.VolumeMetadata{}).Volume)
}

// label gives an object our keys and the listed ones, and leaves all others alone.
func (v *bindings) label(meta *metav1.ObjectMeta, want dataset.Volume, listed dataset.Metadata) {
	uid := string(v.Dataset.UID)
	fluid := dataset.Metadata{
		Labels: dataset.Overlay(want.Labels, map[string]string{
			v.Key.ID("fluid.io/s-", uid): "true", fusepod.DatasetIDLabel: v.Key.ID("", uid),
		}),
		Annotations: map[string]string{"CreatedBy": "fluid"},
	}
	if want.Metadata == nil {
		meta.Labels, meta.Annotations = dataset.Overlay(fluid.Labels, meta.Labels),
			dataset.Overlay(fluid.Annotations, meta.Annotations)
	} else {
		meta.Labels = relist(meta.Labels, meta.Annotations[listedLabels], fluid.Labels, listed.Labels)
		meta.Annotations = relist(meta.Annotations, meta.Annotations[listedAnnotations], fluid.Annotations,
			listed.Annotations)
		listKeys(meta.Annotations, listedLabels, listed.Labels)
		listKeys(meta.Annotations, listedAnnotations, listed.Annotations)
	}
	meta.Labels[fusepod.DatasetLabel] = v.Key.Name
}

func relist(current map[string]string, formerKeys string, defaults, listed map[string]string) map[string]string {
	kept := maps.Clone(current)
	for key := range strings.SplitSeq(formerKeys, ",") {
		delete(kept, key)
	}
	return dataset.Overlay(kept, defaults, listed)
}

func listKeys(annotations map[string]string, annotation string, listed map[string]string) {
	delete(annotations, annotation)
	if len(listed) > 0 {
		annotations[annotation] = strings.Join(slices.Sorted(maps.Keys(listed)), ",")
	}
}

func sameClaimSpec(a, b *corev1.PersistentVolumeClaim) bool {
	return slices.Equal(a.Spec.AccessModes, b.Spec.AccessModes) &&
		equality.Semantic.DeepEqual(a.Spec.Resources, b.Spec.Resources)
}

func sameVolumeSpec(a, b *corev1.PersistentVolume) bool {
	same := func(attribute string) bool {
		return a.Spec.CSI.VolumeAttributes[attribute] == b.Spec.CSI.VolumeAttributes[attribute]
	}
	return equality.Semantic.DeepEqual(a.Spec.NodeAffinity, b.Spec.NodeAffinity) && same(mountmode.AttributeRoot) &&
		same(mountmode.AttributeSubPath)
}

func accessModes(spec dataset.VolumeSpec) []corev1.PersistentVolumeAccessMode {
	var modes []corev1.PersistentVolumeAccessMode
	for _, mode := range spec.AccessModes {
		modes = append(modes, corev1.PersistentVolumeAccessMode(mode))
	}
	return modes
}

func storage(spec dataset.VolumeSpec) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(spec.Size)}
}

func nodeAffinity(selector map[string]string) *corev1.VolumeNodeAffinity {
	if len(selector) == 0 {
		return nil
	}
	var term corev1.NodeSelectorTerm
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		term.MatchExpressions = append(term.MatchExpressions,
			corev1.NodeSelectorRequirement{
				Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{selector[key]},
			})
	}
	return &corev1.VolumeNodeAffinity{
		Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
	}
}
