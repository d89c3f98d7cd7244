// Package cache holds the rules about clients' caches: where they are, what they hold, and what may be removed.
package cache

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// Reasons about a tiered store.
const (
	ReasonAboveLimit fault.Reason = "CacheAboveMemoryLimit"
	ReasonTooSmall   fault.Reason = "CacheTooSmall"
)

// MiB is a mebibyte.
const MiB = 1 << 20

// smallestUseful is four of JuiceFS's blocks.
const smallestUseful = 16 * MiB

// Tier is a level of a tiered store. Its zero value is none.
type Tier struct {
	// Path lists the directories.
	Path             string
	Memory, EmptyDir bool
	// Medium is MEM, SSD or HDD.
	Medium string
	// Quota is in bytes, or nil. QuotaList has a negative entry for each size that cannot be read.
	Quota     *int64
	QuotaList []int64
	High, Low string
}

// Dirs splits the path at any of the separators.
func (t Tier) Dirs(separators string) ([]string, *fault.Fault) {
	var dirs []string
	for _, dir := range strings.FieldsFunc(t.Path, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		dir = strings.TrimSpace(dir)
		if dir == "" {
			continue
		}
		if !path.IsAbs(dir) || dataset.HasDotDot(dir) {
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime,
				"tieredstore path %q must be absolute and have no '..'", dir).
				Advise("correct it")
		}
		dir = path.Clean(dir)
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

// Size returns the bytes of a tier with that many directories, or nil if it states none.
func (t Tier) Size(dirs int) (*int64, *fault.Fault) {
	switch {
	case len(t.QuotaList) == 0 && t.Quota != nil && *t.Quota < 0:
		return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "tieredstore quota is negative").
			Advise("write a size such as 10Gi")
	case len(t.QuotaList) == 0:
		return t.Quota, nil
	case len(t.QuotaList) != dirs || slices.Min(t.QuotaList) < 0:
		return nil, fault.Invalid(dataset.ReasonInvalidRuntime,
			"tieredstore quotaList must have one size, such as 10Gi, for each of the %d paths", dirs).
			Advise("correct it")
	}
	var total int64
	for _, size := range t.QuotaList {
		total += min(size, 1<<62-total)
	}
	return &total, nil
}

// Ratio reads high or low. An empty one gives 0.
func Ratio(field, text string) (float64, *fault.Fault) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, nil
	}
	ratio, err := strconv.ParseFloat(text, 64)
	if err != nil || !(ratio >= 0 && ratio <= 1) {
		return 0, fault.Invalid(dataset.ReasonInvalidRuntime, `tieredstore %s is %.20q`, field, text).
			Advise(`write a ratio between 0 and 1, such as "0.1"`)
	}
	return ratio, nil
}

// Fits refuses a cache in memory that would get its container killed. A limit of 0 is none.
func (t Tier) Fits(size int64, limitField string, limit int64) *fault.Fault {
	if !t.Memory || limit == 0 || size <= limit {
		return nil
	}
	return fault.Invalid(ReasonAboveLimit, "the MEM cache of %s is above %s of %s",
		Bytes(size), limitField, Bytes(limit)).
		Advise("lower tieredstore quota, raise the limit, or use an SSD tier")
}

// TooSmall warns of a size that is most likely a missing unit.
func TooSmall(size int64) *fault.Fault {
	if size >= smallestUseful {
		return nil
	}
	return fault.Invalid(ReasonTooSmall, "tieredstore quota is %s, so next to nothing is cached", Bytes(size)).
		Advise("a number with no unit counts bytes, so write one such as 10Gi")
}

// Bytes spells a size as Fluid's status does.
func Bytes(size int64) string {
	value, units := float64(size), []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for value >= 1024 {
		value, units = value/1024, units[1:]
	}
	return fmt.Sprintf("%.2f%s", value, units[0])
}
