// Package mounter is how an agent that has no privileges asks the node plugin to mount.
package mounter

import (
	"net"
	"time"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

// A call is one connection: a request as a line of JSON, then the text of a report, and then one answer. Either side
// may be of another release, so the formats may only grow.

type verb string

const (
	begin     verb = "begin"
	mountFUSE verb = "mount"
	readAhead verb = "readAhead"
	unmount   verb = "unmount"
	attach    verb = "attach"
	retain    verb = "retain"
	closeRoot verb = "close"
	report    verb = "report"
)

type request struct {
	Verb    verb               `json:"verb"`
	Name    string             `json:"name,omitempty"`
	Path    string             `json:"path,omitempty"`
	Paths   []string           `json:"paths,omitempty"`
	Options relay.MountOptions `json:"options,omitzero"`
	Size    int                `json:"size,omitempty"`
	Ready   bool               `json:"ready,omitempty"`
}

// answer comes with a descriptor if it is to a mount that was made.
type answer struct {
	Error  string       `json:"error,omitempty"`
	Device mount.Device `json:"device,omitzero"`
}

const (
	maxRequest = 512 << 10
	maxReport  = 4 << 20
	maxAnswer  = 16 << 10
	// sendTimeout is how long the node plugin waits for a peer, and callTimeout how long an agent waits for it.
	sendTimeout, callTimeout = 5 * time.Second, 30 * time.Second
)

func socketIn(dir int) *net.UnixAddr { return linux.SocketIn("unix", dir, dataset.MountSocketFile) }
