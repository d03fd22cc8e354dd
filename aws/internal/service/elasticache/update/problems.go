package update

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Problem is something that AWS will refuse, or may.
type Problem struct {
	// Arguments are those that the rule depends on. It counts only when the plan
	// touches one, so that an existing cache never stops planning.
	Arguments []string
	Message   string
	// Doubtful marks a rule that ages or is unconfirmed, and so only warns.
	Doubtful bool
}

// Problems collects the rules that are broken.
type Problems []Problem

// Refuse records an error about space-separated arguments if broken is true.
func (p *Problems) Refuse(broken bool, arguments, format string, args ...any) {
	if broken {
		*p = append(*p, Problem{Arguments: strings.Fields(arguments), Message: fmt.Sprintf(format, args...)})
	}
}

// Doubt is Refuse for a warning.
func (p *Problems) Doubt(broken bool, arguments, format string, args ...any) {
	if p.Refuse(broken, arguments, format, args...); broken {
		(*p)[len(*p)-1].Doubtful = true
	}
}

// SizeArguments are all the arguments that decide a group's nodes.
const SizeArguments = "num_cache_clusters number_cache_clusters num_node_groups replicas_per_node_group node_group_configuration preferred_cache_cluster_azs availability_zones"

const (
	tlsArguments    = "transit_encryption_enabled transit_encryption_mode"
	engineArguments = "engine engine_version"
	maxGroupNodes   = 90 // the default quota, which AWS can raise to 500
)

// CheckCache applies the rules that groups and cache clusters share.
func CheckCache(to Goal) Problems {
	var p Problems
	release, version := to.Runtime.Release, to.Runtime.Version
	p.Refuse(!version.IsZero() && engine.Of(version) != release.Engine, engineArguments,
		"engine_version %s is a version of %s, but engine is %s; change one of them", version, engine.Of(version), release.Engine)
	p.Doubt(!version.IsZero() && !version.Familiar(), engineArguments, "engine_version %s is not one that this provider knows; AWS may refuse it.", version)

	if group, isDefault := engine.ParseDefaultGroup(to.Runtime.ParameterGroup); isDefault {
		p.Refuse(!group.Fits(release), engineArguments+" parameter_group_name",
			"parameter_group_name %q is not for %s; name a group of its family, or leave the argument out", to.Runtime.ParameterGroup, release)
		p.Refuse(group.ClusterMode && (to.Mode == ModeDisabled || to.Mode == ""), "parameter_group_name cluster_mode",
			"parameter_group_name %q is for cluster mode, which is off; drop its .cluster.on", to.Runtime.ParameterGroup)
	}
	for _, logType := range slices.Sorted(maps.Keys(to.Logs)) {
		p.Refuse(version.Below(sinceLog[logType]) || release.Engine == engine.Memcached, engineArguments+" log_delivery_configuration",
			"log_delivery_configuration: %s needs Valkey, or Redis with engine_version %s or later", logType, sinceLog[logType])
	}
	maintenance, _ := ParseMaintenanceWindow(to.MaintenanceWindow)
	snapshot, _ := ParseSnapshotWindow(to.SnapshotWindow)
	p.Refuse(maintenance.Overlaps(snapshot), "maintenance_window snapshot_window",
		"maintenance_window %s overlaps the daily snapshot_window %s, which AWS refuses even with backups off; move one of them", maintenance, snapshot)
	return p
}

