package elasticache

import (
	"cmp"
	"context"
	"strconv"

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
)

var serverlessSnapshots = &find.Kind[*sdk.ServerlessCacheSnapshot]{
	Noun:          "serverless cache snapshot",
	Status:        serverlessSnapshotStatus,
	NotFound:      []string{sdk.ErrCodeServerlessCacheSnapshotNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(s *sdk.ServerlessCacheSnapshot) *string { return s.ServerlessCacheSnapshotName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.ServerlessCacheSnapshot, *string, error) {
		out, err := c.ElastiCache().DescribeServerlessCacheSnapshotsWithContext(ctx,
			&sdk.DescribeServerlessCacheSnapshotsInput{ServerlessCacheSnapshotName: id, NextToken: marker})
		return out.ServerlessCacheSnapshots, out.NextToken, err
	},
}

func serverlessSnapshotStatus(s *sdk.ServerlessCacheSnapshot) string {
	return attr.Fold(aws.StringValue(s.Status))
}

// ServerlessCacheSnapshotResource is aws_elasticache_serverless_cache_snapshot.
func ServerlessCacheSnapshotResource() *lifecycle.Resource {
	fields := serverlessSnapshotAttributes()
	fields["name"] = idArgument("The snapshot's name, stored in lower case.", standardName(maxNameLength))
	fields["serverless_cache_name"] = attr.AnyCase(attr.Checked(attr.Required(schema.TypeString,
		"The serverless cache to save. Another cache replaces the snapshot."), plainName(maxServerlessNameLength)))
	fields["kms_key_id"] = attr.Filled(schema.TypeString, "The KMS key that encrypts the snapshot. Another key replaces the snapshot.")
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: serverlessSnapshots.Noun, HoldsData: true},
		SDK: &schema.Resource{
			Description:   "A manual backup of a serverless cache. It outlives its source; `snapshot_arns_to_restore` restores a cache from it.",
			Schema:        fields,
			CustomizeDiff: customdiff.Sequence(planSnapshotSource("serverless_cache_name"), planFixedKey, planStatus()),
			Timeouts:      snapshotTimeouts(),
		},
		Identity:  []string{"name"},
		Tags:      tagging(settling(serverlessSnapshots)),
		LastEvent: lastEvent(sdk.SourceTypeServerlessCacheSnapshot),
		Import:    importLowerCase,
		Create:    createServerlessSnapshot,
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			snapshot, err := serverlessSnapshots.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			return d.Store(flattenServerlessSnapshot(snapshot, d.New))
		},
		Delete: func(ctx context.Context, d *lifecycle.Data) error {
			return deletion(d.Client, serverlessSnapshots, d.Id(), func(ctx context.Context) error {
				_, err := d.Client.ElastiCache().DeleteServerlessCacheSnapshotWithContext(ctx,
					&sdk.DeleteServerlessCacheSnapshotInput{ServerlessCacheSnapshotName: aws.String(d.Id())})
				return err
			}).Run(ctx)
		},
	}
}

// ServerlessCacheSnapshotDataSource is the data source aws_elasticache_serverless_cache_snapshot.
func ServerlessCacheSnapshotDataSource() *lifecycle.DataSource {
	fields := withSnapshotChoice(serverlessSnapshotAttributes())
	fields["serverless_cache_name"] = attr.Filled(schema.TypeString, "Only snapshots of this cache, which need not exist any more.")
	return &lifecycle.DataSource{
		Noun: serverlessSnapshots.Noun,
		SDK:  &schema.Resource{Description: "Finds a snapshot of a serverless cache, by name or as the most recent.", Schema: fields},
		Tags: tagging(nil),
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			cache := d.Config.Folded("serverless_cache_name")
			snapshot, err := chooseSnapshot(ctx, d, serverlessSnapshots, func(s *sdk.ServerlessCacheSnapshot) snapshotFacts {
				return snapshotFacts{
					ofSource: cache == "" || aws.StringValue(orZero(s.ServerlessCacheConfiguration).ServerlessCacheName) == cache,
					kind:     aws.StringValue(s.SnapshotType), status: serverlessSnapshotStatus(s), taken: aws.TimeValue(s.CreateTime),
				}
			})
			if err != nil {
				return err
			}
			return storeChosenSnapshot(d, flattenServerlessSnapshot(snapshot, d.Config))
		},
	}
}

func serverlessSnapshotAttributes() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"arn":                  attr.Computed(schema.TypeString, "The snapshot's ARN."),
		"bytes_used_for_cache": attr.Computed(schema.TypeInt, "The size of the saved data."),
		"create_time":          attr.Computed(schema.TypeString, "When it was taken, in RFC 3339 form."),
		"engine":               attr.Computed(schema.TypeString, "The source's engine."),
		"expiry_time":          attr.Computed(schema.TypeString, "When AWS deletes an automated snapshot, in RFC 3339 form."),
		"major_engine_version": attr.Computed(schema.TypeString, "The source's major version."),
		"snapshot_type":        attr.Computed(schema.TypeString, "`manual` or `automated`."),
		"status":               attr.Computed(schema.TypeString, "The status, such as `available`."),
	}
}

func createServerlessSnapshot(ctx context.Context, d *lifecycle.Data) error {
	in := &sdk.CreateServerlessCacheSnapshotInput{
		ServerlessCacheSnapshotName: aws.String(d.New.Folded("name")),
		ServerlessCacheName:         aws.String(d.New.Folded("serverless_cache_name")),
		KmsKeyId:                    configuredKey(d.Change),
		Tags:                        expandTags(d.TagsToCreate()),
	}
	return takeSnapshot(ctx, d, serverlessSnapshots, converge.Creation[*sdk.ServerlessCacheSnapshot]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateServerlessCacheSnapshotWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.ServerlessCacheSnapshot) bool {
			return agrees(in.ServerlessCacheName, orZero(found.ServerlessCacheConfiguration).ServerlessCacheName)
		},
	})
}

func flattenServerlessSnapshot(s *sdk.ServerlessCacheSnapshot, earlier attr.Object) attr.Values {
	source := orZero(s.ServerlessCacheConfiguration)
	size, _ := strconv.Atoi(aws.StringValue(s.BytesUsedForCache)) // absent until the snapshot is complete
	return attr.Values{
		"arn":                   s.ARN,
		"bytes_used_for_cache":  size,
		"create_time":           timestampOf(s.CreateTime),
		"engine":                source.Engine,
		"expiry_time":           timestampOf(s.ExpiryTime),
		"kms_key_id":            s.KmsKeyId,
		"major_engine_version":  source.MajorEngineVersion,
		"name":                  s.ServerlessCacheSnapshotName,
		"serverless_cache_name": cmp.Or(aws.StringValue(source.ServerlessCacheName), earlier.String("serverless_cache_name")),
		"snapshot_type":         s.SnapshotType,
		"status":                serverlessSnapshotStatus(s),
	}
}
