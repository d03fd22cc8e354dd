package simulator_test

import (
	"strconv"
	"testing"

	"terraform-provider-elasticache/aws/simulator"
)

const (
	memcached = "CreateCacheCluster m Engine=memcached "
	resize    = "ModifyCacheCluster m "
)

var clusterScripts = map[string][]step{
	"create refuses": {
		{"CreateCacheCluster c Engine=valkey", ipv + "CreateReplicationGroup"},
		{"CreateCacheCluster c NumCacheNodes=2", ipv + "must be 1"},
		{"CreateCacheCluster c CacheParameterGroupName=default.redis7.cluster.on", ipc + "Cluster mode should be disabled"},
		{memcached + "NumCacheNodes=61", "NodeQuotaForClusterExceeded: 60"},
		{memcached + "SnapshotRetentionLimit=1", ipc + "snapshotting"},
		{memcached + "EngineVersion=1.6.6" + tls, ipc + "not supported"},
		{memcached + "NumCacheNodes=2 PreferredAvailabilityZones=us-east-1a", ipc + "must equal"},
	},
	"Redis": {
		{"CreateCacheCluster c", ok + "PreferredAvailabilityZone:null | ClientDownloadLandingPage:https"},
		{atOnce + "DescribeCacheClusters c ShowCacheNodeInfo=true", ok + "CacheNodes:null"},
		{atOnce + "DeleteCacheCluster c", clusterBusy + "creating"},
		{"DescribeCacheClusters C", ok + "CacheNodes:null | ConfigurationEndpoint:null"},
		{"DescribeCacheClusters c ShowCacheNodeInfo=true", ok + "Port:6379"},
		{"ModifyCacheCluster c Engine=valkey EngineVersion=7.2", ipc + "replication group first"},
		{"ModifyCacheCluster c", ipc + "No modifications"},
		{"RebootCacheCluster c", ipv + "must be provided"},
		{"RebootCacheCluster c CacheNodeIdsToReboot=0002", ipv + "not in the cluster"},
		{"RebootCacheCluster c CacheNodeIdsToReboot=0001", ok + "rebooting"},
		{"ModifyCacheCluster c CacheNodeType=cache.m5.xlarge" + now, ok + "modifying | !xlarge"},
		{atOnce + create + "PrimaryClusterId=c CacheNodeType=", clusterBusy + "modifying"},
	},
	"members": {
		{create, ok},
		{"DeleteCacheCluster g-001", clusterBusy + "only member of a replication group"},
		{"CreateCacheCluster r ReplicationGroupId=g", ok},
		{modify + "AutomaticFailoverEnabled=true", ok + "[g-001,r]"},
		{"DeleteCacheCluster g-001", clusterBusy + "serving as primary"},
		{"DeleteCacheCluster r", clusterBusy + "only read replica"},
		{increase + "NewReplicaCount=2", ok},
		{modify + "MultiAZEnabled=true", ok},
		{"DeleteCacheCluster r", clusterBusy + "Multi-AZ"},
		{"DescribeCacheClusters", ok + "g-001"},
		{"DescribeCacheClusters ShowCacheClustersNotInReplicationGroups=true", ok + "!g-001"},
	},
	"Memcached 1.4 keeps its node type": {
		{memcached + "EngineVersion=1.4.5", ok},
		{resize + bigger, ipc + "Scaling is not supported"},
		{"ListAllowedNodeTypeModifications CacheClusterId=m", ok + "!cache."},
		{resize + "EngineVersion=1.4.33" + now, ok},
		{resize + "EngineVersion=1.5.10" + now, ok},
		{resize + bigger, ok},
	},
	"Memcached nodes": {
		{memcached + "NumCacheNodes=3 AZMode=cross-az", ok},
		{"DescribeCacheClusters m", ok + "PreferredAvailabilityZone:Multiple | .cfg.use1 | Port:11211"},
		{"CreateSnapshot s CacheClusterId=m", "SnapshotFeatureNotSupportedFault: (400)"},
		{resize + "NumCacheNodes=4 AZMode=single-az", ipc + "single-az"},
		{resize + "NumCacheNodes=4 NewAvailabilityZones=us-east-1a,us-east-1b", ipc + "1 new nodes"},
		{resize + "NumCacheNodes=2", ipv + "must list 1"},
		{resize + "NumCacheNodes=2 CacheNodeIdsToRemove=0009", ipv + "not in the cluster"},
		{resize + "NumCacheNodes=5", ok + "NumCacheNodes:3 | NumCacheNodes:5"},
		{resize + "NumCacheNodes=4", ipc + "cannot be reduced"},
		{resize + "NumCacheNodes=3", ok + "!NumCacheNodes:5"},
		{resize + "NumCacheNodes=2 CacheNodeIdsToRemove=0002" + now, ok + "NumCacheNodes:3"},
		{"DescribeCacheClusters m ShowCacheNodeInfo=true", ok + "CacheNodeId:0003 | !CacheNodeId:0002"},
	},
	"a removal counts the nodes that are pending": {
		{memcached + "NumCacheNodes=3", ok},
		{resize + "NumCacheNodes=5", ok},
		{resize + "NumCacheNodes=2 CacheNodeIdsToRemove=0003", ipv + "must list 3"},
		{resize + "NumCacheNodes=2 CacheNodeIdsToRemove=0003,0004,0005", ok + "CacheNodeIdsToRemove:[0003]"},
		{`POST maintenance {"ID": "m"}`, ok},
		{"DescribeCacheClusters m", ok + "NumCacheNodes:2"},
	},
	"automatic backups go with their cache": {
		{create + "NumNodeGroups=2", ok},
		{"CreateCacheCluster c", ok},
		{`POST backup {"ID": "g"}`, ok},
		{`POST backup {"ID": "c"}`, ok},
		{"DeleteReplicationGroup g FinalSnapshotIdentifier=last", ok},
		{"DescribeSnapshots", ok + "!automatic.g | automatic.c | SnapshotName:last"},
		{"DeleteCacheCluster c", ok},
		{"DescribeSnapshots", ok + "!automatic."},
	},
	"a snapshot fails": {
		{"CreateCacheCluster c", ok},
		{"POST fail-next-snapshot", ok},
		{"CreateSnapshot s CacheClusterId=c", ok + "SnapshotStatus:creating | NodeSnapshots:[{CacheClusterId:null | CacheSize:,"},
		{"DescribeSnapshots s", ok + "SnapshotStatus:failed"},
		{"CreateCacheCluster d SnapshotName=s", "InvalidSnapshotState: failed"},
		{"DeleteSnapshot s", ok},
	},
	"restores": {
		{create + "ClusterMode=enabled", ok},
		{"CreateSnapshot s ReplicationGroupId=g", ok},
		{"CreateReplicationGroup h SnapshotName=s NumCacheClusters=1", ipc + "only with cluster mode enabled"},
		{serverless, ok},
		{"CreateServerlessCacheSnapshot s ServerlessCacheName=c", ok},
		{"CreateReplicationGroup h ServerlessCacheSnapshotName=s", ipc + "MultiAZEnabled"},
		{"CreateReplicationGroup h ServerlessCacheSnapshotName=s MultiAZEnabled=false", ok},
	},
	"snapshots": {
		{create + "CacheNodeType=cache.r6gd.xlarge DataTieringEnabled=true", ok},
		{"CreateSnapshot s", ipc + "exactly one"},
		{"CreateSnapshot s ReplicationGroupId=g", ok + "SnapshotSource:manual"},
		{atOnce + "DeleteSnapshot s", "InvalidSnapshotState: creating"},
		{atOnce + modify + "ReplicationGroupDescription=e", groupBusy + "snapshotting"},
		{"CreateSnapshot s ReplicationGroupId=g", "SnapshotAlreadyExistsFault: (400)"},
		{"DeleteReplicationGroup g FinalSnapshotIdentifier=s", "SnapshotAlreadyExistsFault: (400)"},
		{"DescribeSnapshots SnapshotSource=manual", ipv + "user, system"},
		{"DescribeSnapshots s", ok + "NodeGroupConfiguration:null"},
		{"DescribeSnapshots s ShowNodeGroupConfig=true", ok + "Slots:0-16383"},
		{"CreateReplicationGroup h SnapshotName=s", ipc + "only onto r6gd"},
		{"CreateReplicationGroup h SnapshotName=s CacheNodeType= DataTieringEnabled=true", ok},
		{atOnce + "DeleteSnapshot s", "InvalidSnapshotState: restoring"},
		{"CopySnapshot SourceSnapshotName=s TargetSnapshotName=copy", ok + "SnapshotStatus:creating"},
	},
}

func TestClusters(t *testing.T) { play(t, clusterScripts) }

func TestSnapshotsAreLimitedEachDay(t *testing.T) {
	for _, kind := range []struct {
		cache, snapshot, refusal string
		quota                    int
	}{
		{"CreateCacheCluster c", "CreateSnapshot CacheClusterId=c s", "SnapshotQuotaExceededFault", 20},
		{serverless, "CreateServerlessCacheSnapshot ServerlessCacheName=c s", "ServerlessCacheSnapshotQuotaExceededFault", 24},
	} {
		n := newCacheTest(t, simulator.Quotas{})
		n.play(step{kind.cache, ok})
		for i := range kind.quota {
			n.play(step{kind.snapshot + strconv.Itoa(i), ok})
		}
		n.play(step{kind.snapshot, kind.refusal + ": (400)"}, step{`POST advance {"Duration": "24h"}`, ok}, step{kind.snapshot, ok})
	}
}
