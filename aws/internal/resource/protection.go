package resource

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// DeletionProtection refuses a destroy while it is true in state, and a replacement while it is true in the configuration.
var DeletionProtection = &Bool{
	Name: "deletion_protection",
	Doc: "While true, a destroy or a replacement fails. A replacement goes by the value in its own plan, and a destroy by the " +
		"one last applied. It does not guard against the console or the API.",
	Changes: StateOnly,
}

const (
	cannotDestroy = "deletion_protection is true, so this cannot be destroyed. Apply deletion_protection = false first"
	cannotReplace = "deletion_protection is true, so this cannot be replaced. Set it to false to go ahead."
)

// safeguards returns those of the type's arguments that stand between a delete and the data.
func (t *Type) safeguards() Arguments {
	return append(t.Arguments.Where(func(s Spec) bool { return s.Name == DeletionProtection.Name }), t.Safeguards...)
}

func (t *Type) safeguardsIn(values Values) Values {
	kept := Block()
	for _, s := range t.safeguards().Specs() {
		kept.byName[s.Name] = values.get(s)
	}
	return kept
}

// protection says why the old object must stay, or gives "".
func (s *Succession) protection() string {
	// A create that fails stores false, so that it can be tried again.
	isFailedCreate := s.HalfMade() && s.Old.Has(DeletionProtection) && !DeletionProtection.In(s.Old)
	isOpen := !s.New.Known(DeletionProtection)
	switch guard := s.resourceType.Guard; {
	case guard != nil && guard(s.Old) != "":
		return guard(s.Old)
	case isFailedCreate:
	case isOpen && s.stage != clearingAway:
		return "deletion_protection is not known yet, so this cannot be replaced. Give it a value that the plan knows."
	case DeletionProtection.In(s.New), isOpen && DeletionProtection.In(s.Old):
		return cannotReplace
	}
	return ""
}

func (t *Type) refuseDeletion(detail string) diag.Diagnostics {
	return diag.Diagnostics{{Severity: diag.Error, Summary: "This " + t.Noun + " is protected from deletion", Detail: detail}}
}
