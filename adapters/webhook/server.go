package webhook

import (
	"crypto/tls"
	"errors"
	"net/http"

	"github.com/open-policy-agent/cert-controller/pkg/rotator"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

// Name is that of the chart's Service, Secret and MutatingWebhookConfiguration.
const Name = "sluice-webhook"

// Serving says where the webhook listens.
type Serving struct {
	Namespace string
	Port      int
	// CertDir is where the chart mounts the Secret. The rotator stops unless it sees the certificate arrive there.
	CertDir string
}

// Register serves the handler on every replica. All share one certificate, which whichever comes first makes,
// renews, and enters in the webhook configuration.
func Register(mgr manager.Manager, handler *Handler, serving Serving) error {
	cert := &certificate{reader: handler.Live, key: client.ObjectKey{Namespace: serving.Namespace, Name: Name}}
	server := webhook.NewServer(webhook.Options{Port: serving.Port,
		TLSOpts: []func(*tls.Config){func(config *tls.Config) {
			config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
				return cert.get(hello.Context())
			}
		}}})
	server.Register(Path, &webhook.Admission{Handler: handler})
	server.Register(ImportsPath, &webhook.Admission{Handler: Imports{Live: handler.Live}})
	return errors.Join(
		mgr.Add(server),
		mgr.AddReadyzCheck("webhook", func(r *http.Request) error { return cert.loaded(r.Context()) }),
		rotator.AddRotator(uncached{mgr, handler.Live}, &rotator.CertRotator{
			SecretKey: cert.key, CertDir: serving.CertDir, CAName: "sluice-ca", CAOrganization: "sluice",
			FieldOwner: Name, DNSName: Name + "." + serving.Namespace + ".svc", IsReady: make(chan struct{}),
			Webhooks: []rotator.WebhookInfo{{Name: Name, Type: rotator.Mutating}},
		}),
	)
}

// uncached keeps the rotator from the manager's client, which would start caching every Secret that it writes to.
type uncached struct {
	manager.Manager
	live client.Client
}

func (u uncached) GetClient() client.Client { return u.live }
