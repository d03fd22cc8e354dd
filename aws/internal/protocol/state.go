package protocol

import (
	"context"
	"reflect"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// ApplyResourceChange stores the state that the resource type hands back.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	name := req.TypeName
	if s.Resources[name] == nil {
		return s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	}
	c := s.codec(name)
	ctx, exchange := beginExchange(ctx, req.PlannedPrivate)
	exchange.Prior, exchange.Planned, exchange.Config = c.decode(req.PriorState), c.decode(req.PlannedState), c.decode(req.Config)
	if c.err != nil {
		return nil, c.err
	}

	slim := *req
	slim.PriorState, slim.PlannedState = s.outline.of(name, exchange.Prior), s.outline.of(name, exchange.Planned)
	slim.Config = s.outline.of(name, exchange.Config)
	resp, err := s.outline.ApplyResourceChange(ctx, &slim)
	switch {
	case err != nil:
		return nil, err
	case exchange.hasState():
		resp.NewState, resp.Private = c.encode(exchange.State), withOwnPart(resp.Private, exchange.Private)
	case s.outline.isNull(name, resp.NewState): // after a failed delete too, for which Terraform keeps the stored object whole
		resp.NewState = c.encode(cty.NullVal(c.ty))
	default: // it failed before it began
		resp.NewState, resp.Private = req.PriorState, req.PlannedPrivate
	}
	return resp, c.err
}

// ReadResource does the same for a refresh.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	name := req.TypeName
	if s.Resources[name] == nil {
		return s.GRPCProviderServer.ReadResource(ctx, req)
	}
	c := s.codec(name)
	ctx, exchange := beginExchange(ctx, req.Private)
	stored := c.decode(req.CurrentState)
	if c.err != nil {
		return nil, c.err
	}
	exchange.Prior = stored
	if id := s.Resources[name].MissingID(exchange.Prior); id != "" {
		values := exchange.Prior.AsValueMap()
		values[idKey] = cty.StringVal(id)
		exchange.Prior = cty.ObjectVal(values)
	}

	slim := *req
	slim.CurrentState = s.outline.of(name, exchange.Prior)
	resp, err := s.outline.ReadResource(ctx, &slim)
	switch {
	case err != nil || failed(resp.Diagnostics):
		return resp, err
	case reflect.DeepEqual(exchange.State, stored):
		resp.NewState, resp.Private = req.CurrentState, withOwnPart(resp.Private, exchange.Private)
	case exchange.hasState():
		resp.NewState, resp.Private = c.encode(exchange.State), withOwnPart(resp.Private, exchange.Private)
	default:
		resp.NewState = c.encode(cty.NullVal(c.ty))
	}
	return resp, c.err
}

// ImportResourceState does the same for an import.
func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	ctx, exchange := beginExchange(ctx, nil)
	resp, err := s.GRPCProviderServer.ImportResourceState(ctx, req)
	if err != nil {
		return resp, err
	}
	if failed(resp.Diagnostics) {
		summarize("Could not import "+req.TypeName, resp.Diagnostics)
		return resp, nil
	}
	c, imported := s.codec(req.TypeName), resp.ImportedResources[0]
	imported.State, imported.Private = c.encode(exchange.State), withOwnPart(imported.Private, exchange.Private)
	return resp, c.err
}

// ReadDataSource does the same for a data source. Its state has a type of its own where it holds objects.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, exchange := beginExchange(ctx, nil)
	resp, err := s.GRPCProviderServer.ReadDataSource(ctx, req)
	if err != nil || !exchange.hasState() {
		return resp, err
	}
	c := &codec{ty: exchange.State.Type()}
	resp.State = c.encode(exchange.State)
	return resp, c.err
}
