package snapshot

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/serverless"
)

var (
	cacheName = &resource.String{
		Name:     "serverless_cache_name",
		Doc:      "The serverless cache to save. The snapshot stays as it is if this changes.",
		Use:      resource.Required,
		Check:    api.PlainName(serverless.MaxNameLength),
		Standard: resource.AnyCase,
		Changes:  resource.Never,
		Refers:   "aws_elasticache_serverless_cache",
	}
	serverlessKey = keyOfSnapshot("The KMS key that encrypts the snapshot.")
)

var (
	bytesUsed  = &resource.Int{Name: "bytes_used_for_cache", Doc: "The size of the saved data.", Use: resource.ReadOnly}
	expiryTime = &resource.String{
		Name: "expiry_time",
		Doc:  "When AWS deletes an automated snapshot, in RFC 3339 form.",
		Use:  resource.ReadOnly,
	}
	majorVersion = &resource.String{Name: "major_engine_version", Doc: "The source's major version.", Use: resource.ReadOnly}

	serverlessAttributes = resource.Arguments{api.Status, snapshotARN, createTime, sourceEngine, bytesUsed, expiryTime, majorVersion}
)

// Serverless is aws_elasticache_serverless_cache_snapshot.
func Serverless() *resource.Type {
	return &resource.Type{
		Noun:      api.ServerlessSnapshots.Noun,
		Arguments: append(resource.Arguments{name, cacheName, serverlessKey, snapshotType}, serverlessAttributes...),
		Identity:  resource.Arguments{name},
		SDK: sdkResource("A manual backup of a serverless cache. " +
			"It outlives its source; `snapshot_arns_to_restore` restores a cache from it."),

		Plan:           func(ctx context.Context, p *resource.Plan) error { return plan(ctx, p, serverlessKey, cacheName) },
		CheckSuccessor: checkSuccessor(serverlessKey, cacheName),

		Create: createServerless,
		Read:   reading(api.ServerlessSnapshots, storeServerless),
		Delete: deleting(api.ServerlessSnapshots, api.SendServerlessSnapshotDeletion, cacheName),

		Tags:       api.Tagging(api.Settling(api.ServerlessSnapshots)),
		LastEvent:  api.LastEvent(sdk.SourceTypeServerlessCacheSnapshot),
		HoldsData:  true,
		Safeguards: resource.Arguments{cacheName},
	}
}

func createServerless(ctx context.Context, d *resource.Data) error {
	in := &sdk.CreateServerlessCacheSnapshotInput{
		ServerlessCacheSnapshotName: aws.String(name.In(d.New)),
		ServerlessCacheName:         aws.String(cacheName.In(d.New)),
		KmsKeyId:                    api.KeyToSend(d, serverlessKey),
		Tags:                        api.ExpandTags(d.TagsToCreate()),
	}
	return take(ctx, d, api.ServerlessSnapshots, converge.Creation[*sdk.ServerlessCacheSnapshot]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateServerlessCacheSnapshotWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.ServerlessCacheSnapshot) bool {
			return api.Agrees(in.ServerlessCacheName, cacheOf(found).ServerlessCacheName)
		},
	})
}

func cacheOf(s *sdk.ServerlessCacheSnapshot) *sdk.ServerlessCacheConfiguration {
	return api.OrZero(s.ServerlessCacheConfiguration)
}

func storeServerless(d *resource.Data, s *sdk.ServerlessCacheSnapshot) {
	size, _ := strconv.Atoi(aws.StringValue(s.BytesUsedForCache)) // absent until the snapshot is complete
	d.Store(
		name.Is(d.ID()),
		api.Status.Is(api.ServerlessSnapshots.Status(s)),
		bytesUsed.Is(size),
		cacheName.IfShown(cacheOf(s).ServerlessCacheName),
		createTime.IsOrNull(api.Timestamp(s.CreateTime)),
		expiryTime.IsOrNull(api.Timestamp(s.ExpiryTime)),
		majorVersion.IfShown(cacheOf(s).MajorEngineVersion),
		serverlessKey.IfShown(s.KmsKeyId),
		snapshotARN.IfShown(s.ARN),
		snapshotType.IfShown(s.SnapshotType),
		sourceEngine.IfShown(cacheOf(s).Engine),
	)
}

var cacheToFind = filter(cacheName, "Only snapshots of this cache, which need not exist any more.")

// ServerlessDataSource is the data source aws_elasticache_serverless_cache_snapshot.
func ServerlessDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      api.ServerlessSnapshots.Noun,
		Arguments: slices.Concat(resource.Arguments{cacheToFind}, searchArguments, serverlessAttributes),
		SDK:       &schema.Resource{Description: "Finds a snapshot of a serverless cache, by name or as the most recent."},
		Read:      searchServerless,
		Tags:      api.Tagging(nil),
	}
}

func searchServerless(ctx context.Context, d *resource.Data) error {
	return search[*sdk.ServerlessCacheSnapshot]{
		kind: api.ServerlessSnapshots,
		fits: func(s *sdk.ServerlessCacheSnapshot) bool {
			return admits(d.Config, cacheToFind, cacheOf(s).ServerlessCacheName) && admits(d.Config, typeToFind, s.SnapshotType)
		},
		takenAt: func(s *sdk.ServerlessCacheSnapshot) *time.Time { return s.CreateTime },
		store:   storeServerless,
	}.run(ctx, d)
}
