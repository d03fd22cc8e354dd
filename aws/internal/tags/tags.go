// Package tags merges, filters and compares tags. It makes no calls.
package tags

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxTags        = 50
	maxKeyLength   = 128
	maxValueLength = 256
)

// Map holds tag values by key.
type Map = map[string]string

// Config is the provider's default_tags and ignore_tags.
type Config struct {
	Default        map[string]string
	IgnoreKeys     []string
	IgnorePrefixes []string
	// Unknown is set during a plan in which the settings are not yet known.
	Unknown bool
}

// Merge lays a resource's own tags over the default ones.
func (c Config) Merge(own Map) Map {
	all := make(Map, len(c.Default)+len(own))
	maps.Copy(all, c.Default)
	maps.Copy(all, own)
	return all
}

// Managed drops the tags that are ignored or belong to AWS.
func (c Config) Managed(all Map) Map {
	managed := make(Map, len(all))
	for key, value := range all {
		if !c.ignores(key) {
			managed[key] = value
		}
	}
	return managed
}

// Own picks the value of the tags argument out of an object's live tags. The
// earlier value tells a tag that repeats a default from the default itself, and
// stands in for the tags that are ignored.
func (c Config) Own(live, earlier Map) Map {
	own := Map{}
	for key, value := range c.Managed(live) {
		_, wasOwn := earlier[key]
		if fallback, isDefault := c.Default[key]; wasOwn || !isDefault || fallback != value {
			own[key] = value
		}
	}
	for key, value := range earlier {
		if c.ignores(key) {
			own[key] = value
		}
	}
	return own
}

// Diff returns what to set and remove to take an object from its stored tags
// and tags_all to a new tags argument. An ignored tag is written only when the
// argument changes it, and never removed.
func (c Config) Diff(oldOwn, oldAll, own Map) (set Map, remove []string) {
	wanted := c.Merge(own)
	set = Map{}
	for key, value := range wanted {
		before := oldAll
		if c.ignores(key) {
			before = c.Merge(oldOwn)
		}
		if old, ok := before[key]; !ok || old != value {
			set[key] = value
		}
	}
	for key := range c.Managed(oldAll) {
		if _, ok := wanted[key]; !ok {
			remove = append(remove, key)
		}
	}
	slices.Sort(remove)
	return set, remove
}

func (c Config) ignores(key string) bool {
	return reserved(key) || slices.Contains(c.IgnoreKeys, key) ||
		slices.ContainsFunc(c.IgnorePrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func reserved(key string) bool { return strings.HasPrefix(key, "aws:") }

// Check applies the limits that all AWS services share.
func Check(all Map) error {
	if len(all) > maxTags {
		return fmt.Errorf("%d tags, default_tags included, are more than the %d that AWS allows", len(all), maxTags)
	}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		switch {
		case key == "" || utf8.RuneCountInString(key) > maxKeyLength:
			return fmt.Errorf("key %q must have 1 to %d characters", key, maxKeyLength)
		case reserved(strings.ToLower(key)):
			return fmt.Errorf("key %q starts with aws:, which AWS keeps for itself", key)
		case utf8.RuneCountInString(all[key]) > maxValueLength:
			return fmt.Errorf("the value of %q has more than %d characters", key, maxValueLength)
		}
	}
	return nil
}

// HasAll reports whether the live tags hold all of the wanted ones, with their values.
func HasAll(live, wanted Map) bool {
	for key, value := range wanted {
		if found, ok := live[key]; !ok || found != value {
			return false
		}
	}
	return true
}

// HasNone reports whether the live tags hold none of the keys.
func HasNone(live Map, keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool {
		_, ok := live[key]
		return ok
	})
}
