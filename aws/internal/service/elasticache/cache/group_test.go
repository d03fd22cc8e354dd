package cache_test

import (
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestGroupIsNotReplacedNeedlessly(t *testing.T) {
	const key = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555555"
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a key by alias, id or ARN": func(_ *testing.T, tf *acctest.Terraform) {
			keyed := func(key string) string { return groupWith("at_rest_encryption_enabled = true", "kms_key_id = "+key) }
			tf.Apply(keyed(`"11111111-2222-3333-4444-555555555555"`))
			tf.State(theGroup).Want("kms_key_id", key)
			for _, same := range []string{`"` + key + `"`, "null"} {
				tf.Plan(keyed(same)).WantEmpty()
			}
			tf.Plan(keyed(`unknown("`+key+`")`), acctest.Warns("not known yet")).WantEmpty()
			tf.Plan(keyed(`"99999999-2222-3333-4444-555555555555"`), acctest.Replaces(theGroup), acctest.Warns("kms_key_id", "data is lost"))
		},
		"Redis to Valkey and back": func(_ *testing.T, tf *acctest.Terraform) {
			redis := groupWith(immediately, `engine = "redis"`, `engine_version = "7.1"`)
			valkey := groupWith(immediately, `engine = "valkey"`, `engine_version = "7.2"`)
			tf.Apply(redis)
			tf.Apply(valkey, acctest.Warns("interrupts")).Planned(theGroup).
				Want("engine_version_actual", acctest.Unknown).Want("member_clusters", acctest.Known)
			tf.State(theGroup).Want("parameter_group_name", "default.valkey7")
			tf.Apply(redis, acctest.Warns("interrupts"))
			tf.Plan(groupWith(`engine_version = "7.0"`), acctest.Replaces(theGroup), acctest.Warns("engine_version"))
		},
		"another spelling of a version": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`engine_version = "6.x"`))
			tf.Plan(groupWith(`engine_version = "6.2"`)).WantEmpty()
			tf.Apply(groupWith(immediately, `engine_version = "7.0.7"`), acctest.Warns("interrupts"))
			tf.Plan(groupWith(immediately, `engine_version = "7.0"`)).WantEmpty()
		},
		"a version that AWS raised": func(t *testing.T, tf *acctest.Terraform) {
			config := groupWith(`engine_version = "6.0"`)
			tf.Apply(config)
			letSettle(t, tf.Sim.Region(acctest.Region).PatchEngine("test", "6.2.6"))
			tf.Apply(config).WantEmpty()
			tf.State(theGroup).Want("engine_version_actual", "6.2.6")
		},
		"TLS on and off through preferred": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			plain := tf.State(theGroup).String("primary_endpoint_address")
			on := tf.Apply(groupWith(withTLS), acctest.Warns("endpoints"))
			on.Planned(theGroup).Want("primary_endpoint_address", acctest.Unknown).Want("member_clusters", acctest.Known)
			wantSent(t, on, "TransitEncryptionEnabled TransitEncryptionMode", "TransitEncryptionMode")
			wantSent(t, tf.Apply(groupWith("transit_encryption_enabled = false"), acctest.Warns("endpoints")),
				"TransitEncryptionMode", "TransitEncryptionEnabled")
			tf.State(theGroup).Want("primary_endpoint_address", plain)
		},
		"TLS on an old version": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`engine_version = "6.2"`))
			tf.Plan(groupWith(`engine_version = "6.2"`, withTLS), acctest.Replaces(theGroup), acctest.Warns("7.0.5"))
			tf.Apply(groupWith(`engine_version = "7.1"`, withTLS), acctest.Warns("cannot wait", "require TLS"))
		},
		"counts inside node_group_configuration": func(t *testing.T, tf *acctest.Terraform) {
			first := shardBlock(`node_group_id = "0001"`, "replica_count = 1")
			tf.Apply(groupWith(first, shardBlock(`node_group_id = "0005"`, "replica_count = 1")))
			tf.Apply(groupWith(first, shardBlock(`node_group_id = "0005"`, "replica_count = 2"), shardBlock(`node_group_id = "0009"`, "replica_count = 0")))
			tf.State(theGroup).Want("num_cache_clusters", 6).Want("num_node_groups", 3)
			fewer := tf.Apply(groupWith("num_node_groups = 2"))
			wantSent(t, fewer, "NodeGroupCount NodeGroupsToRemove")
			tf.State(theGroup).Want("members.4.node_group_id", "0005")
		},
		"a shard's primary in another zone": func(_ *testing.T, tf *acctest.Terraform) {
			placed := func(primary string) string {
				return groupWith(`cluster_mode = "enabled"`, shardBlock(`node_group_id = "0001"`,
					quotedArgument("primary_availability_zone", primary), inZones("replica_availability_zones", "b")))
			}
			tf.Apply(placed("us-east-1a"))
			tf.Apply(placed("us-east-1c"))
			tf.State(theGroup).Want("availability_zones", []string{"us-east-1b", "us-east-1c"})
		},
		"capitals and spaces": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`replication_group_id = "Test"`, `engine = "Redis"`, `node_type = "Cache.T4g.Small "`,
				`maintenance_window = "Sun:5:00 - Sun:6:00"`, `subnet_group_name = "Default"`,
				slowLogAs("JSON"), `preferred_cache_cluster_azs = ["US-EAST-1A"]`))
			tf.State(theGroup).Want("id", "test")
			tf.Plan(groupWith(`maintenance_window = "sun:05:00-sun:06:00"`, slowLogAs("json"), inZones("preferred_cache_cluster_azs", "a"))).WantEmpty()
		},
		"null against empty": func(_ *testing.T, tf *acctest.Terraform) {
			empty := groupWith("security_group_ids = []", "security_group_names = []", "snapshot_arns = []", "user_group_ids = []", "tags = {}",
				"preferred_cache_cluster_azs = []", "availability_zones = []", `snapshot_name = ""`, `kms_key_id = ""`, `auth_token = ""`,
				`notification_topic_arn = ""`, `parameter_group_name = ""`, `transit_encryption_mode = ""`)
			tf.Apply(empty)
			tf.Plan(groupWith()).WantEmpty()
			tf.Destroy()
			tf.Apply(groupWith())
			tf.Plan(empty).WantEmpty()
		},
		"an input that only create uses": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Apply(groupWith(`snapshot_name = "nightly"`), acctest.Warns("-replace")).WantWrites()
			tf.Plan(groupWith(`snapshot_name = "weekly"`), acctest.Fails("Could not replace", "weekly"))
			tf.Apply(groupWith()).WantWrites()
		},
		"a value that is unknown, and turns out the same": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("port = 7000"))
			tf.Apply(groupWith("port = unknown(7000)", `region = unknown("us-east-1")`, `subnet_group_name = unknown("default")`),
				acctest.Warns("port is not known yet", "region is not known yet", "subnet_group_name is not known yet")).WantWrites()
		},
		"an upgrade and a migration made outside": func(t *testing.T, tf *acctest.Terraform) {
			lines := []string{`engine_version = "6.2"`, `parameter_group_name = "default.redis6.x"`,
				`cluster_mode = "disabled"`, "num_cache_clusters = 2", failoverOn}
			tf.Apply(groupWith(lines...))
			for _, change := range []sdk.ModifyReplicationGroupInput{
				{EngineVersion: aws.String("7.1"), CacheParameterGroupName: aws.String("default.redis7")},
				{ClusterMode: aws.String("compatible")}, {ClusterMode: aws.String("enabled")},
			} {
				_, err := tf.ElastiCache().ModifyReplicationGroup(change.SetReplicationGroupId("test").SetApplyImmediately(true))
				letSettle(t, err)
			}
			_, err := tf.ElastiCache().ModifyReplicationGroupShardConfiguration(&sdk.ModifyReplicationGroupShardConfigurationInput{
				ReplicationGroupId: aws.String("test"), ApplyImmediately: aws.Bool(true), NodeGroupCount: aws.Int64(2),
			})
			letSettle(t, err)
			tf.Plan(groupWith(append(lines, `engine = "redis"`, `engine_version = "6.2.6"`)...),
				acctest.Warns("runs redis 7.1", "cluster mode", "2 shards", "parameter_group_name no longer fits")).WantEmpty()
		},
		"a reply that lacks what never changes": func(_ *testing.T, tf *acctest.Terraform) {
			config := groupWith("at_rest_encryption_enabled = true", `kms_key_id = "alias/cache"`, `network_type = "ipv4"`, `subnet_group_name = "default"`)
			tf.Apply(config)
			for _, name := range []string{"AtRestEncryptionEnabled", "KmsKeyId", "NetworkType", "CacheSubnetGroupName"} {
				tf.Sim.OmitElement(name)
				tf.Plan(config).WantEmpty()
			}
		},
		"either name of an argument": func(_ *testing.T, tf *acctest.Terraform) {
			old := groupWith("description = null", `replication_group_description = "a cache"`,
				"number_cache_clusters = 2", inZones("availability_zones", "ab"))
			tf.Apply(old)
			tf.State(theGroup).Want("description", "a cache").Want("num_cache_clusters", 2).
				Want("preferred_cache_cluster_azs", []string{"us-east-1a", "us-east-1b"})
			tf.Plan(groupWith("num_cache_clusters = 2", inZones("preferred_cache_cluster_azs", "ba"))).WantEmpty()
			tf.Apply(groupWith("num_cache_clusters = 3", inZones("preferred_cache_cluster_azs", "bab")))
			tf.State(theGroup).Want("number_cache_clusters", 3)
		},
	})
}

