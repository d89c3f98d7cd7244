package nodemounts

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/app/node"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/node/mount"
	"github.com/sluice/sluice/domain/node/nodemount"
)

const (
	callLimit     = 10 * time.Second
	statusWriters = 4
)

// Connection is a node's connection to the API server: it watches the node's NodeMounts and writes their status.
// Writes go through a queue, so that an API server that is down holds up no repair.
type Connection struct {
	node    string
	cache   cache.Cache
	live    client.Client
	changed workqueue.TypedRateLimitingInterface[dataset.Key]
}

// NewConnection has a cache of its own, which holds this node's NodeMounts alone.
func NewConnection(mgr manager.Manager, nodeName string) (*Connection, error) {
	own, err := cache.New(mgr.GetConfig(), cache.Options{
		Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), HTTPClient: mgr.GetHTTPClient(),
		DefaultTransform:     cache.TransformStripManagedFields(),
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{record.NodeLabel: dataset.NodeDigest(nodeName)}),
	})
	if err != nil {
		return nil, err
	}
	live, err := client.New(mgr.GetConfig(), client.Options{
		Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), HTTPClient: mgr.GetHTTPClient(),
	})
	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[dataset.Key](10*time.Millisecond, 5*time.Second)
	return &Connection{
		node: nodeName, cache: own, live: live, changed: workqueue.NewTypedRateLimitingQueue(backoff),
	}, err
}

// Reported says that a dataset's report has changed.
func (l *Connection) Reported(key dataset.Key) { l.changed.Add(key) }

// Connect feeds the NodeMounts to the service until ctx ends. It returns those that exist, once the service has them
// all.
func (l *Connection) Connect(ctx context.Context, service *node.Service) ([]nodemount.Spec, error) {
	informer, err := l.cache.GetInformer(ctx, &record.NodeMount{}, cache.BlockUntilSynced(false))
	if err != nil {
		return nil, err
	}
	assign := func(object any) {
		if r, ok := object.(*record.NodeMount); ok {
			service.SetNodeMount(SpecOf(r), StatusOf(r))
			l.changed.Add(Key(r))
		}
	}
	handler, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: assign, UpdateFunc: func(_, object any) { assign(object) },
		DeleteFunc: func(object any) {
			if missed, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
				object = missed.Obj
			}
			if r, ok := object.(*record.NodeMount); ok {
				service.DeleteNodeMount(Key(r))
			}
		},
	})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, l.changed.ShutDown)
	go func() { _ = l.cache.Start(ctx) }() // fails only if it is started twice
	if !toolscache.WaitForCacheSync(ctx.Done(), handler.HasSynced) {
		return nil, ctx.Err()
	}
	for range statusWriters {
		go l.writeReports(ctx, service)
	}
	var list record.NodeMountList
	err = l.cache.List(ctx, &list)
	var assignments []nodemount.Spec
	for i := range list.Items {
		assignments = append(assignments, SpecOf(&list.Items[i]))
	}
	return assignments, err
}

func (l *Connection) writeReports(ctx context.Context, service *node.Service) {
	for key, closed := l.changed.Get(); !closed; key, closed = l.changed.Get() {
		if err := l.writeReport(ctx, service, key); err == nil {
			l.changed.Forget(key)
		} else {
			l.changed.AddRateLimited(key)
			if !apierrors.IsConflict(err) && !errors.Is(err, context.Canceled) {
				log.FromContext(ctx).Error(err, "cannot report a dataset's state", "dataset", key.String())
			}
		}
		l.changed.Done(key)
	}
}

func (l *Connection) writeReport(ctx context.Context, service *node.Service, key dataset.Key) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var r record.NodeMount
	if err := l.cache.Get(ctx, client.ObjectKey{Name: key.NodeMountName(l.node)}, &r); err != nil {
		return client.IgnoreNotFound(err)
	}
	report, ok := service.Status(SpecOf(&r))
	status := EncodeStatus(report)
	if !r.Spec.Released && !r.Spec.Replacing { // the controller waits for the generation only of those
		status.ObservedGeneration = r.Status.ObservedGeneration
	} else {
		status.ObservedGeneration = r.Generation
	}
	if !ok || equality.Semantic.DeepEqual(status, r.Status) {
		return nil
	}
	r.Status = status
	r.Status.ObservedGeneration = r.Generation
	return client.IgnoreNotFound(l.live.Status().Update(ctx, &r))
}

// HasNodeMount implements ports.Cluster.
func (l *Connection) HasNodeMount(ctx context.Context, key dataset.Key) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	err := l.live.Get(ctx, client.ObjectKey{Name: key.NodeMountName(l.node)}, &record.NodeMount{})
	return err == nil, client.IgnoreNotFound(err)
}

// User implements ports.Cluster.
func (l *Connection) User(ctx context.Context, name dataset.Key) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var pod corev1.Pod
	if err := l.live.Get(ctx, client.ObjectKey(name), &pod); err != nil {
		return 0, fmt.Errorf("find out which user pod %s runs as: %w", name, err)
	}
	if user := fusepod.UserOf(&pod, fusepod.OwnContainer(&pod)); user != nil {
		return *user, nil
	}
	return 0, fmt.Errorf("pod %s has no runAsUser, which the platform was to assign", name)
}

// Uses implements ports.Cluster.
func (l *Connection) Uses(ctx context.Context, name dataset.Key, claim string) ([]mount.Use, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var pod corev1.Pod
	if err := l.live.Get(ctx, client.ObjectKey(name), &pod); err != nil {
		return nil, fmt.Errorf("find out which mounts of pod %s are read-only: %w", name, err)
	}
	var uses []mount.Use
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		for _, m := range container.VolumeMounts {
			if slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
				return v.Name == m.Name && v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claim
			}) {
				uses = append(uses, mount.Use{
					Container: container.Name, Path: path.Join("/", m.MountPath), ReadOnly: m.ReadOnly,
				})
			}
		}
	}
	return uses, nil
}
