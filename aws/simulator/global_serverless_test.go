package simulator_test

import "testing"

const (
	secondary    = "CreateReplicationGroup s GlobalReplicationGroupId=ldgnf-x CacheNodeType= Region="
	modifyGlobal = "ModifyGlobalReplicationGroup ldgnf-x" + now + " "
	disassociate = "DisassociateGlobalReplicationGroup ldgnf-x ReplicationGroupId=s ReplicationGroupRegion="
	deleteGlobal = "DeleteGlobalReplicationGroup ldgnf-x RetainPrimaryReplicationGroup=true"
	globalBusy   = "InvalidGlobalReplicationGroupState: "

	serverless       = "CreateServerlessCache c "
	modifyServerless = "ModifyServerlessCache c "
)

var globalScripts = map[string][]step{
	"unfit primaries": {
		{create + "CacheNodeType=cache.t3.micro", ok},
		{"CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g", ipv + "node type"},
		{"CreateReplicationGroup old EngineVersion=5.0.5", ok},
		{"CreateGlobalReplicationGroup x PrimaryReplicationGroupId=old", ipv + "5.0.6"},
	},
	"from creation to teardown": {
		{create + "EngineVersion=6.0 NumNodeGroups=2", ok},
		{"CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g", ok + "arn:aws:elasticache::123456789012:globalreplicationgroup:ldgnf-x"},
		{"CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g", "GlobalReplicationGroupAlreadyExistsFault: (400)"},
		{"DescribeGlobalReplicationGroups ldgnf-x Region=eu-west-1", ok + "Status:primary-only | Members:null | Description: ,"},
		{"DescribeCacheClusters g-0001-001", ok + "global-datastore- | AutoMinorVersionUpgrade:false"},
		{secondary + "us-east-1", ipv + "already has a member"},
		{secondary + "us-west-2 Engine=redis", ipc + "Cannot use the given parameters"},
		{secondary + "us-west-2 TransitEncryptionEnabled=false", ipc + "Cannot use the given parameters"},
		{secondary + "us-west-2", ok},
		{lagging + "DescribeReplicationGroups s Region=us-west-2", ok + "Status:available | SECONDARY"},
		{atOnce + modifyGlobal + "GlobalReplicationGroupDescription=e", globalBusy + "modifying"},
		{secondary + "us-west-1", ok},
		{secondary + "eu-west-1", ipv + "at most two"},
		{modify + "CacheNodeType=cache.m5.xlarge", ipv + "is part of a global cluster"},
		{reshard + "NodeGroupCount=3", ipv + "is part of a global cluster"},
		{"DeleteReplicationGroup g", groupBusy + "global"},
		{modifyGlobal + "CacheNodeType=cache.m5.xlarge ApplyImmediately=false", ipv + "ApplyImmediately"},
		{modifyGlobal + "CacheNodeType=cache.m5.xlarge EngineVersion=6.2", ipc + "only one modification"},
		{modifyGlobal + "EngineVersion=7.1", ipc + "parameter group is required"},
		{modifyGlobal + "EngineVersion=6.2 CacheParameterGroupName=default.redis6.x.cluster.on", ipc + "not allowed otherwise"},
		{modifyGlobal + "CacheNodeType=cache.m5.xlarge", ok + "!xlarge"},
		{"DecreaseNodeGroupsInGlobalReplicationGroup ldgnf-x NodeGroupCount=1" + now, ipc + "exactly one"},
		{"DecreaseNodeGroupsInGlobalReplicationGroup ldgnf-x NodeGroupCount=1 GlobalNodeGroupsToRetain=ldgnf-x-0002" + now, ok},
		{"IncreaseNodeGroupsInGlobalReplicationGroup ldgnf-x NodeGroupCount=2" + now, ok},
		{deleteGlobal, globalBusy + "secondary"},
		{disassociate + "us-west-2", ok},
		{disassociate + "us-west-2", ipv + "is not associated with Global Replication Group"},
		{"FailoverGlobalReplicationGroup ldgnf-x PrimaryRegion=us-east-1 PrimaryReplicationGroupId=g", ipv + "is the primary"},
		{disassociate + "us-west-1", ok},
		{deleteGlobal + " RetainPrimaryReplicationGroup=false", ipv + "must be true"},
		{deleteGlobal, ok},
		{"DeleteReplicationGroup g", ok},
		{"GET objects", ok + "[parametergroup:global-datastore-"},
	},
}

