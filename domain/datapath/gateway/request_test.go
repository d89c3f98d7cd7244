package gateway_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

var bucket = gateway.Spec{Bucket: "b"}

func TestParse(t *testing.T) {
	type request = gateway.Request
	// Each is a method, an address and the source of a copy. Nil is a refusal.
	for line, want := range map[string]*request{
		"GET gateway.invalid/b?list-type=2":      {},
		"HEAD gateway.invalid/b/":                {},
		"GET b.gateway.invalid/":                 {VirtualHost: true},
		"GET gateway.invalid/b/d/k":              {Action: gateway.Get, Key: "d/k"},
		"HEAD b.gateway.invalid/b/k":             {Action: gateway.Head, Key: "b/k", VirtualHost: true},
		"GET gateway.invalid/b/k?uploadId=1":     {Key: "k"},
		"PUT gateway.invalid/b/k":                {Action: gateway.Commit, Key: "k"},
		"PUT gateway.invalid/b/k /b/a%20b+c":     {Action: gateway.Commit, Key: "k", Source: "a b+c"},
		"POST gateway.invalid/b/k?uploads":       {Action: gateway.Upload, Key: "k"},
		"PUT gateway.invalid/b/k?uploadId=1 b/a": {Action: gateway.Upload, Key: "k", Source: "a"},
		"POST gateway.invalid/b/k?uploadId=1":    {Action: gateway.Commit, Key: "k"},
		"DELETE gateway.invalid/b/k?uploadId=1":  {Action: gateway.Abort, Key: "k"},
		"DELETE gateway.invalid/b/k":             {Action: gateway.Delete, Key: "k"},
		"GET gateway.invalid/":                   nil,
		"GET gateway.invalid/bb/k":               nil,
		"GET other.gateway.invalid/b/k":          nil,
		"GET store.invalid/b/k":                  nil,
		"PUT gateway.invalid/b/k bb/a":           nil,
		"PUT gateway.invalid/b/k b/%zz":          nil,
		"DELETE gateway.invalid/b":               nil,
		"POST gateway.invalid/b?delete":          nil,
		"POST gateway.invalid/b/k?restore":       nil,
	} {
		words := append(strings.Fields(line), "")
		address, err := url.Parse("http://" + words[1])
		require.NoError(t, err)
		got, err := bucket.Parse(words[0], address.Host, address.Path, address.Query(), words[2])
		if want == nil {
			assert.Error(t, err, line)
		} else if assert.NoError(t, err, line) {
			assert.Equal(t, *want, got, line)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("GET", gateway.Host, "/b/a key+%", "", "")
	f.Add("PUT", "b."+gateway.Host, "/k", "uploadId=1", "/b/a%20b")
	f.Add("DELETE", gateway.Host, "/b/", "", "")
	f.Add("POST", gateway.Host, "/b//k", "uploads", "")
	f.Fuzz(func(t *testing.T, method, host, path, rawQuery, source string) {
		query, _ := url.ParseQuery(rawQuery)
		r, err := bucket.Parse(method, host, path, query, source)
		if err != nil {
			return
		}
		require.Equal(t, map[bool]string{false: gateway.Host, true: "b." + gateway.Host}[r.VirtualHost], host)
		require.Equal(t, method != "GET" && method != "HEAD", r.Action.Writes(), "a read-only mount goes by this")
		require.True(t, r.Key != "" || r.Action == gateway.Ask)

		// The store is asked for the same key in the same bucket.
		address, err := gateway.Spec{Bucket: "b", Endpoint: "http://store.invalid"}.URL("", r.Key, false)
		require.NoError(t, err)
		sent, err := url.Parse(address.String())
		require.NoError(t, err)
		require.Equal(t, "store.invalid/b/"+r.Key, sent.Host+sent.Path)
	})
}

func TestOnlyAListingOfTheWholeBucketIsNarrowedToThePrefix(t *testing.T) {
	spec := gateway.Spec{Prefix: "team/a"}
	for query, want := range map[string]string{
		"": "max-keys=1&prefix=team%2Fa%2F", "list-type=2": "list-type=2&max-keys=1&prefix=team%2Fa%2F",
		"location": "location", "prefix=team%2Fa%2Fb": "prefix=team%2Fa%2Fb",
	} {
		assert.Equal(t, want, spec.Narrow(gateway.Request{}, "GET", query))
	}
	assert.Empty(t, spec.Narrow(gateway.Request{Key: "team/a/f"}, "GET", ""))
	assert.Empty(t, gateway.Spec{}.Narrow(gateway.Request{}, "GET", ""))
}
