package core

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// Schemas is what a provider declares. It is read once and shared.
type Schemas struct {
	provider    *schema
	resources   map[string]*schema
	dataSources map[string]*schema
	actions     map[string]*schema
	planDestroy bool

	validProviderConfigs sync.Map
}

type schema struct {
	version    int64
	attributes map[string]*tfprotov5.SchemaAttribute
	blocks     map[string]*schema
	nesting    tfprotov5.SchemaNestedBlockNestingMode
	spec       hcldec.ObjectSpec
	objectType cty.Type
}

// ReadSchemas asks a provider for its schemas.
func ReadSchemas(ctx context.Context, provider tfprotov5.ProviderServer) (*Schemas, error) {
	resp, err := provider.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	if len(resp.Diagnostics) > 0 {
		return nil, fmt.Errorf("%s: %s", resp.Diagnostics[0].Summary, resp.Diagnostics[0].Detail)
	}
	convert := func(declared map[string]*tfprotov5.Schema) map[string]*schema {
		schemas := map[string]*schema{}
		for name, s := range declared {
			schemas[name] = newSchema(s.Block)
			schemas[name].version = s.Version
		}
		return schemas
	}
	actions := map[string]*schema{}
	for name, action := range resp.ActionSchemas {
		actions[name] = newSchema(action.Schema.Block)
	}
	return &Schemas{
		actions:     actions,
		provider:    newSchema(resp.Provider.Block),
		resources:   convert(resp.ResourceSchemas),
		dataSources: convert(resp.DataSourceSchemas),
		planDestroy: resp.ServerCapabilities != nil && resp.ServerCapabilities.PlanDestroy,
	}, nil
}

func newSchema(declared *tfprotov5.SchemaBlock) *schema {
	s := &schema{attributes: map[string]*tfprotov5.SchemaAttribute{}, blocks: map[string]*schema{}, spec: hcldec.ObjectSpec{}}
	for _, attribute := range declared.Attributes {
		s.attributes[attribute.Name] = attribute
		//nolint:staticcheck // The JSON form is the only bridge from tftypes to cty.
		attributeType := must(ctyjson.UnmarshalType(must(attribute.Type.MarshalJSON())))
		s.spec[attribute.Name] = &hcldec.AttrSpec{Name: attribute.Name, Type: attributeType, Required: attribute.Required}
	}
	for _, declaredBlock := range declared.BlockTypes {
		name, nested := declaredBlock.TypeName, newSchema(declaredBlock.Block)
		nested.nesting = declaredBlock.Nesting
		s.blocks[name] = nested
		minItems, maxItems := int(declaredBlock.MinItems), int(declaredBlock.MaxItems)
		switch declaredBlock.Nesting {
		case tfprotov5.SchemaNestedBlockNestingModeList:
			s.spec[name] = &hcldec.BlockListSpec{TypeName: name, Nested: nested.spec, MinItems: minItems, MaxItems: maxItems}
		case tfprotov5.SchemaNestedBlockNestingModeSet:
			s.spec[name] = &hcldec.BlockSetSpec{TypeName: name, Nested: nested.spec, MinItems: minItems, MaxItems: maxItems}
		default:
			s.spec[name] = &hcldec.BlockSpec{TypeName: name, Nested: nested.spec}
		}
	}
	s.objectType = hcldec.ImpliedType(s.spec)
	return s
}

// specFor lets a body write an argument that is a set of objects as blocks, as Terraform does for a security group's rules.
func (s *schema) specFor(body *hclsyntax.Body) hcldec.ObjectSpec {
	spec := maps.Clone(s.spec)
	for name, ty := range s.objectType.AttributeTypes() {
		if s.attributes[name] == nil || !ty.IsSetType() || !ty.ElementType().IsObjectType() {
			continue
		}
		writesIt := func(block *hclsyntax.Block) bool {
			return block.Type == name || slices.Equal(block.Labels, []string{name})
		} // or is dynamic
		if slices.ContainsFunc(body.Blocks, writesIt) {
			fields := hcldec.ObjectSpec{}
			for field, fieldType := range ty.ElementType().AttributeTypes() {
				fields[field] = &hcldec.AttrSpec{Name: field, Type: fieldType}
			}
			spec[name] = &hcldec.BlockSetSpec{TypeName: name, Nested: fields}
		}
	}
	return spec
}

func (s *schema) null() cty.Value { return cty.NullVal(s.objectType) }

func (s *schema) encode(value cty.Value) *tfprotov5.DynamicValue {
	return &tfprotov5.DynamicValue{MsgPack: must(msgpack.Marshal(value, s.objectType))}
}

func (s *schema) decode(encoded *tfprotov5.DynamicValue) cty.Value {
	switch {
	case encoded == nil:
		return s.null()
	case len(encoded.JSON) > 0:
		return must(ctyjson.Unmarshal(encoded.JSON, s.objectType))
	}
	return must(msgpack.Unmarshal(encoded.MsgPack, s.objectType))
}

// argumentOf returns the top-level name that a path starts with.
func argumentOf(path *tftypes.AttributePath) string {
	if steps := path.Steps(); len(steps) > 0 {
		name, _ := steps[0].(tftypes.AttributeName)
		return string(name)
	}
	return ""
}
