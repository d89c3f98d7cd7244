package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/podstate"
	"github.com/sluice/sluice/domain/podstate/worker"
)

const skipCheck, metadataList = "fluid.io/skip-check-mount-ready-target", "data.fluid.io/metadataList"

func declaration() engine.Declaration {
	return engine.Declaration{
		Key: dataset.Key{Namespace: "lab", Name: "photos"}, Dataset: dataset.Present, Runtime: dataset.Present,
		Engine: thin.Engine{ProfileName: "s3"},
	}
}

func TestCheckNamesWhatIsMissing(t *testing.T) {
	d := declaration()
	assert.ErrorContains(t, d.Check(), `ThinRuntimeProfile "s3" does not exist`)
	d.Runtime, d.Engine = dataset.Absent, nil
	assert.ErrorContains(t, d.Check(), "no runtime lab/photos exists")
	d.Spec.Mounts = []dataset.Mount{{Name: ".."}}
	assert.ErrorContains(t, d.Check(), "climbs out", "a bad spec is reported without waiting for a runtime")
	d.Dataset = dataset.Absent
	assert.ErrorContains(t, d.Check(), "Dataset lab/photos does not exist")
	assert.True(t, d.TearingDown())
	assert.False(t, d.Deleting())
}

func TestCleanPolicies(t *testing.T) {
	for text, want := range map[string]podstate.CleanPolicy{
		"": "OnRuntimeDeleted", "ondemand": "OnDemand", "OnFuseChanged": "OnFuseChanged",
	} {
		policy, invalid := podstate.ParseCleanPolicy(text)
		assert.Nil(t, invalid)
		assert.Equal(t, want, policy)
	}
}

func TestMistakeInTuningIsReportedAndFallsBackToTheDefault(t *testing.T) {
	for says, d := range map[string]engine.Declaration{
		`cleanPolicy "Never" is unknown`: {CleanPolicy: "Never"},
		`unknown word "Al"`:              {Annotations: map[string]string{skipCheck: "Al"}},
		"must be a JSON list":            {Annotations: map[string]string{metadataList: "[{"}},
		`method "copy" is unknown`: {Annotations: map[string]string{
			metadataList: `[{"labels":{"fluid.io/node-publish-method":"copy"},"selector":{"kind":"PersistentVolume"}}]`,
		}},
	} {
		tuning := d.Settings()
		require.NotNil(t, tuning.Invalid, says)
		assert.Contains(t, tuning.Invalid.Error(), says)
		assert.Equal(t, podstate.OnRuntimeDeleted, tuning.Policy)
		assert.Equal(t, says == "must be a JSON list", tuning.Metadata == nil,
			"only an unreadable list leaves the labels as they are")
	}
}

func TestReplicasAreBounded(t *testing.T) {
	for replicas, valid := range map[int]bool{-1: false, 0: true, 1000: true, 1001: false} {
		d := declaration()
		d.Engine, d.Workers = juicefs.Engine{}, &worker.Spec{Replicas: replicas}
		assert.Equal(t, valid, d.Check() == nil, replicas)
	}
}
