package simulator_test

import "testing"

func parameter(name, value string) string {
	return ` ParameterNameValues=[{"ParameterName":"` + name + `","ParameterValue":"` + value + `"}]`
}

const (
	setParameters   = "ModifyCacheParameterGroup p"
	resetParameters = "ResetCacheParameterGroup p"
	parametersBusy  = "InvalidCacheParameterGroupState: "
)

var settingsScripts = map[string][]step{
	"subnet groups": {
		{"CreateCacheSubnetGroup s CacheSubnetGroupDescription=", ipv + "must be provided"},
		{"CreateCacheSubnetGroup s SubnetIds=subnet-1", ipv + "Some input subnets"},
		{"CreateCacheSubnetGroup s SubnetIds=" + numbered("subnet-%d", 21), "CacheSubnetQuotaExceededFault: 20"},
		{"CreateCacheSubnetGroup s", ok + "VpcId:vpc-00000000 | SupportedNetworkTypes:[ipv4"},
		{"ModifyCacheSubnetGroup s CacheSubnetGroupDescription=d", ipc + "No modifications"},
		{"CreateCacheCluster c CacheSubnetGroupName=s PreferredAvailabilityZone=us-east-1a", ok},
		{"ModifyCacheSubnetGroup s SubnetIds=subnet-0000000b", "SubnetInUse: subnet-0000000a"},
		{"ModifyCacheSubnetGroup s SubnetIds=subnet-0000000a", ok + "!subnet-0000000b"},
		{"DeleteCacheCluster c", ok},
		{atOnce + "DeleteCacheSubnetGroup s", "CacheSubnetGroupInUse: (400)"},
		{"DeleteCacheSubnetGroup s", ok},
		{"DeleteCacheSubnetGroup default", ipv + "default"},
	},
	"parameter groups": {
		{"CreateCacheParameterGroup p CacheParameterGroupFamily=redis6", ipv + "family"},
		{"CreateCacheParameterGroup p", ok},
		{"ModifyCacheParameterGroup default.redis7" + parameter("timeout", "1"), ipv + "default"},
		{"DeleteCacheParameterGroup default.redis7.cluster.on", ipv + "default"},
		{setParameters, ipv + "At least one"},
		{setParameters + " ParameterNameValues=[" + numbered(`{"ParameterName":"simulated-parameter-1%02d","ParameterValue":"1"}`, 21) + "]", ipv + "20"},
		{resetParameters + " ParameterNameValues=[" + numbered(`{"ParameterName":"simulated-parameter-1%02d"}`, 21) + "]", ipv + "20"},
		{setParameters + parameter("nothing", "1"), ipv + "Could not find"},
		{setParameters + parameter("timeout", "soon"), ipv + "allowed values"},
		{setParameters + parameter("maxclients", "1"), ipv + "cannot be modified"},
		{resetParameters + " ResetAllParameters=true" + parameter("timeout", ""), ipc + "either"},
		{setParameters + parameter("notify-keyspace-events", ""), ok},
		{atOnce + resetParameters + " ResetAllParameters=true", parametersBusy + "has pending changes"},
		{"DescribeCacheParameters p Source=user", ok + "ParameterName:notify-keyspace-events,ParameterValue:null"},
		{setParameters + parameter("reserved-memory", "1"), ok},
		{resetParameters + parameter("reserved-memory", ""), ipv + "Parameter reserved-memory doesn't exist"},
		{setParameters + parameter("reserved-memory-percent", "10"), ok},
		{"DescribeCacheParameters p Source=user", ok + "reserved-memory-percent | !ParameterName:reserved-memory,"},
		{resetParameters + parameter("reserved-memory-percent", ""), ok},
		{"CreateCacheCluster c CacheParameterGroupName=p", ok},
		{setParameters + parameter("cluster-enabled", "yes"), ipv + "cannot be modified"},
		{setParameters + parameter("databases", "1"), ok},
		{atOnce + setParameters + parameter("timeout", "1"), parametersBusy + "has pending changes"},
		{"DescribeCacheClusters c", ok + "CacheNodeIdsToReboot:[0001] | pending-reboot"},
		{"DeleteCacheParameterGroup p", parametersBusy + "still members"},
		{"CreateCacheParameterGroup p Region=us-gov-west-1", ok + "arn:aws-us-gov:"},
		{resetParameters + " Region=us-gov-west-1" + parameter("reserved-memory", ""), "InternalFailure: (500)"},
	},
	"parameters with rules of their own": {
		{"CreateCacheParameterGroup old CacheParameterGroupFamily=redis2.8", ok},
		{"ModifyCacheParameterGroup old" + parameter("appendonly", "yes"), ok},
		{"CreateCacheParameterGroup p", ok},
		{setParameters + parameter("appendonly", "yes"), ipv + "cannot be modified"},
		{setParameters + parameter("reserved-memory", "0"), ok},
		{setParameters + parameter("reserved-memory-percent", "25"), ok},
		{"DescribeCacheParameters p Source=user", ok + "ParameterName:reserved-memory-percent | MinimumEngineVersion:7.0.7"},
		{setParameters + parameter("databases", "32"), ok},
		{create, ok},
		{modify + "CacheParameterGroupName=p", ipv + "databases has a different value"},
	},
	"users": {
		{"CreateUser u Passwords=short", ipv + "16 to 128"},
		{"CreateUser u Passwords=0123456789abcde@", ipv + "none of"},
		{"CreateUser u Passwords=" + numbered("0123456789abcde%d", 3), ipv + "at most 2"},
		{"CreateUser u Passwords=", ipc + "needs passwords"},
		{`CreateUser u Passwords= AuthenticationMode={"Type":"iam"}`, ipc + "must be same"},
		{`CreateUser u Passwords= AuthenticationMode={"Type":"no-password"}`, ipv + "no-password-required"},
		{"CreateUser u Passwords= NoPasswordRequired=true Engine=valkey", ipc + "No-password-required is not allowed"},
		{"CreateUser u AccessString=on%20>hunter2", ipv + "Passwords | !hunter2"},
		{"CreateUser u AccessString=reset", ipv + "reset"},
		{"CreateUser u Engine=REDIS AccessString=on%20~app:*%20+@read", ok + "on ~app:* -@all +@read | Engine:redis | PasswordCount:1 | !0123456789abcdef"},
		{`ModifyUser u AccessString=~* AuthenticationMode={"Type":"no-password-required"}`, ok + "Status:modifying | AccessString:off ~*"},
		{atOnce + "ModifyUser u AccessString=on", "InvalidUserState: Only active users can be modified"},
		{"DescribeUsers u", ok + "AccessString:off ~* | Type:no-password}"},
		{"ModifyUser default AccessString=off", ipv + "default user"},
		{"DeleteUser default", ipv + "default user"},
	},
	"user groups": {
		{"CreateUser u", ok},
		{"CreateUser twin", ok},
		{"CreateUser d UserName=default", ok},
		{"CreateUser v UserName=Default Engine=valkey", ok},
		{"CreateUserGroup ug UserIds=u", "DefaultUserRequired: (400)"},
		{"CreateUserGroup ug UserIds=default,u,twin", "DuplicateUserName: (400)"},
		{"CreateUserGroup ug UserIds=default,v", ipc + "engine Valkey"},
		{"CreateUserGroup ug Engine=valkey", ipc + "no password"},
		{"CreateUserGroup empty Engine=valkey UserIds=", ok},
		{"CreateUserGroup ug", ok},
		{"ModifyUserGroup ug UserIdsToRemove=default", "DefaultUserRequired: (400)"},
		{"ModifyUserGroup ug UserIdsToAdd=nobody", "UserNotFound: (404)"},
		{"ModifyUserGroup ug UserIdsToAdd=default", ipc + "already a member"},
		{"ModifyUserGroup ug UserIdsToAdd=u,u", ipv + "more than once"},
		{"ModifyUserGroup ug UserIdsToAdd=u UserIdsToRemove=twin", ipv + "not a member"},
		{"ModifyUserGroup ug UserIdsToAdd=d,u UserIdsToRemove=default", ok + "UserIds:[default] | UserIdsToAdd:[d,u]"},
		{atOnce + "ModifyUserGroup ug UserIdsToAdd=twin", "InvalidUserGroupState: modifying"},
		{"DeleteUser d", "DefaultUserAssociatedToUserGroup: (400)"},
		{create + "UserGroupIds=ug" + tls, ok},
		{"DeleteUser u", ok},
		{atOnce + describe, ok + "Status:modifying"},
		{"DescribeUserGroups ug", ok + "UserIds:[d]"},
	},
}

func TestSettings(t *testing.T) { play(t, settingsScripts) }
