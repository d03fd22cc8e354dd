package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

func (t *Type) create(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return t.run(ctx, schema.TimeoutCreate, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		err := t.createAndRead(find.Creating(ctx, d.ID), d)
		if err == nil {
			d.memory.rememberApplied(t.specs, d.Config)
			d.noteWritten()
			d.meta.ledger.noteCreated(t, t.safeguardsIn(d.New))
			if d.Afterwards != nil {
				d.Afterwards(ctx)
			}
			return nil
		}
		if d.ID() != "" {
			t.salvage(ctx, d)
		}
		if DeletionProtection.In(d.New) {
			// Terraform taints the object, and the next apply must be free to replace it.
			d.Store(DeletionProtection.Is(false))
		}
		return err
	})
}

func (t *Type) createAndRead(ctx context.Context, d *Data) error {
	if err := t.createWithTags(ctx, d); err != nil {
		return err
	}
	err := t.readBack(ctx, d)
	if err != nil && t.Irreversible {
		d.Warn("It was created, but could not be read: %v. The next refresh fills it in.", err)
		return nil
	}
	return err
}

func (t *Type) update(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return t.run(ctx, schema.TimeoutUpdate, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		err := t.updateAndRead(ctx, d)
		if err == nil {
			d.memory.rememberApplied(t.specs, d.Config)
			d.noteWritten()
			return nil
		}
		planned := d.Change
		// State is now the old state, plus what was committed, plus whatever can still be read.
		timeouts, hasTimeouts := d.New.byName[schema.TimeoutsConfigKey]
		d.New = d.Old.clone()
		maps.Copy(d.New.byName, d.ifFailed)
		if hasTimeouts {
			d.New.byName[schema.TimeoutsConfigKey] = timeouts
		}
		d.state = d.New.clone()
		t.salvage(ctx, d)
		if stale, isStale := errors.AsType[*stalePlan](err); isStale {
			stale.changes = changesSince(planned, d.state, t.specs)
			return stale
		}
		return err
	})
}

func (t *Type) updateAndRead(ctx context.Context, d *Data) (err error) {
	if d.Old, err = t.complete(ctx, d.meta, d.Change); err != nil {
		return err
	}
	// A safeguard that needs no call counts even if the update fails.
	d.Commit(t.safeguards()...)
	notForUpdate := Arguments{Tags, TagsAll, Region, ChangeSteps, ChangeImpacts}.Names()
	own := t.Arguments.Where(func(s Spec) bool { return !slices.Contains(notForUpdate, s.Name) })
	if t.Update != nil && d.Changes(own...) {
		if err := t.Update(ctx, d); err != nil {
			return err
		}
	}
	d.Commit(own.Where(func(s Spec) bool { return s.Use != ReadOnly })...)
	// The tags come last, so that an update which finds its plan stale has written nothing.
	if err := t.Tags.write(ctx, d); err != nil {
		return err
	}
	if err := t.readBack(ctx, d); err != nil {
		return err
	}
	for _, s := range t.specs {
		if s.LearntLater && d.New.Known(s) {
			d.state.byName[s.Name] = d.New.get(s)
		}
	}
	return nil
}

// salvage reads what it can after a failure, which has its own error to report.
func (t *Type) salvage(ctx context.Context, d *Data) {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	if err := t.read(ctx, d); err != nil {
		tflog.Warn(ctx, "Could not read the "+t.Noun+" after a failure", map[string]any{"error": t.redact(d.Change, err.Error())})
	}
}

func (t *Type) refresh(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return t.run(ctx, schema.TimeoutRead, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		if importNote.In(d.Change) {
			d.mode = importing
			importNote.Clear(d)
		}
		err := t.read(ctx, d)
		switch {
		case find.IsNotFound(err):
			tflog.Warn(ctx, "The "+t.Noun+" is gone, and leaves state")
			d.SetID("")
			return nil
		case err == nil && !d.Imported():
			noteDrift(d, t.specs)
			t.noteRefreshed(d)
		}
		return err
	})
}

