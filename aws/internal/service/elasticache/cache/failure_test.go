package cache_test

import (
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func TestStateSaysOnlyWhatAWSDid(t *testing.T) {
	tokened := func(token string, more ...string) string {
		return groupWith(append(more, withTLS, quotedArgument("auth_token", token))...)
	}
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a rejected token": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(tokened(firstToken))
			tf.Sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Message: "Invalid AuthToken " + secondToken})
			failed := tf.Apply(tokened(secondToken), acctest.MayWarnOfEdits(), acctest.Fails("InvalidParameterValue", "Invalid AuthToken"))
			if failed.Errors.Contain(secondToken) {
				t.Error("the error shows the token")
			}
			tf.State(theGroup).Want("auth_token", firstToken)
			tf.Apply(tokened(secondToken), acctest.Warns("stays valid"))
			wantTokens(t, tf, firstToken, secondToken)
			tf.Apply(tokened(secondToken, `auth_token_update_strategy = "SET"`), acctest.Warns("cut off"))
			wantTokens(t, tf, secondToken)
		},
		"a token whose reply is lost is rotated once": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(tokened(firstToken))
			tf.Sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Kind: simulator.Drop, After: true})
			tf.Apply(tokened(secondToken), acctest.MayWarnOfEdits())
			wantTokens(t, tf, firstToken, secondToken)
		},
		"a first token is required": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Plan(tokened(firstToken, `auth_token_update_strategy = "ROTATE"`), acctest.Warns("still let in", "require TLS"))
			tf.Apply(tokened(firstToken), acctest.Warns("cut off"))
			wantTokens(t, tf, firstToken)
			tf.Plan(groupWith(withTLS), acctest.Fails("cannot remove an auth_token"))
		},
		"a resize that is rolled back": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Sim.Region(acctest.Region).RollBackNextResize("the data does not fit")
			tf.Apply(groupWith(largerNodes, immediately), acctest.MayWarnOfEdits(), acctest.Fails("rolled it back", "the data does not fit"))
			tf.State(theGroup).Want("node_type", "cache.t4g.small")
			tf.Apply(groupWith(largerNodes, immediately), acctest.MayWarnOfEdits())
		},
		"a refused change to a set": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Apply(groupWith(`security_group_ids = ["sg-99999999"]`, "num_cache_clusters = 2"),
				acctest.Warns("AWS will refuse"), acctest.Fails("changing security_group_ids"))
			tf.State(theGroup).Want("security_group_ids", []string{}).Want("num_cache_clusters", 2)
		},
		"a create that ends in create-failed": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Sim.Region(acctest.Region).FailNextCreate("no capacity in the zone")
			tf.Apply(groupWith("deletion_protection = true", `final_snapshot_identifier = "last"`), acctest.Fails("create-failed", "no capacity in the zone"))
			tf.Refresh()
			tf.State(theGroup).Want("id", "test")
			tf.Destroy()
		},
		"an existing group is not taken over": func(t *testing.T, tf *acctest.Terraform) {
			acctest.New(t, tf.Sim).Apply(groupWith())
			tf.Apply(groupWith(), acctest.Fails("terraform import aws_elasticache_replication_group.NAME test@us-east-1")).WantWrites()
			if tf.Has(theGroup) {
				t.Error("it is in state")
			}
		},
		"another account": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Plan("provider \"aws\" {\nregion = \"us-east-1\"\naccess_key = \"AKIA210987654321\"\nsecret_key = \"fake\"\n}\n"+groupWith(),
				acctest.Fails("account 123456789012", "account 210987654321"))
		},
		"one timeout bounds all the steps": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			slow := groupWith("num_cache_clusters = 2", failoverOn, "multi_az_enabled = true", "timeouts {\nupdate = \"1m\"\n}")
			if failed := tf.Apply(slow, acctest.Fails("timed out", "last status", "1m0s")); failed.Elapsed > time.Minute+5*time.Second {
				t.Errorf("took %s", failed.Elapsed)
			}
			tf.State(theGroup).Want("num_cache_clusters", 2).Want("multi_az_enabled", false)
		},
		"deletion protection": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Plan(groupWith("port = 7000", "deletion_protection = true"), acctest.Fails("deletion_protection"))
			tf.Apply(groupWith("deletion_protection = true"))
			tf.Plan(groupWith("port = 7000", "deletion_protection = true"), acctest.Warns("port"), acctest.Fails("deletion_protection"))
			tf.Destroy(acctest.Fails("deletion_protection")).WantWrites()
			tf.Apply(groupWith()).WantWrites()
			tf.Destroy()
		},
	})
}

func TestABusyCache(t *testing.T) {
	t.Parallel()
	for address, write := range map[string]func(...string) string{theGroup: groupWith, theCluster: redisNodeWith} {
		backUp := func(t *testing.T, tf *acctest.Terraform) {
			if err := tf.Sim.Region(acctest.Region).Backup("test"); err != nil {
				t.Error(err)
			}
		}
		t.Run(address+" plans at once, with its tags", func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(write(`tags = { a = "1" }`))
				backUp(t, tf)
				tf.Plan(write(`tags = { a = "1" }`)).WantEmpty()
				tf.Apply(write(`tags = { a = "2" }`))
				backUp(t, tf)
				tf.Destroy()
			})
		})
		t.Run(address+" waits out a backup that starts during an apply", func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(write())
				interrupted := map[string]bool{}
				tf.Sim.SetHook(func(call simulator.Call, proceed func() simulator.Call) {
					if call.Write && !interrupted[call.Action] {
						interrupted[call.Action] = true
						backUp(t, tf)
					}
					proceed()
				})
				if writes := tf.Apply(write(`tags = { a = "1" }`, "snapshot_retention_limit = 2")).Writes(); len(writes) != 4 {
					t.Errorf("want two calls, each refused once: %v", writes)
				}
			})
		})
	}
}

