package api

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"terraform-provider-elasticache/aws/internal/tags"
)

var (
	// refusedInTags holds the characters that ElastiCache is known to refuse, and unlistedInTags all that it does not promise to take.
	refusedInTags  = regexp.MustCompile(`[#*{}]`)
	unlistedInTags = regexp.MustCompile(`[^\pL\pN\pZ\s_.:/=+@-]`)
)

const tagAdvice = "use letters, digits, spaces and _ . : / = + - @"

func checkTagCharacters(all tags.Map) error {
	if key, character := firstMatch(all, refusedInTags); character != "" {
		return fmt.Errorf("%q holds %q, which ElastiCache refuses; %s", key, character, tagAdvice)
	}
	return nil
}

func doubtTagCharacters(all tags.Map) string {
	if key, character := firstMatch(all, unlistedInTags); character != "" {
		return fmt.Sprintf("%q holds %q, which ElastiCache may refuse; %s.", key, character, tagAdvice)
	}
	return ""
}

func firstMatch(all tags.Map, pattern *regexp.Regexp) (key, match string) {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if match := pattern.FindString(key + all[key]); match != "" {
			return key, match
		}
	}
	return "", ""
}
