package elasticache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// importGroup fills in the zones, which AWS shows only on the members.
func importGroup(ctx context.Context, d *lifecycle.Data) error {
	if err := importLowerCase(ctx, d); err != nil {
		return err
	}
	group, err := groups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	if shards := shardsOf(d.Id(), group.members()); len(shards) == 1 {
		return d.Store(attr.Values{"preferred_cache_cluster_azs": shards[0].Zones(), "availability_zones": shards[0].Zones()})
	}
	return nil
}

func readGroup(ctx context.Context, d *lifecycle.Data) error {
	values, err := groupValues(ctx, d)
	if err != nil {
		return err
	}
	if values["auth_token_enabled"] == false {
		values["auth_token"] = "" // removed outside Terraform
	}
	return d.Store(values)
}

// groupValues reads a group. What a busy or failed one does not show is left out.
func groupValues(ctx context.Context, d *lifecycle.Data) (attr.Values, error) {
	group, err := observeGroup(ctx, d.Client, d.Id())
	if err != nil {
		return nil, err
	}
	c, pending := group.flatten(d.New.Folded("parameter_group_name"))
	warnOfFailedLogs(ctx, c.Logs, d.New)
	values := attr.Values{
		"arn":                            group.ARN,
		"at_rest_encryption_enabled":     strconv.FormatBool(aws.BoolValue(group.AtRestEncryptionEnabled)),
		"auth_token_enabled":             c.TokenEnabled,
		"automatic_failover_enabled":     c.Failover,
		"description":                    c.Description,
		"durability":                     attr.OrNil(durabilityOf(c, d.New)),
		"global_replication_group_id":    orZero(group.GlobalReplicationGroupInfo).GlobalReplicationGroupId,
		"kms_key_id":                     group.KmsKeyId,
		"multi_az_enabled":               c.MultiAZ,
		"replication_group_description":  c.Description,
		"replication_group_id":           d.Id(),
		"transit_encryption_enabled":     c.TLS != update.TLSOff,
		"transit_encryption_mode":        attr.OrNil(c.TLS),
		"user_group_ids":                 respelled(c.UserGroups, d.New.Strings("user_group_ids")),
		"configuration_endpoint_address": orZero(group.ConfigurationEndpoint).Address,
	}
	defer keepFixed(values, d.New, map[string]bool{
		"at_rest_encryption_enabled": group.AtRestEncryptionEnabled == nil, "data_tiering_enabled": group.DataTiering == nil,
		"kms_key_id": group.KmsKeyId == nil, "network_type": group.NetworkType == nil, "subnet_group_name": orZero(group.member).CacheSubnetGroupName == nil,
	})
	if group.member == nil || len(c.Shards) == 0 {
		delete(values, "auth_token_enabled")
		return values, nil
	}
	maps.Copy(values, cacheValues(c, group.member, pending, d.New))
	first := at(group.NodeGroups, 0)
	maps.Copy(values, attr.Values{
		"cluster_enabled":          aws.BoolValue(group.ClusterEnabled),
		"cluster_mode":             c.Mode,
		"data_tiering_enabled":     aws.StringValue(group.DataTiering) == sdk.DataTieringStatusEnabled,
		"network_type":             group.NetworkType,
		"primary_endpoint_address": orZero(first.PrimaryEndpoint).Address,
		"reader_endpoint_address":  orZero(first.ReaderEndpoint).Address,
		"security_group_names":     respelled(c.SecurityGroupNames, d.New.Strings("security_group_names")),
	})
	if port := orZero(cmp.Or(group.ConfigurationEndpoint, first.PrimaryEndpoint)).Port; port != nil {
		values["port"] = *port
	}
	maps.Copy(values, layoutValues(ctx, group, c, d.New))
	values["members"], err = memberBlocks(ctx, d.Client, group)
	return values, err
}

// durabilityOf keeps a configured default, for which AWS may show nothing.
func durabilityOf(c update.Cache, earlier attr.Object) string {
	if c.Durability == "" && earlier.Folded("durability") == update.DefaultDurability {
		return update.DefaultDurability
	}
	return c.Durability
}

