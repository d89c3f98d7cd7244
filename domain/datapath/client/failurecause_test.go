package client_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/client"
)

func TestRedact(t *testing.T) {
	source := overSSH("redis://u:p%40ss/w@rd@h/1?token=tok3n&db=2", options{"who": "nobody"},
		options{"key": "line-one\r\nline-two\n", "who": `a/b+c "d"<`})
	redactor := compileOne(sshfs, client.Defaults{}, source).Process.
		Redactor([]string{
			"AWS_SECRET_ACCESS_KEY=abcd", "X_TOKEN=cdef", "HTTPS_PROXY=http://u:proxypw@h", "HOME=/root", "PASSWORD=",
		})
	for _, secret := range []string{
		`a/b+c "d"<`, `a/b+c \"d\"<`, "a%2Fb%2Bc+%22d%22%3C", "a%2fb%2bc%20%22d%22%3c", "a%2Fb+c%20%22d%22%3C",
		"line-one", "line-two", "p%40ss/w@rd", "p@ss/w@rd", "tok3n", "abcd", "abcdef", "proxypw",
	} {
		assert.Equal(t, "x [redacted] y", redactor.Redact("x "+secret+" y"), secret)
	}
	assert.Equal(t, "u at h in /root, db=2", redactor.Redact("u at h in /root, db=2"))
}

func TestKeysAreSecretEvenAsPlainOptions(t *testing.T) {
	mount := compileOne(ossfs, client.Defaults{}, client.Source{
		Options: options{"region": "r", "oss-access-key": "id", "secret-key": "key"},
	})
	assert.Equal(t, []string{"id", "key"}, mount.Process.Secrets)
}

func TestExplain(t *testing.T) {
	for want, output := range map[string][]string{
		"it exited":            {"2026-01-02T03:04:05.678Z [INF] s3fs version 1.90"},
		"it exited: farewell":  {"hello", "farewell"},
		"u: Permission denied": {"Warning: added a host", "u: Permission denied", "read: Connection reset by peer"},
		"IO error: StatusCode: 403, api error Denied": {
			"2026/01/02 03:04:05 ERROR : IO error: StatusCode: 403, RequestID: 17A, HostID: x+y=, api error Denied"},
		"failed: read tcp 10.0.0.2:443: reset": {"failed: read tcp 10.0.0.1:53124->10.0.0.2:443: reset"},
		"invalid credentials(host=h)": {
			"2026-01-02T03:04:05.678Z [CRT] s3fs.cpp:s3fs_check_service(3590): invalid credentials(host=h)",
			"2026-01-02T03:04:05.679Z [ERR] s3fs.cpp:s3fs_exit_fuseloop(3372): Exiting FUSE event loop due to errors"},
		"ossfs: Bucket not found": {
			"ossfs: Bucket not found", `[ERR] Check bucket failed: <?xml version="1.0"?>`, "<Error>",
			"  <RequestId>1</RequestId>", "</Error>"},
		"fuse: unknown option x": {
			"fuse: unknown option x", "fuse: failed to unmount /t: Operation not permitted",
		},
		"cannot read {files}/key for {target}": {"cannot read /f/key\tfor /t"},
	} {
		assert.Equal(t, want, dirs.Explain(output, "it exited"))
	}
}

func TestALongErrorKeepsBothEnds(t *testing.T) {
	short := dirs.Explain([]string{"error: " + strings.Repeat("é", 500) + " the cause"}, "")
	assert.LessOrEqual(t, len(short), client.MaxErrorBytes)
	assert.Regexp(t, `^error: é+ \.\.\. é+ the cause$`, short)
}
