package resource

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"

	"terraform-provider-elasticache/aws/internal/protocol"
)

// This file follows a replacement through Terraform's requests, none of which says that it is part of one:
//
//  1. The plan of the old object. Under -replace it looks like any other, and a tainted object has none.
//  2. The plan of the new one, with no state. It gets the private data of the first, and its warnings are dropped.
//  3. The delete, which gets the private data of the second.
//  4. The plan of the new one again, and its create. They get nothing from before.
//
// With create_before_destroy the fourth comes before the third, and the delete is planned again as a plain one.

// The keys of private data that passes between those requests. It is never stored.
const (
	predecessorKey = "predecessor"
	successorKey   = "successor"
)

// predecessor is a stored object, which may turn out to be replaced.
type predecessor struct {
	// state decodes it again. Holding the values of each object in a large plan would take far more memory.
	state func() Values
	// isPlanned is false between the refresh and the plan, and so stays false for a tainted object.
	isPlanned bool
	history   history
}

// history is what only the first request can tell of a replacement.
type history struct {
	// Changed names the arguments that the plan of the old object changes, and Edited those of them that are known to be edits.
	Changed, Edited []string `json:",omitempty"`
	// HalfMade marks an object that is tainted, and was never applied with success.
	HalfMade bool `json:",omitempty"`
}

// successor is what the plan of a new object tells the delete, if there is one.
type successor struct {
	// Config holds each configured value as MessagePack, which can say that one is not known yet.
	Config map[string][]byte
	// Planned lists the objects that the same plan makes, changes or deletes. The delete may come before that.
	Planned []objectKey `json:",omitempty"`
	History history
}

func (t *Type) noteRefreshed(d *Data) {
	state := d.state
	stored := &predecessor{state: func() Values { return state }, history: history{HalfMade: d.Adopted()}}
	d.meta.ledger.edit(d.keyOf(d.ID()), func(e *entry) { e.stored = stored })
}

// notePlanned ends the first request.
func (p *Plan) notePlanned(req protocol.PlanRequest, changesAnything bool) objectKey {
	reopen := req.ReopenPrior
	stored := &predecessor{state: func() Values { return ValuesOf(reopen()) }, isPlanned: true}
	if changesAnything {
		stored.history = p.history()
	}
	key := p.resourceType.keyOf(p.meta, regionOf(p.Old), ID.In(p.Old))
	p.meta.ledger.edit(key, func(e *entry) {
		e.stored = stored
		if changesAnything && !p.Replacing() {
			e.planned, e.vacancy = p.New, p.vacancy
		}
	})
	return key
}

func (p *Plan) history() history {
	changed := p.resourceType.Arguments.Where(func(s Spec) bool { return s.Use != ReadOnly && p.Changes(s) })
	return history{Changed: changed.Names(), Edited: changed.Where(func(s Spec) bool { return p.Edited(s) }).Names()}
}

// outlook gives the warning of a plan that replaces, since that of the second request would be dropped. The second
// gives the errors: it sees the configuration without ignore_changes, as the create will.
func (p *Plan) outlook(ctx context.Context) []string {
	t := p.resourceType
	fresh, err := t.workOut(ctx, p.meta, Change{Config: p.Config, memory: recall(nil)})
	if err != nil {
		return nil
	}
	s := t.newSuccession(p.meta, forewarning, p.Old, fresh.configToKeep(), p.history())
	s.check(ctx)
	return slices.Concat(s.sentences(), fresh.warnings)
}

// configToKeep is what the create will go by, without secrets, and without what an owner decides.
func (p *Plan) configToKeep() Values {
	kept := Block(Region.AsIn(p.New))
	for _, s := range p.resourceType.specs {
		value := p.Config.get(s)
		protects := slices.Contains(p.resourceType.Protections.Names(), s.Name) && !isZero(value)
		switch {
		case s.isLeftOut(value), slices.Contains(p.inherited, s.Name) && !protects:
		case s.holdsSecret():
			kept.byName[s.Name] = cty.UnknownVal(s.ctyType())
		default:
			kept.byName[s.Name] = value
		}
	}
	return kept
}

