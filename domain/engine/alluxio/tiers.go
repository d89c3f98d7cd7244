package alluxio

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// level is one tier of a worker.
type level struct {
	cache.Tier
	dirs   []string
	quotas []int64
}

var media = []string{"MEM", "SSD", "HDD"}

// levels returns the tiers, fastest first. With none, a worker caches 1 GiB in its own memory.
func (e Engine) levels() ([]level, *fault.Fault) {
	tiers := slices.SortedStableFunc(slices.Values(e.Tiers), func(a, b cache.Tier) int {
		return slices.Index(media, a.Medium) - slices.Index(media, b.Medium)
	})
	if len(tiers) == 0 {
		tiers = []cache.Tier{
			{Medium: "MEM", Memory: true, EmptyDir: true, Path: "/dev/shm", Quota: new(int64(1 << 30))},
		}
	}
	var levels []level
	var all []string
	for i, tier := range tiers {
		l, invalid := levelOf(tier)
		all = append(all, l.dirs...)
		switch {
		case invalid != nil:
			return nil, invalid
		case i > 0 && tiers[i-1].Medium == tier.Medium:
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "tieredstore has two %s levels", tier.Medium).
				Advise("join their paths in one, with commas")
		case len(slices.Compact(slices.Sorted(slices.Values(all)))) < len(all):
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "two levels of tieredstore have the same path").
				Advise("give each its own")
		}
		levels = append(levels, l)
	}
	return levels, nil
}

func levelOf(tier cache.Tier) (level, *fault.Fault) {
	dirs, badPath := tier.Dirs(",")
	size, badSize := tier.Size(len(dirs))
	_, badLow := cache.Ratio("low", tier.Low)
	_, badHigh := cache.Ratio("high", tier.High)
	switch invalid := fault.First(badPath, badSize, badLow, badHigh); {
	case invalid != nil:
		return level{}, invalid
	case len(dirs) == 0 || size == nil:
		return level{}, fault.Invalid(dataset.ReasonInvalidRuntime,
			"the %s level of tieredstore lacks a path or a quota", tier.Medium).
			Advise("give it both")
	}
	l := level{tier, dirs, tier.QuotaList}
	if len(l.quotas) == 0 {
		l.quotas = slices.Repeat([]int64{*size / int64(len(dirs))}, len(dirs))
	}
	return l, cache.TooSmall(slices.Min(l.quotas))
}

func inMemory(levels []level) (total int64) {
	for _, l := range levels {
		for _, quota := range l.quotas {
			if l.Memory {
				total = min(total+quota, cache.MaxCount)
			}
		}
	}
	return total
}

func ownDir(key dataset.Key) string { return path.Join(key.Namespace, key.Name) }

// caches returns the directories that outlive a worker.
func caches(key dataset.Key, levels []level) (dirs []cache.Dir) {
	for _, l := range levels {
		for _, dir := range l.dirs {
			if !l.EmptyDir {
				dirs = append(dirs, cache.Dir{Kind: cache.Alluxio, Root: dir, Name: ownDir(key)})
			}
		}
	}
	return dirs
}

// tierSettings returns a worker's volumes and properties for its levels.
func tierSettings(key dataset.Key, levels []level) (volumes []engine.Volume, properties map[string]string) {
	properties = map[string]string{"alluxio.worker.tieredstore.levels": strconv.Itoa(len(levels))}
	for n, l := range levels {
		var paths, quotas []string
		for i, dir := range l.dirs {
			v := engine.Volume{
				Name: fmt.Sprintf("%s-%d", strings.ToLower(l.Medium), i), Path: path.Join(dir, ownDir(key)),
				Yields: true,
			}
			if l.EmptyDir {
				v.InMemory = l.Memory
			} else {
				v.HostPath, v.HostPathType, v.Tier = v.Path, engine.MakeDirectory, true
			}
			volumes = append(volumes, v)
			paths = append(paths, v.Path)
			quotas = append(quotas, strconv.FormatInt(l.quotas[i], 10))
		}
		for name, value := range map[string]string{
			"alias": l.Medium, "dirs.path": strings.Join(paths, ","), "dirs.quota": strings.Join(quotas, ","),
			"dirs.mediumtype":      strings.Join(slices.Repeat([]string{l.Medium}, len(paths)), ","),
			"watermark.high.ratio": strings.TrimSpace(l.High), "watermark.low.ratio": strings.TrimSpace(l.Low),
		} {
			if value != "" {
				properties[fmt.Sprintf("alluxio.worker.tieredstore.level%d.%s", n, name)] = value
			}
		}
	}
	return volumes, properties
}
