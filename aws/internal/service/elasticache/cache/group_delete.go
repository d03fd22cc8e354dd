package cache

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
)

func deleteGroup(ctx context.Context, d *resource.Data) error {
	if err := checkFreeToLeave(ctx, d); err != nil && !find.IsNotFound(err) {
		return err
	}
	return groupKeeper().Delete(ctx, d)
}

// checkFreeToLeave refuses a primary that has secondaries. A secondary that a failover has made the primary may still go.
func checkFreeToLeave(ctx context.Context, d *resource.Data) error {
	isReplacedBySecondary := d.Succession != nil && d.Succession.New.Has(datastoreID)
	if d.WasConfigured(datastoreID) || isReplacedBySecondary {
		return nil
	}
	group, err := api.Groups.Get(ctx, d.Client, d.ID())
	if err != nil || roleInDatastore(group) != "primary" {
		return err
	}
	return global.CheckAlone(ctx, d.Client, group.DatastoreID(), d.ID())
}

func removeGroup(ctx context.Context, d *resource.Data, final backup.Final) error {
	group, err := api.ObserveGroup(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if group.DatastoreID() != "" {
		if err := global.Detach(ctx, d.Client, group.DatastoreID(), d.ID()); err != nil {
			return fmt.Errorf("leaving the global datastore: %w", err)
		}
	}

	in := &sdk.DeleteReplicationGroupInput{ReplicationGroupId: aws.String(d.ID()), FinalSnapshotIdentifier: final.Name}
	deletion := api.Deletion(d.Client, api.Groups, d.ID(), func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().DeleteReplicationGroupWithContext(ctx, in)
		return err
	})
	deletion.Setback = final.Setback
	err = deletion.Run(ctx)

	last, _ := flattenRuntime(api.OrZero(group.Member), "")
	isStillNeeded := d.Succession != nil && parameterGroup.In(d.Succession.New) == last.ParameterGroup
	if err != nil || !engine.IsGeneratedGroup(last.ParameterGroup) || isStillNeeded {
		return err
	}
	return deleteGeneratedParameterGroup(ctx, d.Client, last.ParameterGroup)
}

// deleteGeneratedParameterGroup removes what a datastore made for a member, and AWS leaves behind.
// One that another cache uses stays.
func deleteGeneratedParameterGroup(ctx context.Context, c *conn.Client, name string) error {
	deletion := api.ParameterGroupDeletion(c, name)
	deletion.Find = nil // whoever manages a group need not be allowed to read parameter groups
	err := deletion.Run(ctx)
	if api.IsParameterGroupBusy(err) || conn.IsCode(err, api.ParameterGroups.NotFound...) {
		return nil
	}
	return err
}
