package agent_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/tests/integration/harness"
	"github.com/sluice/sluice/tests/minio"
)

func variableOf(pid int, name string) string {
	return client.Process{}.Variable(strings.Split(procFile(pid, "environ"), "\x00"), name)
}

// revoke makes the store refuse an access key.
func revoke(store *minio.Store, access string) {
	store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.Contains(r.Header.Get("Authorization"), "="+access+"/") {
			minio.Refuse(w, http.StatusForbidden, "InvalidAccessKeyId")
		} else {
			store.ServeHTTP(w, r)
		}
	})
}

// holdsNone checks the client's arguments, its environment and the files that the agent has made for it.
func (r *rig) holdsNone(pid int, keys ...gateway.Keys) {
	r.Helper()
	held := procFile(pid, "cmdline") + procFile(pid, "environ") + r.log()
	dirs, _ := filepath.Glob(fmt.Sprintf("/proc/%d/root%s/*/*.[fs]*", pid, r.path("work"))) // no mount has such a name
	require.NotEmpty(r, dirs)
	for _, dir := range dirs {
		require.NoError(r, filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				content, _ := os.ReadFile(file) // a spool's files come and go
				held += string(content)
			}
			return nil
		}))
	}
	for _, k := range keys {
		for name, value := range keyOptions(k) {
			assert.Zero(r, strings.Count(held, value), "the client has a real %s", name)
		}
	}
}

func TestNewKeysSwapNoClientAndOpenFilesSurviveThem(t *testing.T) {
	store, large := startMinIO(t), minio.Noise(11<<20)
	store.Put("large", large)
	eachFronted(t, store, presets, func(f *fronted) {
		f.keys = append(f.keys, store.TemporaryKeys())
		f.up()
		pid := f.awaitClients(1)[0]
		reader := f.opened("large", os.O_RDONLY)
		idle := f.opened("hello.txt", os.O_RDONLY)
		writer := f.opened(f.preset, create)
		first := reader.some(f, 4096)
		require.NoError(f, writer.write("before"))

		f.source.SecretOptions["secret-key"] = "wrong-" + mark
		f.plan(f.source)
		f.awaitError("SignatureDoesNotMatch")
		f.await(client.Outdated)
		require.NoError(f, writer.sync(), "the old keys stay until the store takes the new")

		f.source.SecretOptions = keyOptions(f.keys[1])
		f.up()
		revoke(store, store.Access)
		rest, err := reader.rest()
		require.NoError(f, err)
		assert.Equal(f, brief(large), brief(first+rest))
		assert.Equal(f, "hello", idle.some(f, 5))
		require.NoError(f, writer.write(large))
		require.NoError(f, writer.close())
		f.stored(f.preset, "before"+large)
		assert.Equal(f, []int{pid}, f.clients())
		f.holdsNone(pid, f.keys...)
	})
}

func TestTheGatewayServesOnlyItsOwnClient(t *testing.T) {
	eachFronted(t, startMinIO(t), []string{plain}, func(f *fronted) {
		f.store.Put("private", "private")
		f.readOnly().up()
		pid := f.awaitClients(1)[0]
		address, err := url.Parse(variableOf(pid, "http_proxy"))
		require.NoError(f, err)
		require.Equal(f, "127.0.0.1", address.Hostname())
		own := gateway.Keys{
			Access: variableOf(pid, "AWS_ACCESS_KEY_ID"), Secret: variableOf(pid, "AWS_SECRET_ACCESS_KEY"),
		}
		ask := func(method, path string, keys gateway.Keys) int {
			request, err := http.NewRequest(method, "http://"+gateway.Host+path, nil)
			require.NoError(f, err)
			if keys != (gateway.Keys{}) {
				signV4(f, request, keys)
			}
			response, err := (&http.Transport{
				Proxy: http.ProxyURL(address), DisableKeepAlives: true,
			}).RoundTrip(request)
			require.NoError(f, err)
			defer response.Body.Close()
			return response.StatusCode
		}
		for name, keys := range map[string]gateway.Keys{
			"no keys": {}, "the store's keys": f.keys[0], "a wrong secret": {Access: own.Access, Secret: "wrong"},
		} {
			assert.Equal(f, http.StatusForbidden, ask(http.MethodGet, "/data/private", keys), name)
		}
		assert.Equal(f, http.StatusForbidden, ask(http.MethodGet, "/other/private", own), "another bucket")
		assert.Equal(f, http.StatusForbidden, ask(http.MethodDelete, "/data/private", own),
			"a change to a read-only mount")
		assert.Zero(f, f.store.Count(http.MethodGet, "private")+f.store.Count(http.MethodDelete, "private"))
		assert.Equal(f, http.StatusOK, ask(http.MethodGet, "/data/private", own))
	})
}

