package proof_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A subject is a type whose arguments are drawn freely.
type subject struct {
	typeName string
	// starts are valid configurations, and choices the lines that are drawn into them.
	starts, choices []string
	// needs holds the other resources that these refer to.
	needs string
}

func (s subject) address() string { return "aws_elasticache_" + s.typeName + ".drawn" }

// one gives an argument each of some values.
func one(argument string, values ...any) (choices []string) {
	for _, value := range values {
		choices = append(choices, fmt.Sprintf("%s = %s", argument, must(json.Marshal(value))))
	}
	return append(choices, argument+" = null")
}

func list(items ...string) []string { return append([]string{}, items...) }

func logsTo(logType, destination string) string {
	return fmt.Sprintf("log_delivery_configuration {\nlog_type = %q\nlog_format = \"json\"\ndestination_type = \"cloudwatch-logs\"\ndestination = %q\n}",
		logType, destination)
}

func parameterOf(name, value string) string {
	return fmt.Sprintf("parameter {\nname = %q\nvalue = %q\n}", name, value)
}

var tagChoices = one("tags", map[string]string{"team": "cache"}, map[string]string{"aws:team": "a"}, map[string]string{"team": "a#b"},
	map[string]string{"team": "a?b"}, map[string]string{"team": strings.Repeat("a", 257)})

// nodeChoices are those that groups and clusters share.
var nodeChoices = slices.Concat(tagChoices,
	one("node_type", "cache.t4g.small", "cache.m6g.large", "cache.r6gd.xlarge", "cache.t2.micro", "cache.m4.large", "cache.m6g.larg"),
	one("port", 6380, 443, 70000),
	one("subnet_group_name", "wide", "narrow", "typo"),
	one("security_group_ids", list(extraSecurityGroup), list(foreignSecurityGroup), list("sg-0123456789abcdef0")),
	one("network_type", "ipv4", "dual_stack", "ipv6"),
	one("ip_discovery", "ipv4", "ipv6"),
	one("maintenance_window", "sun:05:00-sun:06:00", "sun:05:00-sun:05:30", "someday"),
	one("snapshot_window", "01:00-02:00", "05:30-06:30", "01:00-01:30"),
	one("snapshot_retention_limit", 0, 1, 36),
	one("snapshot_name", "of-six", "of-valkey", "of-shards", "typo"),
	one("snapshot_arns", list("arn:aws:s3:::bucket/dump.rdb")),
	one("notification_topic_arn", "arn:aws:sns:us-east-1:"+account+":events", "arn:aws:sqs:us-east-1:"+account+":events"),
	one("transit_encryption_enabled", true, false),
	one("apply_immediately", true, false),
	list(logsTo("slow-log", logGroup), logsTo("engine-log", logGroup), logsTo("slow-log", "typo")),
)

const (
	drawnGroup   = `replication_group_id = "drawn"; description = "a cache"; node_type = "cache.m6g.large"; apply_immediately = true`
	drawnCluster = `cluster_id = "drawn"; node_type = "cache.m6g.large"; apply_immediately = true`
	drawnUser    = `user_id = "drawn"; user_name = "drawn"; access_string = "on ~* +@all"`
)

