package controller_test

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// react plays Kubernetes' binder, kubelet and the node plugins.
func (c *cluster) react() {
	if b := &c.binding; b.Claim == dataset.Terminating {
		*b = dataset.Binding{}
	} else if b.Volume == dataset.Present {
		b.VolumeBound, b.ClaimBound = true, b.Touched
	}
	defer c.run(c.workers)
	defer c.run(c.masters)
	for _, s := range c.nodes {
		if s.Pod != nil && s.Pod.Terminating() {
			s.Pod = nil
		}
		if s.NodeMount == nil {
			continue
		}
		report := nodemount.Status{
			PodUID: s.NodeMount.Spec.Pod.UID, State: nodemount.Starting, Repairs: s.NodeMount.Status.Repairs,
		}
		if !s.NodeMount.Spec.Discard {
			report.Unstored = s.NodeMount.Status.Unstored
		}
		if s.NodeMount.Spec.Released {
			report.State = nodemount.Released
		} else if s.Pod != nil {
			report.State = nodemount.Serving
			report.Alive = true
			report.Delivered = s.Pod.Refresh.Revision
			report.Applied = s.Pod.Refresh.Revision
		}
		s.NodeMount.Status, s.NodeMount.Observed, s.NodeMount.UpToDate = report, true, true
	}
}

// run plays the scheduler, kubelet and the agents. The image "bad" never starts, and kubelet refuses "huge".
func (c *cluster) run(pods map[int]*worker.Pod) {
	for ordinal, pod := range pods {
		if pod.Terminating {
			delete(pods, ordinal)
			continue
		}
		pod.Node = fmt.Sprint("n", min(ordinal+1, 2))
		pod.Restarting = false
		pod.KubeletReady = true
		pod.Container = podstate.ContainerState{Running: true}
		if pod.Has.Image == "bad" {
			pod.KubeletReady, pod.Container = false, podstate.ContainerState{Reason: "ErrImagePull", Image: "bad"}
		}
		if pod.Has.Image == "huge" {
			pod.KubeletReady = false
			pod.Finished = true
			pod.Container = podstate.ContainerState{NeverRan: true, Reason: "OutOfcpu"}
		}
		nodeMount := c.nodes[pod.Node].NodeMount
		if nodeMount != nil && slices.Contains(nodeMount.Spec.Workers, pod.UID) {
			status := nodemount.WorkerStatus{UID: pod.UID, Applied: pod.Refresh.Revision, Alive: true, Current: true}
			if pod.Role == dataset.Master {
				status.Engine = c.engine
				status.Engine.Applied = status.Applied
			}
			nodeMount.Status.Workers = append(nodeMount.Status.Workers, status)
		}
	}
}