// read runs Read and adds the shared attributes.
func (t *Type) read(ctx context.Context, d *Data) error {
	d.Store(Region.Is(d.Client.Region))
	if t.Tags != nil && t.Tags.Expect != nil {
		t.Tags.Expect(ctx, d)
	}
	if err := t.Read(ctx, d); err != nil {
		return err
	}
	return t.Tags.read(ctx, d)
}

// run prepares an operation, hands its state to the wrapper, and turns its error into a diagnostic.
func (t *Type) run(ctx context.Context, verb string, sdk *schema.ResourceData, meta *Meta, body Func) diag.Diagnostics {
	exchange, ok := protocol.ExchangeOf(ctx)
	if !ok {
		return diag.FromErr(errNoWrapper)
	}
	d := t.newData(meta, changeFor(verb, exchange))
	exchange.Private.Get(allowanceKey, &d.allowance)
	if verb != schema.TimeoutRead {
		meta.ledger.isApplying.Store(true)
	}
	err := d.connect()
	if err != nil {
		return t.diagnose(d.Change, d.ID(), verb, err)
	}
	ctx = withModuleUserAgent(tflog.SetField(ctx, "id", d.ID()), sdk)
	if verb == schema.TimeoutRead {
		ctx = meta.listings.Refresh(ctx)
	} else {
		ctx = meta.listings.Fresh(ctx)
		defer meta.listings.Forget()
		defer d.notePlanCarriedOut()
	}

	change := d.Change // as planned: a failed update goes back to the old values
	err = t.runInTime(ctx, verb, d, body)
	if verb != schema.TimeoutDelete {
		sdk.SetId(d.ID())
	}
	if verb != schema.TimeoutDelete && d.ID() != "" {
		exchange.State, exchange.Private = d.result(), d.memory.private()
		err = Join(err, t.storeIdentity(sdk, d))
	}

	diagnostics := warning("About "+t.label(meta, d.state), d.warnings)
	if err != nil {
		diagnostics = append(diagnostics, t.diagnose(change, d.ID(), verb, err)...)
	}
	return diagnostics
}

func (t *Type) runInTime(ctx context.Context, verb string, d *Data, body Func) error {
	limit := t.timeout(d.New, verb)
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := body(limited, d)
	if err == nil {
		return nil
	}
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("%w\n\nThe %s timeout of %s ran out; AWS may still be at work", err, verb, limit)
	}
	_, isStale := errors.AsType[*stalePlan](err) // of which AWS has nothing to say
	if t.LastEvent == nil || isStale || verb == schema.TimeoutRead || d.ID() == "" {
		return err
	}
	ctx, cancel = wait.Detach(ctx)
	defer cancel()
	return withEvent(err, t.LastEvent(ctx, d))
}

func changeFor(verb string, exchange *protocol.Exchange) Change {
	change := Change{Old: ValuesOf(exchange.Prior), memory: recall(exchange.Private)}
	if verb == schema.TimeoutRead || verb == schema.TimeoutDelete {
		change.New = change.Old
	} else {
		change.New, change.Config = ValuesOf(exchange.Planned), ValuesOf(exchange.Config)
	}
	return change
}

// withModuleUserAgent passes on the user_agent of a module's provider_meta.
func withModuleUserAgent(ctx context.Context, sdk *schema.ResourceData) context.Context {
	var meta struct {
		UserAgent []string `cty:"user_agent"`
	}
	if sdk.GetProviderMeta(&meta) != nil || len(meta.UserAgent) == 0 {
		return ctx
	}
	return conn.WithUserAgent(ctx, meta.UserAgent)
}

// emptyState is the state of an object of which nothing is known.
func (t *Type) emptyState() Values {
	state := Values{map[string]cty.Value{}}
	for name, ty := range t.SDK.CoreConfigSchema().ImpliedType().AttributeTypes() {
		state.byName[name] = cty.NullVal(ty)
	}
	for _, s := range t.specs {
		if s.isBlock() {
			state.byName[s.Name] = s.collect(nil)
		}
	}
	return state
}
