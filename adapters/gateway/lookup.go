package gateway

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/base64"
	"net/http"
	"net/url"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

const (
	probeEvery = 2 * time.Second
	probeLimit = 10 * time.Second
)

// own returns a request of the gateway's own, in the client's dialect.
func (g *Gateway) own(action rules.Action, method, key string, query url.Values) call {
	g.mu.Lock()
	d := g.dialect
	g.mu.Unlock()
	c := call{
		Request: rules.Request{Action: action, Key: key, VirtualHost: d.virtualHost},
		scheme:  d.scheme, method: method, query: canonicalQuery(query, ""),
		header: http.Header{"User-Agent": {"sluice"}},
	}
	if d.payer != "" {
		c.header.Set(d.scheme.header("Request-Payer"), d.payer)
	}
	return c
}

// about is own for a request that reads an object.
func (g *Gateway) about(action rules.Action, method, key string) call {
	c := g.own(action, method, key, nil)
	if key := g.spec.CustomerKey; key != nil {
		sum := md5.Sum(key)
		c.header.Set("X-Amz-Server-Side-Encryption-Customer-Algorithm", "AES256")
		c.header.Set("X-Amz-Server-Side-Encryption-Customer-Key", base64.StdEncoding.EncodeToString(key))
		c.header.Set("X-Amz-Server-Side-Encryption-Customer-Key-Md5", base64.StdEncoding.EncodeToString(sum[:]))
	}
	return c
}

// Stat asks the store for the file's present version. The error is a *rules.Failure, or that of ctx.
func (g *Gateway) Stat(ctx context.Context, path string) (version rules.Version, found bool, err error) {
	return g.stat(ctx, g.spec.Key(path))
}

func (g *Gateway) stat(ctx context.Context, key string) (version rules.Version, found bool, err error) {
	c := g.about(rules.Head, http.MethodHead, key)
	out := g.send(ctx, c)
	if out.failure != nil {
		return version, false, cmp.Or[error](ctx.Err(), out.failure)
	}
	defer out.response.Body.Close()
	return versionOf(out.response, c.scheme), out.response.StatusCode == http.StatusOK, nil
}

// HasDirectory asks the store whether any object lies below path.
func (g *Gateway) HasDirectory(ctx context.Context, path string) (bool, error) {
	out := g.send(ctx, g.listing(path+"/"))
	if out.failure != nil {
		return false, cmp.Or[error](ctx.Err(), out.failure)
	}
	_, err := out.read()
	return len(out.result.Contents)+len(out.result.CommonPrefixes) > 0, err
}

func (g *Gateway) listing(dir string) call {
	return g.own(rules.Ask, http.MethodGet, "", url.Values{
		"prefix": {g.spec.Key(dir)}, "delimiter": {"/"}, "max-keys": {"1"}, "encoding-type": {"url"},
	})
}

// probe lists the mount's top once, as every client must be allowed to.
func (g *Gateway) probe(ctx context.Context, keys rules.Keys) *rules.Failure {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	out := g.try(ctx, g.listing(""), keys)
	out.close()
	return out.failure
}

// probeSometimes notes what the store says now, and reports whether that has changed the region.
func (g *Gateway) probeSometimes(ctx context.Context) bool {
	g.mu.Lock()
	due, keys, region := time.Since(g.probedAt) >= probeEvery, g.keys, g.region
	if due {
		g.probedAt = time.Now()
	}
	g.mu.Unlock()
	if !due {
		return false
	}
	if failure := g.probe(ctx, keys); ctx.Err() == nil {
		g.recordOutcome(rules.Ask, failure)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.region != region
}
