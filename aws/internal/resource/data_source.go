package resource

import (
	"context"
	"errors"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

// DataSource is a data source type.
type DataSource struct {
	// Noun names the type in messages.
	Noun      string
	Arguments Arguments
	// SDK holds the description and default timeouts.
	SDK *schema.Resource
	// Read must call SetID.
	Read Func
	// Tags, if set, fills the attribute tags after Read.
	Tags *Tagging
	// Global leaves out the region argument.
	Global bool
}

var regionToLookIn = &String{
	Name:     Region.Name,
	Doc:      "The region to look in. Defaults to the provider's.",
	Use:      Filled,
	Check:    checkRegion,
	Standard: AnyCase,
}

// Build completes s.SDK and returns it.
func (s *DataSource) Build() *schema.Resource {
	if !s.Global {
		s.Arguments = s.Arguments.with(Arguments{regionToLookIn})
	}
	t := &Type{Noun: s.Noun, Arguments: s.Arguments, SDK: s.SDK, specs: s.Arguments.Specs()}
	s.SDK.Schema = s.Arguments.Schemas()
	s.SDK.ReadWithoutTimeout = func(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
		exchange, ok := protocol.ExchangeOf(ctx)
		if !ok {
			return diag.FromErr(errNoWrapper)
		}
		d := t.newData(meta.(*Meta), t.lookUp(ValuesOf(sdk.GetRawConfig())))
		d.mode = lookingUp
		ctx = withModuleUserAgent(d.meta.listings.Fresh(ctx), sdk)
		if err := t.runInTime(ctx, schema.TimeoutRead, d, s.read); err != nil {
			return t.diagnose(d.Change, d.ID(), schema.TimeoutRead, err)
		}
		sdk.SetId(d.ID())
		exchange.State = d.result()
		return warning("About "+t.label(d.meta, d.state), d.warnings)
	}
	return s.SDK
}

func (t *Type) lookUp(config Values) Change {
	for _, s := range t.specs {
		switch {
		case s.Single: // the SDK takes it for a list
			config.byName[s.Name] = cty.NullVal(s.ctyType())
		case s.isBlock() && !config.Has(s): // hashicorp/aws gives null for no blocks
			config.byName[s.Name] = cty.NullVal(s.ctyType())
		case s.Use == Defaulted && config.get(s).IsNull():
			config.byName[s.Name] = s.defaultValue()
		}
	}
	return Change{New: config, Config: config, memory: recall(nil)}
}

func (s *DataSource) read(ctx context.Context, d *Data) (err error) {
	region := Region.In(d.Config)
	if s.Global {
		region = "" // an argument of that name is its own
	}
	if d.Client, err = d.meta.Session.Client(region); err != nil {
		return err
	}
	if !s.Global {
		d.Store(Region.Is(d.Client.Region))
	}
	if err := s.Read(ctx, d); err != nil || s.Tags == nil || s.Tags.List == nil {
		return err
	}
	// A data source has no earlier tags to fall back on, and none would be a wrong answer.
	isBusy := func(err error) bool { return errors.Is(err, ErrTagsBusy) }
	return wait.Retry(ctx, "the tags of the "+s.Noun, isBusy, func(ctx context.Context) error {
		live, err := s.Tags.List(ctx, d)
		hasNoTags := mayLackTags(d.Client.Region) && mayRefuseTags(d.Client, err)
		if err != nil && !hasNoTags {
			return err
		}
		d.StoreTags(live)
		return nil
	})
}
