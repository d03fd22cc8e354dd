package elasticache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

func planServerlessCache() schema.CustomizeDiffFunc {
	return customdiff.Sequence(
		checkServerlessCache,
		planServerlessEngine,
		planServerlessNetwork,
		planServerlessLimits,
		planFixedKey,
		lifecycle.CreateOnly("snapshot_arns_to_restore"),
		customdiff.ComputedIf("daily_snapshot_time", func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
			change := attr.ChangeOf(d) // AWS picks a time for backups that have none
			return change.Changes("snapshot_retention_limit") && !change.Old.Has("daily_snapshot_time") && !change.Config.Has("daily_snapshot_time")
		}),
		planStatus("engine", "major_engine_version", "description", "user_group_id", "security_group_ids",
			"daily_snapshot_time", "snapshot_retention_limit", "cache_usage_limits"),
	)
}

// serverlessSettingsIn reads a state or a plan.
func serverlessSettingsIn(values attr.Object) update.ServerlessSettings {
	bounds := func(name string) update.ServerlessRange {
		block := values.Block("cache_usage_limits").Block(name)
		return update.ServerlessRange{Minimum: block.Int64("minimum"), Maximum: block.Int64("maximum")}
	}
	return update.ServerlessSettings{
		Engine:            values.Folded("engine"),
		MajorVersion:      serverlessMajor(values.String("major_engine_version")),
		Description:       strings.TrimSpace(values.String("description")),
		UserGroup:         values.Folded("user_group_id"),
		SecurityGroups:    slices.Sorted(slices.Values(values.Strings("security_group_ids"))),
		DailySnapshotTime: timeOfDay(values.String("daily_snapshot_time")),
		SnapshotRetention: values.Int64("snapshot_retention_limit"),
		Limits:            update.ServerlessLimits{Storage: bounds("data_storage"), ECPU: bounds("ecpu_per_second")},
	}
}

func checkServerlessCache(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	wanted := serverlessSettingsIn(change.New)
	if name := change.New.String("name"); change.Creating() && name != "" {
		if err := standardName(maxServerlessNameLength)(name); err != nil {
			protocol.Warn(ctx, "AWS may refuse the name: for other caches, %v.", err)
		}
	}
	if change.Touches("engine", "user_group_id") && wanted.Engine == engine.Memcached && wanted.UserGroup != "" {
		return errors.New(`user_group_id cannot be set with engine "memcached", which has no users; remove it`)
	}
	if change.Touches("engine", "major_engine_version") && change.Config.Has("major_engine_version") &&
		engine.Of(update.ServerlessRelease(wanted.Engine, wanted.MajorVersion).Version) != wanted.Engine {
		return fmt.Errorf("major_engine_version %q is not a version of engine %q: Redis has 7, Valkey 7 and later, and Memcached 1.6", wanted.MajorVersion, wanted.Engine)
	}
	if !change.Touches("cache_usage_limits") {
		return nil
	}
	for name, bounds := range map[string]update.ServerlessRange{"data_storage": wanted.Limits.Storage, "ecpu_per_second": wanted.Limits.ECPU} {
		if bounds.Maximum != 0 && bounds.Minimum > bounds.Maximum {
			return fmt.Errorf("cache_usage_limits: the minimum of %s, %d, is above its maximum, %d", name, bounds.Minimum, bounds.Maximum)
		}
	}
	return nil
}

func planServerlessEngine(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	from, to := serverlessSettingsIn(change.Old), serverlessSettingsIn(change.New)
	known := change.New.Known("engine", "major_engine_version")
	if change.Creating() || known && update.ServerlessEngine.Reached(from, to) {
		return nil
	}
	now := update.ServerlessRelease(from.Engine, from.MajorVersion)
	next := update.ServerlessRelease(to.Engine, cmp.Or(to.MajorVersion, from.MajorVersion))
	unrelated := change.New.Known("engine") && (from.Engine == engine.Memcached) != (to.Engine == engine.Memcached)
	switch {
	case !unrelated && (!known || now.CanBecome(next)):
	case !unrelated && !edited(ctx, change, "engine", "major_engine_version"):
		// It was upgraded outside Terraform, and going back would cost its data.
		protocol.Warn(ctx, "The cache runs %s %s, and cannot go back to the configured engine and major_engine_version in place, "+
			"so it is left as it is. Update them, or use -replace.", from.Engine, from.MajorVersion)
		protocol.Pin(ctx, "engine", change.Old.Value("engine"))
		protocol.Pin(ctx, "major_engine_version", change.Old.Value("major_engine_version"))
		return nil
	case from.Engine != to.Engine:
		protocol.Replace(ctx, "engine", fmt.Sprintf("cannot go from %s %s to %s in place", from.Engine, from.MajorVersion, to.Engine))
	default:
		protocol.Replace(ctx, "major_engine_version", "cannot go down from "+from.MajorVersion)
	}
	return d.SetNewComputed("full_engine_version")
}

// planServerlessNetwork takes an empty value as left out, as modules use it.
func planServerlessNetwork(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	for _, key := range []string{"subnet_ids", "security_group_ids"} {
		switch {
		case change.Config.Has(key):
		case change.Creating():
			protocol.Pin(ctx, key, cty.UnknownVal(cty.Set(cty.String)))
		default:
			protocol.Pin(ctx, key, change.Old.Value(key))
		}
	}
	if change.Creating() {
		if count := len(change.New.Strings("subnet_ids")); change.Touches("subnet_ids") && (count == 1 || count > 3) {
			protocol.Warn(ctx, "subnet_ids has %d subnets, and AWS is known to take only 2 or 3.", count)
		}
		return nil
	}
	if _, wasSet := protocol.LastApplied(ctx, "security_group_ids"); wasSet && !change.New.Has("security_group_ids") {
		protocol.Warn(ctx, "security_group_ids is empty, but AWS keeps the last ones: %s. Name another group to take their place.",
			strings.Join(change.Old.Strings("security_group_ids"), ", "))
	}
	if change.New.Has("subnet_ids") && change.Changes("subnet_ids") {
		protocol.Replace(ctx, "subnet_ids", "cannot be changed in place")
	}
	lifecycle.Fixed(ctx, change, "network_type", change.New.Folded("network_type") == change.Old.Folded("network_type"))
	return nil
}

// planServerlessLimits plans nothing for another way to write the same bounds,
// such as a block that holds none.
func planServerlessLimits(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	const key = "cache_usage_limits"
	change := attr.ChangeOf(d)
	if !change.Creating() && change.New.Known(key) && serverlessSettingsIn(change.Old).Limits == serverlessSettingsIn(change.New).Limits {
		protocol.Pin(ctx, key, change.Old.Value(key))
	}
	return nil
}
