package resource

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/impact"
)

// This file shows what an update does in its plan, and holds the apply to that.

// The attributes of a type that ShowsChanges.
var (
	ChangeSteps = &Strings{
		Name:    "change_steps",
		Doc:     "The steps of the update being planned, in order, and afterwards of the last one. Each says whether it happens now or at the window.",
		Use:     ReadOnly,
		Ordered: true,
	}
	ChangeImpacts = &Strings{
		Name: "change_impacts",
		Doc: "What the update in `change_steps` may do to clients, as words such as `interruption` and `data-loss`. It is empty for a harmless edit. " +
			"See [Reviewing a plan](../guides/reviewing.html.markdown).",
		Use: ReadOnly,
	}
)

// allowanceKey carries what a plan showed to its apply, in private data. It is never stored.
const allowanceKey = "allowance"

// Foresee gives the steps of an update, but for its tags. Their impacts are not known while one of
// the deciding arguments is not.
//
// Terraform plans again during the apply, and what was known must come out the same. So the steps
// must follow from state and configuration, and not from anything in AWS that can change meanwhile.
func (p *Plan) Foresee(forecast impact.Forecast, deciding ...Argument) {
	p.forecast = forecast
	p.impactsAreOpen = p.Unknown(deciding...)
}

// showForecast is for a plan that has something to apply.
func (p *Plan) showForecast() {
	if !p.resourceType.ShowsChanges {
		return
	}
	forecast := p.forecast
	if !p.Creating() && p.writesTags() {
		forecast = append(slices.Clip(forecast), impact.Step{Does: "change the tags"})
	}
	p.showOutcome(ChangeSteps, forecast.Steps(), p.stepsAreOpen())
	p.showOutcome(ChangeImpacts, forecast.Impacts(), p.impactsAreOpen)
}

// showOutcome allows for a plan that only has unknown values to change. If they turn out as they were
// there is no update, and the attribute goes on describing the last one.
func (p *Plan) showOutcome(attribute *Strings, value []string, isOpen bool) {
	s := attribute.Spec()
	planned := encode(s, value)
	mayStayAsItIs := !p.Creating() && !p.surelyUpdates() && !planned.RawEquals(p.Old.get(s))
	if isOpen || mayStayAsItIs {
		planned = cty.UnknownVal(s.ctyType())
	}
	p.New.byName[s.Name] = planned
}

func (p *Plan) stepsAreOpen() bool {
	if p.Creating() {
		return p.impactsAreOpen
	}
	isSent := func(s Spec) bool { return s.Changes == Now || s.Changes == Window }
	return p.impactsAreOpen || p.Unknown(p.resourceType.Arguments.Where(isSent)...) || !p.New.Known(TagsAll)
}

func (p *Plan) surelyUpdates() bool {
	if p.Config.object().IsWhollyKnown() && p.New.Known(TagsAll) {
		return true
	}
	for name, planned := range p.New.byName {
		isOutcome := name == ChangeSteps.Name || name == ChangeImpacts.Name
		if !isOutcome && planned.IsWhollyKnown() && !equivalent(planned, p.Old.byName[name]) {
			return true
		}
	}
	return false
}

// Allow is the converge.Object.Guard of every update. It takes the steps that remain for the object
// as it now is, and fails if they do more than the plan showed.
func (d *Data) Allow(remaining impact.Forecast) error {
	if excess := remaining.Beyond(d.allowance); len(excess) > 0 && !d.Creating() {
		return &stalePlan{excess: excess}
	}
	return nil
}

// Spend notes a step that AWS has accepted, for an update that might come to take the same one again.
func (d *Data) Spend(step impact.Step) { d.allowance.Spend(step) }

// stalePlan is the error of an apply that would do more than its plan showed.
type stalePlan struct {
	excess impact.Forecast
	// changes says how the object differs from what the plan found. It is known once that has been read again.
	changes []string
}

func (e *stalePlan) Error() string {
	lines := []string{"It has changed since the plan was made, and going on would do more than the plan showed:"}
	for _, step := range e.excess {
		lines = append(lines, "  "+step.Explained())
	}
	if len(e.changes) > 0 {
		lines = append(lines, "What changed:", "  "+strings.Join(e.changes, "\n  "))
	}
	return strings.Join(append(lines, "None of that was done. Plan again, and review the new plan."), "\n")
}

// changesSince lists where an object is now neither as the plan found it, nor as the plan has it.
func changesSince(plan Change, now Values, specs []Spec) (changes []string) {
	for _, s := range specs {
		before, after := plan.Old.get(s), now.get(s)
		isExpected := s.Same(after, before) || s.Same(after, plan.New.get(s))
		switch {
		case isExpected || s.Secret:
		case s.kind == blocksKind || len(s.brief(before)+s.brief(after)) > longestDifference:
			changes = append(changes, s.Name+" differs")
		default:
			changes = append(changes, fmt.Sprintf("%s was %s, and is now %s", s.Name, s.brief(before), s.brief(after)))
		}
	}
	return changes
}

// longestDifference keeps the ids of hundreds of nodes out of a message.
const longestDifference = 200

// brief writes a value that is no block for a message.
func (s Spec) brief(value cty.Value) string {
	switch s.kind {
	case boolKind:
		return fmt.Sprint(decode[bool](value))
	case intKind, floatKind:
		return fmt.Sprint(decode[float64](value))
	}
	return cmp.Or(strings.Trim(fingerprintOf(value), "()"), "empty")
}
