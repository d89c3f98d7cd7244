package controller_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/record"
	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/tests/integration/apiserver"
	"github.com/sluice/sluice/tests/integration/harness"
)

// mark is a part of every password and key.
const mark = "marked-secret"

// rig is one dataset in a namespace of its own. Its objects start valid, and exist once they are created.
type rig struct {
	*testing.T
	api        *apiserver.Server
	controller *replica
	key        dataset.Key
	dataset    *v1alpha1.Dataset
	runtime    *v1alpha1.ThinRuntime
	profile    *v1alpha1.ThinRuntimeProfile
	node       *corev1.Node
}

// newRig is for a parallel test, which shares the controller.
func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := rigAt(t, unique(), "data")
	r.watchOver(sharedController(t))
	return r
}

// soloRig is for a test that starts its own controllers.
func soloRig(t *testing.T) *rig {
	t.Helper()
	stopShared()
	return rigAt(t, unique(), "data")
}

func unique() string { return "t" + rand.String(10) }

func rigAt(t *testing.T, namespace, name string) *rig {
	t.Helper()
	r := &rig{T: t, api: apiserver.Shared(t), key: dataset.Key{Namespace: namespace, Name: name}}
	r.node = &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: unique()}}
	r.profile = &v1alpha1.ThinRuntimeProfile{ObjectMeta: metav1.ObjectMeta{Name: unique()}}
	r.profile.Spec.FileSystemType, r.profile.Spec.Fuse.Image = "examplefs", "localhost/examplefs:1"
	r.runtime = &v1alpha1.ThinRuntime{
		ObjectMeta: r.meta(name), Spec: v1alpha1.ThinRuntimeSpec{ProfileName: r.profile.Name},
	}
	r.dataset = &v1alpha1.Dataset{ObjectMeta: r.meta(name)}
	r.dataset.Spec.Mounts = []v1alpha1.Mount{{Name: "photos", MountPoint: "s3://photos"}}
	r.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
	return r
}

// start runs a controller with the chart's values until the test ends.
func (r *rig) start(values ...string) *replica {
	r.Helper()
	controller := launch(r.T, values...)
	r.watchOver(controller)
	r.Cleanup(func() { controller.Stop(syscall.SIGTERM) })
	controller.health.Await(r.T, "/readyz", http.StatusOK)
	return controller
}

func (r *rig) watchOver(controller *replica) {
	r.controller = controller
	r.Cleanup(func() {
		r.api.AssertRightsSuffice(r.T)
		assert.NotContains(r, controller.Log(), mark)
		harness.AssertNoRace(r.T, controller.Log())
		for line := range strings.Lines(controller.Log()) {
			if r.Failed() && (strings.Contains(line, r.key.Namespace) || !strings.Contains(line, `"dataset":`)) &&
				!strings.Contains(line, `"level":"DEBUG`) {
				r.Log(strings.TrimSpace(line))
			}
		}
	})
}

func (r *rig) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: r.key.Namespace, Name: name}
}

func (r *rig) claim() *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: r.meta(r.key.Name)}
}

func (r *rig) volume() *corev1.PersistentVolume {
	return &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: r.key.VolumeName()}}
}

func (r *rig) fusePod() *corev1.Pod {
	return &corev1.Pod{ObjectMeta: r.meta(r.key.FusePodName(r.node.Name))}
}

func (r *rig) nodeMount() *record.NodeMount {
	return &record.NodeMount{ObjectMeta: metav1.ObjectMeta{Name: r.key.NodeMountName(r.node.Name)}}
}

func (r *rig) config() *corev1.Secret { return r.secret(r.key.Name+"-fuse-conf", nil) }

func (r *rig) secret(name string, data map[string]string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: r.meta(name), StringData: data}
}

func fromSecret(option, secret, key string) v1alpha1.EncryptOption {
	return v1alpha1.EncryptOption{
		Name: option, ValueFrom: v1alpha1.EncryptOptionSource{
			SecretKeyRef: v1alpha1.SecretKeySelector{Name: secret, Key: key},
		},
	}
}

