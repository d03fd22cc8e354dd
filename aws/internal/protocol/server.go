// Package protocol is a thin wrapper around the SDK's protocol server. It carries what the SDK has
// no way to: the warnings of a plan, exact values in plans and state, private data, list resources
// and actions. It holds no rule about any resource.
package protocol

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Server serves a provider over protocol 5.
type Server struct {
	*schema.GRPCProviderServer
	Types

	provider *schema.Provider
	outline  *outline
	codecs   codecs
}

// Types holds what the wrapper serves beside the SDK, by type name.
type Types struct {
	Resources map[string]Resource
	Actions   map[string]Action
	Lists     map[string]List
}

// NewServer wraps a provider.
func NewServer(provider *schema.Provider, types Types) *Server {
	return &Server{
		GRPCProviderServer: schema.NewGRPCProviderServer(provider),
		Types:              types,
		provider:           provider,
		outline:            newOutline(provider),
		codecs:             codecs{provider: provider},
	}
}

// GetMetadata asks to be shown destroy plans and moves, and adds the actions and list resources.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.GRPCProviderServer.GetMetadata(ctx, req)
	if err != nil {
		return resp, err
	}
	resp.ServerCapabilities.PlanDestroy = true
	resp.ServerCapabilities.MoveResourceState = true
	for name := range s.Actions {
		resp.Actions = append(resp.Actions, tfprotov5.ActionMetadata{TypeName: name})
	}
	for name := range s.Lists {
		resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
	}
	return resp, nil
}

// GetProviderSchema announces the same as GetMetadata.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.GRPCProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return resp, err
	}
	resp.ServerCapabilities.PlanDestroy = true
	resp.ServerCapabilities.MoveResourceState = true
	for name, declared := range resp.DataSourceSchemas {
		declareObjects(declared, s.provider.DataSourcesMap[name].Schema)
	}
	if err := s.declareActions(ctx, resp); err != nil {
		return resp, err
	}
	return resp, s.declareLists(ctx, resp)
}
