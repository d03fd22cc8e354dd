package core

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
)

// Plan is `terraform plan`. It leaves the state as it is.
func (tf *Terraform) Plan(ctx context.Context, source string, mode Mode) *Plan {
	plan := &Plan{Changes: map[string]Change{}, Drift: map[string]Change{}, mode: mode}
	cfg, err := parse(source)
	if err != nil {
		plan.Diagnostics = Diagnostics{{Severity: Error, Text: err.Error()}}
		return plan
	}
	p := &planner{command: tf.begin(ctx, cfg, tf.State), plan: plan, validated: map[string]cty.Value{}}
	defer p.end()
	p.hideUnknowns = source != tf.appliedSource && mode == Normal
	if p.validateAll() && p.configureProviders() && p.walk(p.graph()) && mode == Destroy {
		each(maps.Clone(p.state), p.planDelete)
	}
	plan.config, plan.refreshed, plan.Outputs, plan.Diagnostics = cfg, p.state, p.outputs(), p.diagnostics
	return plan
}

type planner struct {
	*command
	plan *Plan
	// validated holds each block's configuration as validateAll saw it.
	validated map[string]cty.Value
}

// validateAll is `terraform validate`: the provider is not configured, and every reference is unknown.
func (p *planner) validateAll() bool {
	ok := true
	for _, address := range p.config.order {
		b := p.config.blocks[address]
		if b.kind == valueBlock {
			continue
		}
		s := p.schemaOf(b)
		if s == nil {
			return p.fail(address, fmt.Errorf("the provider does not support %s", b.typeName))
		}
		for _, path := range b.ignored {
			if s.spec[path[0]] == nil {
				return p.fail(address, fmt.Errorf("ignore_changes: no argument is named %s", path[0]))
			}
		}
		config, decoded := p.decodeBody(address, b, s, repetition{"count": cty.DynamicVal, "each": cty.DynamicVal})
		ok = decoded && p.validate(address, b, config) && ok
		p.validated[address] = config
	}
	return ok
}

func (p *planner) graph() graph {
	g := graph{}
	for address, b := range p.config.blocks {
		g[address] = &task{after: b.references, run: func() bool {
			return p.evaluateBlock(b, func(instance string, config cty.Value) (cty.Value, bool) {
				if !config.RawEquals(p.validated[address]) && !p.validate(instance, b, config) {
					return cty.NilVal, false
				}
				if b.kind == dataBlock {
					return p.planData(instance, b, config)
				}
				return p.planResource(instance, b, config)
			}) && p.planOrphans(address)
		}}
	}
	for instance := range p.state {
		if address := blockAddress(instance); g[address] == nil {
			g[address] = &task{run: func() bool { return p.planOrphans(address) }}
		}
	}
	return g
}

func (p *planner) record(changes map[string]Change, address string, change Change) {
	p.mu.Lock()
	defer p.mu.Unlock()
	changes[address] = change
}

// planOrphans plans the deletion of a block's stored instances that the configuration no longer has.
func (p *planner) planOrphans(block string) bool {
	orphans := State{}
	p.mu.Lock()
	for address, object := range p.state {
		if _, planned := p.plan.Changes[address]; !planned && blockAddress(address) == block {
			orphans[address] = object
		}
	}
	p.mu.Unlock()
	return each(orphans, func(address string, object Object) bool {
		defer p.acquire()()
		object, ok := p.refresh(address, object)
		if !ok {
			return false
		}
		return object.Value.IsNull() || p.plan.mode != Normal || p.planDelete(address, object)
	})
}

func (p *planner) refresh(address string, stored Object) (Object, bool) {
	upgraded, ok := p.upgrade(address, stored)
	if !ok {
		return stored, false
	}
	if p.tf.SkipRefresh {
		p.store(address, upgraded)
		return upgraded, true
	}
	object, ok := p.read(address, upgraded)
	if !ok {
		return stored, false
	}
	p.store(address, object)
	switch drift := (Change{Action: Update, Before: upgraded.Value, After: object.Value}); {
	case object.Value.IsNull():
		drift.Action = Delete
		p.record(p.plan.Drift, address, drift)
	case !object.Value.RawEquals(upgraded.Value):
		p.record(p.plan.Drift, address, drift)
	}
	return object, true
}

