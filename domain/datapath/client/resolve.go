package client

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/dataset"
)

// Container is what only the agent knows of the place in which its clients run.
type Container struct {
	// Environ is a list of "NAME=value".
	Environ []string
	// Exists reports whether there is a file at the path.
	Exists func(path string) bool
	// NonRoot is true if its processes are not root's.
	NonRoot bool
}

// Resolve returns the mount as an agent runs it, with a process that fits its relay and its gateway.
func (m Mount) Resolve(c Container) Mount {
	if m.Relay == nil || !m.Relay.Kind.HasObjects() {
		return m
	}
	m.planned = new(m)
	p := &m.Process
	p.Args, p.Unset, p.Env, p.Spools = slices.Clone(p.Args), slices.Clone(p.Unset), maps.Collect(maps.All(p.Env)), false
	c.Environ = p.Environ(c.Environ)
	if cause := m.ownWay(c); cause != "" {
		m.goDirect(cause)
	}
	if m.Relay.Kind == relay.Rclone {
		m.resolveRclone(c)
	} else {
		m.resolveS3fs(c)
	}
	return m
}

// ownWay names what in the container gives the client a way to the store that the gateway does not know.
func (m Mount) ownWay(c Container) string {
	if m.Gateway == nil {
		return ""
	}
	keyless, program := m.Keys() == gateway.Keys{} && !m.Gateway.Anonymous, m.Process.Args[0]
	for _, entry := range c.Environ {
		name, value, _ := strings.Cut(entry, "=")
		option, ofRclone := strings.CutPrefix(foldName(name), "rclone-")
		if _, own := m.Process.Env[name]; own || value == "" {
			continue
		}
		switch {
		case program == "rclone" && ofRclone && rcloneNetwork.MatchString(option),
			program == "rclone" && m.Gateway.Endpoint == "" &&
				(strings.HasPrefix(name, "AWS_ENDPOINT_URL") || strings.HasPrefix(name, "AWS_USE_")) &&
				!strings.HasSuffix(name, "_STS"),
			program != "rclone" &&
				slices.Contains([]string{"ALL_PROXY", "AWSSSECKEYS", "OSSSSECKEYS"}, strings.ToUpper(name)),
			program == "s3fs" && keyless && (name == "AWSACCESSKEYID" || name == "AWS_CREDENTIAL_FILE"),
			program == "ossfs" && keyless && strings.HasPrefix(name, "OSS"):
			return "the container's variable " + name
		}
	}
	for _, file := range []string{
		"/etc/passwd-" + program, path.Join("/", m.Process.Variable(c.Environ, "HOME"), ".passwd-"+program),
	} {
		if keyless && program != "rclone" && c.Exists(file) {
			return "the keys in " + file
		}
	}
	return ""
}

// rcloneSpool keeps only the files that are being written, and those not for long.
var rcloneSpool = map[string]string{
	"RCLONE_VFS_CACHE_MODE": "writes", "RCLONE_VFS_CACHE_MAX_AGE": "10s", "RCLONE_VFS_CACHE_POLL_INTERVAL": "5s",
}

// WithoutTier returns the process of a caching rclone for a time when its disk is full.
func (p Process) WithoutTier(readOnly bool) Process {
	p.Cache, p.Env = nil, dataset.Overlay(p.Env, rcloneSpool)
	if readOnly {
		p.Env["RCLONE_VFS_CACHE_MODE"] = "off"
	}
	return p
}

