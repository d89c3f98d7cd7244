package rig

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// Load returns a DataLoad of the paths.
func (c *Case) Load(name, dataset string, paths ...string) *v1alpha1.DataLoad {
	load := &v1alpha1.DataLoad{
		ObjectMeta: c.Meta(name), Spec: v1alpha1.DataLoadSpec{Dataset: v1alpha1.TargetDataset{Name: dataset}},
	}
	for _, path := range paths {
		load.Spec.Target = append(load.Spec.Target, v1alpha1.TargetPath{Path: path})
	}
	return load
}

// Phase creates the load if need be, and waits for the phase, with all of the words in its reason or message.
func (c *Case) Phase(load *v1alpha1.DataLoad, phase string, words ...string) {
	c.T.Helper()
	if load.UID == "" {
		c.Create(load)
	}
	Eventually(c.T, func(t *assert.CollectT) {
		c.Refresh(t, load)
		require.Equal(t, phase, load.Status.Phase, "%+v", load.Status.Conditions)
		for _, word := range words {
			assert.Contains(t, load.Status.Conditions[0].Reason+": "+load.Status.Conditions[0].Message, word)
		}
	})
}

// Guest returns a Dataset that refers to a path of another.
func (c *Case) Guest(name string, owner *v1alpha1.Dataset, subPath string) *v1alpha1.Dataset {
	source := "dataset://" + owner.Namespace + "/" + owner.Name + subPath
	return &v1alpha1.Dataset{
		ObjectMeta: c.Meta(name),
		Spec:       v1alpha1.DatasetSpec{Mounts: []v1alpha1.Mount{{Name: "shared", MountPoint: source}}},
	}
}
