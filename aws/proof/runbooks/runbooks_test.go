package runbooks_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	sessions = "sessions"
	password = "the-token-0123456789"

	securing = "TLS and a password without cutting clients off"
)

// runbooks holds, by heading, what takes the steps of each and checks what it promises.
var runbooks = map[string]func(*reader){
	"Restore a backup":                      restoreABackup,
	"Encrypt at rest":                       encryptAtRest,
	securing:                                addTLSAndAPassword,
	"From a token to users":                 moveToUsers,
	"A major upgrade":                       upgrade,
	"Move to cluster mode":                  moveToClusterMode,
	"From a single node to a group":         growIntoAGroup,
	"Fail over to another region, and back": failOverAndBack,
	"Live with Application Auto Scaling":    liveWithAutoScaling,
}

// makeTheCache applies the cache of the introduction, with the edits under some headings, and returns its data.
func (r *reader) makeTheCache(headings ...string) simulator.Data {
	r.startFrom(append([]string{introduction}, headings...)...)
	r.Apply()
	return r.write(acctest.Region, groupKind, sessions)
}

// makeItsOwnStart is makeTheCache for a runbook whose first block of code adds to the introduction's.
func (r *reader) makeItsOwnStart() simulator.Data {
	r.startFrom(introduction)
	r.next()
	return r.write(acctest.Region, groupKind, sessions)
}

func (r *reader) setVariable(name, value string) {
	r.Write(name+".auto.tfvars", fmt.Sprintf("%s = %q", name, value))
}

func (r *reader) api() *sdk.ElastiCache { return acctest.New(r.T, r.sim).ElastiCache() }

func (r *reader) group(id string) *sdk.ReplicationGroup {
	r.T.Helper()
	out, err := r.api().DescribeReplicationGroups(&sdk.DescribeReplicationGroupsInput{ReplicationGroupId: &id})
	r.Check(err)
	return out.ReplicationGroups[0]
}

// node gives a member of a group, which alone shows its version and parameter group.
func (r *reader) node(groupID string) *sdk.CacheCluster {
	r.T.Helper()
	out, err := r.api().DescribeCacheClusters(&sdk.DescribeCacheClustersInput{CacheClusterId: r.group(groupID).MemberClusters[0]})
	r.Check(err)
	return out.CacheClusters[0]
}

func (r *reader) wantSize(id string, shards, nodes int) {
	r.T.Helper()
	group := r.group(id)
	r.want(len(group.NodeGroups) == shards && len(group.MemberClusters) == nodes, "want %d shards and %d nodes in %v", shards, nodes, group)
}

func restoreABackup(r *reader) {
	lastNight := r.makeTheCache()
	r.Check(r.sim.Region(acctest.Region).Backup(sessions))
	today := r.write(acctest.Region, groupKind, sessions)

	r.ahead[0].code = regexp.MustCompile(`automatic\.[\w-]+`).ReplaceAllString(r.ahead[0].code, r.snapshotsOf(lastNight)[0])
	r.next()
	r.wantData(sessions, lastNight)
	r.want(len(r.snapshotsOf(today)) == 1, "no snapshot holds what the cache held")

	r.next()
	r.wantNoWrites()
}

func encryptAtRest(r *reader) {
	data := r.makeTheCache()
	r.want(!aws.BoolValue(r.group(sessions).AtRestEncryptionEnabled), "the cache starts out encrypted")
	r.next()
	r.wantData(sessions, data)
	r.want(aws.BoolValue(r.group(sessions).AtRestEncryptionEnabled), "the cache is not encrypted")
}

func addTLSAndAPassword(r *reader) {
	data := r.makeTheCache()
	for _, mode := range []string{"preferred", "required"} {
		r.next()
		r.wantLockout(mode == "required", groupKind, sessions)
		r.want(aws.StringValue(r.group(sessions).TransitEncryptionMode) == mode, "TLS is not %s", mode)
	}
	r.setVariable("password", password)
	for _, isRequired := range []bool{false, true} {
		r.next()
		r.wantLockout(isRequired, groupKind, sessions)
		access := r.inspect(groupKind, sessions)
		r.want(slices.Equal(access.Secrets, []string{password}) && access.Passwordless != isRequired, "the group accepts %+v", access)
	}
	r.wantData(sessions, data)
}