func TestGroupChangesGoInOrder(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"replicas and node type": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_node_groups = 2", "replicas_per_node_group = 1"))
			wantSent(t, tf.Apply(groupWith("num_node_groups = 2", "replicas_per_node_group = 2", largerNodes, immediately), acctest.Warns("node_type")),
				"CacheNodeType", "NewReplicaCount")
		},
		"the data fits while shards and the node type change": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_node_groups = 3"))
			wantSent(t, tf.Apply(groupWith("num_node_groups = 2", largerNodes), acctest.Warns("cannot wait")),
				"CacheNodeType", "NodeGroupCount NodeGroupsToRemove")
			wantSent(t, tf.Apply(groupWith("num_node_groups = 3", immediately), acctest.Warns("node_type")), "NodeGroupCount", "CacheNodeType")
		},
		"a replica, then failover, then Multi-AZ, and back": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_cache_clusters = 1"))
			wantSent(t, tf.Apply(groupWith("num_cache_clusters = 2", failoverOn, "multi_az_enabled = true")),
				"NewReplicaCount", "AutomaticFailoverEnabled", "MultiAZEnabled")
			tf.State(theGroup).Want("preferred_cache_cluster_azs", nil)
			wantSent(t, tf.Apply(groupWith("num_cache_clusters = 1")), "MultiAZEnabled", "AutomaticFailoverEnabled", "NewReplicaCount")
		},
		"an upgrade before the log that needs it": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`engine_version = "5.0.6"`))
			wantSent(t, tf.Apply(groupWith(`engine_version = "7.1"`, `parameter_group_name = "default.redis7"`, slowLogAs("json")),
				acctest.Warns("cannot wait")),
				"CacheParameterGroupName Engine EngineVersion", "LogDeliveryConfigurations")
		},
		"a log before anything is queued": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(slowLogAs("json")))
			wantSent(t, tf.Apply(groupWith(slowLogAs("text"), largerNodes), acctest.Warns("maintenance window")), "LogDeliveryConfigurations", "CacheNodeType")
			tf.State(theGroup).Want("node_type_actual", "cache.t4g.small")
			tf.Apply(groupWith(largerNodes), acctest.Warns("queued earlier", "Now: change node_type"))
			tf.State(theGroup).Want("node_type_actual", "cache.m7g.large").Want("pending_changes", map[string]string{})
		},
		"tags and node type": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`tags = { a = "1" }`))
			wantSent(t, tf.Apply(groupWith(`tags = { b = "2" }`, largerNodes, immediately), acctest.Warns("node_type")), "CacheNodeType", "TagKeys", "Tags")
		},
		"cluster mode through compatible": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`engine_version = "6.2"`))
			moved := tf.Apply(groupWith(`engine_version = "7.1"`, `cluster_mode = "enabled"`, "num_node_groups = 2",
				"replicas_per_node_group = 0"), acctest.Warns("cluster mode", "Now: go from redis 6.2"))
			moved.Planned(theGroup).Want("cluster_enabled", acctest.Unknown).Want("configuration_endpoint_address", acctest.Unknown)
			tf.State(theGroup).Want("cluster_enabled", true).Want("primary_endpoint_address", "").
				Want("reader_endpoint_address", "").Want("num_cache_clusters", 2)
		},
		"never a default parameter group between two of the user's": func(_ *testing.T, tf *acctest.Terraform) {
			own := "resource \"aws_elasticache_parameter_group\" \"own\" {\nname = \"own\"\nfamily = \"redis6.x\"\n}"
			tf.Apply(groupWith(own, `engine_version = "6.2"`, "parameter_group_name = aws_elasticache_parameter_group.own.name"))
			tf.Plan(groupWith(own, `engine_version = "7.1"`, `cluster_mode = "enabled"`, `parameter_group_name = "sharded"`),
				acctest.Fails("apply the upgrade first"))
		},
		"a token for a user group, and back": func(t *testing.T, tf *acctest.Terraform) {
			token := groupWith(withTLS, accessUsers, quotedArgument("auth_token", firstToken))
			tf.Apply(token)
			wantSent(t, tf.Apply(groupWith(withTLS, accessUsers, withUserGroup), acctest.Warns("cut off")), "AuthTokenUpdateStrategy UserGroupIdsToAdd")
			wantSent(t, tf.Apply(token, acctest.Warns("cut off")), "AuthToken AuthTokenUpdateStrategy RemoveUserGroups")
			wantTokens(t, tf, firstToken)
		},
		"nodes move to other zones": func(t *testing.T, tf *acctest.Terraform) {
			placed := func(zones string) string {
				return groupWith(failoverOn, "multi_az_enabled = true", inZones("preferred_cache_cluster_azs", zones), "num_cache_clusters = 2")
			}
			tf.Apply(placed("ab"))
			wantSent(t, tf.Apply(placed("ac")), "ReplicaConfiguration", "ReplicasToRemove")
			wantSent(t, tf.Apply(placed("de"), acctest.Warns("primary moves")), "ReplicaConfiguration", "MultiAZEnabled", "AutomaticFailoverEnabled",
				"PrimaryClusterId", "ReplicasToRemove", "AutomaticFailoverEnabled", "MultiAZEnabled")
			letSettle(t, tf.Sim.Region(acctest.Region).Failover("test"))
			tf.Plan(placed("ed")).WantEmpty()
		},
		"the count outgrows the zones, and falls below them": func(_ *testing.T, tf *acctest.Terraform) {
			for _, name := range []string{"preferred_cache_cluster_azs", "availability_zones"} {
				for _, count := range []string{"2", "4", "1", "3"} {
					tf.Apply(groupWith(inZones(name, "ab"), "num_cache_clusters = "+count))
				}
				tf.Destroy()
			}
		},
		"a window that AWS picked gives way": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			picked := tf.State(theGroup).String("snapshot_window")
			tf.Apply(groupWith(quotedArgument("maintenance_window", "mon:"+picked[:6]+"mon:"+picked[6:]))).Planned(theGroup).
				Want("snapshot_window", acctest.Unknown)
		},
	})
}

