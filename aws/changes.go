package aws

import "terraform-provider-elasticache/aws/internal/resource"

// ArgumentChange is what the manual says about an edit to one argument.
type ArgumentChange struct {
	// When is one word of the changes guide, and Except says when it does not hold.
	When, Except string
	// Clients says what they notice.
	Clients string
	// StaysIfRemoved says that an object keeps its value when the argument leaves the configuration. IfRemoved says what
	// happens instead, where that is not the usual edit.
	StaysIfRemoved bool
	IfRemoved      string
}

// ArgumentChanges holds those of one type, by argument name.
type ArgumentChanges map[string]ArgumentChange

// Changes returns how each argument changes, by resource type.
func Changes() map[string]ArgumentChanges {
	all := map[string]ArgumentChanges{}
	for name, t := range Types() {
		t.Build(name)
		all[name] = ArgumentChanges{}
		for _, s := range t.Arguments.Specs() {
			if s.Use != resource.ReadOnly && s.Name != resource.TagsAll.Name {
				all[name][s.Name] = ArgumentChange{
					When:           string(s.Changes),
					Except:         s.Except,
					Clients:        s.Clients,
					StaysIfRemoved: s.StaysIfRemoved(),
					IfRemoved:      s.IfRemoved,
				}
			}
		}
	}
	return all
}