func (p *planner) planResource(address string, b *block, config cty.Value) (cty.Value, bool) {
	s := p.schemaOf(b)
	prior := Object{Value: s.null()}
	if stored, exists := p.stored(address); exists {
		stored.providerAlias, stored.createBeforeDestroy = b.providerAlias, b.createBeforeDestroy
		var ok bool
		if prior, ok = p.refresh(address, stored); !ok {
			return cty.NilVal, false
		}
	}
	if p.plan.mode != Normal {
		p.record(p.plan.Changes, address, Change{Action: NoOp, Before: prior.Value, After: prior.Value})
		if prior.Value.IsNull() {
			return cty.UnknownVal(s.objectType), true
		}
		return prior.Value, true
	}
	change, _, ok := p.planChange(address, b, prior, config)
	if ok {
		p.record(p.plan.Changes, address, change)
	}
	return change.After, ok
}

// planData reads a data source now, unless it must wait for a value or for a change to a resource that it names.
func (p *planner) planData(address string, b *block, config cty.Value) (cty.Value, bool) {
	s, waits := p.schemaOf(b), !config.IsWhollyKnown()
	p.mu.Lock()
	for other, change := range p.plan.Changes {
		if change.Action != NoOp && slices.Contains(b.references, blockAddress(other)) {
			waits = true
		}
	}
	p.mu.Unlock()
	if waits {
		p.record(p.plan.Changes, address, Change{Action: Read, Before: s.null(), After: s.unread(config)})
		return s.unread(config), true
	}
	value, ok := p.readData(address, b, config)
	if ok {
		p.record(p.plan.Changes, address, Change{Action: NoOp, Before: value, After: value})
	}
	return value, ok
}

func (p *planner) planDelete(address string, object Object) bool {
	s := p.tf.Schemas.resources[object.Type]
	change := Change{Action: Delete, Before: object.Value, After: s.null(), private: object.Private}
	if p.tf.Schemas.planDestroy {
		resp, ok := p.callPlan(address, object, s.null())
		if !ok || !p.report(address, resp.Diagnostics) {
			return false
		}
		change.private = resp.PlannedPrivate
	}
	p.record(p.plan.Changes, address, change)
	return true
}

// planChange asks the provider what it would do to one instance. It returns the planned identity too.
func (c *command) planChange(address string, b *block, prior Object, config cty.Value) (Change, *tfprotov5.ResourceIdentityData, bool) {
	s := c.schemaOf(b)
	from := b.newObject()
	from.Value = s.null()
	if !prior.Tainted && !prior.Value.IsNull() {
		from.Value, from.Private, from.Identity = prior.Value, prior.Private, prior.Identity
	}
	heeded := ignoreChanges(from.Value, config, b.ignored)
	resp, ok := c.callPlan(address, from, heeded)
	if !ok || !c.report(address, resp.Diagnostics) {
		return Change{}, nil, false
	}
	change := Change{Action: Update, Before: prior.Value, After: s.decode(resp.PlannedState), Config: heeded}
	if change.After.IsNull() {
		return Change{}, nil, c.bug(address, "the planned state is null")
	}
	if resp.UnsafeToUseLegacyTypeSystem { //nolint:staticcheck // Terraform reads this field.
		change.After = ignoreChanges(from.Value, change.After, b.ignored)
	}
	for _, path := range resp.RequiresReplace {
		name := argumentOf(path)
		writeOnly := s.attributes[name] != nil && s.attributes[name].WriteOnly
		if from.Value.IsNull() {
			break
		}
		if writeOnly || !valueAt(from.Value, path).RawEquals(valueAt(change.After, path)) {
			change.ReplacedBy = append(change.ReplacedBy, name)
		}
	}
	isForced := slices.Contains(c.tf.Replace, address)
	switch {
	case prior.Value.IsNull():
		change.Action = Create
	case prior.Tainted:
		change.Action = Replace
	case change.After.RawEquals(prior.Value) && !isForced:
		change.Action = NoOp
	case len(change.ReplacedBy) > 0 || isForced:
		// The new object is planned afresh, with nothing ignored. Terraform drops that call's warnings.
		from.Value, from.Private, from.Identity = s.null(), resp.PlannedPrivate, resp.PlannedIdentity
		if resp, ok = c.callPlan(address, from, config); !ok {
			return Change{}, nil, false
		}
		errs := slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return d.Severity != tfprotov5.DiagnosticSeverityError })
		if !c.report(address, errs) {
			return Change{}, nil, false
		}
		change.Action, change.After = Replace, s.decode(resp.PlannedState)
	}
	if name := s.storedWriteOnly(change.After); name != "" {
		return Change{}, nil, c.bug(address, "the plan holds the write-only %s", name)
	}
	change.private = resp.PlannedPrivate
	return change, resp.PlannedIdentity, true
}
