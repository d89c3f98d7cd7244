// Package nodemount holds what the controller and a node plugin tell each other in a NodeMount.
package nodemount

import (
	"reflect"
	"time"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

// Spec is what the controller tells one node about one dataset.
type Spec struct {
	Dataset   dataset.Key
	Engine    string
	ReadOnly  bool
	SkipCheck bool
	Method    mountmode.Method
	Mounts    []dataset.MountPath
	// ConfigRevision is the fuse config that Mounts belongs to.
	ConfigRevision string
	// Pod is the node's FUSE pod, or its last one.
	Pod  FusePod
	Exit Exit
	// Obstacle says why the FUSE pod cannot serve, as far as the controller can see.
	Obstacle string
	// Announced is the end of the latest repair that has had its events.
	Announced time.Time
	// Released asks the node to remove its mounts and directories of the dataset, and Purge its caches too.
	Released, Purge bool
	// PurgeRoots lists cache directories that the runtime no longer has, and from which the caches are to go.
	PurgeRoots []string
	// Discard lets it do so although written data is not stored.
	Discard bool
	// Replacing asks whether files are open for writing, because the pod is to be replaced under its readers.
	Replacing bool
	// Workers holds the UIDs of the node's workers that the agent runs.
	Workers []string
	// HostPaths are those that the node's FUSE pod and workers have been admitted with.
	HostPaths []string
	// Guests names the volumes of other Datasets that may be mounted on the node.
	Guests []string
	Orders []warm.Order
}

// FusePod describes a FUSE pod as it was made, which may differ from the current spec.
type FusePod struct {
	UID            string
	Revision       string
	Version        string // of the sluice binary that it runs
	FileSystemType string
	Mounter        mountmode.Mounter
	Restarts       int
	// Exited is true while the container is down, and Stopping while the pod is being deleted or is gone.
	Exited, Stopping bool
}

// Changes names the fields in which next differs.
func (s Spec) Changes(next Spec) (fields []string) {
	if reflect.DeepEqual(s, next) {
		return nil
	}
	for field, value := range reflect.ValueOf(s).Fields() {
		if !reflect.DeepEqual(value.Interface(), reflect.ValueOf(next).FieldByIndex(field.Index).Interface()) {
			fields = append(fields, field.Name)
		}
	}
	return fields
}
