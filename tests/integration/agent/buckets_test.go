package agent_test

import (
	"encoding/pem"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
)

// eachWay runs the test with rclone and s3fs, with and without the gateway.
func eachWay(t *testing.T, test func(n *node)) {
	store := startMinIO(t)
	for _, kind := range []string{plain, s3fs} {
		for _, gateway := range []string{"true", "false"} {
			t.Run(kind+", gateway "+gateway, func(t *testing.T) {
				test(newNode(t, kind, store, map[string]string{"gateway": gateway}))
			})
		}
	}
}

func TestKeysThatAreLimitedToAPrefixMountIt(t *testing.T) {
	eachWay(t, func(n *node) {
		if n.profile.Preset == s3fs && n.source.Options["gateway"] == "false" {
			n.Skip("by itself, s3fs lists the whole bucket")
		}
		n.store.Put("team/a/f", "ours")
		n.store.Put("team/b/f", "theirs")
		keys := n.store.KeysFor("team/a")
		n.source.SecretOptions = map[string]string{
			"access-key": keys.Access, "secret-key": keys.Secret, "session-token": keys.SessionToken,
		}
		n.source.MountPoint += "/team/a"
		n.up().shows("f", "ours")
		require.NoError(n, n.write("data/new", n.Name()))
		n.stored("team/a/new", n.Name())
	})
}

func TestPrivateAuthorityIsTrustedOnlyWhenItIsGiven(t *testing.T) {
	eachWay(t, func(n *node) {
		front := httptest.NewTLSServer(n.store)
		n.Cleanup(front.Close)
		n.store.Put("f", "content")
		n.source.Options["endpoint"] = front.URL
		if n.source.Options["gateway"] == "true" {
			n.plan(n.source)
			n.start()
			n.awaitError("unknown authority.*ca-bundle")
		}
		n.source.Options["ca-bundle"] = string(pem.EncodeToMemory(
			&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))
		n.up().shows("f", "content")
	})
}

func TestPublicBucketNeedsNoKeys(t *testing.T) {
	eachWay(t, func(n *node) {
		n.store.Put("f", "content")
		n.store.Publish()
		n.source.SecretOptions, n.source.Options["anonymous"] = nil, "true"
		n.readOnly().up().shows("f", "content")
		assert.Empty(n, n.await(client.Serving).Mounts[0].Error)
	})
}
