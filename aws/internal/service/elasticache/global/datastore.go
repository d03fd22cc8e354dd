// Package global holds the global datastore, and what its members need of it.
package global

import (
	"context"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Datastore is aws_elasticache_global_replication_group.
func Datastore() *resource.Type {
	return &resource.Type{
		Noun:      datastores.Noun,
		Arguments: arguments,
		Identity:  resource.Arguments{datastoreID},
		SDK: &schema.Resource{
			Description: "A global datastore: one primary replication group, copied to secondaries in other regions. " +
				"A secondary is an `aws_elasticache_replication_group` with `global_replication_group_id`. " +
				"Destroying the datastore leaves each member standalone, with its data.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(time.Hour),
				Update: schema.DefaultTimeout(2 * time.Hour), // bounds all the steps together
				Delete: schema.DefaultTimeout(time.Hour),
			},
			Importer: resource.Importer(api.ImportLowerCase),
		},

		Plan:           plan,
		CheckSuccessor: checkSuccessor,
		ChecksCreates:  true,

		Create: create,
		Read:   read,
		Update: update,
		Delete: remove,

		LastEvent:    lastEventOfPrimary,
		Redundant:    redundantIn,
		OwnAttribute: primaryRegion,
		SpansRegions: true,
		ShowsChanges: true,
	}
}

// primaryClient is for the primary's region, which is the datastore's own until that is known.
func primaryClient(d *resource.Data) (*conn.Client, error) {
	return clientIn(d.Client, primaryRegion.In(d.New))
}

func lastEventOfPrimary(ctx context.Context, d *resource.Data) string {
	c, err := primaryClient(d)
	if err != nil {
		return ""
	}
	return api.LastEventOf(ctx, c, sdk.SourceTypeReplicationGroup, primaryID.In(d.New))
}

func redundantIn(state resource.Values) resource.Arguments {
	if clusterEnabled.In(state) {
		return resource.Arguments{primaryRegion}
	}
	return resource.Arguments{primaryRegion, shardCount}
}

// remove leaves each member standalone.
func remove(ctx context.Context, d *resource.Data) error {
	live, err := Settled(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	for _, secondary := range secondariesOf(live) {
		if err := disassociate(ctx, d.Client, d.ID(), secondary); err != nil {
			return err
		}
	}
	if err := dissolve(ctx, d.Client, d.ID()); err != nil {
		return err
	}
	for _, former := range membersOf(live) {
		if err := awaitStandalone(ctx, d.Client, former); err != nil {
			return err
		}
	}
	return nil
}
