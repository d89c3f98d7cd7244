package metrics_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/adapters/metrics"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// scrape returns the series that are not zero, by name and label values. A histogram gives its count.
func scrape(t *testing.T, registry prometheus.Gatherer) (values map[string]float64, series int) {
	families, err := registry.Gather()
	require.NoError(t, err)
	values = map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			name := strings.TrimPrefix(family.GetName(), "sluice_")
			for _, label := range m.GetLabel() {
				name += " " + label.GetValue()
			}
			value := m.GetGauge().GetValue() + m.GetCounter().GetValue() + float64(m.GetHistogram().GetSampleCount())
			if value != 0 {
				values[name] = value
			}
			series++
		}
	}
	return values, series
}

func census(scheme *runtime.Scheme, leads bool, objects ...client.Object) *prometheus.Registry {
	registry, elected := prometheus.NewPedanticRegistry(), make(chan struct{})
	if leads {
		close(elected)
	}
	registry.MustRegister(metrics.State{
		Cache: fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...).Build(), Elected: elected,
	})
	return registry
}

func TestTheLeaderCountsObjectsInAFixedSetOfSeries(t *testing.T) {
	scheme := runtime.NewScheme()
	require.NoError(t, errors.Join(v1alpha1.AddToScheme(scheme), record.AddToScheme(scheme)))
	a, b := metav1.ObjectMeta{Name: "a"}, metav1.ObjectMeta{Name: "b"}
	stats := &record.Figures{Cached: 5, Capacity: 9, HitBytes: 2, MissBytes: 1}
	objects := []client.Object{
		&v1alpha1.Dataset{ObjectMeta: a},
		&v1alpha1.Dataset{ObjectMeta: b,
			Status: v1alpha1.DatasetStatus{Phase: "Failed", Conditions: []v1alpha1.Condition{
				{Type: "Ready", Status: "False", Reason: "MountDead"}, {Type: "MountsSynced", Status: "True"},
			}}},
		&record.NodeMount{
			ObjectMeta: a, Spec: record.Spec{Engine: "juicefs"},
			Status: record.Status{State: "Dead", Cache: stats, Workers: []record.Worker{{Cache: stats}}},
		},
		&record.NodeMount{
			ObjectMeta: b, Spec: record.Spec{Engine: "thin", Released: true},
			Status: record.Status{State: "Released", Cache: &record.Figures{Cached: 3}},
		},
		&v1alpha1.ThinRuntime{
			ObjectMeta: a, Status: v1alpha1.RuntimeStatus{DesiredWorkerNumberScheduled: 2, WorkerNumberReady: 1},
		},
		&v1alpha1.JuiceFSRuntime{ObjectMeta: b, Status: v1alpha1.RuntimeStatus{WorkerNumberUpdated: 4}},
		&v1alpha1.DataLoad{ObjectMeta: a},
		&v1alpha1.DataLoad{ObjectMeta: b, Status: v1alpha1.OperationStatus{Phase: "Complete"}},
	}
	values, series := scrape(t, census(scheme, true, objects...))
	assert.Equal(t, map[string]float64{
		"datasets NotBound": 1, "datasets Failed": 1, "dataset_problems Ready MountDead": 1, "mounts Dead": 1,
		"loads Pending": 1, "loads Complete": 1,
		"cache_bytes juicefs held": 5, "cache_bytes juicefs capacity": 9, "cache_bytes thin held": 3,
		"cache_read_bytes hit": 4, "cache_read_bytes miss": 2,
		"workers thin desired": 2, "workers thin ready": 1, "workers juicefs updated": 4,
	}, values)
	_, idle := scrape(t, census(scheme, true))
	_, standby := scrape(t, census(scheme, false, objects...))
	assert.Equal(t, []int{series - 1, 0}, []int{idle, standby}, "only a problem adds a series")
}

func TestACensusThatCannotCountFailsTheScrape(t *testing.T) {
	_, err := census(runtime.NewScheme(), true).Gather()
	assert.ErrorContains(t, err, "no kind is registered")
}

func TestEventsAreCountedOnce(t *testing.T) {
	registry := prometheus.NewPedanticRegistry()
	c, n := metrics.NewController(registry), metrics.NewNode(registry)
	_, idle := scrape(t, registry)
	kept, removed := dataset.Key{Name: "kept"}, dataset.Key{Name: "removed"}
	bound := dataset.Binding{Claim: dataset.Present, Volume: dataset.Present, ClaimBound: true}
	c.Claimed(kept)
	c.Claimed(removed)
	c.Binding(kept, dataset.Binding{Claim: dataset.Present})
	c.Binding(removed, dataset.Binding{})
	for _, key := range []dataset.Key{kept, kept, removed} {
		c.Binding(key, bound)
	}
	c.Repaired(time.Second)
	c.Stepped(worker.Delete)
	n.Published(time.Second, nil)
	n.Published(time.Second, assert.AnError)
	values, series := scrape(t, registry)
	assert.Equal(t, map[string]float64{
		"bind_duration_seconds": 1, "repair_outage_seconds": 1, "worker_steps_total delete": 1,
		"publish_duration_seconds published": 1, "publish_duration_seconds failed": 1,
	}, values)
	assert.Equal(t, idle, series, "a rate needs every series from the start")
}
