package elasticache

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

var inheritedFromGlobalGroup = []string{
	"at_rest_encryption_enabled", "auto_minor_version_upgrade", "automatic_failover_enabled", "cluster_mode", "data_tiering_enabled",
	"engine", "engine_version", "node_type", "num_node_groups", "parameter_group_name", "transit_encryption_enabled", "transit_encryption_mode",
}

type groupPlan struct{ *cachePlan }

func planGroup(fields map[string]*schema.Schema) schema.CustomizeDiffFunc {
	return func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		p := groupPlan{newCachePlan(ctx, d, fields)}
		from := storedGroup(p.Old)
		member := p.planMembership()
		p.settleOutsideChanges(from)
		p.planDefaults(from, member)
		p.settleVersion(from)
		p.settleZones(from)
		p.replaceOn("at_rest_encryption_enabled", "data_tiering_enabled", "network_type", "port", "subnet_group_name")

		to := groupGoal(p.Change, from)
		if p.replaced("replication_group_id", from, to) {
			return nil
		}
		p.check(from, to, member)
		if err := p.verdict(); err != nil || p.Creating() {
			p.planShardBlocks(from, true)
			return err
		}
		o := p.foresee(from, to)
		return customdiff.Sequence(p.sharedUnknowns(from, to, o), p.unknowns(from, to, o))(ctx, d, meta)
	}
}

// planMembership reports whether the group is to be part of a global datastore.
func (p groupPlan) planMembership() bool {
	const key = "global_replication_group_id"
	if _, joined := protocol.LastApplied(p.ctx, key); joined && !p.Config.Has(key) && p.Old.Has(key) {
		protocol.Warn(p.ctx, "The group leaves the global datastore %s and goes on alone, with its data. It cannot rejoin.", p.Old.String(key))
		p.pin(key, cty.NullVal(cty.String))
		return false
	}
	lifecycle.Fixed(p.ctx, p.Change, key, false)
	if p.New.Has(key) {
		p.inherit("the global datastore (aws_elasticache_global_replication_group)", inheritedFromGlobalGroup...)
	}
	return p.New.Has(key)
}

// settleOutsideChanges leaves alone what was changed in AWS, where going back
// to an unchanged configuration would cost the data or every replica.
func (p groupPlan) settleOutsideChanges(from update.Cache) {
	if from.Mode == update.ModeEnabled && p.Sets("cluster_mode") && !p.edited("cluster_mode") {
		protocol.Warn(p.ctx, "The group was moved to cluster mode, and cannot go back in place, so it is left as it is. Update cluster_mode, or use -replace.")
		p.keep("cluster_mode")
		if !p.edited("parameter_group_name") {
			p.keep("parameter_group_name")
		}
	}
	key := firstGiven(p.Change, totalArguments)
	if key != "" && len(from.Shards) > 1 && !p.edited(key) && !p.Config.Has("num_node_groups") && !p.Config.Has("node_group_configuration") {
		protocol.Warn(p.ctx, "The group has %d shards, which %s does not describe, so its size is left as it is. Use num_node_groups and replicas_per_node_group.", len(from.Shards), key)
		p.keep(totalArguments...)
	}
}

// planDefaults plans the arguments that are left out but follow from others.
func (p groupPlan) planDefaults(from update.Cache, member bool) {
	for _, twins := range [][]string{descriptionArguments, totalArguments} {
		for i, key := range twins {
			if twin := twins[1-i]; p.Config.Has(key) && p.Changes(key) && !p.Config.Has(twin) {
				p.pin(twin, p.New.Value(key))
			}
		}
	}
	p.leaveUnlisted(zoneArguments...)
	if p.Creating() {
		return
	}
	p.settleStrategy()
	const failover = "automatic_failover_enabled"
	switch {
	case member || p.Config.Has(failover):
	case p.anyUnknown("cluster_mode", "num_node_groups", "node_group_configuration") && from.Mode != update.ModeEnabled:
		p.pin(failover, cty.UnknownVal(cty.Bool))
	default:
		p.pin(failover, cty.BoolVal(groupGoal(p.Change, from).Mode != update.ModeDisabled))
	}
}

