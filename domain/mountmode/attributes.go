package mountmode

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// Driver is the name of the CSI driver.
const Driver = "fuse.csi.fluid.io"

// The attributes of a volume.
const (
	AttributeRoot           = "fluid_path"
	AttributeSubPath        = "fluid_sub_path"
	AttributeFileSystemType = "mount_type"
	AttributeNamespace      = "runtime_namespace"
	AttributeName           = "runtime_name"
	AttributeMethod         = "node_publish_method"
	AttributeSkipCheck      = SkipCheckAnnotation
	// AttributeGuest repeats the name of a volume that the controller made for a guest.
	AttributeGuest = "sluice.dev/guest"
)

// Volume is what a volume's attributes say.
type Volume struct {
	Dir            dataset.Dir
	SubPath        string // absolute within the dataset
	FileSystemType string
	Method         Method
	SkipCheck      bool
	// Own is true for a volume that the controller made, and false for a hand-written one.
	Own bool
	// Guest is the Dataset that it was made for, if that is not the Dir's.
	Guest dataset.Key
}

// Claim names the claim of a volume that is Own.
func (v Volume) Claim() string { return cmp.Or(v.Guest.Name, v.Dir.Dataset.Name) }

// Attributes is the inverse of ParseVolume, for the volume that the controller makes.
func (v Volume) Attributes() map[string]string {
	attributes := map[string]string{
		AttributeRoot: v.Dir.MountPoint(), AttributeFileSystemType: v.FileSystemType,
		AttributeNamespace: v.Dir.Dataset.Namespace, AttributeName: v.Dir.Dataset.Name,
	}
	if v.Method == Symlink {
		attributes[AttributeMethod] = string(v.Method)
	}
	if v.SkipCheck {
		attributes[AttributeSkipCheck] = "MountPod"
	}
	if v.Guest.Name != "" {
		attributes[AttributeGuest] = v.Guest.VolumeName()
	}
	if subPath := strings.TrimPrefix(v.SubPath, "/"); subPath != "" {
		attributes[AttributeSubPath] = subPath
	}
	return attributes
}

// ParseVolume refuses attributes that point anywhere but into a dataset below the mount root.
func ParseVolume(l dataset.MountRoot, id string, attributes map[string]string) (Volume, error) {
	dir, ok := l.DirOf(strings.TrimSuffix(attributes[AttributeRoot], "/"))
	if !ok {
		return Volume{}, fmt.Errorf("volume attribute %s must be %s/<type>/<namespace>/<name>/<type>-fuse, not %.200q",
			AttributeRoot, l, attributes[AttributeRoot])
	}
	if dataset.HasDotDot(attributes[AttributeSubPath]) {
		return Volume{}, fmt.Errorf("volume attribute %s climbs out of the dataset: remove the '..'", AttributeSubPath)
	}
	method, err := ParseMethod(attributes[AttributeMethod])
	if err != nil {
		return Volume{}, fmt.Errorf("volume attribute %s: %w", AttributeMethod, err)
	}
	skip, invalid := ParseSkipCheck(attributes[AttributeSkipCheck])
	if invalid != nil {
		return Volume{}, invalid
	}
	var guest dataset.Key
	if attributes[AttributeGuest] == id {
		guest, _ = dataset.KeyOfVolume(id)
	}
	return Volume{
		Dir: dir, SubPath: path.Join("/", attributes[AttributeSubPath]),
		FileSystemType: attributes[AttributeFileSystemType], Method: method, SkipCheck: skip.MountPod,
		Own: id == dir.Dataset.VolumeName() || guest.Name != "", Guest: guest,
	}, nil
}
