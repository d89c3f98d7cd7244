package controller

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// render returns a copy of the object with the fields that are ours set.
func (o *engineObjects) render(want engine.Object, seen client.Object) client.Object {
	object, _ := seen.DeepCopyObject().(client.Object)
	labels := map[string]string{kube.ManagedLabel: "true", userPrefix + o.Key.Name: "true"}
	dir := o.MountRoot.Dir(o.Runtime.Kind.Engine, o.Key)
	switch typed := object.(type) {
	case *corev1.ConfigMap:
		typed.Data, typed.BinaryData, labels[classLabel] = want.Data, nil, dataset.Digest([]byte(want.Class))
		labels = dataset.Overlay(seen.GetLabels(), labels)
	case *corev1.Service:
		renderService(typed, dir, want)
		labels = dataset.Overlay(want.Labels, labels, typed.Spec.Selector,
			map[string]string{"app": dir.Engine, "release": o.Key.Name})
	case *networkingv1.NetworkPolicy:
		typed.Spec, labels[fusepod.DatasetLabel] = ownPodsOnly(dir), o.Key.Name
	}
	object.SetNamespace(o.Key.Namespace)
	object.SetName(want.Name)
	object.SetLabels(labels)
	return object
}

func renderService(service *corev1.Service, dir dataset.Dir, want engine.Object) {
	spec := &service.Spec
	spec.ClusterIP, spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	spec.Selector, spec.Ports = fusepod.Selector(dir, want.Role), nil
	for _, port := range want.Ports {
		spec.Ports = append(spec.Ports, corev1.ServicePort{
			Name: port.Name, Protocol: corev1.ProtocolTCP, Port: int32(port.Number),
			TargetPort: intstr.FromInt(port.Number),
		})
	}
}

// admittedSidecars is how many datasets a pod may have sidecars for, and still be admitted by the policy of each.
const admittedSidecars = 8

func ownPodsOnly(dir dataset.Dir) networkingv1.NetworkPolicySpec {
	labelled := func(label string) networkingv1.NetworkPolicyPeer {
		return networkingv1.NetworkPolicyPeer{
			PodSelector: &metav1.LabelSelector{MatchLabels: map[string]string{label: dir.Dataset.Name}},
		}
	}
	peers := []networkingv1.NetworkPolicyPeer{labelled(fusepod.DatasetLabel)}
	for n := range admittedSidecars {
		peers = append(peers, labelled(sidecar.DatasetLabel(sidecar.ContainerName(n))))
	}
	return networkingv1.NetworkPolicySpec{
		PodSelector: *labelled(fusepod.DatasetLabel).PodSelector,
		PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		Ingress:     []networkingv1.NetworkPolicyIngressRule{{From: peers}},
	}
}
