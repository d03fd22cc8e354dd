package elasticache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	globalSuffixKey      = "global_replication_group_id_suffix"
	globalDescriptionKey = "global_replication_group_description"
	globalPrimaryKey     = "primary_replication_group_id"
)

// GlobalReplicationGroupResource is aws_elasticache_global_replication_group.
func GlobalReplicationGroupResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: globalGroups.Noun, OwnAttribute: "primary_region", Remember: []string{"engine", "engine_version"}, Redundant: redundantInGlobalGroup},
		SDK: &schema.Resource{
			Description: "A global datastore: one primary replication group, copied to secondaries in other regions. " +
				"A secondary is an `aws_elasticache_replication_group` with `global_replication_group_id`. " +
				"Destroying the datastore leaves each member standalone, with its data.",
			Schema:        globalGroupSchema(),
			CustomizeDiff: customdiff.Sequence(planGlobalPrimary, planGlobalSettings),
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(time.Hour), Update: schema.DefaultTimeout(2 * time.Hour), Delete: schema.DefaultTimeout(time.Hour),
			},
		},
		Identity:  []string{"global_replication_group_id"},
		LastEvent: lastPrimaryEvent,
		Import:    importLowerCase,
		Create:    createGlobalGroup,
		Read:      readGlobalGroup,
		Update:    updateGlobalGroup,
		Delete:    deleteGlobalGroup,
	}
}

func globalGroupSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		globalSuffixKey:      idArgument("The end of the datastore's id. AWS puts a prefix before it.", plainName(maxNameLength)),
		globalDescriptionKey: attr.Optional(schema.TypeString, "A description."),
		globalPrimaryKey: attr.AnyCase(attr.Checked(attr.Required(schema.TypeString,
			"The primary replication group. Naming a secondary fails over to it in place; naming a group that is no member replaces the datastore."),
			standardName(maxNameLength))),
		"primary_region": attr.AnyCase(attr.Filled(schema.TypeString,
			"The primary's region. Set it only to fail over between members that share an id.")),
		"automatic_failover_enabled": attr.Filled(schema.TypeBool, "Whether a replica takes over from a failed primary node. It is read from the primary group, and a change goes to every member."),
		"cache_node_type":            attr.AnyCase(attr.Checked(attr.Filled(schema.TypeString, "The node type of every member."), checkNodeType)),
		"engine": attr.Keyword(attr.Filled(schema.TypeString,
			"`redis` or `valkey`. Redis becomes Valkey in place, with a `parameter_group_name`."), engine.Redis, engine.Valkey),
		"engine_version": spelledBy(func(text string) string { return engine.Lenient(text).String() }, attr.Checked(attr.Filled(schema.TypeString,
			"The version of every member, such as `7.1`. It goes up in place."), func(text string) error { _, err := engine.Parse(text); return err })),
		"num_node_groups": between(attr.Filled(schema.TypeInt, "The number of shards of each member. It reads 0 outside cluster mode."), 0, maxShards),
		"parameter_group_name": attr.AnyCase(attr.Optional(schema.TypeString,
			"The parameter group that an upgrade to another major version or engine needs. It is used for nothing else, and may stay afterwards.")),

		"arn":                         attr.Computed(schema.TypeString, "The datastore's ARN."),
		"at_rest_encryption_enabled":  attr.Computed(schema.TypeBool, "Whether the members encrypt data at rest."),
		"auth_token_enabled":          attr.Computed(schema.TypeBool, "Whether the members require an auth token."),
		"cluster_enabled":             attr.Computed(schema.TypeBool, "Whether the members are in cluster mode."),
		"engine_version_actual":       attr.Computed(schema.TypeString, "The version that runs, with its patch number."),
		"global_replication_group_id": attr.Computed(schema.TypeString, "The full id, which a secondary names."),
		"transit_encryption_enabled":  attr.Computed(schema.TypeBool, "Whether the members use TLS."),
		"global_node_groups": attr.ComputedObjects(schema.TypeSet, "The shards, each with its `global_node_group_id` and `slots`.", map[string]*schema.Schema{
			"global_node_group_id": attr.Computed(schema.TypeString, "The shard's id."),
			"slots":                attr.Computed(schema.TypeString, "The key slots that it holds."),
		}),
	}
}

