package protocol

import (
	"cmp"
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws/internal/attr"
)

// State that hashicorp/aws wrote lacks values that our plans and updates go by.
// A refresh fills them in; under -refresh=false, this file does it instead.

// PlanResourceChange plans from state that this provider has read.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	c := s.codec(req.TypeName)
	read, diagnostics, err := s.readIfForeign(ctx, req.ProposedNewState, &tfprotov5.ReadResourceRequest{
		TypeName: req.TypeName, CurrentState: req.PriorState, CurrentIdentity: req.PriorIdentity, Private: req.PriorPrivate, ProviderMeta: req.ProviderMeta,
	})
	switch {
	case err != nil || failed(diagnostics):
		return &tfprotov5.PlanResourceChangeResponse{Diagnostics: diagnostics}, err
	case read == nil:
		return s.plan(ctx, req)
	}
	current, config, proposed := c.decode(read), c.decode(req.Config), c.decode(req.ProposedNewState).AsValueMap()
	for key, s := range c.resource.SchemaMap() {
		if s.Computed && isUnset(config.GetAttr(key)) {
			proposed[key] = current.GetAttr(key)
		}
	}
	informed := *req
	informed.PriorState, informed.ProposedNewState = read, c.encode(cty.ObjectVal(proposed))
	resp, err := s.plan(ctx, &informed)
	if err == nil && !failed(resp.Diagnostics) && c.decode(resp.PlannedState).RawEquals(current) {
		resp.PlannedState = req.PriorState
	}
	return resp, cmp.Or(err, c.err)
}

// ApplyResourceChange updates from state that this provider has read.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	read, diagnostics, err := s.readIfForeign(ctx, req.PlannedState, &tfprotov5.ReadResourceRequest{
		TypeName: req.TypeName, CurrentState: req.PriorState, CurrentIdentity: req.PlannedIdentity, Private: req.PlannedPrivate, ProviderMeta: req.ProviderMeta,
	})
	if err != nil || failed(diagnostics) {
		return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PriorState, Private: req.PlannedPrivate, Diagnostics: diagnostics}, err
	}
	informed := *req
	informed.PriorState = cmp.Or(read, req.PriorState)
	return s.apply(ctx, &informed)
}

// readIfForeign returns the state with its gaps filled, or nil if it has none or
// the object is to go. Stored values stay, stale or not: Terraform has copied them
// into the configuration for ignore_changes, and the plan would restore them.
func (s *Server) readIfForeign(ctx context.Context, next *tfprotov5.DynamicValue, req *tfprotov5.ReadResourceRequest) (*tfprotov5.DynamicValue, []*tfprotov5.Diagnostic, error) {
	c := s.codec(req.TypeName)
	stored := attr.Of(c.decode(req.CurrentState))
	if !stored.Exists() || stored.Has(cmp.Or(s.traits[req.TypeName].OwnAttribute, "region")) || c.decode(next).IsNull() {
		return nil, nil, c.err
	}
	resp, err := s.ReadResource(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	live, values := c.decode(resp.NewState), c.decode(req.CurrentState).AsValueMap()
	if live.IsNull() {
		return nil, resp.Diagnostics, c.err
	}
	for key, s := range c.resource.SchemaMap() {
		if s.Computed && isUnset(values[key]) {
			values[key] = live.GetAttr(key)
		}
	}
	return c.encode(cty.ObjectVal(values)), resp.Diagnostics, c.err
}

// isUnset also covers a block, which is empty and never null.
func isUnset(value cty.Value) bool {
	return value.IsNull() || value.Type().IsCollectionType() && attr.IsZero(value)
}
