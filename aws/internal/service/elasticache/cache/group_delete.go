package cache

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
)

func deleteGroup(ctx context.Context, d *resource.Data) error {
	if err := leaveDatastore(ctx, d); err != nil {
		return err
	}
	var last steps.Runtime
	err := api.Deletion(d.Client, api.Groups, d.ID(), func(ctx context.Context) error {
		group, err := api.ObserveGroup(ctx, d.Client, d.ID())
		if err != nil {
			return err
		}
		last, _ = flattenRuntime(api.OrZero(group.Member), "")
		in := &sdk.DeleteReplicationGroupInput{ReplicationGroupId: aws.String(d.ID())}
		if aws.StringValue(group.Status) != api.StatusCreateFailed { // it never held data, and cannot be backed up
			in.FinalSnapshotIdentifier = resource.OrNil(finalSnapshot.In(d.Old))
		}
		_, err = d.Client.ElastiCache().DeleteReplicationGroupWithContext(ctx, in)
		return err
	}).Run(ctx)
	if err != nil || !engine.IsGeneratedGroup(last.ParameterGroup) {
		return err
	}
	return deleteGeneratedParameterGroup(ctx, d.Client, last.ParameterGroup)
}

func leaveDatastore(ctx context.Context, d *resource.Data) error {
	group, err := api.Groups.Get(ctx, d.Client, d.ID())
	if err != nil || group.DatastoreID() == "" {
		return err
	}
	// A secondary that a failover has made the primary may still go.
	if roleInDatastore(group) == "primary" && !d.WasConfigured(datastoreID) {
		if err := global.CheckAlone(ctx, d.Client, group.DatastoreID(), d.ID()); err != nil {
			return err
		}
	}
	if err := global.Detach(ctx, d.Client, group.DatastoreID(), d.ID()); err != nil {
		return fmt.Errorf("leaving the global datastore: %w", err)
	}
	return nil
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
