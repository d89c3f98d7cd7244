// Package metrics offers Sluice's stats to Prometheus. Every label has a fixed set of values, so the number of
// series does not grow with datasets, pods or nodes.
package metrics

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/podstate/worker"
)

var seconds = []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 60, 300}

func histogram(name, help string) prometheus.HistogramOpts {
	return prometheus.HistogramOpts{Name: name, Help: help, Buckets: seconds}
}

// Controller counts what the controller does.
type Controller struct {
	bind, outage prometheus.Histogram
	steps        *prometheus.CounterVec
	// claimed holds, by dataset, when the claim of a binding that is under way was made.
	claimed sync.Map
}

var stepNames = map[worker.Step]string{worker.Create: "create", worker.Update: "update", worker.Delete: "delete"}

// NewController registers the metrics.
func NewController(registry prometheus.Registerer) *Controller {
	c := &Controller{
		bind: prometheus.NewHistogram(histogram("sluice_bind_duration_seconds",
			"Time from making a dataset's claim to its being bound.")),
		outage: prometheus.NewHistogram(histogram("sluice_repair_outage_seconds",
			"Time for which readers could not read, for each repaired mount.")),
		steps: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "sluice_worker_steps_total", Help: "Workers created, updated in place, or deleted.",
		}, []string{"step"}),
	}
	for _, name := range stepNames {
		c.steps.WithLabelValues(name) // a rate needs the series from the start
	}
	registry.MustRegister(c.bind, c.outage, c.steps)
	return c
}

// Claimed starts the clock of a binding.
func (c *Controller) Claimed(key dataset.Key) { c.claimed.Store(key, time.Now()) }

// Binding stops that clock once the claim is bound, or is gone.
func (c *Controller) Binding(key dataset.Key, b dataset.Binding) {
	if b.Claim == dataset.Present && !b.Bound() {
		return
	}
	stored, _ := c.claimed.LoadAndDelete(key)
	if start, timed := stored.(time.Time); timed && b.Bound() {
		c.bind.Observe(time.Since(start).Seconds())
	}
}

// Repaired counts a repair.
func (c *Controller) Repaired(outage time.Duration) { c.outage.Observe(outage.Seconds()) }

// Stepped counts a worker's Create, Update or Remove.
func (c *Controller) Stepped(step worker.Step) { c.steps.WithLabelValues(stepNames[step]).Inc() }

// Node counts what a node plugin does.
type Node struct{ publish *prometheus.HistogramVec }

// NewNode registers the metrics.
func NewNode(registry prometheus.Registerer) Node {
	n := Node{
		prometheus.NewHistogramVec(histogram("sluice_publish_duration_seconds",
			"Time that kubelet waited for a volume, in one call."), []string{"result"}),
	}
	n.publish.WithLabelValues("published")
	n.publish.WithLabelValues("failed")
	registry.MustRegister(n.publish)
	return n
}

// Published times one call.
func (n Node) Published(took time.Duration, err error) {
	result := "published"
	if err != nil {
		result = "failed"
	}
	n.publish.WithLabelValues(result).Observe(took.Seconds())
}
