package proof_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A design is a configuration as plain data. It carries the tests' own idea of what ElastiCache accepts, which owes
// nothing to the provider's planner.
type design interface {
	resources() []resource
	// mutations lists the single edits that can be made to the design. They need not be valid.
	mutations() []mutation
	// flaw says why AWS would not accept the design, or is zero.
	flaw() flaw
	// after judges the move from an earlier design, given what is live in AWS.
	after(earlier design, live map[string]facts) move
}

type mutation struct {
	name string
	// weight makes edits that need replacement rare, since they hide all others.
	weight  int
	results []design
}

// vary makes the mutation that gives one field each of some values.
func vary[D design, V any](d D, name string, weight int, field func(*D) *V, values ...V) mutation {
	m := mutation{name: name, weight: weight}
	for _, value := range values {
		edited := d
		*field(&edited) = value
		m.results = append(m.results, edited)
	}
	return m
}

type flaw struct {
	reason string
	// argument is set when the plan must refuse the design, and name this. Rules that age need only warn.
	argument string
}

type move struct {
	// impossible marks a move that the provider must refuse, or for which AWS's answer is not known.
	impossible bool
	replaces   []string
}

type resource struct {
	typeName string
	// id is both the name in AWS and the name in the configuration.
	id        string
	arguments arguments
}

func (r resource) address() string { return r.typeName + "." + r.id }

// arguments holds values that JSON can encode, blocks and references. A zero value is left out of the configuration,
// and means that AWS must hold none; an argument left to AWS has no entry.
type arguments map[string]any

type blocks []arguments

// explicit is a value that is written even when it is zero.
type explicit struct{ value any }

func (e explicit) MarshalJSON() ([]byte, error) { return json.Marshal(e.value) }

// reference is the id of another resource of the design.
type reference struct{ typeName, id string }

func (r reference) MarshalJSON() ([]byte, error) { return json.Marshal(r.id) }

func (r reference) String() string { return r.typeName + "." + r.id + ".id" }

func render(resources []resource) string {
	var text strings.Builder
	for _, r := range resources {
		fmt.Fprintf(&text, "resource %q %q {\n%s}\n", r.typeName, r.id, r.arguments.render("  "))
	}
	return text.String()
}

func (a arguments) render(indent string) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(a)) {
		switch value := a[name].(type) {
		case blocks:
			for _, block := range value {
				fmt.Fprintf(&text, "%s%s {\n%s%[1]s}\n", indent, name, block.render(indent+"  "))
			}
		case reference:
			fmt.Fprintf(&text, "%s%s = %s\n", indent, name, value)
		case []reference:
			fmt.Fprintf(&text, "%s%s = %s\n", indent, name, strings.ReplaceAll(fmt.Sprint(value), " ", ", "))
		default:
			if _, always := value.(explicit); always || flatten(value) != "" {
				fmt.Fprintf(&text, "%s%s = %s\n", indent, name, must(json.Marshal(value)))
			}
		}
	}
	return text.String()
}

// flatten gives one spelling to a value from a configuration, from state or from AWS: zero is "", and order is ignored.
func flatten(value any) string {
	var decoded any
	check(json.Unmarshal(must(json.Marshal(value)), &decoded))
	var parts []string
	switch decoded := decoded.(type) {
	case nil:
	case []any:
		for _, element := range decoded {
			parts = append(parts, flatten(element))
		}
	case map[string]any:
		for key, element := range decoded {
			// A unit says nothing by itself, and the only one is GB.
			if text := flatten(element); text != "" && key != "unit" {
				parts = append(parts, key+"="+text)
			}
		}
	default:
		if text := fmt.Sprint(decoded); text != "false" && text != "0" {
			return text
		}
	}
	slices.Sort(parts)
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func listOf(values ...string) []string {
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

// edits describes the way from one design to another, for the log of a failure.
func edits(from, to design) string {
	spell := func(d design) map[string]string {
		values := map[string]string{}
		for _, r := range d.resources() {
			for name, value := range r.arguments {
				values[r.id+"."+name] = flatten(value)
			}
		}
		return values
	}
	before, after := spell(from), spell(to)
	var changed []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))))) {
		if before[name] != after[name] {
			changed = append(changed, fmt.Sprintf("%s: %s -> %s", name, before[name], after[name]))
		}
	}
	return strings.Join(changed, "; ")
}
