package global

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

type (
	datastore = sdk.GlobalReplicationGroup
	step      = converge.Step[*datastore]
)

const (
	statusPrimaryOnly = "primary-only"
	statusDeleted     = "deleted"
	// These are of a member.
	statusAssociated = "associated"
	statusLeaving    = "disassociating"
)

var datastores = &find.Kind[*datastore]{
	Noun:     "global replication group",
	Status:   func(live *datastore) string { return inLowerCase(live.Status) },
	NotFound: []string{sdk.ErrCodeGlobalReplicationGroupNotFoundFault},
	ID:       func(live *datastore) *string { return live.GlobalReplicationGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*datastore, *string, error) {
		out, err := c.ElastiCache().DescribeGlobalReplicationGroupsWithContext(ctx, &sdk.DescribeGlobalReplicationGroupsInput{
			GlobalReplicationGroupId: id,
			Marker:                   marker,
			ShowMemberInfo:           aws.Bool(true),
		})
		return out.GlobalReplicationGroups, out.Marker, err
	},
}

func inLowerCase(text *string) string { return resource.AnyCase(aws.StringValue(text)) }

func isBusy(live *datastore) bool {
	status := datastores.Status(live)
	return status != api.StatusAvailable && status != statusPrimaryOnly
}

// Find returns a datastore. One that lingers with the status deleted is not found.
func Find(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	live, err := datastores.Get(ctx, c, id)
	if err == nil && datastores.Status(live) == statusDeleted {
		return nil, fmt.Errorf("%s %q %w", datastores.Noun, id, find.ErrNotFound)
	}
	return live, err
}

// Settled waits until a datastore can be changed, and returns it.
func Settled(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	return watch(c, id).Settled(ctx)
}

// watch goes by what the datastore says of itself and its members.
func watch(c *conn.Client, id string) converge.Object[*datastore] {
	return api.Watch(datastores.Noun, id, func(ctx context.Context) (*datastore, string, error) {
		live, err := Find(ctx, c, id)
		if err != nil {
			return nil, "", err
		}
		// One that is deleting is waited for as well, and ends as not found.
		if isBusy(live) {
			return live, "global group is " + datastores.Status(live), nil
		}
		for _, entry := range live.Members {
			if status := inLowerCase(entry.Status); status != statusAssociated {
				return live, fmt.Sprintf("member %s is %s", memberOf(entry), status), nil
			}
		}
		return live, "", nil
	})
}

// watchWithMembers also follows each member in its region, since a datastore looks settled before they do.
func watchWithMembers(c *conn.Client, id string) converge.Object[*datastore] {
	return api.Watch(datastores.Noun, id, func(ctx context.Context) (*datastore, string, error) {
		live, busy, err := watch(c, id).Look(ctx)
		if err == nil && busy == "" {
			busy, err = pollMembers(ctx, c, live)
		}
		return live, busy, err
	})
}

func pollMembers(ctx context.Context, c *conn.Client, live *datastore) (busy string, err error) {
	for _, m := range membersOf(live) {
		_, busy, err := m.poll(ctx, c)
		switch {
		case find.IsNotFound(err):
		case err != nil:
			return "", err
		case busy != "":
			return fmt.Sprintf("%s: %s", m, busy), nil
		}
	}
	return "", nil
}
