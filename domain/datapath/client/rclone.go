package client

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/relay"
)

type rclone struct {
	objectStore
	anySource bool
}

// rcloneOptions leaves out whatever names a file, a program or a listening address, prints credentials, or ends
// supervision (daemon). vfs-write-back is left out because with it close no longer means stored.
var rcloneOptions = allow(`
	allow-other async-read default-permissions direct-io no-checksum no-modtime no-seek write-back-cache
	vfs-block-norm-dupes vfs-case-insensitive vfs-fast-fingerprint vfs-links vfs-refresh vfs-used-is-size
	checksum disable-http-keep-alives disable-http2 fast-list ignore-case ignore-checksum ignore-size
	no-check-certificate no-gzip-encoding no-unicode-normalization no-update-modtime use-mmap use-server-modtime
	s3-decompress s3-directory-bucket s3-directory-markers s3-disable-checksum s3-disable-http2 s3-env-auth
	s3-force-path-style s3-leave-parts-on-error s3-no-check-bucket s3-no-head s3-no-head-object s3-no-system-metadata
	s3-requester-pays s3-use-accelerate-endpoint s3-use-arn-region s3-use-dual-stack s3-use-presigned-request
	s3-v2-auth s3-version-deleted s3-versions`, `
	attr-timeout dir-cache-time dir-perms file-perms gid link-perms max-read-ahead poll-interval uid umask
	vfs-cache-max-age vfs-cache-max-size vfs-cache-min-free-space vfs-cache-mode vfs-cache-poll-interval
	vfs-disk-space-total-size vfs-metadata-extension vfs-read-ahead vfs-read-chunk-size vfs-read-chunk-size-limit
	vfs-read-chunk-streams vfs-read-wait vfs-write-wait
	buffer-size bwlimit bwlimit-file checkers contimeout default-time expect-continue-timeout log-level
	low-level-retries max-buffer-memory max-connections multi-thread-chunk-size multi-thread-cutoff
	multi-thread-streams multi-thread-write-buffer-size retries retries-sleep streaming-upload-cutoff timeout
	tpslimit tpslimit-burst transfers user-agent
	exclude exclude-if-present filter include max-age max-depth max-size min-age min-size
	s3-acl s3-chunk-size s3-copy-cutoff s3-encoding s3-list-chunk s3-list-url-encode s3-list-version
	s3-location-constraint s3-max-upload-parts s3-might-gzip s3-provider s3-server-side-encryption
	s3-sign-accept-encoding s3-sse-customer-algorithm s3-sse-customer-key s3-sse-customer-key-base64
	s3-sse-customer-key-md5 s3-sse-kms-key-id s3-storage-class s3-upload-concurrency s3-upload-cutoff
	s3-use-accept-encoding-gzip s3-use-already-exists s3-use-data-integrity-protections s3-use-multipart-etag
	s3-use-multipart-uploads s3-use-unsigned-payload s3-use-x-id s3-version-at`)

var rcloneKeys = keyVariables{"RCLONE_S3_ACCESS_KEY_ID", "RCLONE_S3_SECRET_ACCESS_KEY", "RCLONE_S3_SESSION_TOKEN"}

// key also takes the names of rclone's config file, which lack the "s3-".
func (c rclone) key(name string) string {
	key := c.objectStore.key(name)
	if _, own := rcloneOptions[key]; !own && rcloneOptions["s3-"+key].name != "" {
		return "s3-" + key
	}
	return key
}

func (c rclone) mount(r request) (Mount, error) {
	r.suggestOwner()
	if c.anySource {
		return c.mountAny(r)
	}
	return c.mountBucket(r)
}

func (c rclone) mountBucket(r request) (Mount, error) {
	m, b, err := r.takePreset(relay.Rclone)
	if err != nil {
		return m, err
	} else if m.Relay.SkipsOpen, err = r.options.takeSwitch(SkipOpenOption); err != nil {
		return m, err
	} else if m.Relay.RefusesLocks, err = r.options.takeLocks(r.readOnly); err != nil {
		return m, err
	} else if m.Process, err = c.process(r, b); err != nil {
		return m, err
	}
	return m, m.gatewayForRclone(r.options)
}

