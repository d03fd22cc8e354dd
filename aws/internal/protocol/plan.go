package protocol

import (
	"context"
	"reflect"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// Resource is what a resource type answers without the SDK.
type Resource interface {
	PlanChange(ctx context.Context, req PlanRequest) PlanResult
	// Omitted names the attributes that generated configuration leaves out.
	Omitted(state cty.Value) []string
	// MissingID gives the id of an object that was stored without one, or "". The SDK would take it to be gone.
	MissingID(state cty.Value) string
}

// PlanRequest asks for the plan of one object.
type PlanRequest struct {
	// Meta is the configured provider.
	Meta          any
	Prior, Config cty.Value
	Destroy       bool
	Private       Private
	// ReopenPrior decodes Prior again. It holds far less memory.
	ReopenPrior func() cty.Value
	// Customize runs the SDK's own plan, and in it the type's CustomizeDiff. A plan that
	// changes nothing needs neither.
	Customize func(ctx context.Context)
}

// PlanResult is the answer to a PlanRequest.
type PlanResult struct {
	Planned cty.Value
	// Replace names the attributes that force a replacement.
	Replace     []string
	Private     Private
	Diagnostics diag.Diagnostics
}

// PlanResourceChange lets the resource type plan.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	resource, ok := s.Resources[req.TypeName]
	if !ok {
		return s.GRPCProviderServer.PlanResourceChange(ctx, req)
	}
	c, resp := s.codec(req.TypeName), unchangedPlan(req)
	request := PlanRequest{
		Meta:    s.provider.Meta(),
		Prior:   c.decode(req.PriorState),
		Config:  c.decode(req.Config),
		Private: ownPart(req.PriorPrivate),
	}
	typeName, prior := req.TypeName, req.PriorState
	request.ReopenPrior = func() cty.Value { return s.codec(typeName).decode(prior) }
	request.Destroy = request.Config.IsNull()
	if c.err != nil {
		return nil, c.err
	}
	var err error
	request.Customize = func(ctx context.Context) {
		slim := *req
		slim.PriorState, slim.Config = s.outline.of(typeName, request.Prior), s.outline.of(typeName, request.Config)
		slim.ProposedNewState = slim.Config
		resp, err = s.outline.PlanResourceChange(ctx, &slim)
	}
	result := resource.PlanChange(ctx, request)
	if err != nil {
		return nil, err
	}
	resp.Diagnostics = append(resp.Diagnostics, convert(result.Diagnostics)...)
	if failed(resp.Diagnostics) {
		return resp, nil
	}
	if resp.PlannedState = req.PriorState; !reflect.DeepEqual(result.Planned, request.Prior) {
		resp.PlannedState = c.encode(result.Planned)
	}
	resp.PlannedPrivate = withOwnPart(resp.PlannedPrivate, result.Private)
	resp.RequiresReplace = nil
	for _, name := range result.Replace {
		resp.RequiresReplace = append(resp.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(name))
	}
	return resp, c.err
}

// GenerateResourceConfig leaves out of a generated configuration what the type does not want in it.
func (s *Server) GenerateResourceConfig(
	ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest,
) (*tfprotov5.GenerateResourceConfigResponse, error) {
	resp, err := s.GRPCProviderServer.GenerateResourceConfig(ctx, req)
	if err != nil || failed(resp.Diagnostics) {
		return resp, err
	}
	c := s.codec(req.TypeName)
	state, config := c.decode(req.State), c.decode(resp.Config)
	if c.err != nil {
		return resp, c.err
	}
	blocks := s.provider.ResourcesMap[req.TypeName].CoreConfigSchema().BlockTypes
	values := config.AsValueMap()
	for _, name := range s.Resources[req.TypeName].Omitted(state) {
		if block, ok := blocks[name]; ok {
			values[name] = block.EmptyValue()
		} else {
			values[name] = cty.NullVal(values[name].Type())
		}
	}
	resp.Config = c.encode(cty.ObjectVal(values))
	return resp, c.err
}