func (m *Mount) resolveRclone(c Container) {
	p := &m.Process
	if !slices.Contains(p.Args, rcloneControl[0]) {
		p.Args = append(p.Args, rcloneControl...)
	}
	// The relay ends a download, and lets go of a version, by a close. Since 1.74 rclone would put that off.
	p.Env["RCLONE_VFS_HANDLE_CACHING"] = "0s"
	// The relay makes many calls, and rclone would remember each for a minute.
	p.Env["RCLONE_RC_JOB_EXPIRE_DURATION"], p.Env["RCLONE_RC_JOB_EXPIRE_INTERVAL"] = "1s", "1s"
	if p.Variable(c.Environ, "RCLONE_VFS_LINKS") == "" {
		p.Env["RCLONE_VFS_LINKS"] = "true"
	}
	// Without the slash rclone asks whether the prefix is an object, which keys for "prefix/*" may not.
	if remote := p.Remote(); strings.HasPrefix(remote, bucketRemote) && strings.Contains(remote, "/") {
		p.setRemote(remote + "/")
	}
	owned := p.Variable(c.Environ, "RCLONE_UID")+p.Variable(c.Environ, "RCLONE_GID") != ""
	// rclone gives files to its own user, which readers know nothing of.
	for _, name := range []string{"RCLONE_UID", "RCLONE_GID"} {
		if c.NonRoot && p.Variable(c.Environ, name) == "" {
			p.Env[name] = "0"
		}
	}
	// With less, rclone can neither append nor seek, and nothing but a close makes it store.
	mode := strings.ToLower(p.Variable(c.Environ, "RCLONE_VFS_CACHE_MODE"))
	if !m.ReadOnly && mode != "writes" && mode != "full" {
		maps.Copy(p.Env, rcloneSpool)
	}
	m.resolveReads(c)
	// Where the kernel checks permissions, an owner has rights that others lack.
	checked, _ := strconv.ParseBool(p.Variable(c.Environ, "RCLONE_DEFAULT_PERMISSIONS"))
	m.Relay.Attributes = relay.Attributes{
		Executable: p.Variable(
			c.Environ,
			"RCLONE_FILE_PERMS",
		) == "",
		CallerOwns: !owned && !checked && !m.Relay.SkipsOpen,
	}
	if m.Gateway == nil {
		return
	}
	// A close waits for the whole upload, where a copy would have read and sent at once. These streams hold no buffer.
	if !m.ReadOnly && p.Variable(c.Environ, "RCLONE_MULTI_THREAD_STREAMS")+
		p.Variable(c.Environ, "RCLONE_S3_UPLOAD_CONCURRENCY") == "" {
		p.Env["RCLONE_MULTI_THREAD_STREAMS"] = "16"
	}
	p.useGateway([]keyVariables{awsKeys}, rcloneKeys.access, rcloneKeys.secret, rcloneKeys.sessionToken,
		"AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_CA_BUNDLE", "RCLONE_HTTP_PROXY", "RCLONE_CA_CERT")
	maps.Copy(p.Env, map[string]string{
		"RCLONE_S3_ENDPOINT": "http://" + gateway.Host, "RCLONE_S3_ENV_AUTH": "true", "AWS_CONFIG_FILE": "/dev/null",
		"AWS_SHARED_CREDENTIALS_FILE": "/dev/null",
		// Over plain HTTP rclone can neither sign nor sum what it uploads, as it would for AWS. Its MD5 sum still
		// covers that.
		"RCLONE_S3_USE_UNSIGNED_PAYLOAD": "true", "RCLONE_S3_USE_DATA_INTEGRITY_PROTECTIONS": "false",
	})
}

func (m *Mount) resolveS3fs(c Container) {
	p := &m.Process
	// Their own default is a quarter of an hour, also for a name that they have found missing.
	if !m.ReadOnly && !p.hasOption("stat_cache_expire", "stat_cache_interval_expire") {
		p.Args = append(p.Args, "-o", "stat_cache_expire=5")
	}
	if !m.ReadOnly && p.Args[0] == "ossfs" && !p.hasOption("disable_noobj_cache") {
		p.Args = append(p.Args, "-o", "disable_noobj_cache")
	}
	if m.Gateway == nil {
		return
	}
	if file := p.Variable(c.Environ, "CURL_CA_BUNDLE"); file != "" && m.Gateway.CABundle == "" {
		spec := *m.Gateway
		spec.CAFile, m.Gateway = file, &spec
	}
	// The gateway's chain covers the ways to get keys, and the client signs for it even if the bucket is public.
	for i := len(p.Args) - 1; i > 0; i-- {
		name, _, _ := strings.Cut(p.Args[i], "=")
		if p.Args[i-1] == "-o" &&
			slices.Contains([]string{"url", "iam_role", "ecs", "imdsv1only", "public_bucket"}, name) {
			p.Args = slices.Delete(p.Args, i-1, i+1)
			i--
		}
	}
	p.Args = append(p.Args, "-o", "url=http://"+gateway.Host)
	if m.Gateway.Anonymous {
		p.Args = append(p.Args, "-o", "nocopyapi") // as public_bucket implies
	}
	p.useGateway(slices.Concat(s3fsKeys, ossfsKeys))
}

func (p *Process) hasOption(names ...string) bool {
	return slices.ContainsFunc(p.Args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(names, name)
	})
}

// The markers that stand for a gateway, which only the agent can fill in.
const (
	gatewayAddress = "\x00gateway"
	gatewayAccess  = "\x00access"
	gatewaySecret  = "\x00secret"
)

// useGateway takes the mount's keys and those variables from the process, and gives it the gateway's.
func (p *Process) useGateway(spellings []keyVariables, without ...string) {
	for _, names := range spellings {
		without = append(without, names.sessionToken)
	}
	p.Unset = slices.Compact(
		slices.Sorted(slices.Values(slices.Concat(p.Unset, without, []string{"NO_PROXY", "no_proxy"}))))
	maps.DeleteFunc(p.Env, func(name, _ string) bool { return slices.Contains(p.Unset, name) })
	for _, names := range spellings {
		p.Env[names.access], p.Env[names.secret] = gatewayAccess, gatewaySecret
	}
	p.Env["HTTP_PROXY"], p.Env["http_proxy"] = gatewayAddress, gatewayAddress
}

// Behind returns a resolved process for the gateway at that address.
func (p Process) Behind(address string, keys gateway.Keys) Process {
	values := map[string]string{gatewayAddress: address, gatewayAccess: keys.Access, gatewaySecret: keys.Secret}
	p.Env, p.Secrets = maps.Clone(p.Env), append(slices.Clone(p.Secrets), keys.Secret)
	for name, value := range p.Env {
		p.Env[name] = cmp.Or(values[value], value)
	}
	return p
}

// WritesBack reports whether the client may have acknowledged data that the store lacks.
func (m Mount) WritesBack() bool {
	if m.Relay != nil {
		return m.Relay.WritesBack
	}
	return m.Process.Spools
}
