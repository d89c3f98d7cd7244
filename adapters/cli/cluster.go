package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/explain/diagnosis"
)

// cluster reads what the user may, and notes the rest. Once the cluster has failed, it makes no more calls,
// so that a command waits for one time limit and not for one after another.
type cluster struct {
	api       client.Client
	config    *rest.Config
	namespace string
	// unread says what was refused, and failure why nothing more can be read.
	unread  []string
	failure error
}

func (c *cluster) get(ctx context.Context, what string, key dataset.Key, object client.Object) diagnosis.Presence {
	return c.read(what, func() error { return c.api.Get(ctx, client.ObjectKey(key), object) })
}

// list returns Missing if the kind is not installed.
func (c *cluster) list(
	ctx context.Context, what string, list client.ObjectList, options ...client.ListOption,
) diagnosis.Presence {
	return c.read(what, func() error { return c.api.List(ctx, list, options...) })
}

func (c *cluster) read(what string, call func() error) diagnosis.Presence {
	if c.failure != nil {
		return diagnosis.Unread
	}
	switch err := call(); {
	case err == nil:
		return diagnosis.Present
	case apierrors.IsNotFound(err) || meta.IsNoMatchError(err):
		return diagnosis.Missing
	case !apierrors.IsForbidden(err):
		c.failure = c.explain("read "+what, err)
	case !slices.Contains(c.unread, what):
		c.unread = append(c.unread, what)
	}
	return diagnosis.Unread
}

func (c *cluster) explain(action string, err error) error {
	transport, failed := errors.AsType[*url.Error](err)
	switch {
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the cluster at %s does not accept your credentials: log in again, or check --context",
			address(c.config))
	case failed && transport.Timeout():
		return fmt.Errorf(
			"the cluster at %s did not answer within %s: check the network and --context, or raise --request-timeout",
			address(c.config), c.config.Timeout)
	case failed:
		return fmt.Errorf("cannot reach the cluster at %s: %w: check that it runs, and --context",
			address(c.config), transport.Err)
	}
	return fmt.Errorf("%s: %w", action, err)
}

// require is the error for an object that a command cannot do without.
func (c *cluster) require(found diagnosis.Presence, kind string, key dataset.Key) error {
	switch {
	case c.failure != nil || found == diagnosis.Present:
		return c.failure
	case found == diagnosis.Unread:
		return fmt.Errorf("you may not read %s %s: check -n, or ask for access", kind, key)
	}
	return fmt.Errorf("%s %s does not exist: check its name and -n", kind, key)
}

// warnings returns kubelet's complaints about a pod's volumes and sandbox, newest first. Other events can hold the
// output of a probe or a hook.
func (c *cluster) warnings(ctx context.Context, pod *corev1.Pod) []string {
	var events corev1.EventList
	c.list(ctx, in("events", pod.Namespace), &events, client.InNamespace(pod.Namespace), client.MatchingFields{
		"involvedObject.uid": string(pod.UID), "type": corev1.EventTypeWarning,
	})
	slices.SortStableFunc(events.Items, func(a, b corev1.Event) int {
		return a.LastTimestamp.Compare(b.LastTimestamp.Time)
	})
	var messages []string
	for _, event := range slices.Backward(events.Items) {
		if slices.Contains([]string{"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"}, event.Reason) {
			messages = append(messages, event.Message)
		}
	}
	return messages
}

// pods lists in pages, so that each call stays within its time limit in a large namespace.
func (c *cluster) pods(
	ctx context.Context, namespace string, options ...client.ListOption,
) (pods []corev1.Pod, found diagnosis.Presence) {
	for next, more := "", true; more; more = next != "" {
		var page corev1.PodList
		paging := []client.ListOption{client.InNamespace(namespace), client.Limit(500), client.Continue(next)}
		found = c.list(ctx, in("pods", namespace), &page, slices.Concat(options, paging)...)
		pods, next = append(pods, page.Items...), page.Continue
	}
	return pods, found
}

func in(what, namespace string) string {
	if namespace == "" {
		return what + " in all namespaces"
	}
	return what + " in " + namespace
}

func keyOf(object client.Object) dataset.Key { return dataset.Key(client.ObjectKeyFromObject(object)) }

func ageOf(object client.Object) time.Duration { return time.Since(object.GetCreationTimestamp().Time) }
