package csi

import (
	"testing"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

func TestCapabilities(t *testing.T) {
	writer := &csi.VolumeCapability_AccessMode{Mode: csi.VolumeCapability_AccessMode_MULTI_NODE_MULTI_WRITER}
	reader := &csi.VolumeCapability_AccessMode{Mode: csi.VolumeCapability_AccessMode_MULTI_NODE_READER_ONLY}
	mounted := func(mode *csi.VolumeCapability_AccessMode, flags ...string) *csi.VolumeCapability {
		return &csi.VolumeCapability{
			AccessMode: mode, AccessType: &csi.VolumeCapability_Mount{
				Mount: &csi.VolumeCapability_MountVolume{MountFlags: flags},
			},
		}
	}
	block := &csi.VolumeCapability{
		AccessMode: writer, AccessType: &csi.VolumeCapability_Block{Block: &csi.VolumeCapability_BlockVolume{}},
	}
	for name, tc := range map[string]struct {
		capability *csi.VolumeCapability
		readOnly   bool
		code       codes.Code
	}{
		"a writer":            {mounted(writer, "errors=remount-ro"), false, codes.OK},
		"a reader":            {mounted(reader), true, codes.OK},
		"the mount option ro": {mounted(writer, "noatime", "nodev,ro"), true, codes.OK},
		"none":                {nil, false, codes.InvalidArgument},
		"no access mode":      {mounted(nil), false, codes.InvalidArgument},
		"no access type":      {&csi.VolumeCapability{AccessMode: writer}, false, codes.InvalidArgument},
		"a block device":      {block, false, codes.FailedPrecondition},
	} {
		t.Run(name, func(t *testing.T) {
			readOnly, err := onlyReads(tc.capability)
			assert.Equal(t, tc.code, status.Code(err))
			assert.Equal(t, tc.readOnly, readOnly)
		})
	}
}
