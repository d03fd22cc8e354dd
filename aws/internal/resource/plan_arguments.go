package resource

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/sentence"
)

// This file holds what follows from a declaration in a plan.

// planValue plans an argument as configured, or as it is where the configuration means the same.
func (p *Plan) planValue(s Spec) {
	old, wanted := p.Old.get(s), p.Config.get(s)
	if s.Use == Defaulted && s.isLeftOut(wanted) {
		if staysEmpty := !wanted.IsNull() && !old.IsNull() && s.Same(old, wanted); !staysEmpty {
			wanted = s.defaultValue()
		}
	}
	isLeftOpen := s.Use == Filled && s.isLeftOut(wanted)
	leftToAWS := s.Use == ReadOnly || isLeftOpen

	switch {
	case s.WriteOnly:
		wanted = cty.NullVal(s.ctyType())
	case p.Creating() && leftToAWS:
		wanted = cty.UnknownVal(s.ctyType())
	case p.Creating():
	case leftToAWS:
		p.warnIfEmptied(s)
		wanted = old
	case p.left[s.Name], reflect.DeepEqual(old, wanted), s.Same(old, wanted):
		wanted = old
	case s.mayTurnOutRespelled(wanted, old):
		wanted = cty.UnknownVal(s.ctyType())
	}
	p.New.byName[s.Name] = wanted
}

func (s Spec) defaultValue() cty.Value {
	switch value := s.defaultOrZero().(type) {
	case bool:
		return cty.BoolVal(value)
	case int:
		return cty.NumberIntVal(int64(value))
	default:
		return cty.StringVal(fmt.Sprint(value))
	}
}

// mayTurnOutRespelled reports a partly known value that may prove to be the old one in another
// spelling. The final plan would keep the old one, and so contradict the part that was known.
func (s Spec) mayTurnOutRespelled(partial, old cty.Value) bool {
	if partial.IsWhollyKnown() {
		return false
	}
	isSpeltOtherwise := s.AnyOrder || !mayBecome(partial, old)
	return isSpeltOtherwise && mayBecome(s.standard(partial), s.standard(old))
}

func (p *Plan) warnIfEmptied(s Spec) {
	_, wasWritten := p.memory.applied[s.Name]
	newlyEmpty := !p.Config.get(s).IsNull() && !wasWritten
	isEmptied := p.Dropped(s) || newlyEmpty
	if s.IfEmptied != "" && p.Old.NonZero(s) && isEmptied {
		p.Warn("%s %s", s.Name, s.IfEmptied)
	}
}

// checkSecret is the validation of a secret that is about to be sent.
func (p *Plan) checkSecret(s Spec) error {
	if !s.Secret || s.kind != stringKind {
		return nil
	}
	if isSent := s.WriteOnly || p.Changes(s); !isSent {
		return nil
	}
	if err := s.checkText(decode[string](p.Config.get(s))); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	return nil
}

// planInherited plans the arguments that an owner decides. Only an edit to a value that the object
// does not have is worth a word.
func (p *Plan) planInherited(owner Owner) {
	var idle []string
	for _, s := range p.resourceType.specs {
		differs := p.Creating() || p.Changes(s)
		switch {
		case !slices.Contains(s.DecidedBy, owner) || !differs:
		case p.Creating():
			if p.Configured(s) {
				idle, p.inherited = append(idle, s.Name), append(p.inherited, s.Name)
			}
			p.MarkUnknown(s)
		case p.Unknown(s):
			p.Warn("%s is not known yet, and is decided by %s, so this plan leaves it.", s.Name, owner)
			p.Keep(s)
		case p.changesByEdit(s) && s.EditedWithOwner:
			p.Warn("%s is decided by %s: it follows the same edit there, as when one variable feeds both, and otherwise has no effect.",
				s.Name, owner)
			p.Keep(s)
		case p.changesByEdit(s):
			p.inherited = append(p.inherited, s.Name)
			p.About(s).Refuse(true, "%s is decided by %s; change it there", s.Name, owner)
		default:
			// A new argument may name the value that the owner has since changed. And before the first apply, an
			// edit cannot be told from an inherited change.
			mayBeEdit := !p.WasConfigured(s)
			if p.Adopted() {
				mayBeEdit = !p.onlyDrifted(s)
			}
			if p.Configured(s) && mayBeEdit {
				idle = append(idle, s.Name)
			}
			p.Keep(s)
		}
	}
	if len(idle) > 0 {
		p.Warn("What is configured for %s has no effect: it is decided by %s.", sentence.List(idle), owner)
	}
}

