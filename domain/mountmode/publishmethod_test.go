package mountmode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/mountmode"
)

func TestMethodOf(t *testing.T) {
	const label, older = "fluid.io/node-publish-method", "fluid.io/node-puhlish-method"
	for name, tc := range map[string]struct {
		labels map[string]string
		want   mountmode.Method
	}{
		"bind is the default":           {nil, "bindMount"},
		"the label chooses symlink":     {map[string]string{label: "symlink"}, "symlink"},
		"the older spelling does too":   {map[string]string{older: "symlink"}, "symlink"},
		"the current spelling wins":     {map[string]string{label: "bindMount", older: "symlink"}, "bindMount"},
		"case and spaces do not matter": {map[string]string{label: " SymLink "}, "symlink"},
	} {
		t.Run(name, func(t *testing.T) {
			method, err := mountmode.MethodOf(tc.labels)
			assert.NoError(t, err)
			assert.Equal(t, tc.want, method)
		})
	}
}

func TestUnknownMethodListsTheValidOnes(t *testing.T) {
	_, err := mountmode.ParseMethod("copy")
	assert.EqualError(t, err, `publish method "copy" is unknown: use bindMount or symlink`)
}
