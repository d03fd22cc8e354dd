package protocol

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Arguments is the configuration block of an action or a list resource.
type Arguments struct {
	Description string
	Schema      map[string]*schema.Schema
}

func (a Arguments) declare(ctx context.Context) (*tfprotov5.Schema, error) {
	server, _ := bareServer(a.Schema)
	resp, err := server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	resp.Provider.Block.Description, resp.Provider.Block.DescriptionKind = a.Description, tfprotov5.StringKindMarkdown
	return resp.Provider, nil
}

// read validates a configuration and decodes it.
func (a Arguments) read(ctx context.Context, config *tfprotov5.DynamicValue) (cty.Value, []*tfprotov5.Diagnostic) {
	server, ty := bareServer(a.Schema)
	c := &codec{ty: ty}
	value := c.decode(config)
	if c.err != nil || value.IsNull() {
		return value, failure("Could not read the configuration", c.err)
	}
	resp, err := server.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
	if err != nil {
		return value, failure("Could not check the configuration", err)
	}
	return value, resp.Diagnostics
}
