package simulator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// witnessCase makes some calls, a mark and more calls. An object, as "KIND ID [REGION]", then has exactly some impacts.
type witnessCase struct {
	name            string
	before, calls   []string
	object, impacts string
}

const (
	groupG      = "replicationgroup g"
	clusterM    = "cluster m"
	serverlessC = "serverlesscache c"
	datastoreX  = "globalreplicationgroup ldgnf-x"

	window     = `POST maintenance {"ID": "g"}`
	smaller    = "CacheNodeType=cache.t3.micro"
	rotate     = modify + "AuthTokenUpdateStrategy=ROTATE AuthToken="
	set        = modify + "AuthTokenUpdateStrategy=SET AuthToken="
	oldSecret  = "0123456789abcdef"
	newSecret  = "fedcba9876543210"
	preferTLS  = modify + "TransitEncryptionMode=preferred" + tls
	rebootNode = " CacheNodeIdsToReboot=0001"
	newUser    = "CreateUser u AccessString=on%20~app:*%20+@read"
)

func calls(list ...string) []string { return list }

var (
	oneNode    = calls(create)
	twoNodes   = calls(create + "NumCacheClusters=2")
	twoShards  = calls(create + "NumNodeGroups=2")
	datastore  = calls(create, "CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g", secondary+"us-west-2")
	withUsers  = calls(newUser, "CreateUser d UserName=default", "CreateUserGroup ug UserIds=d,u", create+"UserGroupIds=ug"+tls)
	tuned      = calls("CreateCacheParameterGroup p", create+"CacheParameterGroupName=p")
	rehash     = setParameters + parameter("activerehashing", "no")
	withLimits = calls(serverless + `SnapshotRetentionLimit=3 CacheUsageLimits={"ECPUPerSecond":{"Maximum":2000}}`)
)

