package linux

import (
	"fmt"
	"net"

	"golang.org/x/sys/unix"
)

// SocketIn names a socket through a descriptor of its directory, whose own path can be too long for an address.
func SocketIn(network string, dir int, name string) *net.UnixAddr {
	return &net.UnixAddr{Net: network, Name: fmt.Sprintf("/proc/self/fd/%d/%s", dir, name)}
}

// RightsIn returns the descriptors that have come with a message.
func RightsIn(control []byte) (fds []int) {
	parts, _ := unix.ParseSocketControlMessage(control) // the kernel has written them
	for _, part := range parts {
		rights, _ := unix.ParseUnixRights(&part)
		fds = append(fds, rights...)
	}
	return fds
}
