package runtimes

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/engine/juicefs"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// revisions are the hashes by which a running cluster tells that something is outdated.
type revisions struct {
	FusePod, Config string
	// Worker has its fixed, image, resources and metadata parts. WorkerConfig has the whole and the options.
	Worker, WorkerConfig string
	// Master has the fixed part, and the config.
	Master string
	// Setup has the work, its subject and its pod.
	Setup string
}

// A new value here makes an upgrade restart users' pods or clients, or repeat a set-up. Change one only on purpose,
// and say so in the release notes. A hash can depend on the names of Go fields.
func TestRevisionsStayAsReleased(t *testing.T) {
	const (
		preset       = `{fileSystemType: s3, client: {preset: rclone}, fuse: {image: rclone/rclone, imageTag: "1.71"}}`
		selfMounting = `{fileSystemType: nfs, fuse: {image: example/nfs, imageTag: v1, command: [/mount.sh]}, ` +
			`worker: {image: example/nfs}}`
		pods = `replicas: 1, fuse: {env: [{name: A, value: b}], resources: {limits: {memory: 1Gi}}}, ` +
			`worker: {resources: {requests: {cpu: 1}}}`
		tier = `, tieredstore: {levels: [{mediumtype: SSD, path: /var/cache/data, quota: 10Gi, low: "0.1"}]}`
	)
	keys := []dataset.SecretOption{
		{Name: "access-key", Secret: "keys", Key: "id"}, {Name: "secret-key", Secret: "keys", Key: "key"},
	}
	bucket := dataset.Mount{
		Name: "train", Source: "s3://images/train", Options: map[string]string{"endpoint": "http://s3.example"},
		SecretOptions: keys,
	}
	volume := dataset.Mount{
		Name: "train", Source: "juicefs:///",
		Options:       map[string]string{"storage": "s3", "bucket": "http://s3.example/train"},
		SecretOptions: append([]dataset.SecretOption{{Name: "metaurl", Secret: "keys", Key: "meta"}}, keys...),
	}
	for name, tc := range map[string]struct {
		kind             Kind
		profile, runtime string
		mount            dataset.Mount
		want             revisions
	}{
		"a preset": {thinKind, preset, "profileName: p, " + pods, bucket, revisions{
			FusePod: "beb5209c4223", Config: "297245099f76",
			Worker: "4919b10ff7b7 cdbc8145a51f ad843d1de967 db7fefa0c1f5", WorkerConfig: "97451338b9ea",
		}},
		"a preset with a tier": {thinKind, preset, "profileName: p, " + pods + tier, bucket, revisions{
			FusePod: "e1410199d0bd", Config: "86152dd4b072",
			Worker: "ecf394c4a5b3 cdbc8145a51f ad843d1de967 db7fefa0c1f5", WorkerConfig: "97451338b9ea",
		}},
		"a self-mounting image": {thinKind, selfMounting, "profileName: p, " + pods + tier, bucket, revisions{
			FusePod: "d0d0c0ad3762", Config: "9b96fda754e3",
			Worker: "a24907bab922 5a0a4aea122a ad843d1de967 db7fefa0c1f5",
		}},
		"JuiceFS": {juiceFSKind, "{}", pods + tier, volume, revisions{
			FusePod: "c3554d318be3", Config: "b2ddcf1ff431", Setup: "e3bcc791ec99 3816967c9973 a1735d94ab81",
			Worker: "007fdd53220b 0bc4997a37df ad843d1de967 275bb58bbee7", WorkerConfig: "b2ddcf1ff431 4ddc56467fb7",
		}},
		"Alluxio": {alluxioKind, "{}", "replicas: 1" + tier, bucket, revisions{
			FusePod: "ed590981d441", Config: "579624f870d4", Master: "93ec8326a210 4be6dc3ab853",
			Worker: "182e75da5570 4b71ece93f78 44136fa355b3 2eb6f84b7bad", WorkerConfig: "29a5e8503e93",
		}},
		"Vineyard": {vineyardKind, "{}", "replicas: 1" + tier, bucket, revisions{
			FusePod: "c1efa7dfd5a7", Config: "a7c3c10b75ef", Master: "fd8d5b7edc56",
			Worker: "997cd24bf2e2 e95fed080c8b 8e0a995beb34 f8a1dbaede39", WorkerConfig: "528d9d138c28",
		}},
		"a class": {cacheKind, "{}", "runtimeClassName: c", bucket, revisions{
			FusePod: "007f981a6c38", Config: "78ba6ff52920", Master: "ee5517d4d608 36a3011a2c9b",
			Worker: "2df88bd2532b ed9f6f250686 44136fa355b3 0c558b705970", WorkerConfig: "05f5d617d33e",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			object, profile := tc.kind.New(), &v1alpha1.ThinRuntimeProfile{}
			require.NoError(t, yaml.UnmarshalStrict([]byte("spec: {"+tc.runtime+"}"), object))
			require.NoError(t, yaml.UnmarshalStrict([]byte(tc.profile), &profile.Spec))
			assert.Equal(t, tc.want, revisionsOf(t, tc.kind.Of(object), profile, tc.mount))
		})
	}
}