func globalSettingsOf(global *sdk.GlobalReplicationGroup) update.GlobalSettings {
	settings := update.GlobalSettings{
		Description: strings.TrimSpace(aws.StringValue(global.GlobalReplicationGroupDescription)),
		Release:     engine.Release{Engine: attr.Fold(aws.StringValue(global.Engine)), Version: engine.Lenient(aws.StringValue(global.EngineVersion))},
		NodeType:    aws.StringValue(global.CacheNodeType),
		Shards:      max(len(global.GlobalNodeGroups), 1),
		ClusterMode: aws.BoolValue(global.ClusterEnabled),
	}
	primary, _ := globalRoles(global)
	for _, member := range global.Members {
		if globalMemberOf(member) == primary {
			settings.AutomaticFailover = failsOver(member.AutomaticFailover)
		}
	}
	return settings
}

func failsOver(status *string) bool { return strings.HasPrefix(aws.StringValue(status), "enabl") }

// createGlobalGroup cannot look for the id first, since AWS picks its prefix.
// The primary tells instead which datastore it is in.
func createGlobalGroup(ctx context.Context, d *lifecycle.Data) error {
	primaryID := d.New.Folded(globalPrimaryKey)
	home, err := d.Client.Session.Client(cmp.Or(d.New.Folded("primary_region"), d.Client.Region))
	if err != nil {
		return err
	}
	primary, err := settledGroup(ctx, home, primaryID)
	if err != nil {
		return fmt.Errorf("%s: %w", globalPrimaryKey, err)
	}
	if id := datastoreOf(primary.ReplicationGroup); id != "" {
		return fmt.Errorf("replication group %q is in the global replication group %q, which already exists. Take that over with:\n\n"+
			"  terraform import aws_elasticache_global_replication_group.NAME %[2]s@%s", primaryID, id, d.Client.Region)
	}
	inherited := inheritedGlobalSettings(primary)
	wanted := wantedGlobalSettings(inherited, d.New)
	if err := update.GlobalRefusal(inherited, wanted, d.New.Folded("parameter_group_name")); err != nil {
		return fmt.Errorf("the datastore starts with the settings of %q: %w", primaryID, err)
	}
	id, err := startGlobalGroup(ctx, home, &sdk.CreateGlobalReplicationGroupInput{
		GlobalReplicationGroupIdSuffix:    aws.String(d.New.Folded(globalSuffixKey)),
		GlobalReplicationGroupDescription: attr.OrNil(d.New.String(globalDescriptionKey)),
		PrimaryReplicationGroupId:         &primaryID,
	})
	if d.SetId(id); err != nil {
		return err
	}
	global, err := watchGlobalMembers(d.Client, id).Settled(ctx)
	if err != nil {
		return err
	}
	return changeGlobalSettings(ctx, d, globalSettingsOf(global))
}

// startGlobalGroup returns the new datastore's id, also after a lost reply.
func startGlobalGroup(ctx context.Context, c *conn.Client, input *sdk.CreateGlobalReplicationGroupInput) (id string, err error) {
	err = wait.Retry(ctx, "the primary to be free", isBusy, func(ctx context.Context) error {
		watched, outcome := conn.Watch(ctx)
		out, err := c.ElastiCache().CreateGlobalReplicationGroupWithContext(watched, input)
		if err != nil && !outcome.Uncertain() {
			return err
		}
		if id = aws.StringValue(orZero(out.GlobalReplicationGroup).GlobalReplicationGroupId); id == "" {
			probe, cancel := wait.Detach(ctx)
			defer cancel()
			primary, lookErr := groups.Get(probe, c, *input.PrimaryReplicationGroupId)
			if lookErr != nil {
				return errors.Join(err, lookErr)
			}
			if _, suffix, _ := strings.Cut(datastoreOf(primary.ReplicationGroup), "-"); suffix == *input.GlobalReplicationGroupIdSuffix {
				id = datastoreOf(primary.ReplicationGroup)
			}
		}
		if id == "" {
			return cmp.Or(err, errors.New("AWS did not name the new global replication group"))
		}
		return nil
	})
	return id, err
}

// datastoreOf returns the id of the global group that a group is in, or "".
func datastoreOf(group *sdk.ReplicationGroup) string {
	return aws.StringValue(orZero(group.GlobalReplicationGroupInfo).GlobalReplicationGroupId)
}

// inheritedGlobalSettings takes a settled group.
func inheritedGlobalSettings(primary observedGroup) update.GlobalSettings {
	version := engine.Lenient(aws.StringValue(primary.member.EngineVersion))
	return update.GlobalSettings{
		AutomaticFailover: failsOver(primary.AutomaticFailover),
		Release:           engine.Release{Engine: engine.Of(version), Version: version},
		NodeType:          aws.StringValue(primary.CacheNodeType),
		Shards:            len(primary.NodeGroups),
		ClusterMode:       aws.BoolValue(primary.ClusterEnabled),
	}
}

