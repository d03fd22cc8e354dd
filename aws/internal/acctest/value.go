package acctest

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"terraform-provider-elasticache/aws/internal/acctest/core"
)

// Value is a resource, data source or output, in a plan or in state. Its methods take a dotted path, such as
// "cache_nodes.0.port" or "tags.Name", or "" for the whole. A set is indexed like a list, in a fixed order (strings
// are sorted). A path through null or an absent element gives null, and the accessors read null as zero.
type Value struct {
	t       TB
	address string
	value   cty.Value
}

type marker string

// Unknown and Known are for Want: a value that is not wholly known until the apply, and one that is.
const (
	Unknown marker = "(unknown)"
	Known   marker = "(known)"
)

// Want fails the test unless the value at path equals want: a string, number, bool, slice, map, nil, Unknown or
// Known. It returns v, so that calls can be chained.
func (v Value) Want(path string, want any) Value {
	v.t.Helper()
	got := v.At(path)
	if m, ok := want.(marker); ok {
		if got.IsWhollyKnown() != (m == Known) {
			v.t.Errorf("%s: %s is %s, want %s", v.address, path, core.Format(got), m)
		}
		return v
	}
	var wanted ctyjson.SimpleJSONValue
	encoded, err := json.Marshal(want)
	if err == nil {
		err = wanted.UnmarshalJSON(encoded)
	}
	if err != nil {
		v.t.Fatalf("%s: %s: %v", v.address, path, err)
	}
	if core.Format(got) != core.Format(wanted.Value) {
		v.t.Errorf("%s: %s is %s, want %s", v.address, path, core.Format(got), core.Format(wanted.Value))
	}
	return v
}

// At returns the value at path.
func (v Value) At(path string) cty.Value {
	v.t.Helper()
	at := v.value
	for rest := path; rest != "" && at.IsKnown() && !at.IsNull(); {
		if at.Type().IsMapType() && at.HasIndex(cty.StringVal(rest)).True() {
			return at.Index(cty.StringVal(rest)) // A key may hold dots.
		}
		var step string
		step, rest, _ = strings.Cut(rest, ".")
		index, notIndex := strconv.Atoi(step)
		switch t := at.Type(); {
		case t.IsObjectType() && t.HasAttribute(step):
			at = at.GetAttr(step)
		case t.IsMapType():
			at = cty.NullVal(t.ElementType())
		case t.IsObjectType() || t.IsPrimitiveType() || notIndex != nil:
			v.t.Fatalf("%s has no %s", v.address, path)
		case index < at.LengthInt():
			at = at.AsValueSlice()[index]
		default:
			at = cty.NullVal(cty.DynamicPseudoType)
		}
	}
	return at
}

// Known tells whether the value at path is wholly known.
func (v Value) Known(path string) bool { return v.At(path).IsWhollyKnown() }

// String returns the string at path.
func (v Value) String(path string) string { v.t.Helper(); return decode[string](v, path) }

// Int returns the number at path.
func (v Value) Int(path string) int { v.t.Helper(); return decode[int](v, path) }

// Bool returns the bool at path.
func (v Value) Bool(path string) bool { v.t.Helper(); return decode[bool](v, path) }

// Strings returns the list or set of strings at path.
func (v Value) Strings(path string) []string { v.t.Helper(); return decode[[]string](v, path) }

// Map returns the map of strings at path.
func (v Value) Map(path string) map[string]string {
	v.t.Helper()
	return decode[map[string]string](v, path)
}

// Len returns the length of the list or set at path.
func (v Value) Len(path string) int { v.t.Helper(); return len(decode[[]json.RawMessage](v, path)) }

func decode[T any](v Value, path string) T {
	v.t.Helper()
	var decoded T
	encoded, err := ctyjson.SimpleJSONValue{Value: v.At(path)}.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	if err != nil {
		v.t.Fatalf("%s: %s is %s: %v", v.address, path, core.Format(v.At(path)), err)
	}
	return decoded
}