// flatten gives a group as the planner takes it, and what others have queued on
// it. Queued values count as applied.
func (g observedGroup) flatten(knownParameterGroup string) (update.Cache, map[string]string) {
	c := flattenMember(orZero(g.member), knownParameterGroup)
	queued := orZero(g.PendingModifiedValues)
	c.Description = aws.StringValue(g.Description)
	c.SnapshotWindow = canonicalWindow(update.ParseSnapshotWindow, aws.StringValue(g.SnapshotWindow))
	c.SnapshotRetention = int(aws.Int64Value(g.SnapshotRetentionLimit))
	c.IPDiscovery = aws.StringValue(g.IpDiscovery)
	c.AutoMinorUpgrade = aws.BoolValue(cmp.Or(g.AutoMinorVersionUpgrade, &c.AutoMinorUpgrade))
	c.Logs = flattenLogs(g.LogDeliveryConfigurations, queued.LogDeliveryConfigurations)
	c.Failover = strings.HasPrefix(aws.StringValue(cmp.Or(queued.AutomaticFailoverStatus, g.AutomaticFailover)), "enabl")
	c.MultiAZ = aws.StringValue(g.MultiAZ) == sdk.MultiAZStatusEnabled
	c.Mode = groupMode(aws.StringValue(cmp.Or(queued.ClusterMode, g.ClusterMode)), aws.BoolValue(g.ClusterEnabled))
	c.TLS = tlsState(aws.BoolValue(cmp.Or(queued.TransitEncryptionEnabled, g.TransitEncryptionEnabled)),
		aws.StringValue(cmp.Or(queued.TransitEncryptionMode, g.TransitEncryptionMode)))
	c.Durability = g.Durability
	c.TokenEnabled = aws.BoolValue(cmp.Or(g.AuthTokenEnabled, orZero(g.member).AuthTokenEnabled)) || queued.AuthTokenStatus != nil
	c.Shards = shardsOf(aws.StringValue(g.ReplicationGroupId), g.members())
	users := orZero(queued.UserGroups)
	c.UserGroups = aws.StringValueSlice(g.UserGroupIds)
	c = update.SetAccess{Add: aws.StringValueSlice(users.UserGroupIdsToAdd), Remove: aws.StringValueSlice(users.UserGroupIdsToRemove)}.After(c)
	c.UserGroups = slices.Compact(c.UserGroups)

	pending := map[string]string{}
	note := func(waits bool, key, value string) {
		if waits {
			pending[key] = value
		}
	}
	note(queued.AuthTokenStatus != nil, "auth_token", "(sensitive)")
	note(queued.AutomaticFailoverStatus != nil, "automatic_failover_enabled", strconv.FormatBool(c.Failover))
	note(queued.ClusterMode != nil, "cluster_mode", c.Mode)
	note(len(queued.LogDeliveryConfigurations) > 0, "log_delivery_configuration", strings.Join(slices.Sorted(maps.Keys(c.Logs)), ","))
	note(queued.TransitEncryptionEnabled != nil, "transit_encryption_enabled", strconv.FormatBool(c.TLS != update.TLSOff))
	note(queued.TransitEncryptionMode != nil, "transit_encryption_mode", c.TLS)
	note(len(users.UserGroupIdsToAdd)+len(users.UserGroupIdsToRemove) > 0, "user_group_ids", strings.Join(c.UserGroups, ","))
	c.OthersQueued = len(pending) > 0 || queued.PrimaryClusterId != nil
	return c, pending
}

// groupMember is one node of a group.
type groupMember struct {
	id, shard, role, zone, outpost string
	endpoint                       *sdk.Endpoint
}

// members lists the nodes by shard, and then by id.
func (g replicationGroup) members() []groupMember {
	var members []groupMember
	for _, shard := range g.NodeGroups {
		for _, m := range shard.NodeGroupMembers {
			if m.CacheClusterId == nil {
				continue // the planner tells nodes apart by id
			}
			members = append(members, groupMember{
				id: aws.StringValue(m.CacheClusterId), shard: aws.StringValue(shard.NodeGroupId), role: aws.StringValue(m.CurrentRole),
				zone: aws.StringValue(m.PreferredAvailabilityZone), outpost: aws.StringValue(m.PreferredOutpostArn), endpoint: m.ReadEndpoint,
			})
		}
	}
	slices.SortFunc(members, func(a, b groupMember) int {
		return cmp.Or(cmp.Compare(len(a.shard), len(b.shard)), cmp.Compare(a.shard, b.shard), cmp.Compare(a.id, b.id))
	})
	return members
}

// shardsOf orders each shard's nodes by how much they should stay when it
// shrinks: the primary, then replicas that an aws_elasticache_cluster added.
func shardsOf(groupID string, members []groupMember) []update.Shard {
	hasOwnName := func(m groupMember) bool {
		return !strings.HasPrefix(m.id, groupID+"-") || strings.Trim(m.id[len(groupID):], "-0123456789") != ""
	}
	rank := func(m groupMember) int {
		switch {
		case m.role == "primary":
			return 0
		case hasOwnName(m):
			return 1
		}
		return 2
	}
	var shards []update.Shard
	for len(members) > 0 {
		size := slices.IndexFunc(members, func(m groupMember) bool { return m.shard != members[0].shard })
		if size < 0 {
			size = len(members)
		}
		shard := update.Shard{ID: members[0].shard}
		for _, m := range slices.SortedStableFunc(slices.Values(members[:size]), func(a, b groupMember) int { return rank(a) - rank(b) }) {
			shard.Nodes = append(shard.Nodes, update.Node{
				ID:          m.id,
				Zone:        m.zone,
				OwnResource: hasOwnName(m),
			})
		}
		shards, members = append(shards, shard), members[size:]
	}
	return shards
}

