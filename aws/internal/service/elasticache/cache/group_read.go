package cache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

func readGroup(ctx context.Context, d *resource.Data) error {
	api.Clusters.Expect(ctx, d.Client, api.At(memberClusters.In(d.Old), 0))
	group, err := api.ObserveGroup(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if roleInDatastore(group.Group) == "secondary" {
		isSecondary.Set(d, true)
	} else {
		isSecondary.Clear(d)
	}
	noteSoleToken(d, tokenMarksOf(group.Group))
	return storeGroup(ctx, d, group)
}

func roleInDatastore(group api.Group) string {
	return resource.AnyCase(aws.StringValue(api.OrZero(group.GlobalReplicationGroupInfo).GlobalReplicationGroupMemberRole))
}

// storeGroup leaves out what a busy or failed group does not show.
func storeGroup(ctx context.Context, d *resource.Data, group api.ObservedGroup) error {
	c, pending := flattenGroup(group, parameterGroup.In(d.New))
	d.Store(
		groupID.Is(d.ID()),
		cacheARN.IfShown(group.ARN),
		groupKeeper().FinalNameOf(d.ID(), group.ReplicationGroupCreateTime),
		description.IfShown(group.Description),
		oldDescription.IfShown(group.Description),
		datastoreID.IsOrNull(group.DatastoreID()),
		addressOf(d, configurationAddress, group.ConfigurationEndpoint),
		failover.Is(c.Failover),
		multiAZ.Is(c.MultiAZ),
		kmsKey.IfShown(group.KmsKeyId),
		tlsEnabled.Is(c.TLS != steps.TLSOff),
		tlsMode.Is(c.TLS),
		userGroups.Is(c.UserGroups),
	)
	if group.AtRestEncryptionEnabled != nil || !d.State().Known(atRestEncryption) || !d.State().Has(atRestEncryption) {
		d.Store(atRestEncryption.Is(strconv.FormatBool(aws.BoolValue(group.AtRestEncryptionEnabled))))
	}
	// AWS may show nothing for the default.
	if c.Durability != "" || durability.In(d.New) != steps.DefaultDurability {
		d.Store(durability.IsOrNull(c.Durability))
	}
	if group.Member == nil || len(c.Shards) == 0 {
		return nil
	}

	noteStages(d, c)
	settingsOf(ofGroup).Store(d, shown{group.ReplicationGroup, group.Member})
	storeRuntime(d, c, group.Member, pending)
	storeLogs(d, c.Logs)
	storeLayout(d, group, c.Shards)

	first := group.NodeGroups[0]
	storePort(d, group.ConfigurationEndpoint, first.PrimaryEndpoint)
	d.Store(
		clusterEnabled.Is(aws.BoolValue(group.ClusterEnabled)),
		clusterMode.Is(c.Mode),
		networkType.IfShown(group.NetworkType),
		addressOf(d, primaryAddress, first.PrimaryEndpoint),
		addressOf(d, readerAddress, first.ReaderEndpoint),
		tokenEnabled.Is(c.TokenEnabled),
	)
	if group.DataTiering != nil || !dataTiering.In(d.State()) {
		d.Store(dataTiering.Is(aws.StringValue(group.DataTiering) == sdk.DataTieringStatusEnabled))
	}
	if !c.TokenEnabled {
		d.Store(authToken.IsNull()) // it was removed outside Terraform
	}
	return storeMembers(ctx, d, group)
}

// addressOf is null for an endpoint that the group never had, and "" for one that it has lost.
func addressOf(d *resource.Data, attribute *resource.String, endpoint *sdk.Endpoint) resource.Field {
	address := aws.StringValue(api.OrZero(endpoint).Address)
	if d.Old.Has(attribute) {
		return attribute.Is(address)
	}
	return attribute.IsOrNull(address)
}

// flattenGroup gives a group as the planner takes it, and what others have queued on it. Queued
// values count as applied.
func flattenGroup(g api.ObservedGroup, knownParameterGroup string) (steps.Cache, map[string]string) {
	var c steps.Cache
	node, queued := api.OrZero(g.Member), api.OrZero(g.PendingModifiedValues)
	c.Running, c.Queued = flattenRuntime(node, knownParameterGroup)
	c.Logs = flattenLogs(g.LogDeliveryConfigurations, queued.LogDeliveryConfigurations)
	c.Failover = api.IsOn(cmp.Or(queued.AutomaticFailoverStatus, g.AutomaticFailover))
	c.MultiAZ = aws.StringValue(g.MultiAZ) == sdk.MultiAZStatusEnabled
	c.Mode = groupMode(aws.StringValue(cmp.Or(queued.ClusterMode, g.ClusterMode)), aws.BoolValue(g.ClusterEnabled))
	c.TLS = tlsState(
		aws.BoolValue(cmp.Or(queued.TransitEncryptionEnabled, g.TransitEncryptionEnabled)),
		aws.StringValue(cmp.Or(queued.TransitEncryptionMode, g.TransitEncryptionMode)),
	)
	c.Durability = g.Durability
	c.TokenEnabled = aws.BoolValue(cmp.Or(g.AuthTokenEnabled, node.AuthTokenEnabled)) || queued.AuthTokenStatus != nil
	c.Shards = shardsOf(aws.StringValue(g.ReplicationGroupId), membersOf(g.Group))

	users := api.OrZero(queued.UserGroups)
	c.UserGroups = aws.StringValueSlice(g.UserGroupIds)
	c = steps.SetAccess{Add: aws.StringValueSlice(users.UserGroupIdsToAdd), Remove: aws.StringValueSlice(users.UserGroupIdsToRemove)}.After(c)
	c.UserGroups = slices.Compact(c.UserGroups)

	pending := queuedByOthers(c, queued)
	c.OthersQueued = slices.Sorted(maps.Keys(pending))
	return c, pending
}

// queuedByOthers gives what this provider never queues, by argument name.
func queuedByOthers(c steps.Cache, queued *sdk.ReplicationGroupPendingModifiedValues) map[string]string {
	pending := map[string]string{}
	note := func(waits bool, name, value string) {
		if waits {
			pending[name] = value
		}
	}
	users := api.OrZero(queued.UserGroups)
	note(queued.AuthTokenStatus != nil, authToken.Name, "(sensitive)")
	note(queued.AutomaticFailoverStatus != nil, failover.Name, strconv.FormatBool(c.Failover))
	note(queued.PrimaryClusterId != nil, "primary_cluster_id", aws.StringValue(queued.PrimaryClusterId))
	note(queued.ClusterMode != nil, clusterMode.Name, c.Mode)
	note(len(queued.LogDeliveryConfigurations) > 0, logDeliveries.Name, logTypesOf(c))
	note(queued.TransitEncryptionEnabled != nil, tlsEnabled.Name, strconv.FormatBool(c.TLS != steps.TLSOff))
	note(queued.TransitEncryptionMode != nil, tlsMode.Name, c.TLS)
	note(len(users.UserGroupIdsToAdd)+len(users.UserGroupIdsToRemove) > 0, userGroups.Name, strings.Join(c.UserGroups, ","))
	return pending
}

func logTypesOf(c steps.Cache) string { return strings.Join(slices.Sorted(maps.Keys(c.Logs)), ",") }
