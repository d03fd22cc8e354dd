package resource

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
)

// This file converts between Go values and Terraform's.

type kind int

const (
	stringKind kind = iota
	boolKind
	intKind
	floatKind
	stringsKind
	mapKind
	blocksKind
)

func kindOf[T Value]() kind {
	var value T
	switch any(value).(type) {
	case bool:
		return boolKind
	case int:
		return intKind
	case float64:
		return floatKind
	case []string:
		return stringsKind
	case map[string]string:
		return mapKind
	case []Values:
		return blocksKind
	}
	return stringKind
}

func (s Spec) isCollection() bool { return s.kind == stringsKind || s.kind == blocksKind }

func (s Spec) ctyType() cty.Type {
	switch {
	case s.kind == stringKind:
		return cty.String
	case s.kind == boolKind:
		return cty.Bool
	case s.kind == mapKind:
		return cty.Map(cty.String)
	case !s.isCollection():
		return cty.Number
	case s.Single:
		return s.elementType()
	case s.Ordered:
		return cty.List(s.elementType())
	}
	return cty.Set(s.elementType())
}

func (s Spec) elementType() cty.Type {
	if s.kind == stringsKind {
		return cty.String
	}
	fields := make(map[string]cty.Type, len(s.Fields))
	for _, field := range s.Fields {
		fields[field.Spec().Name] = field.Spec().ctyType()
	}
	return cty.Object(fields)
}

func isPresent(value cty.Value) bool { return value.IsKnown() && !value.IsNull() }

// elementsOf takes a Single block for a list of one.
func elementsOf(value cty.Value) []cty.Value {
	switch {
	case !isPresent(value):
		return nil
	case value.Type().IsObjectType():
		return []cty.Value{value}
	}
	return value.AsValueSlice()
}

func (s Spec) collect(elements []cty.Value) cty.Value {
	switch {
	case s.Single && len(elements) == 0:
		return cty.NullVal(s.elementType())
	case s.Single:
		return elements[0]
	case s.Ordered && len(elements) == 0:
		return cty.ListValEmpty(s.elementType())
	case s.Ordered:
		return cty.ListVal(elements)
	case len(elements) == 0:
		return cty.SetValEmpty(s.elementType())
	}
	return cty.SetVal(elements)
}

func decode[T Value](value cty.Value) (decoded T) {
	if !isPresent(value) {
		return decoded
	}
	switch target := any(&decoded).(type) {
	case *string:
		*target = value.AsString()
	case *bool:
		*target = value.True()
	case *int:
		number, _ := value.AsBigFloat().Int64()
		*target = int(number)
	case *float64:
		*target, _ = value.AsBigFloat().Float64()
	case *[]string:
		for _, element := range elementsOf(value) {
			if isPresent(element) {
				*target = append(*target, element.AsString())
			}
		}
		if value.Type().IsSetType() {
			slices.Sort(*target)
		}
	case *map[string]string:
		*target = map[string]string{}
		for key, element := range value.AsValueMap() {
			if isPresent(element) {
				(*target)[key] = element.AsString()
			}
		}
	case *[]Values:
		for _, element := range elementsOf(value) {
			if isPresent(element) {
				*target = append(*target, ValuesOf(element))
			}
		}
	}
	return decoded
}

func encode[T Value](s Spec, value T) cty.Value {
	var elements []cty.Value
	switch value := any(value).(type) {
	case string:
		return cty.StringVal(value)
	case bool:
		return cty.BoolVal(value)
	case int:
		return cty.NumberIntVal(int64(value))
	case float64:
		return cty.NumberFloatVal(value)
	case map[string]string:
		return encodeMap(value)
	case []string:
		for _, text := range value {
			elements = append(elements, cty.StringVal(text))
		}
	case []Values:
		for _, block := range value {
			elements = append(elements, s.encodeBlock(block))
		}
	}
	return s.collect(elements)
}

func encodeMap(entries map[string]string) cty.Value {
	if len(entries) == 0 {
		return cty.MapValEmpty(cty.String)
	}
	values := make(map[string]cty.Value, len(entries))
	for key, text := range entries {
		values[key] = cty.StringVal(text)
	}
	return cty.MapVal(values)
}

func (s Spec) encodeBlock(block Values) cty.Value {
	fields := make(map[string]cty.Value, len(s.Fields))
	for _, field := range s.Fields {
		fields[field.Spec().Name] = field.Spec().conform(block.get(field.Spec()))
	}
	return cty.ObjectVal(fields)
}

// conform gives a value this declaration's shape. It may come from another declaration of the same
// name, as when a data source shows a resource's set as a list.
func (s Spec) conform(value cty.Value) cty.Value {
	switch {
	case !s.isCollection() || value.Type().Equals(s.ctyType()):
		return value
	case value.IsNull():
		return cty.NullVal(s.ctyType())
	case !value.IsKnown():
		return cty.UnknownVal(s.ctyType())
	case s.kind == stringsKind:
		return s.collect(elementsOf(value))
	}
	return encode(s, decode[[]Values](value))
}