func TestGroupQueuesForTheWindow(t *testing.T) {
	queued := groupWith(largerNodes, `engine = "valkey"`, `engine_version = "8.0"`)
	start := func(tf *acctest.Terraform) {
		tf.Apply(groupWith(`engine = "redis"`, `engine_version = "7.1"`))
		tf.Apply(queued, acctest.Warns("waits for the maintenance window")).Planned(theGroup).Want("engine_version_actual", acctest.Known)
		tf.State(theGroup).Want("pending_changes", map[string]string{
			"node_type": "cache.m7g.large", "engine": "valkey", "engine_version": "8.0", "parameter_group_name": "default.valkey8",
		})
	}
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"the window applies it": func(t *testing.T, tf *acctest.Terraform) {
			start(tf)
			letSettle(t, tf.Sim.Region(acctest.Region).MaintenanceWindow("test"))
			tf.Apply(queued).WantEmpty()
			tf.State(theGroup).Want("pending_changes", map[string]string{}).Want("node_type_actual", "cache.m7g.large")
		},
		"a newer value replaces it": func(t *testing.T, tf *acctest.Terraform) {
			start(tf)
			wantSent(t, tf.Apply(groupWith(`node_type = "cache.r7g.large"`, `engine = "valkey"`, `engine_version = "8.1"`),
				acctest.Warns("maintenance window")),
				"CacheNodeType CacheParameterGroupName Engine EngineVersion")
		},
		"an unknown value may release it": func(_ *testing.T, tf *acctest.Terraform) {
			start(tf)
			tf.Plan(groupWith(largerNodes, `engine = "valkey"`, `engine_version = "8.0"`, "num_cache_clusters = unknown(2)"), acctest.Warns("queued earlier"))
		},
		"reverting cancels it": func(_ *testing.T, tf *acctest.Terraform) {
			start(tf)
			tf.Apply(groupWith(`engine = "redis"`, `engine_version = "7.1"`))
			tf.State(theGroup).Want("pending_changes", map[string]string{}).Want("node_type_actual", "cache.t4g.small")
		},
		"a setting leaves it queued, and apply_immediately releases it": func(_ *testing.T, tf *acctest.Terraform) {
			start(tf)
			edited := []string{largerNodes, `engine = "valkey"`, `engine_version = "8.0"`, `description = "new"`}
			tf.Apply(groupWith(edited...))
			tf.State(theGroup).Want("node_type_actual", "cache.t4g.small")
			tf.Apply(groupWith(append(edited, immediately)...), acctest.Warns("Now: go from redis 7.1", "queued earlier"))
			tf.State(theGroup).Want("pending_changes", map[string]string{})
		},
	})
}