// CheckGroup applies the rules for a replication group. The shards are those
// that it will end with, and hasToken tells whether it is to have an auth token.
func CheckGroup(from Cache, to Goal, shards []Shard, hasToken bool) Problems {
	p := CheckCache(to)
	version, clustered := to.Runtime.Version, to.Mode == ModeEnabled
	if group, isDefault := engine.ParseDefaultGroup(to.Runtime.ParameterGroup); isDefault {
		p.Refuse(!group.ClusterMode && to.Mode != ModeDisabled, "parameter_group_name cluster_mode num_node_groups",
			"parameter_group_name %q is not for cluster mode; use %[1]s.cluster.on", to.Runtime.ParameterGroup)
	}
	p.Refuse(len(to.Shards) > 1 && !clustered, SizeArguments+" cluster_mode", `%d shards (num_node_groups) need cluster_mode = "enabled"`, len(to.Shards))

	nodes, fewest, most := 0, MaxShardNodes, 0
	for _, shard := range to.Shards {
		nodes, fewest, most = nodes+shard.Nodes, min(fewest, shard.Nodes), max(most, shard.Nodes)
	}
	p.Refuse(most > MaxShardNodes, SizeArguments+" cluster_mode", "num_cache_clusters (number_cache_clusters) gives a shard %d nodes, and AWS allows 1 to %d", most, MaxShardNodes)
	p.Doubt(nodes > maxGroupNodes, SizeArguments, "%d nodes are more than the default quota of %d for one group.", nodes, maxGroupNodes)
	p.Refuse(to.Mode != ModeDisabled && !to.Failover, "automatic_failover_enabled cluster_mode num_node_groups parameter_group_name",
		"cluster mode needs automatic_failover_enabled = true")
	p.Refuse(to.Failover && !clustered && fewest < 2, SizeArguments+" automatic_failover_enabled cluster_mode parameter_group_name",
		"automatic_failover_enabled needs a replica outside cluster mode; set num_cache_clusters to 2 or more, or switch failover off")
	p.Refuse(to.MultiAZ && !to.Failover, "multi_az_enabled automatic_failover_enabled", "multi_az_enabled needs automatic_failover_enabled = true")
	lacksReplica := to.MultiAZ && clustered && fewest < 2
	p.Refuse(lacksReplica && !from.MultiAZ, SizeArguments+" multi_az_enabled",
		"multi_az_enabled needs a replica in every shard; raise replicas_per_node_group, or switch it off")
	p.Doubt(lacksReplica && from.MultiAZ, SizeArguments+" multi_az_enabled",
		"AWS may refuse to remove a shard's last replica while multi_az_enabled is true, and a shard without one cannot fail over.")
	p.Refuse(to.MultiAZ && slices.ContainsFunc(shards, inOneZone), SizeArguments+" multi_az_enabled",
		"multi_az_enabled needs each shard's nodes in two zones or more; name them in preferred_cache_cluster_azs or node_group_configuration")

	p.Refuse(hasToken && len(to.UserGroups) > 0, "auth_token auth_token_wo_version user_group_ids", "auth_token and user_group_ids exclude each other; keep one")
	p.Refuse(hasToken && to.TLS == TLSOff, "auth_token auth_token_wo_version "+tlsArguments, "auth_token needs transit_encryption_enabled = true")
	p.Refuse(len(to.UserGroups) > 0 && to.TLS != TLSRequired, "user_group_ids "+tlsArguments,
		`user_group_ids needs transit_encryption_enabled = true, and transit_encryption_mode "required"`)
	p.Refuse(len(to.UserGroups) > 0 && version.Below(sinceUserGroups), "user_group_ids engine_version", "user_group_ids needs engine_version %s or later", sinceUserGroups)
	p.Doubt(len(to.UserGroups) > 1, "user_group_ids", "user_group_ids has %d groups, and AWS is known to take only one.", len(to.UserGroups))
	p.Refuse(to.TLS != TLSOff && version.Below("4.0.10") && version.String() != "3.2.6", tlsArguments+" engine_version",
		"transit_encryption_enabled needs engine_version 4.0.10 or later")
	p.Refuse(isDurable(to.Durability) && (to.Runtime.Engine != engine.Valkey || version.Below(SinceDurability) || !clustered || !to.MultiAZ || to.TLS == TLSOff),
		"durability cluster_mode multi_az_enabled "+engineArguments+" "+tlsArguments,
		`durability %q needs Valkey %s or later, cluster_mode = "enabled", multi_az_enabled and transit_encryption_enabled`, to.Durability, SinceDurability)
	return p
}

