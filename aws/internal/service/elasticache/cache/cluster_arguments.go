package cache

import (
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const (
	maxClusterIDLength = 50
	// maxClusterNodes is the whole default quota of a region.
	maxClusterNodes = 300
	// severalZones is what AWS gives as the zone of a cluster whose nodes are spread.
	severalZones = "multiple"

	spreadChanges resource.Effect = "the nodes come to be in other zones, or in more or fewer"
)

var (
	clusterID = inCluster(&resource.String{
		Name:     "cluster_id",
		Doc:      "The cluster's id, stored in lower case.",
		Use:      resource.Required,
		Check:    api.StandardName(maxClusterIDLength),
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	clusterEngine = inCluster(&resource.String{
		Name:      engineName.Name,
		Doc:       "`memcached` or `redis`. It is required, except of a replica, which takes its group's, which may be `valkey`.",
		Use:       resource.Filled,
		OneOf:     []string{engine.Memcached, engine.Redis, engine.Valkey},
		Changes:   resource.Replacement,
		DecidedBy: byGroup,
	})
	replicaOf = inCluster(&resource.String{
		Name:     "replication_group_id",
		Doc:      "The replication group that the cluster is a replica in. That group then decides all but its zone and tags.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Refers:   "aws_elasticache_replication_group",
	})
	_ = inCluster(&resource.Bool{
		Name:      tlsEnabled.Name,
		Doc:       "Whether clients connect with TLS. Defaults to false. Of clusters in no group, only Memcached can have it.",
		Use:       resource.Filled,
		Changes:   resource.Replacement,
		DecidedBy: byGroup,
	})
	_ = inCluster(&resource.Strings{
		Name:     snapshotARNs.Name,
		Doc:      "One RDB file in S3 to restore at creation.",
		Ordered:  true,
		MaxItems: 1,
		Check:    checkRestoreARN,
		Changes:  resource.CreateOnly,
		Clients:  "Nothing; `-replace` restores it.",
	})

	// leftToGroup are decided by a replica's group too, but AWS does not fill them in, so its state has none.
	leftToGroup = resource.Arguments{logDeliveries, topic, snapshotRetention}
)

// Where the nodes are.
var (
	nodeCount = inCluster(&resource.Int{
		Name: "num_cache_nodes",
		Doc: "The number of nodes. Defaults to 1, or to the number of zones listed. " +
			"Redis has one; Memcached drops those with the highest ids when it shrinks.",
		Use:          resource.Filled,
		CheckNumber:  resource.Between(1, maxClusterNodes),
		Changes:      resource.Window,
		Clients:      "Keys are spread anew, and those of a removed node are lost.",
		DecidedBy:    byGroup,
		UnknownAfter: []resource.Cause{totalChanges},
	})
	clusterZone = inCluster(&resource.String{
		Name:         "availability_zone",
		Doc:          "The zone of all nodes. By default AWS picks one. It reads `Multiple` when they are spread.",
		Use:          resource.Filled,
		Standard:     resource.AnyCase,
		Changes:      resource.Now,
		Except:       "a Redis node is replaced",
		Clients:      "Memcached gets new, empty nodes now; the old ones go like any other.",
		UnknownAfter: []resource.Cause{spreadChanges},
	})
	clusterZones = inCluster(&resource.Strings{
		Name:         "preferred_availability_zones",
		Doc:          "One zone for each Memcached node, in any order. Other zones move the nodes.",
		Use:          resource.Filled,
		Ordered:      true,
		Standard:     resource.AnyCase,
		AnyOrder:     true,
		Changes:      resource.Now,
		Except:       "a Redis node is replaced",
		Clients:      "As `availability_zone`. Reordering changes nothing.",
		UnknownAfter: []resource.Cause{zoneListChanges},
	})
	zoneMode = inCluster(&resource.String{
		Name:         "az_mode",
		Doc:          "`single-az` or `cross-az`: whether AWS may spread new Memcached nodes over zones. Defaults to `single-az`.",
		Use:          resource.Filled,
		OneOf:        sdk.AZMode_Values(),
		Changes:      resource.StateOnly,
		Clients:      "Nothing; it steers where new nodes go.",
		UnknownAfter: []resource.Cause{spreadChanges},
	})
	outpost = inCluster(&resource.String{
		Name:     "preferred_outpost_arn",
		Doc:      "The Outpost that the cluster runs on.",
		Use:      resource.Filled,
		Standard: resource.Trimmed,
		Changes:  resource.Replacement,
	})
	outpostMode = inCluster(&resource.String{
		Name:    "outpost_mode",
		Doc:     "`single-outpost` or `cross-outpost`. Used only at creation.",
		OneOf:   sdk.OutpostMode_Values(),
		Changes: resource.CreateOnly,
	})

	placementArguments = resource.Arguments{clusterZone, zoneMode, nodeCount, clusterZones}
)

// Read-only.
var (
	clusterAddress = inCluster(&resource.String{
		Name: "cluster_address",
		Doc:  "The address that Memcached clients discover the nodes at.",
		Use:  resource.ReadOnly,
	})
	configurationEndpoint = inCluster(&resource.String{
		Name: "configuration_endpoint",
		Doc:  "`cluster_address` with the port.",
		Use:  resource.ReadOnly,
	})
	cacheNodes = inCluster(&resource.Blocks{
		Name:    "cache_nodes",
		Doc:     "The nodes, in the order of their ids.",
		Use:     resource.ReadOnly,
		Ordered: true,
		Fields:  resource.Arguments{nodeAddress, nodeZone, nodeID, nodeOutpost, nodePort},
	})
	nodeAddress = &resource.String{Name: "address", Doc: "The node's address.", Use: resource.ReadOnly}
	nodeID      = &resource.String{Name: "id", Doc: "Its id, such as `0001`.", Use: resource.ReadOnly}
	nodeOutpost = &resource.String{Name: "outpost_arn", Doc: "Its Outpost.", Use: resource.ReadOnly}
)
