package rig

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// PodMonitor is the part of that kind which the chart uses.
type PodMonitor struct {
	Selector            metav1.LabelSelector
	PodMetricsEndpoints []struct {
		Port        string
		Relabelings []struct{ TargetLabel, Replacement string }
	}
}

// Prometheus is a running server.
type Prometheus struct{ address string }

// Scrape runs Prometheus until the end of the test, with the targets and labels that its operator would derive from the
// monitor.
func Scrape(t testing.TB, monitor PodMonitor, rules []byte) Prometheus {
	var pods corev1.PodList
	require.NoError(t, API.List(background, &pods, client.InNamespace(System),
		client.MatchingLabels(monitor.Selector.MatchLabels)))
	endpoint := monitor.PodMetricsEndpoints[0]
	config := "global: {scrape_interval: 1s, evaluation_interval: 1s}\nrule_files: [rules.yaml]\nscrape_configs:\n- " +
		"job_name: monitor\n  static_configs:\n"
	for _, pod := range pods.Items {
		for _, port := range pod.Spec.Containers[0].Ports {
			if port.Name == endpoint.Port && pod.DeletionTimestamp == nil {
				config += fmt.Sprintf("  - {targets: [%q], labels: {pod: %s, container: %s, %s: %s}}\n",
					net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(int(port.ContainerPort))),
					pod.Name, pod.Spec.Containers[0].Name, endpoint.Relabelings[0].TargetLabel,
					endpoint.Relabelings[0].Replacement)
			}
		}
	}
	dir, p := t.TempDir(), Prometheus{Address()}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "prometheus.yaml"), []byte(config), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "rules.yaml"), rules, 0o644))
	server := exec.Command("prometheus", "--config.file", filepath.Join(dir, "prometheus.yaml"), "--storage.tsdb.path",
		filepath.Join(dir, "data"), "--web.listen-address", p.address)
	require.NoError(t, server.Start())
	t.Cleanup(func() { stop(server) })
	awaitServer(t, p.address)
	return p
}

// Sample is one series of a result.
type Sample struct {
	Labels map[string]string
	Value  float64
}

// Query returns the result of an expression that must be valid.
func (p Prometheus) Query(t require.TestingT, expression string) (samples []Sample) {
	response, err := http.Get("http://" + p.address + "/api/v1/query?query=" + url.QueryEscape(expression))
	require.NoError(t, err)
	defer response.Body.Close()
	var answer struct {
		Error string
		Data  struct {
			Result []struct {
				Metric map[string]string
				Value  [2]json.RawMessage
			}
		}
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&answer))
	require.Empty(t, answer.Error, expression)
	for _, series := range answer.Data.Result {
		text, _ := strconv.Unquote(string(series.Value[1]))
		value, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		samples = append(samples, Sample{series.Metric, value})
	}
	return samples
}
