package elasticache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

const secondariesLeave = "Its members keep their data, but its secondaries become standalone and cannot join the new one"

var errNoMember = errors.New("is no member of the datastore")

// chosenPrimary finds the member that the arguments name. The region may be "".
func chosenPrimary(global *sdk.GlobalReplicationGroup, id, region string) (globalMember, error) {
	primary, secondaries := globalRoles(global)
	named := slices.DeleteFunc(append([]globalMember{primary}, secondaries...), func(m globalMember) bool { return m.id != id })
	switch {
	case len(named) == 0:
		return globalMember{}, fmt.Errorf("%s %q %w", globalPrimaryKey, id, errNoMember)
	case region != "" && !slices.Contains(named, globalMember{id, region}):
		return globalMember{}, fmt.Errorf("primary_region is %s, but the datastore has no member %q there; its members of that id are %s", region, id, named)
	case region != "":
		return globalMember{id, region}, nil
	case len(named) > 1 && named[0] != primary:
		return globalMember{}, fmt.Errorf("%s fits the secondaries %s; choose one with primary_region", globalPrimaryKey, named)
	}
	return named[0], nil
}

// planGlobalPrimary asks AWS for the members when the primary changes. State
// cannot hold them: secondaries join after the datastore is applied.
func planGlobalPrimary(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	id, region := change.New.Folded(globalPrimaryKey), ""
	if change.Config.Has("primary_region") {
		region = change.New.Folded("primary_region")
	}
	switch {
	case change.Creating():
		return nil
	case change.New.Folded(globalSuffixKey) != change.Old.Folded(globalSuffixKey):
		protocol.Replace(ctx, globalSuffixKey, "names another datastore. "+secondariesLeave)
		return nil
	case !change.New.Known(globalPrimaryKey):
		protocol.Replace(ctx, globalPrimaryKey, "is not known yet, so it is taken to name a new group. "+secondariesLeave)
		return nil
	case id == change.Old.Folded(globalPrimaryKey) && change.New.Known("primary_region") && (region == "" || region == change.Old.Folded("primary_region")):
		return nil
	}
	// Outside cluster mode, the new primary may have a setting of its own.
	if err := lifecycle.UnknownIf(!change.Old.Bool("cluster_enabled"), "automatic_failover_enabled")(ctx, d, meta); err != nil {
		return err
	}
	c, err := meta.(*lifecycle.Meta).Session.Client(change.Old.Folded("region"))
	if err != nil {
		return err
	}
	global, err := findGlobalGroup(ctx, c, d.Id())
	if err != nil {
		return err
	}
	to, err := chosenPrimary(global, id, region)
	switch {
	case errors.Is(err, errNoMember):
		protocol.Replace(ctx, globalPrimaryKey, "names a group that is no member. "+secondariesLeave)
		return nil
	case !change.New.Known("primary_region"):
		protocol.Warn(ctx, "primary_region is not known yet. If the datastore fails over, clients must write to the endpoint of %q there.", id)
		return nil
	case err != nil:
		return err
	case region == "":
		protocol.Pin(ctx, "primary_region", cty.StringVal(to.region))
	}
	if primary, _ := globalRoles(global); primary != to {
		protocol.Warn(ctx, "The datastore fails over from %s to %s. Clients must then write to the new primary's endpoint; the old one becomes read-only.", primary, to)
	}
	return nil
}

func storedGlobalSettings(state attr.Object) update.GlobalSettings {
	return update.GlobalSettings{
		Description:       strings.TrimSpace(state.String(globalDescriptionKey)),
		AutomaticFailover: state.Bool("automatic_failover_enabled"),
		Release:           engine.Release{Engine: state.Folded("engine"), Version: engine.Lenient(state.String("engine_version_actual"))},
		NodeType:          state.Folded("cache_node_type"),
		Shards:            max(state.Int("num_node_groups"), 1),
		ClusterMode:       state.Bool("cluster_enabled"),
	}
}

// wantedGlobalSettings lays the known values of a plan over the settings.
func wantedGlobalSettings(from update.GlobalSettings, plan attr.Object) update.GlobalSettings {
	to := from
	to.Description = strings.TrimSpace(plan.String(globalDescriptionKey))
	to.NodeType = cmp.Or(plan.Folded("cache_node_type"), from.NodeType)
	to.Shards = cmp.Or(plan.Int("num_node_groups"), from.Shards)
	if plan.Known("automatic_failover_enabled") && plan.Has("automatic_failover_enabled") {
		to.AutomaticFailover = plan.Bool("automatic_failover_enabled")
	}
	if name := plan.Folded("engine"); name != "" && name != from.Release.Engine {
		to.Release = engine.Nearest(name)
	}
	to.Release.Version = cmp.Or(engine.Lenient(plan.String("engine_version")), to.Release.Version)
	return to
}

