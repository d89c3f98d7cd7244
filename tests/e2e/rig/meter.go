package rig

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
)

// Meter stands in front of a Store, and counts the object data that is fetched through it.
type Meter struct {
	Endpoint string
	fetched  atomic.Int64
	delay    atomic.Int64
	likeOSS  atomic.Bool
}

// Fetched returns the bytes of all objects, or parts of them, that were asked for so far. Listings do not count.
func (m *Meter) Fetched() int64 { return m.fetched.Load() }

// Delay holds back each later request, as a distant store does.
func (m *Meter) Delay(delay time.Duration) { m.delay.Store(int64(delay)) }

// ListLikeOSS takes the XML namespace out of later listings, because ossfs finds nothing in one that has it.
func (m *Meter) ListLikeOSS() { m.likeOSS.Store(true) }

func dropNamespace(r *http.Response) error {
	listing, err := io.ReadAll(r.Body)
	_ = r.Body.Close()
	listing = bytes.ReplaceAll(listing, []byte(" xmlns="), []byte(" other=")) // of the same length
	r.Body = io.NopCloser(bytes.NewReader(listing))
	return err
}

// Meter serves until the end of the test.
func (s *Store) Meter() *Meter {
	address := Address()
	m := &Meter{Endpoint: "http://" + address}
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			time.Sleep(time.Duration(m.delay.Load()))
			r.SetURL(&url.URL{Scheme: "http", Host: s.Address})
			r.Out.Host = r.In.Host // it is signed
			r.Out.Header.Del("Expect")
		},
		Transport: &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true, IdleConnTimeout: 5 * time.Second},
		ModifyResponse: func(r *http.Response) error {
			if r.Request.Method == http.MethodGet && r.StatusCode < 300 &&
				strings.Contains(strings.Trim(r.Request.URL.Path, "/"), "/") {
				m.fetched.Add(max(r.ContentLength, 1))
			} else if m.likeOSS.Load() {
				return dropNamespace(r)
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	listener, err := net.Listen("tcp", address)
	require.NoError(s.t, err)
	server := &http.Server{Handler: proxy, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	s.t.Cleanup(func() { _ = server.Close() })
	return m
}