func memberBlocks(ctx context.Context, c *conn.Client, group observedGroup) ([]attr.Values, error) {
	members := group.members()
	var unaddressed []string // in cluster mode only each member knows its address
	for _, m := range members {
		if m.endpoint == nil && m.id != aws.StringValue(group.member.CacheClusterId) {
			unaddressed = append(unaddressed, m.id)
		}
	}
	found, err := clusters.Many(ctx, c, unaddressed)
	endpoints := map[string]*sdk.Endpoint{}
	for _, cluster := range append(found, group.member) {
		endpoints[aws.StringValue(cluster.CacheClusterId)] = orZero(at(cluster.CacheNodes, 0)).Endpoint
	}
	blocks := make([]attr.Values, len(members))
	for i, m := range members {
		endpoint := orZero(cmp.Or(m.endpoint, endpoints[m.id]))
		blocks[i] = attr.Values{
			"address": aws.StringValue(endpoint.Address), "availability_zone": m.zone, "cluster_id": m.id,
			"node_group_id": m.shard, "port": aws.Int64Value(endpoint.Port), "role": m.role,
		}
	}
	return blocks, err
}

// layoutValues gives the counts and zones, which AWS leaves to be derived. A
// new member counts once it has its place in a shard, so that a plan made before
// then finds counts and shards that agree.
func layoutValues(ctx context.Context, group observedGroup, c update.Cache, earlier attr.Object) attr.Values {
	var zones []string
	replicas := len(c.Shards[0].Nodes) - 1
	applied, wasSet := protocol.LastApplied(ctx, "replicas_per_node_group")
	_, perShard := protocol.LastApplied(ctx, "node_group_configuration")
	for _, shard := range c.Shards {
		zones = append(zones, shard.Zones()...)
		// Where shards differ, show one that departs from the configuration.
		if wasSet && cmp.Or(applied, "0") == strconv.Itoa(replicas) && !perShard {
			replicas = len(shard.Nodes) - 1
		}
	}
	values := attr.Values{
		"availability_zones":       respelled(zones, earlier.Strings("availability_zones")),
		"member_clusters":          aws.StringValueSlice(group.MemberClusters),
		"num_cache_clusters":       len(zones),
		"num_node_groups":          len(c.Shards),
		"number_cache_clusters":    len(zones),
		"replicas_per_node_group":  replicas,
		"node_group_configuration": shardBlocks(group, c, earlier.Blocks("node_group_configuration")),
	}
	const list = "preferred_cache_cluster_azs"
	if earlier.Has(list) && len(c.Shards) == 1 {
		values[list] = zoneList(zones, earlier, list, earlier.Int("num_cache_clusters"))
	}
	return values
}

// shardBlocks gives node_group_configuration. An earlier block that the shard
// still fits lends its id and the order of its zones, since a failover changes
// which node is the primary.
func shardBlocks(group observedGroup, c update.Cache, earlier []attr.Object) []attr.Values {
	var layout update.Layout
	for _, block := range earlier {
		layout.PerShard = append(layout.PerShard, shardGoal(block))
	}
	continued := layout.Continues(c.Shards)
	outposts, slots := map[string]string{}, map[string]string{}
	for _, m := range group.members() {
		outposts[m.id] = m.outpost
	}
	for _, shard := range group.NodeGroups {
		slots[aws.StringValue(shard.NodeGroupId)] = aws.StringValue(shard.Slots)
	}
	var blocks []attr.Values
	for _, shard := range c.Shards {
		before := at(earlier, slices.Index(continued, shard.ID))
		zones := arranged(shard.Zones(), before.Folded("primary_availability_zone"), foldedList(before, "replica_availability_zones"))
		zones = respelled(zones, append(before.Strings("replica_availability_zones"), before.String("primary_availability_zone")))
		var replicaOutposts []string
		for _, node := range shard.Nodes[1:] {
			if outposts[node.ID] != "" {
				replicaOutposts = append(replicaOutposts, outposts[node.ID])
			}
		}
		blocks = append(blocks, attr.Values{
			"node_group_id": cmp.Or(before.String("node_group_id"), shard.ID), "slots": slots[shard.ID], "replica_count": len(zones) - 1,
			"primary_availability_zone": zones[0], "replica_availability_zones": zones[1:],
			"primary_outpost_arn": outposts[shard.Nodes[0].ID], "replica_outpost_arns": replicaOutposts,
		})
	}
	return blocks
}

// arranged orders a shard's zones as given, as far as they are its zones.
func arranged(live []string, primary string, replicas []string) []string {
	rest := slices.Clone(live)
	take := func(zone string) bool {
		i := slices.Index(rest, zone)
		if i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
		return i >= 0
	}
	var front []string
	if take(primary) {
		front = []string{primary}
	}
	replicas = slices.DeleteFunc(replicas, func(zone string) bool { return !take(zone) })
	if front == nil && len(rest) > 0 {
		front, rest = rest[:1], rest[1:]
	}
	return slices.Concat(front, replicas, rest)
}
