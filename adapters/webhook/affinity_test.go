package webhook

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode/placement"
)

// placed returns the pod after the placement's patch.
func placed(t *testing.T, pod *corev1.Pod, placement placement.Placement) *corev1.Pod {
	p, result := &patch{pod: pod.DeepCopy()}, &corev1.Pod{}
	p.place(placement)
	require.NoError(t, json.Unmarshal(patched(t, fuseconfig.JSON(pod), p.operations), result))
	return result
}

func patched[Operation any](t *testing.T, text []byte, operations []Operation) []byte {
	if len(operations) == 0 {
		return text
	}
	decoded, err := jsonpatch.DecodePatch(fuseconfig.JSON(operations))
	require.NoError(t, err)
	text, err = decoded.Apply(text)
	require.NoError(t, err)
	return text
}

// allows is the scheduler's rule, for In and NotIn. The node's name is among its facts.
func allows(affinity *corev1.Affinity, facts map[string]string) bool {
	if affinity == nil || affinity.NodeAffinity == nil ||
		affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return true
	}
	return slices.ContainsFunc(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms,
		func(term corev1.NodeSelectorTerm) bool {
			all := slices.Concat(term.MatchExpressions, term.MatchFields)
			return len(all) > 0 && !slices.ContainsFunc(all, func(r corev1.NodeSelectorRequirement) bool {
				return slices.Contains(r.Values, facts[r.Key]) != (r.Operator == corev1.NodeSelectorOpIn)
			})
		})
}

func TestAPodsOwnAffinityIsOnlyNarrowedAndOnlyOnce(t *testing.T) {
	random, names := rand.New(rand.NewPCG(1, 1)), []string{"a", "b", "c"}
	requirements := func(key string) (list []corev1.NodeSelectorRequirement) {
		for range random.IntN(2) {
			list = append(list, corev1.NodeSelectorRequirement{
				Key: key, Operator: []corev1.NodeSelectorOperator{"In", "NotIn"}[random.IntN(2)],
				Values: []string{names[random.IntN(3)]},
			})
		}
		return list
	}
	for range 300 {
		required := &corev1.NodeSelector{}
		for range random.IntN(4) {
			required.NodeSelectorTerms = append(required.NodeSelectorTerms, corev1.NodeSelectorTerm{
				MatchExpressions: requirements("pool"), MatchFields: requirements("metadata.name"),
			})
		}
		full := &corev1.Affinity{
			NodeAffinity: &corev1.NodeAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution:  required,
				PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{Weight: 1}},
			},
			PodAffinity: &corev1.PodAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{TopologyKey: "own"}},
			},
		}
		own := []*corev1.Affinity{nil, {}, {NodeAffinity: &corev1.NodeAffinity{}}, full, full, full}[random.IntN(6)]
		placement := placement.Placement{
			Nodes: names[:random.IntN(3)], Beside: make([]dataset.Key, random.IntN(2)),
			Preferences: make([]placement.Preference, random.IntN(2)),
		}
		pod := placed(t, &corev1.Pod{Spec: corev1.PodSpec{Affinity: own}}, placement)
		for i := range 9 {
			node := map[string]string{"metadata.name": names[i/3], "pool": names[i%3]}
			want := allows(own, node) && (len(placement.Nodes) == 0 || slices.Contains(placement.Nodes, names[i/3]))
			require.Equal(t, want, allows(pod.Spec.Affinity, node), "%v on %v gave %v", own, node, pod.Spec.Affinity)
		}
		if own == full {
			preferred := pod.Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
			beside := pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
			require.Equal(t, []any{int32(1), 1 + len(placement.Preferences), "own", 1 + len(placement.Beside)}, []any{
				preferred[0].Weight, len(preferred), beside[0].TopologyKey, len(beside),
			})
		}
		require.Equal(t, pod, placed(t, pod, placement))
	}
}

// cachedHandler has a worker of "agent" on n1, in zone z1, and what a reader left on n2, in z2. A namesake elsewhere
// has n3.
func cachedHandler(t testing.TB) *Handler {
	h, own := newHandler(t), map[string]string{fusepod.DatasetLabel: "agent"}
	for node, namespace := range map[string]string{"1": "lab", "2": "lab", "3": "other"} {
		require.NoError(t, h.Live.Create(t.Context(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{
			Name: "n" + node, Labels: map[string]string{
				corev1.LabelHostname: "h" + node, corev1.LabelTopologyZone: "z" + node,
			},
		}}))
		require.NoError(t, h.Live.Create(t.Context(), &record.NodeMount{
			ObjectMeta: metav1.ObjectMeta{Name: node, Labels: own},
			Spec:       record.Spec{NodeName: "n" + node, Namespace: namespace, Dataset: "agent"},
			Status:     record.Status{Cache: &record.Figures{Cached: 1}},
		}))
	}
	require.NoError(t, h.Live.Create(t.Context(), &v1alpha1.PersistentPodState{
		ObjectMeta: metav1.ObjectMeta{Namespace: "lab", Name: "agent-pod-state", Labels: own},
		Status: v1alpha1.PersistentPodStateStatus{
			PodStates: map[string]v1alpha1.PodState{"agent-worker-0": {NodeName: "n1"}},
		},
	}))
	return h
}

func serverful(label, claim string) string {
	return `{metadata: {labels: {fuse.serverful.fluid.io/inject: "true", ` + label +
		`}}, spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: ` + claim + `}}]}}`
}

func TestAPodIsDrawnToItsCacheAndItsZones(t *testing.T) {
	h, near := cachedHandler(t), "100 kubernetes.io/hostname In [h1]; 100 kubernetes.io/hostname In [h1 h2]; 50 "+
		"topology.kubernetes.io/zone In [z1 z2]; "
	for manifest, want := range map[string]string{
		serverful("", "agent"): near + "true",
		serverful("fluid.io/dataset.agent.sched: required", "agent"): near + "false",
		serverful("", "disk"): "100 kubernetes.io/hostname NotIn [h1 h2 h3]; true",
	} {
		req := request(t, manifest)
		req.Object.Raw = patched(t, req.Object.Raw, h.Handle(t.Context(), req).Patches)
		var pod corev1.Pod
		require.NoError(t, json.Unmarshal(req.Object.Raw, &pod))
		var got string
		for _, term := range pod.Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			r := term.Preference.MatchExpressions[0]
			got += fmt.Sprintf("%d %s %s %v; ", term.Weight, r.Key, r.Operator, r.Values)
		}
		assert.Equal(t, want, got+
			strconv.FormatBool(allows(pod.Spec.Affinity, map[string]string{"metadata.name": "n2"})))
		assert.JSONEq(t, string(req.Object.Raw), string(patched(t, req.Object.Raw, h.Handle(t.Context(), req).Patches)),
			"a second call")
	}
	refused := h.Handle(t.Context(), request(t, serverful("fluid.io/dataset.self.sched: required", "self")))
	assert.False(t, refused.Allowed)
	assert.Contains(t, refused.Result.Message, "there is none")
}
