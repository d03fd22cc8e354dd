package simulator_test

import "terraform-provider-elasticache/aws/simulator/doubt"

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
}
