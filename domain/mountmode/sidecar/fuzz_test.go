package sidecar_test

import (
	"path"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode/sidecar"
)

func FuzzView(f *testing.F) {
	for _, seed := range []string{"ro:/", "rw:/a b/c:d", "ro:/../a", "rw:a", "r"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if view, err := sidecar.ParseView(text); err == nil {
			assert.Equal(t, text, view.String())
			assert.True(t, path.IsAbs(view.SubPath) && !dataset.HasDotDot(view.SubPath), view)
		}
	})
}
