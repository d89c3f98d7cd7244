package fuseconfig

import (
	"encoding/json"
	"regexp"
	"time"
)

const (
	// CacheKeyFile is the one entry of the Secret that has a shared cache's key.
	CacheKeyFile = "cache-key.json"
	// RotateAnnotation is on the runtime. Each new value gives the cache a new key.
	RotateAnnotation = "sluice.dev/rotate-cache-key"
	// keyOverlap is how long the key before stays good. It outlasts kubelet's slowest refresh of a Secret.
	keyOverlap = 5 * time.Minute
	keyLife    = 30 * 24 * time.Hour
)

// CacheKey admits a dataset's clients to its shared cache. It is stored as JSON, so the format may only grow.
type CacheKey struct {
	Current  string    `json:"current"`
	Previous string    `json:"previous,omitempty"`
	Made     time.Time `json:"made"`
	// Asked is the value that RotateAnnotation had then.
	Asked string `json:"asked,omitempty"`
}

// plainKey needs no quotes in nginx's config.
var plainKey = regexp.MustCompile(`^[A-Za-z0-9]{20,100}$`)

// NextCacheKey returns what should follow the stored text, and how soon time alone changes that. Random is a new key.
func NextCacheKey(stored, asked, random string, now time.Time) (k CacheKey, again time.Duration) {
	fresh := CacheKey{Current: random, Made: now.UTC().Truncate(time.Second), Asked: asked}
	if json.Unmarshal([]byte(stored), &k) != nil || !plainKey.MatchString(k.Current) {
		return fresh, keyLife
	}
	age := now.Sub(k.Made)
	switch {
	case plainKey.MatchString(k.Previous) && age < keyOverlap: // a second rotation would cut this one short
		return k, keyOverlap - age
	case age >= keyLife || (asked != "" && asked != k.Asked):
		fresh.Previous = k.Current
		return fresh, keyOverlap
	}
	k.Previous = ""
	return k, keyLife - age
}

// Keys returns those that are good, the current one first.
func (k CacheKey) Keys() []string {
	if k.Previous == "" {
		return []string{k.Current}
	}
	return []string{k.Current, k.Previous}
}
