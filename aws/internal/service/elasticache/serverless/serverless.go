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
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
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

		Plan:           plan,
		CheckSuccessor: checkSuccessor,
		ChecksCreates:  true,
		CheckUpdate:    checkUpdate,

		Create: create,
		Read:   read,
		Update: update,
		Delete: keeper().Delete,

		Tags:         api.Tagging(api.Settling(api.ServerlessCaches)),
		LastEvent:    api.LastEvent(sdk.SourceTypeServerlessCache),
		ShowsChanges: true,
		HoldsData:    true,
		Safeguards:   keeper().Safeguards(),
		IfDestroyed:  keeper().IfDestroyed,
		OwnAttribute: networkType,
	}
}

// List is the list resource aws_elasticache_serverless_cache.
func List() *resource.List {
	return api.ListOf(api.ServerlessCaches, "Finds the serverless caches of a region.", nil)
}

func create(ctx context.Context, d *resource.Data) error {
	return keeper().Create(ctx, d, name.In(d.New),
		func(seeds []backup.Seed) error { return sendCreation(ctx, d, seeds) },
		func() error { return api.Settling(api.ServerlessCaches)(ctx, d) })
}

func sendCreation(ctx context.Context, d *resource.Data, seeds []backup.Seed) error {
	in := expandCache(d)
	for _, seed := range seeds {
		in.SnapshotArnsToRestore = append(in.SnapshotArnsToRestore, &seed.ARN)
	}
	newer := api.NewerFields{NetworkType: networkType.In(d.New)}
	return api.CreateNamed(ctx, d, api.ServerlessCaches, name.In(d.New), converge.Creation[api.ServerlessCache]{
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
}

func expandCache(d *resource.Data) *sdk.CreateServerlessCacheInput {
	in := &sdk.CreateServerlessCacheInput{
		ServerlessCacheName: aws.String(name.In(d.New)),
		CacheUsageLimits:    expandLimits(limits{}, limitsIn(d.New)),
		Engine:              aws.String(engineName.In(d.New)),
		KmsKeyId:            api.KeyToSend(d, kmsKey),
		MajorEngineVersion:  resource.OrNil(majorVersion.In(d.New)),
		SubnetIds:           api.ListOrNil(subnetIDs.In(d.New)),
		Tags:                api.ExpandTags(d.TagsToCreate()),
	}
	var wanted request
	settings().Wanted(d.Change).Fill(&wanted)
	awsutil.Copy(in, &wanted.ModifyServerlessCacheInput) // the two calls name their fields alike
	return in
}

func remove(ctx context.Context, d *resource.Data, final backup.Final) error {
	in := &sdk.DeleteServerlessCacheInput{ServerlessCacheName: aws.String(d.ID()), FinalSnapshotName: final.Name}
	deletion := api.Deletion(d.Client, api.ServerlessCaches, d.ID(), func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().DeleteServerlessCacheWithContext(ctx, in)
		return err
	})
	deletion.IsInUse = func(err error) bool { return conn.IsCode(err, "DependencyViolation") }
	deletion.Setback = final.Setback
	return deletion.Run(ctx)
}
