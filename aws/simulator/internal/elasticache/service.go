// Package elasticache simulates the ElastiCache control plane.
package elasticache

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// Protocol is the wire format of ElastiCache.
var Protocol = api.Query{Version: "2015-02-02", Namespace: "http://elasticache.amazonaws.com/doc/2015-02-02/"}

// Quotas holds the limits of each region; a zero field means the service's default.
type Quotas struct {
	Nodes, NodesPerGroup, ParameterGroups, SubnetGroups, Users, UserGroups, UsersPerGroup, ServerlessCaches int
}

// Account holds what spans regions.
type Account struct {
	quotas  Quotas
	globals *table[*globalGroup]
	serial  int
	// marks counts how often the witness has started afresh.
	marks    int
	lastData Data
}

// NewAccount returns an empty account.
func NewAccount(q Quotas) *Account {
	return &Account{
		quotas: Quotas{
			cmp.Or(q.Nodes, 300), cmp.Or(q.NodesPerGroup, 90), cmp.Or(q.ParameterGroups, 300), cmp.Or(q.SubnetGroups, 300),
			cmp.Or(q.Users, 2000), cmp.Or(q.UserGroups, 200), cmp.Or(q.UsersPerGroup, 100), cmp.Or(q.ServerlessCaches, 40),
		},
	}
}

// Service is ElastiCache in one account and region. The caller serialises all use of an account.
type Service struct {
	region  *cloud.Region
	account *Account

	groups              *table[*group]
	clusters            *table[*cluster]
	subnetGroups        *table[*subnetGroup]
	parameterGroups     *table[*parameterGroup]
	users               *table[*user]
	userGroups          *table[*userGroup]
	snapshots           *table[*snapshot]
	serverlessCaches    *table[*serverlessCache]
	serverlessSnapshots *table[*serverlessSnapshot]
	reservations        *table[*reservation]

	usage                          usage
	nodeCount, recentFailoverTests int
	// events holds each event under its source's id, and all of them under "".
	events map[string][]event

	nextCreateFailure, nextRestoreFailure, nextResizeFailure, nextLogFailure string
	withheldNodeTypes                                                        map[string]bool
	nextSnapshotFails                                                        bool
}

// Open returns the service in a region, with its default subnet group, parameter groups and user.
func (a *Account) Open(region *cloud.Region) *Service {
	if a.globals == nil {
		a.globals = newTable[*globalGroup](globalKind, region)
	}
	s := &Service{
		region:              region,
		account:             a,
		withheldNodeTypes:   map[string]bool{},
		events:              map[string][]event{},
		usage:               usage{users: map[string]map[*object]bool{}, used: map[*object][]string{}},
		groups:              newTable[*group](groupKind, region),
		clusters:            newTable[*cluster](clusterKind, region),
		subnetGroups:        newTable[*subnetGroup](subnetGroupKind, region),
		parameterGroups:     newTable[*parameterGroup](parameterGroupKind, region),
		users:               newTable[*user](userKind, region),
		userGroups:          newTable[*userGroup](userGroupKind, region),
		snapshots:           newTable[*snapshot](snapshotKind, region),
		serverlessCaches:    newTable[*serverlessCache](serverlessKind, region),
		serverlessSnapshots: newTable[*serverlessSnapshot](serverlessSnapshotKind, region),
		reservations:        newTable[*reservation](reservationKind, region),
	}
	region.Network.CachesUsing = s.usage.of
	s.subnetGroups.add(&subnetGroup{
		object: s.builtIn(subnetGroupKind, "default"), description: "Default CacheSubnetGroup",
		vpc: region.Network.DefaultVPC, subnets: s.knownSubnets(region.Network.DefaultSubnets),
	})
	s.addDefaultParameterGroups()
	s.users.add(&user{object: s.builtIn(userKind, defaultUser), name: defaultUser, engine: redis, access: "on ~* +@all", authentication: noPassword})
	return s
}

// Actions returns every action that is simulated.
func (s *Service) Actions() api.Actions {
	actions := s.handlers()
	for name, handle := range actions {
		actions[name] = func(request *api.Request) (any, error) {
			if err := cmp.Or(s.checkPartition(request), s.checkEngineCase(request)); err != nil {
				return nil, s.reword(err)
			}
			var reply any
			var err error
			s.region.Clock.Under(s.causeOf(request), func() { reply, err = handle(request) })
			return reply, s.reword(err)
		}
	}
	return actions
}