var witnessCases = []witnessCase{
	{"a create", nil, oneNode, groupG, ""},
	{"a harmless edit", oneNode, calls(modify + "ReplicationGroupDescription=e"), groupG, ""},
	{"what came before the mark", calls(create, modify+smaller), nil, groupG, ""},
	{"the controls", twoNodes, calls(`POST failover {"ID": "g"}`, `POST backup {"ID": "g"}`, `POST patch {"ID": "g"}`), groupG, ""},
	{"a failover in the middle of a write", twoNodes, calls(increase+"NewReplicaCount=2", atOnce+`POST failover {"ID": "g"}`), groupG, ""},

	{"a bigger node", oneNode, calls(modify + bigger), groupG, "interruption"},
	{"a smaller node", oneNode, calls(modify + smaller), groupG, "interruption less-capacity"},
	{"a resize that is rolled back", oneNode, calls("POST roll-back-next-resize", modify+smaller), groupG, ""},
	{"more shards", twoShards, calls(reshard + "NodeGroupCount=3"), groupG, ""},
	{"fewer shards", twoShards, calls(reshard + "NodeGroupCount=1 NodeGroupsToRemove=0002"), groupG, "less-capacity"},
	{"a shard in, then one out", twoShards, calls(reshard+"NodeGroupCount=3", reshard+"NodeGroupCount=2 NodeGroupsToRemove=0001"), groupG, ""},
	{"a replica in, then one out", twoNodes, calls(increase+"NewReplicaCount=2", decrease+"NewReplicaCount=1"), groupG, ""},
	{"a replica out, then one in", twoNodes, calls(decrease+"NewReplicaCount=0", increase+"NewReplicaCount=1"), groupG, "less-resilience"},
	{"a member is deleted", calls(create + "NumCacheClusters=3"), calls("DeleteCacheCluster g-003"), groupG, "less-resilience"},
	{"failover off", calls(create + failover), calls(modify + "AutomaticFailoverEnabled=false"), groupG, "less-resilience"},
	{"Multi-AZ off", calls(create + "MultiAZEnabled=true" + failover), calls(modify + "MultiAZEnabled=false"), groupG, "less-resilience"},
	{"backups off", calls(create + "SnapshotRetentionLimit=1"), calls(modify + "SnapshotRetentionLimit=0"), groupG, "less-resilience"},
	{"a new primary", twoNodes, calls(modify + "PrimaryClusterId=g-002"), groupG, "interruption"},
	{"a test of failover", calls(create + failover), calls("TestFailover g NodeGroupId=0001"), groupG, "interruption"},
	{"an upgrade", calls(create + "EngineVersion=7.0"), calls(modify + "EngineVersion=7.1"), groupG, "interruption irreversible"},
	{"an upgrade with a way back", oneNode, calls(modify + "Engine=valkey EngineVersion=7.2"), groupG, "interruption"},

	{"TLS preferred", oneNode, calls(preferTLS), groupG, "endpoints-change"},
	{"TLS required", calls(create, preferTLS), calls(modify + "TransitEncryptionMode=required"), groupG, "client-lockout"},
	{"TLS no longer required", calls(create + tls), calls(preferTLS), groupG, "less-security"},
	{"TLS off", calls(create, preferTLS), calls(modify + "TransitEncryptionEnabled=false"), groupG, "client-lockout endpoints-change less-security"},
	{"cluster mode compatible", calls(create + failover), calls(modify + "ClusterMode=compatible"), groupG, ""},
	{
		"cluster mode", calls(create + failover), calls(modify+"ClusterMode=compatible", modify+"ClusterMode=enabled"),
		groupG, "client-lockout endpoints-change irreversible",
	},
	{"a second token", calls(create + tls + token), calls(rotate + newSecret), groupG, ""},
	{"a token ends", calls(create + tls + token), calls(rotate+newSecret, set+newSecret), groupG, "client-lockout"},
	{"a first token is required", calls(create + tls), calls(rotate+newSecret, set+newSecret), groupG, "client-lockout"},
	{"the user group goes", withUsers, calls(modify + "RemoveUserGroups=true"), groupG, "client-lockout less-security"},

	{"a queued resize", oneNode, calls(queue + smaller), groupG, "deferred"},
	{"its window", oneNode, calls(queue+smaller, window), groupG, "deferred interruption less-capacity"},
	{"queued and started after the mark", oneNode, calls(queue+bigger, modify+"ReplicationGroupDescription=e"), groupG, "interruption"},
	{"an earlier queue in its window", calls(create, queue+smaller), calls(window), groupG, ""},
	{"an earlier queue is released", calls(create, queue+bigger), calls(modify + "ReplicationGroupDescription=e"), groupG, "interruption releases-queue"},
	{"an earlier queue is cancelled", calls(create, queue+bigger), calls(modify + "CacheNodeType=cache.m5.large"), groupG, ""},
	{"an earlier queue is replaced", calls(create, queue+smaller), calls(modify + bigger), groupG, "interruption"},
	{
		"old and new share a window", calls(create+"EngineVersion=7.0", queue+smaller), calls(queue+"EngineVersion=7.1", window),
		groupG, "deferred interruption irreversible",
	},

	{"more Memcached nodes", calls(memcached), calls(resize + "NumCacheNodes=2" + now), clusterM, ""},
	{
		"fewer Memcached nodes", calls(memcached + "NumCacheNodes=2"), calls(resize + "NumCacheNodes=1 CacheNodeIdsToRemove=0001" + now),
		clusterM, "data-loss less-capacity",
	},
	{"bigger Memcached nodes", calls(memcached), calls(resize + bigger + now), clusterM, "data-loss interruption"},
	{"a replica reboots", twoNodes, calls("RebootCacheCluster g-002" + rebootNode), groupG, "interruption"},
	{"a primary reboots", twoNodes, calls("RebootCacheCluster g-001" + rebootNode), groupG, "data-loss interruption"},

	{"a parameter", tuned, calls(setParameters + parameter("timeout", "60")), "parametergroup p", ""},
	{"a parameter that needs a reboot", tuned, calls(rehash), "parametergroup p", "needs-reboot"},
	{"the cache of that parameter", tuned, calls(rehash), groupG, ""},
	{"that parameter with no cache", tuned[:1], calls(rehash), "parametergroup p", ""},
	{"a move to that parameter", calls(tuned[0], rehash, create), calls(modify + "CacheParameterGroupName=p"), groupG, "needs-reboot"},

	{"a second password", calls(newUser), calls("ModifyUser u Passwords=" + oldSecret + "," + newSecret), "user u", ""},
	{"another password", calls(newUser), calls("ModifyUser u Passwords=" + newSecret), "user u", "client-lockout"},
	{"the cache of that user", withUsers, calls("ModifyUser u Passwords=" + newSecret), groupG, ""},
	{"no password", calls(newUser), calls("ModifyUser u NoPasswordRequired=true"), "user u", "less-security"},
	{"a user is off", calls(newUser), calls("ModifyUser u AppendAccessString=off"), "user u", "client-lockout"},
	{"more commands", calls(newUser), calls("ModifyUser u AppendAccessString=+@write"), "user u", "less-security"},
	{"fewer keys", calls(newUser), calls("ModifyUser u AccessString=on%20~app:a*%20+@read"), "user u", "client-lockout"},
	{"the same access", calls(newUser), calls("ModifyUser u AppendAccessString=~app:a*%20+get"), "user u", ""},
	{"a user leaves", withUsers, calls("ModifyUserGroup ug UserIdsToRemove=u"), "usergroup ug", "client-lockout"},
	{"a user joins", calls(newUser, "CreateUserGroup ug"), calls("ModifyUserGroup ug UserIdsToAdd=u"), "usergroup ug", ""},
	{"an open user joins", withUsers, calls("ModifyUserGroup ug UserIdsToAdd=default UserIdsToRemove=d"), "usergroup ug", "less-security"},

	{"a higher limit", withLimits, calls(modifyServerless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":0}}`), serverlessC, ""},
	{"a lower limit", withLimits, calls(modifyServerless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":1000}}`), serverlessC, "less-capacity"},
	{"fewer serverless backups", withLimits, calls(modifyServerless + "SnapshotRetentionLimit=1"), serverlessC, "less-resilience"},
	{"a serverless upgrade", withLimits, calls(modifyServerless + "Engine=valkey MajorEngineVersion=8"), serverlessC, "interruption irreversible"},
	{"serverless users", slices.Concat(withUsers, withLimits), calls(modifyServerless + "UserGroupId=ug"), serverlessC, "client-lockout"},

	{"a datastore is resized", datastore, calls(modifyGlobal + "CacheNodeType=cache.c7gn.large"), datastoreX, "interruption less-capacity"},
	{"its member", datastore, calls(modifyGlobal + bigger), groupG, ""},
	{
		"another primary region", datastore, calls("FailoverGlobalReplicationGroup ldgnf-x PrimaryRegion=us-west-2 PrimaryReplicationGroupId=s"),
		datastoreX, "interruption",
	},
	{"a secondary leaves", datastore, calls(disassociate + "us-west-2"), "replicationgroup s us-west-2", "irreversible less-resilience"},
	{"the datastore that it left", datastore, calls(disassociate + "us-west-2"), datastoreX, ""},
}

// place reads "KIND ID [REGION]".
func place(object string) (region, kind, id string) {
	words := append(strings.Fields(object), "us-east-1")
	return words[2], words[0], words[1]
}

func (n networkTest) witness(c witnessCase) {
	n.Helper()
	n.play(after(c.before...)...)
	n.Settle()
	n.Mark()
	n.play(after(c.calls...)...)
	n.Settle()
	happened, err := n.Happened(place(c.object))
	if err != nil || strings.Join(happened.Impacts(), " ") != c.impacts {
		n.Errorf("want %q, got %v and the error %v", c.impacts, happened, err)
	}
	if text := fmt.Sprint(happened); strings.Contains(text, oldSecret) || strings.Contains(text, newSecret) {
		n.Errorf("a reason holds a secret: %s", text)
	}
}

func TestWitness(t *testing.T) {
	for _, c := range witnessCases {
		t.Run(c.name, func(t *testing.T) {
			for _, transition := range []time.Duration{time.Minute, 0} {
				synctest.Test(t, func(t *testing.T) {
					networkTest{t, simulator.New(simulator.Options{Transition: transition})}.witness(c)
				})
			}
		})
	}
}

func TestWitnessSeesAQueueThatScalingReleases(t *testing.T) {
	c := witnessCase{before: calls(create, queue+bigger), calls: calls(increase + "NewReplicaCount=1"), object: groupG}
	under(t, doubt.ScalingKeepsQueue, func(n networkTest) { n.witness(c) })
	c.impacts = "interruption releases-queue"
	under(t, doubt.ScalingReleasesQueue, func(n networkTest) { n.witness(c) })
}

func TestAMarkForgetsAWriteThatIsUnderWay(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.play(after(create, modify+smaller)...)
		n.Mark()
		n.Settle()
		if happened, err := n.Happened(place(groupG)); len(happened) > 0 || err != nil {
			n.Errorf("got %v and the error %v", happened, err)
		}
		for _, unknown := range []string{"replicationgroup h", "group g"} {
			if _, err := n.Happened(place(unknown)); err == nil {
				n.Errorf("no error for %s", unknown)
			}
		}
	})
}
