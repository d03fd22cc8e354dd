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
	declared := c.resource.CoreConfigSchema()
	omitted := []string{"tags_all"}
	for key, attribute := range declared.Attributes {
		if !attribute.Optional && !attribute.Required { // the SDK keeps a read-only list of objects
			omitted = append(omitted, key)
		}
	}
	if redundant := s.traits[req.TypeName].Redundant; redundant != nil {
		omitted = append(omitted, redundant(attr.Of(state))...)
	}
	values := config.AsValueMap()
	for _, key := range omitted {
		if block, ok := declared.BlockTypes[key]; ok {
			values[key] = block.EmptyValue()
		} else if value, ok := values[key]; ok {
			values[key] = cty.NullVal(value.Type())
		}
	}
	resp.Config = c.encode(cty.ObjectVal(values))
	return resp, c.err
}
