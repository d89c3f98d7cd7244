// Package argocd_test runs the health checks in the Lua interpreter that Argo CD embeds.
package argocd_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

// check returns the health and its message.
func check(t *testing.T, kind string, object runtime.Object) (health, message string) {
	t.Helper()
	text, err := os.ReadFile("../../deploy/argocd/health.yaml")
	require.NoError(t, err)
	var patch corev1.ConfigMap
	require.NoError(t, yaml.UnmarshalStrict(text, &patch))
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	require.NoError(t, err)

	// Argo CD withholds the standard libraries unless it is told otherwise.
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, fields))
	require.NoError(t,
		state.DoString(patch.Data["resource.customizations.health."+v1alpha1.GroupVersion.Group+"_"+kind]))
	result := state.CheckTable(state.GetTop())
	return result.RawGetString("status").String(), result.RawGetString("message").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case bool:
		return lua.LBool(value)
	case int64:
		return lua.LNumber(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	default:
		return lua.LNil
	}
	return table
}
