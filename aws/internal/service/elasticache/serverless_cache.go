package elasticache

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// serverlessCache is the SDK's type, with the fields that it lacks.
type serverlessCache struct {
	*sdk.ServerlessCache
	newerServerlessFields
}

var serverlessCaches = &find.Kind[serverlessCache]{
	Noun:     "serverless cache",
	Status:   serverlessCache.status,
	NotFound: []string{sdk.ErrCodeServerlessCacheNotFoundFault},
	ID:       func(c serverlessCache) *string { return c.ServerlessCacheName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]serverlessCache, *string, error) {
		var newer newerReply
		out, err := c.ElastiCache().DescribeServerlessCachesWithContext(ctx, &sdk.DescribeServerlessCachesInput{ServerlessCacheName: id, NextToken: marker}, newer.receive)
		found := make([]serverlessCache, len(out.ServerlessCaches))
		for i, cache := range out.ServerlessCaches {
			found[i] = serverlessCache{cache, at(newer.ServerlessCaches, i)}
		}
		return found, out.NextToken, err
	},
}

func (c serverlessCache) status() string { return attr.Fold(aws.StringValue(c.Status)) }

func (c serverlessCache) settings() update.ServerlessSettings {
	settings := update.ServerlessSettings{
		Engine:            attr.Fold(aws.StringValue(c.Engine)),
		MajorVersion:      serverlessMajor(aws.StringValue(c.MajorEngineVersion)),
		Description:       strings.TrimSpace(aws.StringValue(c.Description)),
		UserGroup:         attr.Fold(aws.StringValue(c.UserGroupId)),
		SecurityGroups:    slices.Sorted(slices.Values(aws.StringValueSlice(c.SecurityGroupIds))),
		DailySnapshotTime: timeOfDay(aws.StringValue(c.DailySnapshotTime)),
		SnapshotRetention: aws.Int64Value(c.SnapshotRetentionLimit),
	}
	limits := orZero(c.CacheUsageLimits)
	if storage := limits.DataStorage; storage != nil {
		settings.Limits.Storage = update.ServerlessRange{Minimum: aws.Int64Value(storage.Minimum), Maximum: aws.Int64Value(storage.Maximum)}
	}
	if ecpu := limits.ECPUPerSecond; ecpu != nil {
		settings.Limits.ECPU = update.ServerlessRange{Minimum: aws.Int64Value(ecpu.Minimum), Maximum: aws.Int64Value(ecpu.Maximum)}
	}
	return settings
}

// ServerlessCacheResource is aws_elasticache_serverless_cache.
func ServerlessCacheResource() *lifecycle.Resource {
	limit := schema.DefaultTimeout(40 * time.Minute)
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: serverlessCaches.Noun, HoldsData: true, OwnAttribute: "network_type", Remember: []string{"engine", "major_engine_version", "security_group_ids"}},
		SDK: &schema.Resource{
			Description:   "A Valkey, Redis or Memcached cache that AWS scales by itself.",
			Schema:        serverlessCacheSchema(),
			CustomizeDiff: planServerlessCache(),
			Timeouts:      &schema.ResourceTimeout{Create: limit, Update: limit, Delete: limit},
		},
		Identity:  []string{"name"},
		Tags:      tagging(settling(serverlessCaches)),
		LastEvent: lastEvent(sdk.SourceTypeServerlessCache),
		Import:    importLowerCase,
		Create:    createServerlessCache,
		Read:      readServerlessCache,
		Update:    updateServerlessCache,
		Delete:    deleteServerlessCache,
	}
}

// ServerlessCacheDataSource is the data source aws_elasticache_serverless_cache.
func ServerlessCacheDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: serverlessCaches.Noun,
		SDK:  &schema.Resource{Description: "Looks up a serverless cache by name.", Schema: serverlessCacheDataSchema()},
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("name"))
			cache, err := serverlessCaches.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			return d.Store(flattenServerlessCache(cache, attr.Object{}))
		},
	}
}

