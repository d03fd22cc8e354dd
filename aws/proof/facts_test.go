package proof_test

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/simulator"
)

// facts is what AWS holds for one object, read without the provider.
type facts struct {
	// alsoTrue holds other values that state may rightly have for an argument.
	alsoTrue map[string][]string
	// values holds what each argument would have to be. A queued value counts.
	values arguments
	simulator.Hidden

	runningNodes int
	// release is the one that runs now.
	release                                   release
	queued, customParameters, oneZone, uneven bool
}

// observe reads the resources that exist, by address.
func (w *world) observe(resources []resource) map[string]facts {
	readers := map[string]func(string) facts{
		groupType: w.observeGroup, clusterType: w.observeCluster, serverlessType: w.observeServerless,
		userType: w.observeUser, userGroupType: w.observeUserGroup,
	}
	found := map[string]facts{}
	for _, r := range resources {
		kind := strings.ReplaceAll(strings.TrimPrefix(r.typeName, "aws_elasticache_"), "_", "")
		if hidden, exists := w.region.Inspect(kind, r.id); exists {
			f := readers[r.typeName](r.id)
			f.Hidden = hidden
			found[r.address()] = f
		}
	}
	return found
}

// addTags leaves the tags out when a busy object will not show them.
func (w *world) addTags(f *facts, arn *string) {
	listed, err := w.api.ListTagsForResource(&elasticache.ListTagsForResourceInput{ResourceName: arn})
	if err != nil {
		return
	}
	tags := map[string]*string{}
	for _, tag := range listed.TagList {
		tags[*tag.Key] = tag.Value
	}
	f.values["tags"] = tags
}

func (w *world) describeCluster(id string) *elasticache.CacheCluster {
	return must(w.api.DescribeCacheClusters(&elasticache.DescribeCacheClustersInput{CacheClusterId: &id, ShowCacheNodeInfo: new(true)})).CacheClusters[0]
}

func (w *world) observeGroup(id string) facts {
	g := must(w.api.DescribeReplicationGroups(&elasticache.DescribeReplicationGroupsInput{ReplicationGroupId: &id})).ReplicationGroups[0]
	if len(g.NodeGroups) == 0 || len(g.NodeGroups[0].NodeGroupMembers) == 0 {
		return facts{}
	}
	shard := g.NodeGroups[0].NodeGroupMembers
	f := clusterFacts(w.describeCluster(*shard[0].CacheClusterId))
	var zones []string
	for _, member := range shard {
		zones = append(zones, aws.StringValue(member.PreferredAvailabilityZone))
	}
	placed := 0
	var replicaCounts []string
	for _, other := range g.NodeGroups {
		placed += len(other.NodeGroupMembers)
		replicaCounts = append(replicaCounts, flatten(len(other.NodeGroupMembers)-1))
	}
	f.alsoTrue = map[string][]string{"replicas_per_node_group": replicaCounts}
	f.uneven = len(g.MemberClusters) != len(g.NodeGroups)*len(shard)
	f.oneZone = slices.Min(zones) == slices.Max(zones)
	for name, value := range (arguments{
		"description": g.Description, "cluster_mode": g.ClusterMode, "num_node_groups": len(g.NodeGroups),
		"replicas_per_node_group": len(shard) - 1, "preferred_cache_cluster_azs": zones,
		"num_cache_clusters": placed, "number_cache_clusters": placed,
		"automatic_failover_enabled": aws.StringValue(g.AutomaticFailover) == "enabled", "multi_az_enabled": aws.StringValue(g.MultiAZ) == "enabled",
		"at_rest_encryption_enabled": g.AtRestEncryptionEnabled, "transit_encryption_enabled": g.TransitEncryptionEnabled,
		"transit_encryption_mode": g.TransitEncryptionMode, "user_group_ids": g.UserGroupIds,
		"snapshot_window": g.SnapshotWindow, "snapshot_retention_limit": g.SnapshotRetentionLimit,
		"log_delivery_configuration": logBlocks(g.LogDeliveryConfigurations),
	}) {
		f.values[name] = value
	}
	w.addTags(&f, g.ARN)
	return f
}

func (w *world) observeCluster(id string) facts {
	c := w.describeCluster(id)
	f := clusterFacts(c)
	f.runningNodes = len(c.CacheNodes)
	if f.values["num_cache_nodes"] = c.NumCacheNodes; c.PendingModifiedValues.NumCacheNodes != nil {
		f.values["num_cache_nodes"] = c.PendingModifiedValues.NumCacheNodes
	} else if len(c.CacheNodes) > 0 {
		var zones []*string
		for _, node := range c.CacheNodes {
			zones = append(zones, node.CustomerAvailabilityZone)
		}
		f.values["preferred_availability_zones"] = zones
	}
	w.addTags(&f, c.ARN)
	return f
}

