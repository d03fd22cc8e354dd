package serverless

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engineversion"
	"terraform-provider-elasticache/aws/internal/service/elasticache/subnet"
)

// This file tells package backup how a serverless cache is saved and restored, and checks a replacement.

func keeper() *backup.Keeper {
	return &backup.Keeper{
		Noun:      api.ServerlessCaches.Noun,
		Shelf:     backup.Serverless,
		FinalName: finalSnapshot,
		Retention: &snapshotRetention.Arg,
		Seeds: func(config resource.Values) []backup.Seed {
			return backup.SeedsIn(config, snapshotsToRestore, nil, snapshotsToRestore.In(config)...)
		},
		Stored: contentsIn,
		Look: func(ctx context.Context, c *conn.Client, id string) (backup.Cache, error) {
			cache, err := api.ServerlessCaches.Get(ctx, c, id)
			if err != nil {
				return backup.Cache{}, err
			}
			return backup.Cache{Status: api.ServerlessCaches.Status(cache), Created: aws.TimeValue(cache.CreateTime)}, nil
		},
		Save: func(ctx context.Context, c *conn.Client, id, name string) error {
			in := &sdk.CreateServerlessCacheSnapshotInput{ServerlessCacheName: &id, ServerlessCacheSnapshotName: &name}
			_, err := c.ElastiCache().CreateServerlessCacheSnapshotWithContext(ctx, in)
			return err
		},
		Remove: remove,
	}
}

func contentsIn(values resource.Values) backup.Contents {
	return backup.Contents{Release: releaseIn(values), ClusterMode: true, Encrypted: true}
}

func checkSuccessor(ctx context.Context, s *resource.Succession) {
	var place subnet.Place
	if s.New.Has(subnetIDs) {
		place = subnet.PlaceOfSubnets(ctx, s, subnetIDs)
		s.Refuse(s.New.Known(subnetIDs) && len(subnetIDs.In(s.New)) == 1, "subnet_ids needs two subnets or more.")
	} else if s.New.Has(securityGroupIDs) { // the default subnet group is in the default VPC too
		place = subnet.Place{Name: "the default VPC", VPC: subnet.PlaceOfGroup(ctx, s, "").VPC}
	}
	place.CheckNetworkType(s, networkType)
	place.CheckSecurityGroups(ctx, s, securityGroupIDs)
	api.CheckKey(ctx, s, kmsKey)

	to := backup.Target{Contents: contentsIn(s.New), IsOpen: !s.New.Known(engineName, majorVersion)}
	if s.Differs(majorVersion) && to.Engine != engine.Memcached && isWorthAsking(s, to.Release) {
		engineversion.CheckOffered(ctx, s, majorVersion, to.Release)
	}
	access.CheckFit(ctx, s, userGroup, to.Release)
	keeper().Check(ctx, s, to)
}

// isWorthAsking spares the plan of a plain create the call for a version that is well known.
func isWorthAsking(s *resource.Succession, release engine.Release) bool {
	return !s.OnlyAdvises() || !release.Version.Familiar()
}

func checkUpdate(ctx context.Context, s *resource.Succession) {
	release := contentsIn(s.New).Release
	if s.Changes(securityGroupIDs) && len(subnetIDs.In(s.Old)) > 0 {
		subnet.PlaceOfSubnets(ctx, s, subnetIDs).CheckSecurityGroups(ctx, s, securityGroupIDs)
	}
	if s.Changes(majorVersion) && release.Engine != engine.Memcached {
		engineversion.CheckOffered(ctx, s, majorVersion, release)
	}
	if s.Changes(userGroup) {
		access.CheckFit(ctx, s, userGroup, release)
	}
}