func createServerlessCache(ctx context.Context, d *lifecycle.Data) error {
	name, wanted := d.New.Folded("name"), serverlessSettingsIn(d.New)
	input := &sdk.CreateServerlessCacheInput{
		ServerlessCacheName:   &name,
		Engine:                &wanted.Engine,
		MajorEngineVersion:    attr.OrNil(wanted.MajorVersion),
		Description:           attr.OrNil(d.New.String("description")),
		CacheUsageLimits:      expandUsageLimits(update.ServerlessLimits{}, wanted.Limits),
		DailySnapshotTime:     attr.OrNil(wanted.DailySnapshotTime),
		SnapshotArnsToRestore: listOrNil(d.New.Strings("snapshot_arns_to_restore")),
		KmsKeyId:              configuredKey(d.Change),
		SubnetIds:             listOrNil(d.New.Strings("subnet_ids")),
		SecurityGroupIds:      listOrNil(wanted.SecurityGroups),
		UserGroupId:           attr.OrNil(wanted.UserGroup),
		Tags:                  expandTags(d.TagsToCreate()),
	}
	if d.Config.Has("snapshot_retention_limit") {
		input.SnapshotRetentionLimit = &wanted.SnapshotRetention
	}
	err := createNamed(ctx, d, serverlessCaches, name, converge.Creation[serverlessCache]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateServerlessCacheWithContext(ctx, input, newerFields{NetworkType: d.New.Folded("network_type")}.send)
			return err
		},
		Matches: func(found serverlessCache) bool {
			live := found.settings()
			return live.Engine == wanted.Engine && live.Description == wanted.Description && agrees(input.UserGroupId, found.UserGroupId)
		},
	})
	if err != nil {
		return err
	}
	return settling(serverlessCaches)(ctx, d)
}

func readServerlessCache(ctx context.Context, d *lifecycle.Data) error {
	cache, err := serverlessCaches.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	values := flattenServerlessCache(cache, d.New)
	values["name"] = d.Id()
	return d.Store(values)
}

func updateServerlessCache(ctx context.Context, d *lifecycle.Data) error {
	d.Commit(protocol.DeletionProtection, "final_snapshot_name", "snapshot_arns_to_restore")
	wanted := serverlessSettingsIn(d.New)
	var steps []converge.Step[serverlessCache]
	for _, field := range update.ServerlessSteps(serverlessSettingsIn(d.Old), wanted) {
		steps = append(steps, converge.Step[serverlessCache]{
			Name:  "changing " + string(field),
			Shows: func(cache serverlessCache) bool { return field.Reached(cache.settings(), wanted) },
			Send: func(ctx context.Context, cache serverlessCache) error {
				return modifyServerlessField(ctx, d, field, cache.settings(), wanted)
			},
		})
	}
	if len(steps) == 0 {
		return nil
	}
	_, err := watchStatus(d.Client, serverlessCaches, d.Id()).Apply(ctx, steps...)
	return err
}

func modifyServerlessField(ctx context.Context, d *lifecycle.Data, field update.ServerlessField, now, wanted update.ServerlessSettings) error {
	input := &sdk.ModifyServerlessCacheInput{ServerlessCacheName: aws.String(d.Id())}
	var newer newerFields
	switch field {
	case update.ServerlessEngine:
		newer.MajorEngineVersion = cmp.Or(wanted.MajorVersion, now.MajorVersion)
		if wanted.Engine != now.Engine {
			newer.Engine = wanted.Engine
		}
	case update.ServerlessUserGroup:
		input.UserGroupId, input.RemoveUserGroup = attr.OrNil(wanted.UserGroup), attr.OrNil(wanted.UserGroup == "")
	case update.ServerlessSecurityGroups:
		input.SecurityGroupIds = aws.StringSlice(wanted.SecurityGroups)
	case update.ServerlessUsageLimits:
		input.CacheUsageLimits = expandUsageLimits(now.Limits, wanted.Limits)
	case update.ServerlessSnapshotTime:
		input.DailySnapshotTime = &wanted.DailySnapshotTime
	case update.ServerlessRetention:
		input.SnapshotRetentionLimit = &wanted.SnapshotRetention
	case update.ServerlessDescription:
		input.Description = aws.String(d.New.String("description"))
	}
	_, err := d.Client.ElastiCache().ModifyServerlessCacheWithContext(ctx, input, newer.send)
	return err
}

func deleteServerlessCache(ctx context.Context, d *lifecycle.Data) error {
	input := &sdk.DeleteServerlessCacheInput{ServerlessCacheName: aws.String(d.Id())}
	if d.Old.Folded("status") != statusCreateFailed { // it never held data, and cannot be backed up
		input.FinalSnapshotName = attr.OrNil(d.Old.Folded("final_snapshot_name"))
	}
	removal := deletion(d.Client, serverlessCaches, d.Id(), func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().DeleteServerlessCacheWithContext(ctx, input)
		return err
	})
	removal.IsInUse = func(err error) bool { return conn.IsCode(err, "DependencyViolation") }
	return removal.Run(ctx)
}

