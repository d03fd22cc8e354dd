package protocol

import (
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/attr"
)

// drawState gives a state with nested blocks. If open, some of its values may be unknown.
func drawState(t *rapid.T, open bool) cty.Value {
	pick := func(choices ...cty.Value) cty.Value {
		if choices = append(choices, cty.NullVal(choices[0].Type())); open {
			choices = append(choices, cty.UnknownVal(choices[0].Type()))
		}
		return rapid.SampledFrom(choices).Draw(t, "value")
	}
	block := func() cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"name": pick(cty.StringVal(""), cty.StringVal("a")), "count": pick(cty.Zero, cty.NumberIntVal(1))})
	}
	named := cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal("b"), "count": pick(cty.Zero, cty.NumberIntVal(1))})
	return cty.ObjectVal(map[string]cty.Value{
		"flag": pick(cty.False, cty.True),
		"tags": pick(attr.MapValue(nil), attr.MapValue(map[string]string{"k": ""}), attr.MapValue(map[string]string{"k": "v"})),
		"list": pick(cty.ListValEmpty(named.Type()), cty.ListVal([]cty.Value{block()})),
		"set":  pick(cty.SetValEmpty(named.Type()), cty.SetVal([]cty.Value{block(), named})),
	})
}

func TestMatchingNullsNeverChangesAValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		result, reference := drawState(t, false), drawState(t, true)
		matched := matchNulls(result, reference)
		if !attr.Equivalent(matched, result) {
			t.Fatalf("%#v became %#v", result, matched)
		}
		for key, want := range reference.AsValueMap() {
			if got := matched.GetAttr(key); attr.Equivalent(got, want) && !got.RawEquals(want) {
				t.Fatalf("%s is %#v, not in the form of %#v", key, got, want)
			}
		}
	})
}
