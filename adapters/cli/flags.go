package cli

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
)

// flags are those that every command shares with kubectl.
type flags struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
	timeout    time.Duration
	output     format
}

func addFlags(command *cobra.Command) *flags {
	f, set := &flags{}, command.Flags()
	set.StringVarP(&f.overrides.Context.Namespace, "namespace", "n", "", "the namespace; the default is the context's")
	set.StringVar(&f.overrides.CurrentContext, "context", "", "the kubeconfig context to use")
	set.StringVar(&f.kubeconfig, "kubeconfig", "", "the kubeconfig file; the default is $KUBECONFIG or ~/.kube/config")
	set.StringVar(&f.overrides.AuthInfo.Impersonate, "as", "", "the user to impersonate")
	set.DurationVar(&f.timeout, "request-timeout", 10*time.Second, "the time limit of each call to the cluster")
	set.VarP(&f.output, "output", "o", "json or yaml, in the place of text")
	f.completeFlags(command)
	return f
}

func (f *flags) config() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &f.overrides)
}

// connect makes no call yet.
func (f *flags) connect() (*cluster, error) {
	if f.timeout <= 0 {
		return nil, errors.New("--request-timeout must be above zero")
	}
	klog.SetLogger(logr.Discard())
	ctrllog.SetLogger(logr.Discard())
	loaded := f.config()
	config, err := loaded.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured: set KUBECONFIG or --kubeconfig")
	} else if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.Timeout, config.QPS, config.WarningHandlerWithContext = f.timeout, -1, rest.NoWarnings{}
	c := &cluster{config: config}
	if c.namespace, _, err = loaded.Namespace(); err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	} else if !dataset.IsDNSLabel(c.namespace) {
		return nil, fmt.Errorf("%q is not the name of a namespace", c.namespace)
	}
	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, storagev1.AddToScheme,
		admissionv1.AddToScheme, v1alpha1.AddToScheme, record.AddToScheme)
	if err := kinds.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c.api, err = client.New(config, client.Options{Scheme: scheme})
	return c, err
}

// address leaves out a password in the server's URL.
func address(config *rest.Config) string {
	if parsed, err := url.Parse(config.Host); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return config.Host[strings.LastIndex(config.Host, "@")+1:]
}

// named takes NAME, or KIND/NAME as kubectl's -o name prints it.
func (c *cluster) named(kind, arg string) (dataset.Key, error) {
	if prefix, name, cut := strings.Cut(arg, "/"); cut {
		if resource, _, _ := strings.Cut(strings.ToLower(prefix), "."); resource == kind || resource == kind+"s" {
			arg = name
		}
	}
	if arg == "" || len(rest.IsValidPathSegmentName(arg)) > 0 {
		return dataset.Key{}, fmt.Errorf("%q is not the name of a %s: give its namespace with -n", arg, kind)
	}
	return dataset.Key{Namespace: c.namespace, Name: arg}, nil
}
