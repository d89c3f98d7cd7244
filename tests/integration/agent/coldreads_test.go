package agent_test

import (
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/tests/minio"
)

func TestReadsInOrderUseManyStreamsAndFetchEachByteOnce(t *testing.T) {
	content := minio.Noise(40<<20 + 1)
	eachKind(t, rclones, func(n *node) {
		n.store.Put("f", content)
		var streams, most, fetched atomic.Int64
		n.readOnly().up().store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			most.Store(max(most.Load(), streams.Add(1)))
			time.Sleep(200 * time.Millisecond)
			streams.Add(-1)
			store.ServeHTTP(counting{w, &fetched}, r)
		})
		n.shows("f", content)
		assert.Greater(n, most.Load(), int64(4))
		assert.EqualValues(n, len(content), fetched.Load())
	})
}

type counting struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (w counting) Write(part []byte) (int, error) {
	w.bytes.Add(int64(len(part)))
	return w.ResponseWriter.Write(part)
}

func TestScatteredReadsFetchOnlyWhatTheyAskFor(t *testing.T) {
	for name, readOnly := range map[string]bool{"read-only": true, "writable": false} {
		t.Run(name, func(t *testing.T) {
			n, content := newNode(t, plain, startMinIO(t), nil), minio.Noise(32<<20)
			n.store.Put("f", content)
			n.source.ReadOnly = readOnly
			f, fetched := n.up().opened("f", os.O_RDONLY), n.store.Distant(0, 0)
			for _, at := range []int64{31 << 20, 5 << 20, 17 << 20, 11 << 20} {
				part := make([]byte, 64<<10)
				n.do(func() error { _, err := f.ReadAt(part, at); return err })
				assert.Equal(t, brief(content[at:][:len(part)]), brief(string(part)))
			}
			assert.EqualValues(t, 4*64<<10, fetched.Load())
		})
	}
}

func TestScatteredReadsIntoATierFetchLittleMore(t *testing.T) {
	n, content := newNode(t, tiered, startMinIO(t), nil).readOnly(), minio.Noise(64<<20)
	n.store.Put("f", content)
	f, fetched := n.up().opened("f", os.O_RDONLY), n.store.Distant(0, 0)
	for _, at := range []int64{50 << 20, 5 << 20, 30 << 20} {
		part := make([]byte, 64<<10)
		n.do(func() error { _, err := f.ReadAt(part, at); return err })
		assert.Equal(t, brief(content[at:][:len(part)]), brief(string(part)))
		time.Sleep(200 * time.Millisecond) // rclone would go on by itself
	}
	assert.Less(t, fetched.Load(), int64(3*3<<20))
}

// cutting ends an answer after its first bytes.
type cutting struct{ http.ResponseWriter }

func (w cutting) Write(part []byte) (int, error) {
	_, _ = w.ResponseWriter.Write(part[:min(len(part), 1000)])
	_ = http.NewResponseController(w.ResponseWriter).Flush()
	panic(http.ErrAbortHandler)
}

func TestPiecesThatBreakOffOrAreIgnoredStillGiveTheRightBytes(t *testing.T) {
	content := minio.Noise(9 << 20)
	var requests atomic.Int64
	for name, fault := range map[string]minio.Interceptor{
		"every third breaks off": func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if r.Header.Get("Range") != "" && requests.Add(1)%3 == 0 {
				w = cutting{w}
			}
			store.ServeHTTP(w, r)
		},
		"the store knows no ranges": func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if r.Header.Get("Accept-Encoding") != "identity" || r.Header.Get("Range") == "" {
				store.ServeHTTP(w, r)
			} else {
				_, _ = w.Write([]byte(content))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(t, plain, startMinIO(t), nil).readOnly()
			n.store.Put("f", content)
			n.up().store.Intercept(fault)
			n.shows("f", content)
		})
	}
}

func TestNamesThatRcloneSpellsInItsOwnWayGetTheirOwnObjects(t *testing.T) {
	n := newNode(t, plain, startMinIO(t), nil).readOnly()
	for key, content := range map[string]string{"a\tb": "with a tab", "a␉b": "the symbol", "cafe\u0301": "decomposed"} {
		n.store.Put(key, content)
	}
	n.up().shows("a␉b", "with a tab")
	n.shows("caf\u00e9", "decomposed")
}

func TestReadAheadOfAReplacedObjectIsNeverMixedIn(t *testing.T) {
	old, next := minio.Noise(24<<20), minio.Noise(24<<20)
	n := newNode(t, plain, startMinIO(t), nil).readOnly()
	n.store.Put("f", old)
	held := n.up().opened("f", os.O_RDONLY|unix.O_DIRECT)
	got := held.some(t, 1<<20)
	n.store.Put("f", next)
	rest, err := held.rest()
	require.ErrorIs(t, err, syscall.ESTALE)
	assert.Equal(t, brief(old[:len(got+rest)]), brief(got+rest))
	n.shows("f", next)
}
