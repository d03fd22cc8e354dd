package elasticache_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-exec/tfexec"

	provider "terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// existingCaches holds the kinds of object that a query finds, in several shapes, N times each.
const existingCaches = `
resource "aws_elasticache_replication_group" "plain" {
	count                      = N
	replication_group_id       = "plain-${count.index}"
	description                = "Plain"
	node_type                  = "cache.t4g.small"
	num_cache_clusters         = 3
	automatic_failover_enabled = true
	multi_az_enabled           = true
	transit_encryption_enabled = true
	auth_token                 = "a-long-enough-token"
	snapshot_retention_limit   = 3
	tags                       = { Team = "web" }
}
resource "aws_elasticache_replication_group" "sharded" {
	count                   = N
	replication_group_id    = "sharded-${count.index}"
	description             = "Sharded"
	engine                  = "valkey"
	node_type               = "cache.t4g.small"
	num_node_groups         = 2
	replicas_per_node_group = 1
	kms_key_id              = "alias/caches"
	log_delivery_configuration {
		destination      = aws_cloudwatch_log_group.slow.name
		destination_type = "cloudwatch-logs"
		log_format       = "json"
		log_type         = "slow-log"
	}
}
resource "aws_elasticache_replication_group" "uneven" {
	count                = N
	replication_group_id = "uneven-${count.index}"
	description          = "Uneven"
	engine_version       = "6.x"
	node_type            = "cache.t4g.small"
	node_group_configuration {
		node_group_id = "7"
		replica_count = 0
	}
	node_group_configuration {
		node_group_id = "9"
		replica_count = 2
	}
}
resource "aws_elasticache_cluster" "spread" {
	count           = N
	cluster_id      = "spread-${count.index}"
	engine          = "memcached"
	node_type       = "cache.t4g.small"
	num_cache_nodes = 3
	az_mode         = "cross-az"
}
resource "aws_elasticache_cluster" "single" {
	count      = N
	cluster_id = "single-${count.index}"
	engine     = "redis"
	node_type  = "cache.t4g.small"
}
resource "aws_elasticache_serverless_cache" "bounded" {
	count         = N
	name          = "bounded-${count.index}"
	engine        = "redis"
	user_group_id = aws_elasticache_user_group.app[count.index].id
	` + acctest.BothUsageLimits + `
}
resource "aws_elasticache_serverless_cache" "bare" {
	count  = N
	name   = "bare-${count.index}"
	engine = "memcached"
}
resource "aws_elasticache_user" "password" {
	count         = N
	user_id       = "password-${count.index}"
	user_name     = "app"
	engine        = "redis"
	access_string = "on ~app:* +@read"
	passwords     = ["a-long-enough-password"]
}
resource "aws_elasticache_user" "open" {
	count                = N
	user_id              = "open-${count.index}"
	user_name            = "default"
	engine               = "redis"
	access_string        = "off -@all"
	no_password_required = true
}
resource "aws_elasticache_user_group" "app" {
	count         = N
	user_group_id = "app-${count.index}"
	engine        = "redis"
	user_ids      = [aws_elasticache_user.password[count.index].id, aws_elasticache_user.open[count.index].id]
}
resource "aws_cloudwatch_log_group" "slow" { name = "slow" }
`

// existingOthers holds the other types, and a cluster that is a replica.
const existingOthers = `
resource "aws_elasticache_cluster" "replica" {
	cluster_id           = "replica"
	replication_group_id = aws_elasticache_replication_group.source.id
}
resource "aws_elasticache_parameter_group" "test" {
	name   = "test"
	family = "redis7"
	parameter {
		name  = "maxmemory-policy"
		value = "allkeys-lru"
	}
}
resource "aws_elasticache_subnet_group" "test" {
	name       = "test"
	subnet_ids = [aws_subnet.test.id]
}
resource "aws_elasticache_user_group" "shared" {
	user_group_id    = "shared"
	engine           = "valkey"
	keep_other_users = true
}
resource "aws_elasticache_user" "iam" {
	user_id       = "iam"
	user_name     = "iam"
	engine        = "valkey"
	access_string = "on ~* +@all"
	authentication_mode { type = "iam" }
}
resource "aws_elasticache_user_group_association" "test" {
	user_group_id = aws_elasticache_user_group.shared.id
	user_id       = aws_elasticache_user.iam.id
}
data "aws_elasticache_reserved_cache_node_offering" "test" {
	cache_node_type     = "cache.t4g.small"
	duration            = "P1Y"
	offering_type       = "No Upfront"
	product_description = "redis"
}
resource "aws_elasticache_reserved_cache_node" "test" {
	reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.test.offering_id
}
resource "aws_vpc" "test" { cidr_block = "10.1.0.0/16" }
resource "aws_subnet" "test" {
	vpc_id     = aws_vpc.test.id
	cidr_block = "10.1.0.0/24"
}
resource "aws_security_group" "test" { vpc_id = aws_vpc.test.id }
resource "aws_security_group_rule" "test" {
	security_group_id = aws_security_group.test.id
	type              = "ingress"
	protocol          = "tcp"
	from_port         = 6379
	to_port           = 6379
	cidr_blocks       = ["10.1.0.0/24"]
}
resource "aws_vpc_security_group_ingress_rule" "test" {
	security_group_id = aws_security_group.test.id
	cidr_ipv4         = "10.1.0.0/24"
	ip_protocol       = "tcp"
	from_port         = 11211
	to_port           = 11211
}
resource "aws_vpc_security_group_egress_rule" "test" {
	security_group_id = aws_security_group.test.id
	cidr_ipv4         = "10.1.0.0/24"
	ip_protocol       = "-1"
}
`

