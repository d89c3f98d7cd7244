package host

import (
	"os"
	"path"
	"testing"

	"github.com/moby/sys/mountinfo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/explain/doctor"
)

func TestTheMountTableShowsPropagationAndKubeletsRoot(t *testing.T) {
	root := t.TempDir()
	mounts := []*mountinfo.Info{
		{Mountpoint: "/", Optional: "shared:1"}, {Mountpoint: "/mnt", Optional: "master:2"},
		{Mountpoint: root + "/pods", Optional: "shared:3"},
		{Mountpoint: "/etc/hosts", Root: "/real/pods/uid/etc-hosts"},
	}
	assert.Equal(t, doctor.Host{KubeletRoot: root, Unshared: []string{"/mnt"}, StrayRoot: true, SeenRoot: "/real"},
		examineMounts(mounts, "/mnt", root))

	require.NoError(t, os.MkdirAll(path.Join(root, "pods/uid"), 0o755))
	assert.Equal(t, doctor.Host{KubeletRoot: root}, examineMounts(mounts, "/mnt2", root))
}
