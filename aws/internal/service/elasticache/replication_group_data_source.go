package elasticache

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// ReplicationGroupDataSource is the data source aws_elasticache_replication_group.
func ReplicationGroupDataSource() *lifecycle.DataSource {
	fields := computedCopy(groupSchema(),
		"arn", "auth_token_enabled", "automatic_failover_enabled", "cluster_mode", "configuration_endpoint_address", "description",
		"engine", "engine_version_actual", "log_delivery_configuration", "member_clusters", "members", "multi_az_enabled", "node_group_configuration",
		"node_type", "num_cache_clusters", "num_node_groups", "number_cache_clusters", "port", "primary_endpoint_address", "reader_endpoint_address",
		"replicas_per_node_group", "replication_group_description", "snapshot_retention_limit", "snapshot_window")
	fields["replication_group_id"] = attr.Required(schema.TypeString, "The group's id.")
	return &lifecycle.DataSource{
		Noun: groups.Noun,
		SDK:  &schema.Resource{Description: "Looks up a replication group by id.", Schema: fields},
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("replication_group_id"))
			values, err := groupValues(ctx, d)
			if err != nil {
				return err
			}
			values["node_type"] = values["node_type_actual"]
			delete(values, "replication_group_id")
			return storeDeclared(d, values)
		},
	}
}