func TestTheReportNamesTheTrueCause(t *testing.T) {
	harness.Need(t, "minio")
	eachFronted(t, minio.Start(t, "127.0.0.1:0", "us-east-1"), presets, func(f *fronted) {
		endpoint := f.source.Options["endpoint"]
		secure, _ := f.listenTLS()
		late := f.listen(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Date", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
			minio.Refuse(w, http.StatusForbidden, "RequestTimeTooSkewed")
		}))
		keyless := f.mount("keyless", endpoint, nil)
		keyless.SecretOptions = nil
		causes := map[string]client.Source{
			"has no keys, and no credentials were found": keyless,
			"signed by an unknown authority":             f.mount("authority", secure, nil),
			"speaks HTTP, but was spoken to as HTTPS": f.mount("https", strings.TrimPrefix(endpoint, "http://"),
				nil),
			"speaks HTTPS, but the endpoint says HTTP": f.mount("http", strings.Replace(secure, "https", "http", 1),
				nil),
			"the node's clock and the store's": f.mount("clock", late, nil),
			"denies access, and answers 403 AccessDenied": f.mount("denied",
				f.only(func(*http.Request) bool { return false }), nil),
			`is in region "us-east-1", not "eu-central-1"`: f.mount("region", endpoint,
				map[string]string{"region": "eu-central-1"}),
		}
		f.serving()
		for cause, source := range causes {
			if f.preset == ossfs && source.Name == "region" {
				continue // only OSS itself could say how it answers
			}
			began := time.Now()
			f.plan(source)
			assert.Contains(f, f.settled().Mounts[0].Error, cause)
			f.Logf("%s: %s", source.Name, time.Since(began).Round(time.Millisecond))
		}

		f.up()
		f.store.Fail(http.StatusForbidden)
		began := time.Now()
		_, err := f.read("data/hello.txt")
		require.Error(f, err)
		f.awaitError("denies access")
		f.Logf("while serving: %s", time.Since(began).Round(time.Millisecond))
		f.store.Intercept(nil)
		f.awaitError("^$")
		f.awaitHello("hello")
	})
}

func TestAMountWithNoRegionFollowsTheStore(t *testing.T) {
	harness.Need(t, "minio")
	eachFronted(t, minio.Start(t, "127.0.0.1:0", "eu-west-3"), []string{plain, s3fs},
		func(f *fronted) { f.carries(f.source) })
}