func readGlobalGroup(ctx context.Context, d *lifecycle.Data) error {
	global, err := findGlobalGroup(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	live, running := globalSettingsOf(global), aws.StringValue(global.EngineVersion)
	var shards []any
	for _, shard := range global.GlobalNodeGroups {
		shards = append(shards, attr.Values{"global_node_group_id": aws.StringValue(shard.GlobalNodeGroupId), "slots": aws.StringValue(shard.Slots)})
	}
	_, suffix, _ := strings.Cut(d.Id(), "-")
	values := attr.Values{
		globalSuffixKey:               suffix,
		globalDescriptionKey:          describedAs(global.GlobalReplicationGroupDescription, d.New.String(globalDescriptionKey)),
		"arn":                         global.ARN,
		"at_rest_encryption_enabled":  aws.BoolValue(global.AtRestEncryptionEnabled),
		"auth_token_enabled":          aws.BoolValue(global.AuthTokenEnabled),
		"cache_node_type":             global.CacheNodeType,
		"cluster_enabled":             live.ClusterMode,
		"engine":                      live.Release.Engine,
		"engine_version":              engine.Spelling(running, d.New.String("engine_version")),
		"engine_version_actual":       running,
		"global_node_groups":          shards,
		"global_replication_group_id": d.Id(),
		"num_node_groups":             len(shards),
		"transit_encryption_enabled":  aws.BoolValue(global.TransitEncryptionEnabled),
	}
	if live.Description == "" && strings.TrimSpace(d.New.String(globalDescriptionKey)) != "" {
		values[globalDescriptionKey] = ""
	}
	if count := d.New.Int("num_node_groups"); !live.ClusterMode && d.New.Known("num_node_groups") && d.New.Has("num_node_groups") && count <= 1 {
		values["num_node_groups"] = count // 0 and 1 both say that there is no cluster
	}
	// In the middle of a failover no member may be the primary.
	if primary, _ := globalRoles(global); primary.id != "" {
		values[globalPrimaryKey], values["primary_region"] = primary.id, primary.region
		values["automatic_failover_enabled"] = live.AutomaticFailover
	}
	return d.Store(values)
}

func lastPrimaryEvent(ctx context.Context, d *lifecycle.Data) string {
	c, err := d.Client.Session.Client(cmp.Or(d.New.Folded("primary_region"), d.Client.Region))
	if err != nil {
		return ""
	}
	if events := recentEvents(ctx, c, sdk.SourceTypeReplicationGroup, d.New.Folded(globalPrimaryKey)); len(events) > 0 {
		return quoteEvent(events[len(events)-1])
	}
	return ""
}

func updateGlobalGroup(ctx context.Context, d *lifecycle.Data) error {
	from := storedGlobalSettings(d.Old)
	if d.Changes(globalPrimaryKey, "primary_region") {
		global, err := settledGlobalGroup(ctx, d.Client, d.Id())
		if err != nil {
			return err
		}
		to, err := chosenPrimary(global, d.New.Folded(globalPrimaryKey), d.New.Folded("primary_region"))
		if err == nil {
			err = failOverGlobalGroup(ctx, d.Client, d.Id(), to)
		}
		if err == nil {
			global, err = watchGlobalMembers(d.Client, d.Id()).Settled(ctx)
		}
		if err != nil {
			return err
		}
		from = globalSettingsOf(global)
	}
	return changeGlobalSettings(ctx, d, from)
}

func changeGlobalSettings(ctx context.Context, d *lifecycle.Data, from update.GlobalSettings) error {
	wanted := wantedGlobalSettings(from, d.New)
	var steps []globalStep
	for _, change := range update.GlobalSteps(from, wanted) {
		step := globalStep{
			Name:  "asking for " + string(change),
			Shows: func(global *sdk.GlobalReplicationGroup) bool { return change.Reached(globalSettingsOf(global), wanted) },
			Send: func(ctx context.Context, global *sdk.GlobalReplicationGroup) error {
				return callGlobalChange(ctx, d, change, global, wanted)
			},
		}
		if change == update.GlobalRelease {
			step.Accepted = func() { d.Commit("parameter_group_name") }
		}
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return nil
	}
	home, err := d.Client.Session.Client(cmp.Or(d.New.Folded("primary_region"), d.Client.Region))
	if err != nil {
		return err
	}
	datastore := watchGlobalMembers(d.Client, d.Id())
	datastore.Setback = setback(home, sdk.SourceTypeReplicationGroup, d.New.Folded(globalPrimaryKey))
	_, err = datastore.Apply(ctx, steps...)
	return err
}

func callGlobalChange(ctx context.Context, d *lifecycle.Data, step update.GlobalChange, global *sdk.GlobalReplicationGroup, wanted update.GlobalSettings) error {
	// A parameter group is looked for in the region that is called.
	primary, _ := globalRoles(global)
	c, err := d.Client.Session.Client(cmp.Or(primary.region, d.Client.Region))
	if err != nil {
		return err
	}
	api, id, now, shards := c.ElastiCache(), aws.String(d.Id()), globalSettingsOf(global), aws.Int64(int64(wanted.Shards))
	input := &sdk.ModifyGlobalReplicationGroupInput{GlobalReplicationGroupId: id, ApplyImmediately: aws.Bool(true)}
	var newer newerFields
	switch step {
	case update.GlobalAddShards:
		_, err = api.IncreaseNodeGroupsInGlobalReplicationGroupWithContext(ctx,
			&sdk.IncreaseNodeGroupsInGlobalReplicationGroupInput{GlobalReplicationGroupId: id, NodeGroupCount: shards, ApplyImmediately: aws.Bool(true)})
		return err
	case update.GlobalRemoveShards:
		_, err = api.DecreaseNodeGroupsInGlobalReplicationGroupWithContext(ctx, &sdk.DecreaseNodeGroupsInGlobalReplicationGroupInput{
			GlobalReplicationGroupId: id, NodeGroupCount: shards, ApplyImmediately: aws.Bool(true), GlobalNodeGroupsToRetain: firstGlobalShards(global, wanted.Shards),
		})
		return err
	case update.GlobalDescription:
		input.GlobalReplicationGroupDescription = aws.String(d.New.String(globalDescriptionKey))
	case update.GlobalFailover:
		input.AutomaticFailoverEnabled = &wanted.AutomaticFailover
	case update.GlobalNodeType:
		input.CacheNodeType = &wanted.NodeType
	case update.GlobalRelease:
		input.EngineVersion = aws.String(wanted.Release.Version.String())
		newer.Engine = wanted.Release.Engine
		if update.GlobalChangesFamily(now, wanted) {
			input.CacheParameterGroupName = attr.OrNil(d.New.Folded("parameter_group_name"))
		}
	}
	_, err = api.ModifyGlobalReplicationGroupWithContext(ctx, input, newer.send)
	return err
}

// firstGlobalShards picks from the live ids, which need not be 1 to N.
func firstGlobalShards(global *sdk.GlobalReplicationGroup, count int) []*string {
	ids := make([]string, len(global.GlobalNodeGroups))
	for i, shard := range global.GlobalNodeGroups {
		ids[i] = aws.StringValue(shard.GlobalNodeGroupId)
	}
	slices.Sort(ids)
	return aws.StringSlice(ids[:count])
}

// watchGlobalMembers also follows each member in its region, since a datastore
// looks settled before they do.
func watchGlobalMembers(c *conn.Client, id string) converge.Object[*sdk.GlobalReplicationGroup] {
	w := watchGlobalGroup(c, id)
	pollDatastore := w.Look
	w.Look = func(ctx context.Context) (*sdk.GlobalReplicationGroup, string, error) {
		global, busy, err := pollDatastore(ctx)
		if err != nil || busy != "" {
			return global, busy, err
		}
		for _, listed := range global.Members {
			member := globalMemberOf(listed)
			if member.id == "" || member.region == "" {
				continue
			}
			regional, err := c.Session.Client(member.region)
			if err != nil {
				return global, "", err
			}
			if _, busy, err := pollGroup(ctx, regional, member.id); busy != "" || err != nil && !find.IsNotFound(err) {
				return global, fmt.Sprintf("%s: %s", member, busy), err
			}
		}
		return global, "", nil
	}
	return w
}

func deleteGlobalGroup(ctx context.Context, d *lifecycle.Data) error {
	global, err := settledGlobalGroup(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	primary, secondaries := globalRoles(global)
	for _, member := range secondaries {
		if err := disassociateSecondary(ctx, d.Client, d.Id(), member); err != nil {
			return err
		}
	}
	if err := dissolveGlobalGroup(ctx, d.Client, d.Id()); err != nil {
		return err
	}
	for _, member := range append(secondaries, primary) {
		if member.id == "" {
			continue
		}
		if err := awaitStandalone(ctx, d.Client, member); err != nil {
			return err
		}
	}
	return nil
}
