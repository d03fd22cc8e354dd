package lifecycle

import (
	"context"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// List is the list resource of a resource type whose identity has one attribute.
type List struct {
	Description string
	// IDs returns the objects in the client's region that are worth importing.
	IDs func(ctx context.Context, c *conn.Client) ([]string, error)
}

// Build adds the region argument and the identities of the resource type.
func (l *List) Build(of *schema.Resource) protocol.List {
	var idKey string
	for key, s := range of.Identity.SchemaMap() {
		if s.RequiredForImport {
			idKey = key
		}
	}
	return protocol.List{
		Arguments: protocol.Arguments{Description: l.Description, Schema: map[string]*schema.Schema{regionKey: regionArgument()}},
		Find: func(ctx context.Context, meta any, config attr.Object) ([]protocol.Found, error) {
			c, err := meta.(*Meta).Session.Client(config.Folded(regionKey))
			if err != nil {
				return nil, err
			}
			ids, err := l.IDs(ctx, c)
			slices.Sort(ids)
			account := cty.NullVal(cty.String)
			if c.AccountID != "" {
				account = cty.StringVal(c.AccountID)
			}
			var found []protocol.Found
			for _, id := range slices.Compact(ids) {
				found = append(found, protocol.Found{Name: id, Identity: cty.ObjectVal(map[string]cty.Value{
					accountKey: account, regionKey: cty.StringVal(c.Region), idKey: cty.StringVal(id),
				})})
			}
			return found, err
		},
	}
}

func regionArgument() *schema.Schema {
	return attr.Checked(attr.Optional(schema.TypeString, "The region. Defaults to the provider's."), checkRegion)
}
