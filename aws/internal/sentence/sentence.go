// Package sentence holds what messages share.
package sentence

import (
	"fmt"
	"strings"
)

// List joins names as in "a, b and c".
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// Few is List for names of which there may be hundreds.
func Few(names []string) string {
	const shown = 5
	if len(names) <= shown+1 {
		return List(names)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Count gives "1 shard" or "2 shards".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
