package global

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/wait"
)

// Detach makes a group in the client's region standalone. A primary first hands its role to another
// member. The last member takes the datastore with it, which cannot exist without one.
func Detach(ctx context.Context, c *conn.Client, id, groupID string) error {
	leaver := member{resource.AnyCase(groupID), c.Region}
	// Members that leave together can hand the primary role to one another, so each move is chosen
	// from a fresh look.
	err := wait.Until(ctx, fmt.Sprintf("%s to leave %s", leaver, id), func(ctx context.Context) (string, bool, error) {
		live, err := Settled(ctx, c, id)
		if err != nil {
			return "", false, err
		}
		switch secondaries := secondariesOf(live); {
		case leaver.isSecondaryOf(live):
			err = disassociate(ctx, c, id, leaver)
		case leaver != primaryOf(live): // it has left
			return "", true, nil
		case len(secondaries) > 0:
			err = failOver(ctx, c, id, secondaries[0])
		default:
			err = dissolve(ctx, c, id)
		}
		return "still a member", false, err
	})
	if err != nil && !find.IsNotFound(err) {
		return err
	}
	return awaitStandalone(ctx, c, leaver)
}

// disassociate takes a secondary out of a datastore, unless it has become the primary meanwhile.
func disassociate(ctx context.Context, c *conn.Client, id string, secondary member) error {
	in := &sdk.DisassociateGlobalReplicationGroupInput{
		GlobalReplicationGroupId: &id,
		ReplicationGroupId:       &secondary.id,
		ReplicationGroupRegion:   &secondary.region,
	}
	return endSecondaryRole(ctx, c, id, secondary, "removing the secondary", func(ctx context.Context, regional *conn.Client) error {
		_, err := regional.ElastiCache().DisassociateGlobalReplicationGroupWithContext(ctx, in)
		if conn.HasMessage(err, api.CodeBadValue, "is not associated") {
			return nil
		}
		return err
	})
}

// failOver makes a secondary the primary, unless it has left meanwhile.
func failOver(ctx context.Context, c *conn.Client, id string, secondary member) error {
	in := &sdk.FailoverGlobalReplicationGroupInput{
		GlobalReplicationGroupId:  &id,
		PrimaryReplicationGroupId: &secondary.id,
		PrimaryRegion:             &secondary.region,
	}
	return endSecondaryRole(ctx, c, id, secondary, "failing over to", func(ctx context.Context, regional *conn.Client) error {
		_, err := regional.ElastiCache().FailoverGlobalReplicationGroupWithContext(ctx, in)
		return err
	})
}

// regionalCall is made in a secondary's own region, which is up even when the primary's is not.
type regionalCall func(ctx context.Context, regional *conn.Client) error

// endSecondaryRole makes a call, and returns once the member is no secondary any more.
func endSecondaryRole(ctx context.Context, c *conn.Client, id string, secondary member, doing string, call regionalCall) error {
	regional, err := clientIn(c, secondary.region)
	if err != nil {
		return err
	}
	_, err = watch(c, id).Apply(ctx, step{
		Name:  doing + " " + secondary.String(),
		Send:  func(ctx context.Context, _ *datastore) error { return call(ctx, regional) },
		Shows: func(live *datastore) bool { return !secondary.isSecondaryOf(live) },
	})
	return err
}

// dissolve deletes a datastore that has no secondary, and keeps its primary.
func dissolve(ctx context.Context, c *conn.Client, id string) error {
	deletion := api.Deletion(c, datastores, id, func(ctx context.Context) error {
		_, err := c.ElastiCache().DeleteGlobalReplicationGroupWithContext(ctx, &sdk.DeleteGlobalReplicationGroupInput{
			GlobalReplicationGroupId:      &id,
			RetainPrimaryReplicationGroup: aws.Bool(true),
		})
		return err
	})
	deletion.Find = func(ctx context.Context) (*datastore, error) { return Find(ctx, c, id) }
	return deletion.Run(ctx)
}

// awaitStandalone waits until a former member shows that it is one, or is going.
func awaitStandalone(ctx context.Context, c *conn.Client, former member) error {
	return wait.Until(ctx, fmt.Sprintf("replication group %s to be standalone", former), func(ctx context.Context) (string, bool, error) {
		group, busy, err := former.poll(ctx, c)
		status := inLowerCase(api.OrZero(group.ReplicationGroup).Status)
		switch {
		case find.IsNotFound(err), status == api.StatusDeleting, status == api.StatusCreateFailed:
			return "", true, nil
		case err != nil:
			return "", false, err
		case group.DatastoreID() != "":
			return "still a member", false, nil
		}
		return busy, busy == "", nil
	})
}
