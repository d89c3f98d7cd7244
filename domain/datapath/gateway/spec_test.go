package gateway_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

func TestURL(t *testing.T) {
	for _, tc := range []struct {
		endpoint, bucket, region string
		virtual                  bool
		want                     string
	}{
		{"", "b", "eu-west-1", true, "https://b.s3.eu-west-1.amazonaws.com/"},
		{"", "b", "cn-north-1", false, "https://s3.cn-north-1.amazonaws.com.cn/b/"},
		{"", "a.b", "eu-west-1", true, "https://s3.eu-west-1.amazonaws.com/a.b/"},
		{"http://store:9000", "a.b", "", true, "http://a.b.store:9000/"},
		{"http://192.0.2.1", "b", "", true, "http://192.0.2.1/b/"},
		{"http://[2001:db8::1]:9000", "b", "", true, "http://[2001:db8::1]:9000/b/"},
		{"https://store/s3", "b", "", false, "https://store/s3/b/"},
	} {
		address, err := gateway.Spec{Endpoint: tc.endpoint, Bucket: tc.bucket}.URL(tc.region, "d/a b+c=é~*%2F",
			tc.virtual)
		require.NoError(t, err)
		assert.Equal(t, tc.want+"d/a%20b%2Bc%3D%C3%A9~%2A%252F", address.String())
	}
	_, err := gateway.Spec{Endpoint: "http://["}.URL("", "k", false)
	assert.Error(t, err)
}

func TestAKeyLiesBelowThePrefix(t *testing.T) {
	assert.Equal(t, []string{"a", "p/q/a"}, []string{gateway.Spec{}.Key("a"), gateway.Spec{Prefix: "p/q"}.Key("a")})
}

func TestKeysGoOnlyToTheSameBucket(t *testing.T) {
	assert.True(t, bucket.SameBucket(gateway.Spec{Bucket: "b", Region: "r", Keys: gateway.Keys{Access: "new"}}))
	for _, other := range []gateway.Spec{
		{Bucket: "c"}, {Bucket: "b", Endpoint: "http://store"}, {Bucket: "b", Prefix: "p"},
		{Bucket: "b", Anonymous: true},
	} {
		assert.False(t, bucket.SameBucket(other), other)
	}
}

func TestOnlyAChosenRegionOfAChosenEndpointStands(t *testing.T) {
	assert.True(t, gateway.Spec{Region: "r"}.Follows())
	assert.True(t, gateway.Spec{Endpoint: "http://store"}.Follows())
	assert.False(t, gateway.Spec{Endpoint: "http://store", Region: "r"}.Follows())
}
