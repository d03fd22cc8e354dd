package global

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// member names a replication group in a datastore. Groups in two regions may share an id.
type member struct{ id, region string }

func (m member) String() string { return fmt.Sprintf("%q in %s", m.id, m.region) }

func memberOf(entry *sdk.GlobalReplicationGroupMember) member {
	return member{inLowerCase(entry.ReplicationGroupId), aws.StringValue(entry.ReplicationGroupRegion)}
}

// membersOf leaves out those that a reply does not name in full.
func membersOf(live *datastore) []member {
	var members []member
	for _, entry := range live.Members {
		if m := memberOf(entry); m.id != "" && m.region != "" {
			members = append(members, m)
		}
	}
	return members
}

// primaryEntry is empty in the middle of a failover, when no member may be the primary.
func primaryEntry(live *datastore) *sdk.GlobalReplicationGroupMember {
	i := slices.IndexFunc(live.Members, func(entry *sdk.GlobalReplicationGroupMember) bool { return inLowerCase(entry.Role) == "primary" })
	return api.OrZero(api.At(live.Members, i))
}

func primaryOf(live *datastore) member { return memberOf(primaryEntry(live)) }

func secondariesOf(live *datastore) []member {
	return slices.DeleteFunc(membersOf(live), func(m member) bool { return m == primaryOf(live) })
}

func (m member) isSecondaryOf(live *datastore) bool { return slices.Contains(secondariesOf(live), m) }

// poll is api.PollGroup in the member's region.
func (m member) poll(ctx context.Context, c *conn.Client) (group api.ObservedGroup, busy string, err error) {
	regional, err := clientIn(c, m.region)
	if err != nil {
		return group, "", err
	}
	return api.PollGroup(ctx, regional, m.id)
}

// clientIn is for another region, or for the client's own if that is "".
func clientIn(c *conn.Client, region string) (*conn.Client, error) {
	return c.Session.Client(cmp.Or(region, c.Region))
}