func revisionsOf(
	t *testing.T, runtime *Runtime, profile *v1alpha1.ThinRuntimeProfile, m dataset.Mount,
) (got revisions) {
	t.Helper()
	named := Named{Profile: profile, Class: &v1alpha1.CacheRuntimeClass{}}
	require.NoError(t, yaml.UnmarshalStrict([]byte(`topology: {master: &all {template: {spec: {containers: `+
		`[{name: main, image: engine}]}}}, worker: *all, client: *all}`), named.Class))
	d, template := runtime.Translate(Settings{
		JuiceFS:      juicefs.Defaults{CommunityImage: "juicedata/mount:ce-v1.3.0"},
		AlluxioImage: "alluxio:1", AlluxioFuseImage: "alluxio:1", VineyardImage: "vineyardd:1",
	}, named)
	d.Dataset, d.Runtime, d.Workers = dataset.Present, dataset.Present, &worker.Spec{Replicas: 1}
	d.Key, d.UID = dataset.Key{Namespace: "lab", Name: "data"}, "dataset-uid"
	d.Spec = dataset.Spec{Mounts: []dataset.Mount{m}, AccessModes: []string{"ReadWriteMany"}}
	template.DatasetUID = d.UID
	template.Install = fusepod.Install{
		Version: "v1", PriorityClass: "high", FrozenAfter: time.Minute, Image: "sluice:v1",
	}
	require.Nil(t, d.Engine.Check())
	in := d.Inputs("/runtime-mnt")
	in.Secrets = fuseconfig.Secrets{{Namespace: "lab", Name: "keys"}: {UID: "secret-uid", Version: "7",
		Data: map[string][]byte{
			"id": []byte("reader"), "key": []byte("password"), "meta": []byte("redis://redis.example/1"),
		}}}
	if d.Masters != nil {
		master := worker.Pod{KubeletReady: true}
		master.Status.Engine.Mounted = true
		in.Servers.Masters = worker.Set{Replicas: 1, Pods: []worker.Pod{master}}
	}

	desired := engine.Desire(d).Render(in, nil, template, time.Time{})
	if setup := desired.Setup; setup.Revision != "" {
		got.Setup, d.SetupRevision = setup.Revision+" "+setup.Subject+" "+setup.Attempt.PodRevision, setup.Revision
		desired = engine.Desire(d).Render(in, nil, template, time.Time{})
	}
	require.Nil(t, fault.First(desired.Blocker, desired.Worker.Invalid))
	require.Empty(t, desired.Config.Refused)
	w := desired.Worker.Revision
	got.FusePod, got.Config = desired.Pod.Revision, desired.Config.Revision
	got.Worker = fmt.Sprintf("%s %s %s %s", w.Fixed, w.Image, w.Resources, w.Metadata)
	if config := desired.Worker.Config; config != nil {
		got.WorkerConfig = strings.TrimSpace(config.Revision + " " + config.Options)
	}
	if master := desired.Master; master.Revision != nil {
		got.Master = strings.TrimSpace(master.Revision.Fixed + " " +
			cmp.Or(master.Config, &fuseconfig.Config{}).Revision)
	}
	return got
}
