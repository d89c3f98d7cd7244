// Package webhook admits labelled pods: it adds sidecars to them, or hints for reading through CSI.
package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/app/webhook"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mountmode/placement"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

// Path is where the API server sends pods.
const Path = "/mutate-fluid-io-v1alpha1-schedulepod"

// Handler writes nothing, so a dry run is like any other call.
type Handler struct {
	datasets.Settings
	Cached, Live client.Client
	Namespaces   *datasets.Namespaces
	// Wait is how long a pod waits for a Dataset that is being applied with it.
	Wait time.Duration
}

// Handle answers with the whole change, or with a refusal.
func (h *Handler) Handle(ctx context.Context, req admission.Request) admission.Response {
	if req.Operation != admissionv1.Create || req.SubResource != "" {
		return admission.Allowed("")
	}
	var pod corev1.Pod
	if err := json.Unmarshal(req.Object.Raw, &pod); err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("decode the pod: %w", err))
	}
	pod.Namespace = req.Namespace
	changes := &patch{pod: &pod}
	switch err := h.mutate(ctx, changes); {
	case fault.From(err) != nil:
		return admission.Denied(err.Error())
	case err != nil:
		return admission.Errored(http.StatusInternalServerError, err)
	}
	return admission.Patched("", changes.operations...)
}

func (h *Handler) mutate(ctx context.Context, p *patch) error {
	if err := h.checkInline(ctx, p.pod); err != nil {
		return err
	}
	choice, invalid := sidecar.Choose(p.pod.Labels, p.pod.Annotations)
	switch {
	case invalid != nil:
		return invalid
	case choice.Mutation == sidecar.None || p.pod.Labels[fusepod.DatasetLabel] != "":
		return nil
	case choice.Mutation == sidecar.Injected:
		p.separateCopy(h.MountRoot)
		return nil
	}
	claims := claims{h, p.pod.Namespace, choice.Mutation == sidecar.ThroughCSI, map[string]sidecarTemplate{}}
	volumes := claimVolumes(p.pod)
	sources, err := webhook.Sources(ctx, claims, volumes, h.Wait)
	switch {
	case err != nil:
		return err
	case choice.Mutation == sidecar.ThroughCSI && len(sources) == 0:
		holders, err := cacheNodes(ctx, h.Cached, dataset.Key{}, nil)
		p.place(placement.Away(holders))
		return err
	case choice.Mutation == sidecar.ThroughCSI:
		return p.mutateForCSI(volumes, sources)
	case len(sources) == 0:
		return nil
	}
	nodes, err := h.nodesOf(ctx, p.pod)
	if err != nil {
		return err
	}
	id := newPodID()
	sidecars, invalid := sidecar.Plan(choice, id, nodes, volumes, sources)
	if invalid != nil {
		return invalid
	}
	return h.inject(p, choice, id, sidecars, claims.found)
}

func claimVolumes(pod *corev1.Pod) []sidecar.Volume {
	var volumes []sidecar.Volume
	for _, v := range pod.Spec.Volumes {
		if v.PersistentVolumeClaim == nil {
			continue
		}
		volume := sidecar.Volume{
			Name: v.Name, Claim: v.PersistentVolumeClaim.ClaimName, ReadOnly: v.PersistentVolumeClaim.ReadOnly,
		}
		for _, m := range mountsOf(pod, v.Name) {
			volume.Mounts = append(volume.Mounts, sidecar.Mount{SubPath: m.SubPath, ReadOnly: m.ReadOnly})
		}
		volumes = append(volumes, volume)
	}
	return volumes
}
