package simulator_test

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	backup = `POST backup {"ID": "g"}`
	// backupName is that of a backup which starts after three settlings, on the clock of synctest.
	backupName       = "automatic.g-001-2000-01-01-00-15"
	backupServerless = `POST backup {"ID": "c"}`
	copyBackup       = "CopySnapshot TargetSnapshotName=copy SourceSnapshotName=" + backupName
	deleteGroup      = "DeleteReplicationGroup g "
	deleteAndSave    = deleteGroup + "FinalSnapshotIdentifier=s"

	snapshotServerless = "CreateServerlessCacheSnapshot s ServerlessCacheName=c"
	toNodes            = "CreateReplicationGroup h ServerlessCacheSnapshotName=s MultiAZEnabled=false "
	restoreARN         = "CreateServerlessCache d SnapshotArnsToRestore=arn:aws:elasticache:us-east-1:123456789012:"
	toServerless       = restoreARN + "snapshot:s "
	restoreServerless  = restoreARN + "serverlesscachesnapshot:s "
)

// write settles, and writes to a cache.
func (n networkTest) write(cache string) simulator.Data {
	n.Helper()
	n.Settle()
	data, err := n.Write(place(cache))
	if err != nil {
		n.Fatal(err)
	}
	return data
}

// wantHolders takes the ids of all that hold some data.
func (n networkTest) wantHolders(data simulator.Data, want string) {
	n.Helper()
	var ids []string
	for _, h := range n.Holders(data) {
		ids = append(ids, h.ID)
		if n.Data(h.Region, h.Kind, h.ID) != data {
			n.Errorf("%v holds other data", h)
		}
	}
	if got := strings.Join(ids, " "); got != want {
		n.Errorf("the holders are %q, want %q", got, want)
	}
}

func TestDataFollowsSnapshots(t *testing.T) {
	const clusterC = "cluster c"
	standalone, failSnapshot := calls("CreateCacheCluster c"), "POST fail-next-snapshot"
	for _, c := range []struct {
		name    string
		before  []string
		cache   string
		calls   []string
		holders string
	}{
		{"another cache", oneNode, groupG, calls("CreateReplicationGroup h"), "g"},
		{"changes in place", twoNodes, groupG, calls(modify+bigger, modify+"PrimaryClusterId=g-002"), "g"},
		{"a delete", oneNode, groupG, calls(backup, deleteGroup), ""},
		{"a backup", oneNode, groupG, calls(backup), "g " + backupName},
		{"its copy", oneNode, groupG, calls(backup, copyBackup, deleteGroup, create+"SnapshotName=copy"), "g copy"},
		{"a final snapshot", oneNode, groupG, calls(deleteAndSave, restore+"AtRestEncryptionEnabled=true NumNodeGroups=3"), "h s"},
		{"one that fails", oneNode, groupG, calls(failSnapshot, deleteAndSave), ""},
		{"a copy that fails", oneNode, groupG, calls(backup, failSnapshot, copyBackup, deleteGroup), ""},
		{"into a cluster", oneNode, groupG, calls(snapshotGroup, "CreateCacheCluster c SnapshotName=s"), "c g s"},
		{"into serverless", oneNode, groupG, calls(snapshotGroup, toServerless), "g d s"},
		{"out of serverless", calls(serverless), serverlessC, calls("DeleteServerlessCache c FinalSnapshotName=s", toNodes), "h s"},
		{"a serverless copy", calls(serverless), serverlessC, calls(
			backupServerless,
			"CopyServerlessCacheSnapshot SourceServerlessCacheSnapshotName=automatic.c-2000-01-01-00-15 TargetServerlessCacheSnapshotName=s",
			"DeleteServerlessCache c", restoreServerless,
		), "d s"},
		{"a cluster's final snapshot", standalone, clusterC, calls("DeleteCacheCluster c FinalSnapshotIdentifier=s", restore), "h s"},
		{"a cluster becomes a primary", standalone, clusterC, calls(create + "PrimaryClusterId=c NumCacheClusters=2"), "g"},
		{"a primary is retained", twoNodes, groupG, calls(deleteGroup + "RetainPrimaryCluster=true"), "g-001"},
		{"a new secondary", oneNode, groupG, datastore[1:], "g s"},
		{"a secondary that leaves", datastore, groupG, calls(disassociate+"us-west-2", deleteGlobal, deleteGroup), "s"},
		{"Memcached is resized", calls(memcached), clusterM, calls(resize + bigger + now), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			under(t, doubt.NewFound, func(n networkTest) {
				n.play(after(c.before...)...)
				data := n.write(c.cache)
				n.play(after(c.calls...)...)
				n.Settle()
				n.wantHolders(data, c.holders)
			})
		})
	}
}

func TestASnapshotLacksLaterWrites(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.play(after(create)...)
		stale := n.write(groupG)
		n.play(after(snapshotGroup)...)
		fresh := n.write("cluster g-001")
		n.play(after(restore)...)
		n.Settle()
		n.wantHolders(stale, "h s")
		n.wantHolders(fresh, "g")
	})
}

func TestOnlyWhatWillLastHoldsData(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.play(after(create)...)
		data := n.write(groupG)
		n.play(after(backup, deleteAndSave)...)
		n.wantHolders(data, "s")

		n.Region("us-east-1").FailNextRestore("too big")
		n.play(after("CreateReplicationGroup plain", restore)...)
		n.wantHolders(data, "s")
		n.play(
			step{"DescribeReplicationGroups plain", ok + "Status:available"},
			step{"DescribeReplicationGroups h", ok + "Status:create-failed"},
			step{"DescribeEvents", ok + "too big"},
		)
		n.wantHolders(data, "s")

		n.Region("us-east-1").FailNextRestore("")
		n.play(
			step{"CreateCacheCluster c SnapshotName=s", ok},
			step{"DeleteCacheCluster c FinalSnapshotIdentifier=empty", clusterBusy + "restore-failed"},
			step{"DeleteSnapshot s", ok},
		)
		n.wantHolders(data, "")
		n.wantHolders(simulator.NoData, "")
	})
}

