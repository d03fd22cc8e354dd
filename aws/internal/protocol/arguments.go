package protocol

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// Arguments is the configuration block of an action or a list resource.
type Arguments struct {
	Description string
	Schema      map[string]*schema.Schema
}

// server lends the SDK's handling of a provider block, which is the only kind
// of block that it adds nothing to.
func (a Arguments) server() *schema.GRPCProviderServer {
	return schema.NewGRPCProviderServer(&schema.Provider{Schema: a.Schema})
}

func (a Arguments) declare(ctx context.Context) (*tfprotov5.Schema, error) {
	resp, err := a.server().GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	resp.Provider.Block.Description, resp.Provider.Block.DescriptionKind = a.Description, tfprotov5.StringKindMarkdown
	return resp.Provider, nil
}

// read validates a configuration and decodes it.
func (a Arguments) read(ctx context.Context, config *tfprotov5.DynamicValue) (attr.Object, []*tfprotov5.Diagnostic) {
	c := &codec{ty: schema.InternalMap(a.Schema).CoreConfigSchema().ImpliedType()}
	value := c.decode(config)
	if c.err != nil || value.IsNull() {
		return attr.Of(value), failure("Could not read the configuration", c.err)
	}
	resp, err := a.server().PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
	if err != nil {
		return attr.Of(value), failure("Could not check the configuration", err)
	}
	return attr.Of(value), resp.Diagnostics
}

// failure gives the diagnostic of an error, which may be nil.
func failure(summary string, err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: summary, Detail: err.Error()}}
}
