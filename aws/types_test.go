package aws

import (
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/resource"
)

func TestDeclarationsAreComplete(t *testing.T) {
	t.Parallel()
	types := Types()
	for name, declared := range types {
		if err := declared.Build(name).InternalValidate(nil, true); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		names := slices.Sorted(slices.Values(declared.Arguments.Names()))
		if len(slices.Compact(slices.Clone(names))) != len(names) {
			t.Errorf("%s declares an argument twice: %v", name, names)
		}
		for _, s := range declared.Arguments.Specs() {
			isComputed := s.Use == resource.Filled || s.Use == resource.ReadOnly
			for problem, found := range map[string]bool{
				"does not say how it changes":                      s.Use != resource.ReadOnly && s.Changes == "",
				"has no text for the manual":                       s.Doc == "",
				"refers to a type that does not exist":             s.Refers != "" && types[s.Refers] == nil,
				"is unknown after a change, but AWS never sets it": len(s.UnknownAfter) > 0 && !isComputed,
				"has a default that is never used":                 s.Default != nil && s.Use != resource.Defaulted,
				"changes in place, but its type has no Update":     needsUpdate(s) && declared.Update == nil,
			} {
				if found {
					t.Errorf("%s.%s %s", name, s.Name, problem)
				}
			}
		}
	}
}

func needsUpdate(s resource.Spec) bool {
	isTags := s.Name == resource.Tags.Name || s.Name == resource.TagsAll.Name
	isSent := s.Changes == resource.Now || s.Changes == resource.Window
	return isSent && !isTags
}
