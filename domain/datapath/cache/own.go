package cache

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Own is the Kind of a directory that the node plugin has made for one dataset. It has no Name, and all that is in
// its Root is that dataset's.
const Own Kind = "own"

// ReasonAboveMaxSize means that a tier asks for more than the administrator allows, or has taken more.
const ReasonAboveMaxSize fault.Reason = "CacheAboveMaxSize"

// Space is what the administrator allows the tiers of namespaces that may not use host paths.
type Space struct {
	// Roots are clean, absolute host paths. There is at least one.
	Roots []string
	// MaxSize bounds one dataset on one node, in bytes.
	MaxSize int64
}

// Dir returns the directory that stands for a tier's path. The path only chooses among the roots.
func (s Space) Dir(key dataset.Key, tierPath string) Dir {
	root := ""
	for _, r := range s.Roots {
		if dataset.Within(r, tierPath) && len(r) > len(root) {
			root = r
		}
	}
	if root == "" {
		root = s.Roots[0]
	}
	return Dir{Kind: Own, Root: path.Join(root, key.VolumeName(), dataset.Digest([]byte(tierPath)))}
}

// DatasetDirs returns the directories that hold all of a dataset's.
func (s Space) DatasetDirs(key dataset.Key) (dirs []string) {
	for _, root := range s.Roots {
		dirs = append(dirs, path.Join(root, key.VolumeName()))
	}
	return dirs
}

// Fit lowers the tier's quota to four fifths of MaxSize, since clients evict only some time after they have passed it.
// It warns of a quota that is above MaxSize itself.
func (s Space) Fit(t Tier) (Tier, *fault.Fault) {
	most := s.MaxSize / 5 * 4
	size, invalid := t.Size(len(t.QuotaList))
	// A tier in memory with no quota would come to request all of it.
	if t.EmptyDir || invalid != nil || (size == nil && t.Memory) || (size != nil && *size <= most) {
		return t, nil //nolint:nilerr // the engine reports a malformed quota
	}
	t.Quota, t.QuotaList = &most, slices.Clone(t.QuotaList)
	for i, part := range t.QuotaList {
		t.QuotaList[i] = int64(float64(part) / float64(*size) * float64(most))
	}
	if size == nil || *size <= s.MaxSize {
		return t, nil
	}
	return t, fault.Invalid(ReasonAboveMaxSize,
		"tieredstore quota is %s, but a node keeps at most %s for a dataset of this namespace",
		Bytes(*size), Bytes(s.MaxSize)).
		Advise("lower it, or have the administrator raise the chart's cache.maxSize")
}

// Bound is the most that a dataset's directories may hold. Kept is what their last trim had to leave: its pods get some
// room beside that, in which to upload it.
func (s Space) Bound(kept int64) int64 { return max(s.MaxSize, kept+s.MaxSize/10) }

// Refusal says why no pod gets a dataset's directories after a trim has left that much, or returns nil. Without it, a
// pod could keep any amount by calling it unsent.
func (s Space) Refusal(kept int64) *fault.Fault {
	if kept <= 2*s.MaxSize {
		return nil
	}
	return fault.Waiting(ReasonAboveMaxSize,
		"the tier holds %s that may not be in the store, which is over twice the %s that it may have",
		Bytes(kept), Bytes(s.MaxSize)).
		Advise("have the administrator raise the chart's cache.maxSize until it is uploaded")
}

// OnlyCopy reports whether a file of an Own directory may hold data that the store lacks. Read returns another of its
// files, or nil. With discard, that is so only for what a discard leaves in any cache.
func OnlyCopy(file string, read func(name string) []byte, discard bool) bool {
	parts := strings.Split(file, "/")
	switch {
	case len(parts) > 2 && parts[1] == JuiceFSStaging, len(parts) > 3 && parts[2] == SetAsideDir:
		return true
	case discard || len(parts) < 6:
		return false
	case parts[3] == UnsentDir:
		return true
	case parts[4] != RcloneData && parts[4] != RcloneMeta:
		return false
	}
	slotDir := path.Join(parts[:4]...)
	meta := read(path.Join(slotDir, RcloneMeta, path.Join(parts[5:]...)))
	if meta == nil || !Dirty(meta) {
		return false
	}
	var slot Slot
	_ = json.Unmarshal(read(path.Join(slotDir, SlotFile)), &slot) // without it, any file may have been acknowledged
	return slot.Handling(parts[5], false, false) != Drop
}

// IsSlotFile reports whether a file of an Own directory is one that OnlyCopy reads for a whole slot.
func IsSlotFile(file string) bool {
	return strings.Count(file, "/") == 4 && path.Base(file) == SlotFile
}
