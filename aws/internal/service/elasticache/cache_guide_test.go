package elasticache_test

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
)

// guideEdit is a change to one argument, on top of lines that both sides share.
type guideEdit struct {
	shared, to []string
	write      func(...string) string
}

func editOf(to ...string) guideEdit { return guideEdit{to: to} }

func (e guideEdit) on(shared ...string) guideEdit { e.shared = shared; return e }

func (e guideEdit) onRedis() guideEdit { e.write = redisNodeWith; return e }

var sharedGuideEdits = map[string]guideEdit{
	"apply_immediately":          editOf(immediately),
	"auto_minor_version_upgrade": editOf("auto_minor_version_upgrade = false"),
	"deletion_protection":        editOf("deletion_protection = true"),
	"engine_version":             editOf(`engine_version = "7.1"`).on(`engine_version = "7.0"`).onRedis(),
	"final_snapshot_identifier":  editOf(`final_snapshot_identifier = "last"`).onRedis(),
	"ip_discovery":               editOf(`ip_discovery = "ipv6"`).on(`network_type = "dual_stack"`),
	"log_delivery_configuration": editOf(slowLogAs("json")).onRedis(),
	"maintenance_window":         editOf(`maintenance_window = "mon:15:00-mon:16:00"`),
	"network_type":               editOf(`network_type = "dual_stack"`),
	"node_type":                  editOf(largerNodes),
	"notification_topic_arn":     editOf(`notification_topic_arn = "arn:aws:sns:us-east-1:123456789012:events"`),
	"parameter_group_name": editOf("parameter_group_name = aws_elasticache_parameter_group.own.name").onRedis().
		on(`engine_version = "7.1"`, "resource \"aws_elasticache_parameter_group\" \"own\" {\nname = \"own\"\nfamily = \"redis7\"\n}"),
	"port":                     editOf("port = 7000"),
	"region":                   editOf(`region = "eu-west-1"`),
	"security_group_ids":       editOf(`security_group_ids = ["sg-00000000"]`),
	"snapshot_arns":            editOf(`snapshot_arns = ["arn:aws:s3:::backups/one.rdb"]`).onRedis(),
	"snapshot_name":            editOf(`snapshot_name = "nightly"`).onRedis(),
	"snapshot_retention_limit": editOf("snapshot_retention_limit = 3").onRedis(),
	"snapshot_window":          editOf(`snapshot_window = "15:00-16:00"`).onRedis(),
	"subnet_group_name":        editOf(`subnet_group_name = "other"`),
	"tags":                     editOf(`tags = { team = "web" }`),
}

var groupGuideEdits = map[string]guideEdit{
	"at_rest_encryption_enabled": editOf("at_rest_encryption_enabled = true"),
	"auth_token":                 editOf(quotedArgument("auth_token", secondToken)).on(withTLS, quotedArgument("auth_token", firstToken)),
	"auth_token_update_strategy": editOf(`auth_token_update_strategy = "SET"`).on(withTLS, quotedArgument("auth_token", firstToken)),
	"auth_token_wo":              editOf(quotedArgument("auth_token_wo", firstToken), "auth_token_wo_version = 1").on(withTLS),
	"auth_token_wo_version":      editOf("auth_token_wo_version = 2").on(withTLS, quotedArgument("auth_token_wo", firstToken), "auth_token_wo_version = 1"),
	"automatic_failover_enabled": editOf(failoverOn).on("num_cache_clusters = 2"),
	"availability_zones":         editOf(inZones("availability_zones", "cd")).on(inZones("availability_zones", "ab")),
	"cluster_mode":               editOf(`cluster_mode = "enabled"`),
	"data_tiering_enabled":       editOf("data_tiering_enabled = true", `node_type = "cache.r6gd.xlarge"`),
	"description":                editOf(`description = "new"`),
	"durability": editOf(`durability = "sync"`).on(`durability = "async"`, `engine = "valkey"`, `engine_version = "9.0"`,
		`cluster_mode = "enabled"`, "replicas_per_node_group = 1", "multi_az_enabled = true", withTLS),
	"engine":                        editOf(`engine = "valkey"`),
	"global_replication_group_id":   editOf(`global_replication_group_id = "ldgnf-other"`),
	"kms_key_id":                    editOf(`kms_key_id = "alias/cache"`).on("at_rest_encryption_enabled = true"),
	"multi_az_enabled":              editOf("multi_az_enabled = true").on(failoverOn, inZones("preferred_cache_cluster_azs", "ab")),
	"node_group_configuration":      editOf(shardBlock(`node_group_id = "0007"`)).on(`cluster_mode = "enabled"`, shardBlock(`node_group_id = "0001"`)),
	"num_cache_clusters":            editOf("num_cache_clusters = 2"),
	"num_node_groups":               editOf("num_node_groups = 3").on("num_node_groups = 2"),
	"number_cache_clusters":         editOf("number_cache_clusters = 2"),
	"preferred_cache_cluster_azs":   editOf(inZones("preferred_cache_cluster_azs", "c")).on(inZones("preferred_cache_cluster_azs", "a")),
	"replicas_per_node_group":       editOf("replicas_per_node_group = 1"),
	"replication_group_description": editOf("description = null", `replication_group_description = "new"`),
	"replication_group_id":          editOf(`replication_group_id = "other"`),
	"security_group_names":          editOf(`security_group_names = ["classic"]`),
	"transit_encryption_enabled":    editOf(withTLS),
	"transit_encryption_mode":       editOf(`transit_encryption_mode = "preferred"`).on(withTLS),
	"user_group_ids":                editOf(withUserGroup).on(withTLS, accessUsers),
}

