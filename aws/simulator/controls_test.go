package simulator_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/simulator"
)

const badControl = "Bad Request: "

func (n networkTest) control(method, rest string) string {
	name, body, _ := strings.Cut(rest, " ")
	reply := httptest.NewRecorder()
	n.ServeHTTP(reply, httptest.NewRequestWithContext(n.Context(), method, "/_sim/"+name, strings.NewReader(body)))
	return strings.Replace(http.StatusText(reply.Code), "OK", "ok", 1) + ": " + strings.ReplaceAll(reply.Body.String(), `"`, "")
}

var controlScripts = map[string][]step{
	"bad input is refused and changes nothing": {
		{"CreateReplicationGroup g", ok},
		{"CreateCacheCluster m Engine=memcached", ok},
		{"POST nothing", badControl + "no control"},
		{"GET failover", badControl + "no control"},
		{"POST faults {", badControl + "JSON"},
		{"POST faults {} {}", badControl + "JSON"},
		{`POST faults {"Knd": "drop"}`, badControl + "Knd"},
		{`POST faults {"Nth": "one"}`, badControl + "Nth"},
		{`POST faults {"Kind": "explode"}`, badControl + "explode"},
		{`POST faults {"Status": 200}`, badControl + "400 to 599"},
		{`POST faults {"Count": -2}`, badControl + "count"},
		{`POST faults {"Nth": -1}`, badControl + "nth"},
		{`POST throttle {"Share": 50}`, badControl + "0 to 1"},
		{`POST throttle {"Share": -0.5}`, badControl + "0 to 1"},
		{`POST advance {"Duration": "5"}`, badControl + "missing unit"},
		{`POST advance {"Duration": "-5m"}`, badControl + "duration must be"},
		{`POST advance {"Duration": "2562047h"}`, badControl + "duration must be"},
		{`POST failover {"ID": "g"}`, badControl + "no replica"},
		{`POST failover {"ID": "g", "Region": "us-west-2"}`, badControl + "not found"},
		{`GET objects {"Account": "1234"}`, badControl + "12 digits"},
		{`POST backup {"ID": "m"}`, badControl + "no backups"},
		{"POST maintenance", badControl + "no cache"},
		{`POST patch {"ID": "g", "Version": "8.0.1"}`, badControl + "family redis7"},
		{`POST patch {"ID": "g", "Version": "7.1"}`, badControl + "full version"},
		{"POST omit " + strings.Repeat(" ", 1<<20+1), badControl + "RequestEntityTooLarge"},
		{"DescribeCacheClusters g-001", ok + "EngineVersion:7.1.0"},
		{"GET objects", ok + "[cluster:m,replicationgroup:g]"},
		{`GET objects {"Account": "000000000000"}`, ok + "[]"},
	},
	"faults": {
		{`POST faults {"Action": "DescribeUsers", "Nth": 2, "Code": "Custom", "Message": "no", "Status": 409}`, ok},
		{"DescribeUsers", ok},
		{"DescribeUsers", "Custom: no (409)"},
		{"DescribeUsers", ok},
		{`POST faults {"Kind": "server-error", "Count": -1, "After": true}`, ok},
		{"CreateUser u", "InternalFailure: (500)"},
		{"DELETE faults", ok},
		{"CreateUser u", "UserAlreadyExists: (400)"},
		{"GET calls", ok + "CreateUser | !0123456789abcdef"},
		{"DELETE calls", ok},
		{"GET calls", ok + "[]"},
		{`POST omit {"Element": "AccessString"}`, ok},
		{"DescribeUsers u", ok + "AccessString:null"},
		{`POST deny-listings {"Deny": true}`, ok},
		{"DescribeUsers", "AccessDenied: is not authorized to perform | (403)"},
		{"DescribeUsers u", ok},
		{`POST throttle {"Share": 1}`, ok},
		{"DescribeUsers u", "Throttling: Rate exceeded (400)"},
	},
	"replies that are not the call's own": {
		{`POST faults {"Kind": "web-page", "Status": 404}`, ok},
		{"CreateUser u", "SerializationError: (404)"},
		{`POST faults {"Kind": "cut"}`, ok},
		{"CreateUser u", "SerializationError: (200)"},
		{`POST faults {"Kind": "empty", "After": true}`, ok},
		{"CreateUser u", ok + "UserId:null"},
		{`POST faults {"Kind": "wrong-operation"}`, ok},
		{"DescribeUsers u", ok + "Users:null"},
		{"DescribeUsers u", ok + "UserId:u"},
		{"GET calls", ok + "TookEffect:false,Error:ReplySpoiled,Fault:cut | TookEffect:true,Error:ReplySpoiled,Fault:empty"},
	},
	"a stale read": {
		{`POST faults {"Kind": "stale", "Count": 2}`, ok},
		{"CreateCacheSubnetGroup s", ok},
		{"DescribeCacheSubnetGroups s", ok + "Description:d"},
		{"CreateUser u", ok},
		{"DescribeCacheSubnetGroups s", ok + "Description:d"},
		{"ModifyCacheSubnetGroup s CacheSubnetGroupDescription=new", ok},
		{"DescribeCacheSubnetGroups", ok + "Description:new"},
		{"DescribeCacheSubnetGroups s", ok + "Description:d"},
		{"DescribeCacheSubnetGroups s", ok + "Description:d"},
		{"DescribeCacheSubnetGroups s", ok + "Description:new"},
	},
	"a new object that is not found yet": {
		{"CreateUser same", ok},
		{"CreateCacheSubnetGroup old", ok},
		{"CreateCacheSubnetGroup same", ok},
		{`atOnce POST faults {"Kind": "not-found-yet", "Count": 2}`, ok},
		{atOnce + "DescribeCacheSubnetGroups old", ok},
		{atOnce + "DescribeUsers same", ok},
		{atOnce + "DescribeCacheSubnetGroups same", "CacheSubnetGroupNotFoundFault: (400)"},
		{atOnce + "ListTagsForResource arn:aws:elasticache:us-east-1:123456789012:subnetgroup:same", "CacheSubnetGroupNotFoundFault: "},
		{atOnce + "DescribeCacheSubnetGroups same", ok},
		{`atOnce POST faults {"Kind": "not-found-yet"}`, ok},
		{atOnce + "DescribeCacheSubnetGroups same", ok},
	},
	"a reset": {
		{"CreateReplicationGroup g", ok},
		{`POST reset {"Region": "us-east-1"}`, badControl + "no region"},
		{`POST reset {"Account": "000000000000"}`, ok},
		{"GET objects", ok + "replicationgroup:g"},
		{"CreateGlobalReplicationGroup d PrimaryReplicationGroupId=g", ok},
		{"CreateUser u Region=us-west-2", ok},
		{"CreateReplicationGroup busy", ok},
		{`atOnce POST reset {"Account": "123456789012"}`, ok},
		{atOnce + "CreateReplicationGroup busy NumCacheClusters=2", ok},
		{"DescribeReplicationGroups", ok + "busy-002 | Status:available | !ReplicationGroupId:g"},
		{"DescribeGlobalReplicationGroups", ok + "!-d"},
		{"DescribeUsers Region=us-west-2", ok + "UserId:default | !UserId:u"},
		{`POST faults {"Count": -1}`, ok},
		{`POST throttle {"Share": 1}`, ok},
		{"POST reset", ok},
		{"GET calls", ok + "[]"},
		{"GET objects", ok + "[]"},
		{"CreateReplicationGroup busy", ok},
	},
	"doubts": {
		{"GET doubts", ok + "Name:queued-revert | Consulted:false | !Consulted:true"},
	},
	"what the service does unprompted": {
		{"CreateReplicationGroup g NumCacheClusters=2", ok},
		{`POST failover {"ID": "g"}`, ok},
		{"DeleteCacheCluster g-002", clusterBusy + "serving as primary"},
		{`POST patch {"ID": "g"}`, ok},
		{"DescribeCacheClusters g-001", ok + "EngineVersion:7.1.1"},
		{`POST backup {"ID": "g"}`, ok},
		{atOnce + "DeleteReplicationGroup g", groupBusy},
		{"DescribeSnapshots SnapshotSource=system", ok + "SnapshotName:automatic.g-001-2000- | ReplicationGroupId:null | SnapshotSource:automated"},
		{`POST roll-back-next-resize {"Reason": "too small"}`, ok},
		{"ModifyReplicationGroup g CacheNodeType=cache.t3.micro" + now, ok},
		{"DescribeReplicationGroups g", ok + "cache.m5.large | Status:available"},
		{"DescribeEvents", ok + "too small"},
		{`POST advance {"Duration": "1h"}`, ok},
		{"DescribeEvents", ok + "!too small"},
		{"DescribeEvents Duration=120", ok + "too small"},
		{"DescribeEvents Duration=20161", ipv + "14 days"},
		{"DescribeEvents Duration=2147483647", ipv + "14 days"},
		{`POST fail-next-create {"Reason": "no room"}`, ok},
		{"CreateReplicationGroup h", ok + "Status:creating"},
		{"DescribeReplicationGroups h", ok + "Status:create-failed | !no room"},
		{"DescribeEvents SourceIdentifier=h SourceType=replication-group", ok + "no room"},
		{"DeleteReplicationGroup h", ok},
	},
}

func TestControls(t *testing.T) { play(t, controlScripts) }

func TestTheCallLogKeepsTheLatestCalls(t *testing.T) {
	n := networkTest{t, simulator.New(simulator.Options{MaxCalls: 2})}
	n.play(
		step{"DescribeSnapshots", ok},
		step{"DescribeEvents", ok},
		step{"DescribeUsers", ok},
		step{"GET calls", ok + "!DescribeSnapshots | DescribeEvents | DescribeUsers"},
	)
}

func TestAForeignAccountHasNoControls(t *testing.T) {
	n := networkTest{t, simulator.New(simulator.Options{Account: "210987654321", NetworkSeed: 1, NoControls: true})}
	n.play(
		step{"GET calls", "Not Found: no controls"},
		step{"DescribeCacheSubnetGroups default", ok + ":210987654321: | us-east-1c | !us-east-1b | !vpc-00000000 | !subnet-0000000"},
	)
}
