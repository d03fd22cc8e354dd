package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func elements(v cty.Value) []cty.Value {
	if !present(v) {
		return nil
	}
	return v.AsValueSlice()
}

// propose merges prior state into the configuration: a computed attribute that is not configured keeps its value.
func (s *schema) propose(prior, config cty.Value) cty.Value {
	if !present(config) || !present(prior) {
		return config
	}
	proposed := config.AsValueMap()
	for name, attribute := range s.attributes {
		if attribute.Computed && proposed[name].IsNull() {
			proposed[name] = prior.GetAttr(name)
		}
	}
	for name, nested := range s.blocks {
		proposed[name] = nested.proposeBlocks(prior.GetAttr(name), proposed[name])
	}
	return cty.ObjectVal(proposed)
}

func (s *schema) proposeBlocks(prior, config cty.Value) cty.Value {
	if s.nesting == tfprotov5.SchemaNestedBlockNestingModeSingle {
		return s.propose(prior, config)
	}
	blocks, priors := elements(config), elements(prior)
	if len(blocks) == 0 {
		return config
	}
	if s.nesting == tfprotov5.SchemaNestedBlockNestingModeList {
		for i := range min(len(blocks), len(priors)) {
			blocks[i] = s.propose(priors[i], blocks[i])
		}
		return cty.ListVal(blocks)
	}
	// A set element is matched with a prior one that its configuration could have produced.
	for i, block := range blocks {
		if j := slices.IndexFunc(priors, func(p cty.Value) bool { return s.propose(p, block).RawEquals(p) }); j >= 0 {
			blocks[i] = priors[j]
			priors = slices.Delete(priors, j, j+1)
		}
	}
	return cty.SetVal(blocks)
}

// unread is the planned value of a data source that must wait for the apply.
func (s *schema) unread(config cty.Value) cty.Value {
	planned := config.AsValueMap()
	for name, attribute := range s.attributes {
		if attribute.Computed && planned[name].IsNull() {
			planned[name] = cty.UnknownVal(planned[name].Type())
		}
	}
	return cty.ObjectVal(planned)
}

// withEmptyBlocks turns null lists and sets of blocks into empty ones, as Terraform does after a read.
func (s *schema) withEmptyBlocks(v cty.Value) cty.Value {
	if !present(v) {
		return v
	}
	values := v.AsValueMap()
	for name, nested := range s.blocks {
		switch blocks := values[name]; {
		case blocks.IsNull() && blocks.Type().IsListType():
			values[name] = cty.ListValEmpty(nested.objectType)
		case blocks.IsNull() && blocks.Type().IsSetType():
			values[name] = cty.SetValEmpty(nested.objectType)
		}
	}
	return cty.ObjectVal(values)
}

// storedWriteOnly names a write-only attribute that has a value, if there is one.
func (s *schema) storedWriteOnly(v cty.Value) string {
	for name, attribute := range s.attributes {
		if attribute.WriteOnly && present(v) && !v.GetAttr(name).IsNull() {
			return name
		}
	}
	return ""
}

// ignoreChanges gives each ignored path its prior value. A path is an attribute, or an attribute and a map key.
func ignoreChanges(prior, config cty.Value, paths [][]string) cty.Value {
	if prior.IsNull() || len(paths) == 0 {
		return config
	}
	values := config.AsValueMap()
	for _, path := range paths {
		name, was := path[0], prior.GetAttr(path[0])
		if len(path) == 1 {
			values[name] = was
			continue
		}
		entries := map[string]cty.Value{}
		if present(values[name]) {
			maps.Copy(entries, values[name].AsValueMap())
		}
		delete(entries, path[1])
		if key := cty.StringVal(path[1]); present(was) && was.HasIndex(key).True() {
			entries[path[1]] = was.Index(key)
		}
		switch {
		case !values[name].IsKnown():
		case len(entries) > 0:
			values[name] = cty.MapVal(entries)
		case !values[name].IsNull():
			values[name] = cty.MapValEmpty(was.Type().ElementType())
		}
	}
	return cty.ObjectVal(values)
}

