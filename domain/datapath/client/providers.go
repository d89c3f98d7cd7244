package client

import (
	"regexp"
	"strings"
)

// providers maps the end of an endpoint's name to rclone's name for that service.
var providers = map[string]string{
	".amazonaws.com": "AWS", ".amazonaws.com.cn": "AWS", ".aliyuncs.com": "Alibaba", ".storage.googleapis.com": "GCS",
	".myqcloud.com": "TencentCOS", ".myhuaweicloud.com": "HuaweiOBS", ".myhuaweicloud.eu": "HuaweiOBS",
	".r2.cloudflarestorage.com": "Cloudflare",
}

func (b bucket) provider() string {
	for suffix, name := range providers {
		if strings.HasSuffix("."+b.host, suffix) {
			return name
		}
	}
	if b.host == "" {
		return "AWS"
	}
	return "Other"
}

func (b bucket) onAWS() bool { return b.provider() == "AWS" }

func (b bucket) onAlibaba() bool { return b.provider() == "Alibaba" }

var awsRegion = regexp.MustCompile(`[.-]([a-z]{2}(?:-gov|-iso[a-z]?)?-[a-z]+-\d+)(?:\.vpce)?\.amazonaws\.com(\.cn)?$`)

// namedRegion returns the region that an endpoint of AWS has in its name, or "".
func (b bucket) namedRegion() string {
	if found := awsRegion.FindStringSubmatch(b.host); found != nil {
		return found[1]
	}
	return ""
}
