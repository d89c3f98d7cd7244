package gateway

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// ossSubresources are the parameters of ossfs's requests that version 1 signs, in order.
var ossSubresources = []string{"continuation-token", "partNumber", "uploadId", "uploads"}

func signForOSS(r *http.Request, kind scheme, resource, region string, keys rules.Keys) {
	if keys.SessionToken != "" {
		r.Header.Set("X-Oss-Security-Token", keys.SessionToken)
	}
	now := time.Now().UTC()
	if kind == ossV1 {
		r.Header.Set("Date", now.Format(http.TimeFormat))
		r.Header.Set("Authorization", ossV1Authorization(r, resource, keys))
		return
	}
	r.Header.Set("X-Oss-Date", now.Format(stampLayout))
	r.Header.Set("X-Oss-Content-Sha256", "UNSIGNED-PAYLOAD")
	scope := now.Format("20060102") + "/" + region + "/oss/aliyun_v4_request"
	r.Header.Set("Authorization",
		fmt.Sprintf("%s Credential=%s/%s, Signature=%s",
			ossV4, keys.Access, scope, ossV4Signature(r, resource, scope, keys)))
}

func ossV1Authorization(r *http.Request, resource string, keys rules.Keys) string {
	separator, query := "?", r.URL.Query()
	for _, name := range ossSubresources {
		if query.Has(name) {
			resource, separator = resource+separator+name, "&"
			if query.Get(name) != "" {
				resource += "=" + query.Get(name)
			}
		}
	}
	lines := []string{
		r.Method, r.Header.Get("Content-Md5"), r.Header.Get("Content-Type"), r.Header.Get("Date"),
		ossHeaders(r) + resource,
	}
	return "OSS " + keys.Access + ":" +
		base64.StdEncoding.EncodeToString(mac(sha1.New, []byte(keys.Secret), strings.Join(lines, "\n")))
}

func ossV4Signature(r *http.Request, resource, scope string, keys rules.Keys) string {
	canonical := []string{
		r.Method, rules.EscapePath(resource), canonicalQuery(r.URL.Query(), ""),
		ossHeaders(r, "content-md5", "content-type"), "", "UNSIGNED-PAYLOAD",
	}
	return v4Signature(r, ossV4, "aliyun_v4"+keys.Secret, scope, canonical)
}

// ossHeaders returns the lines for OSS's own headers, and for those others.
func ossHeaders(r *http.Request, others ...string) string {
	var names []string
	for name := range r.Header {
		name = strings.ToLower(name)
		if strings.HasPrefix(name, "x-oss-") || slices.Contains(others, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return canonicalHeaders(r, names)
}
