package thin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/thin"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

type options = map[string]string

func selfMounting() thin.Engine {
	return thin.Engine{
		ProfileName: "s3", Profile: &thin.Profile{FileSystemType: "s3fs", Fuse: thin.Settings{Image: "s3fs"}},
	}
}

func agentRun() thin.Engine {
	e := selfMounting()
	e.Profile.Client = &client.Profile{Preset: "rclone"}
	return e
}

func inputs(mounts ...dataset.Mount) engine.Inputs {
	return engine.Inputs{
		Dir:  dataset.MountRoot("/runtime-mnt").Dir("thin", dataset.Key{Namespace: "lab", Name: "photos"}),
		Spec: dataset.Spec{Mounts: mounts},
		Secrets: fuseconfig.Secrets{{Name: "photo-creds", Namespace: "lab"}: {UID: "u1", Version: "7",
			Data: map[string][]byte{
				"id": []byte("hunter2\n"), "pem": []byte("begin\nend\n"),
			}}},
	}
}

func TestMerge(t *testing.T) {
	full := func(v string) thin.Settings {
		return thin.Settings{
			Image: v, ImageTag: v, PullPolicy: v, PullSecrets: []string{v}, Command: []string{v}, Args: []string{v},
			NetworkMode: v, ServiceAccount: v, Options: options{"k": v},
			Metadata: dataset.Metadata{Labels: options{"k": v}, Annotations: options{"k": v}},
		}
	}
	assert.Equal(t, full("runtime"), thin.Merge(full("profile"), full("runtime")))
	assert.Equal(t, full("profile"), thin.Merge(full("profile"), thin.Settings{}))

	want := full("profile")
	want.ImageTag, want.Options["more"], want.Metadata.Labels["more"] = "v2", "1", "2"
	assert.Equal(t, want, thin.Merge(full("profile"), thin.Settings{
		ImageTag: "v2", Options: options{"more": "1"}, Metadata: dataset.Metadata{Labels: options{"more": "2"}},
	}))
}

func TestFusePullSecretsBeatThoseOfTheSpec(t *testing.T) {
	assert.Equal(t, []string{"fuse"},
		thin.Merge(thin.Settings{}, thin.Settings{
			PullSecrets: []string{"fuse"}, SpecPullSecrets: []string{"spec"},
		}).PullSecrets)
	assert.Equal(t, []string{"spec"},
		thin.Merge(thin.Settings{SpecPullSecrets: []string{"spec"}}, thin.Settings{}).PullSecrets)
}

func TestCheck(t *testing.T) {
	assert.Nil(t, selfMounting().Check())
	assert.Nil(t, agentRun().Check())
	for name, tc := range map[string]struct {
		change func(*thin.Engine)
		kind   fault.Kind
		reason fault.Reason
	}{
		"a profile may come later": {func(e *thin.Engine) { e.Profile = nil }, fault.KindWaiting, "ProfileMissing"},
		"an image is needed": {
			func(e *thin.Engine) { e.Profile.Fuse.Image = "" }, fault.KindInvalid, "InvalidRuntime",
		},
		"a preset must be known": {
			func(e *thin.Engine) { e.Profile.Client.Preset = "goofys" }, fault.KindInvalid, "InvalidClient",
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := agentRun()
			tc.change(&e)
			problem := e.Check()
			require.NotNil(t, problem)
			assert.Equal(t, tc.kind, problem.Kind)
			assert.Equal(t, tc.reason, problem.Reason)
		})
	}
}
