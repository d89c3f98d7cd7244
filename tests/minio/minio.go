// Package minio gives a test a real MinIO, behind a proxy that can make it slow, failing or strict.
package minio

import (
	"bytes"
	"crypto/rand"
	"encoding/xml"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

// Bucket is the one that a new Store has.
const Bucket = "data"

// Store is a server of one test's own. Its own methods go past the proxy.
type Store struct {
	*Proxy
	Access, Secret string
	// Direct is the server's own address.
	Direct string
	t      testing.TB
	region string
	scheme string
}

// Start serves at the address, which may have the port 0, until the test ends. Region may be empty.
func Start(t testing.TB, address, region string) *Store {
	return start(t, address, region, "http", t.TempDir())
}

func start(t testing.TB, address, region, scheme, dir string) *Store {
	s := &Store{t: t, Access: "root-user", Secret: "MARKED" + rand.Text(), region: region, scheme: scheme}
	var server *exec.Cmd
	var exited chan struct{}
	t.Cleanup(func() { _ = server.Process.Kill(); <-exited })
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		select {
		case <-exited: // another socket has taken its port
			server = nil
		default:
		}
		if server == nil {
			server, exited = s.launch(c, dir)
		}
		response, err := direct.Get(scheme + "://" + s.Direct + "/minio/health/cluster")
		require.NoError(c, err)
		defer response.Body.Close()
		require.Equal(c, http.StatusOK, response.StatusCode)
	}, 2*time.Minute, 50*time.Millisecond)
	s.must(http.MethodPut, "", nil, nil, nil)
	s.Proxy = newProxy(t, address, &url.URL{Scheme: scheme, Host: s.Direct})
	return s
}

func (s *Store) launch(t require.TestingT, dir string) (*exec.Cmd, chan struct{}) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s.Direct = free.Addr().String()
	require.NoError(t, free.Close())
	server := exec.Command("minio", "server", "--quiet", "--address", s.Direct, "--certs-dir", dir+"/certs",
		dir+"/objects")
	exited := make(chan struct{})
	server.Env = append(os.Environ(), "MINIO_ROOT_USER="+s.Access, "MINIO_ROOT_PASSWORD="+s.Secret,
		"MINIO_SITE_REGION="+s.region, "MINIO_DOMAIN=localhost",
		"MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off", "MINIO_CI_CD=on",
		"MINIO_SCANNER_SPEED=slowest",
		"MINIO_KMS_SECRET_KEY=test:MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=")
	require.NoError(t, server.Start(), "run tests/cluster/localcluster install")
	go func() { _ = server.Wait(); close(exited) }()
	return server, exited
}

func (s *Store) do(method, key string, query url.Values, header http.Header, body []byte) (*http.Response, []byte) {
	s.t.Helper()
	request, err := http.NewRequest(method,
		s.scheme+"://"+s.Direct+gateway.EscapePath("/"+Bucket+"/"+key)+"?"+query.Encode(), bytes.NewReader(body))
	require.NoError(s.t, err)
	if header != nil {
		request.Header = header
	}
	request.Header.Set("X-Amz-Content-Sha256", "UNSIGNED-PAYLOAD")
	region := s.region
	if region == "" {
		region = "us-east-1"
	}
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true })
	require.NoError(s.t, signer.SignHTTP(request.Context(),
		aws.Credentials{AccessKeyID: s.Access, SecretAccessKey: s.Secret}, request, "UNSIGNED-PAYLOAD", "s3", region,
		time.Now()))
	response, err := direct.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response, answer
}

func (s *Store) must(method, key string, query url.Values, header http.Header, body []byte) (http.Header, []byte) {
	s.t.Helper()
	response, answer := s.do(method, key, query, header, body) //nolint:bodyclose // do has closed it
	require.Less(s.t, response.StatusCode, 300, "%s %s: %s", method, key, answer)
	return response.Header, answer
}

// Put writes an object, as another writer would.
func (s *Store) Put(key, content string) { s.must(http.MethodPut, key, nil, nil, []byte(content)) }

// PutInParts writes an object whose ETag is no MD5 sum, and whose time is always the same.
func (s *Store) PutInParts(key, content string) {
	_, answer := s.must(http.MethodPost, key, url.Values{"uploads": {""}},
		http.Header{"X-Amz-Meta-Mtime": {"1700000000"}}, nil)
	var upload struct {
		ID string `xml:"UploadId"`
	}
	require.NoError(s.t, xml.Unmarshal(answer, &upload))
	part, _ := s.must(http.MethodPut, key, url.Values{"uploadId": {upload.ID}, "partNumber": {"1"}}, nil,
		[]byte(content))
	s.must(http.MethodPost, key, url.Values{"uploadId": {upload.ID}}, nil,
		fmt.Appendf(nil,
			"<CompleteMultipartUpload><Part><PartNumber>1</PartNumber><ETag>%s</ETag></Part></CompleteMultipartUpload>",
			part.Get("ETag")))
}

// Delete removes an object.
func (s *Store) Delete(key string) { s.must(http.MethodDelete, key, nil, nil, nil) }

// Missing is what Get returns for an object that is not there.
const Missing = "(no object)"

// Get returns an object's content, at once.
func (s *Store) Get(key string) string {
	s.t.Helper()
	response, content := s.do(http.MethodGet, key, nil, nil, nil) //nolint:bodyclose // do has closed it
	if response.StatusCode == http.StatusNotFound {
		return Missing
	}
	require.Equal(s.t, http.StatusOK, response.StatusCode, "%s", content)
	return string(content)
}

// Header returns one of an object's headers.
func (s *Store) Header(key, name string) string {
	header, _ := s.must(http.MethodHead, key, nil, nil, nil)
	return header.Get(name)
}

// Keys lists up to a thousand objects.
func (s *Store) Keys() []string {
	_, answer := s.must(http.MethodGet, "", nil, nil, nil)
	var listing struct {
		Keys []string `xml:"Contents>Key"`
	}
	require.NoError(s.t, xml.Unmarshal(answer, &listing))
	return listing.Keys
}

// Unfinished counts the multipart uploads of an object that have not ended.
func (s *Store) Unfinished(key string) int {
	_, answer := s.must(http.MethodGet, "", url.Values{"uploads": {""}, "prefix": {key}}, nil, nil)
	return strings.Count(string(answer), "<Upload>")
}

// Publish lets anyone read the bucket.
func (s *Store) Publish() {
	s.must(http.MethodPut, "", url.Values{"policy": {""}}, nil, fmt.Appendf(nil,
		`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":["s3:GetObject",`+
			`"s3:ListBucket"],"Resource":["arn:aws:s3:::%s","arn:aws:s3:::%[1]s/*"]}]}`, Bucket))
}

// Noise returns bytes that are the same nowhere else.
func Noise(size int) string {
	content := make([]byte, size)
	_, _ = rand.Read(content) // it never fails
	return string(content)
}
