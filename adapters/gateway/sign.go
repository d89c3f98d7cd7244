package gateway

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// scheme is a kind of signature, by its name in the Authorization header.
type scheme string

const (
	awsV4 scheme = "AWS4-HMAC-SHA256"
	ossV1 scheme = "OSS"
	ossV4 scheme = "OSS4-HMAC-SHA256"
)

// header returns the scheme's name for one of the store's own headers.
func (s scheme) header(name string) string {
	if s == ossV1 || s == ossV4 {
		return "X-Oss-" + name
	}
	return "X-Amz-" + name
}

// dialect is how the client speaks to its store. The gateway speaks the same way, and so needs no table of providers.
type dialect struct {
	scheme      scheme
	virtualHost bool
	payer       string
}

const (
	stampLayout = "20060102T150405Z"
	// signatureLife is S3's own.
	signatureLife = 15 * time.Minute
	emptyPayload  = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
)

var v4Authorization = regexp.MustCompile(
	`^\S+ Credential=[^/]+/([^, ]+), ?(?:SignedHeaders=([^, ]+), ?)?Signature=([0-9a-f]{64})$`)

// schemeOf returns the kind of the request's signature, whether or not that is right.
func schemeOf(r *http.Request) scheme {
	name, _, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return scheme(name)
}

// verify reports whether the request was lately signed with the keys. Resource is "/bucket/key".
func verify(r *http.Request, resource string, keys rules.Keys, now time.Time) bool {
	given, kind := r.Header.Get("Authorization"), schemeOf(r)
	signed, _ := time.Parse(stampLayout, r.Header.Get(kind.header("Date"))) // the zero time is too old
	var want string
	switch parts := v4Authorization.FindStringSubmatch(given); {
	case kind == ossV1:
		signed, _ = http.ParseTime(r.Header.Get("Date"))
		want = ossV1Authorization(r, resource, keys)
	case kind == ossV4 && parts != nil:
		given, want = parts[3], ossV4Signature(r, resource, parts[1], keys)
	case kind == awsV4 && parts != nil:
		// The SDK's signer picks the headers by itself, and so cannot repeat the choice of another program.
		names := strings.Split(parts[2], ";")
		canonical := []string{
			r.Method, r.URL.EscapedPath(), canonicalQuery(r.URL.Query(), "="), canonicalHeaders(r, names), parts[2],
			r.Header.Get("X-Amz-Content-Sha256"),
		}
		given, want = parts[3], v4Signature(r, awsV4, "AWS4"+keys.Secret, parts[1], canonical)
	default:
		return false
	}
	return hmac.Equal([]byte(given), []byte(want)) && now.Sub(signed).Abs() < signatureLife
}

func v4Signature(r *http.Request, kind scheme, secret, scope string, canonical []string) string {
	key := []byte(secret)
	for part := range strings.SplitSeq(scope, "/") {
		key = mac(sha256.New, key, part)
	}
	text := fmt.Sprintf("%s\n%s\n%s\n%x",
		kind, r.Header.Get(kind.header("Date")), scope, sha256.Sum256([]byte(strings.Join(canonical, "\n"))))
	return hex.EncodeToString(mac(sha256.New, key, text))
}

func mac(kind func() hash.Hash, key []byte, text string) []byte {
	sum := hmac.New(kind, key)
	sum.Write([]byte(text))
	return sum.Sum(nil)
}

// canonicalQuery puts bare after the name of a parameter that has no value.
func canonicalQuery(query url.Values, bare string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[name] {
			if value == "" {
				pairs = append(pairs, rules.Escape(name)+bare)
			} else {
				pairs = append(pairs, rules.Escape(name)+"="+rules.Escape(value))
			}
		}
	}
	return strings.Join(pairs, "&")
}

func canonicalHeaders(r *http.Request, names []string) string {
	var lines strings.Builder
	for _, name := range names {
		value := strings.Join(r.Header.Values(name), ",")
		if name == "host" {
			value = r.Host
		}
		lines.WriteString(name + ":" + strings.Join(strings.Fields(value), " ") + "\n")
	}
	return lines.String()
}

func sign(ctx context.Context, r *http.Request, kind scheme, resource, region string, keys aws.Credentials) error {
	if kind == ossV1 || kind == ossV4 {
		signForOSS(r, kind, resource, region, rules.Keys{
			Access: keys.AccessKeyID, Secret: keys.SecretAccessKey, SessionToken: keys.SessionToken,
		})
		return nil
	}
	if r.Header.Get("X-Amz-Content-Sha256") == "" {
		r.Header.Set("X-Amz-Content-Sha256", emptyPayload)
	}
	// Some proxies change this header, so it stays out of the signature.
	if encoding, set := r.Header["Accept-Encoding"]; set {
		delete(r.Header, "Accept-Encoding")
		defer func() { r.Header["Accept-Encoding"] = encoding }()
	}
	// A signer is not kept, because it remembers a derived key by the access key alone, and a secret can change by
	// itself.
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true })
	return signer.SignHTTP(ctx, keys, r, r.Header.Get("X-Amz-Content-Sha256"), "s3", region, time.Now())
}