func TestOnlyACacheThatTakesWritesIsWrittenTo(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.play(after(datastore...)...)
		n.play(after(snapshotGroup, memcached)...)
		for _, object := range []string{"replicationgroup s us-west-2", "snapshot s", clusterM, "cluster absent", "user default"} {
			if _, err := n.Write(place(object)); err == nil {
				n.Errorf("%s took a write", object)
			}
		}
	})
}

var restoreScripts = map[string][]step{
	"a node that takes no snapshots": {
		{create + "CacheNodeType=cache.t1.micro", ok},
		{snapshotGroup, "SnapshotFeatureNotSupportedFault: (400)"},
		{deleteAndSave, "SnapshotFeatureNotSupportedFault: (400)"},
		{describe, ok + "Status:available"},
	},
	"the tags of copies": {
		{create + tag("team", "a"), ok},
		{describe, ok + "Status:available"},
		{backup, ok},
		{copyBackup + tag("own", ""), ok},
		{atOnce + "CreateReplicationGroup h SnapshotName=copy", "InvalidSnapshotState: creating"},
		{"CopySnapshot SourceSnapshotName=copy TargetSnapshotName=second", ok + "SnapshotSource:manual"},
		{"ListTagsForResource" + arn + "snapshot:second", ok + "own | !team"},
		{deleteAndSave, ok},
		{"ListTagsForResource" + arn + "snapshot:s", ok + "team"},
	},
	"into a serverless cache": {
		{create + "CacheNodeType=cache.r6gd.xlarge DataTieringEnabled=true", ok},
		{deleteAndSave, ok},
		{toServerless, ipc + "r6gd"},
		{"DeleteSnapshot s", ok},
		{valkey, ok},
		{snapshotGroup, ok},
		{atOnce + toServerless + "Engine=valkey", ipv + "not available"},
		{toServerless + "Engine=memcached", ipc + "cannot be restored into memcached"},
		{toServerless + "Engine=valkey MajorEngineVersion=8", ipc + "Cannot restore"},
		{restoreARN + "user:default", ipv + "not a snapshot"},
		{toServerless + "Engine=valkey", ok},
		{atOnce + "DeleteSnapshot s", "InvalidSnapshotState: restoring"},
	},
	"out of a serverless cache": {
		{toNodes, "ServerlessCacheSnapshotNotFoundFault: (404)"},
		{serverless, ok},
		{snapshotServerless, ok},
		{atOnce + toNodes, "InvalidServerlessCacheSnapshotStateFault: creating"},
		{toNodes + "EngineVersion=6.2", ipc + "Cannot restore"},
		{toNodes + "SnapshotArns=arn:aws:s3:::b/f", ipc + "only one"},
		{"CreateCacheCluster c", ok},
		{toNodes + "PrimaryClusterId=c", ipc + "built around a cluster"},
		{"DeleteServerlessCacheSnapshot s", ok},
		{"CreateServerlessCache m Engine=memcached", ok},
		{"DeleteServerlessCache m FinalSnapshotName=s", ok},
		{toNodes, ipc + "memcached cannot be restored"},
	},
}

func TestRestores(t *testing.T) { play(t, restoreScripts) }

var restoreDoubts = []doubtCase{
	eitherWay(after(create+"AtRestEncryptionEnabled=true", snapshotGroup), restore,
		doubt.DecryptingRestoreRefused, ipc, doubt.DecryptingRestoreWorks),
	eitherWay(after(serverless, snapshotServerless), toNodes, doubt.ServerlessNeedsClusterMode, ipc, doubt.ServerlessFitsAnyGroup),
	{after(serverless, snapshotServerless, restoreServerless), readings{
		doubt.ServerlessSourceFree: {{atOnce + "DeleteServerlessCacheSnapshot s", ok}, {"DescribeServerlessCaches d", ok + "create-failed"}},
		doubt.ServerlessSourceHeld: {{atOnce + "DeleteServerlessCacheSnapshot s", "InvalidServerlessCacheSnapshotStateFault: restoring"}},
	}},
	{after(create, deleteAndSave), readings{
		doubt.FinalSnapshotInTime: {{lagging + restore, ok}},
		doubt.FinalSnapshotLate: {
			{lagging + describe, "ReplicationGroupNotFoundFault: "},
			{atOnce + restore, "InvalidSnapshotState: creating"},
			{restore, ok},
		},
	}},
	{append(after(create, "POST fail-next-snapshot", deleteAndSave), step{"DescribeSnapshots s", ok + "failed"}), readings{
		doubt.DeletedAnyway:   {{describe, "ReplicationGroupNotFoundFault: "}},
		doubt.DeleteAbandoned: {{describe, ok + "Status:available"}, {"DescribeEvents", ok + "final snapshot"}},
	}},
	{after(create, serverless, backup, backupServerless, "DeleteServerlessCache c", copyBackup, atOnce+deleteGroup), readings{
		doubt.BackupsGoLast:         {{"DescribeSnapshots", ok + "!failed | !automatic."}, {"DescribeServerlessCacheSnapshots", ok + "!automatic."}},
		doubt.BackupsGoFirst:        {{atOnce + "DescribeSnapshots", ok + "!automatic."}, {"DescribeSnapshots copy", ok + "failed"}},
		doubt.ServerlessBackupsStay: {{"DescribeServerlessCacheSnapshots", ok + "automatic.c"}},
	}},
}