func TestOptionsForTheStoreKeepWorking(t *testing.T) {
	store := startMinIO(t)
	store.Publish()
	eachFronted(t, store, presets, func(f *fronted) {
		endpoint := f.source.Options["endpoint"]
		secure, _ := f.listenTLS()
		payer := f.only(func(r *http.Request) bool {
			return r.Header.Get("X-Amz-Request-Payer")+r.Header.Get("X-Oss-Request-Payer") == "requester"
		})
		public := f.mount("public", f.only(func(r *http.Request) bool { return r.Header.Get("Authorization") == "" }),
			nil)
		public.SecretOptions, public.ReadOnly = nil, true
		sources := []client.Source{
			public, f.mount("unchecked", secure, map[string]string{"no-check-certificate": "true"}),
		}
		add := func(name, endpoint, option, value string) {
			sources = append(sources, f.mount(name, endpoint, map[string]string{option: value}))
		}
		if f.preset == plain {
			public.Options["s3-env-auth"] = "false"
			add("payer", payer, "s3-requester-pays", "true")
			add("sse", endpoint, "s3-server-side-encryption", "AES256")
			add("aws", endpoint, "s3-provider", "AWS")
			add("alibaba", endpoint, "s3-provider", "Alibaba")
			add("signed", endpoint, "s3-use-unsigned-payload", "false")
		} else {
			public.Options["public_bucket"] = "1"
			add("payer", payer, "requester_pays", "")
			add("sse", endpoint, "use_sse", "1")
			add("md5", endpoint, "enable_content_md5", "")
			add("v2", endpoint, "listobjectsv2", "")
			add("region", endpoint, "region", "us-east-1")
		}
		f.carries(sources...)
		require.NoError(f, f.write("sse/"+f.preset, "sealed"))
		assert.Equal(f, "AES256", store.Header(f.preset, "X-Amz-Server-Side-Encryption"))
	})
}

func TestProxiesAuthoritiesAndVirtualHostsKeepWorking(t *testing.T) {
	eachFronted(t, startMinIO(t), presets, func(f *fronted) {
		secure, authority := f.listenTLS()
		// MinIO takes names below localhost for buckets. The endpoint's own port refuses everything.
		host := strings.Replace(f.only(func(*http.Request) bool { return false }), "http://127.0.0.1", "localhost", 1)
		proxy := f.only(func(r *http.Request) bool { return r.Host == minio.Bucket+"."+host })
		virtual, tunnelled := f.mount("virtual", "http://"+host, nil), f.mount("tunnelled", "https://"+minio.Name, nil)
		f.env = []string{"http_proxy=" + proxy, "https_proxy=" + f.tunnel(secure)}
		if f.preset == plain {
			f.env = append(f.env, "SSL_CERT_FILE="+authority)
			virtual.Options["s3-provider"] = "AWS"
		} else {
			f.env = append(f.env, "CURL_CA_BUNDLE="+authority)
			virtual.Options["use_path_request_style"], tunnelled.Options["use_path_request_style"] = "false", "true"
		}
		f.carries(virtual, tunnelled)
	})
}

func TestAProfileGivesRcloneAProxyAndAnAuthority(t *testing.T) {
	eachFronted(t, startMinIO(t), []string{plain}, func(f *fronted) {
		secure, authority := f.listenTLS()
		f.defaults.Profile = map[string]string{"ca-cert": authority, "http-proxy": f.tunnel(secure)}
		f.carries(f.mount("data", "https://"+minio.Name, nil))
	})
}

func TestObjectsWithACustomersKeyAreWrittenAndRead(t *testing.T) {
	harness.Need(t, "minio")
	eachFronted(t, minio.StartSecure(t, "127.0.0.1:0"), []string{plain}, func(f *fronted) {
		const key = mark + "-a-key-of-thirty-two-bytes"
		endpoint := f.source.Options["endpoint"]
		options := map[string]string{"s3-sse-customer-algorithm": "AES256", "s3-upload-cutoff": "5M"}
		writer, reader := f.mount("data", endpoint, options), f.mount("reader", endpoint, options)
		writer.SecretOptions["s3-sse-customer-key"] = key
		reader.SecretOptions["s3-sse-customer-key-base64"] = base64.StdEncoding.EncodeToString([]byte(key))
		f.serving(writer)
		contents := map[string]string{"small": "small", "large": minio.Noise(6 << 20)}
		for name, content := range contents {
			require.NoError(f, f.write("data/new", content))
			f.do(func() error { return os.Rename(f.at("new"), f.at(name)) })
			f.shows(name, content)
		}
		f.serving(reader, f.mount("keyless", endpoint, nil))
		for name, content := range contents {
			read, err := f.read("reader/" + name)
			require.NoError(f, err)
			assert.Equal(f, brief(content), brief(read))
		}
		_, err := f.read("keyless/small")
		assert.Error(f, err)
	})
}

