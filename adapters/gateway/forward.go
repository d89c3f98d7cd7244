package gateway

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"strings"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// forwarder answers the client's requests, by the store or by itself.
type forwarder struct{ *Gateway }

// localHeaders belong to the client's signature, or to its connection.
var localHeaders = []string{
	"Authorization", "Content-Length", "Date", "X-Amz-Date", "X-Oss-Date", "X-Amz-Security-Token",
	"X-Oss-Security-Token",
}

func (g forwarder) RoundTrip(r *http.Request) (*http.Response, error) {
	c, err := g.admit(r)
	if err != nil {
		return refusal(http.StatusForbidden, "AccessDenied", err.Error()), nil
	}
	if response := g.inPieces(r.Context(), c); response != nil {
		return response, nil
	}
	ctx, cancel := context.WithCancel(r.Context())
	context.AfterFunc(r.Context(), cancel)
	pins, refused := g.begin(&c, cancel)
	if refused != nil {
		return refused, nil
	}
	done := pins.read.wait()
	out := g.send(ctx, c)
	done()
	if pins.read != nil && out.response != nil {
		out.response.Body = pinnedBody{out.response.Body, pins.read}
	}
	if changed := g.finish(c, pins, out); changed {
		out.close()
		return changedObject(), nil
	}
	g.noteListing(c, &out)
	switch {
	case out.failure == nil || (out.response != nil && out.response.StatusCode >= 400 && !out.failure.Passing):
		return out.response, nil
	case out.failure.Passing && ctx.Err() == nil:
		return refusal(http.StatusServiceUnavailable, "ServiceUnavailable", out.failure.Cause), nil
	}
	return givenUp(out.failure), nil
}

func (g *Gateway) admit(r *http.Request) (call, error) {
	kind := schemeOf(r)
	request, err := g.spec.Parse(r.Method, r.Host, r.URL.Path, r.URL.Query(), r.Header.Get(kind.header("Copy-Source")))
	// A stranger learns nothing, not even the bucket's name.
	switch {
	case !verify(r, "/"+g.spec.Bucket+"/"+request.Key, g.local, time.Now()):
		return call{}, errUnsigned
	case err != nil:
		return call{}, err
	case g.readOnly && request.Action.Writes():
		return call{}, errReadOnly
	}
	c := call{
		Request: request, scheme: kind, method: r.Method, query: g.spec.Narrow(request, r.Method, r.URL.RawQuery),
		header: r.Header.Clone(), body: r.Body, length: r.ContentLength,
	}
	for _, name := range localHeaders {
		c.header.Del(name)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.dialect = dialect{kind, request.VirtualHost, cmp.Or(r.Header.Get(kind.header("Request-Payer")), g.dialect.payer)}
	return c, nil
}

var (
	errUnsigned = &rules.Failure{Cause: "the request is not signed by this gateway's client"}
	errReadOnly = &rules.Failure{Cause: "the mount is read-only"}
)

func changedObject() *http.Response {
	return refusal(http.StatusPreconditionFailed, "PreconditionFailed",
		"the object has changed since its file was opened")
}

// givenUp has a status that no client retries.
func givenUp(failure *rules.Failure) *http.Response {
	return refusal(http.StatusFailedDependency, "GatewayFailed", failure.Cause)
}

func refusal(status int, code, message string) *http.Response {
	text := fmt.Sprintf("<Error><Code>%s</Code><Message>%s</Message></Error>", code, html.EscapeString(message))
	return &http.Response{
		StatusCode: status, Header: http.Header{"Content-Type": {"application/xml"}}, ContentLength: int64(len(text)),
		Body: io.NopCloser(strings.NewReader(text)),
	}
}
