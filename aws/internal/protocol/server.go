// Package protocol is a thin wrapper around the SDK's protocol server. It does
// what the SDK cannot: warn in a plan, store timeouts, keep null apart from
// zero, and store the truth after an apply that failed.
package protocol

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// Traits is what the wrapper needs to know about a resource type.
type Traits struct {
	// Noun names the type in messages.
	Noun string
	// HoldsData makes a replacement's warning say that the data goes.
	HoldsData bool
	// Outlives, if set, is the warning of a plan to destroy an object that stays in AWS.
	Outlives string
	// Remember lists arguments for LastApplied. None may be a secret.
	Remember []string
	// OwnAttribute names a string that every read fills in, and that hashicorp/aws
	// 6 lacks. Without it, a missing region marks the state of older releases.
	OwnAttribute string
	// Redundant, if set, names the arguments that generated configuration leaves out.
	Redundant func(state attr.Object) []string
}

// Server serves a provider over protocol 5.
type Server struct {
	*schema.GRPCProviderServer
	// Actions and Lists, which the SDK cannot serve, are by type name.
	Actions map[string]Action
	Lists   map[string]List

	provider *schema.Provider
	traits   map[string]Traits
	types    sync.Map // of cty.Type, by type name
}

// NewServer wraps a provider, given the traits of each of its resource types.
func NewServer(provider *schema.Provider, traits map[string]Traits) *Server {
	return &Server{GRPCProviderServer: schema.NewGRPCProviderServer(provider), provider: provider, traits: traits}
}

// GetMetadata asks to be shown destroy plans, for deletion protection, and adds
// the actions and list resources.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.GRPCProviderServer.GetMetadata(ctx, req)
	if err == nil {
		resp.ServerCapabilities.PlanDestroy = true
		for name := range s.Actions {
			resp.Actions = append(resp.Actions, tfprotov5.ActionMetadata{TypeName: name})
		}
		for name := range s.Lists {
			resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
		}
	}
	return resp, err
}

// GetProviderSchema announces the same as GetMetadata.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.GRPCProviderServer.GetProviderSchema(ctx, req)
	if err == nil {
		resp.ServerCapabilities.PlanDestroy = true
		s.declareObjects(resp.DataSourceSchemas)
		err = errors.Join(s.declareActions(ctx, resp), s.declareLists(ctx, resp))
	}
	return resp, err
}

// codec converts the values of one resource type, and keeps the first error.
type codec struct {
	resource *schema.Resource
	ty       cty.Type
	err      error
}

func (s *Server) codec(typeName string) *codec {
	resource := s.provider.ResourcesMap[typeName]
	ty, ok := s.types.Load(typeName)
	if !ok {
		ty, _ = s.types.LoadOrStore(typeName, resource.CoreConfigSchema().ImpliedType())
	}
	return &codec{resource: resource, ty: ty.(cty.Type)}
}

func (c *codec) decode(value *tfprotov5.DynamicValue) cty.Value {
	if value == nil || c.err != nil {
		return cty.NullVal(c.ty)
	}
	decoded, err := msgpack.Unmarshal(value.MsgPack, c.ty)
	if c.err = err; err != nil {
		return cty.NullVal(c.ty)
	}
	return decoded
}

func (c *codec) encode(value cty.Value) *tfprotov5.DynamicValue {
	data, err := msgpack.Marshal(value, c.ty)
	if c.err == nil {
		c.err = err
	}
	return &tfprotov5.DynamicValue{MsgPack: data}
}

func failed(diagnostics []*tfprotov5.Diagnostic) bool {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov5.DiagnosticSeverityError {
			return true
		}
	}
	return false
}

// warning joins sentences into the single warning that a resource gets.
// Terraform folds warnings that share a summary, so the summary names the object.
func warning(summary string, sentences []string) []*tfprotov5.Diagnostic {
	if len(sentences) == 0 {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: summary, Detail: strings.Join(sentences, "\n")}}
}
