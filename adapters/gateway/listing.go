package gateway

import (
	"bytes"
	"encoding/xml"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// maxListingBytes is far beyond a page of 1,000 names. The rest of a larger one is passed on unread.
const maxListingBytes = 16 << 20

// Listener hears of each page of a directory's listing before the client does. First is true for the one that begins
// it, and files has paths within the mount. To range over files costs a parse.
type Listener func(dir string, first bool, files iter.Seq2[string, rules.Version])

// Listen is for a read-only mount.
func (g *Gateway) Listen(listener Listener) { g.listener.Store(&listener) }

// Listed returns the version that the latest listing has shown of the file, if the gateway remembers that.
func (g *Gateway) Listed(path string) rules.Version {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.listed.Version(g.spec.Key(path))
}

// page is a part of a listing, in either version of the API.
type page struct {
	EncodingType, NextMarker string
	IsTruncated              bool
	Contents                 []struct {
		Key, ETag, LastModified string
		Size                    int64
	}
}

// parsePage returns no object of a page that it cannot read.
func parsePage(text []byte) (p page, err error) {
	if err = xml.Unmarshal(text, &p); err != nil {
		return page{}, err
	}
	for i := 0; i < len(p.Contents) && p.EncodingType == "url" && err == nil; i++ {
		p.Contents[i].Key, err = url.QueryUnescape(p.Contents[i].Key)
	}
	if err != nil {
		return page{}, err
	}
	return p, nil
}

func (p page) objects(yield func(key string, v rules.Version) bool) {
	for _, object := range p.Contents {
		v := rules.Version{ETag: rules.ParseETag(object.ETag), Size: object.Size}
		if modified, err := time.Parse(time.RFC3339, object.LastModified); err == nil {
			v.Modified = modified.Unix()
		}
		if !yield(object.Key, v) {
			return
		}
	}
}

// noteListing learns versions from a client's listing. A writable mount asks for them at each open instead.
func (g *Gateway) noteListing(c call, out *outcome) {
	listener, remembers := g.listener.Load(), g.spec.Remembers || g.workers.planned.Load()
	if c.Action != rules.Ask || c.Key != "" || c.method != http.MethodGet || out.status() != http.StatusOK ||
		!g.readOnly || (listener == nil && !remembers) {
		return
	}
	body := out.response.Body
	text, _ := io.ReadAll(io.LimitReader(body, maxListingBytes)) // the client meets the same error
	out.response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(text), body), body}
	parsed := sync.OnceValue(func() page {
		p, _ := parsePage(text) // the client says what is wrong with it
		return p
	})
	if remembers {
		p := parsed()
		g.mu.Lock()
		for key, v := range p.objects {
			g.listed.Add(key, v)
		}
		g.mu.Unlock()
	}
	query, _ := url.ParseQuery(c.query)
	dir, within := strings.CutPrefix(query.Get("prefix"), g.spec.Key(""))
	if listener == nil || !within || query.Get("max-keys") == "1" {
		return
	}
	first := query.Get("marker")+query.Get("continuation-token") == ""
	(*listener)(strings.TrimSuffix(dir, "/"), first, func(yield func(string, rules.Version) bool) {
		for key, v := range parsed().objects {
			if !yield(strings.TrimPrefix(key, g.spec.Key("")), v) {
				return
			}
		}
	})
}
