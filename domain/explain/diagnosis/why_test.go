package diagnosis_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
	"github.com/sluice/sluice/domain/explain/status"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate"
)

func TestWhy(t *testing.T) {
	type given = []change
	exit := &podstate.ContainerExit{Code: 7, Reason: "Error"}
	said := podstate.Sidecar{
		Name: "job", State: podstate.ContainerState{Reason: "CrashLoopBackOff", LastExit: exit},
	}.Problem("ns")
	sidecarExits := reported(0, said)
	noSecret := reported(0,
		&fault.Fault{
			Reason: "SecretMissing", Message: `mount "a" needs Secret ns/keys`, Remedy: "create it", Mount: "/a",
		})
	refused := func(answer string) change {
		return reported(0, dataset.Refused("FusePodRefused", "create the pod", "ns", answer).At("n1", ""))
	}
	workerFails := func(name string) change {
		return func(w *world) {
			w.use.Claim, w.d.Conditions[1].Type, w.pod.Key.Name = nil, status.WorkersReady, "d-worker-1"
			reported(1, fault.Waiting("WorkerMountFailed", "worker ns/%s: x", name).At("n2", name))(w)
		}
	}
	failsOn := func(node string) change { return reported(0, failure(node)) }
	// Each answer is written as verdict/reason: cause -> next step, followed by its summary and trails.
	for name, tc := range map[string]struct {
		given given
		want  string
	}{
		"a healthy pod":         {nil, `^Healthy/:  -> \nNothing is wrong`},
		"a pod with no dataset": {given{foreign}, `^Healthy(?s).*names no dataset`},
		"a volume that is not read": {
			given{foreign, func(w *world) { w.use.Claim.Opaque = true }}, `^Healthy(?s).*volume could not be read`,
		},
		"a completed pod": {
			given{noSecret, func(w *world) { w.pod.Succeeded = true }}, `^Healthy(?s).*has completed`,
		},
		"a repair is mentioned": {
			given{func(w *world) { w.site.Status.Repairs, w.site.Pod.Restarts = []nodemount.Repair{{}}, 2 }},
			`^Healthy(?s).*2 restarts.*opened again`,
		},
		"a pause closes no file": {
			given{func(w *world) { w.site.Status.Repairs = []nodemount.Repair{{Paused: true}} }},
			`^Healthy(?s).*OK  serving }`,
		},
		"a tenant goes by conditions":  {given{tenant}, `^Healthy(?s).*by the Dataset's conditions`},
		"a fault on another node":      {given{failsOn("n10")}, `^Healthy(?s).*n10 has a fault`},
		"it may hide one from tenants": {given{tenant, failsOn("n10")}, `^Undecided/: client on n1`},
		"an unread claim": {
			given{foreign, func(w *world) { w.use.Claim.Presence = diagnosis.Unread }},
			`^Undecided/: claim d: could not be read`,
		},
		"an unread dataset": {
			given{func(w *world) { *w.d = diagnosis.Dataset{Key: w.d.Key} }}, `^Undecided/: dataset ns/d`,
		},

		"no claim": {given{unscheduled("persistentvolumeclaim not found"), foreign, func(w *world) {
			w.use.Claim.Presence, w.pod.Alternatives = diagnosis.Missing, []string{"e"}
		}}, `^Blocked/ClaimMissing: .* -> .*the namespace has e`},
		"no dataset": {given{pending, func(w *world) { w.d.Presence = diagnosis.Missing }}, `^Blocked/DatasetMissing`},
		"no runtime is why there is no claim": {given{unscheduled("persistentvolumeclaim not found"),
			reported(0, fault.Waiting("RuntimeMissing", "no runtime ns/d exists").Advise("create one")),
			func(w *world) {
				w.use.Claim.Presence, w.d.Runtime = diagnosis.Missing, diagnosis.Runtime{Presence: diagnosis.Missing}
			}}, `^Blocked/RuntimeMissing: no runtime ns/d exists -> create one`},
		"no Secret":               {given{pending, noSecret}, `^Blocked/SecretMissing: .*ns/keys -> create it`},
		"no Secret, for a reader": {given{noSecret}, `^Degraded/SecretMissing`},
		"an unknown reason": {
			given{pending, unready("New", "news")}, `^Blocked/New: news -> see kubectl describe dataset -n ns d`,
		},
		"an edit outdates a fault": {
			given{pending, noSecret, func(w *world) { w.d.Behind = true }}, `^Underway/: .*latest spec`,
		},
		"no status for long": {
			given{pending, func(w *world) { w.d.Conditions = nil }}, `^Blocked/ControllerSilent`,
		},
		"binding passes": {
			given{
				unscheduled("unbound PersistentVolumeClaims"), unready("Binding", "wait"),
				func(w *world) { w.use.Claim.BoundTo = "" },
			}, `^Underway/`,
		},
		"a failed set-up": {
			given{pending, unready("SetupFailed", "dial: connection refused")},
			`^Blocked/SetupFailed.*cannot be reached`,
		},
		"a set-up pod has no image": {
			given{pending, unready("ImagePullFailed", `set-up pod ns/s cannot pull image "i": check it`)},
			`^Blocked/ImagePullFailed: set-up pod`,
		},
		"node selector": {
			given{
				unscheduled("1 had volume node affinity conflict"), func(w *world) { w.d.Runtime.SelectsNodes = true },
			}, `^Blocked/NodeNotSelected`,
		},
		"another volume's affinity": {
			given{unscheduled("1 had volume node affinity conflict")}, `^Unrelated/Unschedulable`,
		},
		"a required cache": {
			given{unscheduled("didn't match Pod's node affinity"), func(w *world) { w.pod.NeedsCache = true }},
			`^Blocked/Unschedulable.*where the cache`,
		},

		"Pod Security": {given{pending, refused(`violates PodSecurity "baseline:latest": privileged (a)`)},
			`^Blocked/FusePodRefused: .*"baseline:latest" -> .*dataset://`},
		"quota": {given{pending, refused("exceeded quota")}, `-> make room in the quota`},
		"Ready names another node first": {given{
			pending, failsOn("n0"), func(w *world) { w.site.Pod.Container = podstate.ContainerState{LastExit: exit} },
		},
			`^Blocked/ClientExited: .*on node n1 exited with status 7 .* -> see kubectl logs`},
		"only the NodeMount knows": {
			given{pending, noFusePod, func(w *world) { w.site.Obstacle = "refused" }},
			`^Blocked/FusePodCannotStart: refused`,
		},
		"a FUSE pod is to come": {given{pending, noFusePod}, `^Underway/: FUSE pod .*has not been made yet`},
		"it never comes": {
			given{pending, noFusePod, func(w *world) { w.pod.Age = time.Hour }}, `^Blocked/ControllerSilent.*doctor`,
		},
		"a FUSE pod starts": {
			given{
				pending, func(w *world) {
					w.site.Pod.Container, w.site.PodWarning = podstate.ContainerState{NeverRan: true}, "x"
				},
			}, `^Underway/.*is starting`,
		},
		"it is stuck": {given{pending, func(w *world) {
			w.site.Pod.Container = podstate.ContainerState{NeverRan: true}
			w.site.PodWarning = "no dir"
			w.site.PodAge = time.Hour
		}}, `^Blocked/FusePodCannotStart: .*no dir`},
		"a FUSE pod stops": {given{func(w *world) { w.site.Pod.Stopping = true }}, `^Underway/.*is stopping`},
		"an earlier pod's report": {
			given{pending, mountError("old"), func(w *world) { w.site.Status.PodUID = "old" }},
			`^Underway/.*not reported yet`,
		},
		"clients start": {
			given{pending, func(w *world) { w.site.Status.State, w.site.Status.Detail = nodemount.Starting, "soon" }},
			`^Underway/.*soon`,
		},
		"wrong keys": {
			given{pending, mountError("SignatureDoesNotMatch")}, `^Blocked/MountFailed.* -> .*Secret ns/keys`,
		},
		"no keys": {
			given{mountError("AccessDenied"), func(w *world) { w.d.Spec.SharedSecretOptions = nil }},
			`-> .*encryptOptions`,
		},
		"a new mount's Secret": {
			given{noSecret, pending, mountError(`mount "a" needs Secret ns/k: create it`)},
			`^Blocked/SecretMissing.* -> create it`,
		},
		"no bucket":             {given{pending, mountError("NoSuchBucket")}, `-> the source does not exist`},
		"a client's own advice": {given{mountError("odd: use --force")}, `odd: use --force -> correct the source`},
		"a bad edit": {
			given{mountError("x"), func(w *world) { w.site.Status.Problems[0].Outdated = true }},
			`^Degraded/MountFailed`,
		},
		"a bad edit, to a tenant": {given{tenant, reported(1, failure("n1"))}, `^Degraded/MountFailed`},
		"a tenant's second node":  {given{tenant, reported(0, failure("n0"), failure("n1"))}, `^Blocked/MountFailed`},
		"a tenant's wrong keys":   {given{tenant, failsOn("n1")}, `^Blocked/MountFailed`},
		"a tenant's edit":         {given{tenant, unsynced("Syncing", "soon")}, `^Underway/.*soon`},
		"a dead mount explains a crash": {given{
			appIs(podstate.ContainerState{LastExit: exit}), func(w *world) { w.site.Status.State = nodemount.Dead },
		},
			`^Blocked/MountDead`},
		"a slow client": {given{func(w *world) { w.site.Status.State = nodemount.Slow }}, `^Blocked/ClientSlow`},

		"no plugin": {
			given{
				noFusePod, kubeletSays("ns.d",
					"driver name fuse.csi.fluid.io not found in the list of registered CSI drivers"),
			}, `^Blocked/NodePluginMissing`,
		},
		"only kubelet was told": {given{kubeletSays("ns.d",
			"rpc error: desc = dataset ns/d does not serve on node n1: wrong type: correct the profile"),
			func(w *world) {
				w.site.Status.State = nodemount.Starting
			}}, `^Blocked/PublishFailed: wrong type: correct the profile -> see`},
		"an event outlives its cause": {given{kubeletSays("ns.d", "AccessDenied")}, `^Underway/.*kubelet tries again`},
		"a pod's subPath": {given{
			appIs(podstate.ContainerState{
				Reason:  "CreateContainerConfigError",
				Message: `failed to create subPath directory for volumeMount "data" of container "app"`,
			}),
		},
			`^Blocked/SubPathMissing`},

		"a guest": {given{guest}, `^Healthy(?s).*guest of ns/d.*owner ns/d`},
		"no consent": {
			given{pending, guest, reported(0, fault.Waiting("NotShared", "not shared").Advise("ask its owner"))},
			`^Blocked/NotShared: not shared -> ask its owner`,
		},
		"withdrawn consent": {given{guest, unready("NotShared", "not shared")}, `^Degraded/NotShared`},
		"the owner's own cause": {
			given{pending, noSecret, guest, unready("OwnerNotReady", "x")}, `^Blocked/SecretMissing`,
		},
		"a hidden owner": {given{guest, hiddenOwner}, `^Healthy`},
		"a hidden owner fails": {
			given{pending, guest, hiddenOwner, reported(0, failure("n1").Wrap("OwnerNotReady", "not ready: "))},
			`^Blocked/OwnerNotReady: .*on node n1`,
		},
		"a guest's sub path": {
			given{guest, kubeletSays("ns.d", "desc = open /x: no such file or directory")},
			`^Blocked/SubPathMissing: Dataset ns/d has no "/sub"`,
		},

		"a sidecar": {
			given{failsOn("n1"), sidecarIs(podstate.ContainerState{Running: true})}, `^Healthy`,
		},
		"a sidecar keeps its keys": {
			given{noSecret, sidecarIs(podstate.ContainerState{Running: true})}, `^Degraded/SecretMissing`,
		},
		"a sidecar starts": {
			given{sidecarIs(podstate.ContainerState{})}, `^Underway/.* -> if this lasts, see kubectl logs`,
		},
		"a sidecar exits": {
			given{sidecarIs(podstate.ContainerState{LastExit: exit})}, `^Blocked/SidecarFailed.*-c fluid-fuse-0`,
		},
		"its Dataset says so too": {
			given{sidecarIs(podstate.ContainerState{LastExit: exit}), sidecarExits},
			`^Blocked/SidecarFailed.*-c fluid-fuse-0`,
		},
		"another pod's sidecar": {given{sidecarExits}, `^Healthy`},
		"a hook is not quoted": {
			given{sidecarIs(podstate.ContainerState{Reason: "PostStartHookError", Message: "MARKED"})},
			`^Blocked/SidecarFailed.*in time`,
		},
		"a sidecar has no image": {
			given{sidecarIs(podstate.ContainerState{Reason: "ErrImagePull"})}, `^Blocked/ImagePullFailed`,
		},
		"a sidecar cannot start": {
			given{sidecarIs(podstate.ContainerState{Reason: "CreateContainerError"})}, `^Blocked/SidecarFailed`,
		},
		"a worker":                         {given{workerFails("d-worker-1")}, `^Blocked/WorkerMountFailed`},
		"one whose name only starts alike": {given{workerFails("d-worker-10")}, `^Healthy`},
		"an earlier controller lists no problems": {
			given{pending, noSecret, func(w *world) { w.d.Problems = nil }},
			`^Blocked/SecretMissing: .*create it -> see`,
		},
		"one claim in two volumes": {given{pending, func(w *world) {
			w.pod.Uses = append(w.pod.Uses, diagnosis.Use{
				Dataset: w.d, Claim: &diagnosis.Claim{
					Name: "d", Volume: "more", BoundTo: "ns.d", Presence: diagnosis.Present,
				},
			})
		}}, `^Blocked/ClaimNamedTwice: volumes data and more .* -> .*one volume`},

		"the application crashes": {
			given{appIs(podstate.ContainerState{LastExit: exit})},
			`^Unrelated/ContainerFailed(?s).*its datasets show none now`,
		},
		"its image is missing": {
			given{foreign, appIs(podstate.ContainerState{Reason: "ImagePullBackOff"})},
			`^Unrelated/ImagePullFailed(?s).*names no dataset`,
		},
		"its config is wrong": {
			given{noSecret, appIs(podstate.ContainerState{Reason: "CreateContainerConfigError"})},
			`^Unrelated/ContainerFailed(?s).*is as shown`,
		},
		"it is not ready": {
			given{appIs(podstate.ContainerState{Running: true})}, `^Underway/ContainerNotReady`,
		},
		"it starts":     {given{pending}, `^Underway/: container app has not started`},
		"it is deleted": {given{func(w *world) { w.pod.Terminating = true }}, `^Underway/.*being deleted`},
		"it is deleted unstarted": {
			given{pending, noSecret, func(w *world) { w.pod.Terminating = true }}, `^Underway/.*being deleted`,
		},
		"it was evicted": {given{func(w *world) { w.pod.Failure = "Evicted" }}, `^Unrelated/PodFailed`},
		"another claim": {
			given{foreign, unscheduled("unbound PersistentVolumeClaims"), func(w *world) { w.use.Claim.BoundTo = "" }},
			`^Unrelated/ClaimUnbound`,
		},
		"a missing ConfigMap": {
			given{kubeletSays("conf", `configmap "c" not found`)}, `^Unrelated/VolumeFailed: .*configmap "c" not found`,
		},
		"another driver's error": {
			given{kubeletSays("smb", "-o password=MARKED")}, `^Unrelated/VolumeFailed: .*volume smb ->`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := diagnosis.Why(build(tc.given...).pod)
			text := fmt.Sprintf("%s/%s: %s -> %s\n%s\n%v", a.Verdict, a.Reason, a.Cause, a.Next, a.Summary, a.Chains)
			assert.Regexp(t, tc.want, text)
			assert.NotContains(t, text, "MARKED")
			assert.Equal(t, a.Verdict == diagnosis.Healthy, a.Verdict.State() == diagnosis.OK)
			assert.Equal(t, a.Verdict == diagnosis.Healthy, a.Next == "", "all but a healthy pod have a next step")
		})
	}
}