// settleStrategy allows for hashicorp/aws 5, which stored ROTATE whether or not
// it was configured. The upgrade drops it where there is no token to rotate.
func (p groupPlan) settleStrategy() {
	const key = "auth_token_update_strategy"
	_, wasSet := protocol.LastApplied(p.ctx, key)
	if !wasSet && !p.Config.Has(key) || !p.Old.Has(key) && p.New.Folded(key) == "rotate" && !hasAuthToken(p.Change) {
		p.keep(key)
	}
}

// settleZones drops a difference in zones that moves no node.
func (p groupPlan) settleZones(from update.Cache) {
	if p.Creating() || len(from.Shards) == 0 || p.anyUnknown(sizeArguments...) {
		return
	}
	const set = "availability_zones"
	if p.Config.Has(set) && !p.edited(set) && !p.Changes("num_cache_clusters", "replicas_per_node_group") &&
		len(foldedSet(p.New, set)) < len(foldedSet(p.Old, set)) && update.ZonesFit(foldedSet(p.New, set), foldedSet(p.Old, set)) {
		p.keep(set) // hashicorp/aws 3 let AWS put later replicas anywhere
	}
	if len(from.Shards) > 1 && p.Changes(zoneArguments...) {
		p.problems.Doubt(p.edited(zoneArguments...), strings.Join(sizeArguments, " "), zonesUnused)
	}
}

const zonesUnused = "preferred_cache_cluster_azs and availability_zones place the nodes of one shard only, and have no effect here; use node_group_configuration."

var refusedInNewToken = regexp.MustCompile(`[^A-Za-z0-9!&#$^<>-]`)

func (p groupPlan) check(from update.Cache, to update.Goal, member bool) {
	hasToken := hasAuthToken(p.Change)
	_, isDefault := engine.ParseDefaultGroup(to.Runtime.ParameterGroup)
	if p.Creating() && to.Runtime.ParameterGroup != "" && !isDefault && to.Failover && !p.Config.Has("cluster_mode") && firstGiven(p.Change, totalArguments) == "" {
		to.Mode = update.ModeEnabled // the user's own parameter group may switch it on
	}
	p.checkShared(from, to)
	if p.Creating() {
		shards := p.checkNew(to)
		if member { // the rules below depend on what it inherits
			p.problems.Refuse(p.New.Has("snapshot_name") || p.New.Has("snapshot_arns"), "snapshot_name snapshot_arns",
				"a secondary gets its data from the global datastore; drop snapshot_name and snapshot_arns")
			return
		}
		p.problems = append(p.problems, update.CheckGroup(update.Cache{}, to, shards, hasToken)...)
	} else {
		_, end := update.Plan(from, to)
		p.problems = slices.Concat(p.problems, update.CheckGroup(from, to, end.Shards, hasToken), update.CheckGroupChange(from, to, hasToken))
	}

	for _, key := range totalArguments {
		p.problems.Refuse(p.Config.Has(key) && p.edited(key) && !p.Config.Has("node_group_configuration") && p.New.Int(key)%len(to.Shards) != 0, update.SizeArguments,
			"%s is %d, which does not divide among %d shards; use replicas_per_node_group", key, p.New.Int(key), len(to.Shards))
	}
	p.problems.Refuse(to.TLS == update.TLSOff && p.Config.Has("transit_encryption_mode"), "transit_encryption_mode transit_encryption_enabled",
		"transit_encryption_mode needs transit_encryption_enabled = true")
	hadToken := p.Old.Has("auth_token") || p.Old.Has("auth_token_wo_version") && !p.New.Has("auth_token_wo_version")
	p.problems.Refuse(from.TokenEnabled && hadToken && !hasToken && len(to.UserGroups) == 0, "auth_token auth_token_wo_version user_group_ids",
		"AWS cannot remove an auth_token, except by moving to user_group_ids. Add a user group, keep the token, or use -replace on a configuration that still has it")
	p.problems.Refuse(hasToken && p.New.Folded("auth_token_update_strategy") == "delete", "auth_token auth_token_wo_version auth_token_update_strategy",
		`auth_token_update_strategy "DELETE" goes with user_group_ids and no auth_token`)
	tiered := strings.Contains(to.Runtime.NodeType, ".r6gd.")
	p.problems.Refuse(tiered && !p.New.Bool("data_tiering_enabled"), "node_type data_tiering_enabled", "node_type %s needs data_tiering_enabled = true", to.Runtime.NodeType)
	p.problems.Doubt(!tiered && p.New.Bool("data_tiering_enabled"), "node_type data_tiering_enabled", "data_tiering_enabled is known to work only on r6gd nodes; AWS may refuse it.")
}

