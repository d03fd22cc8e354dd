package simulator_test

import (
	"strings"
	"testing"
)

const arn = " arn:aws:elasticache:us-east-1:123456789012:"

func tag(key, value string) string { return ` Tags=[{"Key":"` + key + `","Value":"` + value + `"}]` }

var tagScripts = map[string][]step{
	"limits": {
		{"CreateUser u" + tag("aws:x", ""), ipv + "reserved"},
		{"CreateUser u" + tag("", "v"), ipv + "1 to 128"},
		{"CreateUser u" + tag(strings.Repeat("k", 129), ""), ipv + "1 to 128"},
		{"CreateUser u" + tag("k", strings.Repeat("v", 257)), ipv + "256"},
		{"CreateUser u" + tag("k", "#"), ipv + "may hold only"},
		{"CreateUser u Tags=[" + numbered(`{"Key":"K%d"}`, 50) + "]", ok + "!K0"},
		{"AddTagsToResource" + arn + "user:u" + tag("k0", ""), "TagQuotaPerResourceExceeded: (400)"},
		{"AddTagsToResource" + arn + "user:u" + tag("K0", "New"), ok + "Key:K0,Value:New"},
		{"RemoveTagsFromResource" + arn + "user:u TagKeys=K0,absent", "TagNotFound: (404)"},
		{"ListTagsForResource" + arn + "user:u", ok + "Key:K0,"},
		{"ListTagsForResource u", "InvalidARN: (400)"},
		{"ListTagsForResource" + arn + "user:u Region=us-west-2", "InvalidARN: (400)"},
		{"AddTagsToResource" + arn + "subnetgroup:default" + tag("k", ""), ipv + "default"},
		{"AddTagsToResource" + arn + "parametergroup:default.redis7" + tag("k", ""), ipv + "default"},
	},
	"busy objects": {
		{create, ok},
		{atOnce + "ListTagsForResource" + arn + "replicationgroup:g", groupBusy + "not in available state to perform tagging"},
		{lagging + "ListTagsForResource" + arn + "cluster:g-001", "CacheClusterNotFound: either not present or not available | (404)"},
		{"CreateUser u", ok},
		{"ModifyUser u AccessString=off", ok},
		{atOnce + "ListTagsForResource" + arn + "user:u", "UserNotFound: not available for tagging | (404)"},
		{"CreateUserGroup ug", ok},
		{atOnce + "ListTagsForResource" + arn + "usergroup:ug", "UserGroupNotFound: (404)"},
		{serverless, ok},
		{atOnce + "ListTagsForResource" + arn + "serverlesscache:c", "InvalidServerlessCacheStateFault: (400)"},
	},
	"inheritance": {
		{create, ok},
		{"AddTagsToResource" + arn + "replicationgroup:g" + tag("team", "a"), ok},
		{atOnce + describe, ok + "Status:modifying"},
		{increase + "NewReplicaCount=1", ok},
		{"ListTagsForResource" + arn + "cluster:g-001", ok + "team"},
		{"ListTagsForResource" + arn + "cluster:g-002", ok + "team"},
		{"CreateCacheCluster r ReplicationGroupId=g" + tag("own", ""), ok},
		{"ListTagsForResource" + arn + "cluster:r", ok + "own | !team"},
		{"CreateSnapshot s ReplicationGroupId=g", ok},
		{"ListTagsForResource" + arn + "snapshot:s", ok + "team"},
	},
}

func TestTags(t *testing.T) { play(t, tagScripts) }
