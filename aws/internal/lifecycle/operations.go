package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

// operations are the functions that the SDK calls.
type operations struct {
	*Resource
	typeName string
}

func (o operations) create(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return o.write(ctx, schema.TimeoutCreate, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		ctx = find.Creating(ctx, d.Id)
		err := o.createMaybeUntagged(ctx, d)
		if err == nil && d.untagged {
			err = o.tagAfterCreate(ctx, d)
		}
		if err == nil {
			if err = o.readBack(ctx, d); err != nil && o.Irreversible {
				protocol.Warn(ctx, "It was created, but could not be read: %v. The next refresh fills it in.", err)
				err = nil
			}
		}
		if err != nil && d.Id() != "" {
			o.salvage(ctx, d)
			if d.New.Bool(protocol.DeletionProtection) {
				// Terraform taints the object, and the next apply must be free to replace it.
				err = errors.Join(err, d.Set(protocol.DeletionProtection, false))
			}
		}
		protocol.Record(ctx, d.State())
		return err
	})
}

func (o operations) update(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return o.write(ctx, schema.TimeoutUpdate, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		err := o.Tags.write(ctx, d)
		if err == nil && o.Update != nil && o.changesArguments(d) {
			err = o.Update(ctx, d)
		}
		if err == nil {
			// All has taken effect, even if the read fails.
			for key, s := range o.SDK.Schema {
				if (s.Optional || s.Required) && d.Sets(key) {
					d.Commit(key)
				}
			}
			err = o.readBack(ctx, d)
		}
		if err == nil {
			protocol.Record(ctx, d.State())
			return nil
		}
		state, undoErr := o.undoPlan(ctx, d)
		protocol.Record(ctx, state)
		return errors.Join(err, undoErr)
	})
}

func (o operations) changesArguments(d *Data) bool {
	for key := range o.SDK.Schema {
		if key != tagsKey && key != tagsAllKey && key != regionKey && d.Changes(key) {
			return true
		}
	}
	return false
}

// undoPlan gives the state after a failed update: the old state, plus what was
// committed, plus whatever can still be read.
func (o operations) undoPlan(ctx context.Context, d *Data) (*terraform.InstanceState, error) {
	values := d.GetRawState().AsValueMap()
	for _, key := range d.committed {
		if d.New.Known(key) {
			values[key] = d.New.Value(key)
		}
	}
	known := cty.ObjectVal(values)
	state, err := o.SDK.ShimInstanceStateFromValue(known)
	if err != nil {
		return nil, err
	}
	before := *d
	before.ResourceData, before.New = o.SDK.Data(state), attr.Of(known)
	o.salvage(ctx, &before)
	return before.State(), nil
}

// salvage reads what it can after a failure, which has its own error to report.
func (o operations) salvage(ctx context.Context, d *Data) {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	if err := o.read(ctx, d); err != nil {
		tflog.Warn(ctx, "Could not read the "+o.Noun+" after a failure", map[string]any{"error": o.redact(d, err.Error())})
	}
}

func (o operations) delete(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	return o.write(ctx, schema.TimeoutDelete, sdk, meta.(*Meta), func(ctx context.Context, d *Data) error {
		if d.Old.Bool(protocol.DeletionProtection) {
			return errors.New(protocol.ProtectedAdvice) //nolint:staticcheck // a whole message
		}
		err := o.Delete(ctx, d)
		if err == nil && o.Lags {
			o.awaitAbsence(ctx, d)
		}
		if find.IsNotFound(err) || errors.Is(err, ErrKept) {
			return nil
		}
		return err
	})
}

func (o operations) write(ctx context.Context, verb string, sdk *schema.ResourceData, meta *Meta, body Func) diag.Diagnostics {
	defer meta.listings.Forget()
	return o.run(meta.listings.Fresh(ctx), verb, sdk, meta, body)
}

func (o operations) refresh(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
	m := meta.(*Meta)
	return o.run(m.listings.Refresh(ctx), schema.TimeoutRead, sdk, m, func(ctx context.Context, d *Data) error {
		err := o.read(ctx, d)
		if find.IsNotFound(err) {
			tflog.Warn(ctx, "The "+o.Noun+" is gone, and leaves state")
			d.SetId("")
			return nil
		}
		return err
	})
}

// read runs Read and adds the shared attributes.
func (o operations) read(ctx context.Context, d *Data) error {
	if err := errors.Join(d.Set(regionKey, d.Client.Region), o.storeIdentity(d)); err != nil {
		return err
	}
	if err := o.Read(ctx, d); err != nil {
		return err
	}
	for key, s := range o.SDK.Schema {
		if s.Type != schema.TypeString || !s.DiffSuppressOnRefresh {
			continue
		}
		if spelling, live := d.New.String(key), d.Get(key).(string); spelling != live && s.DiffSuppressFunc(key, spelling, live, d.ResourceData) {
			if err := d.Set(key, spelling); err != nil {
				return err
			}
		}
	}
	return o.Tags.read(ctx, d)
}

// run prepares an operation and turns its error into a diagnostic.
func (o operations) run(ctx context.Context, verb string, sdk *schema.ResourceData, meta *Meta, body Func) diag.Diagnostics {
	d := &Data{ResourceData: sdk, Change: changeFor(verb, sdk), meta: meta, typeName: o.typeName}
	if !d.New.Exists() {
		d.New = d.Old
	}
	var err error
	if d.Client, err = meta.Session.Client(regionOf(d.New)); err == nil {
		err = checkAccount(d)
	}
	if err != nil {
		return o.diagnose(d, verb, err, "")
	}
	ctx = withModuleUserAgent(tflog.SetField(ctx, "id", d.Id()), sdk)
	limited, cancel := context.WithTimeout(ctx, timeout(d.New, o.SDK.Timeouts, verb))
	defer cancel()
	if err = body(limited, d); err == nil {
		return nil
	}
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("%w\n\nThe %s timeout of %s ran out; AWS may still be at work", err, verb, timeout(d.New, o.SDK.Timeouts, verb))
	}
	event := ""
	if o.LastEvent != nil && verb != schema.TimeoutRead && d.Id() != "" {
		ctx, cancel := wait.Detach(ctx)
		defer cancel()
		event = o.LastEvent(ctx, d)
	}
	return o.diagnose(d, verb, err, event)
}

// changeFor does not ask a refresh for the plan and configuration that it lacks:
// the SDK would work out the type's whole schema for each null.
func changeFor(verb string, sdk *schema.ResourceData) attr.Change {
	if verb != schema.TimeoutRead {
		return attr.ChangeOf(sdk)
	}
	state := sdk.GetRawState()
	none := attr.Of(cty.NullVal(state.Type()))
	return attr.Change{Old: attr.Of(state), New: none, Config: none}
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
