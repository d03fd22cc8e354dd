package interop

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// clockValues depend on when an object is made and read: two times, and whether a reservation is paid yet.
var clockValues = []string{"create_time", "start_time", "state"}

// canonical renders a JSON value so that null, false, 0 and empty are all "", as the SDK cannot keep them apart.
// Booleans equal their strings.
func canonical(value any) string {
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		for key, element := range value {
			if text := canonical(element); text != "" {
				parts = append(parts, key+"="+text)
			}
		}
		slices.Sort(parts)
	case []any:
		for _, element := range value {
			parts = append(parts, canonical(element))
		}
	default:
		if text := fmt.Sprint(value); value != nil && text != "false" && text != "0" {
			return text
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// values returns an instance's attributes.
func (i instance) values() (values map[string]any) {
	_ = json.Unmarshal(i.Attributes, &values) // readState has parsed them
	return values
}