func existingCachesTimes(n int) string {
	return strings.ReplaceAll(existingCaches, "= N\n", fmt.Sprintf("= %d\n", n))
}

// existingAccount makes objects on the virtual clock. Changes take no time in this
// simulator, so it can go on to serve a CLI on the real one.
func existingAccount(t *testing.T, config string) (tf *acctest.Terraform, imports []existingObject) {
	acctest.RunWith(t, simulator.Options{}, func(_ *testing.T, made *acctest.Terraform) {
		tf = made
		tf.Apply(config, acctest.MayWarnOfEdits())
		for _, address := range tf.Addresses() {
			state := tf.State(address)
			imports = append(imports, existingObject{tf.Stored(address).Type, state.String("id"), state.String("region"), address})
		}
	})
	tf.Sim.ResetCalls()
	return tf, imports
}

type existingObject struct{ typeName, id, region, address string }

// wantOnlyImports applies the imports, and checks that they change nothing.
func wantOnlyImports(w *acctest.Workdir, sim *simulator.Simulator, count int) {
	w.T.Helper()
	output := w.Apply()
	want := fmt.Sprintf("%d imported, 0 added, 0 changed, 0 destroyed", count)
	// Generated configuration cannot tell a secondary from its primary, which must not name the datastore.
	onSecondaries := strings.Count(output, "The group is a secondary")
	if !strings.Contains(output, want) || strings.Count(output, "Warning:") > onSecondaries {
		w.T.Fatalf("want %q and no other warning in:\n%s", want, output)
	}
	w.PlanNothing()
	for _, call := range sim.Calls() {
		if call.Write {
			w.T.Errorf("the import wrote to AWS: %s", call.Action)
		}
	}
}

const existingDatastore = `
resource "aws_elasticache_replication_group" "east" {
	replication_group_id       = "east"
	description                = "East"
	node_type                  = "cache.r6g.large"
	num_cache_clusters         = 2
	automatic_failover_enabled = true
}
resource "aws_elasticache_global_replication_group" "test" {
	global_replication_group_id_suffix = "east"
	primary_replication_group_id       = aws_elasticache_replication_group.east.id
}
resource "aws_elasticache_replication_group" "west" {
	region                      = "us-west-2"
	replication_group_id        = "west"
	description                 = "West"
	global_replication_group_id = aws_elasticache_global_replication_group.test.id
}
`

func TestCLIGeneratedConfigurationPlansNothingForEveryType(t *testing.T) {
	acctest.NeedCLI(t)
	tf, objects := existingAccount(t, existingCachesTimes(1)+existingOthers+existingDatastore+
		acctest.SmallGroup("source")+acctest.Snapshot("replication_group_id = aws_elasticache_replication_group.source.id")+
		acctest.ServerlessSnapshot("aws_elasticache_serverless_cache.bare[0].id"))
	var blocks strings.Builder
	missing := provider.Provider(provider.Options{}).ResourcesMap
	for i, object := range objects {
		delete(missing, object.typeName)
		if object.typeName == "aws_security_group_rule" {
			object.id = tf.State(object.address).String("security_group_id") + "_ingress_tcp_6379_6379_10.1.0.0/24"
		}
		fmt.Fprintf(&blocks, "import {\nprovider = elasticache\nto = %s.o%d\nid = \"%s@%s\"\n}\n", object.typeName, i, object.id, object.region)
	}
	for typeName := range missing {
		t.Errorf("the test makes no %s", typeName)
	}
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			w := acctest.NewWorkdirBeside(t, program, tf.Sim)
			w.Write("imports.tf", blocks.String())
			w.Plan(tfexec.GenerateConfigOut("generated.tf"))
			if result, err := w.CLI.Validate(t.Context()); err != nil || !result.Valid {
				t.Fatalf("validate: %v %+v", err, result)
			}
			wantOnlyImports(w, tf.Sim, len(objects))
			repeats := regexp.MustCompile(`(?m)^ *(tags_all|number_cache_clusters|replication_group_description|availability_zones) +=.*`)
			if found := repeats.FindAllString(w.Read("generated.tf"), -1); program == "terraform" && len(found) > 0 {
				t.Errorf("the configuration repeats itself: %q", found)
			}
		})
	}
}

