package runtimes

import (
	"cmp"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine/class"
	"github.com/sluice/sluice/domain/fault"
)

// component lays the runtime's settings over one of the class's components.
func (spec *cacheSpec) component(
	role dataset.Role, defined v1alpha1.ComponentDefinition, own v1alpha1.CacheComponent,
) (class.Part, *corev1.PodSpec, *fault.Fault) {
	var template corev1.PodTemplateSpec
	err := yaml.UnmarshalStrict(defined.Template.Raw, &template)
	if err == nil && len(template.Spec.Containers) == 0 {
		err = errors.New("it has no container")
	}
	if err != nil {
		return class.Part{}, nil, fault.Invalid(dataset.ReasonInvalidRuntime,
			"topology.%s.template of class %q cannot be used: %.300s",
			role, spec.RuntimeClassName, err.Error()).Advise("correct the class")
	}
	pod, uses := &template.Spec, defined.Dependencies
	part := class.Part{
		Image: pod.Containers[0].Image, Version: imageOf(own.RuntimeVersion),
		PullSecrets:  names(slices.Concat(pod.ImagePullSecrets, spec.ImagePullSecrets)),
		Options:      dataset.Overlay(defined.Options, spec.Options, own.Options),
		NodeSelector: dataset.Overlay(pod.NodeSelector, own.NodeSelector),
		Metadata: dataset.Metadata{Labels: template.Labels, Annotations: template.Annotations}.
			With(dataset.Metadata(spec.PodMetadata)).With(dataset.Metadata(own.PodMetadata)),
		Service: defined.Service.Headless != nil,
		Secrets: cmp.Or(uses.SecretMount, &v1alpha1.SecretMount{Enabled: role != dataset.Client}).Enabled,
		Commands: admin.Commands{
			MountUFS:      commandOf(defined.ExecutionEntries.MountUFS),
			ReportSummary: commandOf(defined.ExecutionEntries.ReportSummary),
		},
	}
	for _, m := range uses.ExtraResources.ConfigMaps {
		part.ConfigMaps = append(part.ConfigMaps, class.ConfigMapMount{Name: m.Name, Path: m.MountPath})
	}
	return part, pod, spec.override(role, pod, own)
}

func (spec *cacheSpec) override(role dataset.Role, pod *corev1.PodSpec, own v1alpha1.CacheComponent) *fault.Fault {
	c := &pod.Containers[0]
	c.Env, pod.Tolerations = append(c.Env, own.Env...), append(pod.Tolerations, own.Tolerations...)
	if len(own.Args) > 0 {
		c.Args = own.Args
	}
	if len(own.Resources.Requests)+len(own.Resources.Limits) > 0 {
		c.Resources = own.Resources
	}
	for _, m := range own.VolumeMounts {
		isNamed := func(v corev1.Volume) bool { return v.Name == m.Name }
		c.VolumeMounts = slices.DeleteFunc(c.VolumeMounts,
			func(old corev1.VolumeMount) bool { return old.Name == m.Name })
		if slices.ContainsFunc(pod.Volumes, isNamed) {
			continue
		}
		i := slices.IndexFunc(spec.Volumes, isNamed)
		if i < 0 {
			return fault.Invalid(dataset.ReasonInvalidRuntime, "%s.volumeMounts names the volume %q", role, m.Name).
				Advise("add it to spec.volumes")
		}
		pod.Volumes = append(pod.Volumes, spec.Volumes[i])
	}
	c.VolumeMounts = append(c.VolumeMounts, own.VolumeMounts...)
	return nil
}

func commandOf(entry *v1alpha1.ExecutionEntry) *admin.Command {
	if entry == nil {
		return nil
	}
	return &admin.Command{Args: entry.Command, Limit: max(time.Duration(entry.Timeout)*time.Second, admin.LeastLimit)}
}
