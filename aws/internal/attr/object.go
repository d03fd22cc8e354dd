// Package attr gives typed access to the arguments and attributes of a
// resource, and holds the schema pieces that many resources share.
package attr

import (
	"math/big"

	"github.com/hashicorp/go-cty/cty"
)

// Object is a configuration, plan, state or nested block. Its getters give the
// zero value for whatever is null, unknown or absent, so none of them panics.
type Object struct{ value cty.Value }

// Of wraps an object value, which may be null or unknown.
func Of(value cty.Value) Object { return Object{value} }

// Exists is false for the state before a create.
func (o Object) Exists() bool { return present(o.value) }

// Value returns one attribute as it is.
func (o Object) Value(key string) cty.Value {
	if !o.value.Type().IsObjectType() || !o.value.Type().HasAttribute(key) {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	if o.value.IsNull() {
		return cty.NullVal(o.value.Type().AttributeType(key))
	}
	return o.value.GetAttr(key)
}

// Known reports whether all of the attributes are wholly known.
func (o Object) Known(keys ...string) bool {
	for _, key := range keys {
		if !o.Value(key).IsWhollyKnown() {
			return false
		}
	}
	return true
}

// Has reports whether the attribute is given, be it as false, 0 or an unknown.
// An empty string or collection counts as left out, as modules use it.
func (o Object) Has(key string) bool {
	v := o.Value(key)
	if v.Type() == cty.Bool || v.Type() == cty.Number {
		return !v.IsNull()
	}
	return !IsZero(v)
}

// String returns a string attribute.
func (o Object) String(key string) string {
	if v := o.Value(key); present(v) {
		return v.AsString()
	}
	return ""
}

// Folded returns a string attribute in the spelling that AWS stores.
func (o Object) Folded(key string) string { return Fold(o.String(key)) }

// Bool returns a bool attribute.
func (o Object) Bool(key string) bool {
	v := o.Value(key)
	return present(v) && v.True()
}

// Int returns a number attribute.
func (o Object) Int(key string) int { return int(o.Int64(key)) }

// Int64 returns a number attribute in the width that the AWS SDK takes.
func (o Object) Int64(key string) int64 {
	number := new(big.Float)
	if v := o.Value(key); present(v) {
		number = v.AsBigFloat()
	}
	n, _ := number.Int64()
	return n
}

// Strings returns the known elements of a list or set of strings.
func (o Object) Strings(key string) []string {
	var out []string
	for _, v := range o.elements(key) {
		out = append(out, v.AsString())
	}
	return out
}

// Blocks returns the known elements of a list or set of objects.
func (o Object) Blocks(key string) []Object {
	var out []Object
	for _, v := range o.elements(key) {
		out = append(out, Of(v))
	}
	return out
}

// Block returns the first nested block, or one that does not exist.
func (o Object) Block(key string) Object {
	if blocks := o.Blocks(key); len(blocks) > 0 {
		return blocks[0]
	}
	return Object{}
}

// Map returns the known entries of a map of strings.
func (o Object) Map(key string) map[string]string {
	out := map[string]string{}
	if v := o.Value(key); present(v) {
		for name, element := range v.AsValueMap() {
			if present(element) {
				out[name] = element.AsString()
			}
		}
	}
	return out
}

func (o Object) elements(key string) []cty.Value {
	var out []cty.Value
	if v := o.Value(key); present(v) {
		for _, element := range v.AsValueSlice() {
			if present(element) {
				out = append(out, element)
			}
		}
	}
	return out
}

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }
