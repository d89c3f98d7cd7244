package client

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/fault"
)

// The options that Sluice reads itself.
const (
	ClientTimeoutOption = "client-timeout"
	storeTimeoutOption  = "store-timeout"
	gatewayOption       = "gateway"
	SkipOpenOption      = "skip-open"
)

// ParseTimeout reads a duration, or a number of seconds. The error completes a sentence about the option.
func ParseTimeout(text string, otherwise time.Duration) (time.Duration, error) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if text == "" {
		return otherwise, nil
	} else if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < time.Second || limit > relay.MaxTimeout {
		return 0, refuse("is not a time between 1s and 24h", "write it like 90s or 5m")
	}
	return limit, nil
}

func (opts options) takeTimeout(key string, otherwise time.Duration) (time.Duration, error) {
	o, _ := opts.take(key)
	limit, err := ParseTimeout(o.value(), otherwise)
	if err != nil {
		return 0, o.refuse(fault.From(err).Message, fault.From(err).Remedy)
	}
	return limit, nil
}

func (opts options) takeTimeouts(spec *relay.Spec) (err error) {
	if spec.Timeout, err = opts.takeTimeout(ClientTimeoutOption, relay.DefaultTimeout); err == nil {
		spec.StoreTimeout, err = opts.takeTimeout(storeTimeoutOption, gateway.DefaultTimeout)
	}
	return err
}

// on reads a switch that has been checked.
func (opts options) on(key string) bool {
	on, _ := opts[key].enabled()
	return on && opts.has(key)
}

// takePreset returns a mount that has a relay and a gateway, and no process yet.
func (r request) takePreset(kind relay.Kind) (Mount, bucket, error) {
	b, err := r.takeBucket()
	if err != nil {
		return Mount{}, b, err
	}
	spec := relay.Spec{Kind: kind}
	if err := r.options.takeTimeouts(&spec); err != nil {
		return Mount{}, b, err
	}
	m := Mount{ReadOnly: r.readOnly, Relay: &spec, Gateway: &gateway.Spec{
		Endpoint:   b.endpoint.value(),
		Region:     cmp.Or(b.region.value(), b.namedRegion()),
		Bucket:     b.name,
		Prefix:     b.prefix,
		Timeout:    spec.StoreTimeout,
		Keys:       gateway.Keys{Access: b.keys.access, Secret: b.keys.secret, SessionToken: b.keys.sessionToken},
		SkipVerify: r.options.on("no-check-certificate"),
		CABundle:   string(b.authorities),
	}}
	if o, set := r.options.take(gatewayOption); set {
		on, err := o.enabled()
		if err != nil {
			return Mount{}, b, err
		} else if !on {
			m.goDirect(fmt.Sprintf("option %q", o.name))
		}
	}
	return m, b, nil
}

func (m *Mount) goDirect(cause string) {
	if m.Gateway != nil {
		m.Gateway, m.Direct = nil, cause
	}
}

var (
	// rcloneUncarried sign in another way, use other hosts, or show something else than an object's latest bytes.
	rcloneUncarried = strings.Fields(`s3-v2-auth s3-use-presigned-request s3-use-data-integrity-protections
	s3-directory-bucket s3-use-arn-region
		s3-use-accelerate-endpoint s3-use-dual-stack s3-decompress s3-might-gzip s3-versions s3-version-deleted
		s3-version-at`)
	// rcloneNetwork finds those of a profile's own options, and of the container's variables, that concern the way to
	// the store.
	rcloneNetwork = regexp.MustCompile(
		`^(s3-|client-|header|bind$|dscp$|use-cookies$|ca-cert$|http-proxy$|no-check-certificate$)`)
	// rcloneServer finds the options of a profile that uses rclone's one control server for itself.
	rcloneServer = regexp.MustCompile(`^rc(-(addr|user|pass|htpasswd|cert|key|client-ca|baseurl))?$`)
	noDelay      = regexp.MustCompile(`^0[0.]*[a-z]*$`)
)

// usesControlServer passes over rc=false, which the agent's own flag overrides.
func usesControlServer(key string, o option) bool {
	on, notSwitch := o.enabled()
	return rcloneServer.MatchString(key) && (key != "rc" || on || notSwitch != nil)
}

// gatewayForRclone hands the options that concern the store to the gateway, or does without that.
func (m *Mount) gatewayForRclone(opts options) error {
	m.Relay.WritesBack = !m.ReadOnly && !noDelay.MatchString(strings.ToLower(opts["vfs-write-back"].value()))
	m.Relay.NoTimes = opts.on("no-modtime")
	for _, key := range opts.keys() {
		o, listed := opts[key], rcloneOptions[key].name != ""
		on, notSwitch := o.enabled()
		switch {
		case usesControlServer(key, o):
			m.goDirect(fmt.Sprintf("option %q", o.name))
			m.Relay = nil
			return nil
		case m.Gateway == nil:
		case key == "ca-cert" && !strings.Contains(o.value(), ","):
			m.Gateway.CAFile = o.value()
		case key == "http-proxy":
			m.Gateway.Proxy = o.value()
		case key == "s3-sse-customer-key":
			m.Gateway.CustomerKey = []byte(o.value())
		case key == "s3-sse-customer-key-base64":
			var err error
			if m.Gateway.CustomerKey, err = base64.StdEncoding.DecodeString(o.value()); err != nil {
				return o.refuse("is not base64", "encode the key's 32 bytes")
			}
		case slices.Contains(rcloneUncarried, key) && (on || notSwitch != nil),
			!listed && rcloneNetwork.MatchString(key), key == "config" && o.value() != "/dev/null":
			m.goDirect(fmt.Sprintf("option %q", o.name))
		}
	}
	if m.Gateway != nil && m.Gateway.Region == "other-v2-signature" {
		m.goDirect(`option "region"`)
	} else if m.Gateway != nil {
		m.Gateway.Anonymous = m.Gateway.Keys == gateway.Keys{} && !opts.on("s3-env-auth")
	}
	return nil
}

var (
	s3fsUncarried = strings.Fields(`sigv2 cipher-suites ssl-verify-hostname ram-role cloudbox-id`)
	// s3fsLocal are those of a profile's own options that are known to leave the way to the store alone.
	s3fsLocal = strings.Fields(`use-cache del-cache check-cache-dir-exist tmpdir logfile mime curldbg
	no-time-stamp-msg set-check-cache-sigusr1
		fsname subtype nonempty suid dev`)
)

// gatewayForS3fs is gatewayForRclone for s3fs and ossfs.
func (m *Mount) gatewayForS3fs(list allowList, opts options) {
	for _, key := range opts.keys() {
		o := opts[key]
		rule, listed := list[key]
		unknown := (!listed && !slices.Contains(s3fsLocal, key)) ||
			(rule.only != nil && !rule.only.MatchString(o.value()))
		if unknown || (slices.Contains(s3fsUncarried, key) && (!rule.isSwitch || opts.on(key))) {
			m.goDirect(fmt.Sprintf("option %q", o.name))
		}
	}
	if m.Gateway != nil {
		m.Gateway.Anonymous = opts["public-bucket"].value() == "1"
	}
}
