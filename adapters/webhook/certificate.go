package webhook

import (
	"context"
	"crypto/tls"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// certificate comes from the API, because kubelet takes up to a minute to bring a new one into the volume.
type certificate struct {
	reader client.Reader
	key    client.ObjectKey

	mu     sync.Mutex
	last   *tls.Certificate
	readAt time.Time
}

// get keeps the last good certificate while the Secret cannot be read.
func (c *certificate) get(ctx context.Context) (*tls.Certificate, error) {
	const fresh, limit = time.Second, 2 * time.Second
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last != nil && time.Since(c.readAt) < fresh {
		return c.last, nil
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var secret corev1.Secret
	err := c.reader.Get(ctx, c.key, &secret)
	c.readAt = time.Now()
	if err == nil {
		var pair tls.Certificate
		pair, err = tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
		if err == nil {
			c.last = &pair
		}
	}
	if c.last == nil {
		return nil, fmt.Errorf("no certificate is in Secret %s yet: %w", c.key, err)
	}
	return c.last, nil
}

// loaded asks the API only until there is a certificate, so that probes cost an idle cluster no requests.
func (c *certificate) loaded(ctx context.Context) error {
	c.mu.Lock()
	have := c.last != nil
	c.mu.Unlock()
	if have {
		return nil
	}
	_, err := c.get(ctx)
	return err
}