// succeed ends the plan of a new object, which may be to take the place of another.
func (p *Plan) succeed(ctx context.Context, from protocol.Private, result *protocol.PlanResult) {
	t, config := p.resourceType, p.configToKeep()
	key := t.keyOf(p.meta, regionOf(config), t.plannedID(config))
	var own entry
	if key.ID != "" {
		own = p.meta.ledger.edit(key, func(e *entry) { e.planned, e.isNew = config, true })
	}

	var oldKey objectKey
	from.Get(predecessorKey, &oldKey)
	isTainted := oldKey.ID == "" && own.stored != nil && !own.stored.isPlanned
	if isTainted {
		oldKey = key
	}
	old := p.meta.ledger.get(oldKey).stored
	if old == nil {
		p.adviseOnCreate(ctx, config)
		result.Diagnostics = p.diagnostics(ctx)
		// It may yet follow an object that is tainted, and that has another id or was not refreshed.
		result.Private.Put(successorKey, successor{Config: t.pack(config), Planned: t.plannedAmongNamed(p.meta, config)})
		return
	}

	s := t.newSuccession(p.meta, planning, old.state(), config, old.history)
	s.claimant = "the replacement of " + t.label(p.meta, s.Old)
	s.noteDeletion(oldKey)
	s.check(ctx)
	result.Private.Put(successorKey, successor{Config: t.pack(config), Planned: s.planned, History: old.history})
	if isTainted {
		sentences := slices.Concat([]string{"It is tainted."}, s.sentences(), p.warnings)
		result.Diagnostics = warning(replacementSummary+t.label(p.meta, s.Old), sentences)
	}
	if err := s.refusal(); err != nil {
		result.Diagnostics = t.diagnose(p.Change, ID.In(s.Old), "replace", err)
	}
}

const replacementSummary = "This plan replaces "

func (s *Succession) noteDeletion(key objectKey) {
	t := s.resourceType
	mayKeepID := s.KeepsID() || !s.New.Known(t.Identity...)
	// What refers to an id that stays need not go too, unless it is part of the data that does.
	takesDependants := !s.KeepsID() || t.HoldsData
	e := s.meta.ledger.edit(key, func(e *entry) {
		e.successor, e.takesDependants = s.New, takesDependants
		e.isDeleted = e.isDeleted || !mayKeepID
	})
	s.Refuse(e.isLost() && e.neededBy != "", "%s", stillNeeded(e))
}

const keepOrRename = "Name another, or keep it: in the configuration, or through a removed block with destroy = false."

func stillNeeded(e entry) string {
	return fmt.Sprintf("This plan deletes it, but %s needs it. %s", e.neededBy, keepOrRename)
}

func (t *Type) plannedAmongNamed(meta *Meta, config Values) (keys []objectKey) {
	for _, s := range t.specs {
		for _, id := range s.idsIn(config) {
			key := meta.Types[s.Refers].keyOf(meta, regionOf(config), id)
			if meta.ledger.get(key).planned.Exists() {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// idsIn gives the known ids that an argument Refers to.
func (s Spec) idsIn(values Values) []string {
	switch {
	case s.Refers == "" || !values.Has(s):
		return nil
	case s.kind == stringsKind:
		return decode[[]string](s.standard(values.get(s)))
	case !values.Known(s):
		return nil
	}
	return []string{decode[string](s.standard(values.get(s)))}
}

// successionOf tells a delete that is part of a replacement from one that is not, for which it gives nil.
func (t *Type) successionOf(d *Data, private protocol.Private) (*Succession, error) {
	var next successor
	if private.Get(successorKey, &next); next.Config != nil {
		config, err := t.unpack(next.Config)
		s := t.newSuccession(d.meta, deleting, d.Old, config, next.History)
		s.planned = next.Planned
		return s, err
	}
	// No other delete is planned during the apply.
	if d.meta.ledger.get(d.keyOf(d.ID())).isDeleted {
		return t.afterCreate(d.meta, d.Change), nil
	}
	return nil, nil
}

// afterCreate is the Succession of an object that create_before_destroy has set aside. Nothing says which of the
// new objects took its place, so it goes by what they all agree on, or by state if an earlier apply made that one.
func (t *Type) afterCreate(meta *Meta, old Change) *Succession {
	config := meta.ledger.createdOf(t)
	if !config.Exists() {
		config = t.safeguardsIn(old.Old)
	}
	return t.newSuccession(meta, clearingAway, old.Old, config, history{HalfMade: old.Adopted()})
}

func (t *Type) pack(config Values) map[string][]byte {
	packed := make(map[string][]byte, len(config.byName))
	for name, value := range config.byName {
		packed[name], _ = msgpack.Marshal(value, t.spec(name).ctyType()) // it came in that form
	}
	return packed
}

func (t *Type) unpack(packed map[string][]byte) (config Values, err error) {
	config = Block()
	for name, encoded := range packed {
		if config.byName[name], err = msgpack.Unmarshal(encoded, t.spec(name).ctyType()); err != nil {
			return Block(), fmt.Errorf("reading %s from the plan: %w", name, err)
		}
	}
	return config, nil
}
