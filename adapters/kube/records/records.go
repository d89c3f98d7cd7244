// Package records translates NodeMounts, and connects a node's records to its use cases.
package records

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/domain/cache"
	"github.com/sluice/sluice/domain/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/mount"
	"github.com/sluice/sluice/domain/mountmode"
	"github.com/sluice/sluice/domain/warm"
)

// Key returns the dataset that a record belongs to.
func Key(r *record.NodeMount) dataset.Key {
	return dataset.Key{Namespace: r.Spec.Namespace, Name: r.Spec.Dataset}
}

// Spec encodes an assignment.
func Spec(node string, a mount.Assignment) record.Spec {
	spec := record.Spec{
		NodeName: node, Namespace: a.Dataset.Namespace, Dataset: a.Dataset.Name, Engine: a.Engine,
		ReadOnly: a.ReadOnly, SkipCheck: a.SkipCheck, PublishMethod: string(a.Method), ConfigRevision: a.ConfigRevision,
		Pod: record.Pod(a.Pod), Exit: string(a.Exit), Obstacle: a.Obstacle, Released: a.Released, Purge: a.Purge, Discard: a.Discard, Workers: a.Workers, Guests: a.Guests,
	}
	for _, o := range a.Orders {
		spec.Orders = append(spec.Orders, record.Order{
			ID: o.ID, Pod: o.Pod, Paths: o.Paths, Skip: o.Skip, Command: o.Command, Threads: o.Threads, Limit: metav1.Duration{Duration: o.Limit}, Rescan: o.Rescan,
		})
	}
	for _, m := range a.Mounts {
		spec.Mounts = append(spec.Mounts, record.Mount(m))
	}
	if !a.Announced.IsZero() {
		spec.Announced = &metav1.MicroTime{Time: a.Announced}
	}
	return spec
}

// Assignment decodes a record's spec.
func Assignment(r *record.NodeMount) mount.Assignment {
	spec := r.Spec
	a := mount.Assignment{
		Dataset: Key(r), Engine: spec.Engine,
		ReadOnly: spec.ReadOnly, SkipCheck: spec.SkipCheck, Method: mountmode.Method(spec.PublishMethod), ConfigRevision: spec.ConfigRevision,
		Pod: mount.FusePod(spec.Pod), Exit: mount.Exit(spec.Exit), Obstacle: spec.Obstacle, Released: spec.Released, Purge: spec.Purge, Discard: spec.Discard, Workers: spec.Workers, Guests: spec.Guests,
	}
	for _, o := range spec.Orders {
		a.Orders = append(a.Orders, warm.Order{ID: o.ID, Pod: o.Pod, Paths: o.Paths, Skip: o.Skip, Command: o.Command, Threads: o.Threads, Limit: o.Limit.Duration, Rescan: o.Rescan})
	}
	for _, m := range spec.Mounts {
		a.Mounts = append(a.Mounts, mount.Declared(m))
	}
	if spec.Announced != nil {
		a.Announced = spec.Announced.Time
	}
	return a
}

// Status encodes a report.
func Status(r mount.Report) record.Status {
	status := record.Status{
		PodUID: r.PodUID, State: string(r.State), Detail: r.Detail, Delivered: r.Delivered, Applied: r.Applied,
		Alive: r.Alive, Served: r.Served, ReplacePod: r.ReplacePod, Cache: (*record.Figures)(r.Cache), Unstored: record.Unstored(r.Unstored),
	}
	for _, w := range r.Warnings {
		status.Warnings = append(status.Warnings, record.Warning{Reason: string(w.Reason), Message: w.Message})
	}
	for _, w := range r.Workers {
		status.Workers = append(status.Workers, record.Worker{
			UID: w.UID, Applied: w.Applied, Alive: w.Alive, Current: w.Current, Error: w.Error, Cache: (*record.Figures)(w.Cache),
		})
	}
	for _, p := range r.Loads {
		status.Loads = append(status.Loads, record.Progress{
			ID: p.ID, Pod: p.Pod, Done: record.Tally(p.Done), Total: record.Tally(p.Total), Finished: p.Finished, Missing: p.Missing, Error: p.Error,
		})
	}
	for _, dir := range r.CacheDirs {
		status.CacheDirs = append(status.CacheDirs, record.CacheDir{Kind: string(dir.Kind), Root: dir.Root, Name: dir.Name})
	}
	for _, p := range r.Problems {
		status.Problems = append(status.Problems, record.Problem(p))
	}
	for _, repair := range r.Repairs {
		status.Repairs = append(status.Repairs, record.Repair{
			Cause: repair.Cause, Ended: metav1.MicroTime{Time: repair.Ended}, Outage: metav1.Duration{Duration: repair.Outage}, Paused: repair.Paused,
		})
	}
	return status
}

// Report decodes a record's status.
func Report(r *record.NodeMount) mount.Report {
	status := r.Status
	report := mount.Report{
		PodUID: status.PodUID, State: mount.State(status.State), Detail: status.Detail, Delivered: status.Delivered, Applied: status.Applied,
		Alive: status.Alive, Served: status.Served, ReplacePod: status.ReplacePod, Cache: (*cache.Figures)(status.Cache), Unstored: client.Unstored(status.Unstored),
	}
	for _, w := range status.Warnings {
		report.Warnings = append(report.Warnings, client.Warning{Reason: fault.Reason(w.Reason), Message: w.Message})
	}
	for _, w := range status.Workers {
		report.Workers = append(report.Workers, mount.WorkerReport{
			UID: w.UID, Applied: w.Applied, Alive: w.Alive, Current: w.Current, Error: w.Error, Cache: (*cache.Figures)(w.Cache),
		})
	}
	for _, p := range status.Loads {
		report.Loads = append(report.Loads, warm.Progress{
			ID: p.ID, Pod: p.Pod, Done: warm.Tally(p.Done), Total: warm.Tally(p.Total), Finished: p.Finished, Missing: p.Missing, Error: p.Error,
		})
	}
	for _, dir := range status.CacheDirs {
		report.CacheDirs = append(report.CacheDirs, cache.Dir{Kind: cache.Kind(dir.Kind), Root: dir.Root, Name: dir.Name})
	}
	for _, p := range status.Problems {
		report.Problems = append(report.Problems, mount.Problem(p))
	}
	for _, repair := range status.Repairs {
		report.Repairs = append(report.Repairs, mount.Repair{Cause: repair.Cause, Ended: repair.Ended.Time, Outage: repair.Outage.Duration, Paused: repair.Paused})
	}
	return report
}
