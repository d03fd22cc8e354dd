package protocol

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/attr"
)

// matchNulls returns result, with the reference's form wherever both are null
// or zero. The SDK cannot tell the two apart, and Terraform can.
func matchNulls(result, reference cty.Value) cty.Value {
	ty := result.Type()
	switch {
	case attr.Equivalent(result, reference):
		return reference
	case attr.IsZero(result) || attr.IsZero(reference) || !reference.IsKnown():
		return result
	case ty.IsObjectType():
		values := result.AsValueMap()
		for key, value := range values {
			values[key] = matchNulls(value, reference.GetAttr(key))
		}
		return cty.ObjectVal(values)
	case ty.IsListType() && result.LengthInt() == reference.LengthInt():
		elements := result.AsValueSlice()
		for i, other := range reference.AsValueSlice() {
			elements[i] = matchNulls(elements[i], other)
		}
		return cty.ListVal(elements)
	case ty.IsSetType() && ty.ElementType().IsObjectType():
		return cty.SetVal(matchElements(result.AsValueSlice(), reference.AsValueSlice()))
	}
	return result
}

// matchElements pairs the objects of two sets by their known attributes.
func matchElements(elements, references []cty.Value) []cty.Value {
	known := map[string]cty.Value{}
	var partial []cty.Value
	for _, reference := range references {
		if reference.IsWhollyKnown() {
			known[attr.Fingerprint(reference)] = reference
		} else if reference.IsKnown() {
			partial = append(partial, reference)
		}
	}
	for i, element := range elements {
		if reference, ok := known[attr.Fingerprint(element)]; ok {
			elements[i] = reference
		} else if j := slices.IndexFunc(partial, func(reference cty.Value) bool { return agrees(element, reference) }); j >= 0 {
			elements[i] = matchNulls(element, partial[j])
		}
	}
	return elements
}

func agrees(object, reference cty.Value) bool {
	for key, value := range reference.AsValueMap() {
		if value.IsWhollyKnown() && !attr.Equivalent(value, object.GetAttr(key)) {
			return false
		}
	}
	return true
}
