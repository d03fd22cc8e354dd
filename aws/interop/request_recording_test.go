package interop

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/simulator"
)

// A request is a write, without what varies from run to run.
type request struct {
	action string
	// fields are as on the wire, but for the two below.
	fields map[string]string
}

const (
	// regionField is the region that a request went to, unless that is homeRegion.
	regionField = "(region)"
	// refusedField is the error code that a request got.
	refusedField = "(refused)"
)

// A behaviour is what a provider did in one step of a case.
type behaviour struct {
	outcome  outcome
	requests []request
}

type outcome string

const (
	succeeds outcome = ""
	fails    outcome = "fails"
	replaces outcome = "replaces"
)

// behaviourOf picks the stage's writes from a call log. Those of a replacement are a destroy and a create, which
// have cases of their own.
func (s *stage) behaviourOf(result outcome, calls []simulator.Call) behaviour {
	b := behaviour{outcome: result}
	if result == replaces {
		return b
	}
	for _, call := range calls {
		if !call.Write || !s.owns(call) {
			continue
		}
		next := s.normalise(call)
		if last := len(b.requests) - 1; last >= 0 && next.retries(b.requests[last]) {
			b.requests = b.requests[:last]
		}
		b.requests = append(b.requests, next)
	}
	return b
}

func (r request) retries(earlier request) bool {
	if r.action != earlier.action || earlier.fields[refusedField] == "" {
		return false
	}
	again := maps.Clone(r.fields)
	again[refusedField] = earlier.fields[refusedField]
	return maps.Equal(again, earlier.fields)
}

// generated finds the values that the simulator or a provider makes up.
var generated = []struct {
	pattern *regexp.Regexp
	standIn string
}{
	{regexp.MustCompile(`-[0-9a-f]{17}\b`), "-<id>"},
	{regexp.MustCompile(`\d{18}[0-9a-f]{8}$`), "<unique>"},
	{regexp.MustCompile(`\b[a-z]{5}-world\b`), "<prefix>-world"},
	{regexp.MustCompile(`^(global-datastore-.*-)[0-9a-f]{8}$`), "$1<unique>"},
}

func (s *stage) normalise(call simulator.Call) request {
	fields := map[string]string{}
	for name := range call.Params {
		fields[name] = s.normaliseValue(call.Params.Get(name))
	}
	if fields["ClientToken"] != "" {
		fields["ClientToken"] = "<unique>"
	}
	if keys, isList := strings.CutPrefix(fields["tagKeys"], "["); isList { // Logs takes JSON, so its one list is one field
		fields["tagKeys"] = fmt.Sprint(slices.Sorted(strings.FieldsSeq(strings.TrimSuffix(keys, "]"))))
	}
	fields = sortLists(fields)
	if region := s.fromTwins(call.Region); region != homeRegion {
		fields[regionField] = region
	}
	if call.Error != "" {
		fields[refusedField] = call.Error
	}
	return request{call.Action, fields}
}

func (s *stage) normaliseValue(value string) string {
	for name, id := range s.ids {
		if value == id.AsString() {
			return "<" + name + ">"
		}
	}
	value = s.fromTwins(value)
	for _, g := range generated {
		value = g.pattern.ReplaceAllString(value, g.standIn)
	}
	return value
}

var (
	// listItem splits a field's name at its first index.
	listItem = regexp.MustCompile(`^(.*?)\.(\d+)(\..*)?$`)
	// orderedList matches the lists in which an item's place says which node or shard it is for.
	orderedList = regexp.MustCompile(`AvailabilityZones|ClusterAZs|OutpostArns|ReshardingConfiguration`)
)

// sortLists numbers the items of each set-like list in the order of their content.
func sortLists(fields map[string]string) map[string]string {
	sorted := map[string]string{}
	lists := map[string]map[string]map[string]string{} // by list, index and the rest of the name
	for name, value := range fields {
		parts := listItem.FindStringSubmatch(name)
		if parts == nil || orderedList.MatchString(parts[1]) {
			sorted[name] = value
			continue
		}
		list, index, rest := parts[1], parts[2], parts[3]
		if lists[list] == nil {
			lists[list] = map[string]map[string]string{}
		}
		if lists[list][index] == nil {
			lists[list][index] = map[string]string{}
		}
		lists[list][index][rest] = value
	}
	for list, byIndex := range lists {
		var items []map[string]string
		for _, item := range byIndex {
			items = append(items, sortLists(item))
		}
		slices.SortFunc(items, func(a, b map[string]string) int { return cmp.Compare(fieldsText(a), fieldsText(b)) })
		for i, item := range items {
			for rest, value := range item {
				sorted[fmt.Sprint(list, ".", i+1, rest)] = value
			}
		}
	}
	return sorted
}

func fieldsText(fields map[string]string) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		words = append(words, name+"="+quoted(fields[name]))
	}
	return strings.Join(words, " ")
}

// quoted adds quotes to a value that needs them to be one word.
func quoted(value string) string {
	if value == "" || strings.ContainsAny(value, ` "`) {
		return strconv.Quote(value)
	}
	return value
}

func (r request) String() string { return r.action + " " + fieldsText(r.fields) }

// A recording holds behaviours by "CASE STEP". As text, each has a heading and then a line for each request.
type recording map[string]behaviour

func (r recording) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(r)) {
		fmt.Fprintln(&text, strings.TrimSpace(key+" "+string(r[key].outcome)))
		for _, sent := range r[key].requests {
			fmt.Fprintln(&text, " ", sent)
		}
	}
	return text.String()
}

var fieldText = regexp.MustCompile(`([^ =]+)=("(?:[^"\\]|\\.)*"|\S+)`)

func parseRecording(t *testing.T, text string) recording {
	t.Helper()
	r := recording{}
	var key string
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if !strings.HasPrefix(line, " ") {
			key = words[0] + " " + words[1]
			r[key] = behaviour{outcome: outcome(strings.Join(words[2:], " "))}
			continue
		}
		sent := request{words[0], map[string]string{}}
		for _, field := range fieldText.FindAllStringSubmatch(line, -1) {
			sent.fields[field[1]] = field[2]
			if unquoted, err := strconv.Unquote(field[2]); err == nil {
				sent.fields[field[1]] = unquoted
			}
		}
		b := r[key]
		b.requests = append(b.requests, sent)
		r[key] = b
	}
	if r.String() != text {
		t.Fatal("the recording is not as the recorder writes it")
	}
	return r
}
