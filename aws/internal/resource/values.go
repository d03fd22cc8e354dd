package resource

import (
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
)

// Values are a configuration, a plan, a state or one block of them.
type Values struct{ byName map[string]cty.Value }

// ValuesOf takes an object, which may be null or unknown.
func ValuesOf(object cty.Value) Values {
	if object.IsNull() || !object.IsKnown() {
		return Values{}
	}
	byName := object.AsValueMap()
	if byName == nil {
		byName = map[string]cty.Value{}
	}
	return Values{byName}
}

// Exists is false for the state before a create, and for a block that is not there.
func (v Values) Exists() bool { return v.byName != nil }

// Known reports whether all of the arguments are wholly known.
func (v Values) Known(arguments ...Argument) bool {
	return !slices.ContainsFunc(arguments, func(a Argument) bool { return !v.get(a.Spec()).IsWhollyKnown() })
}

// Has reports whether any of the arguments has a value, be it false, 0 or one that is not known yet.
// An empty string or collection counts as none, since modules pass those for "left out".
func (v Values) Has(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool { return !a.Spec().isLeftOut(v.get(a.Spec())) })
}

// IsNull tells an argument that is left out from one that is empty.
func (v Values) IsNull(argument Argument) bool { return v.get(argument.Spec()).IsNull() }

// NonZero is Has, but takes false and 0 for none too.
func (v Values) NonZero(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool { return !isZero(v.get(a.Spec())) })
}

func (v Values) get(s Spec) cty.Value {
	if value, ok := v.byName[s.Name]; ok {
		return value
	}
	return cty.NullVal(s.ctyType())
}

func (v Values) clone() Values     { return Values{maps.Clone(v.byName)} }
func (v Values) object() cty.Value { return cty.ObjectVal(v.byName) }

func (s Spec) isLeftOut(value cty.Value) bool {
	emptyCounts := s.kind == boolKind || s.kind == intKind || s.kind == floatKind || s.AsAttribute
	if emptyCounts {
		return value.IsNull()
	}
	return isZero(value)
}

// In returns the value in its standard spelling; a set of strings comes sorted. What is null or not
// known yet gives the zero value, and a collection leaves out such elements.
func (a *Arg[T]) In(v Values) T {
	s := a.Spec()
	if s.kind == blocksKind {
		return a.AsWritten(v) // each field is made standard when it is read
	}
	return decode[T](s.standard(v.get(s)))
}

// AsWritten is In, but keeps the spelling.
func (a *Arg[T]) AsWritten(v Values) T { return decode[T](v.get(a.Spec())) }

// First returns the first of some blocks, or one that does not exist.
func First(blocks []Values) Values {
	if len(blocks) == 0 {
		return Values{}
	}
	return blocks[0]
}

// Field is one value of a block.
type Field struct {
	name  string
	value cty.Value
}

// Block makes a block. The fields that it is not given are null.
func Block(fields ...Field) Values {
	block := Values{make(map[string]cty.Value, len(fields))}
	for _, field := range fields {
		block.byName[field.name] = field.value
	}
	return block
}

// With returns the values and some more.
func (v Values) With(fields ...Field) Values {
	merged := v.clone()
	maps.Copy(merged.byName, Block(fields...).byName)
	return merged
}

// Is gives the field a value.
func (a *Arg[T]) Is(value T) Field { return Field{a.Name, encode(a.Spec(), value)} }

// IsOrNull is Is, with null in place of the zero value.
func (a *Arg[T]) IsOrNull(value T) Field {
	return Field{a.Name, nullIfZero(encode(a.Spec(), value))}
}

// IsUnknown leaves the field to be known after the apply.
func (a *Arg[T]) IsUnknown() Field { return Field{a.Name, cty.UnknownVal(a.Spec().ctyType())} }

// AsIn gives the field whatever it has in another block, null or unknown included.
func (a *Arg[T]) AsIn(v Values) Field { return Field{a.Name, v.get(a.Spec())} }

func nullIfZero(value cty.Value) cty.Value {
	if isZero(value) {
		return cty.NullVal(value.Type())
	}
	return value
}

// IsNull gives the field no value.
func (a *Arg[T]) IsNull() Field { return Field{a.Name, cty.NullVal(a.Spec().ctyType())} }

// IfShown is Is for a value that a reply may lack. State then keeps what it has, since a gap in a
// value that never changes would plan a replacement.
func (a *Arg[T]) IfShown(value *T) Field {
	if value == nil {
		return Field{}
	}
	return a.Is(*value)
}

// HasKnownLength reports whether a collection is known, and each of its elements at least in part.
func (a *Arg[T]) HasKnownLength(v Values) bool {
	value := v.get(a.Spec())
	return value.IsKnown() && !slices.ContainsFunc(elementsOf(value), func(element cty.Value) bool { return !element.IsKnown() })
}

// IsInPart is Is for blocks in a plan. One that does not exist is not known yet.
func (a *Arg[T]) IsInPart(blocks []Values) Field {
	s := a.Spec()
	elements := make([]cty.Value, len(blocks))
	for i, block := range blocks {
		elements[i] = cty.UnknownVal(s.elementType())
		if block.Exists() {
			elements[i] = s.encodeBlock(block)
		}
	}
	return Field{a.Name, s.collect(elements)}
}