func TestCLIQueryFindsFiftyObjectsThatImportCleanly(t *testing.T) {
	acctest.NeedCLI(t)
	tf, _ := existingAccount(t, existingCachesTimes(5))
	w := acctest.NewWorkdirBeside(t, "terraform", tf.Sim)
	var lists strings.Builder
	for _, kind := range []string{"replication_group", "cluster", "serverless_cache", "user", "user_group"} {
		fmt.Fprintf(&lists, "list \"aws_elasticache_%s\" \"all\" {\nprovider = elasticache\n}\n", kind)
	}
	w.Write("all.tfquery.hcl", lists.String())
	w.Run("query", "-generate-config-out=generated.tf")
	wantOnlyImports(w, tf.Sim, 50)

	// One edit is enough to change a size.
	sizes := regexp.MustCompile(`(?m)^( *(num_cache_clusters|num_cache_nodes) += )3|^( *num_node_groups += )2`)
	w.Write("generated.tf", sizes.ReplaceAllString(w.Read("generated.tf"), "${1}${3}4"))
	if output := w.Plan(); !strings.Contains(output, "0 to add, 15 to change, 0 to destroy") {
		t.Errorf("after editing the sizes:\n%s", output)
	}
}

func TestCLIQueryFindsWhatSurroundsTheCachesButNothingOfAWS(t *testing.T) {
	acctest.NeedCLI(t)
	tf, _ := existingAccount(t, existingOthers+existingDatastore+acctest.SmallGroup("source", "snapshot_retention_limit = 1")+
		acctest.Snapshot("cache_cluster_id = aws_elasticache_cluster.replica.id")+
		acctest.ServerlessCache("valkey", "snapshot_retention_limit = 1")+acctest.ServerlessSnapshot("aws_elasticache_serverless_cache.test.id"))
	region := tf.Sim.Region(acctest.Region)
	acctest.MustSucceed(t, errors.Join(region.Backup("source"), region.Backup("test")))
	region.FailNextSnapshot()
	_, err := tf.ElastiCache().CreateSnapshot(&sdk.CreateSnapshotInput{SnapshotName: new("failed"), CacheClusterId: new("replica")})
	acctest.MustSucceed(t, err)
	tf.Sim.ResetCalls()

	w := acctest.NewWorkdirBeside(t, "terraform", tf.Sim)
	kinds := []string{"subnet_group", "parameter_group", "global_replication_group", "snapshot", "serverless_cache_snapshot"}
	var lists strings.Builder
	for _, kind := range kinds {
		for _, region := range []string{acctest.Region, "us-west-2"} {
			fmt.Fprintf(&lists, "list \"aws_elasticache_%s\" %q {\nprovider = elasticache\nconfig { region = %[2]q }\n}\n", kind, region)
		}
	}
	w.Write("all.tfquery.hcl", lists.String())
	w.Run("query", "-generate-config-out=generated.tf")
	for _, kind := range kinds {
		if generated := w.Read("generated.tf"); strings.Count(generated, `resource "aws_elasticache_`+kind+`"`) != 1 {
			t.Fatalf("want one %s in:\n%s", kind, generated)
		}
	}
	wantOnlyImports(w, tf.Sim, len(kinds))
}

func TestCLIQueryPagesWarnsAtItsLimitAndTakesARegion(t *testing.T) {
	acctest.NeedCLI(t)
	tf, _ := existingAccount(t, `resource "aws_elasticache_cluster" "many" {
		count      = 150
		region     = "eu-west-1"
		cluster_id = "many-${count.index}"
		engine     = "memcached"
		node_type  = "cache.t4g.small"
	}`)
	w := acctest.NewWorkdirBeside(t, "terraform", tf.Sim)
	query := func(limit int, region string) (string, error) {
		w.Write("all.tfquery.hcl",
			fmt.Sprintf("list \"aws_elasticache_cluster\" \"all\" {\nprovider = elasticache\nlimit = %d\nconfig { region = %q }\n}\n", limit, region))
		return w.TryRun("query")
	}
	if output, err := query(1000, "EU-West-1"); err != nil || strings.Count(output, "cluster_id=many-") != 150 {
		t.Errorf("want 150 clusters: %v\n%s", err, output)
	}
	if output, err := query(100, "eu-west-1"); err != nil || !strings.Contains(output, "100 of 150") {
		t.Errorf("want a warning: %v\n%s", err, output)
	}
	if output, err := query(100, "europe"); err == nil || !strings.Contains(output, "not a region name") {
		t.Errorf("want an error: %v\n%s", err, output)
	}
	tf.Sim.DenyListings(true)
	if output, err := query(100, "eu-west-1"); err == nil || !strings.Contains(output, "AccessDenied") {
		t.Errorf("want an error: %v\n%s", err, output)
	}
}
