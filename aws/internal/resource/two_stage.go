package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// This file is for an object whose create makes it out of another, and so cannot give it all that is configured.
// An ordinary update then takes it the rest of the way.

// Rely returns an object that a new one needs, or values that do not exist if nothing is known of it yet. It fails if
// the object will not be there.
func (p *Plan) Rely(ctx context.Context, by Argument, typeName, id string) (Values, error) {
	t := p.resourceType
	s := t.newSuccession(p.meta, planning, Values{}, p.configToKeep(), history{})
	s.claimant = fmt.Sprintf("%s of %s", by.Spec().Name, t.labelOfNew(p.meta, p.New, nil))
	var found Values
	if s.New.Known(Region) && s.connect() {
		found = s.Need(ctx, by, typeName, id)
	}
	for _, unchecked := range s.unchecked {
		p.Warn("%s", unchecked)
	}
	if len(s.refusals) > 0 {
		return Values{}, errors.New(strings.Join(s.refusals, "\n"))
	}
	return found, nil
}

// Rehearse plans that update from how the object will start, with some arguments set otherwise. Its steps and its
// warnings become those of this plan. If the start does not exist, they are not known yet.
func (p *Plan) Rehearse(ctx context.Context, start Values, overrides ...Field) error {
	if !start.Exists() {
		p.impactsAreOpen = true
		return nil
	}
	t := p.resourceType
	state := t.emptyState()
	for _, s := range t.specs {
		if value := start.get(s); !value.IsNull() {
			state.byName[s.Name] = s.conform(value)
		}
	}
	update, err := t.planRest(ctx, p.meta, Change{Old: state, Config: p.Config.With(overrides...), memory: recall(nil)})
	if err != nil {
		return err
	}
	p.forecast, p.impactsAreOpen = update.forecast, update.stepsAreOpen()
	p.warnings = slices.Concat(p.warnings, update.forecast.Warnings(), update.warnings)
	return nil
}

// planRest takes all that is configured for an edit, so that no difference is left as drift.
func (t *Type) planRest(ctx context.Context, meta *Meta, change Change) (*Plan, error) {
	change.memory.applied = map[string]string{everyArgument: ""}
	for _, s := range t.specs {
		if s.Changes == CreateOnly {
			change.Old.byName[s.Name] = change.Config.get(s)
		}
	}
	p, err := t.workOut(ctx, meta, change)
	if err != nil {
		return nil, err
	}
	var errs []error
	reasons := p.reasonsToReplace()
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		start := t.spec(name).brief(change.Old.get(t.spec(name)))
		errs = append(errs, fmt.Errorf("%s starts as %s, and %s; configure it so", name, start, reasons[name]))
	}
	return p, Join(errs...)
}

// GoOn makes that update, in a create that has set the id.
func (d *Data) GoOn(ctx context.Context, overrides ...Field) error {
	t := d.meta.Types[d.typeName]
	empty := t.emptyState()
	reading := t.newData(d.meta, Change{Old: empty, New: empty, memory: d.memory})
	reading.mode, reading.Client = importing, d.Client
	reading.SetID(d.ID())
	if err := t.read(ctx, reading); err != nil {
		return err
	}
	p, err := t.planRest(ctx, d.meta, Change{Old: ValuesOf(reading.result()), Config: d.Config.With(overrides...), memory: d.memory})
	if err != nil {
		return err
	}
	update := t.newData(d.meta, p.Change)
	update.Client, update.allowance = d.Client, p.forecast.Allowance()
	return t.updateAndRead(ctx, update)
}
