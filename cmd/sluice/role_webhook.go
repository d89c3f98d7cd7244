package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/pflag"
	"go.uber.org/fx"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/sluice/sluice/adapters/kube"
	"github.com/sluice/sluice/adapters/kube/datasets"
	"github.com/sluice/sluice/adapters/webhook"
)

// admissionPatience is well below the chart's timeout for the webhook.
const admissionPatience = 5 * time.Second

func webhookRole(flags *pflag.FlagSet) fx.Option {
	f := &webhook.Serving{}
	flags.StringVar(&f.Namespace, "webhook-namespace", os.Getenv("POD_NAMESPACE"),
		"webhook: the namespace of its Service and Secret; the default is $POD_NAMESPACE")
	flags.IntVar(&f.Port, "webhook-port", 9443, "webhook: the port to listen on")
	flags.StringVar(&f.CertDir, "webhook-cert-dir", "/certs", "webhook: where its Secret is mounted")
	return fx.Module("webhook", fx.Supply(f), fx.Invoke(registerWebhook))
}

func registerWebhook(f *webhook.Serving, settings datasets.Settings, mgr manager.Manager) error {
	if f.Namespace == "" || settings.Pods.Image == "" {
		return errors.New("the webhook needs --webhook-namespace and --image")
	}
	cached, live, err := kube.Readers(mgr)
	if err != nil {
		return err
	}
	return webhook.Register(mgr, &webhook.Handler{
		Settings: settings, Cached: cached, Live: live, Wait: admissionPatience,
		Namespaces: &datasets.Namespaces{Settings: settings, Cached: cached, Live: live},
	}, *f)
}
