package mounter

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"path"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/node/mount"
)

// Client implements ports.MountCalls in the agent. In the place of a name it also takes a path that ends in it.
type Client struct {
	// Dir holds the socket.
	Dir string
}

// Begin implements ports.MountCalls.
func (c Client) Begin() error { return c.tell(request{Verb: begin}, nil) }

// Mount implements ports.MountCalls.
func (c Client) Mount(name string, options relay.MountOptions) (int, mount.Device, error) {
	reply, fds, err := c.ask(request{Verb: mountFUSE, Name: path.Base(name), Options: options}, nil)
	if err == nil && len(fds) != 1 {
		err = errors.New("the node plugin's descriptor has not arrived: check this container's limit of open files")
	}
	if err != nil {
		return -1, mount.Device{}, err
	}
	return fds[0], reply.Device, nil
}

// RaiseReadAhead implements ports.MountCalls.
func (c Client) RaiseReadAhead(name string, size int) error {
	return c.tell(request{Verb: readAhead, Name: path.Base(name), Size: size}, nil)
}

// Unmount implements ports.MountCalls.
func (c Client) Unmount(name string) error {
	return c.tell(request{Verb: unmount, Name: path.Base(name)}, nil)
}

// Attach implements ports.MountCalls.
func (c Client) Attach(at, name string) error {
	return c.tell(request{Verb: attach, Path: at, Name: path.Base(name)}, nil)
}

// Retain implements ports.MountCalls.
func (c Client) Retain(paths []string) error { return c.tell(request{Verb: retain, Paths: paths}, nil) }

// CloseRoot implements ports.MountCalls.
func (c Client) CloseRoot() error { return c.tell(request{Verb: closeRoot}, nil) }

// Report implements ports.MountCalls.
func (c Client) Report(text []byte, ready bool) error {
	return c.tell(request{Verb: report, Ready: ready}, text)
}

func (c Client) tell(q request, text []byte) error {
	_, _, err := c.ask(q, text)
	return err
}

func (c Client) ask(q request, text []byte) (reply answer, fds []int, err error) {
	var plugin *net.UnixConn
	if err := linux.At(c.Dir, func(at linux.MountPoint) (err error) {
		plugin, err = net.DialUnix("unix", nil, socketIn(at.FD()))
		return err
	}); err != nil {
		return reply, nil, fmt.Errorf("the node plugin does not listen: check that it runs on this node: %w",
			errors.Unwrap(err))
	}
	defer plugin.Close()
	line, _ := json.Marshal(q)
	_ = plugin.SetDeadline(time.Now().Add(callTimeout)) // it fails only on a closed connection
	// A refusal may come before all is written, and says more than the failed write.
	_, _ = plugin.Write(slices.Concat(line, []byte("\n"), text))
	_ = plugin.CloseWrite()
	text, control := make([]byte, maxAnswer), make([]byte, unix.CmsgSpace(4))
	n, length, _, _, err := plugin.ReadMsgUnix(text, control)
	if err != nil || json.Unmarshal(text[:n], &reply) != nil {
		return reply, nil, errors.New("the node plugin has not answered: see its log")
	} else if reply.Error != "" {
		return reply, nil, errors.New("the node plugin: " + reply.Error)
	}
	return reply, linux.RightsIn(control[:length]), nil
}
