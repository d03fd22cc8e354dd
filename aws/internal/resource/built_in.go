package resource

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/sentence"
)

// BuiltIn describes the objects of a type that AWS provides, such as a default parameter group.
// One may be imported. It then plans nothing that AWS would refuse, and a destroy only forgets it.
type BuiltIn struct {
	Is func(id string) bool
	// Allows lists the arguments that AWS does let change.
	Allows Arguments
}

func (t *Type) isBuiltIn(state Values) bool {
	return t.BuiltIn != nil && t.BuiltIn.Is(AnyCase(ID.In(state)))
}

// planBuiltIn leaves a built-in object as it is. Only another id or region names another object.
func (p *Plan) planBuiltIn() {
	t := p.resourceType
	if !t.isBuiltIn(p.Old) || p.Changes(t.Identity...) {
		return
	}
	free := slices.Concat(t.BuiltIn.Allows, Arguments{Region}).Names()
	var idle []string
	for _, s := range t.specs {
		if s.Changes == StateOnly || slices.Contains(free, s.Name) {
			continue
		}
		if p.Configured(s) && p.Changes(s) {
			idle = append(idle, s.Name)
		}
		p.Keep(s)
		p.left[s.Name] = true
	}
	if len(idle) > 0 {
		p.Warn("What is configured for %s has no effect: AWS provides this %s, and allows no such change. Make one of your own.",
			sentence.List(idle), t.Noun)
	}
}
