package resource

import (
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
)

// AnyCase is the Standard of a name or keyword, which AWS stores in lower case.
func AnyCase(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Trimmed is the Standard of a text in which only the surrounding space means nothing.
func Trimmed(text string) string { return strings.TrimSpace(text) }

func (s Spec) standardText(text string) string {
	switch {
	case s.Standard != nil:
		return s.Standard(text)
	case s.OneOf == nil:
		return text
	}
	i := slices.IndexFunc(s.OneOf, func(keyword string) bool { return AnyCase(keyword) == AnyCase(text) })
	if i < 0 {
		return AnyCase(text)
	}
	return s.OneOf[i]
}

func (s Spec) hasStandard() bool {
	return s.Standard != nil || s.OneOf != nil || slices.ContainsFunc(s.Fields, func(field Argument) bool { return field.Spec().hasStandard() })
}

// standard respells the known parts of a value.
func (s Spec) standard(value cty.Value) cty.Value {
	switch {
	case !isPresent(value) || !s.hasStandard():
		return value
	case !s.isCollection():
		return s.standardElement(value)
	}
	elements := elementsOf(value)
	for i, element := range elements {
		elements[i] = s.standardElement(element)
	}
	return s.collect(elements)
}

func (s Spec) standardElement(element cty.Value) cty.Value {
	switch {
	case !isPresent(element):
		return element
	case s.kind != blocksKind:
		return cty.StringVal(s.standardText(element.AsString()))
	}
	block := ValuesOf(element)
	for _, field := range s.Fields {
		block.byName[field.Spec().Name] = field.Spec().standard(block.get(field.Spec()))
	}
	return block.object()
}

// Same reports whether two values are known and mean the same. Null means what zero does.
func (s Spec) Same(a, b cty.Value) bool {
	switch {
	case !a.IsWhollyKnown() || !b.IsWhollyKnown():
		return false
	case equivalent(a, b):
		return true
	case s.SameBlocks != nil:
		return s.SameBlocks(decode[[]Values](a), decode[[]Values](b))
	case s.SameText != nil:
		return s.sameText(decode[string](a), decode[string](b))
	case s.AnyOrder:
		return slices.Equal(s.sorted(a), s.sorted(b))
	}
	return s.hasStandard() && equivalent(s.standard(a), s.standard(b))
}

func (s Spec) sameText(a, b string) bool { return a != "" && b != "" && s.SameText(a, b) }

func (s Spec) sorted(list cty.Value) []string {
	return slices.Sorted(slices.Values(decode[[]string](s.standard(list))))
}

// respell gives a value from AWS the spelling of an earlier one, as far as they mean the same.
func (s Spec) respell(value, earlier cty.Value) cty.Value {
	if reflect.DeepEqual(value, earlier) || s.Same(value, earlier) {
		return earlier
	}
	if !s.isCollection() || s.Use == ReadOnly || isZero(value) || !isPresent(earlier) {
		return value
	}
	spellings := map[string]cty.Value{}
	var partlyKnown []cty.Value
	for _, element := range elementsOf(earlier) {
		if element.IsWhollyKnown() {
			spellings[fingerprintOf(s.standardElement(element))] = element
		} else if s.kind == blocksKind && element.IsKnown() {
			partlyKnown = append(partlyKnown, element)
		}
	}
	elements := elementsOf(value)
	for i, element := range elements {
		standard := s.standardElement(element)
		fits := func(planned cty.Value) bool { return mayBecome(s.standardElement(planned), standard) }
		if spelling, ok := spellings[fingerprintOf(standard)]; ok {
			elements[i] = spelling
		} else if j := slices.IndexFunc(partlyKnown, fits); j >= 0 {
			elements[i] = s.respellBlock(element, partlyKnown[j])
		}
	}
	return s.collect(elements)
}

func (s Spec) respellBlock(element, earlier cty.Value) cty.Value {
	block, before := ValuesOf(element), ValuesOf(earlier)
	for _, field := range Arguments(s.Fields).Specs() {
		block.byName[field.Name] = field.respell(block.get(field), before.get(field))
	}
	return block.object()
}

// mayBecome reports whether a value with unknown parts can turn out to be a known one.
func mayBecome(partial, known cty.Value) bool {
	ty := partial.Type()
	switch {
	case !partial.IsKnown():
		return true
	case partial.IsWhollyKnown():
		return equivalent(partial, known)
	case known.IsNull():
		return false
	case ty.IsObjectType() || ty.IsMapType():
		parts, others := partial.AsValueMap(), known.AsValueMap()
		for key, part := range parts {
			if other, ok := others[key]; !ok || !mayBecome(part, other) {
				return false
			}
		}
		return len(parts) == len(others)
	}
	// Order is left out of it, since a list may be AnyOrder.
	parts, others := partial.AsValueSlice(), known.AsValueSlice()
	for _, part := range parts {
		if !slices.ContainsFunc(others, func(other cty.Value) bool { return mayBecome(part, other) }) {
			return false
		}
	}
	return len(parts) >= len(others)
}

// fitsExactly is mayBecome as Terraform judges it: null is not empty, and a list has an order.
func fitsExactly(partial, known cty.Value) bool {
	switch {
	case !partial.IsKnown():
		return true
	case partial.IsWhollyKnown() || known.IsNull():
		return partial.RawEquals(known)
	}
	parts, others := partial.AsValueSlice(), known.AsValueSlice()
	if !partial.Type().IsSetType() {
		return slices.EqualFunc(parts, others, fitsExactly)
	}
	fitsNone := func(part cty.Value) bool {
		return !slices.ContainsFunc(others, func(other cty.Value) bool { return fitsExactly(part, other) })
	}
	isUnplanned := func(other cty.Value) bool {
		return !slices.ContainsFunc(parts, func(part cty.Value) bool { return fitsExactly(part, other) })
	}
	return len(parts) >= len(others) && !slices.ContainsFunc(parts, fitsNone) && !slices.ContainsFunc(others, isUnplanned)
}