func clusterFacts(c *elasticache.CacheCluster) facts {
	pending, parameters := c.PendingModifiedValues, aws.StringValue(c.CacheParameterGroup.CacheParameterGroupName)
	f := facts{
		release:          releaseOf(*c.Engine, *c.EngineVersion),
		queued:           pending.EngineVersion != nil || pending.CacheNodeType != nil || pending.NumCacheNodes != nil,
		customParameters: !strings.HasPrefix(parameters, "default."),
		values: arguments{
			"node_type": cmp.Or(pending.CacheNodeType, c.CacheNodeType), "subnet_group_name": c.CacheSubnetGroupName,
			"engine_version":     releaseOf(*c.Engine, *cmp.Or(pending.EngineVersion, c.EngineVersion)).version,
			"maintenance_window": c.PreferredMaintenanceWindow, "transit_encryption_enabled": c.TransitEncryptionEnabled,
			"snapshot_window": c.SnapshotWindow, "snapshot_retention_limit": c.SnapshotRetentionLimit,
			"log_delivery_configuration": logBlocks(c.LogDeliveryConfigurations), "notification_topic_arn": "",
		},
	}
	// AWS does not show the engine or the parameter group that waits with a version.
	if pending.EngineVersion == nil {
		f.values["engine"], f.values["parameter_group_name"] = c.Engine, parameters
	}
	if topic := c.NotificationConfiguration; topic != nil && aws.StringValue(topic.TopicStatus) == "active" {
		f.values["notification_topic_arn"] = topic.TopicArn
	}
	if len(c.CacheNodes) > 0 && c.CacheNodes[0].Endpoint != nil {
		f.values["port"] = c.CacheNodes[0].Endpoint.Port
	}
	var groups []*string
	for _, membership := range c.SecurityGroups {
		groups = append(groups, membership.SecurityGroupId)
	}
	f.values["security_group_ids"] = groups
	return f
}

func logBlocks(logs []*elasticache.LogDeliveryConfiguration) blocks {
	var found blocks
	for _, log := range logs {
		logGroup := cmp.Or(log.DestinationDetails.CloudWatchLogsDetails, &elasticache.CloudWatchLogsDestinationDetails{}).LogGroup
		found = append(found, arguments{
			"log_type": log.LogType, "log_format": log.LogFormat, "destination_type": log.DestinationType,
			"destination": logGroup,
		})
	}
	return found
}

func (w *world) observeServerless(name string) facts {
	out := must(w.api.DescribeServerlessCaches(&elasticache.DescribeServerlessCachesInput{ServerlessCacheName: &name}))
	c, limits := out.ServerlessCaches[0], arguments{}
	if c.CacheUsageLimits != nil {
		if storage := c.CacheUsageLimits.DataStorage; storage != nil && aws.Int64Value(storage.Maximum) > 0 {
			limits["data_storage"] = blocks{{"maximum": storage.Maximum, "unit": storage.Unit}}
		}
		if ecpu := c.CacheUsageLimits.ECPUPerSecond; ecpu != nil {
			limits["ecpu_per_second"] = blocks{{"maximum": ecpu.Maximum}}
		}
	}
	f := facts{values: arguments{
		"engine": c.Engine, "major_engine_version": c.MajorEngineVersion, "description": c.Description,
		"daily_snapshot_time": c.DailySnapshotTime, "snapshot_retention_limit": c.SnapshotRetentionLimit, "user_group_id": c.UserGroupId,
		"security_group_ids": c.SecurityGroupIds, "subnet_ids": c.SubnetIds, "cache_usage_limits": blocks{limits},
	}}
	w.addTags(&f, c.ARN)
	return f
}

func (w *world) observeUser(id string) facts {
	out := must(w.api.DescribeUsers(&elasticache.DescribeUsersInput{UserId: &id}))
	u := out.Users[0]
	f := facts{values: arguments{
		"user_name": u.UserName, "engine": u.Engine, "access_string": u.AccessString,
		"no_password_required": aws.StringValue(u.Authentication.Type) == "no-password",
	}}
	f.alsoTrue = map[string][]string{"access_string": {*u.AccessString}}
	for configured, rewritten := range accessStrings {
		if *u.AccessString == rewritten {
			f.values["access_string"] = configured
		}
	}
	w.addTags(&f, u.ARN)
	return f
}

func (w *world) observeUserGroup(id string) facts {
	out := must(w.api.DescribeUserGroups(&elasticache.DescribeUserGroupsInput{UserGroupId: &id}))
	g := out.UserGroups[0]
	f := facts{values: arguments{"engine": g.Engine, "user_ids": g.UserIds}}
	w.addTags(&f, g.ARN)
	return f
}

// secretsIn returns the tokens and passwords anywhere in a configuration or a state.
func secretsIn(value any) []string {
	text := flatten(value)
	return slices.DeleteFunc([]string{firstSecret, secondSecret}, func(secret string) bool { return !strings.Contains(text, secret) })
}
