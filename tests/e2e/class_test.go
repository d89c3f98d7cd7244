package e2e

import (
	"maps"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/tests/e2e/rig"
)

func TestClassOfSeaweedFSIsWrittenOnOneNodeAndReadOnAnother(t *testing.T) {
	c := parallel(t)
	rig.NeedImages(t, rig.SeaweedFSImage)
	class, dataset, runtime := &v1alpha1.CacheRuntimeClass{}, &v1alpha1.Dataset{}, &v1alpha1.CacheRuntime{}
	rig.Example(t, "seaweedfs-class.yaml", class, dataset, runtime)
	class.Name, dataset.ObjectMeta, runtime.ObjectMeta = c.Namespace, c.Meta("d"), c.Meta("d")
	spec, image := &runtime.Spec, v1alpha1.VersionSpec{Image: rig.SeaweedFSImage}
	spec.RuntimeClassName = class.Name
	spec.Master.RuntimeVersion, spec.Worker.RuntimeVersion, spec.Client.RuntimeVersion = image, image, image
	c.Create(class, dataset, runtime)
	c.Condition(dataset, "Ready", true)
	c.RolledOut(runtime, 2)

	writer, reader := c.Start(c.Pod("writer", "d")), c.Start(c.Pod("reader", "d", rig.On(rig.Node2)))
	// A first write has SeaweedFS make its seven volumes, and a new master takes 15 s over that. A write in several
	// chunks waits for them, and can fail meanwhile.
	writer.Prints("echo x | dd of=/data/results/first status=none && rm /data/results/first", "")
	c.Master("d", "cache").Prints(`wget -q -O - http://127.0.0.1:9333/vol/status | grep -o '"Size":' | wc -l`, "7")
	sum := writer.Run("head -c 8388608 /dev/urandom >/tmp/f && " +
		"dd if=/tmp/f of=/data/results/model bs=1M && sha256sum </tmp/f")
	reader.Prints("sha256sum </data/results/model", sum)
	c.CacheState(dataset, "cached", "8.00MiB")

	c.Edit(dataset, func() {
		dataset.Spec.Mounts = append(dataset.Spec.Mounts,
			v1alpha1.Mount{Name: "more logs", MountPoint: "seaweedfs:///logs"})
	})
	c.Condition(dataset, "MountsSynced", true)
	reader.Prints("ls /data", "more logs\nresults")

	for _, fuse := range c.FusePods(t, "d") {
		c.Container(&fuse, "cache-fuse").Signal("weed", syscall.SIGKILL)
	}
	reader.Prints("sha256sum </data/results/model", sum)
	sidecar := c.Start(c.Pod("sidecar", "d", rig.WithSidecar))
	assert.Equal(t, sum, sidecar.Run("sha256sum </data/results/model"))
	reader.Undisturbed()
}

// scriptedClass has no engine. Its entries do what its ConfigMap says, and its client is rclone.
const scriptedClass = `
fileSystemType: none
extraResources:
  configMaps:
    - name: scripts
      data:
        mount: 'cat /etc/fluid/secrets/keys/access-key >>/tmp/runs; echo "{\"mounted\":[\"/a\"]}"'
        summary: 'echo "{\"cached\":\"$(cat /tmp/cached 2>/dev/null)\"}"'
dataOperationSpecs:
  - name: DataLoad
    command: [sh, -c]
    args: ['env | grep DATALOAD | sort; test -s $FLUID_RUNTIME_CONFIG_PATH -a "$FLUID_DATALOAD_DATA_PATH" != /bad']
topology:
  master:
    service: {headless: {}}
    dependencies: &scripts {extraResources: {configMaps: [{name: scripts, mountPath: /scripts}]}}
    executionEntries:
      mountUFS: {command: [sh, /scripts/mount]}
      reportSummary: {command: [sh, /scripts/summary]}
    template: &idle {spec: {containers: [{name: main, image: "localhost/idle:2", resources: {limits: {memory: 64Mi}}}]}}
  worker: {template: *idle}
  client:
    dependencies: *scripts
    template:
      spec:
        initContainers:
          - name: render
            image: localhost/busybox:1
            command: [cp, $(FLUID_RUNTIME_CONFIG_PATH), /scripts/mount, /shared]
            volumeMounts: &shared [{name: shared, mountPath: /shared}]
        containers:
          - name: main
            image: localhost/self-mount:1
            command: [rclone, mount, /shared, $(FLUID_RUNTIME_MOUNT_PATH), --allow-other, --allow-non-empty]
            volumeMounts: *shared
        volumes: [{name: shared, emptyDir: {}}]
`

func scripted(t *testing.T) (*rig.Case, *v1alpha1.CacheRuntimeClass, *v1alpha1.Dataset, *v1alpha1.CacheRuntime) {
	rig.MoreEngineTests(t)
	c, class := parallel(t), &v1alpha1.CacheRuntimeClass{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(scriptedClass), class))
	class.Name = c.Namespace
	runtime := &v1alpha1.CacheRuntime{
		ObjectMeta: c.Meta("d"), Spec: v1alpha1.CacheRuntimeSpec{RuntimeClassName: class.Name},
	}
	return c, class, c.Dataset("d", "a"), runtime
}

