package mountmode_test

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
)

func FuzzSkipCheck(f *testing.F) {
	for _, seed := range []string{"", " mountpod ,Sidecar", "None,All", "All,nonsense", "None,nonsense"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		modes, problem := mountmode.ParseSkipCheck(text)
		if problem != nil {
			assert.Zero(t, modes, "a mistake skips no check")
		}
		ended, _ := mountmode.ParseSkipCheck(text + ",None,All")
		assert.Equal(t, modes, ended)
	})
}

func FuzzMethod(f *testing.F) {
	f.Add(" SymLink")
	f.Add("link")
	f.Fuzz(func(t *testing.T, text string) {
		method, err := mountmode.ParseMethod(text)
		assert.Equal(t, strings.ToLower(strings.TrimSpace(text)) == string(mountmode.Symlink),
			method == mountmode.Symlink)
		assert.True(t, err == nil || method == mountmode.Bind)
	})
}

func FuzzVolume(f *testing.F) {
	for _, root := range []string{
		"/mnt/thin/lab/photos/thin-fuse/", "/mnt/thin/../photos/thin-fuse", "/mnt/bin/a/b/bin-fuse", "/etc",
	} {
		f.Add("team.view", root, "a//b", "Symlink", "All", "team.view")
		f.Add("lab.photos", root, "../a", "", "", "")
	}
	f.Fuzz(func(t *testing.T, id, root, subPath, method, skip, guest string) {
		v, err := mountmode.ParseVolume(dataset.MountRoot("/mnt"), id, map[string]string{
			mountmode.AttributeRoot: root, mountmode.AttributeSubPath: subPath, mountmode.AttributeMethod: method,
			mountmode.AttributeSkipCheck: skip, mountmode.AttributeGuest: guest,
		})
		if err != nil {
			require.Zero(t, v)
			return
		}
		assert.Regexp(t, `^/mnt(/[a-z0-9-]+){4}$`, v.Dir.MountPoint())
		assert.True(t, dataset.Within(v.Dir.MountPoint(), path.Clean(v.Dir.MountPoint()+v.SubPath)), v.SubPath)
		again, err := mountmode.ParseVolume(v.Dir.MountRoot, id, v.Attributes())
		require.NoError(t, err)
		assert.Equal(t, []any{v.Dir, v.SubPath, v.Method, v.SkipCheck, v.Own},
			[]any{again.Dir, again.SubPath, again.Method, again.SkipCheck, again.Own})
	})
}
