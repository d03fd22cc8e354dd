package core

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Apply is `terraform apply` of a saved plan. Whatever happens, the state keeps what the provider returned.
func (tf *Terraform) Apply(ctx context.Context, plan *Plan) Diagnostics {
	if plan.mode == RefreshOnly {
		tf.State, tf.Outputs = plan.refreshed, plan.Outputs
		return nil
	}
	a := &applier{command: tf.begin(ctx, plan.config, plan.refreshed), plan: plan, configs: map[string]cty.Value{}}
	defer a.end()
	if a.configureProviders() {
		a.walk(a.graph())
	}
	if a.stateAtKill != nil {
		a.state = a.stateAtKill
		a.fail("", errors.New("killed"))
	}
	tf.State, tf.Outputs, tf.appliedSource = a.state, a.outputs(), plan.config.source
	tf.Configs, tf.Replace = a.configs, nil
	return a.diagnostics
}

type applier struct {
	*command
	plan    *Plan
	configs map[string]cty.Value
}

func (a *applier) noteConfig(address string, config cty.Value) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.configs[address] = config
}

func destroyTask(address string) string { return "destroy " + address }

// graph has a task for each block and one for each object to destroy, in Terraform's order.
func (a *applier) graph() graph {
	g := graph{}
	if a.plan.mode == Normal {
		for address, b := range a.config.blocks {
			g[address] = &task{after: slices.Clone(b.references), run: func() bool {
				return a.evaluateBlock(b, func(instance string, config cty.Value) (cty.Value, bool) { return a.applyInstance(instance, b, config) })
			}}
		}
	}
	for address, change := range a.plan.Changes {
		if change.Action == Delete || change.Action == Replace {
			g[destroyTask(address)] = &task{run: func() bool { return a.destroy(address, change) }}
		}
	}
	for address, object := range a.plan.refreshed {
		if g[destroyTask(address)] != nil {
			a.orderDestroy(g, address, object)
		}
	}
	return g
}

// orderDestroy places the destruction of an object. It follows that of the objects that rest on it. It precedes the
// creation of its successor and changes to the objects on either side of it; with create_before_destroy it follows them.
func (a *applier) orderDestroy(g graph, address string, object Object) {
	destroyer, block := g[destroyTask(address)], blockAddress(address)
	for other, change := range a.plan.Changes {
		restsOnIt := slices.Contains(a.plan.refreshed[other].dependencies, block)
		if restsOnIt {
			destroyer.after = append(destroyer.after, destroyTask(other))
		}
		creator := g[blockAddress(other)]
		related := other == address || restsOnIt || slices.Contains(object.dependencies, blockAddress(other))
		switch {
		case creator == nil || !related || change.Action == NoOp || change.Action == Delete:
		case object.createBeforeDestroy:
			destroyer.after = append(destroyer.after, blockAddress(other))
		default:
			creator.after = append(creator.after, destroyTask(address))
		}
	}
}

func (a *applier) destroy(address string, change Change) bool {
	defer a.acquire()()
	if change.Action == Replace && a.plan.refreshed[address].createBeforeDestroy {
		address += deposedSuffix
	}
	object, _ := a.stored(address)
	if !a.proceed() {
		return false
	}
	change.After = a.tf.Schemas.resources[object.Type].null()
	if strings.HasSuffix(address, deposedSuffix) { // Terraform plans this one again, as a plain destroy
		resp, ok := a.callPlan(address, object, change.After)
		if !ok || !a.report(address, resp.Diagnostics) {
			return false
		}
		change.private = resp.PlannedPrivate
	}
	object, ok := a.callApply(address, object, change, object.Identity, change.After)
	a.store(address, object)
	return ok
}

func (a *applier) applyInstance(address string, b *block, config cty.Value) (cty.Value, bool) {
	planned := a.plan.Changes[address]
	stored, exists := a.stored(address)
	if planned.Action == NoOp {
		if exists {
			stored.dependencies = b.dependencies
			a.noteConfig(address, ignoreChanges(stored.Value, config, b.ignored))
			a.store(address, stored)
		}
		return planned.After, true
	}
	if !a.validate(address, b, config) {
		return cty.NilVal, false
	}
	if b.kind == dataBlock {
		return a.readData(address, b, config)
	}
	prior, expected := b.newObject(), Create
	prior.Value = a.schemaOf(b).null()
	if planned.Action == Update {
		prior.Value, prior.Private, prior.Identity, expected = stored.Value, stored.Private, stored.Identity, Update
	}
	final, identity, ok := a.planChange(address, b, prior, config)
	if !ok {
		return cty.NilVal, false
	}
	a.noteConfig(address, final.Config)
	shrinks := expected == Update && final.Action == NoOp
	if final.Action != expected && !shrinks {
		return cty.NilVal, a.bug(address, "inconsistent final plan: %s became %s", expected, final)
	}
	for _, departure := range departures("", planned.After, final.After) {
		ok = a.bug(address, "inconsistent final plan: %s", departure)
	}
	if !ok || final.Action == NoOp {
		return final.After, ok
	}
	object, ok := a.callApply(address, prior, final, identity, config)
	if object.Value.IsNull() && exists && expected == Create {
		// The successor was not made, so the old object stays current.
		return cty.NilVal, false
	}
	if exists && expected == Create {
		a.store(address+deposedSuffix, stored)
	}
	a.store(address, object)
	return object.Value, ok
}
