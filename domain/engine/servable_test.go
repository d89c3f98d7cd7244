package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/mountmode/placement"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
	"github.com/sluice/sluice/domain/podstate/worker"
)

func TestKeysStayInTheirNamespace(t *testing.T) {
	claim := dataset.Key{Namespace: "lab", Name: "data"}
	assert.Nil(t, sidecar.CheckReach(claim, dataset.Key{Namespace: "lab", Name: "other"}))
	assert.ErrorContains(t, sidecar.CheckReach(claim, dataset.Key{Namespace: "shop", Name: "data"}),
		"cannot leave its namespace")
}

func TestWhyANewPodCannotReadADataset(t *testing.T) {
	claim := dataset.Key{Namespace: "lab", Name: "data"}
	for name, tc := range map[string]struct {
		declared engine.Declaration
		want     string
	}{
		"nothing has the claim's name": {engine.Declaration{Key: claim}, "correct claimName"},
		"the claim leads to no Dataset": {
			engine.Declaration{Key: dataset.Key{Namespace: "lab", Name: "other"}}, "lab/other does not exist",
		},
		"only the runtime is there": {
			engine.Declaration{Key: claim, Runtime: dataset.Present}, "lab/data does not exist",
		},
		"a deletion takes no new reader": {
			engine.Declaration{Key: claim, Dataset: dataset.Terminating}, "is being deleted",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.ErrorContains(t, engine.CheckServable(claim, tc.declared), tc.want) })
	}
}

func TestAPartOfAGuestIsAPartOfItsOwner(t *testing.T) {
	writable := dataset.Spec{
		Mounts: []dataset.Mount{{Source: "dataset://lab/photos/cats"}}, AccessModes: []string{"ReadWriteMany"},
	}
	owner := engine.Declaration{Key: dataset.Key{Namespace: "lab", Name: "photos"}, Workers: &worker.Spec{Replicas: 1}}
	part := sidecar.Part{SubPath: "/small"}.InOwner(writable, dataset.Owner{})
	assert.Equal(t, sidecar.Source{
		SubPath: "/cats/small", ReadOnly: true, DatasetReadOnly: true,
		Cache: placement.Cache{Dataset: owner.Key, HasWorkers: true},
	}, owner.Source(part, engine.Container{}))
	assert.Equal(t, owner.Key, part.Dataset)
}
