package protocol

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// Object is a read-only attribute of a data source, or of another Object, that
// Terraform sees as an object. The SDK has no such type: Read stores a list of
// one element, or an empty list for null. A field that is zero shows as null.
func Object(description string, fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{
		Type: schema.TypeList, Computed: true, Description: description, Elem: &schema.Resource{Schema: fields},
		// The mode is the mark. It changes nothing for a list that is read-only.
		ConfigMode: schema.SchemaConfigModeAttr,
	}
}

// objectsIn returns the fields of each Object among the attributes.
func objectsIn(fields map[string]*schema.Schema) map[string]map[string]*schema.Schema {
	objects := map[string]map[string]*schema.Schema{}
	for key, s := range fields {
		if element, ok := s.Elem.(*schema.Resource); ok && s.ConfigMode == schema.SchemaConfigModeAttr && !s.Optional && !s.Required {
			objects[key] = element.Schema
		}
	}
	return objects
}

// declareObjects gives each Object its type in the schemas of the data sources.
func (s *Server) declareObjects(schemas map[string]*tfprotov5.Schema) {
	for name, declared := range schemas {
		objects := objectsIn(s.provider.DataSourcesMap[name].Schema)
		for _, attribute := range declared.Block.Attributes {
			if fields, ok := objects[attribute.Name]; ok {
				attribute.Type = declaredObject(attribute.Type, fields)
			}
		}
	}
}

func declaredObject(list tftypes.Type, fields map[string]*schema.Schema) tftypes.Type {
	object := list.(tftypes.List).ElementType.(tftypes.Object)
	for key, nested := range objectsIn(fields) {
		object.AttributeTypes[key] = declaredObject(object.AttributeTypes[key], nested)
	}
	return object
}

// showObjects turns the list of each Object in a value into its element.
func showObjects(value cty.Value, fields map[string]*schema.Schema) cty.Value {
	values := map[string]cty.Value{}
	for key, ty := range value.Type().AttributeTypes() {
		if values[key] = cty.NullVal(ty); !value.IsNull() {
			values[key] = value.GetAttr(key)
		}
	}
	for key, nested := range objectsIn(fields) {
		list := values[key]
		element := cty.NullVal(list.Type().ElementType())
		if list.IsKnown() && !list.IsNull() && list.LengthInt() > 0 {
			element = list.AsValueSlice()[0]
		}
		values[key] = showObjects(withoutZeros(element), nested)
	}
	shown := cty.ObjectVal(values)
	if value.IsNull() {
		return cty.NullVal(shown.Type())
	}
	return shown
}

func withoutZeros(object cty.Value) cty.Value {
	if object.IsNull() {
		return object
	}
	values := object.AsValueMap()
	for key, value := range values {
		if attr.IsZero(value) {
			values[key] = cty.NullVal(value.Type())
		}
	}
	return cty.ObjectVal(values)
}

// ReadDataSource shows each Object as one. A configuration needs no converting:
// it holds null for them, which has one form on the wire for every type.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	resp, err := s.GRPCProviderServer.ReadDataSource(ctx, req)
	if err != nil || resp.State == nil {
		return resp, err
	}
	source := s.provider.DataSourcesMap[req.TypeName]
	if len(objectsIn(source.Schema)) == 0 {
		return resp, nil
	}
	c := &codec{resource: source, ty: source.CoreConfigSchema().ImpliedType()}
	shown := showObjects(c.decode(resp.State), source.Schema)
	c.ty = shown.Type()
	resp.State = c.encode(shown)
	return resp, c.err
}
