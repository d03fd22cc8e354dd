package protocol

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// The SDK converts each value of a request to its own flat form and back, several times over, and for large sets in
// more than linear time. The callbacks use none of that, since they get exact values through the Exchange. So the SDK
// runs plans, refreshes and applies on an outline of each type: the same callbacks, timeouts and identity, with hardly
// any attributes.

const idKey = "id"

// outline is the SDK's server for those types.
type outline struct {
	*schema.GRPCProviderServer
	provider *schema.Provider
	codecs   codecs
}

func newOutline(full *schema.Provider) *outline {
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}, ProviderMetaSchema: full.ProviderMetaSchema}
	for name, original := range full.ResourcesMap {
		slim := *original
		slim.Schema = map[string]*schema.Schema{idKey: {Type: schema.TypeString, Computed: true}}
		for key, attribute := range original.Schema {
			mayBeMarked := original.CustomizeDiff != nil && attribute.Computed && !attribute.Optional
			if mayBeMarked {
				slim.Schema[key] = slim.Schema[idKey]
			}
		}
		provider.ResourcesMap[name] = &slim
	}
	return &outline{GRPCProviderServer: schema.NewGRPCProviderServer(provider), provider: provider, codecs: codecs{provider: provider}}
}

// of gives an object with its id, and with those of its timeouts that the SDK can read.
func (o *outline) of(typeName string, object cty.Value) *tfprotov5.DynamicValue {
	c := o.codecs.of(typeName)
	if object.IsNull() {
		return c.encode(cty.NullVal(c.ty))
	}
	values := map[string]cty.Value{}
	for name, ty := range c.ty.AttributeTypes() {
		switch name {
		case idKey:
			values[name] = object.GetAttr(name)
		case schema.TimeoutsConfigKey:
			values[name] = withoutOpenTimeouts(object.GetAttr(name))
		default:
			values[name] = cty.NullVal(ty)
		}
	}
	return c.encode(cty.ObjectVal(values))
}

func (o *outline) isNull(typeName string, value *tfprotov5.DynamicValue) bool {
	return o.codecs.of(typeName).decode(value).IsNull()
}

// withoutOpenTimeouts leaves out each timeout that is empty or not known yet, which the SDK would refuse.
func withoutOpenTimeouts(block cty.Value) cty.Value {
	if block.IsNull() || !block.IsKnown() {
		return cty.NullVal(block.Type())
	}
	lengths := block.AsValueMap()
	for verb, length := range lengths {
		if !length.IsKnown() || length.RawEquals(cty.StringVal("")) {
			lengths[verb] = cty.NullVal(cty.String)
		}
	}
	return cty.ObjectVal(lengths)
}

// ConfigureProvider shares the configured provider with the outline.
func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	resp, err := s.GRPCProviderServer.ConfigureProvider(ctx, req)
	s.outline.provider.SetMeta(s.provider.Meta())
	return resp, err
}