func TestWhatAWSRefusesFailsAtPlanTime(t *testing.T) {
	t.Parallel()
	token := quotedArgument("auth_token", firstToken)
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		for config, names := range map[string][]string{
			groupWith(`replication_group_id = "9lives"`):                                                   {"replication_group_id", "start with a letter"},
			groupWith(`replication_group_id = "a--b"`):                                                     {"replication_group_id", "hyphens"},
			groupWith(`maintenance_window = "sun:05:00-sun:05:30"`):                                        {"maintenance_window", "60"},
			groupWith(`snapshot_window = "25:00-26:00"`):                                                   {"snapshot_window"},
			groupWith(`snapshot_window = "05:30-06:30"`, `maintenance_window = "sun:05:00-sun:06:00"`):     {"snapshot_window", "maintenance_window"},
			groupWith("engine_version = 7.0"):                                                              {"engine_version", "quotes"},
			groupWith(`engine_version = "8.0"`):                                                            {"engine_version", "valkey"},
			groupWith("num_cache_clusters = 7"):                                                            {"num_cache_clusters"},
			groupWith("num_cache_clusters = 0"):                                                            {"num_cache_clusters"},
			groupWith("replicas_per_node_group = 6"):                                                       {"replicas_per_node_group"},
			groupWith("num_cache_clusters = 3", "num_node_groups = 2"):                                     {"num_cache_clusters", "divide"},
			groupWith("num_cache_clusters = 3", "replicas_per_node_group = 1"):                             {"num_cache_clusters", "replicas_per_node_group"},
			groupWith("num_cache_clusters = 2", "number_cache_clusters = 3"):                               {"number_cache_clusters", "disagree"},
			groupWith(`replication_group_description = "other"`):                                           {"replication_group_description", "disagree"},
			groupWith(inZones("availability_zones", "a"), inZones("preferred_cache_cluster_azs", "b")):     {"availability_zones", "disagree"},
			groupWith("description = null"):                                                                {"description"},
			groupWith("node_type = null"):                                                                  {"node_type"},
			groupWith(token):                                                                               {"auth_token", "transit_encryption_enabled"},
			groupWith(withTLS, `auth_token = "short"`):                                                     {"auth_token", "16 to 128"},
			groupWith(`user_group_ids = ["team"]`):                                                         {"user_group_ids", "transit_encryption_enabled"},
			groupWith(`transit_encryption_mode = "required"`):                                              {"transit_encryption_mode"},
			groupWith(`kms_key_id = "alias/cache"`):                                                        {"kms_key_id", "at_rest_encryption_enabled"},
			groupWith(withTLS, token, `user_group_ids = ["team"]`):                                         {"auth_token", "user_group_ids"},
			groupWith(failoverOn):                                                                          {"automatic_failover_enabled", "replica"},
			groupWith("num_cache_clusters = 2", "multi_az_enabled = true"):                                 {"multi_az_enabled", "automatic_failover_enabled"},
			groupWith(failoverOn, "multi_az_enabled = true", inZones("preferred_cache_cluster_azs", "aa")): {"multi_az_enabled", "two zones"},
			groupWith("num_cache_clusters = 2", inZones("availability_zones", "abc")):                      {"availability_zones"},
			groupWith("num_cache_clusters = 3", inZones("preferred_cache_cluster_azs", "ab")):              {"preferred_cache_cluster_azs"},
			groupWith(`parameter_group_name = "default.valkey8"`):                                          {"parameter_group_name", "redis"},
			groupWith(`engine_version = "5.0.6"`, slowLogAs("json")):                                       {"log_delivery_configuration", "6.0"},
			groupWith(`node_type = "cache.r6gd.xlarge"`):                                                   {"data_tiering_enabled"},
			groupWith(`durability = "sync"`):                                                               {"durability", "Valkey"},
			groupWith(`tags = { a = "#1" }`):                                                               {"tags", "#"},
			groupWith("timeouts {\ncreate = \"soon\"\n}"):                                                  {"timeouts.create"},
			redisNodeWith(withTLS):                                                                         {"transit_encryption_enabled"},
			redisNodeWith(`engine = "valkey"`):                                                             {"engine", "aws_elasticache_replication_group"},
			redisNodeWith("num_cache_nodes = 2"):                                                           {"num_cache_nodes"},
			memcachedWith(`cluster_id = "a_b"`):                                                            {"cluster_id"},
			memcachedWith("snapshot_retention_limit = 1"):                                                  {"snapshot_retention_limit"},
			memcachedWith(inZones("preferred_availability_zones", "abc")):                                  {"preferred_availability_zones"},
			memcachedWith(`az_mode = "single-az"`, inZones("preferred_availability_zones", "ab")):          {"az_mode"},
		} {
			tf.Plan(config, acctest.Fails(names...))
		}
		tf.Plan(groupWith(`engine = "valkey"`, `engine_version = "12.0"`), acctest.Warns("engine_version"))
		tf.Apply(groupWith(failoverOn, `cluster_mode = "enabled"`, "num_cache_clusters = 1"))
	})
}