func planGlobalSettings(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	if change.Creating() {
		return checkNewGlobalRelease(change)
	}
	if protocol.Replacing(ctx) {
		return nil
	}
	from := storedGlobalSettings(change.Old)
	to := wantedGlobalSettings(from, change.New)
	if !change.Config.Has("engine_version") && to.Release.Engine != from.Release.Engine {
		to.Release = engine.Nearest(to.Release.Engine)
	}
	releaseKnown := change.New.Known("engine", "engine_version")
	if releaseKnown && (from.Release.Same(to.Release) || keepsRunningRelease(ctx, change, from.Release, to.Release)) {
		to.Release = from.Release
		protocol.Pin(ctx, "engine", change.Old.Value("engine"))
		protocol.Pin(ctx, "engine_version", change.Old.Value("engine_version"))
	}
	upgrades := !releaseKnown || !from.Release.Same(to.Release)
	checked := to
	if !releaseKnown || !change.New.Known("parameter_group_name") {
		checked.Release = from.Release
	}
	if err := update.GlobalRefusal(from, checked, change.New.Folded("parameter_group_name")); err != nil {
		return err
	}
	if releaseKnown && !update.GlobalChangesFamily(from, to) {
		planIdleParameterGroup(ctx, change)
	}
	if releaseKnown && upgrades {
		protocol.Warn(ctx, "Every member goes from %s to %s now, which briefly interrupts connections.", from.Release, to.Release)
	}
	if to.NodeType != from.NodeType {
		protocol.Warn(ctx, "Every member moves to %s now, which briefly interrupts connections.", to.NodeType)
	}
	if change.New.Known(globalDescriptionKey) && to.Description == from.Description {
		protocol.Pin(ctx, globalDescriptionKey, change.Old.Value(globalDescriptionKey)) // hashicorp/aws stores a space for none
	}
	shardsKnown := change.New.Known("num_node_groups")
	if shardsKnown && to.Shards == from.Shards {
		protocol.Pin(ctx, "num_node_groups", change.Old.Value("num_node_groups"))
	}
	return customdiff.Sequence(
		lifecycle.UnknownIf(upgrades, "engine_version", "engine_version_actual"),
		lifecycle.UnknownIf(!shardsKnown || to.Shards != from.Shards, "global_node_groups"),
	)(ctx, d, meta)
}

// checkNewGlobalRelease checks what does not depend on the primary, which may
// not exist yet.
func checkNewGlobalRelease(change attr.Change) error {
	name, version := change.New.Folded("engine"), engine.Lenient(change.New.String("engine_version"))
	if name != "" && !version.IsZero() && engine.Of(version) != name {
		return fmt.Errorf("engine_version %s is not a version of engine %q", version, name)
	}
	return nil
}

// keepsRunningRelease reports whether a configured release that is behind the
// running one plans nothing: the datastore was upgraded outside Terraform, or
// the two differ only in the minor version.
func keepsRunningRelease(ctx context.Context, change attr.Change, running, wanted engine.Release) bool {
	if running.CanBecome(wanted) {
		return false
	}
	byUser, minor := edited(ctx, change, "engine", "engine_version"), running.Family() == wanted.Family()
	if byUser && !minor {
		return false
	}
	if byUser || !minor {
		protocol.Warn(ctx, "The datastore runs %s and cannot go back to %s, so it is left as it is. Update engine and engine_version.", running, wanted)
	}
	return true
}

// planIdleParameterGroup plans a parameter_group_name that no upgrade will use.
func planIdleParameterGroup(ctx context.Context, change attr.Change) {
	const key = "parameter_group_name"
	switch {
	case !change.New.Has(key) || change.New.Folded(key) == change.Old.Folded(key):
	case !change.Old.Has(key) && protocol.Adopted(ctx): // an import cannot read it
		protocol.Pin(ctx, key, change.Old.Value(key))
	default:
		protocol.Warn(ctx, "%s is used only by an upgrade to another major version or engine, so this edit changes nothing in AWS. "+
			"To change parameters, edit the primary's parameter group.", key)
	}
}
