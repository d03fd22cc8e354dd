package protocol

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// listReadsAtOnce is how many found objects are read side by side.
const listReadsAtOnce = 10

// List finds the existing objects of a resource type, for terraform query.
type List struct {
	Arguments
	// Noun names the type in messages.
	Noun string
	// Find gets the configured provider.
	Find func(ctx context.Context, meta any, config cty.Value) ([]Found, error)
}

// Found is an existing object.
type Found struct {
	Name     string
	Identity cty.Value
}

func (s *Server) declareLists(ctx context.Context, resp *tfprotov5.GetProviderSchemaResponse) (err error) {
	resp.ListResourceSchemas = map[string]*tfprotov5.Schema{}
	for name, list := range s.Lists {
		if resp.ListResourceSchemas[name], err = list.declare(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) readList(ctx context.Context, name string, encoded *tfprotov5.DynamicValue) (cty.Value, []*tfprotov5.Diagnostic) {
	list, ok := s.Lists[name]
	if !ok {
		return cty.NilVal, failure("Unknown list resource", fmt.Errorf("this provider cannot list %q", name))
	}
	return list.read(ctx, encoded)
}

// ValidateListResourceConfig checks the arguments of a list block.
func (s *Server) ValidateListResourceConfig(
	ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest,
) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	_, diagnostics := s.readList(ctx, req.TypeName, req.Config)
	return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: diagnostics}, nil
}

// ListResource streams identities and, if asked, the state that an import would give.
func (s *Server) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	noun := s.Lists[req.TypeName].Noun
	var found []Found
	config, diagnostics := s.readList(ctx, req.TypeName, req.Config)
	if !failed(diagnostics) {
		var err error
		found, err = s.Lists[req.TypeName].Find(ctx, s.provider.Meta(), config)
		diagnostics = failure("Could not list each "+noun, err)
	}
	if failed(diagnostics) {
		return &tfprotov5.ListResourceServerStream{Results: slices.Values([]tfprotov5.ListResourceResult{{Diagnostics: diagnostics}})}, nil
	}
	var cutShort []*tfprotov5.Diagnostic
	if req.Limit > 0 && int64(len(found)) > req.Limit {
		cutShort = convert(diag.Diagnostics{{
			Severity: diag.Warning,
			Summary:  "The list of each " + noun + " is cut short",
			Detail:   fmt.Sprintf("It shows %d of %d. Raise limit in the list block to see the rest.", req.Limit, len(found)),
		}})
		found = found[:req.Limit]
	}
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
		for batch := range slices.Chunk(found, listReadsAtOnce) {
			results := make([]*tfprotov5.ListResourceResult, len(batch))
			var reads sync.WaitGroup
			for i, object := range batch {
				reads.Go(func() { results[i] = s.listResult(ctx, req, object) })
			}
			reads.Wait()
			for _, result := range results {
				if result == nil {
					continue
				}
				result.Diagnostics, cutShort = append(result.Diagnostics, cutShort...), nil
				if !yield(*result) {
					return
				}
			}
		}
	}}, nil
}

// listResult returns nil for an object that has gone since it was found.
func (s *Server) listResult(ctx context.Context, req *tfprotov5.ListResourceRequest, object Found) *tfprotov5.ListResourceResult {
	c := &codec{ty: object.Identity.Type()}
	result := &tfprotov5.ListResourceResult{
		DisplayName: object.Name,
		Identity:    &tfprotov5.ResourceIdentityData{IdentityData: c.encode(object.Identity)},
	}
	err := c.err
	if err == nil && req.IncludeResource {
		result.Resource, result.Diagnostics, err = s.importAndRead(ctx, req.TypeName, result.Identity)
	}
	result.Diagnostics = append(result.Diagnostics, failure("Could not read "+object.Name, err)...)
	if req.IncludeResource && !failed(result.Diagnostics) && s.codec(req.TypeName).decode(result.Resource).IsNull() {
		return nil
	}
	return result
}

func (s *Server) importAndRead(
	ctx context.Context, typeName string, identity *tfprotov5.ResourceIdentityData,
) (*tfprotov5.DynamicValue, []*tfprotov5.Diagnostic, error) {
	imported, err := s.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: typeName, Identity: identity})
	if err != nil {
		return nil, nil, err
	}
	if failed(imported.Diagnostics) {
		return nil, imported.Diagnostics, nil
	}
	object := imported.ImportedResources[0]
	read, err := s.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
		TypeName:        typeName,
		CurrentState:    object.State,
		CurrentIdentity: object.Identity,
		Private:         object.Private,
	})
	if err != nil {
		return nil, nil, err
	}
	return read.NewState, read.Diagnostics, nil
}
