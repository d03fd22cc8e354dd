package proof_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// A story is a life of some objects, as the configurations that are applied in turn before a destroy.
// Between them, the stories bring up every doubt that the provider's behaviour depends on.
type story struct {
	name    string
	configs []string
	// lostReply names an action whose first reply is lost.
	lostReply string
	// meddle is a call that someone else makes just before the last apply.
	meddle func(*elasticache.ElastiCache) error
	// backsUp names a cache that is backed up just before the last apply, and replaces the instance that this may replace.
	backsUp, replaces string
	// invokes names an action that is run on the group a after the last apply.
	invokes string
	// atFirst gives what the checks of the first apply are to expect.
	atFirst func(doubt.Readings) []acctest.Expectation
}

// under expects something only while a reading is in force.
func under(reading *doubt.Reading, expect ...acctest.Expectation) func(doubt.Readings) []acctest.Expectation {
	return func(readings doubt.Readings) []acctest.Expectation {
		if readings.Of(reading.Doubt) != reading {
			return nil
		}
		return expect
	}
}

func durabilityIsNotShown(doubt.Readings) []acctest.Expectation {
	return []acctest.Expectation{acctest.ImportDiffers(groupType+".a", "durability")}
}

var (
	// An import would have to send the token, which AWS takes only while TLS is required.
	tokenCannotBeSent  = under(doubt.PreferredTokenAccepted, acctest.SkipImport(groupType+".a"))
	defaultIsNotListed = under(doubt.DefaultValueIsSystem, acctest.ImportDiffers("aws_elasticache_parameter_group.own", "parameter"))
	tagsAreStillDue    = under(doubt.TagsRefusedAlways,
		acctest.StillPlans("aws_elasticache_subnet_group.own", "tags_all"), acctest.ImportDiffers("aws_elasticache_subnet_group.own", "tags"))
)

// block writes a resource whose name in the configuration is name.
func block(typeName, name string, lines ...string) string {
	return fmt.Sprintf("resource \"aws_elasticache_%s\" %q {\n%s\n}\n", typeName, name, strings.Join(lines, "\n"))
}

func groupBlock(name string, lines ...string) string {
	if !strings.Contains(strings.Join(lines, ""), "node_type") {
		lines = append(lines, `node_type = "cache.m6g.large"`)
	}
	if !strings.Contains(strings.Join(lines, ""), "description") {
		lines = append(lines, `description = "a cache"`)
	}
	return block("replication_group", name, append(lines, fmt.Sprintf("replication_group_id = %q", name))...)
}

func userBlock(id, engine string, lines ...string) string {
	return block("user", id, append(lines, fmt.Sprintf("user_id = %q\nengine = %q\npasswords = [%q]", id, engine, firstSecret))...)
}

func parameterGroupBlock(values ...string) string {
	lines := []string{`name = "own"`, `family = "redis7"`}
	for pair := range slices.Chunk(values, 2) {
		lines = append(lines, fmt.Sprintf("parameter {\nname = %q\nvalue = %q\n}", pair[0], pair[1]))
	}
	return block("parameter_group", "own", lines...)
}

func manyParameters() (values []string) {
	for i := range 21 {
		values = append(values, fmt.Sprintf("simulated-parameter-%03d", i+1), "1")
	}
	return values
}

func serverlessBlock(name string, lines ...string) string {
	return block("serverless_cache", "cache", append(lines, fmt.Sprintf("name = %q", name), `engine = "valkey"`)...)
}

func subnetGroupBlock(lines ...string) string {
	return block("subnet_group", "own", append(lines, `name = "own"`, `subnet_ids = ["subnet-0000000a", "subnet-0000000b"]`)...)
}

func taggedFleet(value string) string {
	f, members := newFleet(4, "user", "subnet_group")
	f[members[0]] = value
	return f.config()
}

func replicaBlock(of string) string {
	return block("cluster", "replica", `cluster_id = "replica"`, "replication_group_id = aws_elasticache_replication_group."+of+".id")
}

func memcachedBlock(lines ...string) string {
	return block("cluster", "memcached", append(lines, `cluster_id = "memcached"`, `engine = "memcached"`)...)
}

func shardIn(zones ...string) string {
	return fmt.Sprintf("node_group_configuration {\nnode_group_id = \"0001\"\nprimary_availability_zone = %q\nreplica_availability_zones = %s\n}",
		"us-east-1a", must(json.Marshal(zones)))
}

