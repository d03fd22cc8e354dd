package resource

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// This file gives the checks of a Succession the other objects, as they will be when the create needs them: as the same
// plan has them, or else as AWS does.

// sighting is what is known of an object. Its values do not exist unless there is something to go by.
type sighting struct {
	Values
	// isAbsent is set only if that is sure, and isLost if the plan is the cause.
	isAbsent, isLost bool
}

// Named returns the objects that an argument Refers to, as far as anything is known of them.
func (s *Succession) Named(ctx context.Context, argument Argument) (named []Values) {
	spec := argument.Spec()
	for _, id := range spec.idsIn(s.New) {
		if found := s.Need(ctx, spec, spec.Refers, id); found.Exists() {
			named = append(named, found)
		}
	}
	return named
}

// Need refuses the replacement if an object that an argument names will not be there.
func (s *Succession) Need(ctx context.Context, by Argument, typeName, id string) Values {
	t := s.meta.Types[typeName]
	key := t.keyOf(s.meta, s.Client.Region, id)
	if s.claimant != "" {
		s.meta.ledger.edit(key, func(e *entry) { e.neededBy = s.claimant })
	}

	found := s.sight(ctx, t, id)
	names := fmt.Sprintf("%s names the %s %q", by.Spec().Name, t.Noun, id)
	switch {
	case found.isLost:
		s.Refuse(true, "%s, which this plan deletes. %s", names, keepOrRename)
	case found.isAbsent && t.BuiltIn != nil && t.BuiltIn.Is(id): // AWS may make it on first use
		s.Warn(true, "%s, which AWS does not show in %s. It may refuse the create.", names, s.Client.Region)
	case found.isAbsent:
		s.Refuse(true, "%s, which does not exist in %s. Correct it. If this plan makes it through another provider block, "+
			"refer to its id, or apply it first.", names, s.Client.Region)
	}
	return found.Values
}

// Peek is Need for an object that may be absent.
func (s *Succession) Peek(ctx context.Context, typeName, id string) (found Values, isAbsent bool) {
	seen := s.sight(ctx, s.meta.Types[typeName], id)
	return seen.Values, seen.isAbsent
}

func (s *Succession) sight(ctx context.Context, t *Type, id string) sighting {
	key := t.keyOf(s.meta, s.Client.Region, id)
	if earlier, wasSeen := s.seen[key]; wasSeen {
		return earlier
	}
	s.seen[key] = sighting{} // ends a circle of new objects that name each other
	switch {
	case s.stage != deleting:
		s.seen[key] = s.sightInPlan(ctx, t, key, id)
	case !slices.Contains(s.planned, key):
		s.seen[key] = s.sightInAWS(ctx, t, id)
	}
	return s.seen[key]
}

func (s *Succession) sightInPlan(ctx context.Context, t *Type, key objectKey, id string) sighting {
	isPlanned := func(e entry) bool { return e.planned.Exists() }
	e := s.meta.ledger.get(key)
	if !isPlanned(e) {
		found := sighting{isAbsent: true, isLost: true}
		if !e.isLost() {
			found = s.sightInAWS(ctx, t, id)
		}
		if !found.isAbsent || s.stage <= forewarning {
			return found
		}
		if e = s.meta.ledger.await(ctx, key, isPlanned); !isPlanned(e) {
			return found
		}
	}
	s.planned = append(s.planned, key)
	if e.isNew && e.stored == nil && !s.OnlyAdvises() { // one that replaces another has checks of its own
		s.checkPrerequisite(ctx, t, id, e.planned)
	}
	return sighting{Values: e.planned.With(ID.Is(id))}
}

// checkPrerequisite checks the create of a new object, which may well come after the delete that relies on it.
func (s *Succession) checkPrerequisite(ctx context.Context, t *Type, id string, config Values) {
	own := t.newSuccession(s.meta, s.stage, Values{}, config, history{})
	own.findings, own.claimant = s.findings, s.claimant
	earlier := len(s.refusals)
	own.check(ctx)
	for i, refusal := range s.refusals[earlier:] {
		s.refusals[earlier+i] = fmt.Sprintf("It needs the new %s %q, whose create would fail: %s", t.Noun, id, refusal)
	}
}

func (s *Succession) sightInAWS(ctx context.Context, t *Type, id string) sighting {
	read := t.inspectOnce
	if s.stage == deleting {
		read = t.inspect
	}
	switch values, err := read(ctx, s.meta, s.Client, id); {
	case find.IsNotFound(err):
		return sighting{isAbsent: true}
	case s.Answered(fmt.Sprintf("the %s %q", t.Noun, id), err):
		return sighting{Values: values}
	}
	return sighting{}
}

// inspectOnce shares one read among all the checks of a plan.
func (t *Type) inspectOnce(ctx context.Context, meta *Meta, c *conn.Client, id string) (Values, error) {
	once := sync.OnceValues(func() (Values, error) { return t.inspect(ctx, meta, c, id) })
	return meta.ledger.edit(t.keyOf(meta, c.Region, id), func(e *entry) {
		if e.live == nil {
			e.live = once
		}
	}).live()
}

// inspect reads an object that need not be in state. One that is being deleted counts as gone.
func (t *Type) inspect(ctx context.Context, meta *Meta, c *conn.Client, id string) (Values, error) {
	empty := t.emptyState()
	d := t.newData(meta, Change{Old: empty, New: empty, memory: recall(nil)})
	d.mode, d.Client = inspecting, c
	d.SetID(id)
	err := t.Read(find.Staying(ctx), d)
	return d.state, err
}

// Reveal is Store for what a type does not declare, and only the checks of a Succession want to know.
func (d *Data) Reveal(fields ...Field) {
	if d.mode == inspecting {
		d.state = d.state.With(fields...)
	}
}

func (s *Succession) checkFree(ctx context.Context, id string) {
	t := s.resourceType
	if s.sightInAWS(ctx, t, id).Exists() && s.Stays(ctx, id) {
		s.Refuse(true, "%s: the %s %q exists already in %s. Choose another, or import that one.",
			sentence.List(t.Identity.Names()), t.Noun, id, s.Client.Region)
	}
}

// Stays reports whether an object of the same type, which is in the way of the new one, outlasts this plan.
func (s *Succession) Stays(ctx context.Context, id string) bool {
	key := s.resourceType.keyOf(s.meta, s.Client.Region, id)
	switch {
	case key == s.resourceType.keyOf(s.meta, regionOf(s.Old), ID.In(s.Old)), s.stage == forewarning:
		return false
	case s.stage == deleting:
		return !slices.Contains(s.planned, key)
	case s.meta.ledger.await(ctx, key, func(e entry) bool { return e.isDeleted }).isDeleted:
		s.planned = append(s.planned, key)
		return false
	}
	return true
}