func moveToUsers(r *reader) {
	r.setVariable("password", password)
	data := r.makeTheCache(securing)

	r.setVariable("app_password", "the-password-of-the-app")
	r.want(strings.Contains(r.next(), "client-lockout"), "the plan does not warn as the page says")
	r.wantLockout(false, groupKind, sessions)
	group := r.group(sessions)
	r.want(!aws.BoolValue(group.AuthTokenEnabled) && len(group.UserGroupIds) == 1, "users have not taken the token's place in %v", group)
	r.want(slices.Equal(r.inspect("user", "sessions-default").Secrets, []string{password}), "the default user lacks the token")

	r.next()
	r.wantLockout(true, "user", "sessions-default")
	r.wantLockout(false, "user", "sessions-app")
	r.wantData(sessions, data)
}

func upgrade(r *reader) {
	data := r.makeItsOwnStart()
	old := *r.node(sessions).CacheParameterGroup.CacheParameterGroupName
	r.next()
	r.wantData(sessions, data)
	r.wantLockout(false, groupKind, sessions)

	node := r.node(sessions)
	r.want(*node.Engine == "valkey" && strings.HasPrefix(*node.EngineVersion, "8.0"), "the cache runs %s %s", *node.Engine, *node.EngineVersion)
	set, err := r.api().DescribeCacheParameters(&sdk.DescribeCacheParametersInput{
		CacheParameterGroupName: node.CacheParameterGroup.CacheParameterGroupName,
		Source:                  new("user"),
	})
	r.Check(err)
	r.want(len(set.Parameters) == 1 && *set.Parameters[0].ParameterValue == "allkeys-lru", "the cache's parameters are %v", set.Parameters)
	_, isLeft := r.sim.Region(acctest.Region).Inspect("parametergroup", old)
	r.want(!isLeft, "the old parameter group is left")
}

func moveToClusterMode(r *reader) {
	data := r.makeTheCache()
	r.next()
	r.wantLockout(false, groupKind, sessions)
	group := r.group(sessions)
	r.want(group.ConfigurationEndpoint != nil && group.NodeGroups[0].PrimaryEndpoint != nil, "want both kinds of endpoint in %v", group)

	r.next()
	r.wantLockout(true, groupKind, sessions)
	r.wantSize(sessions, 3, 6)
	r.wantData(sessions, data)
}

func growIntoAGroup(r *reader) {
	r.next()
	data := r.write(acctest.Region, "cluster", "jobs-node")
	r.next()
	r.wantData("jobs", data)
	r.wantLockout(false, groupKind, "jobs")
	r.wantSize("jobs", 1, 2)
	r.want(*r.node("jobs").Engine == "valkey" && *r.group("jobs").TransitEncryptionEnabled, "the group lacks Valkey or TLS")

	r.next()
	r.wantNoWrites()
}

func failOverAndBack(r *reader) {
	const west, secondary = "us-west-2", "sessions-west"
	wantOnlyReads := func(region, id string) {
		_, err := r.sim.Write(region, groupKind, id)
		r.want(err != nil, "%s still takes writes", id)
	}
	data := r.makeItsOwnStart()
	r.next()
	wantOnlyReads(acctest.Region, sessions)
	r.want(r.sim.Data(west, groupKind, secondary) == data, "the new primary lacks the data")
	data = r.write(west, groupKind, secondary)

	r.next()
	wantOnlyReads(west, secondary)
	r.wantData(sessions, data)
	r.write(acctest.Region, groupKind, sessions)
}

func liveWithAutoScaling(r *reader) {
	data := r.makeItsOwnStart()
	_, err := r.api().ModifyReplicationGroupShardConfiguration(&sdk.ModifyReplicationGroupShardConfigurationInput{
		ReplicationGroupId: new(sessions),
		NodeGroupCount:     aws.Int64(3),
		ApplyImmediately:   new(true),
	})
	r.Check(err)
	_, err = r.api().IncreaseReplicaCount(&sdk.IncreaseReplicaCountInput{
		ReplicationGroupId: new(sessions),
		NewReplicaCount:    aws.Int64(2),
		ApplyImmediately:   new(true),
	})
	r.Check(err)
	r.PlanNothing()

	r.next()
	r.wantSize(sessions, 3, 9)
	r.wantData(sessions, data)
	r.want(*r.node(sessions).CacheNodeType == "cache.m7g.xlarge", "the nodes are not resized")
}
