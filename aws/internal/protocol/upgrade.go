package protocol

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5"
)

// UpgradeResourceState is asked of every stored object in every run. One that has all the attributes of the present
// schema and no others only needs another encoding, which the SDK would reach through five conversions.
func (s *Server) UpgradeResourceState(
	ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	declared := s.provider.ResourcesMap[req.TypeName]
	isCurrent := declared != nil && req.Version == int64(declared.SchemaVersion)
	var stored map[string]any
	if !isCurrent || json.Unmarshal(req.RawState.JSON, &stored) != nil || !fits(stored, s.codec(req.TypeName).ty) {
		return s.GRPCProviderServer.UpgradeResourceState(ctx, req)
	}
	encoded, err := msgpack.Marshal(stored)
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: &tfprotov5.DynamicValue{MsgPack: encoded}}, err
}

// fits reports whether decoded JSON has just the shape of a type.
func fits(value any, ty cty.Type) bool {
	switch value := value.(type) {
	case string:
		return ty == cty.String
	case bool:
		return ty == cty.Bool
	case float64:
		return ty == cty.Number
	case []any:
		isCollection := ty.IsListType() || ty.IsSetType()
		return isCollection && !slices.ContainsFunc(value, func(element any) bool { return !fits(element, ty.ElementType()) })
	case map[string]any:
		return fieldsFit(value, ty)
	}
	return !ty.IsCollectionType() || !ty.ElementType().IsObjectType() // the SDK turns null blocks into none
}

func fieldsFit(fields map[string]any, ty cty.Type) bool {
	for name, value := range fields {
		switch {
		case ty.IsMapType() && fits(value, ty.ElementType()):
		case ty.IsObjectType() && ty.HasAttribute(name) && fits(value, ty.AttributeType(name)):
		default:
			return false
		}
	}
	return ty.IsMapType() || isWhole(fields, ty)
}

func isWhole(fields map[string]any, ty cty.Type) bool {
	return ty.IsObjectType() && len(fields) == len(ty.AttributeTypes())
}
