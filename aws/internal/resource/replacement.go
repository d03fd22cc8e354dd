package resource

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-elasticache/aws/internal/protocol"
)

// DeletionProtection, while true in state, refuses a destroy or a replacement.
var DeletionProtection = &Bool{
	Name:    "deletion_protection",
	Doc:     "While true, a destroy or a replacement fails. It is kept in state only, and does not guard against the console or the API.",
	Changes: StateOnly,
}

const protectedAdvice = "deletion_protection is true, so this cannot be destroyed or replaced. " +
	"Apply deletion_protection = false on its own first."

// safeguards returns those of the type's arguments that stand between a delete and the data.
func (t *Type) safeguards() Arguments {
	return t.Arguments.Where(func(s Spec) bool {
		isFinalSnapshot := t.FinalSnapshot != nil && s.Name == t.FinalSnapshot.Spec().Name
		return isFinalSnapshot || s.Name == DeletionProtection.Name
	})
}

// Terraform plans a replacement in two requests: one for the old object, and one with no state for
// the new. Private data passes from the first to the second, which is also how -replace shows.
const predecessorKey = "predecessor"

// predecessor is what the first request tells the second. It is never stored.
type predecessor struct {
	ID, Region string
	Protected  bool
}

func predecessorOf(p *Plan) predecessor {
	return predecessor{ID: ID.In(p.Old), Region: regionOf(p.Old), Protected: DeletionProtection.In(p.Old)}
}

// succeed begins the plan of a new object, which may be to take the place of another.
func (t *Type) succeed(meta *Meta, config Values, private protocol.Private) diag.Diagnostics {
	var earlier predecessor
	private.Get(predecessorKey, &earlier)
	if earlier.Protected {
		return t.refuseDeletion(protectedAdvice)
	}
	if t.SpansRegions {
		earlier.Region = everyRegion
	}
	// What refers to an id that stays need not go too, unless it is part of the data that does.
	keepsID := len(t.Identity) == 1 && AnyCase(decode[string](config.get(t.Identity[0].Spec()))) == AnyCase(earlier.ID)
	sparesOthers := keepsID && !t.HoldsData
	if earlier.ID != "" && !sparesOthers {
		meta.replaced.Store(objectKey{t.name, earlier.Region, AnyCase(earlier.ID)}, nil)
	}
	return nil
}

// replacementGuard says why a replacement must not go ahead. A delete goes by state, so a safeguard
// that only the configuration has would come too late.
func (p *Plan) replacementGuard() string {
	if DeletionProtection.In(p.Old) || DeletionProtection.In(p.New) {
		return protectedAdvice
	}
	if guard := p.resourceType.Guard; guard != nil && guard(p.Old) != "" {
		return guard(p.Old)
	}
	snapshot := p.resourceType.FinalSnapshot
	if snapshot != nil && p.New.Has(snapshot) && !p.Old.Has(snapshot) {
		return snapshot.Spec().Name + " is not in state yet, so this replacement would take no snapshot. " +
			"Apply it on its own first, or add it afterwards."
	}
	return ""
}

func (t *Type) refuseDeletion(detail string) diag.Diagnostics {
	return diag.Diagnostics{{Severity: diag.Error, Summary: "This " + t.Noun + " is protected from deletion", Detail: detail}}
}
