package mount

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/mountmode"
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
	AttributeSkipCheck      = mountmode.SkipCheckAnnotation
	// AttributeGuest repeats the name of a volume that the controller made for a guest.
	AttributeGuest = "sluice.dev/guest"
)

// Volume is what a volume's attributes say.
type Volume struct {
	Home           Home
	SubPath        string // absolute within the dataset
	FileSystemType string
	Method         mountmode.Method
	SkipCheck      bool
	// Own is true for a volume that the controller made, and false for a hand-written one.
	Own bool
	// Guest is the Dataset that it was made for, if that is not the Home's.
	Guest dataset.Key
}

// Claim names the claim of a volume that is Own.
func (v Volume) Claim() string { return cmp.Or(v.Guest.Name, v.Home.Dataset.Name) }

// Barred reports whether the volume is a guest's that the owner has not admitted to the node.
func (v Volume) Barred(a Assignment) bool {
	return v.Guest.Name != "" && !slices.Contains(a.Guests, v.Guest.VolumeName())
}

// Attributes is the inverse of ParseVolume, for the volume that the controller makes.
func (v Volume) Attributes() map[string]string {
	attributes := map[string]string{
		AttributeRoot: v.Home.Root(), AttributeFileSystemType: v.FileSystemType,
		AttributeNamespace: v.Home.Dataset.Namespace, AttributeName: v.Home.Dataset.Name,
	}
	if v.Method == mountmode.Symlink {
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
func (l Layout) ParseVolume(id string, attributes map[string]string) (Volume, error) {
	home, ok := l.HomeOf(strings.TrimSuffix(attributes[AttributeRoot], "/"))
	if !ok {
		return Volume{}, fmt.Errorf("volume attribute %s must be %s/<type>/<namespace>/<name>/<type>-fuse, not %.200q",
			AttributeRoot, l, attributes[AttributeRoot])
	}
	if dataset.Climbs(attributes[AttributeSubPath]) {
		return Volume{}, fmt.Errorf("volume attribute %s climbs out of the dataset: remove the '..'", AttributeSubPath)
	}
	method, err := mountmode.ParseMethod(attributes[AttributeMethod])
	if err != nil {
		return Volume{}, fmt.Errorf("volume attribute %s: %w", AttributeMethod, err)
	}
	skip, invalid := mountmode.ParseSkipCheck(attributes[AttributeSkipCheck])
	if invalid != nil {
		return Volume{}, invalid
	}
	var guest dataset.Key
	if attributes[AttributeGuest] == id {
		guest, _ = dataset.KeyOfVolume(id)
	}
	return Volume{
		Home: home, SubPath: path.Join("/", attributes[AttributeSubPath]), FileSystemType: attributes[AttributeFileSystemType],
		Method: method, SkipCheck: skip.MountPod, Own: id == home.Dataset.VolumeName() || guest.Name != "", Guest: guest,
	}, nil
}

// Following returns the volume with the live settings, if there are any. They replace the attributes of our own volume, which
// cannot be edited, and add to those of a hand-written one.
func (v Volume) Following(a *Assignment) Volume {
	if a == nil {
		return v
	}
	if v.Own || a.Method == mountmode.Symlink {
		v.Method = a.Method
	}
	v.SkipCheck = a.SkipCheck || (v.SkipCheck && !v.Own)
	return v
}