// checkNew applies the rules that hold only at creation, and returns the
// shards whose zones are all known.
func (p groupPlan) checkNew(to update.Goal) (placed []update.Shard) {
	secondary := p.New.Has("global_replication_group_id")
	p.problems.Refuse(!secondary && !p.Config.Has("node_type"), "node_type", "node_type is required, unless global_replication_group_id is set")
	encrypted := isTrue(p.New.String("at_rest_encryption_enabled")) || !p.New.Has("at_rest_encryption_enabled") && to.Runtime.Engine == engine.Valkey
	p.problems.Refuse(!secondary && p.Config.Has("kms_key_id") && !encrypted, "at_rest_encryption_enabled engine", "kms_key_id needs at_rest_encryption_enabled = true")
	p.problems.Doubt(to.Mode == update.ModeCompatible, "cluster_mode", `cluster_mode "compatible" is a stage of a migration, and AWS may refuse it for a new group.`)
	p.problems.Doubt(to.Token.Token != "" && p.Config.Known("auth_token", "auth_token_wo") && refusedInNewToken.MatchString(to.Token.Token), "auth_token",
		"AWS documents only the symbols ! & # $ ^ < > - for the auth_token of a new group, and may refuse this one.")
	p.problems.Doubt(to.Token.Token != "" && to.TLS == update.TLSPreferred, "transit_encryption_mode", `AWS may refuse an auth_token with transit_encryption_mode "preferred".`)

	list, set, nodes := len(p.New.Strings(zoneArguments[0])), len(foldedSet(p.New, zoneArguments[1])), to.Shards[0].Nodes
	if len(to.Shards) > 1 {
		p.problems.Doubt(list+set > 0, update.SizeArguments, zonesUnused)
		p.leaveToAWS("availability_zones")
	} else {
		p.problems.Refuse(list > 0 && list != nodes, update.SizeArguments, "preferred_cache_cluster_azs has %d zones for %d nodes (num_cache_clusters); give one for each node", list, nodes)
		p.problems.Refuse(set > nodes, update.SizeArguments, "availability_zones has %d zones for only %d nodes (num_cache_clusters)", set, nodes)
	}
	for _, goal := range to.Shards {
		if len(goal.Zones) == goal.Nodes {
			var shard update.Shard
			for _, zone := range goal.Zones {
				shard.Nodes = append(shard.Nodes, update.Node{Zone: zone})
			}
			placed = append(placed, shard)
		}
	}
	return placed
}

