package gateway

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Failure is why a request has not succeeded.
type Failure struct {
	// Cause names the remedy too, and is the same each time.
	Cause string
	// Passing is true if the same request may succeed later.
	Passing bool
	// Denied is true for a lack of rights, and Full for a lack of space.
	Denied, Full bool
	// TimedOut is true if it was passing, and has not passed.
	TimedOut bool
}

func (f *Failure) Error() string { return f.Cause }

// GivenUp returns the failure of a request that has been retried for that long.
func (f *Failure) GivenUp(after time.Duration) *Failure {
	return &Failure{Cause: fmt.Sprintf("given up after %s: %s", after, f.Cause), TimedOut: true}
}

// Answer is a store's answer that is no success.
type Answer struct {
	Status int
	// Code, Message and Region come from its body. Message is the whole of one that is not S3's.
	Code, Message, Region string
	// Skew is how far the store's clock is ahead of ours.
	Skew time.Duration
}

// maxSkew is how far S3 lets a signature's time be off.
const maxSkew = 15 * time.Minute

// Classify returns nil for an answer that is a fact about an object, such as its absence. Region is the one that was
// signed for.
func (s Spec) Classify(a Answer, region string) *Failure {
	said := strings.TrimSpace(fmt.Sprintf("%d %s", a.Status, a.Code))
	if a.Code != "" && a.Message != "" {
		said += fmt.Sprintf(" (%.160s)", strings.TrimSuffix(a.Message, "."))
	}
	failure := func(format string, args ...any) *Failure { return &Failure{Cause: fmt.Sprintf(format, args...)} }
	switch {
	case a.Code == "NoSuchBucket":
		return failure("bucket %q is not found (NoSuchBucket): check that what mountPoint names exists", s.Bucket)
	case a.Code != "NoSuchUpload" && slices.Contains([]int{304, 404, 412, 416}, a.Status):
		return nil
	case a.Status == 507 || strings.Contains(a.Code, "Quota"):
		return &Failure{Cause: "the store is full, and answers " + said + ": make room in the bucket", Full: true}
	case a.Status >= 500 && a.Status != 501, a.Status == 408, a.Status == 429,
		slices.Contains([]string{"RequestTimeout", "OperationAborted", "NoSuchUpload", "SlowDown"}, a.Code):
		return &Failure{Cause: "the store answers " + said + ": check its health", Passing: true}
	case a.Code == "RequestTimeTooSkewed" || (a.Status == 403 && a.Skew.Abs() > maxSkew):
		return failure("the node's clock and the store's are too far apart (%s): correct the clock that is off",
			cmp.Or(a.Code, said))
	case a.Elsewhere(region):
		return failure(`the bucket is in region %q, not %q: correct options "region" and "endpoint"`, a.Region, region)
	case a.Status == 400 && a.Code == "" && strings.Contains(a.Message, "HTTPS"):
		return failure(`the store speaks HTTPS, but the endpoint says HTTP: write option "endpoint" with https://`)
	case a.Status == 401 || a.Status == 403 || strings.Contains(a.Code, "Token"):
		return &Failure{
			Cause: "the store denies access, and answers " + said + ": check the keys and their rights", Denied: true,
		}
	case a.Status < 400:
		return failure(`the store redirects, with %s: correct options "endpoint" and "region"`, said)
	}
	return failure("the store refuses a request, and answers %s: check the mount's options", said)
}

// Elsewhere reports whether the answer sends the request to another region.
func (a Answer) Elsewhere(region string) bool {
	// It becomes part of a host's name.
	named := a.Region != "" && len(a.Region) < 64 &&
		strings.Trim(a.Region, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") == ""
	return named && a.Region != region && (a.Status == 301 || a.Status == 307 || a.Status == 400)
}

// The failures of a connection.
var (
	UnknownAuthority = &Failure{Cause: "the store's certificate is signed by an unknown authority: give its CA in " +
		`option "ca-bundle"`}
	NotTLS = &Failure{
		Cause: `the store speaks HTTP, but was spoken to as HTTPS: write option "endpoint" with http://`,
	}
	Silent = &Failure{
		Cause: "the store has not answered in time: check that the node can reach the storage", Passing: true,
	}
	// Dropped ends the upload of a file whose writer has been given an error.
	Dropped = &Failure{Cause: "the write has failed, and is not to be stored"}
)

// BadCertificate is any other refusal of the store's certificate.
func BadCertificate(cause string) *Failure {
	return &Failure{
		Cause: "the store's certificate is not valid (" + cause +
			`): check option "endpoint", the certificate and the node's clock`,
	}
}

// Unreachable is a failure of the network.
func Unreachable(cause string) *Failure {
	return &Failure{
		Cause:   "the store cannot be reached (" + cause + `): check option "endpoint" and the node's network`,
		Passing: true,
	}
}

// NoCredentials is a failure of the AWS SDK's chain. It is passing if the chain has worked before.
func NoCredentials(cause string, passing bool) *Failure {
	return &Failure{
		Cause: "the mount has no keys, and no credentials were found (" + cause +
			"): give it keys, or give the FUSE pod an identity", Passing: passing,
	}
}