const (
	now          = "apply_immediately = true"
	redis7       = `engine_version = "7.1"`
	encrypted    = "transit_encryption_enabled = true"
	failsOver    = "automatic_failover_enabled = true"
	multiAZ      = "multi_az_enabled = true"
	clustered    = `cluster_mode = "enabled"`
	inOwnSubnets = "subnet_group_name = aws_elasticache_subnet_group.own.name"
	withOwnGroup = "parameter_group_name = aws_elasticache_parameter_group.own.name"
	fromSnapshot = "snapshot_name = aws_elasticache_snapshot.saved.name"
	isolated     = `provider "aws" { region = "us-iso-east-1" }` + "\n"
	slowLog      = `log_delivery_configuration {
destination      = "logs"
destination_type = "cloudwatch-logs"
log_format       = "json"
log_type         = "slow-log"
}`
)

func token(secret, strategy string) string {
	return fmt.Sprintf("auth_token = %q\nauth_token_update_strategy = %q", secret, strategy)
}

var (
	savedGroup = groupBlock("a", redis7) + block("snapshot", "saved", `name = "saved"`, "replication_group_id = aws_elasticache_replication_group.a.id")
	teamOf     = func(engine string, lines ...string) string {
		return block("user_group", "team", append(lines, `user_group_id = "team"`, fmt.Sprintf("engine = %q", engine))...)
	}
	namedDefault = userBlock("main", "redis", `user_name = "default"`, `access_string = "off"`)
	onlyMain     = "user_ids = [aws_elasticache_user.main.id]"
	withTeam     = subnetGroupBlock() + groupBlock("a", `engine = "valkey"`, encrypted, inOwnSubnets, "user_group_ids = [aws_elasticache_user_group.team.id]")
)

func appInTeam(tags string) string {
	return userBlock("app", "redis", `user_name = "app"`, `access_string = "on"`) +
		teamOf("valkey", "user_ids = [aws_elasticache_user.app.id]", tags)
}

func writeOnlyToken(version int) string {
	return subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets, encrypted,
		fmt.Sprintf("auth_token_wo = %q\nauth_token_wo_version = %d", firstSecret, version))
}

func changePassword(api *elasticache.ElastiCache) error {
	_, err := api.ModifyUser(&elasticache.ModifyUserInput{UserId: new("app"), Passwords: []*string{new(secondSecret)}})
	return err
}

func reboot(api *elasticache.ElastiCache) error {
	_, err := api.RebootCacheCluster(&elasticache.RebootCacheClusterInput{
		CacheClusterId:       new("memcached"),
		CacheNodeIdsToReboot: []*string{new("0001")},
	})
	return err
}

func queueFailover(api *elasticache.ElastiCache) error {
	_, err := api.ModifyReplicationGroup(&elasticache.ModifyReplicationGroupInput{
		ReplicationGroupId:       new("a"),
		AutomaticFailoverEnabled: new(true),
	})
	return err
}

