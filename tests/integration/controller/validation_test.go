package controller_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

func (r *rig) assertRefused(t *testing.T, object client.Object, remedy string) {
	t.Helper()
	err := r.api.Create(t.Context(), object, client.DryRunAll)
	require.True(t, apierrors.IsInvalid(err), "got %v", err)
	assert.ErrorContains(t, err, remedy)
	assert.NotContains(t, err.Error(), mark)
}

// withPasswords spells a Dataset's spec whose mounts have the given fields, and a password wherever one can be.
func withPasswords(mounts ...string) string {
	for i, fields := range mounts {
		mounts[i] = fmt.Sprintf(`{mountPoint: "ftp://ada:%s@host", options: {pass: %[1]s}, %s}`, mark, fields)
	}
	return fmt.Sprintf("{sharedOptions: {pass: %s}, mounts: [%s]}", mark, strings.Join(mounts, ","))
}

func TestSchemaRefusesWithARemedy(t *testing.T) {
	r := newRig(t)
	for name, tc := range map[string]struct{ kind, spec, remedy string }{
		"same name": {
			"Dataset", withPasswords("name: a, path: /x", "name: a, path: /z"), "same name: rename one",
		},
		"same path": {
			"Dataset", withPasswords("name: a, path: /x", "name: b, path: /x"), "same path: give each its own",
		},
		"default path of other": {
			"Dataset", withPasswords("name: a", "name: b, path: /a"),
			"default path (/<name>) of another: give each its own path",
		},
		"path climbs":          {"Dataset", withPasswords("path: /a/../../b"), "remove the '..'"},
		"path is two dots":     {"Dataset", withPasswords("path: .."), "remove the '..'"},
		"name climbs":          {"Dataset", withPasswords("name: ../a"), "remove the '..'"},
		"long name":            {"Dataset", withPasswords("name: " + strings.Repeat("n", 256)), "255"},
		"long mountPoint":      {"Dataset", "{mounts: [{mountPoint: " + strings.Repeat(mark, 400) + "}]}", "4096"},
		"no mountPoint":        {"Dataset", "{mounts: [{name: a}]}", "mountPoint: Required"},
		"unknown access mode":  {"Dataset", "{accessModes: [ReadOnly]}", `"ReadOnlyMany"`},
		"unknown network mode": {"ThinRuntime", "{fuse: {networkMode: host}}", `"HostNetwork"`},
		"no type and no client": {
			"ThinRuntimeProfile", "{fuse: {options: {pass: " + mark + "}}}", "set fileSystemType",
		},
		"empty client": {"ThinRuntimeProfile", "{client: {}}", "set either preset"},
		"preset and command": {
			"ThinRuntimeProfile", "{client: {preset: rclone, command: [" + mark + "]}}", "set either preset",
		},
	} {
		t.Run(name, func(t *testing.T) { r.assertRefused(t, r.manifest(tc.kind, tc.spec), tc.remedy) })
	}
	for _, kind := range []string{"Dataset", "ThinRuntime"} {
		for _, name := range []string{"a.b", strings.Repeat("n", 64)} {
			object := r.manifest(kind, "{}")
			object.SetName(name)
			r.assertRefused(t, object, "use at most 63 characters and no dots")
		}
	}
}

// The rules on mounts pass over a list that has not changed.
func TestEditThatAddsADuplicateIsRefused(t *testing.T) {
	r := newRig(t)
	r.create(r.dataset)
	before := r.dataset.DeepCopy()
	r.dataset.Spec.Mounts = append(r.dataset.Spec.Mounts, r.dataset.Spec.Mounts[0])
	assert.ErrorContains(t, r.api.Patch(t.Context(), r.dataset, client.MergeFrom(before)), "rename one")
}

