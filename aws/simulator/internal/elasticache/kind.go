package elasticache

import (
	"errors"
	"regexp"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// kind is a type of object, with its naming rule and its error codes.
type kind struct {
	name, title, atRest          string
	idPattern                    *regexp.Regexp
	longestID                    int
	notFound, exists, wrongState string
}

var (
	standardID  = regexp.MustCompile(`^[a-zA-Z](-?[a-zA-Z0-9])*$`)
	userGroupID = regexp.MustCompile(`^[a-zA-Z](-?[a-zA-Z0-9])*-?$`)
	userID      = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9-]*$`)
	looseID     = regexp.MustCompile(`^[a-zA-Z0-9-]+$`)

	groupKind = &kind{
		name:       "replicationgroup",
		title:      "Replication group",
		atRest:     available,
		idPattern:  standardID,
		longestID:  40,
		notFound:   "ReplicationGroupNotFoundFault",
		exists:     "ReplicationGroupAlreadyExists",
		wrongState: "InvalidReplicationGroupState",
	}
	clusterKind = &kind{
		name:       "cluster",
		title:      "Cache cluster",
		atRest:     available,
		idPattern:  standardID,
		longestID:  50,
		notFound:   "CacheClusterNotFound",
		exists:     "CacheClusterAlreadyExists",
		wrongState: "InvalidCacheClusterState",
	}
	subnetGroupKind = &kind{
		name:       "subnetgroup",
		title:      "Cache subnet group",
		atRest:     available,
		idPattern:  looseID,
		longestID:  255,
		notFound:   "CacheSubnetGroupNotFoundFault",
		exists:     "CacheSubnetGroupAlreadyExists",
		wrongState: "CacheSubnetGroupInUse",
	}
	parameterGroupKind = &kind{
		name:       "parametergroup",
		title:      "Cache parameter group",
		atRest:     available,
		idPattern:  standardID,
		longestID:  255,
		notFound:   "CacheParameterGroupNotFound",
		exists:     "CacheParameterGroupAlreadyExists",
		wrongState: "InvalidCacheParameterGroupState",
	}
	userKind = &kind{
		name:       "user",
		title:      "User",
		atRest:     active,
		idPattern:  userID,
		longestID:  40,
		notFound:   "UserNotFound",
		exists:     "UserAlreadyExists",
		wrongState: "InvalidUserState",
	}
	userGroupKind = &kind{
		name:       "usergroup",
		title:      "User group",
		atRest:     active,
		idPattern:  userGroupID,
		longestID:  40,
		notFound:   "UserGroupNotFound",
		exists:     "UserGroupAlreadyExists",
		wrongState: "InvalidUserGroupState",
	}
	globalKind = &kind{
		name:       "globalreplicationgroup",
		title:      "Global replication group",
		atRest:     available,
		idPattern:  standardID,
		longestID:  255,
		notFound:   "GlobalReplicationGroupNotFoundFault",
		exists:     "GlobalReplicationGroupAlreadyExistsFault",
		wrongState: "InvalidGlobalReplicationGroupState",
	}
	serverlessKind = &kind{
		name:       "serverlesscache",
		title:      "Serverless cache",
		atRest:     available,
		idPattern:  standardID,
		longestID:  40,
		notFound:   "ServerlessCacheNotFoundFault",
		exists:     "ServerlessCacheAlreadyExistsFault",
		wrongState: "InvalidServerlessCacheStateFault",
	}
	serverlessSnapshotKind = &kind{
		name:       "serverlesscachesnapshot",
		title:      "Serverless cache snapshot",
		atRest:     available,
		idPattern:  standardID,
		longestID:  255,
		notFound:   "ServerlessCacheSnapshotNotFoundFault",
		exists:     "ServerlessCacheSnapshotAlreadyExistsFault",
		wrongState: "InvalidServerlessCacheSnapshotStateFault",
	}
	snapshotKind = &kind{
		name:       "snapshot",
		title:      "Snapshot",
		atRest:     available,
		idPattern:  standardID,
		longestID:  40,
		notFound:   "SnapshotNotFoundFault",
		exists:     "SnapshotAlreadyExistsFault",
		wrongState: "InvalidSnapshotState",
	}
	reservationKind = &kind{
		name:      "reserved-instance",
		title:     "Reserved cache node",
		atRest:    active,
		idPattern: standardID,
		longestID: 255,
		notFound:  "ReservedCacheNodeNotFound",
		exists:    "ReservedCacheNodeAlreadyExists",
	}
)

func (k *kind) missing(id string) error {
	if k == subnetGroupKind {
		return api.Refuse(k.notFound, "%s %s not found.", k.title, id)
	}
	return api.NotFound(k.notFound, "%s %s not found.", k.title, id)
}

func (k *kind) isMissing(err error) bool {
	var refusal *api.Error
	return errors.As(err, &refusal) && refusal.Code == k.notFound
}

func (k *kind) allows(id string, judge *doubt.Judge) bool {
	if k.idPattern.MatchString(id) && len(id) <= k.longestID {
		return true
	}
	var passesLoosely bool
	switch k {
	case userKind, snapshotKind:
		passesLoosely = k.idPattern.MatchString(id) && len(id) <= 255
	case serverlessKind:
		passesLoosely = userID.MatchString(id) && len(id) <= k.longestID
	}
	return passesLoosely && judge.Holds(doubt.NamesLooser)
}
