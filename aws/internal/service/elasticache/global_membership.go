package elasticache

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

var globalGroups = &find.Kind[*sdk.GlobalReplicationGroup]{
	Noun:     "global replication group",
	Status:   globalStatus,
	NotFound: []string{sdk.ErrCodeGlobalReplicationGroupNotFoundFault},
	ID:       func(g *sdk.GlobalReplicationGroup) *string { return g.GlobalReplicationGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.GlobalReplicationGroup, *string, error) {
		out, err := c.ElastiCache().DescribeGlobalReplicationGroupsWithContext(ctx,
			&sdk.DescribeGlobalReplicationGroupsInput{GlobalReplicationGroupId: id, Marker: marker, ShowMemberInfo: aws.Bool(true)})
		return out.GlobalReplicationGroups, out.Marker, err
	},
}

func globalStatus(global *sdk.GlobalReplicationGroup) string {
	return attr.Fold(aws.StringValue(global.Status))
}

// findGlobalGroup also takes a group that lingers with the status deleted as gone.
func findGlobalGroup(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	global, err := globalGroups.Get(ctx, c, id)
	if err == nil && strings.EqualFold(aws.StringValue(global.Status), "deleted") {
		return nil, fmt.Errorf("%s %q %w", globalGroups.Noun, id, find.ErrNotFound)
	}
	return global, err
}

// globalMember names a member. Groups in two regions may share an id.
type globalMember struct{ id, region string }

func (m globalMember) String() string { return fmt.Sprintf("%q in %s", m.id, m.region) }

func globalMemberOf(m *sdk.GlobalReplicationGroupMember) globalMember {
	return globalMember{strings.ToLower(aws.StringValue(m.ReplicationGroupId)), aws.StringValue(m.ReplicationGroupRegion)}
}

// globalRoles returns the members by role. The primary is zero if the reply names none.
func globalRoles(global *sdk.GlobalReplicationGroup) (primary globalMember, secondaries []globalMember) {
	for _, member := range global.Members {
		if strings.EqualFold(aws.StringValue(member.Role), "primary") {
			primary = globalMemberOf(member)
		} else {
			secondaries = append(secondaries, globalMemberOf(member))
		}
	}
	return primary, secondaries
}

func watchGlobalGroup(c *conn.Client, id string) converge.Object[*sdk.GlobalReplicationGroup] {
	return watch(globalGroups.Noun, id, func(ctx context.Context) (*sdk.GlobalReplicationGroup, string, error) {
		global, err := findGlobalGroup(ctx, c, id)
		if err != nil {
			return nil, "", err
		}
		// One that is deleting is waited for as well, and ends as not found.
		if status := strings.ToLower(aws.StringValue(global.Status)); status != statusAvailable && status != "primary-only" {
			return global, "global group is " + status, nil
		}
		for _, member := range global.Members {
			if status := strings.ToLower(aws.StringValue(member.Status)); status != "associated" {
				return global, fmt.Sprintf("member %s is %s", globalMemberOf(member), status), nil
			}
		}
		return global, "", nil
	})
}

// settledGlobalGroup waits until a global group can be changed, and returns it.
func settledGlobalGroup(ctx context.Context, c *conn.Client, id string) (*sdk.GlobalReplicationGroup, error) {
	return watchGlobalGroup(c, id).Settled(ctx)
}

