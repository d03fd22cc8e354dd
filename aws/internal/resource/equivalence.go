package resource

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
)

// isZero reports whether a value is null, false, 0 or empty.
func isZero(v cty.Value) bool {
	switch {
	case !v.IsKnown():
		return false
	case v.IsNull():
		return true
	case v.Type() == cty.String:
		return v.AsString() == ""
	case v.Type() == cty.Bool:
		return v.False()
	case v.Type() == cty.Number:
		return v.AsBigFloat().Sign() == 0
	}
	return v.Type().IsCollectionType() && v.LengthInt() == 0
}

// equivalent reports whether two values are known and equal, taking null and
// zero as the same at every depth.
func equivalent(a, b cty.Value) bool {
	return a.IsWhollyKnown() && b.IsWhollyKnown() && fingerprintOf(a) == fingerprintOf(b)
}

// matches is equivalent for a first value that is sure to be wholly known, as state is. Most values are alike to the
// letter, and that is far quicker to see: cty sorts a set each time that it is walked.
func matches(known, other cty.Value) bool {
	return reflect.DeepEqual(known, other) || equivalent(known, other)
}

// fingerprintOf renders a value so that equivalent ones give the same text. Private data holds
// these, so their form must stay.
func fingerprintOf(v cty.Value) string {
	switch ty := v.Type(); {
	case isZero(v):
		return ""
	case !v.IsKnown():
		return "?"
	case ty == cty.String:
		return strconv.Quote(v.AsString())
	case ty == cty.Bool:
		return "true"
	case ty == cty.Number:
		return v.AsBigFloat().Text('g', 20)
	}
	return "(" + strings.Join(fingerprintsIn(v), ",") + ")"
}

// fingerprintsIn renders the parts of a collection or an object.
func fingerprintsIn(v cty.Value) (parts []string) {
	ty := v.Type()
	for it := v.ElementIterator(); it.Next(); {
		key, element := it.Element()
		switch part := fingerprintOf(element); {
		case ty.IsObjectType() && part == "":
		case ty.IsMapType() && element.IsNull():
		case ty.IsObjectType() || ty.IsMapType():
			parts = append(parts, strconv.Quote(key.AsString())+"="+part)
		default:
			parts = append(parts, part)
		}
	}
	if ty.IsSetType() {
		slices.Sort(parts)
	}
	return parts
}
