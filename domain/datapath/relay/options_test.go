package relay_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/relay"
)

func TestParseMountOptions(t *testing.T) {
	const most = "max_read=131072"
	for text, want := range map[string]relay.MountOptions{
		"":                              {Source: "fuse", Type: "fuse", Data: []string{most}},
		"subtype=s3fs,rw,nonempty,fd=9": {Source: "s3fs", Type: "fuse.s3fs", Data: []string{most}},
		`fsname=a\,ro\\,noexec`: {
			Source: `a,ro\`, Type: "fuse", Flags: []string{"noexec"}, Data: []string{most},
		},
		"ro,allow_other,max_read=4096": {
			Source: "fuse", Type: "fuse", MaxRead: 4096,
			Flags: []string{"ro"}, Data: []string{"allow_other", "max_read=4096"},
		},
		"max_read=1048576,max_read=-1": {Source: "fuse", Type: "fuse", Data: []string{most}},
		`context="u:r:t:c1\,c2",fscontext=`: {
			Source: "fuse", Type: "fuse", Data: []string{`context="u:r:t:c1,c2"`, most},
		},
	} {
		want.MaxRead = cmp.Or(want.MaxRead, 131072)
		assert.Equal(t, want, relay.ParseMountOptions(text, relay.MaxTransfer), text)
	}
}