func (r *rig) create(objects ...client.Object) {
	r.Helper()
	for _, object := range objects {
		require.NoError(r, r.api.Create(r.Context(), object))
	}
}

func (r *rig) declare() {
	r.Helper()
	r.create(r.profile, r.dataset, r.runtime)
}

// serve declares the dataset and brings it to Ready.
func (r *rig) serve() {
	r.Helper()
	r.declare()
	r.bindUntilReady()
}

// remove deletes at once, since no kubelet would finish a pod's deletion.
func (r *rig) remove(objects ...client.Object) {
	r.Helper()
	for _, object := range objects {
		require.NoError(r, r.api.Delete(r.Context(), object, client.GracePeriodSeconds(0)))
	}
}

// edit sends what change does to the object as it is now.
func (r *rig) edit(object client.Object, change func()) {
	r.Helper()
	require.NoError(r, r.api.Get(r.Context(), client.ObjectKeyFromObject(object), object))
	before, _ := object.DeepCopyObject().(client.Object)
	change()
	require.NoError(r, r.api.Patch(r.Context(), object, client.MergeFrom(before)))
}

// await returns the object of that name once it exists and passes the checks.
func await[O client.Object](r *rig, named O, checks ...func(*assert.CollectT, O)) (seen O) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		seen, _ = named.DeepCopyObject().(O)
		require.NoError(c, r.api.Get(r.Context(), client.ObjectKeyFromObject(named), seen))
		for _, check := range checks {
			check(c, seen)
		}
	})
	return seen
}

func (r *rig) awaitGone(objects ...client.Object) {
	r.Helper()
	harness.Eventually(r.T, func(c *assert.CollectT) {
		for _, object := range objects {
			scratch, _ := object.DeepCopyObject().(client.Object)
			assert.True(c, apierrors.IsNotFound(r.api.Get(r.Context(), client.ObjectKeyFromObject(object), scratch)),
				"%T %s exists", object, object.GetName())
		}
	})
}

// awaitCondition waits for a condition of the current generation whose message has all the parts.
func (r *rig) awaitCondition(
	object client.Object, kind string, status metav1.ConditionStatus, reason string, parts ...string,
) {
	r.Helper()
	await(r, object, func(c *assert.CollectT, seen client.Object) {
		condition := conditionOf(seen, kind)
		assert.Equal(c, []any{status, reason, seen.GetGeneration()},
			[]any{condition.Status, condition.Reason, condition.ObservedGeneration}, "%+v", condition)
		for _, part := range parts {
			assert.Contains(c, condition.Message, part)
		}
	})
}

func conditionOf(object client.Object, kind string) v1alpha1.Condition {
	var conditions []v1alpha1.Condition
	switch o := object.(type) {
	case *v1alpha1.Dataset:
		conditions = o.Status.Conditions
	case *v1alpha1.ThinRuntime:
		conditions = o.Status.Conditions
	}
	for _, condition := range conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return v1alpha1.Condition{}
}

func (r *rig) awaitReady() {
	r.Helper()
	r.awaitCondition(r.dataset, "Ready", metav1.ConditionTrue, "DatasetReady")
}

// awaitProblem waits until both the Ready condition and a warning on the object name the problem.
func (r *rig) awaitProblem(object client.Object, reason, part string) {
	r.Helper()
	r.awaitCondition(object, "Ready", metav1.ConditionFalse, reason, part)
	harness.Eventually(r.T, func(c *assert.CollectT) {
		var events corev1.EventList
		require.NoError(c, r.api.List(r.Context(), &events, client.InNamespace(r.key.Namespace),
			client.MatchingFields{
				"involvedObject.uid": string(object.GetUID()), "reason": reason, "type": corev1.EventTypeWarning,
			}))
		var messages []string
		for _, event := range events.Items {
			messages = append(messages, event.Message)
		}
		assert.Contains(c, strings.Join(messages, "\n"), part, "events with reason %s", reason)
	})
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}
