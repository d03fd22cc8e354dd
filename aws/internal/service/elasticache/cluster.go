package elasticache

import (
	"context"
	"slices"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const (
	maxClusterIDLength = 50
	// maxClusterNodes is the whole default quota of a region.
	maxClusterNodes = 300
)

// ClusterResource is aws_elasticache_cluster.
func ClusterResource() *lifecycle.Resource {
	fields := clusterSchema()
	return &lifecycle.Resource{
		Traits: protocol.Traits{
			Noun: clusters.Noun, HoldsData: true, OwnAttribute: "node_type_actual",
			Remember: slices.Concat(inheritedFromGroup, []string{"az_mode"}), Redundant: redundantInCluster,
		},
		SDK: &schema.Resource{
			Description: "A Memcached cluster, a single Redis node, or one more replica in a replication group.",
			Schema:      fields,
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(40 * time.Minute),
				Update: schema.DefaultTimeout(80 * time.Minute),
				Delete: schema.DefaultTimeout(40 * time.Minute),
			},
			CustomizeDiff: customdiff.Sequence(lifecycle.CreateOnly("outpost_mode", "snapshot_arns", "snapshot_name"), planCluster(fields)),
		},
		Identity:  []string{"cluster_id"},
		Tags:      tagging(settleCluster),
		LastEvent: lastEvent(sdk.SourceTypeCacheCluster),
		Import:    importCluster,
		Create:    createCluster,
		Read:      readCluster,
		Update:    updateCluster,
		Delete:    deleteCluster,
	}
}

// ClusterDataSource is the data source aws_elasticache_cluster.
func ClusterDataSource() *lifecycle.DataSource {
	fields := computedCopy(clusterSchema(),
		"arn", "availability_zone", "cache_nodes", "cluster_address", "configuration_endpoint", "engine", "ip_discovery",
		"log_delivery_configuration", "maintenance_window", "network_type", "node_type", "notification_topic_arn", "num_cache_nodes",
		"parameter_group_name", "port", "preferred_outpost_arn", "replication_group_id", "security_group_ids", "snapshot_retention_limit",
		"snapshot_window", "subnet_group_name")
	fields["cluster_id"] = attr.Required(schema.TypeString, "The cluster's id.")
	fields["engine_version"] = attr.Computed(schema.TypeString, "The version that runs now, with its patch number.")
	fields["tags"] = attr.Filled(schema.TypeMap, "Its tags.")
	return &lifecycle.DataSource{
		Noun: clusters.Noun,
		SDK:  &schema.Resource{Description: "Looks up a cache cluster, or a member of a replication group, by id.", Schema: fields},
		Tags: tagging(nil),
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("cluster_id"))
			cluster, err := clusters.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			running := *cluster
			running.PendingModifiedValues = nil
			values := clusterValues(&running, attr.Object{})
			values["engine_version"] = cluster.EngineVersion
			delete(values, "cluster_id")
			return storeDeclared(d, values)
		},
	}
}

func clusterSchema() map[string]*schema.Schema {
	snapshotARNs := attr.Checked(attr.Optional(schema.TypeList, "One RDB file in S3 to restore at creation."), checkRestoreARN)
	snapshotARNs.MaxItems = 1
	return withCacheSchema(map[string]*schema.Schema{
		"cluster_id": idArgument("The cluster's id, stored in lower case.", standardName(maxClusterIDLength)),

		"availability_zone": attr.AnyCase(attr.Filled(schema.TypeString, "The zone of all nodes. It reads `Multiple` when they are spread.")),
		"az_mode": attr.Keyword(attr.Filled(schema.TypeString,
			"`single-az` or `cross-az`: whether AWS may spread new Memcached nodes over zones."), sdk.AZMode_Values()...),
		"engine": attr.Keyword(attr.Filled(schema.TypeString, "`memcached` or `redis`. A replica takes its group's, which may be `valkey`."),
			engine.Memcached, engine.Redis, engine.Valkey),
		"num_cache_nodes": between(attr.Filled(schema.TypeInt,
			"The number of nodes. Redis has one; Memcached drops those with the highest ids when it shrinks."), 1, maxClusterNodes),
		"outpost_mode": attr.Keyword(attr.Optional(schema.TypeString, "`single-outpost` or `cross-outpost`. Used only at creation."), sdk.OutpostMode_Values()...),
		"preferred_availability_zones": attr.Filled(schema.TypeList,
			"One zone for each Memcached node, in any order. Other zones move the nodes."),
		"preferred_outpost_arn": attr.Filled(schema.TypeString, "The Outpost that the cluster runs on."),
		"replication_group_id": attr.AnyCase(attr.Filled(schema.TypeString,
			"The replication group that the cluster is a replica in. That group then decides all but its zone and tags.")),
		"snapshot_arns": snapshotARNs,

		"cache_nodes": attr.ComputedObjects(schema.TypeList, "The nodes, in the order of their ids.", map[string]*schema.Schema{
			"address":           attr.Computed(schema.TypeString, "The node's address."),
			"availability_zone": attr.Computed(schema.TypeString, "Its zone."),
			"id":                attr.Computed(schema.TypeString, "Its id, such as `0001`."),
			"outpost_arn":       attr.Computed(schema.TypeString, "Its Outpost."),
			"port":              attr.Computed(schema.TypeInt, "Its port."),
		}),
		"cluster_address":        attr.Computed(schema.TypeString, "The address that Memcached clients discover the nodes at."),
		"configuration_endpoint": attr.Computed(schema.TypeString, "`cluster_address` with the port."),
	})
}
