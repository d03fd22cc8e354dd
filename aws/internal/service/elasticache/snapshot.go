package elasticache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

var snapshots = &find.Kind[*sdk.Snapshot]{
	Noun:          "snapshot",
	Status:        snapshotStatus,
	NotFound:      []string{sdk.ErrCodeSnapshotNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(s *sdk.Snapshot) *string { return s.SnapshotName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.Snapshot, *string, error) {
		out, err := c.ElastiCache().DescribeSnapshotsWithContext(ctx, &sdk.DescribeSnapshotsInput{SnapshotName: id, Marker: marker})
		return out.Snapshots, out.Marker, err
	},
}

func snapshotStatus(s *sdk.Snapshot) string { return attr.Fold(aws.StringValue(s.SnapshotStatus)) }

// snapshotTime is when the last of the nodes was saved, or nil before that.
func snapshotTime(s *sdk.Snapshot) (latest *time.Time) {
	for _, node := range s.NodeSnapshots {
		if aws.TimeValue(node.SnapshotCreateTime).After(aws.TimeValue(latest)) {
			latest = node.SnapshotCreateTime
		}
	}
	return latest
}

// SnapshotResource is aws_elasticache_snapshot.
func SnapshotResource() *lifecycle.Resource {
	fields := snapshotAttributes()
	fields["name"] = idArgument("The snapshot's name, stored in lower case.", standardName(maxNameLength))
	fields["replication_group_id"] = attr.AnyCase(attr.Filled(schema.TypeString,
		"The replication group to save. Outside cluster mode a replica is saved, if there is one. Another group replaces the snapshot."))
	fields["cache_cluster_id"] = attr.AnyCase(attr.Filled(schema.TypeString,
		"The Redis cluster to save, or the member of a group that is not in cluster mode. Another cluster replaces the snapshot."))
	fields["kms_key_id"] = attr.Filled(schema.TypeString, "The KMS key that encrypts the snapshot. Defaults to the cache's. Another key replaces the snapshot.")
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: snapshots.Noun, HoldsData: true, Redundant: redundantInSnapshot},
		SDK: &schema.Resource{
			Description: "A manual backup of a replication group or a Redis cluster. It outlives its source; `snapshot_name` restores a cache from it.",
			Schema:      fields,
			CustomizeDiff: customdiff.Sequence(
				checkSnapshotSource, planSnapshotSource("replication_group_id", "cache_cluster_id"), planFixedKey, planStatus()),
			Timeouts: snapshotTimeouts(),
		},
		Identity: []string{"name"},
		Tags:     tagging(settling(snapshots)),
		Import:   importLowerCase,
		Create:   createSnapshot,
		Read:     readSnapshot,
		Delete: func(ctx context.Context, d *lifecycle.Data) error {
			return deletion(d.Client, snapshots, d.Id(), func(ctx context.Context) error {
				_, err := d.Client.ElastiCache().DeleteSnapshotWithContext(ctx, &sdk.DeleteSnapshotInput{SnapshotName: aws.String(d.Id())})
				return err
			}).Run(ctx)
		},
	}
}

// SnapshotDataSource is the data source aws_elasticache_snapshot.
func SnapshotDataSource() *lifecycle.DataSource {
	fields := withSnapshotChoice(snapshotAttributes())
	fields["replication_group_id"] = attr.Filled(schema.TypeString, "Only snapshots of this replication group, or of one of its members.")
	fields["cache_cluster_id"] = attr.Filled(schema.TypeString, "Only snapshots of this cluster.")
	return &lifecycle.DataSource{
		Noun: snapshots.Noun,
		SDK:  &schema.Resource{Description: "Finds a snapshot of a replication group or a Redis cluster, by name or as the most recent.", Schema: fields},
		Tags: tagging(nil),
		Read: readSnapshotDataSource,
	}
}

