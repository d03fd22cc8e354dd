package arguments

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// TestSpeltOtherwise tries the spellings that the declaration takes to mean the same, on an object that exists and on
// a new one.
func TestSpeltOtherwise(t *testing.T) {
	hasSpellings := func(s subject) bool {
		declares := s.spec.Standard != nil || s.spec.OneOf != nil || s.spec.SameText != nil || s.spec.AnyOrder
		return exists(s) && !s.isBlock() && declares
	}
	sweep(t, hasSpellings, func(tr *trial) {
		tr.create(tr.first)
		others := spellingsOf(tr.spec, tr.configured())
		if tr.path == resource.ID.Name { // which state holds as it is written, so that it may have no space
			others = slices.DeleteFunc(others, func(id cty.Value) bool { return strings.Contains(id.AsString(), " ") })
		}
		if len(others) == 0 {
			tr.t.Skip("the sweep knows no other spelling of this value")
		}
		spelt := func(value cty.Value) draft {
			return tr.first.writing(tr.node, string(hclwrite.TokensForValue(value).Bytes()))
		}
		for _, other := range others {
			tr.plan(spelt(other)).WantEmpty()
		}
		if tr.refersToOthers() && tr.resourceType().Outlives == "" { // whose ids the text holds
			tr.create(tr.first.supportOnly())
		} else {
			tr.startAnew()
		}
		tr.apply(spelt(others[len(others)-1]))
		tr.plan(tr.first).WantEmpty()
	})
}

var respellings = []func(string) string{
	strings.ToLower,
	strings.ToUpper,
	func(text string) string { return " " + text + " " },
	func(text string) string { return strings.ReplaceAll(text, " ", "  ") },
	func(text string) string { return " " + strings.ToUpper(text) + " " },
}

func spellingsOf(s resource.Spec, value cty.Value) (others []cty.Value) {
	var candidates []cty.Value
	if value.Type().IsListType() && !value.IsNull() {
		reversed := value.AsValueSlice()
		slices.Reverse(reversed)
		candidates = append(candidates, cty.ListVal(reversed))
	}
	for _, respell := range respellings {
		candidates = append(candidates, acctest.Respell(value, respell))
	}
	for _, candidate := range candidates {
		isNew := !candidate.RawEquals(value) && !slices.ContainsFunc(others, candidate.RawEquals)
		if isNew && acctest.Same(s, candidate, value) {
			others = append(others, candidate)
		}
	}
	return others
}