// planTiming plans what an edit takes.
func (p *Plan) planTiming(s Spec) {
	if p.Creating() || !p.Changes(s) {
		return
	}
	switch s.Changes {
	case Replacement:
		p.planFixed(s)
	case CreateOnly:
		p.planCreateOnly(s)
	}
}

// leaveWhatNeverChanges comes after the type's own rules, which may find that a difference means nothing.
func (p *Plan) leaveWhatNeverChanges() {
	for _, s := range p.resourceType.specs {
		if s.Changes != Never || !p.Changes(s) {
			continue
		}
		if p.Unknown(s) {
			p.Warn("%s is not known yet. AWS cannot change it, so it stays as it is%s.", s.Name, s.quoteIn(p.Old))
		} else if p.Configured(s) || p.Dropped(s) {
			p.Leave(s, "It takes -replace to act on the new one.")
		}
		p.Keep(s)
	}
}

// quoteIn gives a text as an aside for a message, and "" for any other value.
func (s Spec) quoteIn(v Values) string {
	if s.kind != stringKind || s.Secret {
		return ""
	}
	return fmt.Sprintf(" (%q)", decode[string](v.get(s)))
}

func (p *Plan) planCreateOnly(s Spec) {
	switch {
	case !p.New.NonZero(s):
	case !p.Old.NonZero(s):
		p.Warn("%s is used only at creation, so adding it changes nothing in AWS. It takes -replace to act on it.", s.Name)
	default:
		p.planFixed(s)
	}
}

// planFixed plans an argument that AWS cannot change. Only a value that is known to differ replaces
// the object.
func (p *Plan) planFixed(s Spec) {
	neverRead := s.Use == Filled && p.Old.get(s).IsNull() && p.resourceType.isIncomplete(p.Old)
	switch {
	case p.Creating() || !p.Changes(s):
	case s.Use == Filled && !p.New.Has(s): // only a rule plans that, and has a way to do it
	case neverRead:
		p.Keep(s)
	case p.New.Known(s):
		p.fixed = append(p.fixed, s)
	case s.Link:
		p.Replace(s, "is not known yet, and cannot be changed in place")
	case s.Refers != "" && p.refersToReplaced(s):
		p.Replace(s, "names an object that this plan replaces, and cannot be changed in place")
	case p.mayTurnOutTheSame(s):
		p.Warn("%s is not known yet, and cannot be changed in place, so this plan leaves it. If it turns out to differ, the next "+
			`plan shows a replacement, and this apply may stop at this resource with "inconsistent final plan".`, s.Name)
		p.Keep(s)
	default: // the part that is known differs already
		p.fixed = append(p.fixed, s)
	}
}

// mayTurnOutTheSame is for a value that is not wholly known. Where AWS has a value that state does
// not hold, there is nothing for the known part to differ from.
func (p *Plan) mayTurnOutTheSame(s Spec) bool {
	isNotStored := s.Use == Filled && !p.Old.Has(s)
	return isNotStored || mayBecome(s.standard(p.New.get(s)), s.standard(p.Old.get(s)))
}

// refersToReplaced can tell because Terraform plans an object after those that it refers to.
func (p *Plan) refersToReplaced(s Spec) bool {
	return slices.ContainsFunc(s.idsIn(p.Old), func(id string) bool {
		return p.meta.ledger.get(p.meta.Types[s.Refers].keyOf(p.meta, regionOf(p.Old), id)).takesDependants
	})
}

// reasonsToReplace gives the reason for each argument. A type's rule may have kept a fixed one since.
func (p *Plan) reasonsToReplace() map[string]string {
	reasons := map[string]string{}
	for _, s := range p.fixed {
		if p.Changes(s) {
			reasons[s.Name] = cmp.Or(s.Because, "cannot be changed in place")
		}
	}
	for name, reason := range p.replacements {
		reasons[name] = reason
	}
	for _, name := range p.inherited {
		delete(reasons, name)
	}
	return reasons
}

// planUnknownAfter marks what the update may change. One value that turns unknown does not make
// another so: a declaration names its causes itself.
func (p *Plan) planUnknownAfter() {
	isInPlan := func(cause Cause) bool { return cause.isIn(p) }
	p.MarkUnknown(p.resourceType.Arguments.Where(func(s Spec) bool {
		return !p.Configured(s) && slices.ContainsFunc(s.UnknownAfter, isInPlan)
	})...)
}
