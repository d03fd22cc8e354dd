package protocol

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws/internal/attr"
)

// GenerateResourceConfig leaves out of a generated configuration whatever only
// repeats another argument, so that one edit is enough to change a setting.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	resp, err := s.GRPCProviderServer.GenerateResourceConfig(ctx, req)
	if err != nil || failed(resp.Diagnostics) {
		return resp, err
	}
	c := s.codec(req.TypeName)
	state, config := c.decode(req.State), c.decode(resp.Config)
	if c.err != nil {
		return resp, c.err
	}
	omitted := []string{"tags_all"}
	if redundant := s.traits[req.TypeName].Redundant; redundant != nil {
		omitted = append(omitted, redundant(attr.Of(state))...)
	}
	values, blocks := config.AsValueMap(), c.resource.CoreConfigSchema().BlockTypes
	for _, key := range omitted {
		if block, ok := blocks[key]; ok {
			values[key] = block.EmptyValue()
		} else if value, ok := values[key]; ok {
			values[key] = cty.NullVal(value.Type())
		}
	}
	resp.Config = c.encode(cty.ObjectVal(values))
	return resp, c.err
}
