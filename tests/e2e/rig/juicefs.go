package rig

import (
	"context"
	"net"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// Redis starts a server with the case's password at the address, until the end of the test.
func (c *Case) Redis(address string) {
	host, port, err := net.SplitHostPort(address)
	require.NoError(c.T, err)
	server := exec.Command("redis-server", "-")
	server.Dir = c.T.TempDir()
	server.Stdin = strings.NewReader("bind " + host + "\nport " + port + "\nsave \"\"\nrequirepass " + c.Password +
		"\n")
	require.NoError(c.T, server.Start(), "install Debian's redis-server")
	c.T.Cleanup(func() { stop(server) })
	awaitServer(c.T, address)
}

// MetaSecret returns the Secret "meta", with the URL of the Redis at the address.
func (c *Case) MetaSecret(address string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: c.Meta("meta"),
		StringData: map[string]string{"metaurl": "redis://:" + c.Password + "@" + address + "/1\n"},
	}
}

// JuiceFS returns a writable Dataset of a volume in bucket a, and its runtime.
func (c *Case) JuiceFS(name, endpoint string) (*v1alpha1.Dataset, *v1alpha1.JuiceFSRuntime) {
	dataset := Writable(&v1alpha1.Dataset{ObjectMeta: c.Meta(name),
		Spec: v1alpha1.DatasetSpec{Placement: "Shared", Mounts: []v1alpha1.Mount{{
			Name: "volume", MountPoint: "juicefs:///",
			Options:        map[string]string{"storage": "minio", "bucket": endpoint + "/a"},
			EncryptOptions: append(KeysFrom("keys"), FromSecret("metaurl", "meta")),
		}}}})
	return dataset, &v1alpha1.JuiceFSRuntime{
		ObjectMeta: c.Meta(name), Spec: v1alpha1.JuiceFSRuntimeSpec{TieredStore: c.Tier("1Gi")},
	}
}

// WatchArguments fails the test if a JuiceFS process ever shows one of the case's secrets in its arguments.
// It returns a function that reports whether a process with the words has been seen.
func (c *Case) WatchArguments(words string) (seen func() bool) {
	var found atomic.Bool
	ctx, stop := context.WithCancel(background)
	var watching sync.WaitGroup
	c.T.Cleanup(func() { stop(); watching.Wait() })
	watching.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			for _, p := range processes(func(string) bool { return true }, "") {
				line := strings.Join(p.Args, " ")
				if !strings.HasPrefix(line, "juicefs") {
					continue
				}
				found.Store(found.Load() || strings.Contains(line, words))
				if !assert.NotContains(c.T, line, "MARKED") {
					return
				}
			}
		}
	})
	return found.Load
}