// bucketRemote is followed by a path, which can add nothing to the connection string.
const bucketRemote = ":s3:"

func rcloneProcess(remote string, readOnly bool) Process {
	p := Process{Args: []string{"rclone", "mount", remote, TargetDir, "--devname=rclone"}, Env: map[string]string{}}
	p.setRemote(remote)
	if readOnly {
		p.Args = append(p.Args, "--read-only")
	}
	return p
}

// Remote returns what a preset's rclone mounts.
func (p Process) Remote() string { return p.Args[2] }

func (p *Process) setRemote(remote string) {
	// A mount shows a missing bucket as an empty directory, and would create it at the first write.
	p.Args[2], p.ConfirmEmpty = remote, []string{"rclone", "lsf", remote, "--retries=1"}
}

func (rclone) process(r request, b bucket) (Process, error) {
	remote := bucketRemote + path.Join(b.name, b.prefix)
	p := rcloneProcess(remote, r.readOnly)
	for name, o := range map[string]option{"RCLONE_S3_ENDPOINT": b.endpoint, "RCLONE_S3_REGION": b.region} {
		if o.value() != "" {
			p.Env[name] = o.value()
		}
	}
	if b.endpoint.secret {
		p.Secrets = []string{b.host}
	}
	p.trust(b.authorities)
	r.disk.suggestCache(r.options)
	cacheMode := strings.ToLower(r.options["vfs-cache-mode"].value())
	p.Spools = !r.readOnly && cacheMode != "" && cacheMode != "off"
	ownProvider := r.options.has("s3-provider")
	suggestRcloneOptions(r.options)
	suggestBucketOptions(r, b)
	if err := p.addRcloneOptions(r.options); err != nil {
		return Process{}, err
	}
	if r.caches() {
		p.useAWSKeys(b.keys)
		p.useDisk(r.disk, RcloneSettings(remote, p.Environ(nil)))
	} else {
		p.setKeys(b.keys, rcloneKeys)
	}
	// These come last, so that the caches which were named without them keep their names.
	if !ownProvider {
		p.Env["RCLONE_S3_PROVIDER"] = b.provider()
	}
	if region := b.namedRegion(); region != "" && b.region.value() == "" {
		p.Env["RCLONE_S3_REGION"] = region
	}
	return p, nil
}

func suggestRcloneOptions(opts options) {
	opts.suggest("allow-other", "true")
	opts.suggest("config", "/dev/null")
	opts.suggest("vfs-write-back", "0s")
}

func suggestBucketOptions(r request, b bucket) {
	if b.onAWS() || b.onAlibaba() {
		r.options.suggest("s3-provider", b.provider())
	}
	r.options.suggest("s3-provider", "Other")
	r.options.suggest("s3-env-auth", strconv.FormatBool(b.keys == keys{} && !b.anonymous))
	r.options.suggest("s3-no-check-bucket", "true")
	if b.pathStyle {
		r.options.suggest("s3-force-path-style", "true")
	}
	if r.readOnly {
		// Otherwise each file costs one more request, for the time that rclone keeps in its metadata.
		r.options.suggest("use-server-modtime", "true")
	}
}

// addRcloneOptions uses the environment, where each value stands alone, secrets stay out of sight, and
// "rclone lsf" ignores the options that only "rclone mount" knows.
func (p *Process) addRcloneOptions(opts options) error {
	p.Env["RCLONE_CACHE_DIR"] = ScratchDir
	for _, key := range opts.keys() {
		o, _, err := rcloneOptions.admit(key, opts[key])
		if err != nil {
			return err
		}
		value, err := o.forEnvironment()
		if err != nil {
			return err
		}
		if !printable(value) {
			return o.refuse("has a control character", "write it as one line of text")
		}
		// rclone reads a list from a variable as CSV.
		if slices.Contains([]string{"exclude", "exclude-if-present", "filter", "include"}, key) {
			value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
		}
		p.Env["RCLONE_"+strings.ToUpper(strings.ReplaceAll(key, "-", "_"))] = cmp.Or(value, "true")
	}
	return nil
}
