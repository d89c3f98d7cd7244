package rig

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	flowcontrol "k8s.io/api/flowcontrol/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Usage is what Sluice's own pods have used so far.
type Usage struct {
	CPUSeconds, AnonymousMiB float64
	// Reads and Writes are API requests since CountRequests, leader election aside.
	Reads, Writes float64
}

// CountRequests gives Sluice's requests flow schemas of their own, by which the API server counts them.
func CountRequests(t testing.TB) {
	for i, schema := range []struct {
		name, resource string
		verbs          []string
	}{
		{"leases", "leases", []string{"*"}}, {"reads", "*", []string{"get", "list", "watch"}},
		{"writes", "*", []string{"*"}},
	} {
		object := &flowcontrol.FlowSchema{ObjectMeta: metav1.ObjectMeta{Name: "sluice-" + schema.name},
			Spec: flowcontrol.FlowSchemaSpec{
				MatchingPrecedence:         int32(600 + i),
				PriorityLevelConfiguration: flowcontrol.PriorityLevelConfigurationReference{Name: "workload-low"},
				Rules: []flowcontrol.PolicyRulesWithSubjects{{
					Subjects: []flowcontrol.Subject{
						{
							Kind:  flowcontrol.SubjectKindGroup,
							Group: &flowcontrol.GroupSubject{Name: "system:serviceaccounts:" + System},
						},
					},
					ResourceRules: []flowcontrol.ResourcePolicyRule{{
						Verbs: schema.verbs, APIGroups: []string{"*"}, Resources: []string{schema.resource},
						Namespaces: []string{"*"}, ClusterScope: true,
					}},
				}},
			}}
		require.NoError(t, API.Create(background, object))
		t.Cleanup(func() { require.NoError(t, API.Delete(background, object)) })
	}
}

// PodUsage reads the time and memory of Sluice's own processes in a pod.
func PodUsage(t testing.TB, pod *corev1.Pod) (usage Usage) {
	for _, found := range Processes(pod, "sluice") {
		process, err := procfs.NewProc(found.PID)
		require.NoError(t, err)
		stat, err := process.Stat()
		require.NoError(t, err)
		status, err := process.NewStatus()
		require.NoError(t, err)
		usage.CPUSeconds += stat.CPUTime()
		usage.AnonymousMiB += float64(status.RssAnon) / (1 << 20)
	}
	return usage
}

// SystemUsage reads the present stats.
func SystemUsage(t testing.TB) (usage Usage) {
	for _, pod := range SystemPods(t, "") {
		used := PodUsage(t, &pod)
		usage.CPUSeconds += used.CPUSeconds
		usage.AnonymousMiB += used.AnonymousMiB
	}
	for line := range strings.Lines(Kubectl(t, "get", "--raw", "/metrics")) {
		for schema, sum := range map[string]*float64{"reads": &usage.Reads, "writes": &usage.Writes} {
			if strings.HasPrefix(line,
				fmt.Sprintf(`apiserver_flowcontrol_dispatched_requests_total{flow_schema="sluice-%s"`, schema)) {
				count, err := strconv.ParseFloat(strings.Fields(line)[1], 64)
				require.NoError(t, err)
				*sum += count
			}
		}
	}
	return usage
}
