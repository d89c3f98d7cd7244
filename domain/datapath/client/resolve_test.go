package client_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
)

// container has the words that start with a slash as files, and the others as variables.
func container(words ...string) client.Container {
	isFile := func(word string) bool { return strings.HasPrefix(word, "/") }
	return client.Container{
		Environ: slices.DeleteFunc(slices.Clone(words), isFile),
		Exists:  func(path string) bool { return slices.Contains(words, path) },
	}
}

func atStore(profile client.Profile, secrets options) client.Mount {
	return compileOne(profile, withDisk, client.Source{
		Options: options{"endpoint": "the-store"}, SecretOptions: secrets,
	})
}

func TestAClientSeesOnlyTheGatewayAndItsKeys(t *testing.T) {
	for _, profile := range []client.Profile{rclone, s3fs, ossfs} {
		m := atStore(profile, keyed)
		c := container("NO_PROXY=*", "http_proxy=http://the-proxy", "AWS_SESSION_TOKEN=the-containers")
		resolved := m.Resolve(c)
		p := resolved.Process.Behind("http://local", gateway.Keys{Access: "local-access", Secret: "local-secret"})
		environ := p.Environ(c.Environ)
		all := strings.Join(slices.Concat(dirs.Expand(p.Args), environ), " ")
		assert.NotRegexp(t, "the-|NO_PROXY|\x00(gateway|access|secret)", all)
		assert.Contains(t, all, "=http://gateway.invalid")
		assert.Subset(t, environ, []string{
			"HTTP_PROXY=http://local", "http_proxy=http://local", "AWS_ACCESS_KEY_ID=local-access",
			"AWS_SECRET_ACCESS_KEY=local-secret",
		})
		assert.NotContains(t, p.Redactor(nil).Redact(all), "local-secret")
		assert.Equal(t, atStore(profile, keyed), m, "the plan is left as it was")
		assert.Equal(t, m.Resolve(c), resolved, "and so is what the next client starts from")
	}
}

func TestNewKeysNeedNoNewClientBehindAGateway(t *testing.T) {
	rotated := options{"access-key": "next", "secret-key": "next-secret"}
	for _, profile := range []client.Profile{rclone, s3fs, ossfs} {
		old, next := atStore(profile, keyed).Resolve(container()), atStore(profile, rotated).Resolve(container())
		assert.True(t, old.SameVersion(next), profile.Preset)
		assert.Equal(t, "the-access", old.Keys().Access)
		assert.True(t, next.HasKeysFor(old))
		assert.NotRegexp(t, "the-secret|next-secret",
			old.Process.Redactor(nil).And(next.Process.Redactor(nil)).Redact("the-secret next-secret"))

		elsewhere := compileOne(profile, withDisk,
			client.Source{Options: options{"endpoint": "other"}, SecretOptions: keyed}).Resolve(container())
		assert.False(t, old.SameVersion(elsewhere) || elsewhere.HasKeysFor(old))

		own := container("RCLONE_S3_V2_AUTH=true", "ALL_PROXY=socks5://proxy")
		old, next = atStore(profile, keyed).Resolve(own), atStore(profile, rotated).Resolve(own)
		assert.False(t, old.SameVersion(next) || next.HasKeysFor(old))
		assert.Zero(t, old.Keys())
	}
}

func TestWhatInAContainerMakesAMountGoDirect(t *testing.T) {
	onAWS := compileOne(rclone, client.Defaults{}, client.Source{})
	for _, tc := range []struct {
		mount      client.Mount
		has, cause string
	}{
		{onAWS, "RCLONE_S3_V2_AUTH=true", "RCLONE_S3_V2_AUTH"},
		{onAWS, "RCLONE_S3_V2_AUTH= RCLONE_S3_PROVIDER=overruled RCLONE_BUFFER_SIZE=1M " +
			"AWS_ENDPOINT_URL_STS=http://sts /etc/passwd-rclone", ""},
		{onAWS, "AWS_ENDPOINT_URL=http://store", "AWS_ENDPOINT_URL"},
		{atStore(rclone, nil), "AWS_ENDPOINT_URL=http://store", ""},
		{atStore(s3fs, keyed), "AWSSSECKEYS=key", "AWSSSECKEYS"},
		{atStore(s3fs, keyed), "AWS_CREDENTIAL_FILE=/keys /etc/passwd-s3fs", ""},
		{atStore(s3fs, nil), "AWS_CREDENTIAL_FILE=/keys", "AWS_CREDENTIAL_FILE"},
		{atStore(s3fs, nil), "HOME=/home/u /home/u/.passwd-s3fs", "/home/u/.passwd-s3fs"},
		{atStore(ossfs, nil), "/etc/passwd-ossfs", "/etc/passwd-ossfs"},
		{atStore(ossfs, nil), "OSS_ACCESS_KEY_ID=a", "OSS_ACCESS_KEY_ID"},
	} {
		m := tc.mount.Resolve(container(strings.Fields(tc.has)...))
		assert.Equal(t, tc.cause == "", m.Gateway != nil, tc.has)
		assert.Contains(t, m.Direct, tc.cause)
		assert.NotNil(t, m.Relay)
	}
}

