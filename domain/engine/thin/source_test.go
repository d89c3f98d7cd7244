package thin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
)

func withClaim() engine.Inputs {
	in := inputs(dataset.Mount{Name: "a", Source: "pvc://nfs"})
	ref := fuseconfig.SecretRef{Name: "photo-creds", Namespace: "storage"}
	in.Source = &fuseconfig.SourceClaim{
		SourceVolume: fuseconfig.SourceVolume{
			Claim: "nfs", CSI: fuseconfig.CSISource{Driver: "nfs.csi", VolumeHandle: "h", NodePublishSecretRef: &ref},
		},
	}
	in.Secrets[ref] = fuseconfig.Secret{Data: map[string][]byte{"id": []byte("theirs")}}
	return in
}

func TestConfigFileHasTheClaimsDetails(t *testing.T) {
	assert.JSONEq(t,
		`{"mounts":[{"mountPoint":"pvc://nfs","name":"a"}],"targetPath":"/runtime-mnt/thin/lab/photos/thin-fuse",
		"persistentVolumeAttrs":{"nfs":{"driver":"nfs.csi","volumeHandle":"h",
		"nodePublishSecretRef":{"name":"photo-creds","namespace":"storage"}}},
		"persistentVolumeMountOptions":{"nfs":null},"accessModes":["ReadOnlyMany"]}`,
		string(config(t, selfMounting(), withClaim()).Files["config.json"]))
}

func TestPublishSecretPolicies(t *testing.T) {
	for policy, tc := range map[string]struct {
		volume *engine.SecretVolume
		copied map[string][]byte
	}{
		"NotMountNodePublishSecret":      {},
		"MountNodePublishSecretIfExists": {volume: &engine.SecretVolume{Secret: "photo-creds", Dir: "photo-creds"}},
		"CopyNodePublishSecretAndMountIfNotExists": {
			&engine.SecretVolume{Secret: "photos-thin-publish-secret", Dir: "photo-creds"},
			map[string][]byte{"id": []byte("theirs")},
		},
	} {
		t.Run(policy, func(t *testing.T) {
			e, in := selfMounting(), withClaim()
			e.Profile.PublishSecretPolicy = policy
			assert.Equal(t, tc.volume, container(t, e, in).PublishSecret)
			assert.Equal(t, tc.copied, config(t, e, in).PublishSecret)
			in.Secrets = nil
			_, missing := fuse(e, in).Config(in)
			assert.Equal(t, tc.volume != nil, missing != nil, "a Secret that the pod mounts is waited for")
		})
	}
}