func TestGroupHasNoLastingDiff(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"the last security group": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(`security_group_ids = ["sg-00000000"]`))
			tf.Plan(groupWith("security_group_ids = []"), acctest.Warns("last security group")).WantEmpty()
		},
		"shards without a replica count": func(t *testing.T, tf *acctest.Terraform) {
			created := tf.Apply(groupWith(shardBlock(`node_group_id = "1"`, `slots = "0-99"`), shardBlock(`node_group_id = "2"`, `slots = "100-16383"`)))
			for _, call := range created.Calls {
				if call.Params.Has("NodeGroupConfiguration.NodeGroupConfiguration.1.ReplicaCount") {
					t.Errorf("sent %v", call.Params)
				}
			}
		},
		"a replica added to one shard outside": func(t *testing.T, tf *acctest.Terraform) {
			config := groupWith("num_node_groups = 2", "replicas_per_node_group = 1")
			tf.Apply(config)
			_, err := tf.ElastiCache().IncreaseReplicaCount(&sdk.IncreaseReplicaCountInput{
				ReplicationGroupId: aws.String("test"), ApplyImmediately: aws.Bool(true),
				ReplicaConfiguration: []*sdk.ConfigureShard{{NodeGroupId: aws.String("0002"), NewReplicaCount: aws.Int64(2)}},
			})
			letSettle(t, err)
			tf.Apply(config).WantWrites("DecreaseReplicaCount")
		},
		"a count that an autoscaler owns": func(t *testing.T, tf *acctest.Terraform) {
			const ignored = "lifecycle {\nignore_changes = [num_cache_clusters]\n}"
			tf.Apply(groupWith("num_cache_clusters = 1", ignored))
			_, err := tf.ElastiCache().IncreaseReplicaCount(&sdk.IncreaseReplicaCountInput{
				ReplicationGroupId: aws.String("test"),
				ApplyImmediately:   aws.Bool(true),
				NewReplicaCount:    aws.Int64(2),
			})
			letSettle(t, err)
			wantSent(t, tf.Apply(groupWith("num_cache_clusters = 1", ignored, `description = "new"`)), "ReplicationGroupDescription")
		},
		"default and ignored tags": func(t *testing.T, tf *acctest.Terraform) {
			provider := func(env string) string {
				return "provider \"aws\" {\nregion = \"us-east-1\"\ndefault_tags {\ntags = { env = \"" + env +
					"\", team = \"web\" }\n}\nignore_tags {\nkey_prefixes = [\"scan:\"]\n}\n}\n"
			}
			tf.Apply(provider("dev") + groupWith(`tags = { team = "web", name = "" }`))
			_, err := tf.ElastiCache().AddTagsToResource(&sdk.AddTagsToResourceInput{
				ResourceName: aws.String(tf.State(theGroup).String("arn")), Tags: []*sdk.Tag{{Key: aws.String("scan:last"), Value: aws.String("today")}},
			})
			letSettle(t, err)
			tf.Apply(provider("prod") + groupWith(`tags = { team = "web", name = "" }`)).WantWrites("AddTagsToResource")
			tf.State(theGroup).Want("tags_all", map[string]string{"env": "prod", "team": "web", "name": ""})
		},
	})
}