func TestAMountThatTheGatewayCannotCarryGoesDirectAndSaysSo(t *testing.T) {
	eachFronted(t, startMinIO(t), presets, func(f *fronted) {
		option := map[string][2]string{
			plain: {"s3-v2-auth", "true"}, s3fs: {"sigv2", "true"}, ossfs: {"ssl_verify_hostname", "0"},
		}[f.preset]
		f.source.Options[option[0]] = option[1]
		f.up()
		report := f.awaitReport(func(c *assert.CollectT, report client.Report) { assert.Len(c, report.Warnings, 1) })
		assert.Equal(f, client.ReasonDirect, report.Warnings[0].Reason)
		assert.Contains(f, report.Warnings[0].Message, option[0])
		require.NoError(f, f.write("data/"+f.preset, "direct"))
		f.stored(f.preset, "direct")
		f.kill()
		f.shows("hello.txt", "hello")

		delete(f.source.Options, option[0])
		f.up()
		f.awaitReport(func(c *assert.CollectT, report client.Report) { assert.Empty(c, report.Warnings) })
	})
}

func TestAMountWithNoKeysUsesAWebIdentity(t *testing.T) {
	eachFronted(t, startMinIO(t), []string{plain, s3fs}, func(f *fronted) {
		first, second := f.store.TemporaryKeys(), f.store.TemporaryKeys()
		var trusted atomic.Bool
		sts := f.listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			keys, known := map[string]gateway.Keys{
				accessKey: first, nextAccess: second,
			}[r.FormValue("WebIdentityToken")]
			if !known || !trusted.Load() || r.FormValue("Action") != "AssumeRoleWithWebIdentity" {
				w.WriteHeader(http.StatusForbidden)
				_, _ = io.WriteString(w, "<ErrorResponse><Error><Code>AccessDenied</Code><Message>The role does not "+
					"trust it</Message></Error></ErrorResponse>")
				return
			}
			// They expire so soon that each request renews them.
			_, _ = fmt.Fprintf(w,
				"<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>"+
					"<AccessKeyId>%s</AccessKeyId>"+
					"<SecretAccessKey>%s</SecretAccessKey><SessionToken>%s</SessionToken>"+
					"<Expiration>%s</Expiration></Credentials>"+
					"</AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>", keys.Access, keys.Secret,
				keys.SessionToken, time.Now().Add(time.Minute).UTC().Format(time.RFC3339))
		}))
		token := f.path("token")
		require.NoError(f, os.WriteFile(token, []byte(accessKey), 0o600))
		f.env = []string{
			"AWS_WEB_IDENTITY_TOKEN_FILE=" + token, "AWS_ROLE_ARN=arn:aws:iam::123456789012:role/reader",
			"AWS_ENDPOINT_URL_STS=" + sts,
		}
		f.source.SecretOptions = nil
		f.plan(f.source)
		f.start()
		assert.Contains(f, f.settled().Mounts[0].Error, "AccessDenied: The role does not trust it")

		trusted.Store(true)
		f.await(client.Serving)
		f.carries(f.source)
		pid, writer := f.awaitClients(1)[0], f.opened(f.preset, create)
		require.NoError(f, os.WriteFile(token, []byte(nextAccess), 0o600))
		revoke(f.store, first.Access)
		require.NoError(f, writer.write("renewed"))
		require.NoError(f, writer.close())
		f.stored(f.preset, "renewed")
		f.holdsNone(pid, first, second)
	})
}
