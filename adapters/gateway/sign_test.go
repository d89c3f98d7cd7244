package gateway

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

var (
	localKeys = rules.Keys{Access: "local", Secret: "local-secret"}
	schemes   = []scheme{awsV4, ossV1, ossV4}
)

// closedGateway admits requests, and has neither a listener nor a store.
func closedGateway(readOnly bool) *Gateway {
	return &Gateway{spec: rules.Spec{Bucket: "b"}, local: localKeys, readOnly: readOnly}
}

// signedText returns a request as a client sends it. AWS's kind is signed by the SDK, which shares no code with verify.
func signedText(t testing.TB, kind scheme, method, key, uploadID, secret string) string {
	address := "http://" + rules.Host + "/b/" + rules.EscapePath(key) + "?uploadId=" + rules.Escape(uploadID)
	r, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	require.NoError(t, err)
	r.Header.Set(kind.header("Meta-Mtime"), "100")
	require.NoError(t, sign(t.Context(), r, kind, "/b/"+key, "r",
		aws.Credentials{AccessKeyID: localKeys.Access, SecretAccessKey: secret}))
	var text strings.Builder
	require.NoError(t, r.WriteProxy(&text))
	return text.String()
}

func admitText(g *Gateway, text string) (call, error) {
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(text)))
	if err != nil {
		return call{}, err
	}
	return g.admit(r)
}

func TestASignatureCoversTheRequestForAQuarterOfAnHour(t *testing.T) {
	for _, kind := range schemes {
		synctest.Test(t, func(t *testing.T) {
			g, text := closedGateway(false), signedText(t, kind, "PUT", "key", "1", localKeys.Secret)
			for old, edited := range map[string]string{
				"PUT ": "GET ", "/b/key": "/b/other", "uploadId=1": "uploadId=2", "Mtime: 100": "Mtime: 200",
				"Authorization": "X",
			} {
				_, err := admitText(g, strings.Replace(text, old, edited, 1))
				assert.ErrorIs(t, err, errUnsigned, "%s with %s", kind, edited)
			}
			_, err := admitText(closedGateway(true), text)
			assert.ErrorIs(t, err, errReadOnly, kind)

			time.Sleep(14 * time.Minute)
			_, err = admitText(g, text)
			assert.NoError(t, err, kind)
			time.Sleep(time.Minute)
			_, err = admitText(g, text)
			assert.ErrorIs(t, err, errUnsigned, kind)
		})
	}
}

func FuzzTheClientIsAdmittedWithAnyKey(f *testing.F) {
	for _, key := range []string{"k", "d/a b+c=é~*%2F?#", "/d//./k/", "\xff\n"} {
		f.Add(key, key)
	}
	f.Fuzz(func(t *testing.T, key, uploadID string) {
		if key == "" {
			return
		}
		for _, kind := range schemes {
			c, err := admitText(closedGateway(false), signedText(t, kind, "POST", key, uploadID, localKeys.Secret))
			require.NoError(t, err, kind)
			require.Equal(t, rules.Request{Action: rules.Commit, Key: key}, c.Request)
			require.Empty(t, c.header.Values("Authorization"), "the store never sees the local keys")
		}
	})
}

func FuzzNoRequestIsAdmittedWithoutTheSecret(f *testing.F) {
	for _, kind := range schemes {
		f.Add(signedText(f, kind, "GET", "k", "1", "another secret"))
	}
	f.Add("PUT /other/k HTTP/1.1\r\nHost: b.gateway.invalid\r\nAuthorization: OSS4-HMAC-SHA256 " +
		"Credential=/\r\nX-Oss-Copy-Source: %\r\n\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(text)))
		if err != nil {
			return
		}
		g := closedGateway(false)
		_, err = g.admit(r)
		require.ErrorIs(t, err, errUnsigned, "any other answer tells of the bucket")
		require.Zero(t, g.dialect)
	})
}
