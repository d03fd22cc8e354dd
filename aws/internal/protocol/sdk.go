package protocol

import (
	"context"
	"encoding/json"
	"maps"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// This file holds all that relies on how the SDK works inside. sdk_test.go has a test for each
// piece, which fails when a new SDK works otherwise.

// Exchange passes between the wrapper and the callback that the SDK runs for one request. The SDK's
// own state cannot tell null from zero, and overwrites a set with its planned value, which would hide
// a change that failed.
type Exchange struct {
	// These come with a refresh or an apply. Each is null where the operation has none.
	Prior, Planned, Config cty.Value
	// Private comes as it was stored, and is stored as the callback leaves it.
	Private Private
	// State is for the callback to set, unless there is no object.
	State cty.Value
}

type exchangeKey struct{}

// beginExchange relies on the SDK passing a request's context on to the callback.
func beginExchange(ctx context.Context, private []byte) (context.Context, *Exchange) {
	exchange := &Exchange{Private: ownPart(private)}
	return context.WithValue(ctx, exchangeKey{}, exchange), exchange
}

// ExchangeOf reports false for a callback that runs outside the wrapper.
func ExchangeOf(ctx context.Context) (*Exchange, bool) {
	exchange, ok := ctx.Value(exchangeKey{}).(*Exchange)
	return exchange, ok
}

func (e *Exchange) hasState() bool { return e.State.Type() != cty.NilType }

// Private is our part of the opaque data that Terraform stores beside a resource's state. The SDK
// keeps that data as one JSON object, in which our keys have a prefix.
type Private map[string]json.RawMessage

const ownPrefix = "elasticache_"

// Get decodes a value, and leaves the target alone if there is none.
func (p Private) Get(key string, target any) {
	if encoded, ok := p[key]; ok {
		_ = json.Unmarshal(encoded, target) // Put wrote it
	}
}

// Put takes plain data.
func (p Private) Put(key string, value any) { p[key], _ = json.Marshal(value) }

func decodePrivate(data []byte) Private {
	var all Private
	if json.Unmarshal(data, &all) != nil || all == nil {
		return Private{} // the SDK reports data that is malformed
	}
	return all
}

func ownPart(data []byte) Private {
	own := Private{}
	for key, value := range decodePrivate(data) {
		if name, ours := strings.CutPrefix(key, ownPrefix); ours {
			own[name] = value
		}
	}
	return own
}

func withOwnPart(data []byte, own Private) []byte {
	all := decodePrivate(data)
	maps.DeleteFunc(all, func(key string, _ json.RawMessage) bool { return strings.HasPrefix(key, ownPrefix) })
	for name, value := range own {
		all[ownPrefix+name] = value
	}
	encoded, _ := json.Marshal(all) // holds only JSON that was parsed or generated
	return encoded
}

// unchangedPlan is what the SDK answers, after far more work, for an object that stays as it is.
func unchangedPlan(req *tfprotov5.PlanResourceChangeRequest) *tfprotov5.PlanResourceChangeResponse {
	return &tfprotov5.PlanResourceChangeResponse{
		PlannedState:    req.PriorState,
		PlannedPrivate:  req.PriorPrivate,
		PlannedIdentity: req.PriorIdentity,
		// This lets a plan keep the stored spelling of a configured value.
		UnsafeToUseLegacyTypeSystem: true,
	}
}

// bareServer lends the SDK's handling of a provider block, which is the only kind of block that it adds nothing to.
func bareServer(arguments map[string]*schema.Schema) (*schema.GRPCProviderServer, cty.Type) {
	return schema.NewGRPCProviderServer(&schema.Provider{Schema: arguments}), schema.InternalMap(arguments).CoreConfigSchema().ImpliedType()
}

// declareObjects shows some of a data source's lists as objects, for which the SDK has no type. They
// are marked by a ConfigMode, which means nothing else for a list that is read-only. A configuration
// needs no converting: it holds null for them, which has one form on the wire for every type.
func declareObjects(declared *tfprotov5.Schema, fields map[string]*schema.Schema) {
	for _, attribute := range declared.Block.Attributes {
		attribute.Type = withObjects(attribute.Type, fields[attribute.Name])
	}
}

func withObjects(declared tftypes.Type, field *schema.Schema) tftypes.Type {
	isObject := field != nil && field.ConfigMode == schema.SchemaConfigModeAttr && !field.Optional
	if !isObject {
		return declared
	}
	object := declared.(tftypes.List).ElementType.(tftypes.Object)
	for name, nested := range field.Elem.(*schema.Resource).Schema {
		object.AttributeTypes[name] = withObjects(object.AttributeTypes[name], nested)
	}
	return object
}
