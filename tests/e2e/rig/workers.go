package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/runtimes"
)

// Workers returns a change that asks for Thin workers, which do nothing.
func Workers(replicas int32, strategy string) func(*v1alpha1.ThinRuntime) {
	return func(runtime *v1alpha1.ThinRuntime) {
		runtime.Spec.Replicas, runtime.Spec.UpdateStrategy, runtime.Spec.Worker.Enabled = replicas, strategy, true
		runtime.Spec.Worker.Image = IdleImage
		runtime.Spec.Worker.NetworkMode = v1alpha1.ContainerNetwork
		runtime.Spec.Worker.Resources = Memory("64Mi")
	}
}

// Memory returns resources with that limit.
func Memory(limit string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(limit)}}
}

// CacheDir is a host directory that no other case uses.
func (c *Case) CacheDir() string { return "/var/cache/" + c.Namespace }

// Tier returns a tiered store in CacheDir.
func (c *Case) Tier(quota string) v1alpha1.TieredStore {
	return v1alpha1.TieredStore{
		Levels: []v1alpha1.Level{
			{MediumType: "SSD", Path: c.CacheDir(), Quota: new(resource.MustParse(quota)), Low: "0.01"},
		},
	}
}

// CacheFiles lists the files in CacheDir on a node.
func (c *Case) CacheFiles(t require.TestingT, node string) []string {
	return filesIn(NodePath(t, node, c.CacheDir()))
}

func filesIn(root string) (files []string) {
	_ = filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error { // a client may be changing it
		if err == nil && !entry.IsDir() {
			files = append(files, strings.TrimPrefix(path, root+"/"))
		}
		return nil
	})
	return files
}

// Worker returns the worker as it is now.
func (c *Case) Worker(t require.TestingT, dataset string, ordinal int) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: c.Meta(fmt.Sprintf("%s-worker-%d", dataset, ordinal))}
	c.Refresh(t, pod)
	return pod
}

// RolledOut waits until the runtime's latest spec runs in that many workers, and returns them.
func (c *Case) RolledOut(runtime client.Object, replicas int) (pods []*corev1.Pod) {
	c.T.Helper()
	Eventually(c.T, func(t *assert.CollectT) {
		c.Refresh(t, runtime)
		status, want := StatusOf(runtime), int32(replicas)
		require.Equal(t, runtime.GetGeneration(), status.ObservedGeneration)
		require.Equal(t, []int32{want, want, want},
			[]int32{status.CurrentWorkerNumberScheduled, status.WorkerNumberReady, status.WorkerNumberUpdated}, "%+v",
			status.Conditions)
	})
	for i := range replicas {
		pods = append(pods, c.Worker(c.T, runtime.GetName(), i))
	}
	return pods
}

// StatusOf returns a runtime's status.
func StatusOf(runtime client.Object) v1alpha1.RuntimeStatus {
	i := slices.IndexFunc(runtimes.Kinds, func(k runtimes.Kind) bool {
		return reflect.TypeOf(k.New()) == reflect.TypeOf(runtime)
	})
	return *runtimes.Kinds[i].Of(runtime).Status
}