func TestTheGatewayTrustsWhatCurlWould(t *testing.T) {
	planned := atStore(s3fs, keyed)
	assert.Equal(t, "/ca", planned.Resolve(container("CURL_CA_BUNDLE=/ca")).Gateway.CAFile)
	assert.Empty(t, planned.Gateway.CAFile)
	assert.Empty(t, atStore(rclone, keyed).Resolve(container("CURL_CA_BUNDLE=/ca")).Gateway.CAFile)
}

func TestAWritableRcloneAlwaysSpools(t *testing.T) {
	mode := func(p client.Process) string { return p.Variable(nil, "RCLONE_VFS_CACHE_MODE") }
	for name, tc := range map[string]struct {
		defaults client.Defaults
		source   client.Source
		want     string
	}{
		"with no option": {client.Defaults{}, client.Source{}, "writes"},
		"even if told":   {client.Defaults{}, client.Source{Options: options{"vfs-cache-mode": "off"}}, "writes"},
		"a tier stays":   {withDisk, client.Source{}, "full"},
		"a reader never": {client.Defaults{}, client.Source{ReadOnly: true}, ""},
	} {
		m := compileOne(rclone, tc.defaults, tc.source).Resolve(container())
		assert.Equal(t, tc.want, mode(m.Process), name)
		assert.Equal(t, 1, strings.Count(commandLine(t, m), "--rc-addr=unix:///f/rc"), name)
	}
	tiered := atStore(rclone, nil).Resolve(container()).Process
	assert.Equal(t, []string{"writes", "off", "full"}, []string{
		mode(tiered.WithoutTier(false)), mode(tiered.WithoutTier(true)), mode(tiered),
	})
	assert.Nil(t, tiered.WithoutTier(true).Cache)
}

func TestRcloneClosesAFileAtOnceWhateverItsContainerSays(t *testing.T) {
	m := atStore(rclone, nil).Resolve(container("RCLONE_VFS_HANDLE_CACHING=5s"))
	assert.Equal(t, "0s", m.Process.Variable(nil, "RCLONE_VFS_HANDLE_CACHING"))
}

func TestTheOptionsOfAResolvedS3fs(t *testing.T) {
	for name, tc := range map[string]struct {
		profile   client.Profile
		source    client.Source
		has, lack string
	}{
		"a writer soon sees others' files": {s3fs, client.Source{}, "stat_cache_expire=5", "noobj"},
		"also those that ossfs has missed": {
			ossfs, client.Source{Options: options{"region": "r"}}, "disable_noobj_cache", "aliyuncs",
		},
		"a chosen age stays": {
			s3fs, client.Source{Options: options{"stat_cache_expire": "60"}}, "stat_cache_expire=60", "expire=5",
		},
		"a reader keeps the default": {
			s3fs, client.Source{ReadOnly: true}, "url=http://gateway.invalid", "stat_cache",
		},
		"the gateway finds the role": {
			s3fs, client.Source{Options: options{"iam_role": "auto", "imdsv1only": ""}}, "url=", "iam_role|imds|-o -o",
		},
		"a public bucket is signed for": {
			s3fs, client.Source{Options: options{"public_bucket": "1"}}, "nocopyapi", "public_bucket",
		},
	} {
		line := commandLine(t, compileOne(tc.profile, client.Defaults{}, tc.source).Resolve(container()))
		assert.Contains(t, line, tc.has, name)
		assert.NotRegexp(t, tc.lack, line, name)
	}
}
