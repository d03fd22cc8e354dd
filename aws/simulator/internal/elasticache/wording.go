package elasticache

import (
	"cmp"
	"errors"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// knownFragments are the words that AWS has been seen to use in its errors. The rest of each message is made up.
var knownFragments = []string{
	"all the node groups should be provided",
	"applied immediately",
	"at least 2 cache clusters",
	"at least one read replica",
	"cannot be modified",
	"cannot currently be disabled",
	"cannot currently be enabled",
	"Cannot set snapshotting cluster",
	"Cannot use the given parameters",
	"Cluster mode should be disabled",
	"cluster-enabled has a different value",
	"Direct transition from transit-encryption-disabled",
	"either not present or not available",
	"Expected a parameter group of family",
	"has pending changes",
	"is not associated with Global Replication Group",
	"is part of a global cluster",
	"must be in available state",
	"must be within 0 and 5",
	"Must have at least 1 replica",
	"must not overlap",
	"Must specify both SnapshotRetentionLimit and SnapshottingClusterId",
	"no AUTH token to SET",
	"No modifications were requested",
	"No-password-required is not allowed",
	"not a valid identifier",
	"not applicable to engine redis",
	"not available for tagging",
	"not in a valid state to be deleted",
	"not in available state to perform tagging",
	"not in the same VPC",
	"not supported for access control enabled clusters",
	"Only active users can be modified",
	"only member of a replication group",
	"only read replica",
	"only support modifying one field per request",
	"only supported when encryption-in-transit is enabled",
	"Parameter reserved-memory doesn't exist",
	"requires encryption-in-transit to be enabled",
	"Scaling is not supported",
	"serving as primary",
	"set encryption-in-transit as enabled",
	"Some input subnets",
	"Specific version selection is not allowed",
	"Turning off automatic failover",
}

// reword may strip a refusal of the words that are made up.
func (s *Service) reword(err error) error {
	var refusal *api.Error
	if !errors.As(err, &refusal) || s.region.Holds(doubt.WordingFull) {
		return err
	}
	var known []string
	for _, words := range knownFragments {
		if strings.Contains(refusal.Message, words) {
			known = append(known, words)
		}
	}
	terse := *refusal
	terse.Message = cmp.Or(strings.Join(known, "; "), "The request was rejected.")
	return &terse
}

// recordFailure records the event that alone tells why an accepted call came to nothing.
func (s *Service) recordFailure(o *object, attempt, reason string) {
	if s.region.Holds(doubt.WordingFull) {
		reason = "Failed " + attempt + ". " + reason
	}
	s.record(o, "%s", reason)
}
