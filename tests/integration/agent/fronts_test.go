package agent_test

import (
	"crypto/hmac"
	"crypto/sha1"
	"crypto/tls"
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/tests/minio"
)

const ossfs = "ossfs"

var presets = []string{plain, s3fs, ossfs}

// fronted is a node whose mounts reach the store through servers of the test's choice.
type fronted struct {
	*node
	preset string
	// keys are those that the store knows.
	keys []gateway.Keys
}

// eachFronted runs the test for each preset. They share the store, which is well again for each.
func eachFronted(t *testing.T, store *minio.Store, presets []string, test func(f *fronted)) {
	store.Put("hello.txt", "hello")
	for _, preset := range presets {
		t.Run(preset, func(t *testing.T) {
			program := preset
			if preset == ossfs {
				program = os.Getenv("SLUICE_TEST_OSSFS")
				if program == "" {
					t.Skip("set SLUICE_TEST_OSSFS to an ossfs 1.91 binary")
				}
			}
			f := &fronted{
				&node{rig: newRig(t, client.Profile{Preset: preset}, program), store: store}, preset,
				[]gateway.Keys{{Access: store.Access, Secret: store.Secret}},
			}
			if preset == ossfs {
				require.NoError(t, os.Symlink(program, f.path("bin/ossfs")))
			}
			store.Intercept(nil)
			f.source = f.mount("data", f.listen(f), nil)
			test(f)
		})
	}
}

func (f *fronted) mount(name, endpoint string, options map[string]string) client.Source {
	source := client.Source{
		Name: name, MountPoint: "s3://" + minio.Bucket, Options: map[string]string{"endpoint": endpoint},
		SecretOptions: keyOptions(f.keys[0]),
	}
	maps.Copy(source.Options, options)
	return source
}

func keyOptions(keys gateway.Keys) map[string]string {
	options := map[string]string{"access-key": keys.Access, "secret-key": keys.Secret}
	if keys.SessionToken != "" {
		options["session-token"] = keys.SessionToken
	}
	return options
}

func (f *fronted) server(handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	f.Cleanup(func() { _ = server.Config.Close() })
	return server
}

func (f *fronted) listen(handler http.Handler) string {
	server := f.server(handler)
	server.Start()
	return server.URL
}

// listenTLS serves the store over HTTPS, and returns the file of its authority too.
func (f *fronted) listenTLS() (endpoint, authority string) {
	server := f.server(f)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{minio.Certificate(f)}}
	server.StartTLS()
	require.NoError(f, os.WriteFile(f.path("ca.pem"),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o644))
	return server.URL, f.path("ca.pem")
}

// only is a way to the store for the requests that it admits.
func (f *fronted) only(admit func(*http.Request) bool) string {
	return f.listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if admit(r) {
			f.ServeHTTP(w, r)
		} else {
			minio.Refuse(w, http.StatusForbidden, "AccessDenied")
		}
	}))
}

// tunnel is an HTTPS proxy that leads to one endpoint, whatever it is asked for.
func (f *fronted) tunnel(endpoint string) string {
	return f.listen(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		far, err := net.Dial("tcp", strings.TrimPrefix(endpoint, "https://"))
		if !assert.NoError(f, err) {
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if !assert.NoError(f, err) {
			return
		}
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
	}))
}

