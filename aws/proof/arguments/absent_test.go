package arguments

import (
	"testing"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// TestRemoved removes an argument, and puts it back.
func TestRemoved(t *testing.T) {
	isOptional := func(s subject) bool { return exists(s) && s.spec.Use != resource.Required }
	sweep(t, isOptional, func(tr *trial) {
		tr.create(tr.first)
		result, accepted := tr.attempt(tr.first.without(tr.path))
		if !accepted {
			return
		}
		keepsValue := tr.top().Use == resource.Filled || tr.top().Changes == resource.CreateOnly
		if keepsValue && tr.path != resource.Region.Name && result.Action(tr.address()) == acctest.Replace {
			tr.t.Fatal("the removal replaced the object")
		}
		if writes := result.Writes(); tr.path == tr.top().Name && tr.top().StaysIfRemoved() && len(writes) > 0 {
			tr.t.Fatalf("the manual says that the value stays, but the removal wrote %v; declare IfRemoved", writes)
		}
		tr.attempt(tr.first)
	})
}

// TestEmpty gives the value that a module passes for "none", to an object that exists and to a new one.
func TestEmpty(t *testing.T) {
	canBeEmpty := func(s subject) bool {
		if s.isBlock() {
			return s.spec.AsAttribute
		}
		return exists(s) && s.valueType() != cty.Bool // false is one of its two values
	}
	sweep(t, canBeEmpty, func(tr *trial) {
		empty := tr.first.writing(tr.node, emptyOf(tr.valueType()))
		if tr.isBlock() {
			empty = tr.first.setting(tr.path, "[]")
		}
		tr.create(tr.first)
		tr.attempt(empty)
		tr.startAnew()
		tr.attempt(empty)
	})
}

func emptyOf(ty cty.Type) string {
	switch {
	case ty == cty.String:
		return `""`
	case ty == cty.Number:
		return "0"
	case ty.IsMapType():
		return "{}"
	}
	return "[]"
}
