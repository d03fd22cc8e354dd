package resource

import (
	"context"
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// List is the list resource of a type whose identity has one argument.
type List struct {
	Description string
	// IDs returns the objects in the client's region that are worth importing.
	IDs func(ctx context.Context, c *conn.Client) ([]string, error)
}

// Build adds the region argument and the identities of the type.
func (l *List) Build(of *Type) protocol.List {
	return protocol.List{
		Arguments: protocol.Arguments{Description: l.Description, Schema: Arguments{optionalRegion}.Schemas()},
		Noun:      of.Noun,
		Find: func(ctx context.Context, meta any, config cty.Value) ([]protocol.Found, error) {
			c, err := meta.(*Meta).Session.Client(Region.In(ValuesOf(config)))
			if err != nil {
				return nil, err
			}
			ids, err := l.IDs(ctx, c)
			slices.Sort(ids)
			var found []protocol.Found
			for _, id := range slices.Compact(ids) {
				found = append(found, protocol.Found{Name: id, Identity: cty.ObjectVal(map[string]cty.Value{
					accountKey:                 nullIfZero(cty.StringVal(c.AccountID)),
					Region.Name:                cty.StringVal(c.Region),
					of.Identity[0].Spec().Name: cty.StringVal(id),
				})})
			}
			return found, err
		},
	}
}
