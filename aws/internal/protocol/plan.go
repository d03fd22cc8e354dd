package protocol

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

const (
	// DeletionProtection is the argument that, while true in state, refuses a
	// destroy or a replacement.
	DeletionProtection = "deletion_protection"
	// ProtectedAdvice explains that refusal.
	ProtectedAdvice = "deletion_protection is true, so this cannot be destroyed or replaced. Apply deletion_protection = false on its own first."
)

// plan adds pinned values, timeouts, replacements, the warning
// and deletion protection to the SDK's plan.
func (s *Server) plan(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	stored := decodePrivate(req.PriorPrivate)
	ctx, call := begin(ctx, stored)
	resp, err := s.GRPCProviderServer.PlanResourceChange(ctx, req)
	if err != nil || failed(resp.Diagnostics) {
		return resp, err
	}
	c, traits := s.codec(req.TypeName), s.traits[req.TypeName]
	prior, proposed := c.decode(req.PriorState), c.decode(req.ProposedNewState)
	protected := attr.Of(prior).Bool(DeletionProtection)
	if proposed.IsNull() && protected || prior.IsNull() && stored[protectedKey] != nil {
		resp.Diagnostics = append(resp.Diagnostics, refusal(traits, ProtectedAdvice))
		return resp, c.err
	}
	planned := c.decode(resp.PlannedState)
	if planned.IsNull() {
		if traits.Outlives != "" {
			summary := fmt.Sprintf("This plan only forgets %s %q", traits.Noun, attr.Of(prior).String("id"))
			resp.Diagnostics = append(resp.Diagnostics, warning(summary, []string{traits.Outlives})...)
		}
		return resp, c.err
	}
	resp.PlannedState = c.encode(amend(planned, prior, proposed, call.pins))

	summary, sentences := "About the plan for a new "+traits.Noun, call.warnings
	if !prior.IsNull() {
		name := fmt.Sprintf("%s %q", traits.Noun, attr.Of(prior).String("id"))
		summary = "About the plan for " + name
		if reasons := replacements(resp, call); len(reasons) > 0 {
			if advice := replacementGuard(attr.Of(prior), attr.Of(proposed)); advice != "" {
				resp.Diagnostics = append(resp.Diagnostics, refusal(traits, reasons[0]+" "+advice))
				return resp, c.err
			}
			summary, sentences = "This plan replaces "+name, reasons
			if traits.HoldsData {
				sentences = append(sentences, "The "+traits.Noun+" is deleted and made anew, and all of its data is lost.")
			}
		}
		kept := decodePrivate(resp.PlannedPrivate)
		kept.carry(stored)
		if protected {
			kept[protectedKey] = []byte("true")
		}
		resp.PlannedPrivate = kept.encode()
	}
	resp.Diagnostics = append(resp.Diagnostics, warning(summary, sentences)...)
	return resp, c.err
}

// amend lays the pins and the configured timeouts over the SDK's plan.
func amend(planned, prior, proposed cty.Value, pins map[string]cty.Value) cty.Value {
	values := planned.AsValueMap()
	maps.Copy(values, pins)
	if _, ok := values[schema.TimeoutsConfigKey]; ok {
		values[schema.TimeoutsConfigKey] = proposed.GetAttr(schema.TimeoutsConfigKey)
	}
	if planned = cty.ObjectVal(values); attr.Equivalent(planned, prior) {
		return prior
	}
	return planned
}

// replacements completes RequiresReplace, and gives a sentence for each cause.
func replacements(resp *tfprotov5.PlanResourceChangeResponse, call *call) []string {
	causes := map[string]string{}
	for _, path := range resp.RequiresReplace {
		// The SDK adds id to every replacement.
		if name, ok := path.NextStep().(tftypes.AttributeName); ok && (name != "id" || len(resp.RequiresReplace) == 1) {
			causes[string(name)] = "cannot be changed in place"
		}
	}
	for _, r := range call.replacements {
		causes[r.argument] = r.reason
		resp.RequiresReplace = append(resp.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(r.argument))
	}
	var sentences []string
	for _, argument := range slices.Sorted(maps.Keys(causes)) {
		sentences = append(sentences, argument+" "+causes[argument]+".")
	}
	return sentences
}

// replacementGuard says why a replacement must not go ahead. A delete goes by
// state, so a safeguard that only the configuration has would come too late.
func replacementGuard(prior, proposed attr.Object) string {
	if prior.Bool(DeletionProtection) || proposed.Bool(DeletionProtection) {
		return ProtectedAdvice
	}
	for _, key := range []string{"final_snapshot_identifier", "final_snapshot_name"} {
		if proposed.Has(key) && !prior.Has(key) {
			return key + " is not in state yet, so this replacement would take no snapshot. Apply it on its own first, or add it afterwards."
		}
	}
	return ""
}

func refusal(traits Traits, detail string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{
		Severity: tfprotov5.DiagnosticSeverityError,
		Summary:  "This " + traits.Noun + " is protected from deletion",
		Detail:   detail,
	}
}
