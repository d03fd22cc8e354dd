package interop

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// A moment is when values are compared.
type moment string

const (
	afterCreate  moment = "create"
	afterRefresh moment = "refresh"
	afterImport  moment = "import"
)

var moments = []moment{afterCreate, afterRefresh, afterImport}

// stackValues holds the attributes of resources and data sources, by address.
type stackValues map[string]map[string]any

// sightings is what one provider showed of a stack.
type sightings map[moment]stackValues

func valuesConfig(t *testing.T) string {
	return cachesAndNetwork(t) + string(readFile(t, "testdata/values/main.tf"))
}

func valuesOf(state map[string]instance) stackValues {
	values := stackValues{}
	for address, stored := range state {
		values[address] = stored.values()
	}
	return values
}

func importIDs(t *testing.T, stack stackValues) map[string]string {
	ids := map[string]string{}
	for address, attributes := range stack {
		if !strings.HasPrefix(address, "data.") {
			ids[address] = acctest.ImportIDFor(typeOf(address), decode[ctyjson.SimpleJSONValue](t, []byte(jsonText(attributes))).Value)
		}
	}
	return ids
}

// madeUp finds the values that differ from run to run.
var madeUp = []struct {
	pattern *regexp.Regexp
	standIn string
}{
	{networkID, "-<id>"},
	{regexp.MustCompile(`\d{18}[0-9a-f]{8}`), "<unique>"},
	{regexp.MustCompile(`(global-datastore-[\w-]+-)[0-9a-f]{8}`), "$1<unique>"},
	{regexp.MustCompile(`sgrule-\d+`), "sgrule-<checksum>"},
	{regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`), "<time>"},
}

var networkID = regexp.MustCompile(`-[0-9a-f]{17}\b`)

// normalised puts stand-ins for what is made up. The id of a resource becomes its address, so that a value which
// names the wrong one still differs.
func (s sightings) normalised(t *testing.T) sightings {
	text := jsonText(s)
	for address, attributes := range s[afterCreate] {
		if id, _ := attributes["id"].(string); networkID.MatchString(id) && !strings.HasPrefix(address, "data.") {
			text = strings.ReplaceAll(text, id, "<"+address+">")
		}
	}
	for _, m := range madeUp {
		text = m.pattern.ReplaceAllString(text, m.standIn)
	}
	return decode[sightings](t, []byte(text))
}

// String gives a line for each value of an attribute: the address, the name, the moments that showed it, and its JSON.
func (s sightings) String() string {
	var text strings.Builder
	for _, address := range slices.Sorted(maps.Keys(s[afterCreate])) {
		for _, name := range slices.Sorted(maps.Keys(s[afterCreate][address])) {
			shownAt := map[string][]string{}
			for _, m := range moments {
				if attributes, seen := s[m][address]; seen {
					value := jsonText(attributes[name])
					shownAt[value] = append(shownAt[value], string(m))
				}
			}
			for _, value := range slices.Sorted(maps.Keys(shownAt)) {
				fmt.Fprintln(&text, address, name, strings.Join(shownAt[value], ","), value)
			}
		}
	}
	return text.String()
}

func parseSightings(t *testing.T, text string) sightings {
	s := sightings{afterCreate: {}, afterRefresh: {}, afterImport: {}}
	for line := range strings.Lines(text) {
		words := strings.SplitN(line, " ", 4)
		address, name, shownAt, value := words[0], words[1], words[2], words[3]
		for m := range strings.SplitSeq(shownAt, ",") {
			stack := s[moment(m)]
			if stack[address] == nil {
				stack[address] = map[string]any{}
			}
			stack[address][name] = decode[any](t, []byte(value))
		}
	}
	return s
}
