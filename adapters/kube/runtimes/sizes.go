package runtimes

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/datapath/cache"
)

// tierOf returns the first level.
func tierOf(store v1alpha1.TieredStore) (tier cache.Tier, emptyDir corev1.EmptyDirVolumeSource) {
	if len(store.Levels) == 0 {
		return tier, emptyDir
	}
	if source := store.Levels[0].VolumeSource; source != nil && source.EmptyDir != nil {
		emptyDir = *source.EmptyDir
	}
	return tiersOf(store)[0], emptyDir
}

func tiersOf(store v1alpha1.TieredStore) (tiers []cache.Tier) {
	for _, level := range store.Levels {
		medium := strings.ToUpper(level.MediumType)
		tier := cache.Tier{
			Path: level.Path, Medium: medium, Memory: medium == "MEM",
			EmptyDir: level.VolumeType == "emptyDir", High: level.High, Low: level.Low,
		}
		if level.Quota != nil {
			tier.Quota = new(bytesOf(*level.Quota))
		}
		if level.QuotaList != "" {
			tier.QuotaList = quantities(level.QuotaList)
		}
		tiers = append(tiers, tier)
	}
	return tiers
}

func skipsSizes(m v1alpha1.Management) bool {
	sync := m.MetadataSyncPolicy
	return sync != nil && sync.AutoSync != nil && !*sync.AutoSync
}

// bytesOf saturates, where Value would overflow.
func bytesOf(q resource.Quantity) int64 {
	if q.Sign() < 0 {
		return -1
	}
	return cache.Clamp(q.AsApproximateFloat64())
}

// plainSize has no huge exponent, which would take minutes to parse.
var plainSize = regexp.MustCompile(`^[0-9.]{1,24}([a-zA-Z]{0,2}|[eE][0-9]{1,2})$`)

// Quantity reads a size that a user wrote as text.
func Quantity(text string) (resource.Quantity, bool) {
	text = strings.TrimSpace(text)
	if !plainSize.MatchString(text) {
		return resource.Quantity{}, false
	}
	parsed, err := resource.ParseQuantity(text)
	return parsed, err == nil
}

// quantities reads a comma list, with -1 for each entry that is no size.
func quantities(list string) []int64 {
	var sizes []int64
	for text := range strings.SplitSeq(list, ",") {
		if size, ok := Quantity(text); ok {
			sizes = append(sizes, bytesOf(size))
		} else {
			sizes = append(sizes, -1)
		}
	}
	return sizes
}
