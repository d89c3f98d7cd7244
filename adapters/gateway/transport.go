package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// NewTransport returns the way to the mount's store.
func NewTransport(spec rules.Spec) (*http.Transport, error) {
	dialer := &net.Dialer{Timeout: 30 * time.Second, Control: func(_, _ string, socket syscall.RawConn) error {
		// Otherwise megabytes wait in the kernel, and a slow upload looks like a stalled one.
		return socket.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, copyBytes)
		})
	}}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext,
		TLSClientConfig:     &tls.Config{InsecureSkipVerify: spec.SkipVerify},
		MaxIdleConnsPerHost: 128, IdleConnTimeout: 20 * time.Second, ExpectContinueTimeout: time.Second,
		DisableCompression: true,
	}
	if spec.Proxy != "" {
		proxy, err := url.Parse(spec.Proxy)
		if err != nil {
			return nil, errors.New("the proxy's address is malformed: correct it in the profile's fuse.options")
		}
		transport.Proxy = http.ProxyURL(proxy)
	}
	if spec.CAFile != "" {
		text, err := os.ReadFile(spec.CAFile)
		transport.TLSClientConfig.RootCAs = x509.NewCertPool()
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(text) {
			return nil, errors.Join(
				fmt.Errorf("%s holds no certificate: correct option ca-cert, or the variable CURL_CA_BUNDLE",
					spec.CAFile), err)
		}
	}
	if config := transport.TLSClientConfig; spec.CABundle != "" {
		system, _ := x509.SystemCertPool() // an image may have none
		config.RootCAs = cmp.Or(config.RootCAs, system, x509.NewCertPool())
		if !config.RootCAs.AppendCertsFromPEM([]byte(spec.CABundle)) {
			return nil, errors.New(`option "ca-bundle" holds no valid certificate: correct it`)
		}
	}
	return transport, nil
}

// ConnectionFailure leaves out addresses and ports, which would change the status at each try.
func ConnectionFailure(err error) *rules.Failure {
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		return rules.UnknownAuthority
	}
	if refusal, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
			return rules.BadCertificate("it has expired, or is not valid yet")
		}
		return rules.BadCertificate(refusal.Err.Error())
	}
	if _, plain := errors.AsType[tls.RecordHeaderError](err); plain {
		return rules.NotTLS
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return rules.Unreachable("no such host")
	}
	if errors.Is(err, rules.Silent) || os.IsTimeout(err) {
		return rules.Silent
	}
	return rules.Unreachable(innermost(err).Error())
}

func innermost(err error) error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}

// watchdog ends a try that has waited too long for the store. Waiting for the client does not count.
type watchdog struct {
	g      *Gateway
	limit  time.Duration
	timer  *time.Timer
	cancel context.CancelCauseFunc
}

func (g *Gateway) watch(ctx context.Context, limit time.Duration) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &watchdog{g, limit, time.AfterFunc(limit, func() { cancel(rules.Silent) }), cancel}
}

func (w *watchdog) stop() {
	w.timer.Stop()
	w.cancel(nil)
}

func (w *watchdog) moved(bytes int) {
	if bytes > 0 {
		w.g.movedAt.Store(time.Now().UnixNano())
	}
}

// download is the body of the store's answer.
type download struct {
	io.ReadCloser
	*watchdog
	success bool
}

func (d download) Read(into []byte) (int, error) {
	d.timer.Reset(d.limit)
	defer d.timer.Stop()
	n, err := d.ReadCloser.Read(into)
	if d.success {
		d.moved(n)
	}
	return n, err
}

func (d download) Close() error {
	defer d.stop()
	return d.ReadCloser.Close()
}

// upload lends the body of the client's request to one try. The gateway keeps no copy, so a try can be repeated
// only if it has read none of it.
type upload struct {
	body io.Reader
	*watchdog

	mu            sync.Mutex
	begun, barred bool
}

func (u *upload) Read(into []byte) (int, error) {
	u.mu.Lock()
	barred := u.barred
	u.begun = u.begun || !barred
	u.mu.Unlock()
	if barred {
		return 0, io.ErrClosedPipe
	}
	u.timer.Stop()
	defer u.timer.Reset(u.limit)
	n, err := u.body.Read(into)
	u.moved(n)
	if err != nil && !errors.Is(err, io.EOF) {
		u.cancel(errClientGone)
	}
	return n, err
}

func (*upload) Close() error { return nil }

// rewind reports whether the body is still whole.
func (u *upload) rewind() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.barred = true
	return !u.begun
}

var errClientGone = errors.New("the client has hung up")
