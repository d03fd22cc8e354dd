package protocol

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// apply stores the state that the resource recorded.
func (s *Server) apply(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	stored := decodePrivate(req.PlannedPrivate)
	ctx, call := begin(ctx, stored)
	resp, err := s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	if err != nil {
		return resp, err
	}
	if call.result == nil {
		// A failed delete gives null, for which Terraform keeps the stored object whole.
		// In a replacement, PlannedPrivate is already that of the successor.
		if failed(resp.Diagnostics) && !s.codec(req.TypeName).decode(resp.NewState).IsNull() {
			resp.NewState, resp.Private = req.PriorState, req.PlannedPrivate
		}
		return resp, nil
	}
	c, traits := s.codec(req.TypeName), s.traits[req.TypeName]
	result, err := call.result.AttrsAsObjectValue(c.ty)
	if err != nil {
		return nil, fmt.Errorf("converting the new state: %w", err)
	}
	planned, prior := c.decode(req.PlannedState), c.decode(req.PriorState)
	reference, kept := planned, decodePrivate(resp.Private)
	if failed(resp.Diagnostics) {
		kept.carry(stored)
		if call.unfinished != nil {
			kept[unfinishedKey] = call.unfinished
		}
		if !prior.IsNull() {
			reference = prior
		}
	} else {
		delete(kept, unfinishedKey)
		kept.remember(attr.Of(c.decode(req.Config)), traits.Remember)
	}

	values := matchNulls(result, reference).AsValueMap()
	for key, s := range c.resource.SchemaMap() {
		if s.WriteOnly {
			values[key] = cty.NullVal(c.ty.AttributeType(key))
		}
	}
	if _, ok := values[schema.TimeoutsConfigKey]; ok {
		values[schema.TimeoutsConfigKey] = planned.GetAttr(schema.TimeoutsConfigKey)
	}
	resp.NewState, resp.Private = c.encode(cty.ObjectVal(values)), kept.encode()
	resp.Diagnostics = append(resp.Diagnostics, warning(fmt.Sprintf("About %s %q", traits.Noun, call.result.ID), call.warnings)...)
	return resp, c.err
}

// ReadResource keeps a refresh from turning null into zero, or the reverse.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	ctx, call := begin(ctx, decodePrivate(req.Private))
	if s.traits[req.TypeName].Outlives != "" {
		req.CurrentState = s.codec(req.TypeName).withID(req.CurrentState)
	}
	resp, err := s.GRPCProviderServer.ReadResource(ctx, req)
	if err != nil || failed(resp.Diagnostics) {
		return resp, err
	}
	if len(call.warnings) == 0 && resp.NewState != nil && bytes.Equal(resp.NewState.MsgPack, req.CurrentState.MsgPack) {
		return resp, nil // the usual case, in which nothing changed
	}
	c := s.codec(req.TypeName)
	prior, result := c.decode(req.CurrentState), c.decode(resp.NewState)
	if result.IsNull() || prior.IsNull() {
		return resp, c.err
	}
	values := matchNulls(result, prior).AsValueMap()
	for key, s := range c.resource.SchemaMap() {
		if values[key].IsNull() && alwaysHasValue(s) {
			values[key] = result.GetAttr(key)
		}
	}
	resp.NewState = c.encode(cty.ObjectVal(values))
	summary := fmt.Sprintf("About %s %q", s.traits[req.TypeName].Noun, attr.Of(result).String("id"))
	resp.Diagnostics = append(resp.Diagnostics, warning(summary, call.warnings)...)
	return resp, c.err
}

// withID takes a missing id from the ARN. hashicorp/aws stores none for a
// reservation that AWS named, and the SDK would take it to be gone.
func (c *codec) withID(state *tfprotov5.DynamicValue) *tfprotov5.DynamicValue {
	value := c.decode(state)
	arn := attr.Of(value).String("arn")
	if arn == "" || attr.Of(value).Has("id") {
		return state
	}
	values := value.AsValueMap()
	values["id"] = cty.StringVal(arn[strings.LastIndex(arn, ":")+1:])
	return c.encode(cty.ObjectVal(values))
}

// alwaysHasValue reports whether zero is a real value of an attribute, which an
// import should store, and not the SDK's way to say that it is unset.
func alwaysHasValue(s *schema.Schema) bool {
	return s.Required || s.Default != nil || s.Computed && (!s.Optional || s.Type != schema.TypeString)
}