// valueAt follows a path as far as it can. Like the SDK, it stops at a set.
func valueAt(v cty.Value, path *tftypes.AttributePath) cty.Value {
	for _, step := range path.Steps() {
		var next cty.PathStep
		switch step := step.(type) {
		case tftypes.AttributeName:
			next = cty.GetAttrStep{Name: string(step)}
		case tftypes.ElementKeyInt:
			next = cty.IndexStep{Key: cty.NumberIntVal(int64(step))}
		case tftypes.ElementKeyString:
			next = cty.IndexStep{Key: cty.StringVal(string(step))}
		default:
			return v
		}
		inner, err := next.Apply(v)
		if err != nil {
			return cty.NullVal(cty.DynamicPseudoType)
		}
		v = inner
	}
	return v
}

// departures lists the places where actual is not what planned said that it would be. It is Terraform's
// AssertObjectCompatible, which holds both the final plan to the first and the result to the final plan.
func departures(path string, planned, actual cty.Value) []string {
	if !planned.IsKnown() || planned.RawEquals(actual) {
		return nil
	}
	differs := []string{fmt.Sprintf("%s was planned as %s, but is %s", strings.TrimPrefix(path, "."), Format(planned), Format(actual))}
	t := planned.Type()
	switch {
	case !present(planned) || !present(actual) || t.IsPrimitiveType():
		return differs
	case t.IsSetType():
		if planned.IsWhollyKnown() || !setsCorrelate(planned, actual) {
			return differs
		}
		return nil
	case planned.LengthInt() != actual.LengthInt():
		return differs
	}
	var found []string
	if t.IsListType() {
		for i, element := range elements(planned) {
			found = append(found, departures(fmt.Sprintf("%s.%d", path, i), element, actual.Index(cty.NumberIntVal(int64(i))))...)
		}
		return found
	}
	plannedEntries, actualEntries := planned.AsValueMap(), actual.AsValueMap()
	for _, key := range slices.Sorted(maps.Keys(plannedEntries)) {
		entry, ok := actualEntries[key]
		if !ok {
			return differs
		}
		found = append(found, departures(path+"."+key, plannedEntries[key], entry)...)
	}
	return found
}

// setsCorrelate tells whether each element of either set has a counterpart in the other.
func setsCorrelate(planned, actual cty.Value) bool {
	plannedElements, actualElements := elements(planned), elements(actual)
	matched := make([]bool, len(actualElements))
	for _, p := range plannedElements {
		found := false
		for i, a := range actualElements {
			if len(departures("", p, a)) == 0 {
				found, matched[i] = true, true
			}
		}
		if !found {
			return false
		}
	}
	return !slices.Contains(matched, false) && len(actualElements) <= len(plannedElements)
}

// Changed names the top-level attributes that the change touches, in order.
func (c Change) Changed() []string {
	var names []string
	if present(c.Before) && present(c.After) {
		for name, after := range c.After.AsValueMap() {
			if !after.RawEquals(c.Before.GetAttr(name)) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func (c Change) String() string {
	text := string(c.Action)
	for _, name := range c.Changed() {
		if c.Action != Replace || slices.Contains(c.ReplacedBy, name) {
			text += fmt.Sprintf("\n    %s: %s -> %s", name, Format(c.Before.GetAttr(name)), Format(c.After.GetAttr(name)))
		}
	}
	return text
}

// Format prints a value on one line, with the keys of maps and the elements of sets in order.
func Format(v cty.Value) string {
	t := v.Type()
	var parts []string
	switch {
	case !v.IsKnown():
		return "(unknown)"
	case v.IsNull():
		return "null"
	case t == cty.String:
		return fmt.Sprintf("%q", v.AsString())
	case t == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	case t == cty.Bool:
		return fmt.Sprint(v.True())
	case t.IsObjectType() || t.IsMapType():
		for key, entry := range v.Elements() {
			parts = append(parts, key.AsString()+" = "+Format(entry))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	for _, element := range v.Elements() {
		parts = append(parts, Format(element))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
