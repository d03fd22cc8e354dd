package simulator_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	testFailover = "TestFailover g NodeGroupId=0001"
	aroundC      = create + "PrimaryClusterId=c CacheNodeType= "
	allowedTypes = "ListAllowedNodeTypeModifications g"
)

var operationScripts = map[string][]step{
	"allowed values": {
		{"CreateCacheParameterGroup p", ok},
		{setParameters + parameter("timeout", "0"), ok},
		{setParameters + parameter("repl-backlog-size", "16383"), ipv + "16384-"},
		{setParameters + parameter("repl-backlog-size", "16384"), ok},
		{setParameters + parameter("timeout", "20.5"), ipv},
		{setParameters + parameter("list-max-listpack-size", "-5"), ok},
		{setParameters + parameter("list-max-listpack-size", "0"), ipv},
		{setParameters + parameter("slowlog-log-slower-than", "-1"), ok},
		{setParameters + parameter("rename-commands", "flushall%20blocked"), ok},
		{setParameters + parameter("hash-max-ziplist-entries", "1"), ipv + "Could not find"},
		{"CreateCacheParameterGroup m CacheParameterGroupFamily=memcached1.6", ok},
		{"ModifyCacheParameterGroup m" + parameter("chunk_size_growth_factor", "1.5"), ok},
		{"ModifyCacheParameterGroup m" + parameter("chunk_size_growth_factor", "1"), ipv},
	},
	"each node waits for its own reboot": {
		{"CreateCacheParameterGroup p CacheParameterGroupFamily=memcached1.6", ok},
		{memcached + "NumCacheNodes=2 CacheParameterGroupName=p", ok},
		{setParameters + parameter("chunk_size", "24"), ok},
		{"DescribeCacheClusters m", ok + "CacheNodeIdsToReboot:[0001,0002]"},
		{"RebootCacheCluster m" + rebootNode, ok},
		{"DescribeCacheClusters m ShowCacheNodeInfo=true", ok + "ToReboot:[0002] | ApplyStatus:pending-reboot | GroupStatus:in-sync"},
		{"RebootCacheCluster m CacheNodeIdsToReboot=0002", ok},
		{"DescribeCacheClusters m ShowCacheNodeInfo=true", ok + "!pending-reboot"},
		{"DescribeEvents", ok + "Cache node 0002 restarted"},
		{resize + "CacheParameterGroupName=default.memcached1.6" + now, ok},
		{"DescribeCacheClusters m", ok + "pending-reboot"},
	},
	"the events of a test of failover": {
		{create + "NumNodeGroups=2 ReplicasPerNodeGroup=1", ok},
		{"TestFailover g NodeGroupId=0003", "NodeGroupNotFoundFault: (404)"},
		{testFailover, ok},
		{atOnce + "DescribeEvents", ok + "Test Failover API called for node group 0001 | !completed"},
		{lagging + "DescribeEvents SourceIdentifier=g SourceType=replication-group", ok + "g-0001-001 to replica node g-0001-002 completed"},
		{atOnce + "DescribeEvents SourceIdentifier=g-0001-001 SourceType=cache-cluster", ok + "completed | Recovering | !Finished"},
		{atOnce + "TestFailover g NodeGroupId=0002", clusterBusy},
		{"DescribeEvents SourceIdentifier=g-0001-001 SourceType=cache-cluster", ok + "Finished recovery for cache nodes 0001"},
		{"TestFailover g NodeGroupId=0002", ok},
	},
	"a group around a cluster": {
		{aroundC, "CacheClusterNotFound: (404)"},
		{memcached, ok},
		{aroundC + "PrimaryClusterId=m", ipv + "redis or valkey"},
		{"CreateCacheCluster c EngineVersion=7.0", ok},
		{aroundC + tls, ipc + "from its primary cluster"},
		{aroundC + "AtRestEncryptionEnabled=true", ipc + "from its primary cluster"},
		{aroundC + "EngineVersion=7.1", ipc + "from its primary cluster"},
		{aroundC + "NumNodeGroups=2", ipc + "one node group"},
		{aroundC + failover + tag("team", "a"), ok + "MemberClusters:[c,g-001]"},
		{"DescribeCacheClusters g-001", ok + "EngineVersion:7.0.7"},
		{"ListTagsForResource" + arn + "cluster:c", ok + "team"},
		{"CreateReplicationGroup h PrimaryClusterId=c", clusterBusy + "already a member"},
		{preferTLS, ok},
		{modify + "Engine=valkey EngineVersion=7.2", ok},
		{"DescribeCacheClusters c", ok + "Engine:valkey | TransitEncryptionEnabled:true"},
	},
	"allowed node types": {
		{create + smaller, ok},
		{allowedTypes, ok + "ScaleDownModifications:null | cache.t2.micro | !cache.t3.micro | !cache.t1. | !r6gd"},
		{modify + "CacheNodeType=cache.t1.micro", ipc + "Cannot scale"},
		{modify + bigger, ok},
		{"CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g", ok},
		{allowedTypes, ok + "ScaleDownModifications:[cache.c7gn.large | !cache.t3."},
	},
}