// TestGroupPlanStaysTrueWithUnknowns makes each argument unknown in turn. The
// harness fails an apply whose result departs from a value that was known.
func TestGroupPlanStaysTrueWithUnknowns(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"num_cache_clusters = unknown(3)", "number_cache_clusters = unknown(1)", "replicas_per_node_group = unknown(0)", "num_node_groups = unknown(2)",
		`node_type = unknown("cache.m7g.large")`, `engine = unknown("valkey")`, `engine_version = unknown("7.1")`, `cluster_mode = unknown("enabled")`,
		"transit_encryption_enabled = unknown(true)", `description = unknown("new")`,
		`tags = { a = unknown("1") }`, "automatic_failover_enabled = unknown(true)",
		`preferred_cache_cluster_azs = unknown(["us-east-1e", "us-east-1f"])`, `availability_zones = [unknown("us-east-1e")]`,
		`security_group_ids = [unknown("sg-00000000")]`, `maintenance_window = unknown("mon:15:00-mon:16:00")`,
		`parameter_group_name = unknown("default.redis7")`,
		shardBlock("replica_count = unknown(2)"),
	} {
		t.Run(line, func(t *testing.T) {
			for _, mode := range [][]string{{immediately}, nil} {
				acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
					tf.Apply(groupWith("num_cache_clusters = 2", `engine_version = "7.0"`))
					tf.Apply(groupWith(slices.Concat(mode, []string{line})...), acctest.MayWarnOfEdits())
				})
			}
		})
	}
}