func snapshotAttributes() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"arn":                  attr.Computed(schema.TypeString, "The snapshot's ARN."),
		"create_time":          attr.Computed(schema.TypeString, "When it was taken, in RFC 3339 form."),
		"data_tiering_enabled": attr.Computed(schema.TypeBool, "Whether the source used data tiering. If so, only an r6gd node type can restore it."),
		"engine":               attr.Computed(schema.TypeString, "The source's engine."),
		"engine_version":       attr.Computed(schema.TypeString, "The version that the source ran."),
		"node_type":            attr.Computed(schema.TypeString, "The source's node type."),
		"num_node_groups":      attr.Computed(schema.TypeInt, "The source's number of shards."),
		"parameter_group_name": attr.Computed(schema.TypeString, "The source's parameter group."),
		"port":                 attr.Computed(schema.TypeInt, "The source's port."),
		"snapshot_type":        attr.Computed(schema.TypeString, "`manual` or `automated`."),
		"status":               attr.Computed(schema.TypeString, "The status, such as `available`."),
		"subnet_group_name":    attr.Computed(schema.TypeString, "The source's subnet group."),
		"vpc_id":               attr.Computed(schema.TypeString, "The source's VPC."),
	}
}

func checkSnapshotSource(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if change := attr.ChangeOf(d); change.Creating() && !change.Config.Has("replication_group_id") && !change.Config.Has("cache_cluster_id") {
		return errors.New("set replication_group_id or cache_cluster_id, to say what to save")
	}
	return nil
}

func createSnapshot(ctx context.Context, d *lifecycle.Data) error {
	name := d.New.Folded("name")
	input := &sdk.CreateSnapshotInput{
		SnapshotName: &name, KmsKeyId: configuredKey(d.Change), Tags: expandTags(d.TagsToCreate()),
	}
	groupID, err := chooseSnapshotSource(ctx, d, input)
	if err != nil {
		return err
	}
	err = takeSnapshot(ctx, d, snapshots, converge.Creation[*sdk.Snapshot]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateSnapshotWithContext(ctx, input)
			return err
		},
		Matches: func(found *sdk.Snapshot) bool {
			return aws.StringValue(found.CacheClusterId) == aws.StringValue(input.CacheClusterId) && agrees(input.ReplicationGroupId, found.ReplicationGroupId)
		},
	})
	if err == nil && groupID != "" {
		_, err = settledGroup(ctx, d.Client, groupID)
	}
	return err
}

// chooseSnapshotSource names a group in cluster mode, and else one cluster. It
// returns the id of the group that the snapshot will keep busy, if any.
func chooseSnapshotSource(ctx context.Context, d *lifecycle.Data, input *sdk.CreateSnapshotInput) (groupID string, err error) {
	groupID, clusterID := d.New.Folded("replication_group_id"), d.New.Folded("cache_cluster_id")
	if clusterID != "" {
		cluster, err := clusters.Get(ctx, d.Client, clusterID)
		if err != nil {
			return "", fmt.Errorf("cache_cluster_id: %w", err)
		}
		owner := aws.StringValue(cluster.ReplicationGroupId)
		if groupID != "" && groupID != owner {
			return "", fmt.Errorf("cache_cluster_id %q is no member of replication_group_id %q; set only one of them", clusterID, groupID)
		}
		input.CacheClusterId = &clusterID
		return owner, nil
	}
	group, err := settledGroup(ctx, d.Client, groupID)
	if err != nil {
		return "", fmt.Errorf("replication_group_id: %w", err)
	}
	if aws.BoolValue(group.ClusterEnabled) {
		input.ReplicationGroupId = &groupID
		return groupID, nil
	}
	// Saving takes memory and time, which a replica can best spare.
	nodes := group.NodeGroups[0].NodeGroupMembers
	replica := slices.IndexFunc(nodes, func(node *sdk.NodeGroupMember) bool { return aws.StringValue(node.CurrentRole) == "replica" })
	if input.CacheClusterId = group.member.CacheClusterId; replica >= 0 {
		input.CacheClusterId = cmp.Or(nodes[replica].CacheClusterId, input.CacheClusterId)
	}
	return groupID, nil
}

