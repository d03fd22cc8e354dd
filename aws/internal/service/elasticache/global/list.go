package global

import (
	"context"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// List is the list resource aws_elasticache_global_replication_group. AWS shows a datastore in more regions than
// one, and queries of several must not import it twice.
func List() *resource.List {
	return &resource.List{
		Description: "Finds the global datastores whose primary is in a region.",
		IDs: func(ctx context.Context, c *conn.Client) ([]string, error) {
			return api.IDsOf(ctx, c, datastores, func(live *datastore) bool { return primaryOf(live).region == c.Region })
		},
	}
}
