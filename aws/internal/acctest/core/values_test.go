package core

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

// These are the cases that Terraform's AssertObjectCompatible tells apart.
func TestDeparturesFollowTerraformsRule(t *testing.T) {
	a, b, unknown := cty.StringVal("a"), cty.StringVal("b"), cty.UnknownVal(cty.String)
	set := func(elements ...cty.Value) cty.Value { return cty.SetVal(elements) }
	list := func(elements ...cty.Value) cty.Value { return cty.ListVal(elements) }
	entry := func(key string, value cty.Value) cty.Value { return cty.MapVal(map[string]cty.Value{key: value}) }
	for name, c := range map[string]struct {
		planned, actual cty.Value
		departs         bool
	}{
		"unknown becomes anything":     {unknown, cty.NullVal(cty.String), false},
		"unknown stays so":             {unknown, unknown, false},
		"known becomes unknown":        {a, unknown, true},
		"known changes":                {a, b, true},
		"null becomes empty":           {cty.NullVal(cty.String), cty.StringVal(""), true},
		"empty becomes null":           {cty.SetValEmpty(cty.String), cty.NullVal(cty.Set(cty.String)), true},
		"a list is filled in":          {list(a, unknown), list(a, b), false},
		"a list is reordered":          {list(a, unknown), list(b, a), true},
		"a list shrinks":               {list(a, unknown), list(a), true},
		"a map has another key":        {entry("a", unknown), entry("b", a), true},
		"a set's elements merge":       {set(a, unknown), set(a), false},
		"a set grows":                  {set(unknown), set(a, b), true},
		"a set loses a known element":  {set(a, unknown), set(b), true},
		"a set becomes wholly unknown": {set(a, unknown), cty.UnknownVal(cty.Set(cty.String)), true},
	} {
		if got := departures("", c.planned, c.actual); (len(got) > 0) != c.departs {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
