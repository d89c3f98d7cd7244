package cli

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// completionLimit is as long as a shell may hang on the Tab key for one call.
const completionLimit = 2 * time.Second

var (
	datasetList   = v1alpha1.GroupVersion.WithKind("DatasetList")
	podList       = corev1.SchemeGroupVersion.WithKind("PodList")
	namespaceList = corev1.SchemeGroupVersion.WithKind("NamespaceList")
)

func (f *flags) completeFlags(command *cobra.Command) {
	for flag, complete := range map[string]cobra.CompletionFunc{
		"output": func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return starting(typed, []string{string(formatJSON), string(formatYAML)})
		},
		"namespace": func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return starting(typed, f.names(command, namespaceList))
		},
		"context": func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			config, _ := f.config().RawConfig() // a broken file has no contexts
			return starting(typed, slices.Sorted(maps.Keys(config.Contexts)))
		},
	} {
		_ = command.RegisterFlagCompletionFunc(flag, complete) // fails only for a flag that does not exist
	}
}

// completeFirst completes the first argument with the names of a kind.
func (f *flags) completeFirst(kind schema.GroupVersionKind) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return starting(typed, f.names(command, kind))
	}
}

// names is empty on any failure, because a completion has nowhere to report one.
func (f *flags) names(command *cobra.Command, kind schema.GroupVersionKind) (names []string) {
	f.timeout = min(f.timeout, completionLimit)
	c, err := f.connect()
	if err != nil {
		return nil
	}
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind)
	c.list(command.Context(), kind.Kind, &list, client.InNamespace(c.namespace))
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names
}

func starting(typed string, words []string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) }),
		cobra.ShellCompDirectiveNoFileComp
}
