package fuseconfig

import (
	"fmt"

	"github.com/sluice/sluice/domain/dataset"
)

// Stored describes one of the Secrets that Sluice makes for a dataset.
type Stored struct {
	// Revision and Options are those of the Config, as the Secret's labels have them.
	Revision, Options string
	// Content is a hash of the data. It shows an edit by hand, which leaves the labels as they were.
	Content string
	// CacheKey is the CacheKeyFile of the one that has it.
	CacheKey string
}

// StoredAs describes a Secret with those labels and that data.
func StoredAs(revision, options string, files map[string][]byte) Stored {
	return Stored{revision, options, dataset.Digest(fmt.Appendf(nil, "%q", files)), string(files[CacheKeyFile])}
}

// EditedFrom reports whether s is the wanted Secret, but for an edit by hand.
func (s Stored) EditedFrom(want Stored) bool {
	return s.Revision == want.Revision && s.Content != want.Content
}

// OwnSecret is a Secret that Sluice makes.
type OwnSecret struct {
	Name string
	Stored
	Files map[string][]byte
	// WithRuntime is true if the runtime owns it. A config has no owner: a foreground deletion of the Dataset would
	// delete it while FUSE pods still need it.
	WithRuntime bool
}
