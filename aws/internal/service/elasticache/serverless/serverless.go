// Package serverless holds the serverless cache.
package serverless

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awsutil"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Cache is aws_elasticache_serverless_cache.
func Cache() *resource.Type {
	limit := schema.DefaultTimeout(40 * time.Minute)
	return &resource.Type{
		Noun:      api.ServerlessCaches.Noun,
		Arguments: arguments,
		Identity:  resource.Arguments{name},
		SDK: &schema.Resource{
			Description: "A Valkey, Redis or Memcached cache that AWS scales by itself.",
			Timeouts:    &schema.ResourceTimeout{Create: limit, Update: limit, Delete: limit},
			Importer:    resource.Importer(api.ImportLowerCase),
		},

		Plan: plan,

		Create: create,
		Read:   read,
		Update: update,
		Delete: remove,

		Tags:          api.Tagging(api.Settling(api.ServerlessCaches)),
		LastEvent:     api.LastEvent(sdk.SourceTypeServerlessCache),
		ShowsChanges:  true,
		HoldsData:     true,
		FinalSnapshot: finalSnapshot,
		OwnAttribute:  networkType,
	}
}

// List is the list resource aws_elasticache_serverless_cache.
func List() *resource.List {
	return api.ListOf(api.ServerlessCaches, "Finds the serverless caches of a region.", nil)
}

func create(ctx context.Context, d *resource.Data) error {
	in := expandCache(d)
	newer := api.NewerFields{NetworkType: networkType.In(d.New)}
	err := api.CreateNamed(ctx, d, api.ServerlessCaches, name.In(d.New), converge.Creation[api.ServerlessCache]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateServerlessCacheWithContext(ctx, in, newer.Send)
			return err
		},
		Matches: func(found api.ServerlessCache) bool {
			return api.Agrees(in.Engine, found.Engine) &&
				api.Agrees(in.Description, found.Description) &&
				api.Agrees(in.UserGroupId, found.UserGroupId)
		},
	})
	if err != nil {
		return err
	}
	return api.Settling(api.ServerlessCaches)(ctx, d)
}

func expandCache(d *resource.Data) *sdk.CreateServerlessCacheInput {
	in := &sdk.CreateServerlessCacheInput{
		ServerlessCacheName:   aws.String(name.In(d.New)),
		CacheUsageLimits:      expandLimits(limits{}, limitsIn(d.New)),
		Engine:                aws.String(engineName.In(d.New)),
		KmsKeyId:              api.KeyToSend(d, kmsKey),
		MajorEngineVersion:    resource.OrNil(majorVersion.In(d.New)),
		SnapshotArnsToRestore: api.ListOrNil(snapshotsToRestore.In(d.New)),
		SubnetIds:             api.ListOrNil(subnetIDs.In(d.New)),
		Tags:                  api.ExpandTags(d.TagsToCreate()),
	}
	var wanted request
	settings().Wanted(d.Change).Fill(&wanted)
	awsutil.Copy(in, &wanted.ModifyServerlessCacheInput) // the two calls name their fields alike
	return in
}

func remove(ctx context.Context, d *resource.Data) error {
	in := &sdk.DeleteServerlessCacheInput{ServerlessCacheName: aws.String(d.ID())}
	if api.Status.In(d.Old) != api.StatusCreateFailed { // it never held data, and cannot be backed up
		in.FinalSnapshotName = resource.OrNil(finalSnapshot.In(d.Old))
	}
	deletion := api.Deletion(d.Client, api.ServerlessCaches, d.ID(), func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().DeleteServerlessCacheWithContext(ctx, in)
		return err
	})
	deletion.IsInUse = func(err error) bool { return conn.IsCode(err, "DependencyViolation") }
	return deletion.Run(ctx)
}
