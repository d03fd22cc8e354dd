package lifecycle

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

// DataSource is a data source type.
type DataSource struct {
	// Noun names the type in messages.
	Noun string
	// SDK holds the description, schema and default timeouts.
	SDK *schema.Resource
	// Read must call SetId.
	Read Func
	// Tags, if set, fills the schema's tags attribute after Read.
	Tags *Tagging
	// Global leaves out the region argument.
	Global bool
}

// Build completes s.SDK and returns it.
func (s *DataSource) Build() *schema.Resource {
	if !s.Global && s.SDK.Schema[regionKey] == nil {
		s.SDK.Schema[regionKey] = attr.Checked(attr.Filled(schema.TypeString, "The region to look in. Defaults to the provider's."), checkRegion)
	}
	s.SDK.ReadWithoutTimeout = func(ctx context.Context, sdk *schema.ResourceData, meta any) diag.Diagnostics {
		config := attr.Of(sdk.GetRawConfig())
		d := &Data{ResourceData: sdk, Change: attr.Change{New: config, Config: config}, meta: meta.(*Meta), dataSource: true}
		ctx, cancel := context.WithTimeout(withModuleUserAgent(d.meta.listings.Fresh(ctx), sdk), timeout(config, s.SDK.Timeouts, schema.TimeoutRead))
		defer cancel()
		if err := s.read(ctx, d); err != nil {
			return operations{Resource: &Resource{Traits: protocol.Traits{Noun: s.Noun}, SDK: s.SDK}}.diagnose(d, schema.TimeoutRead, err, "")
		}
		return nil
	}
	return s.SDK
}

func (s *DataSource) read(ctx context.Context, d *Data) (err error) {
	if d.Client, err = d.meta.Session.Client(d.Config.Folded(regionKey)); err != nil {
		return err
	}
	if !s.Global && !d.Config.Has(regionKey) {
		if err := d.Set(regionKey, d.Client.Region); err != nil {
			return err
		}
	}
	if err := s.Read(ctx, d); err != nil || s.Tags == nil || s.Tags.List == nil {
		return err
	}
	// A data source has no earlier tags to fall back on, and none would be a wrong answer.
	return wait.Retry(ctx, "the tags of the "+s.Noun, func(err error) bool { return errors.Is(err, ErrTagsBusy) }, func(ctx context.Context) error {
		live, err := s.Tags.List(ctx, d)
		hasNoTags := isIsolated(d.Client.Region) && mayRefuseTags(d.Client, err)
		if err != nil && !hasNoTags {
			return err
		}
		return d.StoreTags(live)
	})
}
