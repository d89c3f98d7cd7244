package gateway

import (
	"maps"
	"net/http"
	"net/url"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

func (g *Gateway) trackUpload(c call, out outcome, succeeded bool) {
	if c.Action == rules.Upload && succeeded && c.method == http.MethodPost {
		g.uploads[out.result.UploadId] = c.Key
	} else if query, _ := url.ParseQuery(c.query); succeeded && (c.Action == rules.Commit || c.Action == rules.Abort) {
		delete(g.uploads, query.Get("uploadId"))
	}
}

// AbortUploads follows a client's death. The parts that it has sent would otherwise stay in the store, unseen and paid
// for.
func (g *Gateway) AbortUploads() {
	g.mu.Lock()
	left := maps.Clone(g.uploads)
	clear(g.uploads)
	g.mu.Unlock()
	for id, key := range left {
		go g.send(g.life, g.own(rules.Abort, http.MethodDelete, key, url.Values{"uploadId": {id}}))
	}
}
