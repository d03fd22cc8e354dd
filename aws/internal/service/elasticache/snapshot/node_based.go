package snapshot

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

var (
	groupID = &resource.String{
		Name: "replication_group_id",
		Doc: "The replication group to save. Outside cluster mode a replica is saved, if there is one. " +
			"The snapshot stays as it is if this changes.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Never,
		Refers:   "aws_elasticache_replication_group",
	}
	clusterID = &resource.String{
		Name:     "cache_cluster_id",
		Doc:      "The Redis cluster to save, or the member of a group that is not in cluster mode. The snapshot stays as it is if this changes.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Never,
		Refers:   "aws_elasticache_cluster",
	}
	nodeKey = keyOfSnapshot("The KMS key that encrypts the snapshot. Defaults to the cache's.")
)

var (
	dataTiering = &resource.Bool{
		Name: "data_tiering_enabled",
		Doc:  "Whether the source used data tiering. If so, only an r6gd node type can restore it.",
		Use:  resource.ReadOnly,
	}
	engineVersion  = &resource.String{Name: "engine_version", Doc: "The version that the source ran.", Use: resource.ReadOnly}
	nodeType       = &resource.String{Name: "node_type", Doc: "The source's node type.", Use: resource.ReadOnly}
	shardCount     = &resource.Int{Name: "num_node_groups", Doc: "The source's number of shards.", Use: resource.ReadOnly}
	parameterGroup = &resource.String{Name: "parameter_group_name", Doc: "The source's parameter group.", Use: resource.ReadOnly}
	port           = &resource.Int{Name: "port", Doc: "The source's port.", Use: resource.ReadOnly}
	subnetGroup    = &resource.String{Name: "subnet_group_name", Doc: "The source's subnet group.", Use: resource.ReadOnly}
	vpcID          = &resource.String{Name: "vpc_id", Doc: "The source's VPC.", Use: resource.ReadOnly}

	nodeAttributes = resource.Arguments{
		api.Status, snapshotARN, createTime, sourceEngine,
		dataTiering, engineVersion, nodeType, shardCount, parameterGroup, port, subnetGroup, vpcID,
	}
)

// NodeBased is aws_elasticache_snapshot.
func NodeBased() *resource.Type {
	return &resource.Type{
		Noun:      api.Snapshots.Noun,
		Arguments: append(resource.Arguments{name, groupID, clusterID, nodeKey, snapshotType}, nodeAttributes...),
		Identity:  resource.Arguments{name},
		SDK: sdkResource("A manual backup of a replication group or a Redis cluster. " +
			"It outlives its source; `snapshot_name` restores a cache from it."),

		Plan:           planNodeBased,
		CheckSuccessor: checkSuccessor(nodeKey, groupID, clusterID),

		Create: createNodeBased,
		Read:   reading(api.Snapshots, storeNodeBased),
		Delete: deleting(api.Snapshots, api.SendSnapshotDeletion, groupID, clusterID),

		Tags:       api.Tagging(api.Settling(api.Snapshots)),
		Redundant:  redundantInNodeBased,
		HoldsData:  true,
		Safeguards: resource.Arguments{groupID, clusterID},
	}
}

func planNodeBased(ctx context.Context, p *resource.Plan) error {
	p.About(groupID, clusterID).Refuse(p.Creating() && !p.Configured(groupID, clusterID),
		"set replication_group_id or cache_cluster_id, to say what to save")
	return plan(ctx, p, nodeKey, groupID, clusterID)
}

func redundantInNodeBased(state resource.Values) resource.Arguments {
	if state.Has(groupID) {
		return resource.Arguments{clusterID}
	}
	return nil
}

func storeNodeBased(d *resource.Data, s *sdk.Snapshot) {
	d.Store(
		name.Is(d.ID()),
		api.Status.Is(api.Snapshots.Status(s)),
		clusterID.IfShown(s.CacheClusterId),
		createTime.IsOrNull(api.Timestamp(api.LastNodeSavedAt(s))),
		dataTiering.Is(aws.StringValue(s.DataTiering) == sdk.DataTieringStatusEnabled),
		engineVersion.IfShown(s.EngineVersion),
		groupID.IfShown(s.ReplicationGroupId), // the snapshot of a member need not name its group
		nodeKey.IfShown(s.KmsKeyId),
		nodeType.IfShown(s.CacheNodeType),
		parameterGroup.IfShown(s.CacheParameterGroupName),
		port.Is(api.Int(s.Port)),
		shardCount.Is(max(api.Int(s.NumNodeGroups), 1)),
		snapshotARN.IfShown(s.ARN),
		snapshotType.IfShown(s.SnapshotSource),
		sourceEngine.IfShown(s.Engine),
		subnetGroup.IfShown(s.CacheSubnetGroupName),
		vpcID.IfShown(s.VpcId),
	)
}

var (
	groupToFind   = filter(groupID, "Only snapshots of this replication group, or of one of its members.")
	clusterToFind = filter(clusterID, "Only snapshots of this cluster.")
)

// NodeBasedDataSource is the data source aws_elasticache_snapshot.
func NodeBasedDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      api.Snapshots.Noun,
		Arguments: slices.Concat(resource.Arguments{groupToFind, clusterToFind}, searchArguments, nodeAttributes),
		SDK: &schema.Resource{
			Description: "Finds a snapshot of a replication group or a Redis cluster, by name or as the most recent.",
		},
		Read: searchNodeBased,
		Tags: api.Tagging(nil),
	}
}

func searchNodeBased(ctx context.Context, d *resource.Data) error {
	members, err := membersOfGroupToFind(ctx, d)
	if err != nil {
		return err
	}
	return search[*sdk.Snapshot]{
		kind: api.Snapshots,
		fits: func(s *sdk.Snapshot) bool {
			isOfMember := s.ReplicationGroupId == nil && slices.Contains(members, aws.StringValue(s.CacheClusterId))
			isOfGroup := isOfMember || admits(d.Config, groupToFind, s.ReplicationGroupId)
			return isOfGroup && admits(d.Config, clusterToFind, s.CacheClusterId) && admits(d.Config, typeToFind, s.SnapshotSource)
		},
		takenAt: api.LastNodeSavedAt,
		store:   storeNodeBased,
	}.run(ctx, d)
}

func membersOfGroupToFind(ctx context.Context, d *resource.Data) ([]string, error) {
	if !d.Configured(groupToFind) {
		return nil, nil
	}
	group, err := api.Groups.Get(ctx, d.Client, groupToFind.In(d.Config))
	switch {
	case find.IsNotFound(err): // a snapshot outlives its group
		return nil, nil
	case err != nil:
		return nil, err
	}
	return aws.StringValueSlice(group.MemberClusters), nil
}
