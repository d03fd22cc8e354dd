package tags

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestADiffConvergesAndSparesIgnoredTags(t *testing.T) {
	someTags := rapid.MapOf(rapid.SampledFrom([]string{"a", "b", "c", "skip", "team:x"}), rapid.SampledFrom([]string{"", "1", "2"}))
	rapid.Check(t, func(t *rapid.T) {
		c := Config{Default: someTags.Draw(t, "default"), IgnoreKeys: []string{"skip"}, IgnorePrefixes: []string{"team:"}}
		live, own := someTags.Draw(t, "live"), someTags.Draw(t, "own")
		live["aws:stack"] = "x"
		before := maps.Clone(live)

		set, remove := c.Diff(c.Own(live, nil), c.Managed(live), own)
		maps.Copy(live, set)
		for _, key := range remove {
			delete(live, key)
		}

		if got := c.Own(live, own); !maps.Equal(got, own) || !maps.Equal(c.Managed(live), c.Managed(c.Merge(own))) {
			t.Fatalf("live %v reads back as %v", live, got)
		}
		for key, value := range before {
			if _, configured := own[key]; c.ignores(key) && !configured && live[key] != value {
				t.Fatalf("ignored tag %s was touched", key)
			}
		}
	})
}

func TestCheckNamesTheTag(t *testing.T) {
	for want, all := range map[string]Map{
		`"AWS:x"`: {"AWS:x": ""}, `key ""`: {"": "v"}, `"long"`: {"long": strings.Repeat("é", 257)},
	} {
		if err := Check(all); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := Check(Map{"long": strings.Repeat("é", 256)}); err != nil {
		t.Error(err)
	}
}