var serverlessScripts = map[string][]step{
	"create refuses": {
		{serverless + "Engine=", ipv + "engine"},
		{serverless + "MajorEngineVersion=7.1", ipv + "major version"},
		{serverless + "SubnetIds=subnet-0000000a", ipv + "between 2 and 3"},
		{serverless + "SnapshotRetentionLimit=36", ipv + "35"},
		{serverless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":999}}`, ipv + "1000 and 15000000"},
		{serverless + `CacheUsageLimits={"DataStorage":{"Maximum":1,"Unit":"TB"}}`, ipv + "GB"},
		{serverless + "ConnectionType=public", ipc + "Valkey 9"},
		{serverless + "Integrations.member.1.IntegrationType=dynamodb", ipc + "Valkey 9"},
		{serverless + "Engine=valkey MajorEngineVersion=9 Integrations.member.1.IntegrationType=s3", ipv + "dynamodb"},
		{"CreateUserGroup ug", ok},
		{serverless + "Engine=memcached UserGroupId=ug", ipc + "User groups"},
	},
	"a public cache needs IAM": {
		{`CreateUser app Passwords= AuthenticationMode={"Type":"iam"}`, ok},
		{"CreateUser other UserName=other", ok},
		{"CreateUserGroup iam Engine=valkey UserIds=app", ok},
		{"CreateUserGroup mixed Engine=valkey UserIds=app,other", ok},
		{serverless + "Engine=valkey ConnectionType=public", ipc + "IAM"},
		{serverless + "Engine=valkey ConnectionType=public UserGroupId=mixed", ipc + "IAM"},
		{serverless + "Engine=valkey ConnectionType=public UserGroupId=iam", ok},
		{modifyServerless + "RemoveUserGroup=true", ipc + "IAM"},
		{"ModifyUserGroup iam UserIdsToAdd=other", ipc + "IAM"},
		{"ModifyUser app Passwords=0123456789abcdef", ipc + "IAM"},
	},
	"versions, and the engine of its user group": {
		{"CreateUser d UserName=default", ok},
		{"CreateUserGroup ug UserIds=d", ok},
		{serverless + "UserGroupId=ug", ok + "FullEngineVersion:7.1,"},
		{"ModifyUserGroup ug Engine=valkey", ipv + "engine"},
		{modifyServerless + "Engine=valkey MajorEngineVersion=8", ok},
		{"ModifyUserGroup ug Engine=valkey", ok},
		{`POST patch {"ID": "c"}`, ok},
		{"DescribeServerlessCaches c", ok + "FullEngineVersion:8.3, | MajorEngineVersion:8, | Port:6380"},
	},
	"from creation to deletion": {
		{serverless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":1000}}`, ok + "Status:creating | Description: , | [sg-00000000]"},
		{atOnce + modifyServerless + "Description=e", "InvalidServerlessCacheStateFault: creating"},
		{modifyServerless + "Description=e SnapshotRetentionLimit=0", ipc + "only support modifying one field per request"},
		{modifyServerless + "CacheUsageLimits={}", ipc + "No modifications were requested"},
		{modifyServerless + "Engine=valkey", ipc + "MajorEngineVersion"},
		{modifyServerless + "SubnetIds.SubnetId.1=subnet-0000000a", "UnknownParameter: SubnetIds"},
		{modifyServerless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":0}}`, ok + "Maximum:1000"},
		{modifyServerless + "Engine=valkey MajorEngineVersion=8", ok + "Engine:redis | CacheUsageLimits:null | .serverless.use1"},
		{modifyServerless + "MajorEngineVersion=7", ipc + "Cannot modify"},
		{"CreateServerlessCacheSnapshot s ServerlessCacheName=c", ok},
		{atOnce + "DeleteServerlessCacheSnapshot s", "InvalidServerlessCacheSnapshotStateFault: creating"},
		{"DeleteServerlessCache c FinalSnapshotName=s", "ServerlessCacheSnapshotAlreadyExistsFault: (400)"},
		{"DeleteServerlessCache c FinalSnapshotName=last", ok},
		{"GET objects", ok + "[serverlesscachesnapshot:last,serverlesscachesnapshot:s]"},
	},
}

func TestGlobalGroups(t *testing.T)     { play(t, globalScripts) }
func TestServerlessCaches(t *testing.T) { play(t, serverlessScripts) }
