package protocol

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// MoveResourceState serves a `moved` block whose object was last stored by hashicorp/aws. The CLI asks for it
// whenever the provider changes along with the address. The state is opened just as it is without such a block,
// and the next read gives the identity.
func (s *Server) MoveResourceState(
	ctx context.Context, req *tfprotov5.MoveResourceStateRequest,
) (*tfprotov5.MoveResourceStateResponse, error) {
	if err := s.checkMove(req); err != nil {
		return &tfprotov5.MoveResourceStateResponse{Diagnostics: failure("The object cannot be moved here", err)}, nil
	}
	upgraded, err := s.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{
		TypeName: req.TargetTypeName,
		Version:  req.SourceSchemaVersion,
		RawState: req.SourceState,
	})
	if err != nil {
		return nil, err
	}
	return &tfprotov5.MoveResourceStateResponse{
		TargetState:   upgraded.UpgradedState,
		TargetPrivate: req.SourcePrivate,
		Diagnostics:   upgraded.Diagnostics,
	}, nil
}

func (s *Server) checkMove(req *tfprotov5.MoveResourceStateRequest) error {
	target := s.provider.ResourcesMap[req.TargetTypeName]
	switch {
	case target == nil:
		return fmt.Errorf("this provider has no type %s", req.TargetTypeName)
	case req.SourceTypeName != req.TargetTypeName:
		return fmt.Errorf("a moved block cannot turn %s into %s: use a removed block and an import block",
			req.SourceTypeName, req.TargetTypeName)
	case !strings.HasSuffix(req.SourceProviderAddress, "/hashicorp/aws"):
		return fmt.Errorf("it was stored by %s, and only the state of hashicorp/aws is known", req.SourceProviderAddress)
	case req.SourceSchemaVersion > int64(target.SchemaVersion):
		return fmt.Errorf("a newer release of hashicorp/aws stored it in version %d of its schema, and this provider knows up to %d",
			req.SourceSchemaVersion, target.SchemaVersion)
	}
	return nil
}
