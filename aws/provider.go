// Package aws is the provider: its configuration block and its table of types.
package aws

import (
	"context"
	"net/http"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/resource"
)

// Options are the settings that do not come from the provider block.
type Options struct {
	// Version goes into the User-Agent.
	Version string
	// Transport, if set, carries every HTTP call.
	Transport http.RoundTripper
	// Strict makes Terraform refuse an apply whose result differs from its plan.
	// It is for tests: one unforeseen normalisation would taint a live cache.
	Strict bool
}

// NewServer returns the provider as Terraform talks to it.
func NewServer(opts Options) tfprotov5.ProviderServer { return protocol.NewServer(build(opts)) }

// Provider returns the provider without the protocol wrapper, for its schemas.
func Provider(opts Options) *schema.Provider {
	provider, _ := build(opts)
	return provider
}

// build returns what the SDK serves, and what the wrapper serves beside it.
func build(opts Options) (*schema.Provider, protocol.Types) {
	provider := &schema.Provider{
		Schema:             providerSchema(),
		ProviderMetaSchema: providerMetaSchema(),
		ResourcesMap:       map[string]*schema.Resource{},
		DataSourcesMap:     map[string]*schema.Resource{},
	}
	types := Types()
	provider.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
		return configure(ctx, resource.ValuesOf(d.GetRawConfig()), opts, provider.TerraformVersion, types)
	}
	beside := protocol.Types{
		Resources: map[string]protocol.Resource{},
		Actions:   map[string]protocol.Action{},
		Lists:     map[string]protocol.List{},
	}

	for name, t := range types {
		t.SDK.EnableLegacyTypeSystemApplyErrors = opts.Strict
		provider.ResourcesMap[name] = t.Build(name)
		beside.Resources[name] = t
	}
	for name, source := range dataSources() {
		provider.DataSourcesMap[name] = source.Build()
	}
	for name, list := range listResources() {
		beside.Lists[name] = list.Build(types[name])
	}
	for name, action := range actions() {
		beside.Actions[name] = action.Build()
	}
	return provider, beside
}
