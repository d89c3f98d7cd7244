package engine

import (
	"cmp"
	"path"
	"strings"
)

// Image is a runtime's choice of an image. Any part may be empty.
type Image struct{ Repository, Tag, PullPolicy string }

// Over defaults the repository and the tag each by itself, as Fluid does.
func (i Image) Over(preset string) string {
	image, tag := strings.TrimSpace(i.Repository), strings.TrimSpace(i.Tag)
	repository, version := splitImage(cmp.Or(image, preset))
	if tag != "" {
		return repository + ":" + tag
	}
	_, presetVersion := splitImage(preset)
	if strings.Contains(presetVersion, "@") && image != "" {
		presetVersion, _, _ = strings.Cut(presetVersion, "@") // a digest belongs to its own repository
	}
	return repository + cmp.Or(version, presetVersion)
}

// Policy is always stated: Kubernetes would derive it from the tag, and it cannot follow an image that changes in
// place.
func (i Image) Policy() string { return cmp.Or(strings.TrimSpace(i.PullPolicy), "IfNotPresent") }

// splitImage returns the version with its leading ":" or "@".
func splitImage(reference string) (repository, version string) {
	dir, name := path.Split(reference)
	if i := strings.IndexAny(name, ":@"); i >= 0 {
		return dir + name[:i], name[i:]
	}
	return reference, ""
}
