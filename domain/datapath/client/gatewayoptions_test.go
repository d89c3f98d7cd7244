package client_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
)

var keyed = options{"access-key": "the-access", "secret-key": "the-secret", "session-token": "the-token"}

func TestParseTimeout(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"": time.Minute, "90": 90 * time.Second, "1.5": 1500 * time.Millisecond, "5 M": 5 * time.Minute,
		"1s": time.Second, "24h": 24 * time.Hour,
		"0": 0, "-5": 0, "999ms": 0, "25h": 0, "NaN": 0, "soon": 0,
	} {
		got, err := client.ParseTimeout(text, time.Minute)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == 0, err != nil, text)
	}
}

func TestEveryPresetGetsARelayAndAGateway(t *testing.T) {
	for _, tc := range []struct {
		profile client.Profile
		kind    relay.Kind
	}{{rclone, relay.Rclone}, {s3fs, relay.S3FS}, {ossfs, relay.S3FS}} {
		m := compileOne(tc.profile, client.Defaults{}, client.Source{MountPoint: "s3://b/p/q/", SecretOptions: keyed,
			Options: options{
				"endpoint": "Store:9000", "region": "r", "client-timeout": "5", "store_timeout": "7m",
				"no-check-certificate": "",
			}})
		assert.NotContains(t, commandLine(t, m)+fmt.Sprint(m.Process.Env), "imeout")
		assert.Equal(t, &relay.Spec{Kind: tc.kind, Timeout: 5 * time.Second, StoreTimeout: 7 * time.Minute}, m.Relay)
		assert.Equal(t, &gateway.Spec{
			Endpoint: "https://store:9000", Region: "r", Bucket: "b", Prefix: "p/q", SkipVerify: true,
			Timeout: 7 * time.Minute,
			Keys:    gateway.Keys{Access: "the-access", Secret: "the-secret", SessionToken: "the-token"},
		}, m.Gateway)
		assert.Empty(t, m.Warnings())
	}
}

func TestABadValueOfOurOwnOptionsRefusesTheMount(t *testing.T) {
	for _, name := range []string{"client-timeout", "store-timeout", "gateway", "s3-sse-customer-key-base64"} {
		assert.Contains(t, compileOne(rclone, client.Defaults{Profile: options{name: "?!"}}, client.Source{}).Refusal,
			strconv.Quote(name))
	}
}

func TestWhichOptionsMakeAMountGoDirect(t *testing.T) {
	for _, tc := range []struct {
		profile client.Profile
		option  string
		direct  bool
	}{
		{rclone, "gateway=false", true}, {rclone, "gateway=true", false}, {rclone, "s3-v2-auth=true", true},
		{rclone, "s3-v2-auth=false", false},
		{rclone, "s3-version-at=2020-01-01", true}, {rclone, "header=A: b", true},
		{rclone, "config=/etc/rclone.conf", true},
		{rclone, "ca-cert=/a,/b", true}, {rclone, "region=other-v2-signature", true},
		{rclone, "s3-requester-pays=true", false},
		{rclone, "s3-force-path-style=false", false}, {rclone, "s3-server-side-encryption=AES256", false},
		{rclone, "log-file=/log", false},
		{s3fs, "sigv2=", true}, {s3fs, "sigv2=false", false}, {s3fs, "passwd_file=/keys", true},
		{s3fs, "use_sse=custom:/key", true},
		{s3fs, "use_sse=kmsid:k", false}, {s3fs, "use_cache=/cache", false}, {s3fs, "requester_pays=", false},
		{ossfs, "ram_role=reader", true},
	} {
		name, value, _ := strings.Cut(tc.option, "=")
		m := compileOne(tc.profile, client.Defaults{Profile: options{name: value, "endpoint": "store"}},
			client.Source{})
		require.NotNil(t, m.Relay, "%s: %s", tc.option, m.Refusal)
		assert.Equal(t, tc.direct, m.Gateway == nil, tc.option)
		if tc.direct {
			assert.Contains(t, m.Warnings()[0].Message,
				fmt.Sprintf(`option %q, mount "data" goes direct, without the gateway`, name))
		}
	}
}

