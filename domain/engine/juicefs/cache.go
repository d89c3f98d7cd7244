package juicefs

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

const (
	defaultCacheDir = "/var/jfsCache"
	// inProcess is the client's word for a cache in its own memory.
	inProcess = "memory"
	// defaultCacheSize is the client's.
	defaultCacheSize = 100 << 30
)

// store is one client's cache.
type store struct {
	// dirs is empty for a cache in the client's own memory.
	dirs []string
	// own are the component's options over those that the tier gives.
	own      options
	capacity int64
	// quota is the tier's size, if fromTier says that it applies, and reserve the memory to request for it.
	quota, reserve int64
	fromTier       bool
}

func (e Engine) cacheOf(r role) (store, *fault.Fault) {
	own, problem := readOptions(string(r)+".options", e.settings(r).Options)
	if problem != nil {
		return store{}, problem
	}
	s, tier := store{own: own, capacity: defaultCacheSize}, e.Tier
	if own["cache-dir"] != "" {
		tier.Path, tier.QuotaList = own["cache-dir"], nil
	}
	tier.Path = cmp.Or(strings.TrimSpace(tier.Path), defaultCacheDir)
	if tier.Path == inProcess {
		tier.Memory, own["cache-dir"] = true, inProcess
	} else {
		s.dirs, problem = tier.Dirs(":,")
		if problem != nil {
			return store{}, problem
		}
		own["cache-dir"] = cmp.Or(strings.Join(s.dirs, ":"), inProcess)
	}
	size, problem := tier.Size(len(s.dirs))
	low, badLow := cache.Ratio("low", tier.Low)
	problem = fault.First(problem, badLow)
	if problem != nil {
		return store{}, problem
	}
	if low > 0 {
		own.suggest("free-space-ratio", strings.TrimSpace(tier.Low))
	}
	s.fromTier = size != nil && !own.has("cache-size")
	if s.fromTier {
		s.quota, own["cache-size"] = *size, strconv.FormatInt(*size/cache.MiB, 10)
		if tier.Memory {
			s.reserve = *size
		}
	}
	if !own.has("cache-size") {
		return s, nil
	}
	var ok bool
	s.capacity, ok = parseSize(own["cache-size"], cache.MiB)
	if !ok {
		return store{}, fault.Invalid(dataset.ReasonInvalidRuntime, "cache-size in %s.options is not a size", r).
			Advise("write MiB as a number, or one such as 10G")
	}
	if !s.fromTier {
		own["cache-size"] = strconv.FormatInt(s.capacity/cache.MiB, 10)
	}
	return s, tier.Fits(max(s.capacity, s.reserve), string(r)+".resources.limits.memory", e.settings(r).MemoryLimit)
}

var sizeText = regexp.MustCompile(`^(?i)(\d{1,18}(?:\.\d{1,9})?) ?(?:([kmgtp])i?b?)?$`)

// parseSize takes every unit as binary, as the client does. A bare number counts the given unit.
func parseSize(text string, unit int64) (int64, bool) {
	parts := sizeText.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	value, _ := strconv.ParseFloat(parts[1], 64) // the pattern allows nothing else
	if parts[2] == "" {
		return cache.Clamp(value * float64(unit)), true
	}
	return cache.Clamp(math.Ldexp(value, 10*(1+strings.Index("kmgtp", strings.ToLower(parts[2]))))), true
}
