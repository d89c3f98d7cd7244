package alluxio

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
)

// ResolveOwnName enters the host's name in the pod's hosts file if nothing else knows it, as can happen on the host's
// network. Alluxio's servers exit otherwise. Given a loopback address, they look for a better one by themselves.
func ResolveOwnName(ctx context.Context) error {
	name, err := os.Hostname()
	if err != nil {
		return err
	}
	if _, err := net.DefaultResolver.LookupIP(ctx, "ip4", name); err == nil {
		return nil
	}
	hosts, err := os.OpenFile("/etc/hosts", os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return fmt.Errorf("the host name %s does not resolve, and cannot be made to: %w", name, err)
	}
	_, err = fmt.Fprintf(hosts, "\n127.0.1.1\t%s\n", name)
	return errors.Join(err, hosts.Close())
}