func TestSchemaAcceptsLookalikes(t *testing.T) {
	r := newRig(t)
	for name, spec := range map[string]string{
		"empty list":           "{mounts: []}",
		"no list":              "{}",
		"dots within a word":   withPasswords("name: a..b, path: /..c/d.."),
		"mounts without names": withPasswords("path: /a", "path: /b"),
		"empty names and paths": withPasswords(`name: "", path: /a`, `name: "", path: /b`, `name: c, path: ""`,
			`name: d, path: ""`),
		"name of a mount placed off": withPasswords("name: a, path: /x", "name: b, path: /a"),
		"path that ends in a name":   withPasswords("name: a", "name: b, path: /data"),
	} {
		assert.NoError(t, r.api.Create(t.Context(), r.manifest("Dataset", spec), client.DryRunAll), name)
	}
}

// One object that does not decode fails the controller's list of them all, in every namespace.
func TestSchemaRefusesWhatTheControllerCouldNotDecode(t *testing.T) {
	r := newRig(t)
	for field, spec := range map[string]string{
		"quota":    `{tieredstore: {levels: [{mediumtype: MEM, quota: "1e1.5"}]}}`,
		"memory":   `{fuse: {resources: {limits: {memory: "1e1.5"}}}}`,
		"port":     "{fuse: {livenessProbe: {tcpSocket: {port: 99999999999}}}}",
		"replicas": "{replicas: 99999999999}",
	} {
		t.Run(field, func(t *testing.T) { r.assertRefused(t, r.manifest("ThinRuntime", spec), field) })
	}
}

// manyMounts makes names and paths that differ only at their end, which costs most to compare.
func manyMounts(count, length int, hasPath func(i int) bool) []v1alpha1.Mount {
	mounts := make([]v1alpha1.Mount, count)
	for i := range mounts {
		mounts[i] = v1alpha1.Mount{MountPoint: "s3://bucket", Name: fmt.Sprintf("%0*d", length-1, i)}
		if hasPath(i) {
			mounts[i].Name, mounts[i].Path = fmt.Sprintf("%0*d", length, i), fmt.Sprintf("/%0*d", length-1, i)
		}
	}
	return mounts
}

func TestMountLimitFitsTheCostOfTheRules(t *testing.T) {
	r := newRig(t)
	all, half := func(int) bool { return true }, func(i int) bool { return i%2 == 0 }
	// The rules pass over long lists, so the costliest is the longest that they compare.
	for _, mounts := range [][]v1alpha1.Mount{
		manyMounts(256, 4, half), manyMounts(256, 255, all), manyMounts(64, 255, all), manyMounts(64, 255, half),
	} {
		r.dataset.Spec.Mounts = mounts
		assert.NoError(t, r.api.Create(t.Context(), r.dataset.DeepCopy(), client.DryRunAll), "%d mounts like %+v",
			len(mounts), mounts[0])
	}
	r.dataset.Spec.Mounts = manyMounts(257, 4, all)
	r.assertRefused(t, r.dataset, "at most 256")
}

func TestDuplicatesThatTheSchemaMissesBecomeACondition(t *testing.T) {
	r := newRig(t)
	r.dataset.Spec.Mounts = []v1alpha1.Mount{
		{Name: "a", Path: "/x", MountPoint: "s3://a"}, {Name: "b", Path: "x/", MountPoint: "s3://b"},
	}
	r.declare()
	r.awaitProblem(r.dataset, "InvalidMount", `both at "/x"`)
	r.awaitCondition(r.dataset, "Stalled", "True", "InvalidMount")

	r.edit(r.dataset, func() {
		r.dataset.Spec.Mounts = manyMounts(256, 255, func(int) bool { return true })
		r.dataset.Spec.Mounts[255].Name = r.dataset.Spec.Mounts[0].Name
	})
	r.awaitProblem(r.dataset, "InvalidMount", "rename one")

	r.edit(r.dataset, func() { r.dataset.Spec.Mounts[255].Name = "last" })
	r.bindUntilReady()
}
