// Package gateway holds the rules of the S3 endpoint that a client sees: where a request goes, which version of an
// object it may read, and what a failure means.
package gateway

import (
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// Host is the endpoint that a client is given. It reaches the gateway as its HTTP proxy, so that its own settings, by
// which rclone names its cache, do not depend on a port.
const Host = "gateway.invalid"

// DefaultTimeout is how long requests are retried while the store fails.
const DefaultTimeout = 2 * time.Minute

// Spec describes one mount's bucket. It is part of the plan, so the format may only grow.
type Spec struct {
	// Endpoint is empty for AWS.
	Endpoint string `json:"endpoint,omitempty"`
	Region   string `json:"region,omitempty"`
	Bucket   string `json:"bucket"`
	Prefix   string `json:"prefix,omitempty"`
	// Without Keys, the AWS SDK's chain applies, unless Anonymous is set.
	Keys      Keys `json:"keys,omitzero"`
	Anonymous bool `json:"anonymous,omitempty"`
	// SkipVerify accepts any certificate. CAFile replaces the image's authorities, and Proxy the environment's.
	SkipVerify bool   `json:"skipVerify,omitempty"`
	CAFile     string `json:"caFile,omitempty"`
	Proxy      string `json:"proxy,omitempty"`
	// CABundle has further authorities, as PEM text.
	CABundle string `json:"caBundle,omitempty"`
	// CustomerKey is the key of SSE-C, without which the store does not describe an object.
	CustomerKey []byte        `json:"customerKey,omitempty"`
	Timeout     time.Duration `json:"timeout"`
	// The agent decides these. InPieces has the gateway answer a client's long read by several requests, and Remembers
	// has it keep the versions that listings show.
	InPieces, Remembers bool `json:"-"`
}

// Keys are credentials.
type Keys struct {
	Access       string `json:"access,omitempty"`
	Secret       string `json:"secret,omitempty"`
	SessionToken string `json:"sessionToken,omitempty"`
}

// Key returns the object's name for a path within the mount.
func (s Spec) Key(path string) string {
	if s.Prefix == "" {
		return path
	}
	return s.Prefix + "/" + path
}

// SameBucket reports whether keys for one are meant for the other.
func (s Spec) SameBucket(other Spec) bool {
	return s.Endpoint == other.Endpoint && s.Bucket == other.Bucket && s.Prefix == other.Prefix &&
		s.Anonymous == other.Anonymous
}

// Follows reports whether the store's word on the bucket's region overrules the mount's. On AWS any region finds the
// bucket.
func (s Spec) Follows() bool { return s.Region == "" || s.Endpoint == "" }

// URL returns an object's address. The bucket goes into the host's name if the client put it there, and if that can
// work.
func (s Spec) URL(region, key string, virtualHost bool) (*url.URL, error) {
	endpoint := s.Endpoint
	if endpoint == "" {
		endpoint = "https://s3." + region + ".amazonaws.com"
		if strings.HasPrefix(region, "cn-") {
			endpoint += ".cn"
		}
	}
	address, err := url.Parse(endpoint)
	if err != nil {
		return nil, err
	}
	_, notIP := netip.ParseAddr(address.Hostname())
	// A wildcard certificate covers one label.
	if virtualHost && notIP != nil && (address.Scheme == "http" || !strings.Contains(s.Bucket, ".")) {
		address.Host, address.Path = s.Bucket+"."+address.Host, address.Path+"/"+key
	} else {
		address.Path += "/" + s.Bucket + "/" + key
	}
	address.RawPath = EscapePath(address.Path)
	return address, nil
}

// Escape encodes text as signatures want it.
func Escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// EscapePath is Escape that leaves slashes.
func EscapePath(path string) string { return strings.ReplaceAll(Escape(path), "%2F", "/") }
