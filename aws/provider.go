// Package aws is the provider: its configuration block and its table of types.
package aws

import (
	"context"
	"net/http"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/protocol"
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
func NewServer(opts Options) tfprotov5.ProviderServer {
	provider, traits := build(opts)
	server := protocol.NewServer(provider, traits)
	server.Actions, server.Lists = map[string]protocol.Action{}, map[string]protocol.List{}
	for name, action := range actions() {
		server.Actions[name] = action.Build()
	}
	for name, list := range listResources() {
		server.Lists[name] = list.Build(provider.ResourcesMap[name])
	}
	return withDeclared(opts, provider, server)
}

// Provider returns the provider without the protocol wrapper, for its schemas.
func Provider(opts Options) *schema.Provider {
	provider, _ := build(opts)
	withDeclared(opts, provider, nil)
	return provider
}

func build(opts Options) (*schema.Provider, map[string]protocol.Traits) {
	provider := &schema.Provider{
		Schema:             providerSchema(),
		ProviderMetaSchema: providerMetaSchema(),
		ResourcesMap:       map[string]*schema.Resource{},
		DataSourcesMap:     map[string]*schema.Resource{},
	}
	provider.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
		return configure(ctx, d, opts, provider.TerraformVersion)
	}
	traits := map[string]protocol.Traits{}
	for name, resource := range resources() {
		resource.SDK.EnableLegacyTypeSystemApplyErrors = opts.Strict
		provider.ResourcesMap[name], traits[name] = resource.Build(name), resource.Traits
	}
	for name, source := range dataSources() {
		provider.DataSourcesMap[name] = source.Build()
	}
	return provider, traits
}