func TestOperations(t *testing.T) { play(t, operationScripts) }

var operationDoubts = []doubtCase{
	{after(create+failover, testFailover), readings{
		doubt.FailoverTestShows: {{atOnce + describe, ok + "Status:modifying"}},
		doubt.FailoverTestHidden: {
			{atOnce + describe, ok + "!modifying"},
			{lagging + testFailover, groupBusy + "still replacing"},
			{testFailover, ok},
			{atOnce + deleteGroup, ok},
			{"GET objects", ok + "[]"},
		},
	}},
	{after("CreateCacheCluster c"), answers(aroundC+"AtRestEncryptionEnabled=true"+tls, wants{
		doubt.SurplusRefused: ipc,
		doubt.SurplusIgnored: ok + "AtRestEncryptionEnabled:false | TransitEncryptionEnabled:false",
	})},
}

func TestFailoverIsTestedFifteenTimesADay(t *testing.T) {
	under(t, doubt.FailoverTestShows, func(n networkTest) {
		n.play(after(create + failover)...)
		n.play(after(slices.Repeat(calls(testFailover), 15)...)...)
		n.play(step{testFailover, "APICallRateForCustomerExceeded: (400)"})
		n.play(after(`POST advance {"Duration": "23h"}`, testFailover)...)
	})
}

func TestAWithheldNodeTypeIsOnlyForNewCaches(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.Region("us-east-1").WithholdNodeType("cache.m5.xlarge")
		n.play(
			step{create, ok},
			step{allowedTypes, ok + "cache.m5.2xlarge | !cache.m5.xlarge"},
			step{modify + bigger, ipc + "Cannot scale"},
			step{"CreateReplicationGroup h " + bigger, ok},
		)
	})
}

func TestEachFamilyHasItsOwnParameters(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		describe := func(family, name string) (found string) {
			in := &elasticache.DescribeEngineDefaultParametersInput{CacheParameterGroupFamily: &family}
			visit := func(page *elasticache.DescribeEngineDefaultParametersOutput, _ bool) bool {
				for _, p := range page.EngineDefaults.Parameters {
					if *p.ParameterName == name {
						found = fmt.Sprint(*p.DataType, " ", aws.StringValue(p.AllowedValues), " ", *p.ChangeType, " ",
							*p.MinimumEngineVersion, " ", *p.IsModifiable)
					}
				}
				return true
			}
			n.want("")(nil, elasticache.New(n).DescribeEngineDefaultParametersPages(in, visit))
			return found
		}
		for _, c := range [][3]string{
			{"redis2.8", "appendonly", "string yes,no immediate 2.8.6 true"},
			{"redis2.8", "close-on-slave-write", "string yes,no immediate 2.8.23 true"},
			{"redis2.8", "cluster-enabled", ""},
			{"redis5.0", "close-on-slave-write", ""},
			{"redis6.x", "hash-max-ziplist-value", "integer 0- immediate 6.0.5 true"},
			{"redis6.x", "latency-tracking", ""},
			{"redis7", "appendonly", "string yes,no immediate 7.0.7 false"},
			{"valkey9", "activerehashing", "string yes,no requires-reboot 9.0.0 true"},
			{"valkey9", "simulated-parameter-250", "integer 0- immediate 9.0.0 true"},
			{"memcached1.4", "idle_timeout", "integer 0-86400 requires-reboot 1.4.33 true"},
			{"memcached1.4", "no_modern", ""},
		} {
			if got := describe(c[0], c[1]); got != c[2] {
				n.Errorf("%s of %s is %q, want %q", c[1], c[0], got, c[2])
			}
		}
	})
}
