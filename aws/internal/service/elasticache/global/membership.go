// Package global holds the global datastore, and what its members need of it.
package global

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/wait"
)

var datastores = &find.Kind[*sdk.GlobalReplicationGroup]{
	Noun:     "global replication group",
	Status:   statusOf,
	NotFound: []string{sdk.ErrCodeGlobalReplicationGroupNotFoundFault},
	ID:       func(g *sdk.GlobalReplicationGroup) *string { return g.GlobalReplicationGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.GlobalReplicationGroup, *string, error) {
		out, err := c.ElastiCache().DescribeGlobalReplicationGroupsWithContext(ctx,
			&sdk.DescribeGlobalReplicationGroupsInput{GlobalReplicationGroupId: id, Marker: marker, ShowMemberInfo: aws.Bool(true)})
		return out.GlobalReplicationGroups, out.Marker, err
	},
}

func statusOf(global *sdk.GlobalReplicationGroup) string {
	return resource.AnyCase(aws.StringValue(global.Status))
}

// Find also takes a group that lingers with the status deleted as gone.
func Find(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	global, err := datastores.Get(ctx, c, id)
	if err == nil && strings.EqualFold(aws.StringValue(global.Status), "deleted") {
		return nil, fmt.Errorf("%s %q %w", datastores.Noun, id, find.ErrNotFound)
	}
	return global, err
}

// memberID names a member. Groups in two regions may share an id.
type memberID struct{ id, region string }

func (m memberID) String() string { return fmt.Sprintf("%q in %s", m.id, m.region) }

func memberOf(m *sdk.GlobalReplicationGroupMember) memberID {
	return memberID{strings.ToLower(aws.StringValue(m.ReplicationGroupId)), aws.StringValue(m.ReplicationGroupRegion)}
}

// rolesOf returns the members by role. The primary is zero if the reply names none.
func rolesOf(global *sdk.GlobalReplicationGroup) (primary memberID, secondaries []memberID) {
	for _, member := range global.Members {
		if strings.EqualFold(aws.StringValue(member.Role), "primary") {
			primary = memberOf(member)
		} else {
			secondaries = append(secondaries, memberOf(member))
		}
	}
	return primary, secondaries
}

func watch(c *conn.Client, id string) converge.Object[*sdk.GlobalReplicationGroup] {
	return api.Watch(datastores.Noun, id, func(ctx context.Context) (*sdk.GlobalReplicationGroup, string, error) {
		global, err := Find(ctx, c, id)
		if err != nil {
			return nil, "", err
		}
		// One that is deleting is waited for as well, and ends as not found.
		if status := strings.ToLower(aws.StringValue(global.Status)); status != api.StatusAvailable && status != "primary-only" {
			return global, "global group is " + status, nil
		}
		for _, member := range global.Members {
			if status := strings.ToLower(aws.StringValue(member.Status)); status != "associated" {
				return global, fmt.Sprintf("member %s is %s", memberOf(member), status), nil
			}
		}
		return global, "", nil
	})
}

// Settled waits until a global group can be changed, and returns it.
func Settled(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	return watch(c, id).Settled(ctx)
}

// Detach makes a group in the client's region standalone. A
// primary first hands its role to another member. The last member takes the
// global group with it, which cannot exist without one.
func Detach(ctx context.Context, c *conn.Client, globalID, groupID string) error {
	member := memberID{strings.ToLower(groupID), c.Region}
	// Members that leave together can hand the primary role to one another, so
	// each move is chosen from a fresh look.
	err := wait.Until(ctx, fmt.Sprintf("%s to leave %s", member, globalID), func(ctx context.Context) (string, bool, error) {
		global, err := Settled(ctx, c, globalID)
		if err != nil {
			return "", false, err
		}
		switch primary, secondaries := rolesOf(global); {
		case slices.Contains(secondaries, member):
			err = disassociateSecondary(ctx, c, globalID, member)
		case primary != member:
			return "", true, nil
		case len(secondaries) > 0:
			err = failOver(ctx, c, globalID, secondaries[0])
		default:
			err = dissolve(ctx, c, globalID)
		}
		return "still a member", false, err
	})
	if err != nil && !find.IsNotFound(err) {
		return err
	}
	return awaitStandalone(ctx, c, member)
}

