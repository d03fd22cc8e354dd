package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// PlanChange implements protocol.Resource.
func (t *Type) PlanChange(ctx context.Context, req protocol.PlanRequest) protocol.PlanResult {
	meta, stored := req.Meta.(*Meta), ValuesOf(req.Prior)
	if req.Destroy {
		return t.planDestroy(meta, stored, req.Private)
	}
	change := Change{Old: stored, Config: ValuesOf(req.Config), memory: recall(req.Private)}
	if change.Creating() {
		change.memory = recall(nil)
	}

	var err error
	if change.Old, err = t.complete(ctx, meta, change); err != nil {
		return protocol.PlanResult{Diagnostics: t.diagnose(change, ID.In(stored), schema.TimeoutRead, err)}
	}
	p, err := t.workOut(ctx, meta, change)
	if err != nil {
		return protocol.PlanResult{Diagnostics: t.diagnose(change, ID.In(stored), "plan", err)}
	}

	result := protocol.PlanResult{Planned: req.Prior, Private: change.memory.private()}
	hasChanges := p.Creating() || p.changesAnything()
	if hasChanges {
		p.showForecast()
		result.Private.Put(allowanceKey, p.forecast.Allowance())
		req.Customize(context.WithValue(ctx, planKey{}, p))
		result.Planned = p.New.object()
	}
	result.Replace = slices.Sorted(maps.Keys(p.reasonsToReplace()))
	if isUpdate := hasChanges && !p.Creating() && !p.Replacing(); isUpdate {
		p.adviseOnUpdate(ctx)
	}
	result.Diagnostics = p.diagnostics(ctx)
	if p.Creating() {
		p.succeed(ctx, req.Private, &result)
	} else {
		result.Private.Put(predecessorKey, p.notePlanned(req, hasChanges))
	}
	return result
}

// workOut makes a plan. Where a change made outside Terraform cannot be undone in place, it starts
// again with those arguments left as they are: an existing object never stops planning, and never
// loses its data to drift.
func (t *Type) workOut(ctx context.Context, meta *Meta, change Change) (*Plan, error) {
	left, warnings := map[string]bool{}, []string(nil)
	for {
		p := &Plan{
			Change:       change,
			resourceType: t,
			meta:         meta,
			warnings:     slices.Clone(warnings),
			effects:      map[Effect]bool{},
			replacements: map[string]string{},
			left:         left,
		}
		if err := p.fill(ctx); err != nil {
			return nil, err
		}
		drifted, obstacle := p.irreversibleDrift()
		if len(drifted) == 0 {
			return p, p.judge()
		}
		for _, name := range drifted.Names() {
			left[name] = true
		}
		warnings = append(warnings, fmt.Sprintf("The %s differs from the configured %s through a change outside Terraform, and is left as it is: %s.",
			t.Noun, sentence.List(drifted.Names()), obstacle))
	}
}

func (p *Plan) fill(ctx context.Context) error {
	t := p.resourceType
	p.New = p.Config.clone() // for the timeouts block
	var errs []error
	for _, s := range t.specs {
		p.planValue(s)
		errs = append(errs, p.checkSecret(s))
	}
	if err := Join(errs...); err != nil {
		return err
	}
	p.planRegion()
	t.Tags.plan(p)
	if t.Normalize != nil {
		t.Normalize(p)
	}
	p.planBuiltIn()
	if t.Owner != nil {
		if owner := t.Owner(p); owner != "" {
			p.planInherited(owner)
		}
	}
	for _, s := range t.specs {
		p.planTiming(s)
	}
	if t.Plan != nil {
		if err := t.Plan(ctx, p); err != nil {
			return err
		}
	}
	if !p.Creating() {
		p.leaveWhatNeverChanges()
		p.planUnknownAfter()
	}
	return nil
}

// rulesInForce returns the broken rules that this plan touches.
func (p *Plan) rulesInForce() []brokenRule {
	if p.Replacing() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.broken), func(rule brokenRule) bool {
		touched := p.Creating() || p.Changes(rule.about...)
		return !touched || p.Unknown(rule.awaited()...)
	})
}

func (p *Plan) irreversibleDrift() (drifted Arguments, obstacle string) {
	if p.Creating() {
		return nil, ""
	}
	reasons := p.reasonsToReplace()
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		s := p.resourceType.spec(name)
		if p.resourceType.HoldsData && name != Region.Name && p.New.Known(s) && p.onlyDrifted(s) {
			return Arguments{s}, fmt.Sprintf("%s %s. Update the configuration, or use -replace", name, reasons[name])
		}
	}
	for _, rule := range p.rulesInForce() {
		changing := rule.about.Where(func(s Spec) bool { return p.Changes(s) })
		if !rule.onlyWarns && len(changing.Where(p.onlyDrifted)) == len(changing) {
			return changing, rule.message
		}
	}
	return nil, ""
}

// judge reports the rules that are broken.
func (p *Plan) judge() error {
	var errs []error
	for _, rule := range p.rulesInForce() {
		if rule.onlyWarns {
			p.Warn("%s", rule.message)
		} else {
			errs = append(errs, errors.New(rule.message))
		}
	}
	return Join(errs...)
}

func (p *Plan) changesAnything() bool {
	for name, planned := range p.New.byName {
		if !matches(p.Old.byName[name], planned) {
			return true
		}
	}
	return false
}

func (p *Plan) diagnostics(ctx context.Context) diag.Diagnostics {
	t := p.resourceType
	if p.Creating() {
		return warning("About "+t.labelOfNew(p.meta, p.New, p.warnings), p.warnings)
	}
	name := t.label(p.meta, p.Old)
	reasons := p.reasonsToReplace()
	if len(reasons) == 0 {
		return warning(summaryOfUpdate(name, p.forecast), slices.Concat(p.forecast.Warnings(), p.warnings))
	}

	var sentences []string
	for _, argument := range slices.Sorted(maps.Keys(reasons)) {
		sentences = append(sentences, argument+" "+reasons[argument]+".")
	}
	sentences = append(sentences, p.outlook(ctx)...)
	if t.IfReplaced != "" {
		sentences = append(sentences, t.IfReplaced)
	}
	return warning(replacementSummary+name, sentences)
}

func summaryOfUpdate(name string, forecast impact.Forecast) string {
	if impacts := forecast.Impacts(); len(impacts) > 0 {
		return fmt.Sprintf("Impact %s on %s", impacts[0], name)
	}
	return "About " + name
}