var stories = []story{
	{name: "a group grows and shrinks", lostReply: "CreateReplicationGroup", configs: []string{
		groupBlock("a", redis7, "num_cache_clusters = 3", `kms_key_id = "alias/cache"`, "at_rest_encryption_enabled = true"),
		groupBlock("a", redis7, "num_cache_clusters = 2", "at_rest_encryption_enabled = true", `description = "two"`, slowLog),
		groupBlock("a", redis7, "num_cache_clusters = 3", "at_rest_encryption_enabled = true", now, `node_type = "cache.r6g.large"`),
	}},
	{name: "a group moves to cluster mode", configs: []string{
		groupBlock("a", redis7, "num_cache_clusters = 3", failsOver),
		groupBlock("a", redis7, clustered, "num_node_groups = 2", "replicas_per_node_group = 2"),
		groupBlock("a", redis7, clustered, "num_node_groups = 2", "replicas_per_node_group = 1"),
	}},
	{name: "a shard's replica moves", configs: []string{
		groupBlock("a", redis7, clustered, shardIn("us-east-1b")),
		groupBlock("a", redis7, clustered, shardIn("us-east-1c")),
	}},
	{name: "a resize is queued and taken back", configs: []string{
		groupBlock("a"), groupBlock("a", `node_type = "cache.r6g.large"`), groupBlock("a"),
	}},
	{name: "a node count is queued and taken back", configs: []string{
		memcachedBlock(`node_type = "cache.t4g.small"`, "num_cache_nodes = 2"),
		memcachedBlock(`node_type = "cache.t4g.small"`, "num_cache_nodes = 3"),
		memcachedBlock(`node_type = "cache.m6g.large"`, "num_cache_nodes = 4"),
		memcachedBlock(`node_type = "cache.m6g.large"`, "num_cache_nodes = 2"),
	}},
	{name: "Valkey is upgraded to 9", atFirst: durabilityIsNotShown, configs: []string{
		groupBlock("a", `engine = "valkey"`, `engine_version = "8.2"`, `durability = "default"`),
		groupBlock("a", `engine = "valkey"`, `engine_version = "9.0"`, now),
	}},
	{name: "TLS and tokens", configs: []string{
		subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets),
		subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets, encrypted, token(firstSecret, "SET")),
		subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets, encrypted, token(firstSecret, "ROTATE")),
		subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets, encrypted, token(firstSecret, "SET")),
	}},
	{name: "TLS without a subnet group", configs: []string{groupBlock("a", encrypted)}},
	{name: "a token while TLS is preferred", atFirst: tokenCannotBeSent, configs: []string{
		subnetGroupBlock() + groupBlock("a", redis7, inOwnSubnets, encrypted, `transit_encryption_mode = "preferred"`, token(firstSecret, "")),
	}},
	{name: "a replica comes and goes", configs: []string{groupBlock("a") + replicaBlock("a")}},
	{name: "a Multi-AZ replica comes and goes", configs: []string{
		groupBlock("a", "replicas_per_node_group = 1", failsOver, multiAZ, "lifecycle { ignore_changes = [replicas_per_node_group] }") + replicaBlock("a"),
	}},
	{name: "parameters", atFirst: defaultIsNotListed, configs: []string{
		parameterGroupBlock("timeout", "0300", "maxmemory-policy", "AllKeys-LRU", "tcp-keepalive", "300") + groupBlock("a", redis7, withOwnGroup),
		parameterGroupBlock("notify-keyspace-events", "xKE", "tcp-keepalive", "60") + groupBlock("a", redis7, withOwnGroup),
	}},
	{name: "more parameters than one call takes", configs: []string{parameterGroupBlock(manyParameters()...)}},
	{name: "Memcached is resized", configs: []string{
		memcachedBlock(`node_type = "cache.t4g.small"`), memcachedBlock(`node_type = "cache.m6g.large"`, now),
	}},
	{name: "a user joins a group while it changes", meddle: changePassword, configs: []string{
		userBlock("app", "redis", `user_name = "app"`, `access_string = "on"`) + teamOf("valkey"),
		userBlock("app", "redis", `user_name = "app"`, `access_string = "on"`) + teamOf("valkey", `user_ids = ["app"]`),
	}},
	{name: "a user group is tagged while it changes", meddle: changePassword, configs: []string{
		appInTeam(`tags = { A = "1" }`), appInTeam(`tags = { A = "2" }`),
	}},
	{name: "a serverless cache is tagged", lostReply: "AddTagsToResource", configs: []string{
		serverlessBlock("cache"), serverlessBlock("cache", `tags = { A = "1" }`),
	}},
	{name: "a subnet group is edited", lostReply: "ModifyCacheSubnetGroup", configs: []string{
		subnetGroupBlock(), subnetGroupBlock(`description = "two"`),
	}},
	{name: "a group is rebooted", invokes: "aws_elasticache_reboot", lostReply: "TestFailover", configs: []string{
		groupBlock("a", "num_cache_clusters = 2", failsOver),
	}},
	{name: "a cluster is edited while it reboots", meddle: reboot, configs: []string{
		memcachedBlock(`node_type = "cache.t4g.small"`), memcachedBlock(`node_type = "cache.t4g.small"`, "num_cache_nodes = 2", now),
	}},
	{name: "a replica is added while another's change is queued", meddle: queueFailover, configs: []string{
		groupBlock("a", "num_cache_clusters = 2"), groupBlock("a", "num_cache_clusters = 3", failsOver),
	}},
	{name: "a Multi-AZ shard loses its last replica", configs: []string{
		groupBlock("a", clustered, multiAZ, "replicas_per_node_group = 1"),
		groupBlock("a", clustered, multiAZ, "replicas_per_node_group = 0"),
	}},
	{name: "a write-only token is sent again", configs: []string{writeOnlyToken(1), writeOnlyToken(2)}},
	{name: "a group leaves a final snapshot", configs: []string{groupBlock("a", `final_snapshot_identifier = "last"`)}},
	{name: "names in capitals", configs: []string{
		block("subnet_group", "own", `name = "OWN"`, `subnet_ids = ["subnet-0000000a"]`) +
			groupBlock("A", `engine = "Valkey"`, `subnet_group_name = "OWN"`, "depends_on = [aws_elasticache_subnet_group.own]"),
	}},
	{name: "tags", lostReply: "RemoveTagsFromResource", configs: []string{
		subnetGroupBlock(`tags = { A = "1", B = "2" }`) + teamOf("valkey", `tags = { A = "1" }`),
		subnetGroupBlock(`tags = { B = "3" }`, `description = "two"`) + teamOf("valkey", `tags = { A = "2" }`),
		subnetGroupBlock(`tags = { B = "größe" }`),
	}},
	{name: "a fleet is tagged", configs: []string{taggedFleet("first"), taggedFleet("second")}},
	{name: "tags in an isolated partition", atFirst: tagsAreStillDue, configs: []string{
		isolated + subnetGroupBlock(`tags = { A = "1" }`), isolated + subnetGroupBlock(`tags = { A = "2" }`),
	}},
	{name: "users join a group", configs: []string{
		namedDefault + teamOf("redis", onlyMain),
		namedDefault + userBlock("app", "redis", `user_name = "app"`, `access_string = "+@read ~app:* on +get allchannels"`) +
			teamOf("redis", `user_ids = [aws_elasticache_user.main.id, aws_elasticache_user.app.id]`, `tags = { A = "1" }`),
	}},
	{name: "a Valkey user joins a Redis group", configs: []string{
		userBlock("app", "valkey", `user_name = "app"`, `access_string = "on"`) + teamOf("redis", `user_ids = ["default", aws_elasticache_user.app.id]`),
	}},
	{name: "an attached user group changes its engine", configs: []string{
		namedDefault + teamOf("redis", onlyMain) + withTeam, namedDefault + teamOf("valkey", onlyMain) + withTeam,
	}},
	{name: "a user name with a space", configs: []string{userBlock("app", "redis", `user_name = "the app"`, `access_string = "on"`)}},
	{name: "a serverless name that ends in a hyphen", configs: []string{serverlessBlock("cache-")}},
	{name: "a port below 1024", configs: []string{groupBlock("a", "port = 443")}},
	{name: "serverless limits", configs: []string{
		serverlessBlock("cache", "cache_usage_limits {\ndata_storage {\nmaximum = 5\nunit = \"GB\"\n}\necpu_per_second { maximum = 1000 }\n}"),
		serverlessBlock("cache", "cache_usage_limits {\necpu_per_second { maximum = 2000 }\n}"),
		serverlessBlock("cache"),
	}},
	{name: "a snapshot is restored", configs: []string{savedGroup, savedGroup + groupBlock("b", fromSnapshot)}},
	{name: "a snapshot is restored to an older version", configs: []string{
		savedGroup, savedGroup + groupBlock("b", fromSnapshot, `engine_version = "6.2"`),
	}},
	{name: "an encrypted snapshot is restored without encryption", configs: []string{
		strings.Replace(savedGroup, redis7, redis7+"\nat_rest_encryption_enabled = true", 1) + groupBlock("b", fromSnapshot),
	}},
	{name: "a serverless cache goes back to nodes", configs: []string{
		serverlessBlock("cache") + groupBlock("b", `engine = "valkey"`, "serverless_cache_snapshot_name = aws_elasticache_serverless_cache_snapshot.saved.name") +
			block("serverless_cache_snapshot", "saved", `name = "saved"`, "serverless_cache_name = aws_elasticache_serverless_cache.cache.id"),
	}},
	{name: "a group with backups is replaced, and keeps its data", backsUp: "a", replaces: groupType + ".a", configs: []string{
		groupBlock("a", "snapshot_retention_limit = 1"), groupBlock("a", "port = 6380", "restore_on_replace = true"),
	}},
	{name: "a datastore", configs: []string{
		groupBlock("a", redis7, "num_cache_clusters = 2") + block("global_replication_group", "all",
			`global_replication_group_id_suffix = "all"`, "primary_replication_group_id = aws_elasticache_replication_group.a.id",
			`global_replication_group_description = "one"`, `cache_node_type = "cache.r6g.large"`),
	}},
	{name: "a reservation", configs: []string{`data "aws_elasticache_reserved_cache_node_offering" "year" {
cache_node_type     = "cache.t4g.small"
duration            = "P1Y"
offering_type       = "No Upfront"
product_description = "redis"
}
` + block("reserved_cache_node", "year", "reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.year.offering_id"),
	}},
}
