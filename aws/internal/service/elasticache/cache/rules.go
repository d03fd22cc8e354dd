package cache

import (
	"cmp"
	"maps"
	"slices"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// sinceIPv6 holds the version from which an engine has IPv6. Valkey always had.
var sinceIPv6 = map[string]string{engine.Redis: "6.2", engine.Memcached: "1.6.6"}

// recentFamilies are those of the versions that AWS was known to pick by itself. The list ages.
var recentFamilies = []string{"memcached1.6", "redis7", "valkey8", "valkey9"}

const firstOpenPort = 1024

// checkCache applies the rules that groups and clusters share.
func checkCache(p *resource.Plan, from steps.Cache, to steps.Goal) {
	checkRelease(p, to.Runtime.Release)
	checkParameterGroup(p, from, to)
	checkLogDeliveries(p, to)
	checkNetwork(p, to.Runtime.Release)
	isOdd := p.Creating() && to.Runtime.NodeType != "" && !engine.IsFamiliarSize(to.Runtime.NodeType)
	p.About(nodeType).Warn(isOdd, "node_type %s has no size that this provider knows; AWS may refuse it.", to.Runtime.NodeType)
	named := dataSources.Where(func(s resource.Spec) bool { return p.Configured(s) })
	p.About(named...).Refuse(p.Creating() && len(named) > 1, "%s each say where the data comes from; keep one", sentence.List(named.Names()))
}

func checkRelease(p *resource.Plan, release engine.Release) {
	version := release.Version
	if version.IsZero() {
		return
	}
	rule := p.About(engineName, engineVersion)
	rule.Refuse(engine.Of(version) != release.Engine,
		"engine_version %s is a version of %s, but engine is %s; change one of them", version, engine.Of(version), release.Engine)
	rule.Warn(!version.Familiar(), "engine_version %s is not one that this provider knows; AWS may refuse it.", version)
}

func checkParameterGroup(p *resource.Plan, from steps.Cache, to steps.Goal) {
	name, rule := to.Runtime.ParameterGroup, p.About(engineName, engineVersion, parameterGroup)
	if group, isDefault := engine.ParseDefaultGroup(name); isDefault {
		rule.Refuse(!group.Fits(to.Runtime.Release),
			"parameter_group_name %q is not for %s; name a group of its family, or leave the argument out", name, to.Runtime.Release)
		rule.Warn(p.Creating() && to.Runtime.Version.IsZero() && !slices.Contains(recentFamilies, group.Family),
			"Without engine_version AWS picks a recent one, and may refuse parameter_group_name %q for it.", name)
		p.About(parameterGroup, clusterMode, shardCount).Refuse(group.ClusterMode && !isClustered(to.Mode),
			"parameter_group_name %q is for cluster mode, which is off; %s", name, adviceOnClusterGroup(to))
	}

	inUse := from.Queued.ParameterGroup
	if !engine.IsOwnGroup(inUse) {
		return
	}
	rule.Refuse(name == inUse && from.Queued.Family() != to.Runtime.Family(),
		"%s needs a parameter group of the family %s; change parameter_group_name in the same apply", to.Runtime.Release, to.Runtime.Family())
	fallsBack := !p.Configured(parameterGroup) && name != inUse && name != from.Running.ParameterGroup
	rule.And(clusterMode, shardCount, shardBlocks).Refuse(fallsBack, "this change would move the cache from its parameter group %s to %s, "+
		"whose settings may evict keys. Set parameter_group_name to a group that fits, or to that one if you want it", inUse, name)
}

func adviceOnClusterGroup(to steps.Goal) string {
	if to.Mode == "" { // a cluster has none
		return "drop its .cluster.on"
	}
	return `drop its .cluster.on, or ask for that mode with cluster_mode = "enabled", from which there is no way back`
}

func checkLogDeliveries(p *resource.Plan, to steps.Goal) {
	p.About(logDeliveries).Refuse(len(logsIn(p.New)) < len(logDeliveries.In(p.New)), "log_delivery_configuration has two blocks with one log_type")
	for _, name := range slices.Sorted(maps.Keys(to.Logs)) {
		since := steps.SinceLog[name]
		p.About(logDeliveries, engineName, engineVersion).Refuse(to.Runtime.Engine == engine.Memcached || to.Runtime.Version.Below(since),
			"log_delivery_configuration: %s needs Valkey, or Redis with engine_version %s or later", name, since)
	}
}

func checkNetwork(p *resource.Plan, release engine.Release) {
	network, discovery := cmp.Or(networkType.In(p.New), sdk.NetworkTypeIpv4), ipDiscovery.In(p.New)
	hasThatVersion := network == sdk.NetworkTypeDualStack || network == discovery
	p.About(ipDiscovery, networkType).Refuse(discovery != "" && !hasThatVersion,
		`ip_discovery %q needs network_type %[1]q or "dual_stack"`, discovery)

	isPrivileged := port.In(p.New) > 0 && port.In(p.New) < firstOpenPort
	p.About(port).Warn(isPrivileged, "port is below %d, which AWS may refuse.", firstOpenPort)

	since := sinceIPv6[release.Engine]
	p.About(networkType, engineVersion).Refuse(network != sdk.NetworkTypeIpv4 && release.Version.Below(since),
		"network_type %q needs engine_version %s or later", network, since)
}