const someOutpost = `preferred_outpost_arn = "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef0"`

var clusterGuideEdits = map[string]guideEdit{
	"availability_zone":            editOf(`availability_zone = "us-east-1c"`).on(`availability_zone = "us-east-1a"`, immediately),
	"az_mode":                      editOf(`az_mode = "cross-az"`),
	"cluster_id":                   editOf(`cluster_id = "other"`),
	"engine":                       editOf(`engine = "redis"`, "num_cache_nodes = 1"),
	"num_cache_nodes":              editOf("num_cache_nodes = 3"),
	"outpost_mode":                 editOf(`outpost_mode = "single-outpost"`),
	"preferred_availability_zones": editOf(inZones("preferred_availability_zones", "ac")).on(inZones("preferred_availability_zones", "ab"), immediately),
	"preferred_outpost_arn":        editOf(someOutpost),
	"replication_group_id":         editOf(`replication_group_id = "other"`),
	"transit_encryption_enabled":   editOf(withTLS),
}

// TestEachArgumentChangesAsDeclared holds the declarations, and so the guide's table, to what a plan and an apply do.
func TestEachArgumentChangesAsDeclared(t *testing.T) {
	t.Parallel()
	for address, ownEdits := range map[string]map[string]guideEdit{theGroup: groupGuideEdits, theCluster: clusterGuideEdits} {
		for name, declared := range aws.Changes()[strings.TrimSuffix(address, ".test")] {
			edit, found := ownEdits[name]
			if !found {
				edit, found = sharedGuideEdits[name]
			}
			if !found {
				t.Errorf("%s of %s needs an edit here", name, address)
				continue
			}
			if address == theGroup {
				edit.write = groupWith
			} else if edit.write == nil {
				edit.write = memcachedWith
			}
			t.Run(address+"."+name, func(t *testing.T) {
				acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
					said := strings.Replace(declared.When, "create only", "state", 1) // each edit here adds it
					if got := howItChanges(tf, address, name, edit); got != said {
						t.Errorf("the guide says %q, but it is %q", said, got)
					}
				})
			})
		}
	}
}

func howItChanges(tf *acctest.Terraform, address, name string, edit guideEdit) string {
	tf.Apply(edit.write(edit.shared...), acctest.Unchecked())
	after := edit.write(slices.Concat(edit.shared, edit.to)...)
	if tf.Plan(after, acctest.MayWarn(), acctest.MayReplace(address)).Action(address) == acctest.Replace {
		return "replacement"
	}
	expect := []acctest.Expectation{acctest.MayWarn(), acctest.ImportDiffers("az_mode", "auth_token_wo_version")}
	if name == "security_group_names" { // AWS takes them only outside a VPC
		expect = append(expect, acctest.MayFail())
	}
	switch result := tf.Apply(after, expect...); {
	case len(result.Writes()) == 0:
		return "state"
	case len(tf.State(address).Map("pending_changes")) > 0:
		return "window"
	}
	return "now"
}