func TestAProfileWithItsOwnControlServerGetsNoRelay(t *testing.T) {
	m := compileOne(rclone, client.Defaults{Profile: options{"rc-addr": ":5572", "vfs-cache-mode": "writes"}},
		client.Source{})
	assert.Nil(t, m.Relay)
	assert.Nil(t, m.Gateway)
	assert.Contains(t, m.Warnings()[0].Message, "without the relay and the gateway")
	assert.True(t, m.WritesBack())
	assert.Equal(t, m, m.Resolve(container()))
}

func TestAProfileThatTurnsTheControlServerOffKeepsTheRelay(t *testing.T) {
	for value, relayed := range map[string]bool{"false": true, "true": false, "": false} {
		m := compileOne(rclone, client.Defaults{Profile: options{"rc": value}}, client.Source{}).Resolve(container())
		assert.Equal(t, relayed, m.Relay != nil && m.Gateway != nil, value)
		assert.Equal(t, relayed, slices.Contains(m.Process.Args, "--rc"), value)
	}
}

func TestTheGatewayTakesOverTheWayToTheStore(t *testing.T) {
	for _, tc := range []struct {
		profile client.Profile
		options options
		want    gateway.Spec
	}{
		{rclone, nil, gateway.Spec{}},
		{rclone, options{"s3-env-auth": "false"}, gateway.Spec{Anonymous: true}},
		{
			rclone, options{"ca-cert": "/ca", "http-proxy": "http://proxy"},
			gateway.Spec{CAFile: "/ca", Proxy: "http://proxy"},
		},
		{rclone, options{"s3-sse-customer-key": "key"}, gateway.Spec{CustomerKey: []byte("key")}},
		{rclone, options{"s3-sse-customer-key-base64": "a2V5"}, gateway.Spec{CustomerKey: []byte("key")}},
		{s3fs, options{"public_bucket": "1"}, gateway.Spec{Anonymous: true}},
		{
			ossfs, options{"region": "cn-beijing"},
			gateway.Spec{Endpoint: "https://oss-cn-beijing.aliyuncs.com", Region: "cn-beijing"},
		},
	} {
		tc.want.Bucket, tc.want.Timeout = "bucket", gateway.DefaultTimeout
		assert.Equal(t, &tc.want, compileOne(tc.profile, client.Defaults{Profile: tc.options}, client.Source{}).Gateway,
			tc.options)
	}
}

func TestOnlyAChosenDelayIsWriteBack(t *testing.T) {
	for delay, want := range map[string]bool{"0s": false, "0": false, "0.0MS": false, "0.5s": true, "10s": true} {
		defaults := client.Defaults{Profile: options{"vfs-write-back": delay}, Disk: withDisk.Disk}
		assert.Equal(t, want, compileOne(rclone, defaults, client.Source{}).WritesBack(), delay)
		assert.False(t, compileOne(rclone, defaults, client.Source{ReadOnly: true}).WritesBack(), delay)
	}
	assert.False(t, compileOne(rclone, withDisk, client.Source{}).WritesBack())
}

func TestATemplateCanOptIntoTheRelay(t *testing.T) {
	profile := client.Profile{Command: []string{"c", "{target}"}}
	assert.Nil(t, compileOne(profile, client.Defaults{}, client.Source{}).Relay)
	profile.Relay = true
	m := compileOne(profile, client.Defaults{}, client.Source{Options: options{"client-timeout": "5s"}})
	assert.Equal(t, "c /t", commandLine(t, m))
	assert.Equal(t, &relay.Spec{Timeout: 5 * time.Second}, m.Relay)
	assert.Equal(t, m, m.Resolve(container()))
}