// expandUsageLimits sends 0 for a bound that goes, since one left out is kept.
// When the last one goes it sends 0 for all, as hashicorp/aws does.
func expandUsageLimits(now, wanted update.ServerlessLimits) *sdk.CacheUsageLimits {
	if now == wanted {
		return nil
	}
	clearsAll := wanted == update.ServerlessLimits{}
	bound := func(now, wanted int64) *int64 {
		if now == 0 && wanted == 0 && !clearsAll {
			return nil
		}
		return &wanted
	}
	var limits sdk.CacheUsageLimits
	if from, to := now.Storage, wanted.Storage; clearsAll || cmp.Or(from, to) != (update.ServerlessRange{}) {
		limits.DataStorage = &sdk.DataStorage{Minimum: bound(from.Minimum, to.Minimum), Maximum: bound(from.Maximum, to.Maximum), Unit: aws.String(sdk.DataStorageUnitGb)}
	}
	if from, to := now.ECPU, wanted.ECPU; clearsAll || cmp.Or(from, to) != (update.ServerlessRange{}) {
		limits.ECPUPerSecond = &sdk.ECPUPerSecond{Minimum: bound(from.Minimum, to.Minimum), Maximum: bound(from.Maximum, to.Maximum)}
	}
	return &limits
}

// flattenServerlessCache keeps the spellings of the earlier values.
func flattenServerlessCache(cache serverlessCache, earlier attr.Object) attr.Values {
	live := cache.settings()
	return attr.Values{
		"arn":                      cache.ARN,
		"cache_usage_limits":       flattenUsageLimits(live.Limits, earlier.Block("cache_usage_limits")),
		"create_time":              timestampOf(cache.CreateTime),
		"daily_snapshot_time":      cache.DailySnapshotTime,
		"description":              describedAs(cache.Description, earlier.String("description")),
		"endpoint":                 flattenServerlessEndpoint(cache.Endpoint),
		"engine":                   live.Engine,
		"full_engine_version":      cache.FullEngineVersion,
		"kms_key_id":               cache.KmsKeyId,
		"major_engine_version":     cache.MajorEngineVersion,
		"network_type":             cmp.Or(cache.NetworkType, earlier.String("network_type"), sdk.NetworkTypeIpv4),
		"reader_endpoint":          flattenServerlessEndpoint(cache.ReaderEndpoint),
		"security_group_ids":       aws.StringValueSlice(cache.SecurityGroupIds),
		"snapshot_retention_limit": live.SnapshotRetention,
		"status":                   cache.status(),
		"subnet_ids":               aws.StringValueSlice(cache.SubnetIds),
		"user_group_id":            cache.UserGroupId,
	}
}

// flattenUsageLimits gives a block for bounds that exist, and keeps an earlier
// block that holds none.
func flattenUsageLimits(live update.ServerlessLimits, earlier attr.Object) []any {
	limits := attr.Values{}
	if storage := earlier.Block("data_storage"); storage.Exists() || live.Storage != (update.ServerlessRange{}) {
		limits["data_storage"] = []any{attr.Values{
			"minimum": live.Storage.Minimum, "maximum": live.Storage.Maximum, "unit": cmp.Or(storage.String("unit"), sdk.DataStorageUnitGb),
		}}
	}
	if earlier.Block("ecpu_per_second").Exists() || live.ECPU != (update.ServerlessRange{}) {
		limits["ecpu_per_second"] = []any{attr.Values{"minimum": live.ECPU.Minimum, "maximum": live.ECPU.Maximum}}
	}
	if len(limits) == 0 && !earlier.Exists() {
		return nil
	}
	return []any{limits}
}

func flattenServerlessEndpoint(endpoint *sdk.Endpoint) []any {
	if endpoint == nil {
		return nil
	}
	return []any{attr.Values{"address": aws.StringValue(endpoint.Address), "port": aws.Int64Value(endpoint.Port)}}
}

func timestampOf(moment *time.Time) *string {
	if moment == nil {
		return nil
	}
	return aws.String(moment.UTC().Format(time.RFC3339))
}
