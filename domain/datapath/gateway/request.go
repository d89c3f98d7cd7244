package gateway

import (
	"errors"
	"net/url"
	"strings"
)

// Action is what a request does.
type Action int

// The actions.
const (
	// Ask changes nothing and reads no object, as a listing does.
	Ask Action = iota
	Head
	Get
	// Commit makes a new version of the object: a PUT, a copy, or the end of a multipart upload.
	Commit
	// Upload is any earlier step of a multipart upload.
	Upload
	Abort
	Delete
)

// Writes reports whether the action changes the bucket.
func (a Action) Writes() bool { return a >= Commit }

// Request is a client's request, as far as rules read it.
type Request struct {
	Action Action
	// Key is empty for a request about the bucket. Source is the key that a copy reads.
	Key, Source string
	VirtualHost bool
}

// Parse refuses what no client needs to serve a mount: other buckets, and changes to the bucket itself.
func (s Spec) Parse(method, host, path string, query url.Values, copySource string) (Request, error) {
	bucket, virtual := strings.CutSuffix(host, "."+Host)
	r := Request{Key: strings.TrimPrefix(path, "/"), VirtualHost: virtual}
	if !virtual {
		bucket, r.Key, _ = strings.Cut(r.Key, "/")
	}
	if bucket != s.Bucket || (!virtual && host != Host) {
		return r, errors.New("the request is not for the mount's bucket")
	}
	if copySource != "" {
		source, err := url.PathUnescape(copySource)
		var own bool
		r.Source, own = strings.CutPrefix(strings.TrimPrefix(source, "/"), s.Bucket+"/")
		if err != nil || !own {
			return r, errors.New("the copy is not from the mount's bucket")
		}
	}
	multipart := query.Has("uploadId")
	switch {
	case method == "GET" && (r.Key == "" || multipart), method == "HEAD" && r.Key == "":
	case r.Key == "":
		return r, errors.New("a mount does not change its bucket")
	case method == "GET":
		r.Action = Get
	case method == "HEAD":
		r.Action = Head
	case method == "PUT" && !multipart, method == "POST" && multipart:
		r.Action = Commit
	case method == "PUT", method == "POST" && query.Has("uploads"):
		r.Action = Upload
	case method == "DELETE" && multipart:
		r.Action = Abort
	case method == "DELETE":
		r.Action = Delete
	default:
		return r, errors.New("the gateway does not know the request")
	}
	return r, nil
}

// Narrow returns the query to send. s3fs checks its keys by listing the whole bucket, which a prefix's may not.
func (s Spec) Narrow(r Request, method, query string) string {
	if s.Prefix == "" || r.Key != "" || method != "GET" || (query != "" && query != "list-type=2") {
		return query
	}
	return strings.TrimPrefix(query+"&max-keys=1&prefix="+Escape(s.Key("")), "&")
}
