package aws

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/lifecycle"
	old "terraform-provider-elasticache/aws/internal/protocol"
	protocol "terraform-provider-elasticache/aws/internal/protocol2"
	"terraform-provider-elasticache/aws/internal/resource"
)

// interim serves the types that have declarations beside those that do not yet. It goes with package lifecycle.
type interim struct {
	*old.Server
	all, declared *schema.Provider
	next          *protocol.Server
}

func declaredProvider(opts Options) (*schema.Provider, protocol.Types) {
	provider := &schema.Provider{ProviderMetaSchema: providerMetaSchema(), ResourcesMap: map[string]*schema.Resource{}, DataSourcesMap: map[string]*schema.Resource{}}
	served := protocol.Types{Resources: map[string]protocol.Resource{}, Actions: map[string]protocol.Action{}, Lists: map[string]protocol.List{}}
	types := Types()
	for name, t := range types {
		t.SDK.EnableLegacyTypeSystemApplyErrors = opts.Strict
		provider.ResourcesMap[name], served.Resources[name] = t.Build(name), t
	}
	for name, source := range declaredDataSources() {
		provider.DataSourcesMap[name] = source.Build()
	}
	for name, list := range declaredLists() {
		served.Lists[name] = list.Build(types[name])
	}
	for name, action := range declaredActions() {
		served.Actions[name] = action.Build()
	}
	return provider, served
}

func withDeclared(opts Options, all *schema.Provider, server *old.Server) *interim {
	declared, served := declaredProvider(opts)
	maps.Copy(all.ResourcesMap, declared.ResourcesMap)
	maps.Copy(all.DataSourcesMap, declared.DataSourcesMap)
	return &interim{server, all, declared, protocol.NewServer(declared, served)}
}

func (s *interim) by(declared bool) tfprotov5.ProviderServerWithListResource {
	if declared {
		return s.next
	}
	return s.Server
}

func (s *interim) of(name string) tfprotov5.ProviderServerWithListResource {
	return s.by(s.next.Resources[name] != nil)
}

func (s *interim) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	resp, err := s.Server.ConfigureProvider(ctx, req)
	if meta, ok := s.all.Meta().(*lifecycle.Meta); ok && meta != nil {
		s.declared.SetMeta(&resource.Meta{Session: meta.Session, Tags: meta.Tags})
	}
	return resp, err
}

func (s *interim) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return s.of(req.TypeName).PlanResourceChange(ctx, req)
}

func (s *interim) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.of(req.TypeName).ApplyResourceChange(ctx, req)
}

func (s *interim) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return s.of(req.TypeName).ReadResource(ctx, req)
}

func (s *interim) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return s.of(req.TypeName).ImportResourceState(ctx, req)
}

func (s *interim) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return s.of(req.TypeName).GenerateResourceConfig(ctx, req)
}

func (s *interim) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.by(s.declared.DataSourcesMap[req.TypeName] != nil).ReadDataSource(ctx, req)
}

func (s *interim) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return s.of(req.TypeName).ListResource(ctx, req)
}

func (s *interim) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	if _, declared := s.next.Actions[req.ActionType]; declared {
		return s.next.InvokeAction(ctx, req)
	}
	return s.Server.InvokeAction(ctx, req)
}