// takeSnapshot creates a snapshot of either kind once its source is free, and
// waits until it is complete.
func takeSnapshot[T any](ctx context.Context, d *lifecycle.Data, kind *find.Kind[T], creation converge.Creation[T]) error {
	if err := createNamed(ctx, d, kind, d.New.Folded("name"), creation); err != nil {
		return err
	}
	return settling(kind)(ctx, d)
}

func readSnapshot(ctx context.Context, d *lifecycle.Data) error {
	snapshot, err := snapshots.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	return d.Store(flattenSnapshot(snapshot, d.New))
}

func flattenSnapshot(s *sdk.Snapshot, earlier attr.Object) attr.Values {
	return attr.Values{
		"arn":                  s.ARN,
		"cache_cluster_id":     attr.OrNil(cmp.Or(aws.StringValue(s.CacheClusterId), earlier.String("cache_cluster_id"))),
		"create_time":          timestampOf(snapshotTime(s)),
		"data_tiering_enabled": aws.StringValue(s.DataTiering) == sdk.DataTieringStatusEnabled,
		"engine":               s.Engine,
		"engine_version":       s.EngineVersion,
		"kms_key_id":           s.KmsKeyId,
		"name":                 s.SnapshotName,
		"node_type":            s.CacheNodeType,
		"num_node_groups":      max(aws.Int64Value(s.NumNodeGroups), 1),
		"parameter_group_name": s.CacheParameterGroupName,
		"port":                 aws.Int64Value(s.Port),
		// The snapshot of a member need not name its group.
		"replication_group_id": attr.OrNil(cmp.Or(aws.StringValue(s.ReplicationGroupId), earlier.String("replication_group_id"))),
		"snapshot_type":        s.SnapshotSource,
		"status":               snapshotStatus(s),
		"subnet_group_name":    s.CacheSubnetGroupName,
		"vpc_id":               s.VpcId,
	}
}

func readSnapshotDataSource(ctx context.Context, d *lifecycle.Data) error {
	groupID, clusterID := d.Config.Folded("replication_group_id"), d.Config.Folded("cache_cluster_id")
	var members []string
	if groupID != "" {
		group, err := groups.Get(ctx, d.Client, groupID)
		if err == nil {
			members = aws.StringValueSlice(group.MemberClusters)
		} else if !find.IsNotFound(err) { // a snapshot outlives its group
			return err
		}
	}
	snapshot, err := chooseSnapshot(ctx, d, snapshots, func(s *sdk.Snapshot) snapshotFacts {
		cluster := aws.StringValue(s.CacheClusterId)
		ofGroup := aws.StringValue(s.ReplicationGroupId) == groupID || s.ReplicationGroupId == nil && slices.Contains(members, cluster)
		return snapshotFacts{
			ofSource: (groupID == "" || ofGroup) && (clusterID == "" || cluster == clusterID),
			kind:     aws.StringValue(s.SnapshotSource), status: snapshotStatus(s), taken: aws.TimeValue(snapshotTime(s)),
		}
	})
	if err != nil {
		return err
	}
	return storeChosenSnapshot(d, flattenSnapshot(snapshot, d.Config))
}

func snapshotTimeouts() *schema.ResourceTimeout {
	limit := schema.DefaultTimeout(time.Hour)
	return &schema.ResourceTimeout{Create: limit, Update: limit, Delete: limit}
}

// planSnapshotSource replaces a snapshot only for a source that is known to be
// another. One that AWS did not name, or that is dropped, changes nothing.
func planSnapshotSource(keys ...string) schema.CustomizeDiffFunc {
	return func(ctx context.Context, d *schema.ResourceDiff, _ any) error {
		change := attr.ChangeOf(d)
		for _, key := range keys {
			lifecycle.Fixed(ctx, change, key, !change.Old.Has(key) || change.Old.Folded(key) == change.New.Folded(key))
		}
		return nil
	}
}