// detachFromGlobalGroup makes a group in the client's region standalone. A
// primary first hands its role to another member. The last member takes the
// global group with it, which cannot exist without one.
func detachFromGlobalGroup(ctx context.Context, c *conn.Client, globalID, groupID string) error {
	member := globalMember{strings.ToLower(groupID), c.Region}
	// Members that leave together can hand the primary role to one another, so
	// each move is chosen from a fresh look.
	err := wait.Until(ctx, fmt.Sprintf("%s to leave %s", member, globalID), func(ctx context.Context) (string, bool, error) {
		global, err := settledGlobalGroup(ctx, c, globalID)
		if err != nil {
			return "", false, err
		}
		switch primary, secondaries := globalRoles(global); {
		case slices.Contains(secondaries, member):
			err = disassociateSecondary(ctx, c, globalID, member)
		case primary != member:
			return "", true, nil
		case len(secondaries) > 0:
			err = failOverGlobalGroup(ctx, c, globalID, secondaries[0])
		default:
			err = dissolveGlobalGroup(ctx, c, globalID)
		}
		return "still a member", false, err
	})
	if err != nil && !find.IsNotFound(err) {
		return err
	}
	return awaitStandalone(ctx, c, member)
}

// disassociateSecondary returns once the member is no secondary any more.
func disassociateSecondary(ctx context.Context, c *conn.Client, globalID string, member globalMember) error {
	regional, err := c.Session.Client(member.region)
	if err != nil {
		return err
	}
	_, err = watchGlobalGroup(c, globalID).Apply(ctx, globalStep{
		Name:  "removing the secondary " + member.String(),
		Shows: member.isNoSecondaryOf,
		Send: func(ctx context.Context, _ *sdk.GlobalReplicationGroup) error {
			_, err := regional.ElastiCache().DisassociateGlobalReplicationGroupWithContext(ctx, &sdk.DisassociateGlobalReplicationGroupInput{
				GlobalReplicationGroupId: &globalID,
				ReplicationGroupId:       &member.id,
				ReplicationGroupRegion:   &member.region,
			})
			if conn.HasMessage(err, codeBadValue, "is not associated") {
				return nil
			}
			return err
		},
	})
	return err
}

type globalStep = converge.Step[*sdk.GlobalReplicationGroup]

func (m globalMember) isNoSecondaryOf(global *sdk.GlobalReplicationGroup) bool {
	_, secondaries := globalRoles(global)
	return !slices.Contains(secondaries, m)
}

// failOverGlobalGroup returns once the member is no secondary any more: it is
// the primary, unless it has left meanwhile.
func failOverGlobalGroup(ctx context.Context, c *conn.Client, globalID string, to globalMember) error {
	// The new primary's region is the one known to be up.
	regional, err := c.Session.Client(to.region)
	if err != nil {
		return err
	}
	_, err = watchGlobalGroup(c, globalID).Apply(ctx, globalStep{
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

// dissolveGlobalGroup deletes a global group that has no secondary, and keeps its primary.
func dissolveGlobalGroup(ctx context.Context, c *conn.Client, id string) error {
	dissolution := deletion(c, globalGroups, id, func(ctx context.Context) error {
		_, err := c.ElastiCache().DeleteGlobalReplicationGroupWithContext(ctx,
			&sdk.DeleteGlobalReplicationGroupInput{GlobalReplicationGroupId: &id, RetainPrimaryReplicationGroup: aws.Bool(true)})
		return err
	})
	dissolution.Find = func(ctx context.Context) (*sdk.GlobalReplicationGroup, error) { return findGlobalGroup(ctx, c, id) }
	return dissolution.Run(ctx)
}

// awaitStandalone waits until a former member shows that it is one, or is going.
func awaitStandalone(ctx context.Context, c *conn.Client, member globalMember) error {
	regional, err := c.Session.Client(member.region)
	if err != nil {
		return err
	}
	return wait.Until(ctx, fmt.Sprintf("replication group %s to be standalone", member), func(ctx context.Context) (string, bool, error) {
		group, busy, err := pollGroup(ctx, regional, member.id)
		switch {
		case group.ReplicationGroup == nil && find.IsNotFound(err):
			return "", true, nil
		case group.ReplicationGroup == nil:
			return "", false, err
		case slices.Contains([]string{statusDeleting, statusCreateFailed}, aws.StringValue(group.Status)):
			return "", true, nil
		case datastoreOf(group.ReplicationGroup) != "":
			return "still a member", false, err
		}
		return busy, busy == "", err
	})
}
