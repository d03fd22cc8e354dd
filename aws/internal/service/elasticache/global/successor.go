package global

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

const (
	maxMembers = 3
	// sinceDatastores is the oldest version that a member can run.
	sinceDatastores = "5.0.6"
)

// tooSmallOrOld matches the node types that are known not to work in a datastore.
var tooSmallOrOld = regexp.MustCompile(`^cache\.(t\d|[mr][1-4]\.)`)

// checkSuccessor sees to the primary before a datastore is dissolved, since its secondaries could not join again.
func checkSuccessor(ctx context.Context, s *resource.Succession) {
	isElsewhere := s.New.Has(primaryRegion) && primaryRegion.In(s.New) != s.Client.Region
	if isElsewhere {
		checkPrimaryElsewhere(ctx, s)
		return
	}
	for _, primary := range s.Named(ctx, primaryID) {
		checkPrimary(s, shapeInState(primary), datastoreID.In(primary))
	}
}

func checkPrimaryElsewhere(ctx context.Context, s *resource.Succession) {
	if !s.New.Known(primaryID, primaryRegion) {
		return
	}
	named := member{primaryID.In(s.New), primaryRegion.In(s.New)}
	primary, _, err := named.poll(ctx, s.Client)
	if find.IsNotFound(err) {
		s.Refuse(true, "%s names the replication group %s, which does not exist. Correct it, or apply it first.", primaryID.Name, named)
	} else if s.Answered("the replication group "+named.String(), err) && primary.Member != nil {
		checkPrimary(s, shapeOfPrimary(primary), primary.DatastoreID())
	}
}

// memberNodeType is the argument of a replication group.
var memberNodeType = &resource.String{Name: "node_type", Standard: resource.AnyCase}

// AsMember gives the values of a datastore under the names that a replication group has for them.
func AsMember(datastore resource.Values) resource.Values {
	if !datastore.Known(nodeType) {
		return datastore.With(memberNodeType.IsUnknown())
	}
	return datastore.With(memberNodeType.Is(nodeType.In(datastore)))
}

// shapeInState reads a replication group, which names the rest as a datastore does.
func shapeInState(group resource.Values) shape {
	read := storedShape(group)
	read.nodeType = memberNodeType.In(group)
	return read
}

func checkPrimary(s *resource.Succession, from shape, itsDatastore string) {
	names := fmt.Sprintf("%s %q", primaryID.Name, primaryID.In(s.New))
	s.Refuse(itsDatastore != "" && itsDatastore != resource.ID.In(s.Old), "%s is in the global datastore %s.", names, itsDatastore)
	s.Refuse(from.release.Version.Below(sinceDatastores), "%s runs %s, and a datastore needs %s or later.", names, from.release, sinceDatastores)
	s.Refuse(tooSmallOrOld.MatchString(from.nodeType), "%s runs on %s, and a datastore needs M5, R5 or newer nodes.", names, from.nodeType)
	if !from.release.Version.IsZero() && s.New.Known(arguments...) {
		refusal := checkStart(s.Creation(), from)
		s.Refuse(refusal != nil, "%v.", refusal)
	}
}

// CheckRoom says why a datastore cannot take a secondary in a region, once the group that it replaces has left.
func CheckRoom(live *sdk.GlobalReplicationGroup, region, oldID, oldRegion string) error {
	others := slices.DeleteFunc(membersOf(live), func(m member) bool { return m == member{oldID, oldRegion} })
	neighbour := slices.IndexFunc(others, func(m member) bool { return m.region == region })
	switch {
	case len(others) == 0 && len(membersOf(live)) > 0:
		return errors.New("the old group is the datastore's last member, and would take it along")
	case neighbour >= 0:
		return fmt.Errorf("the datastore has the member %s, and takes only one in each region", others[neighbour])
	case len(others) >= maxMembers:
		return fmt.Errorf("the datastore has the %d members that AWS allows", maxMembers)
	}
	return nil
}
