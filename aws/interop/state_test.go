package interop

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// An instance is one resource or data source in a state file.
type instance struct {
	SchemaVersion int64           `json:"schema_version"`
	Attributes    json.RawMessage `json:"attributes"`
	Identity      map[string]any  `json:"identity"`
	Private       []byte          `json:"private"`
}

// readState returns a state file's instances by address. No configuration here uses count or for_each.
func readState(t *testing.T, path string) map[string]instance {
	t.Helper()
	state := decode[struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []instance
		}
	}](t, readFile(t, path))
	instances := map[string]instance{}
	for _, resource := range state.Resources {
		address := resource.Type + "." + resource.Name
		if resource.Mode == "data" {
			address = "data." + address
		}
		if resource.Module != "" {
			address = resource.Module + "." + address
		}
		instances[address] = resource.Instances[0]
	}
	return instances
}

// typeOf returns an address without its name: TYPE or data.TYPE.
func typeOf(address string) string { return address[:strings.LastIndex(address, ".")] }

func typesIn(addresses iter.Seq[string]) map[string]bool {
	types := map[string]bool{}
	for address := range addresses {
		types[typeOf(address)] = true
	}
	return types
}

// facts returns the JSON of each thing that an instance's private data holds, as PART or PART.NAME.
func (i instance) facts(t *testing.T) map[string]string {
	facts := map[string]string{}
	if len(i.Private) == 0 {
		return facts
	}
	for part, content := range decode[map[string]any](t, i.Private) {
		byName, isMap := content.(map[string]any)
		if !isMap {
			facts[part] = jsonText(content)
		}
		for name, value := range byName {
			facts[part+"."+name] = jsonText(value)
		}
	}
	return facts
}

// attributesOf returns a value of the in-process harness as a state file would hold it.
func attributesOf(t *testing.T, object cty.Value) map[string]any {
	encoded, err := ctyjson.SimpleJSONValue{Value: object}.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return decode[map[string]any](t, encoded)
}

func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	return strings.TrimSpace(text.String())
}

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