var subjects = []subject{
	{
		typeName: "replication_group",
		starts: list(drawnGroup+`; engine_version = "6.2"`, drawnGroup+`; engine = "valkey"; num_node_groups = 2; replicas_per_node_group = 1`,
			drawnGroup+`; engine_version = "7.1"; num_cache_clusters = 2; automatic_failover_enabled = true`,
			drawnGroup+`; engine_version = "7.1"; transit_encryption_enabled = true; subnet_group_name = "wide"`),
		choices: slices.Concat(nodeChoices,
			one("replication_group_id", "taken", "a--b", strings.Repeat("a", 41)),
			one("description", " ", strings.Repeat("a", 256)),
			one("engine", "redis", "valkey", "memcached"),
			one("engine_version", "4.0.10", "5.0.6", "6.x", "6.1", "7.0", "7.1", "7.2", "8.0", "9.0", "8.7"),
			one("parameter_group_name", "custom-six", "custom-seven", "custom-cluster-on", "default.valkey8", "typo"),
			one("num_cache_clusters", 1, 2, 3, 7),
			one("num_node_groups", 1, 3, 95, 501),
			one("replicas_per_node_group", 0, 2, 6),
			one("cluster_mode", "disabled", "compatible", "enabled"),
			one("automatic_failover_enabled", true, false),
			one("multi_az_enabled", true, false),
			one("preferred_cache_cluster_azs", list("us-east-1a"), list("us-east-1a", "us-east-1a"), list("us-east-1a", "us-east-1z")),
			one("transit_encryption_mode", "preferred", "required"),
			one("auth_token", firstSecret, "short", "an@token/that-is-long-enough"),
			one("auth_token_update_strategy", "SET", "ROTATE", "DELETE"),
			one("user_group_ids", list("readers"), list("readers", "writers"), list("valkey-only"), list("typo")),
			one("at_rest_encryption_enabled", true, false),
			one("kms_key_id", "arn:aws:kms:us-east-1:"+account+":key/11111111-1111-1111-1111-111111111111"),
			one("data_tiering_enabled", true),
			one("durability", "sync", "disabled"),
			one("global_replication_group_id", "abcde-typo"),
			list(shardIn("us-east-1b"), shardIn("us-east-1z")),
		),
	},
	{
		typeName: "cluster",
		starts:   list(drawnCluster+`; engine = "redis"; engine_version = "6.2"`, drawnCluster+`; engine = "memcached"; num_cache_nodes = 2`),
		choices: slices.Concat(nodeChoices,
			one("cluster_id", "taken-001", "1st"),
			one("engine", "redis", "memcached", "valkey"),
			one("engine_version", "1.4.34", "1.5.16", "1.6.22", "1.6.99", "5.0.6", "7.1"),
			one("parameter_group_name", "custom-seven", "custom-cluster-on", "default.memcached1.6", "typo"),
			one("num_cache_nodes", 1, 3, 61),
			one("az_mode", "single-az", "cross-az"),
			one("availability_zone", "us-east-1a", "us-east-1f", "us-east-1z"),
			one("preferred_availability_zones", list("us-east-1a"), list("us-east-1a", "us-east-1b"), list("us-east-1a", "us-east-1z")),
			one("outpost_mode", "single-outpost"),
			one("replication_group_id", "taken", "shards", "typo"),
		),
	},
	{
		typeName: "serverless_cache",
		starts:   list(`name = "drawn"; engine = "redis"`, `name = "drawn"; engine = "valkey"`, `name = "drawn"; engine = "memcached"`),
		choices: slices.Concat(tagChoices,
			one("name", "taken", "a--b"),
			one("description", "a cache", strings.Repeat("a", 256)),
			one("engine", "redis", "valkey", "memcached"),
			one("major_engine_version", "1.6", "7", "8", "12"),
			one("subnet_ids", subnetsOf("de"), subnetsOf("a"), subnetsOf("abcd"), list("subnet-0000000a", "subnet-0123456f")),
			one("security_group_ids", list(extraSecurityGroup), list(foreignSecurityGroup), list("sg-0123456789abcdef0")),
			one("user_group_id", "readers", "valkey-only", "typo"),
			one("network_type", "ipv4", "ipv6"),
			one("daily_snapshot_time", "03:00", "3pm"),
			one("snapshot_retention_limit", 1, 36),
			one("snapshot_arns_to_restore", list(snapshotARN+"of-six"), list(snapshotARN+"of-valkey"), list(snapshotARN+"typo")),
			list("cache_usage_limits {\necpu_per_second { maximum = 5 }\n}", "cache_usage_limits {\necpu_per_second { maximum = 5000 }\n}",
				"cache_usage_limits {\ndata_storage {\nminimum = 9\nmaximum = 2\nunit = \"GB\"\n}\n}"),
		),
	},
	{
		typeName: "user",
		starts:   list(drawnUser+`; engine = "redis"; no_password_required = true`, drawnUser+`; engine = "valkey"; passwords = ["`+firstSecret+`"]`),
		choices: slices.Concat(tagChoices,
			one("user_id", "default", "1st"),
			one("user_name", "other", "two words"),
			one("engine", "redis", "valkey", "memcached"),
			one("access_string", "off", "on >secret", "on nopass", "on +@nothing"),
			one("no_password_required", true, false),
			one("passwords", list(firstSecret), list("short"), list(firstSecret, firstSecret+"2", firstSecret+"3"), list(firstSecret+"@")),
			list(`authentication_mode { type = "iam" }`, `authentication_mode { type = "password" }`),
		),
	},
	{
		typeName: "user_group",
		needs: namedDefault + userBlock("app", "valkey", `user_name = "app"`, `access_string = "on"`) +
			userBlock("twin", "redis", `user_name = "app"`, `access_string = "on"`),
		starts: list(`user_group_id = "drawn"; engine = "valkey"; depends_on = [aws_elasticache_user.main, aws_elasticache_user.app, aws_elasticache_user.twin]`),
		choices: slices.Concat(tagChoices,
			one("user_group_id", "readers", "1st"),
			one("engine", "redis", "valkey"),
			one("user_ids", list("default"), list("main"), list("default", "main"), list("main", "app"), list("app", "twin"), list("twin"), list("typo")),
		),
	},
	{
		typeName: "parameter_group",
		starts:   list(`name = "drawn"; family = "redis7"`),
		choices: slices.Concat(tagChoices,
			one("name", "custom-six", "default.mine", "a--b"),
			one("family", "redis6.x", "memcached1.6", "redis8"),
			one("description", "", strings.Repeat("a", 256)),
			list(parameterOf("timeout", "300"), parameterOf("timeuot", "300"), parameterOf("timeout", "soon"), parameterOf("maxmemory-policy", "oldest"),
				parameterOf("maxclients", "5"), parameterOf("cluster-enabled", "yes")),
		),
	},
	{
		typeName: "subnet_group",
		starts:   list(`name = "drawn"; subnet_ids = ["subnet-0000000a"]`),
		choices: slices.Concat(tagChoices,
			one("name", "wide", "default", "a_b"),
			one("description", "", strings.Repeat("a", 256)),
			one("subnet_ids", list(), subnetsOf("ab"), list("subnet-0123456f"), list("vpc-0000000a")),
		),
	},
}