// ServeHTTP passes a request to the store. One for OSS, which MinIO does not speak, is checked and signed again.
func (f *fronted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if given := r.Header.Get("Authorization"); strings.HasPrefix(given, "OSS") {
		i := slices.IndexFunc(f.keys, func(keys gateway.Keys) bool {
			return r.Header.Get("X-Oss-Security-Token") == keys.SessionToken &&
				(given == ossAuthorization(r, keys) ||
					strings.HasPrefix(given, "OSS4-HMAC-SHA256 Credential="+keys.Access+"/"))
		})
		if i < 0 {
			minio.Refuse(w, http.StatusForbidden, "SignatureDoesNotMatch")
			return
		}
		header := http.Header{}
		for name, values := range r.Header {
			if !slices.Contains([]string{"Authorization", "Date", "Expect", "Accept-Encoding"}, name) {
				header[strings.Replace(name, "X-Oss-", "X-Amz-", 1)] = values
			}
		}
		r.Header = header
		signV4(f, r, f.keys[i])
	}
	if f.preset == ossfs && r.Method == http.MethodGet && r.URL.RawQuery != "" { // OSS's listings have no namespace
		answer := httptest.NewRecorder()
		f.store.ServeHTTP(answer, r)
		w.WriteHeader(answer.Code)
		_, _ = io.WriteString(w,
			strings.Replace(answer.Body.String(), ` xmlns="http://s3.amazonaws.com/doc/2006-03-01/"`, "", 1))
		return
	}
	f.store.ServeHTTP(w, r)
}

// ossAuthorization is version 1 of OSS's signature.
func ossAuthorization(r *http.Request, keys gateway.Keys) string {
	lines := []string{r.Method, r.Header.Get("Content-Md5"), r.Header.Get("Content-Type"), r.Header.Get("Date")}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if strings.HasPrefix(name, "X-Oss-") {
			lines = append(lines, strings.ToLower(name)+":"+r.Header.Get(name))
		}
	}
	resource, separator := r.URL.Path, "?"
	if strings.HasPrefix(r.Host, minio.Bucket+".") {
		resource = "/" + minio.Bucket + resource
	}
	for _, name := range []string{"continuation-token", "partNumber", "uploadId", "uploads"} {
		if r.URL.Query().Has(name) {
			resource, separator = resource+separator+strings.TrimSuffix(name+"="+r.URL.Query().Get(name), "="), "&"
		}
	}
	sum := hmac.New(sha1.New, []byte(keys.Secret))
	sum.Write([]byte(strings.Join(append(lines, resource), "\n")))
	return "OSS " + keys.Access + ":" + base64.StdEncoding.EncodeToString(sum.Sum(nil))
}

func signV4(t testing.TB, r *http.Request, keys gateway.Keys) {
	r.Header.Set("X-Amz-Content-Sha256", "UNSIGNED-PAYLOAD")
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true })
	credentials := aws.Credentials{
		AccessKeyID: keys.Access, SecretAccessKey: keys.Secret, SessionToken: keys.SessionToken,
	}
	assert.NoError(t, signer.SignHTTP(r.Context(), credentials, r, "UNSIGNED-PAYLOAD", "s3", "us-east-1", time.Now()))
}

// settled waits until no mount is starting, so that one which fails does so at once.
func (r *rig) settled() client.Report {
	r.Helper()
	return r.awaitReport(func(c *assert.CollectT, report client.Report) {
		for _, mount := range report.Mounts {
			assert.NotEqual(c, client.Starting, mount.State)
			assert.NotContains(c, mount.Error, "has not answered within")
		}
	})
}

// carries checks that each mount has a gateway, and that it lists, reads, writes and renames.
func (f *fronted) carries(sources ...client.Source) {
	f.Helper()
	f.plan(sources...)
	if f.container == nil {
		f.start()
	}
	report := f.settled()
	assert.Empty(f, report.Warnings)
	for i, source := range sources {
		if !assert.Equal(f, client.Serving, report.Mounts[i].State, "%+v", report.Mounts[i]) {
			continue
		}
		name, content := f.preset+" "+source.Name+" +ü%&=.txt", minio.Noise(1000)
		assert.Contains(f, f.list(source.Name), "hello.txt")
		if source.ReadOnly {
			f.reads(source.Name+"/hello.txt", "hello")
		} else if assert.NoError(f, f.write(source.Name+"/"+name+".tmp", content), source.Name) {
			f.do(func() error {
				return os.Rename(f.root+"/"+source.Name+"/"+name+".tmp", f.root+"/"+source.Name+"/"+name)
			})
			f.reads(source.Name+"/"+name, content)
			f.stored(name, content)
		}
	}
}