func TestClassEntriesRunBesideTheEngineAndFollowEdits(t *testing.T) {
	c, class, dataset, runtime := scripted(t)
	runtime.Spec.Worker.TieredStore.Levels = []v1alpha1.CacheLevel{
		{ProcessMemory: &v1alpha1.ProcessMemoryMedium{Quota: resource.MustParse("32Mi")}},
	}
	c.Create(dataset, runtime)
	c.Condition(dataset, "Ready", false, "ClassMissing", class.Name)
	c.Create(class)
	c.Condition(dataset, "Ready", true)
	master, worker := c.Master("d", "cache"), c.Await(c.Worker(t, "d", 0), "cache-worker")
	rig.Unprivileged(t, master.Pod, worker.Pod)
	assert.Equal(t, "96Mi", worker.Spec.Containers[0].Resources.Limits.Memory().String())
	worker.Prints("nslookup d-master-0.svc-d-master."+c.Namespace+".svc.cluster.local | grep -c "+master.Status.PodIP,
		"1")
	config := master.Run("cat $FLUID_RUNTIME_CONFIG_PATH")
	for _, reader := range []*corev1.Pod{c.Pod("reader", "d"), c.Pod("sidecar", "d", rig.WithSidecar)} {
		assert.Equal(t, config, c.Start(reader).Run("cat /data/runtime.json"))
	}

	master.Run("pkill -9 -f 'sluice admi[n] /'; echo 3GiB >/tmp/cached")
	c.CacheState(dataset, "cached", "3GiB")
	secret := c.Secret("keys", c.Store.Key)
	c.Edit(secret, func() { secret.Data = rig.KeyData(c.Store.NextKey) })
	master.Prints("tail -n 1 /tmp/runs", c.Store.NextKey.Access)
	c.Edit(runtime, func() { runtime.Spec.Options = map[string]string{"threads": "4"} })
	c.Condition(dataset, "MountsSynced", true)
	worker.Prints("grep -c threads $FLUID_RUNTIME_CONFIG_PATH", "1")
	master.Undisturbed()

	c.Edit(runtime, func() { runtime.Spec.Master.RuntimeVersion.Image = rig.IdleImage })
	master.Prints("ls /tmp", "runs") // a new container in the same pod mounts again
	c.Condition(dataset, "MasterUpToDate", true)
	assert.Equal(t, master.UID, c.Master("d", "cache").UID)
	rig.Kubectl(t, "scale", "-n", c.Namespace, "cacheruntime/d", "--replicas=2")
	c.RolledOut(runtime, 2)
	assert.EqualValues(t, 2, runtime.Status.Worker.ReadyReplicas)

	c.Delete(class)
	c.Start(c.Pod("later", "d", rig.On(rig.Node2)))
	c.Refresh(t, class)
	for _, name := range []string{"reader", "sidecar", "later"} {
		c.Delete(&corev1.Pod{ObjectMeta: c.Meta(name)})
	}
	scripts := &corev1.ConfigMap{ObjectMeta: c.Meta("scripts")}
	c.Refresh(t, scripts)
	c.Remove(dataset)
	c.Gone(class, scripts)
}

func TestClassEntriesThatMisbehaveAreReported(t *testing.T) {
	c, class, dataset, runtime := scripted(t)
	scripts := maps.Clone(class.ExtraResources.ConfigMaps[0].Data)
	class.ExtraResources.ConfigMaps[0].Data["mount"] = "echo error: key $(cat /etc/fluid/secrets/keys/secret-key) is " +
		"refused >&2; exit 3"
	c.Create(class, dataset, runtime)
	c.Condition(dataset, "Ready", false, "MountFailed", "mountUFS fails: error: key [redacted] is refused")
	assert.Equal(t, "NotBound", dataset.Status.Phase)
	script := func(name, text string) {
		c.Edit(class, func() { class.ExtraResources.ConfigMaps[0].Data[name] = text })
	}
	script("mount", "echo Mounted.")
	c.Condition(dataset, "Ready", false, "not one JSON object", "standard error")
	script("mount", "sleep 1000")
	c.Condition(dataset, "Ready", false, "has not ended within 20s", "raise its timeout")
	script("mount", scripts["mount"])
	c.Condition(dataset, "Ready", true)
	c.Master("d", "cache").Prints("pgrep -f 'sleep 100[0]' | wc -l", "0")

	script("summary", `echo '{"cached":5}'`)
	c.Condition(dataset, "CacheReported", false, "reportSummary fails", "cached")
	c.Edit(dataset, func() { dataset.Spec.Mounts = rig.Mounts("a", "b") })
	c.Condition(dataset, "Ready", false, `mount "/b": mountUFS does not list it`)
	c.Edit(runtime, func() { runtime.Spec.Worker.TieredStore.Levels = []v1alpha1.CacheLevel{{High: "0.9"}} })
	c.Condition(dataset, "Ready", false, "worker.tieredStore.levels[0] has 0 media")
	c.Master("d", "cache").Undisturbed()
}

func TestClassLoadsInAPodAndMayLackComponents(t *testing.T) {
	c, class, dataset, runtime := scripted(t)
	class.Topology.Master, class.Topology.Client = nil, nil
	c.Create(class, dataset, runtime)
	c.Condition(dataset, "Ready", true)
	c.Condition(dataset, "FuseUpToDate", true)

	load := c.Load("load", "d", "/a b", "/c")
	load.Spec.Target[1].Replicas, load.Spec.LoadMetadata = 2, true
	c.Phase(load, "Complete")
	assert.Equal(t,
		"FLUID_DATALOAD_DATA_PATH=/a b:/c\nFLUID_DATALOAD_METADATA=true\nFLUID_DATALOAD_PATH_REPLICAS=1:2\n",
		rig.Kubectl(t, "logs", "-n", c.Namespace, "-l", "role=cache-load"))
	c.Phase(c.Load("bad", "d", "/bad"), "Failed", "exited with status 1", "kubectl logs")

	reader := c.Pod("reader", "d")
	c.Create(reader)
	c.Condition(dataset, "Ready", false, "has no client")
	c.Event(reader, "has no client")
}