// unknowns plans each computed value as unknown exactly when the update may change it.
func (p groupPlan) unknowns(from update.Cache, to update.Goal, o update.Outcome) schema.CustomizeDiffFunc {
	openMode := p.anyUnknown("cluster_mode") || from.Mode != update.ModeEnabled && !p.Config.Has("cluster_mode") && p.anyUnknown("num_node_groups", "node_group_configuration")
	openTLS := p.anyUnknown("transit_encryption_enabled", "transit_encryption_mode")
	openSize := p.anyUnknown(sizeArguments...)
	nodes, endpoints := o.Nodes || openSize || openMode, o.Endpoints || openMode || openTLS
	if !slices.ContainsFunc(zoneArguments, p.Config.Has) && !p.Old.Has(zoneArguments[0]) {
		p.keep(zoneArguments[0]) // as at creation
	}
	switch {
	case openSize:
	case !nodes:
		p.keep(zoneArguments...)
	case len(to.Shards) > 1 || to.Shards[0].Nodes < len(foldedSet(p.New, "availability_zones")):
		p.leaveToAWS("availability_zones")
	}
	if nodes && p.Config.Has("availability_zones") && openSize {
		p.leaveToAWS("availability_zones")
	}
	p.planShardBlocks(from, nodes)

	total, sizes := 0, []int{}
	for _, shard := range o.End.Shards {
		total, sizes = total+len(shard.Nodes), append(sizes, len(shard.Nodes)-1)
	}
	otherSize := func(replicas int) bool { return replicas != p.Old.Int("replicas_per_node_group") }
	return customdiff.Sequence(
		lifecycle.UnknownIf(nodes, "member_clusters", "availability_zones"),
		lifecycle.UnknownIf(nodes && (p.Old.Has("preferred_cache_cluster_azs") || p.Config.Has("availability_zones")), "preferred_cache_cluster_azs"),
		lifecycle.UnknownIf(nodes || endpoints || o.Roles, "members"),
		lifecycle.UnknownIf(openSize || nodes && total != p.Old.Int("num_cache_clusters"), totalArguments...),
		lifecycle.UnknownIf(p.anyUnknown("node_group_configuration") || nodes && len(sizes) != len(from.Shards), "num_node_groups"),
		lifecycle.UnknownIf(openSize || nodes && slices.ContainsFunc(sizes, otherSize), "replicas_per_node_group"),
		lifecycle.UnknownIf(openMode || from.Mode != to.Mode, "cluster_mode", "cluster_enabled"),
		lifecycle.UnknownIf(openMode, "parameter_group_name"),
		lifecycle.UnknownIf(o.Version && (p.anyUnknown("engine_version") || !to.Runtime.Version.Below(update.SinceDurability)), "durability"),
		lifecycle.UnknownIf(openTLS || from.TLS != to.TLS, "transit_encryption_mode"),
		lifecycle.UnknownIf(endpoints && (openMode || from.Mode != update.ModeDisabled || to.Mode != update.ModeDisabled), "configuration_endpoint_address"),
		lifecycle.UnknownIf(endpoints && from.Mode != update.ModeEnabled, "primary_endpoint_address", "reader_endpoint_address"),
		lifecycle.UnknownIf(from.TokenEnabled != o.End.TokenEnabled || p.anyUnknown("user_group_ids") && from.TokenEnabled ||
			p.anyUnknown("auth_token", "auth_token_wo") && !from.TokenEnabled, "auth_token_enabled"),
	)
}

// planShardBlocks plans node_group_configuration, whose blocks mix configured
// and computed values in a way that the SDK's set diff cannot follow.
func (p groupPlan) planShardBlocks(from update.Cache, nodesChange bool) {
	const key = "node_group_configuration"
	configured := p.Config.Value(key)
	switch {
	case !nodesChange:
		if p.slotsDiffer(from) {
			protocol.Warn(p.ctx, "The slots in node_group_configuration differ from the group's. AWS takes them only at creation, so they are left as they are.")
		}
		p.keep(key)
	case !configured.IsKnown() || !p.Config.Has(key):
		p.leaveToAWS(key)
	default:
		var blocks []cty.Value
		for _, block := range configured.AsValueSlice() {
			if !block.IsKnown() {
				p.leaveToAWS(key)
				return
			}
			values := block.AsValueMap()
			for name, value := range values {
				if !attr.Of(block).Has(name) || name == "slots" && !p.Creating() {
					values[name] = cty.UnknownVal(value.Type())
				}
			}
			blocks = append(blocks, cty.ObjectVal(values))
		}
		p.pin(key, cty.SetVal(blocks))
	}
}

func (p groupPlan) slotsDiffer(from update.Cache) bool {
	stored := p.Old.Blocks("node_group_configuration")
	return len(stored) == len(from.Shards) && slices.ContainsFunc(p.Config.Blocks("node_group_configuration"), func(wanted attr.Object) bool {
		return wanted.Has("slots") && !slices.ContainsFunc(stored, func(block attr.Object) bool { return block.String("slots") == wanted.String("slots") })
	})
}