// CheckGroupChange applies the rules that depend on where a group starts from.
func CheckGroupChange(from Cache, to Goal, hasToken bool) Problems {
	var p Problems
	version := to.Runtime.Version
	p.Refuse(from.Mode == ModeDisabled && to.Mode != ModeDisabled && version.Below(sinceModeChange), "cluster_mode num_node_groups node_group_configuration parameter_group_name engine_version",
		"a group moves to cluster mode (cluster_mode, num_node_groups) only from engine_version %s on; raise that too", sinceModeChange)
	p.Refuse(from.Mode == ModeCompatible && to.Mode == ModeCompatible &&
		(changeReplicas(from, to) != nil || from.Queued.NodeType != to.Runtime.NodeType || !from.Queued.Same(to.Runtime.Release)),
		SizeArguments+" node_type cluster_mode "+engineArguments,
		`AWS neither scales nor upgrades a group while cluster_mode is "compatible"; set it to "enabled" or "disabled" too`)
	p.Refuse((from.Mode == ModeDisabled) != (to.Mode == ModeDisabled) && from.Running.Family() != to.Runtime.Family() &&
		engine.IsOwnGroup(from.Running.ParameterGroup) && engine.IsOwnGroup(to.Runtime.ParameterGroup), "cluster_mode parameter_group_name "+engineArguments,
		"changing cluster_mode and the family of engine_version together would run the cache on a default parameter group in between, which may evict keys; apply the upgrade first")
	p.Refuse(hasToken && to.TLS == TLSPreferred && (to.Token.Token != "" || from.TLS != to.TLS), "auth_token auth_token_wo_version auth_token_update_strategy "+tlsArguments,
		`auth_token can be set or changed only with transit_encryption_mode = "required"`)
	p.Refuse(from.TokenEnabled && len(to.UserGroups) == 0 && from.TLS != to.TLS && to.TLS != TLSRequired && !hasToken, tlsArguments+" user_group_ids",
		"the group has an auth token, so AWS keeps transit_encryption_enabled on; move to user_group_ids first")
	p.Refuse(to.Token.Token != "" && version.Below(sinceTokenChange), "auth_token auth_token_wo_version auth_token_update_strategy engine_version",
		"auth_token can be changed only from engine_version %s on; raise that too", sinceTokenChange)
	return p
}

// Replacement is a change that AWS has no call for.
type Replacement struct{ Argument, Reason string }

// Replacements returns the changes towards a goal that take a new cache.
func Replacements(from Cache, to Goal) []Replacement {
	var found []Replacement
	add := func(needed bool, argument, format string, args ...any) {
		if needed {
			found = append(found, Replacement{argument, fmt.Sprintf(format, args...)})
		}
	}
	if running := from.Running.Release; !running.Version.IsZero() && engine.Of(to.Runtime.Version) == to.Runtime.Engine && !running.CanBecome(to.Runtime.Release) {
		// Terraform replaces only for an argument that changes, and state holds the queued engine.
		switches := running.Engine != to.Runtime.Engine && from.Queued.Engine != to.Runtime.Engine
		add(switches, "engine", "cannot go from %s to %s in place", running, to.Runtime.Release)
		add(!switches, "engine_version", "cannot go down from %s to %s in place", running.Version, to.Runtime.Version)
	}
	add(from.Queued.NodeType != to.Runtime.NodeType && !canResize(to.Runtime.Release), "node_type",
		"can be changed in place only from Memcached 1.5 on")
	add(from.Mode == ModeEnabled && to.Mode != ModeEnabled, "cluster_mode", `cannot go back from "enabled"`)
	if from.TLS != to.TLS && to.Runtime.Version.Below(sinceTLSChange) {
		switched := from.TLS == TLSOff || to.TLS == TLSOff
		add(switched, "transit_encryption_enabled", "can be changed in place only from engine_version %s on", sinceTLSChange)
		add(!switched, "transit_encryption_mode", "can be changed in place only from engine_version %s on", sinceTLSChange)
	}
	add(isDurable(from.Durability) != isDurable(to.Durability), "durability", "cannot be switched on or off in place")
	return found
}

func isDurable(mode string) bool { return mode == "sync" || mode == "async" }

func inOneZone(shard Shard) bool {
	zones := distinct(shard.Zones())
	return len(shard.Nodes) > 1 && len(zones) == 1 && zones[0] != ""
}
