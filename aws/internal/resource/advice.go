package resource

import (
	"context"
	"slices"
)

// This file lends the checks of a Succession to plans that delete nothing. There they only warn, since what an argument
// names may yet be made or changed before the apply needs it. A plan that names no other object makes no call for them.

// OnlyAdvises reports whether the checks are for a plain create or an update.
func (s *Succession) OnlyAdvises() bool { return s.stage == advising }

func (p *Plan) adviseOnCreate(ctx context.Context, config Values) {
	if t := p.resourceType; t.ChecksCreates {
		p.advise(ctx, t.newSuccession(p.meta, advising, Values{}, config, history{}), t.specs, t.CheckSuccessor)
	}
}

func (p *Plan) adviseOnUpdate(ctx context.Context) {
	if t := p.resourceType; t.CheckUpdate != nil {
		p.advise(ctx, t.newSuccession(p.meta, advising, p.Old, p.New, p.history()), nil, t.CheckUpdate)
	}
}

func (p *Plan) advise(ctx context.Context, s *Succession, naming []Spec, check func(context.Context, *Succession)) {
	// Terraform plans again during the apply, when AWS's own answer is about to come.
	if p.meta.ledger.isApplying.Load() || !s.New.Known(Region) || !s.connect() {
		return
	}
	ctx, cancel := context.WithTimeout(p.meta.listings.Refresh(ctx), askWithin)
	defer cancel()
	s.checkNamed(ctx, naming, check)
	for _, refusal := range s.refusals {
		p.Warn("As things stand, AWS will refuse this: %s", refusal)
	}
	p.warnings = slices.Concat(p.warnings, s.warnings)
}
