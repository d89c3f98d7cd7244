package mounter

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/time/rate"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/ports"
)

// Each change of the mount table wakes every dataset of the node. The burst starts a Dataset with the most mounts.
const callsPerSecond, callBurst = 50, 2048

// Sockets implements ports.MountSockets. Any user may connect, since only one pod can reach each directory.
type Sockets struct{}

// Serve implements ports.MountSockets.
func (Sockets) Serve(dir string, calls ports.MountCalls) (stop func(), err error) {
	var listener *net.UnixListener
	if err := linux.At(dir, func(at linux.MountPoint) (err error) {
		if err := unix.Unlinkat(at.FD(), dataset.MountSocketFile, 0); err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
		if listener, err = net.ListenUnix("unix", socketIn(at.FD())); err != nil {
			return err
		}
		listener.SetUnlinkOnClose(false) // its address means something else by then
		if err := unix.Fchmodat(at.FD(), dataset.MountSocketFile, 0o666, 0); err != nil {
			return errors.Join(err, listener.Close())
		}
		return nil
	}); err != nil {
		return nil, fmt.Errorf("listen for the agent: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for pace := rate.NewLimiter(callsPerSecond, callBurst); pace.Wait(ctx) == nil; {
			if peer, err := listener.AcceptUnix(); err == nil {
				serve(ctx, peer, calls)
			}
		}
	}()
	return func() { cancel(); _ = listener.Close(); <-done }, nil
}

func serve(ctx context.Context, peer *net.UnixConn, calls ports.MountCalls) {
	defer peer.Close()
	defer context.AfterFunc(ctx, func() { _ = peer.Close() })()
	var reply answer
	var rights []byte
	q, text, err := receive(peer)
	if err == nil && q.Verb == mountFUSE {
		var fd int
		if fd, reply.Device, err = calls.Mount(q.Name, q.Options); err == nil {
			defer unix.Close(fd)
			rights = unix.UnixRights(fd)
		}
	} else if err == nil {
		err = call(calls, q, text)
	}
	if err != nil {
		reply.Error = fmt.Sprintf("%.1000s", err)
	}
	text, _ = json.Marshal(reply)
	_ = peer.SetWriteDeadline(time.Now().Add(sendTimeout))
	_, _, _ = peer.WriteMsgUnix(text, rights, nil) // an agent that has gone needs no answer
}

// receive offers no room for descriptors, so the kernel drops any that come.
func receive(peer *net.UnixConn) (q request, text []byte, err error) {
	if err := peer.SetReadDeadline(time.Now().Add(sendTimeout)); err != nil {
		return q, nil, err
	}
	limited := &io.LimitedReader{R: peer, N: maxRequest}
	reader := bufio.NewReader(limited)
	line, err := reader.ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &q) != nil {
		return q, nil, fmt.Errorf("the request is not a line of JSON of at most %d bytes", maxRequest)
	}
	if q.Verb == report {
		limited.N = maxReport + 1
		if text, err = io.ReadAll(reader); len(text) > maxReport {
			err = fmt.Errorf("the report is above %d bytes", maxReport)
		}
	}
	return q, text, err
}

func call(calls ports.MountCalls, q request, text []byte) error {
	switch q.Verb {
	case begin:
		return calls.Begin()
	case readAhead:
		return calls.RaiseReadAhead(q.Name, q.Size)
	case unmount:
		return calls.Unmount(q.Name)
	case attach:
		return calls.Attach(q.Path, q.Name)
	case retain:
		return calls.Retain(q.Paths)
	case closeRoot:
		return calls.CloseRoot()
	case report:
		return calls.Report(text, q.Ready)
	default:
		return fmt.Errorf("the node plugin does not know the call %.20q: it may be of an earlier release", q.Verb)
	}
}
