package simulator_test

import (
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// afterCreate reads a new object three times: twice at once, and again three seconds on.
func afterCreate(create, read, missing, found string) doubtCase {
	return doubtCase{[]step{{create, ok}}, readings{
		doubt.NewFound:          threeReads(read, found, found, found),
		doubt.NewMissingOnce:    threeReads(read, missing, found, found),
		doubt.NewMissingBriefly: threeReads(read, missing, missing, found),
	}}
}

func afterChange(create, change, read, fragment string) doubtCase {
	stale, fresh := ok+"!"+fragment, ok+fragment
	return doubtCase{[]step{{create, ok}, {change, ok}}, readings{
		doubt.ChangeFresh:        threeReads(read, fresh, fresh, fresh),
		doubt.ChangeStaleOnce:    threeReads(read, stale, fresh, fresh),
		doubt.ChangeStaleBriefly: threeReads(read, stale, stale, fresh),
	}}
}

func threeReads(read, first, second, later string) []step {
	return []step{
		{atOnce + read, first},
		{atOnce + read, second},
		{atOnce + `POST advance {"Duration": "3s"}`, ok},
		{atOnce + read, later},
	}
}

const (
	deleteSubnets    = "DeleteCacheSubnetGroup s"
	deleteParameters = "DeleteCacheParameterGroup p"
)

var consistencyDoubts = []doubtCase{
	afterCreate(create, describe, "ReplicationGroupNotFoundFault: (404)", ok),
	afterCreate(create, "DescribeReplicationGroups", ok+"!creating", ok+"creating"),
	afterCreate(memcached, "DescribeCacheClusters m", "CacheClusterNotFound: (404)", ok),
	afterCreate(serverless, "DescribeServerlessCaches c", "ServerlessCacheNotFoundFault: (404)", ok),
	afterCreate("CreateCacheSubnetGroup s", "DescribeCacheSubnetGroups s", "CacheSubnetGroupNotFoundFault: (400)", ok),
	afterCreate("CreateCacheParameterGroup p", "DescribeCacheParameters p", "CacheParameterGroupNotFound: (404)", ok),
	afterCreate("CreateUser u", "ListTagsForResource"+arn+"user:u", "UserNotFound: (404)", ok),
	afterCreate("CreateUserGroup ug", "DescribeUserGroups ug", "UserGroupNotFound: (404)", ok),
	afterChange("CreateCacheSubnetGroup s", "ModifyCacheSubnetGroup s CacheSubnetGroupDescription=new", "DescribeCacheSubnetGroups s", "new"),
	afterChange("CreateCacheParameterGroup p", setParameters+parameter("timeout", "7"), "DescribeCacheParameters p Source=user", "timeout"),
	afterChange("CreateUser u", "AddTagsToResource"+arn+"user:u"+tag("team", ""), "ListTagsForResource"+arn+"user:u", "team"),
	{after(create), answers(atOnce+create, wants{
		doubt.RepeatExists:     "ReplicationGroupAlreadyExists: (400)",
		doubt.RepeatWrongState: groupBusy + "creating",
	})},
	{after("CreateUser u"), answers("DescribeUsers", wants{
		doubt.PagesFull:  ok + "UserId:u | Marker:null",
		doubt.PagesShort: ok + "UserId:default | !UserId:u | !Marker:null",
	})},
	{after(
		"CreateCacheSubnetGroup s",
		"CreateCacheParameterGroup p",
		create+"CacheSubnetGroupName=s CacheParameterGroupName=p",
		"DeleteReplicationGroup g",
		lagging+"DescribeUsers",
	), readings{
		doubt.ReleasedAtOnce: {{atOnce + deleteSubnets, ok}, {atOnce + deleteParameters, ok}},
		doubt.ReleasedLate: {
			{atOnce + deleteSubnets, "CacheSubnetGroupInUse: (400)"},
			{atOnce + deleteParameters, parametersBusy},
			{deleteSubnets, ok},
		},
		doubt.ReleasedAfterViolation: {
			{atOnce + deleteSubnets, "DependencyViolation: (400)"},
			{deleteSubnets, ok},
			{deleteParameters, ok},
		},
	}},
}

var (
	taggedInISO   = "CreateUser u Region=us-iso-east-1" + tag("k", "v")
	taggedInChina = "CreateUser u Region=cn-north-1" + tag("k", "v")
	tagsInISO     = "ListTagsForResource arn:aws-iso:elasticache:us-iso-east-1:123456789012:user:plain Region=us-iso-east-1"
)

var tagDoubts = []doubtCase{
	{[]step{{"CreateUser plain Region=us-iso-east-1", ok}, {"CreateUser u" + tag("k", "v"), ok}}, readings{
		doubt.TagsRefusedOnISOCreate: {{taggedInISO, ipv}, {taggedInChina, ok}, {tagsInISO, ok}},
		doubt.TagsRefusedOnCreate:    {{taggedInISO, ipv}, {taggedInChina, ipv}, {tagsInISO, ok}},
		doubt.TagsRefusedAlways:      {{taggedInISO, ipv}, {taggedInChina, ipv}, {tagsInISO, ipv}},
		doubt.TagsRefusedNever:       {{taggedInISO, ok}, {taggedInChina, ok}, {tagsInISO, ok}},
	}},
	{nil, answers(taggedInISO, wants{
		doubt.TagsInvalidValue:  ipv,
		doubt.TagsInvalidAction: "InvalidAction: (400)",
		doubt.TagsUnsupported:   "UnsupportedOperation: (400)",
		doubt.TagsValidation:    "ValidationError: (400)",
		doubt.TagsAccessDenied:  "AccessDenied: (403)",
	})},
	{after("CreateUser u"), answers("RemoveTagsFromResource"+arn+"user:u TagKeys=k", wants{
		doubt.AbsentTagNotFound: "TagNotFound: (404)",
		doubt.AbsentTagIgnored:  ok,
	})},
	{after("CreateUserGroup ug"), answers(atOnce+"ListTagsForResource"+arn+"usergroup:ug", wants{
		doubt.BusyGroupTagsNotFound:   "UserGroupNotFound: (404)",
		doubt.BusyGroupTagsWrongState: "InvalidUserGroupState: (400)",
		doubt.BusyGroupTagsServed:     ok,
	})},
	{nil, answers("CreateUser u"+tag("größe", "東京"), wants{
		doubt.TagsInAnyScript: ok,
		doubt.TagsInASCII:     ipv + "ASCII",
	})},
}

func pastLimit(call string) doubtCase {
	return eitherWay(nil, call, doubt.LimitsEnforced, ipv, doubt.LimitsAbsent)
}

func surplus(call string, setUp ...string) doubtCase {
	return eitherWay(after(setUp...), call, doubt.SurplusRefused, ipc, doubt.SurplusIgnored)
}

func unchanged(call string, setUp ...string) doubtCase {
	return eitherWay(after(setUp...), call, doubt.NoChangeRefused, noChange, doubt.NoChangeAccepted)
}

var longName = strings.Repeat("a", 41)

var requestDoubts = []doubtCase{
	{after(`POST fail-next-create {"Reason": "no room"}`, create), readings{
		doubt.WordingFull: {
			{describe + "x", "ReplicationGroupNotFoundFault: group gx"},
			{"DescribeEvents", ok + "Failed to create"},
		},
		doubt.WordingTerse: {
			{describe + "x", "ReplicationGroupNotFoundFault: !gx"},
			{modify + bigger, groupBusy + "must be in available state | !create-failed"},
			{"DescribeEvents", ok + "Message:no room,"},
		},
	}},
	{after("CreateUser u Engine=REDIS"), readings{
		doubt.CaseIgnored: {{"DescribeUsers U", ok}, {create + "Engine=Redis", ok}},
		doubt.CaseMattersInIDs: {
			{"DescribeUsers U", "UserNotFound: (404)"},
			{create, ok},
			{"DescribeReplicationGroups G", ok},
		},
		doubt.CaseMattersInEngines: {{create + "Engine=Redis", ipv + "engine"}},
	}},
	{after("CreateCacheCluster c"), readings{
		doubt.NamesAsAssumed: {{"CreateUser " + longName, ipv}, {"CreateUser u UserName=a%20b", ok}},
		doubt.NamesLooser: {
			{"CreateUser " + longName, ok},
			{"CreateSnapshot CacheClusterId=c " + longName, ok},
			{"CreateServerlessCache a--b-", ok},
		},
		doubt.NamesStricter: {{"CreateUser u UserName=a%20b", ipv + "spaces"}},
	}},
	eitherWay(nil, create+"EngineVersion=7.x", doubt.LimitsEnforced, ipc, doubt.LimitsAbsent),
	pastLimit(create + "Port=80"),
	pastLimit(serverless + "SubnetIds=subnet-0000000a,subnet-0000000b,subnet-0000000c,subnet-0000000d"),
	pastLimit(serverless + `CacheUsageLimits={"DataStorage":{"Maximum":5001,"Unit":"GB"}}`),
	pastLimit(serverless + "Description=" + strings.Repeat("d", 256)),
	surplus("CreateCacheCluster r ReplicationGroupId=g "+bigger, create),
	surplus(create+"PrimaryClusterId=c "+bigger, "CreateCacheCluster c"),
	surplus(create + "NumNodeGroups=2 NumCacheClusters=2"),
	surplus(create + "NumNodeGroups=2 PreferredCacheClusterAZs=us-east-1a"),
	unchanged("ModifyCacheSubnetGroup s CacheSubnetGroupDescription=d", "CreateCacheSubnetGroup s"),
	unchanged("ModifyUserGroup ug Engine=redis", "CreateUserGroup ug"),
	unchanged(modifyServerless+"SnapshotRetentionLimit=0", serverless),
	unchanged(modifyGlobal+"CacheNodeType=cache.m5.large", create, "CreateGlobalReplicationGroup x PrimaryReplicationGroupId=g"),
	eitherWay(nil, "DescribeReservedCacheNodesOfferings Duration=P1Y", doubt.PeriodsRefused, ipv, doubt.PeriodsAccepted),
	eitherWay(nil, "DescribeReservedCacheNodes r", doubt.ReservationNotFound, "ReservedCacheNodeNotFound: (404)", doubt.ReservationEmptyList),
	{nil, answers(create+"AtRestEncryptionEnabled=true KmsKeyId=alias/k", wants{
		doubt.KeyAsARN:  ok + "KmsKeyId:arn:aws:kms:",
		doubt.KeyAsSent: ok + "KmsKeyId:alias/k",
	})},
}

var (
	setTimeout     = setParameters + parameter("timeout", "0")
	userParameters = "DescribeCacheParameters p Source=user"
)

var parameterDoubts = []doubtCase{
	{after("CreateCacheParameterGroup p", setTimeout), answers(atOnce+setTimeout, wants{
		doubt.ParametersBusyInUse:  ok,
		doubt.ParametersBusyAlways: parametersBusy,
		doubt.ParametersBusyNever:  ok,
	})},
	{after("CreateCacheParameterGroup p", create+"CacheParameterGroupName=p", setTimeout), answers(atOnce+setTimeout, wants{
		doubt.ParametersBusyInUse: parametersBusy,
		doubt.ParametersBusyNever: ok,
	})},
	{after("CreateCacheParameterGroup p", setTimeout), answers(userParameters, wants{
		doubt.DefaultValueIsSystem: ok + "!timeout",
		doubt.DefaultValueIsUser:   ok + "timeout",
	})},
	{after(
		"CreateCacheParameterGroup p",
		setParameters+parameter("timeout", "010"),
		setParameters+parameter("notify-keyspace-events", "Ex"),
	), readings{
		doubt.ValuesAsSent: {
			{userParameters, ok + "Value:010, | Value:Ex,"},
			{setParameters + parameter("activedefrag", "YES"), ipv},
		},
		doubt.ValuesNormalised: {
			{setParameters + parameter("activedefrag", "YES"), ok},
			{userParameters, ok + "Value:10, | Value:xE, | Value:yes,"},
		},
	}},
}

const limited = serverless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":1000},"DataStorage":{"Maximum":7,"Unit":"GB"}}`

func limitECPU(most string) string {
	return modifyServerless + `CacheUsageLimits={"ECPUPerSecond":{"Maximum":` + most + "}}"
}

var (
	tagServerless  = "AddTagsToResource" + arn + "serverlesscache:c" + tag("k", "v")
	serverlessBusy = "InvalidServerlessCacheStateFault: (400)"
)

var serverlessDoubts = []doubtCase{
	{after(serverless, tagServerless, atOnce+"DescribeServerlessCaches c"), readings{
		doubt.TaggingBlocksNothing: {
			{atOnce + tagServerless, ok},
			{atOnce + modifyServerless + "Description=e", ok},
			{atOnce + tagServerless, serverlessBusy},
		},
		doubt.TaggingBlocks: {{atOnce + tagServerless, serverlessBusy}, {atOnce + modifyServerless + "Description=e", serverlessBusy}},
	}},
	{after(limited, limitECPU("2000")), answers("DescribeServerlessCaches c", wants{
		doubt.OtherLimitKept:    ok + "Maximum:7,",
		doubt.OtherLimitCleared: ok + "DataStorage:null",
	})},
	{after(limited, limitECPU("0")), answers("DescribeServerlessCaches c", wants{
		doubt.ClearedLimitAbsent: ok + "ECPUPerSecond:null",
		doubt.ClearedLimitZero:   ok + "ECPUPerSecond:{Maximum:0,Minimum:0}",
	})},
}
