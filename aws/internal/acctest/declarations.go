package acctest

import (
	"slices"
	"strings"
	"sync"

	sdkcty "github.com/hashicorp/go-cty/cty"
	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/resource"
)

// Types returns the provider's resource types by name, with the arguments that all of them share.
var Types = sync.OnceValue(func() map[string]*resource.Type {
	types := aws.Types()
	for name, t := range types {
		t.Build(name)
	}
	return types
})

// typeOf takes the address of an instance.
func typeOf(address string) string {
	typeName, _, _ := strings.Cut(address, ".")
	return typeName
}

// specsOf gives none for a data source.
func specsOf(typeName string) []resource.Spec {
	if t, declared := Types()[typeName]; declared {
		return t.Arguments.Specs()
	}
	return nil
}

// IsSecret looks into blocks too.
func IsSecret(s resource.Spec) bool {
	return s.Secret || slices.ContainsFunc(resource.Arguments(s.Fields).Specs(), IsSecret)
}

// IsShown tells whether AWS shows what an argument is configured as.
func IsShown(s resource.Spec) bool {
	return !s.Secret && !s.Hidden && s.Changes != resource.StateOnly && s.Changes != resource.CreateOnly
}

// Same is Spec.Same, which takes the SDK's copy of package cty.
func Same(s resource.Spec, a, b cty.Value) bool {
	return a.RawEquals(b) || s.Same(forSDK(a), forSDK(b))
}

// Respell rewrites each string in a value.
func Respell(value cty.Value, rewrite func(string) string) cty.Value {
	respelt, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) { // it gives no error
		if part.Type() != cty.String || part.IsNull() {
			return part, nil
		}
		return cty.StringVal(rewrite(part.AsString())), nil
	})
	return respelt
}

func forSDK(value cty.Value) sdkcty.Value {
	encoded, err := msgpack.Marshal(value, cty.DynamicPseudoType)
	if err != nil {
		panic(err) // any value without marks can be encoded
	}
	converted, err := sdkmsgpack.Unmarshal(encoded, sdkcty.DynamicPseudoType)
	if err != nil {
		panic(err)
	}
	return converted
}

// attribute gives null for an object that is null, or that has no such attribute.
func attribute(object cty.Value, name string) cty.Value {
	if object == cty.NilVal || object.IsNull() || !object.Type().HasAttribute(name) {
		return cty.NullVal(cty.String)
	}
	return object.GetAttr(name)
}

// textOf gives "" for a string that is null or unknown.
func textOf(object cty.Value, name string) string {
	value := attribute(object, name)
	if value.IsNull() || !value.IsKnown() {
		return ""
	}
	return value.AsString()
}

func elementsOf(value cty.Value) []cty.Value {
	if value.IsNull() {
		return nil
	}
	return value.AsValueSlice()
}

// isConfigured takes an empty string or collection as left out, as the provider does.
func isConfigured(s resource.Spec, config cty.Value) bool {
	value := attribute(config, s.Name)
	switch {
	case !value.IsKnown():
		return true
	case value.IsNull():
		return false
	case value.Type().IsCollectionType():
		return value.LengthInt() > 0 || s.AsAttribute
	}
	return !value.RawEquals(cty.StringVal(""))
}
