package protocol

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// ApplyResourceChange stores the state that the resource type hands back.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	ctx, exchange := beginExchange(ctx, req.PlannedPrivate)
	resp, err := s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	if err != nil {
		return resp, err
	}
	c := s.codec(req.TypeName)
	switch {
	case exchange.hasState():
		resp.NewState, resp.Private = c.encode(exchange.State), withOwnPart(resp.Private, exchange.Private)
	case failed(resp.Diagnostics) && !c.decode(resp.NewState).IsNull():
		// It failed before it began. A failed delete gives null, for which Terraform keeps the stored object whole.
		resp.NewState, resp.Private = req.PriorState, req.PlannedPrivate
	}
	return resp, c.err
}

// ReadResource does the same for a refresh.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	c := s.codec(req.TypeName)
	stored := func() cty.Value { return c.decode(req.CurrentState) }
	if id := s.Resources[req.TypeName].MissingID(stored); id != "" {
		values := stored().AsValueMap()
		values["id"] = cty.StringVal(id)
		req.CurrentState = c.encode(cty.ObjectVal(values))
	}

	ctx, exchange := beginExchange(ctx, req.Private)
	resp, err := s.GRPCProviderServer.ReadResource(ctx, req)
	if err != nil || failed(resp.Diagnostics) || !exchange.hasState() {
		return resp, err
	}
	resp.NewState, resp.Private = c.encode(exchange.State), withOwnPart(resp.Private, exchange.Private)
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
