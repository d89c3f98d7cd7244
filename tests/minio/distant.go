package minio

import (
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// Distant makes the store as slow as a cloud's: each request waits, and each stream moves at most that many bytes in a
// second. With zeros it only counts. It returns the count of the objects' bytes that have left the store.
func (p *Proxy) Distant(delay time.Duration, rate int) *atomic.Int64 {
	var fetched atomic.Int64
	p.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		time.Sleep(delay)
		r.Body = pacedBody{r.Body, &pace{rate: rate}}
		store.ServeHTTP(pacedAnswer{w, &pace{rate: rate}, &fetched}, r)
	})
	return &fetched
}

// pace lets a stream make up for a late wake-up, but not for a time in which nobody has read it.
type pace struct {
	rate int
	due  time.Time
}

func (p *pace) wait(bytes int) {
	const slack = 2 * time.Millisecond
	if p.rate == 0 {
		return
	} else if now := time.Now(); p.due.IsZero() {
		p.due = now
	} else if earliest := now.Add(-5 * slack); p.due.Before(earliest) {
		p.due = earliest
	}
	p.due = p.due.Add(time.Duration(bytes) * time.Second / time.Duration(p.rate))
	if early := time.Until(p.due); early > slack {
		time.Sleep(early)
	}
}

type pacedBody struct {
	io.ReadCloser
	*pace
}

func (b pacedBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	b.wait(n)
	return n, err
}

type pacedAnswer struct {
	http.ResponseWriter
	*pace
	fetched *atomic.Int64
}

func (w pacedAnswer) Write(body []byte) (int, error) {
	w.wait(len(body))
	if w.Header().Get("ETag") != "" {
		w.fetched.Add(int64(len(body)))
	}
	return w.ResponseWriter.Write(body)
}