func (s *Service) handlers() api.Actions {
	return api.Actions{
		"CreateReplicationGroup":                   api.Handle(s.createGroup),
		"DescribeReplicationGroups":                api.Handle(s.describeGroups),
		"ModifyReplicationGroup":                   api.Handle(s.modifyGroup),
		"DeleteReplicationGroup":                   api.Handle(s.deleteGroup),
		"IncreaseReplicaCount":                     api.Handle(s.increaseReplicas),
		"DecreaseReplicaCount":                     api.Handle(s.decreaseReplicas),
		"ModifyReplicationGroupShardConfiguration": api.Handle(s.reshardGroup),
		"TestFailover":                             api.Handle(s.testFailover),
		"ListAllowedNodeTypeModifications":         api.Handle(s.listAllowedNodeTypes),

		"CreateCacheCluster":    api.Handle(s.createCluster),
		"DescribeCacheClusters": api.Handle(s.describeClusters),
		"ModifyCacheCluster":    api.Handle(s.modifyCluster),
		"RebootCacheCluster":    api.Handle(s.rebootCluster),
		"DeleteCacheCluster":    api.Handle(s.deleteCluster),

		"CreateCacheSubnetGroup":    api.Handle(s.createSubnetGroup),
		"DescribeCacheSubnetGroups": api.Handle(s.describeSubnetGroups),
		"ModifyCacheSubnetGroup":    api.Handle(s.modifySubnetGroup),
		"DeleteCacheSubnetGroup":    api.Handle(s.deleteSubnetGroup),

		"CreateCacheParameterGroup":       api.Handle(s.createParameterGroup),
		"DescribeCacheParameterGroups":    api.Handle(s.describeParameterGroups),
		"DescribeCacheParameters":         api.Handle(s.describeParameters),
		"DescribeEngineDefaultParameters": api.Handle(s.describeDefaultParameters),
		"ModifyCacheParameterGroup":       api.Handle(s.modifyParameters),
		"ResetCacheParameterGroup":        api.Handle(s.resetParameters),
		"DeleteCacheParameterGroup":       api.Handle(s.deleteParameterGroup),

		"CreateUser":         api.Handle(s.createUser),
		"DescribeUsers":      api.Handle(s.describeUsers),
		"ModifyUser":         api.Handle(s.modifyUser),
		"DeleteUser":         api.Handle(s.deleteUser),
		"CreateUserGroup":    api.Handle(s.createUserGroup),
		"DescribeUserGroups": api.Handle(s.describeUserGroups),
		"ModifyUserGroup":    api.Handle(s.modifyUserGroup),
		"DeleteUserGroup":    api.Handle(s.deleteUserGroup),

		"CreateSnapshot":    api.Handle(s.createSnapshot),
		"CopySnapshot":      api.Handle(s.copySnapshot),
		"DescribeSnapshots": api.Handle(s.describeSnapshots),
		"DeleteSnapshot":    api.Handle(s.deleteSnapshot),

		"CreateServerlessCache":            api.Handle(s.createServerless),
		"DescribeServerlessCaches":         api.Handle(s.describeServerless),
		"ModifyServerlessCache":            api.Handle(s.modifyServerless),
		"DeleteServerlessCache":            api.Handle(s.deleteServerless),
		"CreateServerlessCacheSnapshot":    api.Handle(s.createServerlessSnapshot),
		"CopyServerlessCacheSnapshot":      api.Handle(s.copyServerlessSnapshot),
		"DescribeServerlessCacheSnapshots": api.Handle(s.describeServerlessSnapshots),
		"DeleteServerlessCacheSnapshot":    api.Handle(s.deleteServerlessSnapshot),

		"CreateGlobalReplicationGroup":               api.Handle(s.createGlobal),
		"DescribeGlobalReplicationGroups":            api.Handle(s.describeGlobals),
		"ModifyGlobalReplicationGroup":               api.Handle(s.modifyGlobal),
		"IncreaseNodeGroupsInGlobalReplicationGroup": api.Handle(s.growGlobal),
		"DecreaseNodeGroupsInGlobalReplicationGroup": api.Handle(s.shrinkGlobal),
		"FailoverGlobalReplicationGroup":             api.Handle(s.failoverGlobal),
		"DisassociateGlobalReplicationGroup":         api.Handle(s.disassociateGlobal),
		"DeleteGlobalReplicationGroup":               api.Handle(s.deleteGlobal),

		"DescribeReservedCacheNodesOfferings": api.Handle(s.describeOfferings),
		"PurchaseReservedCacheNodesOffering":  api.Handle(s.purchaseOffering),
		"DescribeReservedCacheNodes":          api.Handle(s.describeReservations),

		"DescribeServiceUpdates": api.Handle(describeServiceUpdates),
		"DescribeUpdateActions":  api.Handle(s.describeUpdateActions),
		"BatchApplyUpdateAction": api.Handle(s.applyUpdateActions),

		"DescribeCacheEngineVersions": api.Handle(describeEngineVersions),
		"DescribeEvents":              api.Handle(s.describeEvents),
		"ListTagsForResource":         api.Handle(s.listTags),
		"AddTagsToResource":           api.Handle(s.addTags),
		"RemoveTagsFromResource":      api.Handle(s.removeTags),
	}
}

func (s *Service) now() time.Time { return s.region.Clock.Now() }

// transition is how long an object takes to change; lag is how much longer its members take.
func (s *Service) transition() time.Duration { return s.region.Transition }
func (s *Service) lag() time.Duration        { return s.region.Transition / 3 }

// occupy shows a status for a while, then returns the object to rest and runs finish, which may be nil.
// A later occupation of the same object takes over its status.
func (s *Service) occupy(o *object, status string, d time.Duration, finish func()) {
	o.status = status
	o.occupations++
	mine := o.occupations
	s.region.Clock.After(d, func() {
		if o.occupations == mine {
			o.status = o.kind.atRest
		}
		if finish != nil {
			finish()
		}
	})
}

// take returns a value and clears it, as for a one-shot switch.
func take[T any](value *T) T {
	var none T
	taken := *value
	*value = none
	return taken
}

func badValue(format string, args ...any) error {
	return api.Refuse("InvalidParameterValue", format, args...)
}

func badCombination(format string, args ...any) error {
	return api.Refuse("InvalidParameterCombination", format, args...)
}

var errNoModifications = badCombination("No modifications were requested")

// refuseNoChange answers a Modify that changes nothing, where AWS's answer is not known.
func (s *Service) refuseNoChange() error {
	if s.region.Holds(doubt.NoChangeRefused) {
		return errNoModifications
	}
	return nil
}

// oneOf refuses a value that is given and not among those allowed.
func oneOf(name, value string, allowed ...string) error {
	if value != "" && !slices.Contains(allowed, value) {
		return badValue("Invalid %s %q. Valid values are %s.", name, value, strings.Join(allowed, ", "))
	}
	return nil
}

// given returns an optional parameter, or the fallback when it is absent.
func given[T any](parameter *T, fallback T) T {
	if parameter == nil {
		return fallback
	}
	return *parameter
}
