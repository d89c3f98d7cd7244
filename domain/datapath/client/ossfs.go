package client

import (
	"net/netip"
	"strings"

	"github.com/sluice/sluice/domain/datapath/relay"
)

var ossfsOptions = s3fsFamilyOptions.and(allow(`
	direct_read disable_imdsv2 noshallowcopyapi readdir_optimize sigv1 simulate_mtime_ns_with_crc64
	skip_clean_statcache_on_ro_flush symlink_in_meta`, `
	cloudbox_id direct_read_backward_chunks direct_read_chunk_size direct_read_local_file_cache_size_mb
	direct_read_prefetch_chunks direct_read_prefetch_limit direct_read_prefetch_thread download_traffic_limit
	readdir_check_size upload_traffic_limit`,
)).narrowed("ram_role", roleName).
	// To s3fs, "kms" would be the path of a key file.
	narrowed("use_sse", keylessSSE+`|kms`)

// ossfs is version 1 of that client; version 2 is another program.
type ossfs struct{ objectStore }

var ossfsKeys = []keyVariables{
	{"OSS_ACCESS_KEY_ID", "OSS_ACCESS_KEY_SECRET", "OSS_SESSION_TOKEN"},
	{"OSSACCESSKEYID", "OSSSECRETACCESSKEY", "OSSSESSIONTOKEN"},
}

func (ossfs) mount(r request) (Mount, error) {
	m, b, err := r.takePreset(relay.S3FS)
	if err != nil {
		return m, err
	}
	if role := r.options["ram-role"]; !role.trusted && strings.HasPrefix(role.value(), "http") {
		return m, role.refuse(`starts with "http", which ossfs takes for an address`, `use a role with another name`)
	}
	region := b.region.value()
	if b.host == "" {
		if region == "" {
			return m, refuse(`ossfs does not know where the bucket is`, `set option "endpoint" or "region"`)
		}
		b.endpoint = b.region
		b.endpoint.raw = "https://oss-" + region + ".aliyuncs.com"
	}
	// Only version 4 signatures use the region.
	if region != "" && !r.options.has("sigv1") {
		r.options.suggest("sigv4", "")
	}
	// A bucket's name cannot go in front of an IP address.
	if _, err := netip.ParseAddr(b.host); err == nil || b.pathStyle {
		r.options.suggest("use_path_request_style", "")
	}
	m.Process, err = s3fsFamilyProcess("ossfs", "region", ossfsOptions, r, b)
	m.Process.setKeys(b.keys, ossfsKeys...)
	m.gatewayForS3fs(ossfsOptions, r.options)
	if m.Gateway != nil {
		m.Gateway.Endpoint = b.endpoint.value()
	}
	return m, err
}
