package resource

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/impact"
)

// Plan is the plan of one object while it is being worked out. By the time that a type's own rules
// see it, New holds what follows from the declarations.
//
// Terraform plans again during the apply, when all values are known. Whatever the first plan gave
// as known must come out the same then, so a rule plans as unknown all that an Unknown may decide.
type Plan struct {
	Change
	Rules

	resourceType *Type
	meta         *Meta
	warnings     []string
	effects      map[Effect]bool
	// replacements holds the reason to replace the object, by argument.
	replacements map[string]string
	// fixed holds the arguments that take a replacement in this plan.
	fixed []Spec
	// left holds the arguments that stay as they are, whatever a rule says.
	left map[string]bool
	// forecast holds the steps of an update. Its impacts are open while an argument that decides them is not known.
	forecast       impact.Forecast
	impactsAreOpen bool
	// inherited holds the new or edited arguments that an owner decides. A new object would get them from it again, so they
	// never cause a replacement.
	inherited []string
	vacancy   Vacancy
}

// Client is for the object's region, for the few rules that must ask AWS.
func (p *Plan) Client() (*conn.Client, error) { return p.meta.Session.Client(regionOf(p.New)) }

// Warn adds a sentence to the plan's one warning.
func (p *Plan) Warn(format string, args ...any) {
	p.warnings = withSentence(p.warnings, format, args...)
}

func (p *Plan) set(s Spec, value cty.Value) {
	if !p.left[s.Name] {
		p.New.byName[s.Name] = value
	}
}

// Set plans values, as in p.Set(port.Is(6379)).
func (p *Plan) Set(fields ...Field) {
	for _, field := range fields {
		p.set(p.resourceType.spec(field.name), field.value)
	}
}

// Keep plans no change for the arguments.
func (p *Plan) Keep(arguments ...Argument) {
	for _, a := range arguments {
		s := p.resourceType.spec(a.Spec().Name)
		p.set(s, p.Old.get(s))
	}
}

// MarkUnknown leaves the arguments to be known after the apply, even if they are configured.
func (p *Plan) MarkUnknown(arguments ...Argument) {
	for _, a := range arguments {
		s := p.resourceType.spec(a.Spec().Name)
		p.set(s, cty.UnknownVal(s.ctyType()))
	}
}

// MayKeep is for arguments that a rule may Keep once all is known. The final plan must fit this one
// to the letter, so they are unknown unless the stored value does.
func (p *Plan) MayKeep(arguments ...Argument) {
	p.MarkUnknown(Arguments(arguments).Where(func(s Spec) bool { return !fitsExactly(p.New.get(s), p.Old.get(s)) })...)
}

// Expect says whether the update may have an effect. What is UnknownAfter it is then unknown.
func (p *Plan) Expect(effect Effect, may bool) { p.effects[effect] = p.effects[effect] || may }

// Expects reports whether the update may have an effect.
func (p *Plan) Expects(effect Effect) bool { return p.effects[effect] }

// Writes reports whether the apply may make a call, if only for tags.
func (p *Plan) Writes() bool {
	return slices.ContainsFunc(p.resourceType.specs, func(s Spec) bool {
		isSent := s.Changes == Now || s.Changes == Window
		return isSent && p.Changes(s)
	})
}

// Fix treats arguments as a Replacement in this plan, for those that are one only on some objects.
func (p *Plan) Fix(arguments ...Argument) {
	for _, a := range arguments {
		p.planFixed(p.resourceType.spec(a.Spec().Name))
	}
}

// Leave keeps an argument that AWS cannot change, and says so. The advice ends the warning.
func (p *Plan) Leave(argument Argument, advice string) {
	s := argument.Spec()
	p.Warn("AWS cannot change the %s of a %s, so it stays as it is%s. %s", s.Name, p.resourceType.Noun, s.quoteIn(p.Old), advice)
	p.Keep(s)
}

// Replace plans a replacement because of an argument that changes. The reason follows its name in
// the warning, as in "cannot go down".
func (p *Plan) Replace(argument Argument, reason string) {
	if !p.Creating() && !p.left[argument.Spec().Name] {
		p.replacements[argument.Spec().Name] = reason
	}
}

// Replacing reports whether the plan, as it stands, replaces the object. Terraform then plans the
// new one in a request of its own, so the rules for an update can be skipped.
func (p *Plan) Replacing() bool { return len(p.reasonsToReplace()) > 0 }

// KeepUnlessEdited is for arguments in which AWS is ahead of the configuration, with no way back in
// place. If none was edited, it keeps them and reports true. The warning may be "".
func (p *Plan) KeepUnlessEdited(warning string, arguments ...Argument) bool {
	if slices.ContainsFunc(arguments, func(a Argument) bool { return p.changesByEdit(a.Spec()) }) {
		return false
	}
	p.Keep(arguments...)
	if warning != "" {
		p.Warn("%s", warning)
	}
	return true
}

func (t *Type) spec(name string) Spec {
	i := slices.IndexFunc(t.specs, func(s Spec) bool { return s.Name == name })
	if i < 0 {
		panic(fmt.Sprintf("%s does not declare %s", t.name, name)) // a mistake in the code, which any test of it shows
	}
	return t.specs[i]
}

// planKey carries a finished plan through the SDK to a CustomizeDiff.
type planKey struct{}

// Expects is Plan.Expects as a condition for customdiff.ComputedIf.
func Expects(effect Effect) customdiff.ResourceConditionFunc {
	return func(ctx context.Context, _ *schema.ResourceDiff, _ any) bool {
		p, ok := ctx.Value(planKey{}).(*Plan)
		return ok && p.Expects(effect)
	}
}

// keepComputed ends a CustomizeDiff, and takes over what that has marked as computed.
func (t *Type) keepComputed(ctx context.Context, diff *schema.ResourceDiff, _ any) error {
	p, ok := ctx.Value(planKey{}).(*Plan)
	if !ok {
		return errNoWrapper
	}
	for _, name := range diff.UpdatedKeys() {
		p.MarkUnknown(t.spec(name))
	}
	return nil
}
