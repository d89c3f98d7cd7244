package client

import "github.com/sluice/sluice/domain/datapath/relay"

// s3fsFamilyOptions are common to s3fs and to ossfs, which is a fork of it. They leave out whatever names a file,
// a library or a program, prints credentials, or lifts nosuid and nodev.
var s3fsFamilyOptions = allow(`
	allow_other default_permissions kernel_cache auto_cache direct_io async_read sync_read big_writes
	noatime noexec nosuid nodev
	complement_stat disable_noobj_cache enable_content_md5 enable_unsigned_payload listobjectsv2 no_check_certificate
	nocopyapi nodnscache nomixupload nomultipart norenameapi nosscache notsup_compat_dir noua noxmlns requester_pays
	sigv4 use_path_request_style use_rrs use_wtf8 use_xattr`, `
	uid gid umask mp_umask ac_attr_timeout attr_timeout entry_timeout negative_timeout max_background
	congestion_threshold
	max_read max_readahead max_write
	cipher_suites connect_timeout dbglevel default_acl ensure_diskfree free_space_ratio instance_name
	list_object_max_keys max_dirty_data max_stat_cache_size multipart_copy_size multipart_size multipart_threshold
	multireq_max parallel_count public_bucket readwrite_timeout retries singlepart_copy_limit ssl_verify_hostname
	stat_cache_expire stat_cache_interval_expire storage_class`).
	narrowed("use_sse", keylessSSE)

// keylessSSE leaves out the values of use_sse that are the path of a key file.
const keylessSSE = `|1|kmsid|kmsid:[\w:/-]+`

var s3fsOptions = s3fsFamilyOptions.and(allow(
	`compat_dir ecs enable_noobj_cache imdsv1only sigv2 streamupload update_parent_dir_stat`,
	`bucket_size max_thread_count`,
)).narrowed("iam_role", roleName)

// roleName keeps out addresses, from which ossfs would fetch credentials.
const roleName = `[\w+=.@-]*`

type s3fs struct{ objectStore }

var s3fsKeys = []keyVariables{awsKeys, {"AWSACCESSKEYID", "AWSSECRETACCESSKEY", "AWSSESSIONTOKEN"}}

func (s3fs) mount(r request) (Mount, error) {
	m, b, err := r.takePreset(relay.S3FS)
	if err != nil {
		return m, err
	}
	if b.pathStyle || (!b.onAWS() && !b.onAlibaba()) {
		r.options.suggest("use_path_request_style", "")
	}
	// Otherwise s3fs retries a wrong key with version 2, and reports that the server lacks version 2.
	if !r.options.has("sigv2") {
		r.options.suggest("sigv4", "")
	}
	if b.region.value() == "" {
		b.region.raw = b.namedRegion()
	}
	m.Process, err = s3fsFamilyProcess("s3fs", "endpoint", s3fsOptions, r, b)
	m.Process.setKeys(b.keys, s3fsKeys...)
	m.gatewayForS3fs(s3fsOptions, r.options)
	return m, err
}

// s3fsFamilyProcess builds the command line. regionOption is the client's name for the region.
func s3fsFamilyProcess(program, regionOption string, list allowList, r request, b bucket) (Process, error) {
	source := b.name
	if b.prefix != "" {
		source += ":/" + b.prefix
	}
	args := []string{program, source, TargetDir, "-f"}
	if r.readOnly {
		args = append(args, "-o", "ro")
	}
	for _, own := range []struct {
		name string
		option
	}{{"url", b.endpoint}, {regionOption, b.region}} {
		if own.value() == "" {
			continue
		}
		value, err := own.forList()
		if err != nil {
			return Process{}, err
		}
		args = append(args, StyleFuse.spell(own.name, value)...)
	}
	if !r.options.has("tmpdir") {
		args = append(args, StyleFuse.spell("tmpdir", ScratchDir)...)
	}
	r.options.suggest("allow_other", "")
	// These clients check permissions themselves, and give an object that has none to root alone.
	r.options.suggest("umask", "0000")
	if r.readOnly {
		suggestPageCache(r.options)
	}
	if b.anonymous {
		r.options.suggest("public_bucket", "1")
	}
	if r.owner != nil && r.owner.UID != 0 && r.owner.GID != 0 { // they refuse 0 unless they are root
		r.suggestOwner()
	}
	rest, err := list.fuseArguments(r.options)
	p := Process{Args: append(args, rest...)}
	p.trust(b.authorities)
	return p, err
}

// suggestPageCache lets a later epoch read from memory. These clients otherwise fetch a file again at each open. They
// also look at the object then, so it costs no request to compare its size and time each time.
func suggestPageCache(opts options) {
	if !opts.has("auto-cache") && !opts.has("kernel-cache") && !opts.has("direct-io") {
		opts.suggest("auto_cache", "")
		opts.suggest("ac_attr_timeout", "0")
	}
}

func (l allowList) fuseArguments(opts options) ([]string, error) {
	var args []string
	for _, key := range opts.keys() {
		o, isSwitch, err := l.admit(key, opts[key])
		if err != nil {
			return nil, err
		}
		value, err := o.forList()
		switch {
		case err != nil:
			return nil, err
		case !isSwitch:
			args = append(args, StyleFuse.spell(o.name, value)...)
		case value == "true":
			args = append(args, StyleFuse.spell(o.name, "")...)
		}
	}
	return args, nil
}
