// Package fdstore is how the node plugin keeps a copy of an agent's FUSE connections, so that they outlive the agent.
package fdstore

import (
	"encoding/json"
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
)

// Connection is one mount's.
type Connection struct {
	ID     string       `json:"id"`
	Device mount.Device `json:"device"`
	// Timeout is how long calls may wait for the next agent.
	Timeout time.Duration `json:"timeout"`
	// FUSE and Journal are descriptors.
	FUSE    int `json:"-"`
	Journal int `json:"-"`
}

type verb string

const (
	// keep comes with the two descriptors. It is also the answer to list, which end follows.
	keep verb = "keep"
	drop verb = "drop"
	list verb = "list"
	end  verb = "end"
	// leave asks whether the mounts have readers, and so will get another agent. End is the answer.
	leave verb = "leave"
)

// message is read by an agent or a node plugin of another release, so the format may only grow.
type message struct {
	Verb       verb       `json:"verb"`
	Connection Connection `json:"connection,omitzero"`
	Wanted     bool       `json:"wanted,omitempty"`
}

const (
	network     = "unixpacket"
	maxMessage  = 1024
	sendTimeout = 2 * time.Second
)

func socketIn(dir int) *net.UnixAddr { return linux.SocketIn(network, dir, dataset.SocketFile) }

func send(peer *net.UnixConn, m message) error {
	text, err := json.Marshal(m)
	var rights []byte
	if m.Verb == keep {
		rights = unix.UnixRights(m.Connection.FUSE, m.Connection.Journal)
	}
	if err = errors.Join(err, peer.SetWriteDeadline(time.Now().Add(sendTimeout))); err == nil {
		_, _, err = peer.WriteMsgUnix(text, rights, nil)
	}
	return err
}

// receive is for the agent, which trusts its peer. It hands over the descriptors of a keep, and closes any others.
func receive(peer *net.UnixConn) (m message, err error) {
	text, control := make([]byte, maxMessage), make([]byte, unix.CmsgSpace(2*4))
	n, length, _, _, err := peer.ReadMsgUnix(text, control)
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(text[:n], &m)
	missing := m.Connection.take(linux.RightsIn(control[:length]))
	if err == nil && m.Verb == keep {
		return m, missing
	} else if missing == nil {
		m.Connection.close()
	}
	return m, err
}

var errNoConnection = errors.New("a connection has come without /dev/fuse and a journal")

// take closes the descriptors unless they are a connection's.
func (c *Connection) take(fds []int) error {
	if !isConnection(fds) {
		closeAll(fds)
		return errNoConnection
	}
	c.FUSE, c.Journal = fds[0], fds[1]
	return nil
}

// closeAll begins with /dev/fuse, since closing another file may wait for that connection to end.
func closeAll(fds []int) {
	var devices, others []int
	for _, fd := range fds {
		if isFUSE(fd) {
			devices = append(devices, fd)
		} else {
			others = append(others, fd)
		}
	}
	for _, fd := range slices.Concat(devices, others) {
		_ = unix.Close(fd)
	}
}

func isConnection(fds []int) bool { return len(fds) == 2 && isFUSE(fds[0]) && isMemfd(fds[1]) }

// describe asks no file system. It says nothing of an O_PATH handle, which can name any kind of file of a FUSE mount.
func describe(fd int) (stat unix.Statx_t) {
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); err == nil && flags&unix.O_PATH == 0 {
		_ = unix.Statx(fd, "", unix.AT_EMPTY_PATH|unix.AT_STATX_DONT_SYNC, unix.STATX_TYPE, &stat) // or it stays zero
	}
	return stat
}

func isFUSE(fd int) bool {
	const major, minor = 10, 229
	stat := describe(fd)
	return stat.Mode&unix.S_IFMT == unix.S_IFCHR && stat.Rdev_major == major && stat.Rdev_minor == minor
}

// isMemfd refuses a file of a mounted tmpfs, which would keep all the others there in memory too.
func isMemfd(fd int) bool {
	stat, own := describe(fd), ownMemfd()
	return stat.Mode&unix.S_IFMT == unix.S_IFREG && stat.Dev_major == own.Dev_major && stat.Dev_minor == own.Dev_minor
}

var ownMemfd = sync.OnceValue(func() unix.Statx_t {
	fd, _ := unix.MemfdCreate("sluice", unix.MFD_CLOEXEC) // without one, nothing is taken for one
	defer unix.Close(fd)
	return describe(fd)
})

func (c Connection) close() {
	_, _ = unix.Close(c.FUSE), unix.Close(c.Journal)
}

func dial(dir string) (*net.UnixConn, error) {
	handle, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	return net.DialUnix(network, nil, socketIn(int(handle.Fd())))
}