// disassociateSecondary returns once the member is no secondary any more.
func disassociateSecondary(ctx context.Context, c *conn.Client, globalID string, member memberID) error {
	regional, err := c.Session.Client(member.region)
	if err != nil {
		return err
	}
	_, err = watch(c, globalID).Apply(ctx, step{
		Name:  "removing the secondary " + member.String(),
		Shows: member.isNoSecondaryOf,
		Send: func(ctx context.Context, _ *sdk.GlobalReplicationGroup) error {
			_, err := regional.ElastiCache().DisassociateGlobalReplicationGroupWithContext(ctx, &sdk.DisassociateGlobalReplicationGroupInput{
				GlobalReplicationGroupId: &globalID,
				ReplicationGroupId:       &member.id,
				ReplicationGroupRegion:   &member.region,
			})
			if conn.HasMessage(err, api.CodeBadValue, "is not associated") {
				return nil
			}
			return err
		},
	})
	return err
}

type step = converge.Step[*sdk.GlobalReplicationGroup]

func (m memberID) isNoSecondaryOf(global *sdk.GlobalReplicationGroup) bool {
	_, secondaries := rolesOf(global)
	return !slices.Contains(secondaries, m)
}

// failOver returns once the member is no secondary any more: it is
// the primary, unless it has left meanwhile.
func failOver(ctx context.Context, c *conn.Client, globalID string, to memberID) error {
	// The new primary's region is the one known to be up.
	regional, err := c.Session.Client(to.region)
	if err != nil {
		return err
	}
	_, err = watch(c, globalID).Apply(ctx, step{
		Name:  "failing over to " + to.String(),
		Shows: to.isNoSecondaryOf,
		Send: func(ctx context.Context, _ *sdk.GlobalReplicationGroup) error {
			_, err := regional.ElastiCache().FailoverGlobalReplicationGroupWithContext(ctx, &sdk.FailoverGlobalReplicationGroupInput{
				GlobalReplicationGroupId:  &globalID,
				PrimaryReplicationGroupId: &to.id,
				PrimaryRegion:             &to.region,
			})
			return err
		},
	})
	return err
}

// dissolve deletes a global group that has no secondary, and keeps its primary.
func dissolve(ctx context.Context, c *conn.Client, id string) error {
	dissolution := api.Deletion(c, datastores, id, func(ctx context.Context) error {
		_, err := c.ElastiCache().DeleteGlobalReplicationGroupWithContext(ctx,
			&sdk.DeleteGlobalReplicationGroupInput{GlobalReplicationGroupId: &id, RetainPrimaryReplicationGroup: aws.Bool(true)})
		return err
	})
	dissolution.Find = func(ctx context.Context) (*sdk.GlobalReplicationGroup, error) { return Find(ctx, c, id) }
	return dissolution.Run(ctx)
}

// awaitStandalone waits until a former member shows that it is one, or is going.
func awaitStandalone(ctx context.Context, c *conn.Client, member memberID) error {
	regional, err := c.Session.Client(member.region)
	if err != nil {
		return err
	}
	return wait.Until(ctx, fmt.Sprintf("replication group %s to be standalone", member), func(ctx context.Context) (string, bool, error) {
		group, busy, err := api.PollGroup(ctx, regional, member.id)
		switch {
		case group.ReplicationGroup == nil && find.IsNotFound(err):
			return "", true, nil
		case group.ReplicationGroup == nil:
			return "", false, err
		case slices.Contains([]string{api.StatusDeleting, api.StatusCreateFailed}, aws.StringValue(group.Status)):
			return "", true, nil
		case group.DatastoreID() != "":
			return "still a member", false, err
		}
		return busy, busy == "", err
	})
}
