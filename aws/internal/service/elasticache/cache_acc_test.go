package elasticache_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func beforeApply(checks ...plancheck.PlanCheck) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: checks}
}

func updatesInPlace(address string) plancheck.PlanCheck {
	return plancheck.ExpectResourceAction(address, plancheck.ResourceActionUpdate)
}

func TestAccMembersAreUnknownInThePlanAndRightAfterOneApply(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		members := tfjsonpath.New("member_clusters")
		step := func(count int, check plancheck.PlanCheck, lines ...string) resource.TestStep {
			return resource.TestStep{
				Config: groupWith(append(lines, quotedArgument("replication_group_id", cli.Name))...) +
					`output "members" { value = length(aws_elasticache_replication_group.test.member_clusters) }`,
				ConfigPlanChecks: beforeApply(check),
				Check:            resource.TestCheckOutput("members", fmt.Sprint(count)),
			}
		}
		unknown := plancheck.ExpectUnknownValue(theGroup, members)
		return []resource.TestStep{
			step(2, unknown, "number_cache_clusters = 2"),
			step(4, unknown, "number_cache_clusters = 4"),
			step(3, unknown, "number_cache_clusters = 3"),
			step(3, plancheck.ExpectKnownValue(theGroup, members, knownvalue.SetSizeExact(3)), "num_cache_clusters = 3", `description = "new"`),
			step(1, unknown, "num_cache_clusters = 1"),
			step(2, unknown, "replicas_per_node_group = terraform_data.replicas.output", `resource "terraform_data" "replicas" { input = 1 }`),
			step(4, unknown, "num_node_groups = 2", "replicas_per_node_group = 1"),
			step(6, unknown, "num_node_groups = 2", "replicas_per_node_group = 2"),
		}
	})
}

func TestAccAnImportedGroupPlansNothing(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		sim := cli.Sim()
		config := func(zones ...string) string {
			return groupWith(append(zones, quotedArgument("replication_group_id", cli.Name), "num_cache_clusters = 3", failoverOn, withTLS,
				quotedArgument("auth_token", firstToken), `maintenance_window = "sun:05:00-sun:06:00"`, `snapshot_window = "01:00-02:00"`,
				`tags = { team = "web" }`, `security_group_ids = ["sg-00000000"]`, "lifecycle {\nignore_changes = [auth_token]\n}")...)
		}
		plansNothing := func(zones ...string) resource.TestStep {
			return resource.TestStep{Config: config(zones...), PlanOnly: true}
		}
		return []resource.TestStep{
			{
				PreConfig: func() {
					_, err := cli.ElastiCache().CreateReplicationGroup(&sdk.CreateReplicationGroupInput{
						ReplicationGroupId: &cli.Name, ReplicationGroupDescription: aws.String("a cache"), Engine: aws.String("redis"),
						CacheNodeType: aws.String("cache.t4g.small"), NumCacheClusters: aws.Int64(3), AutomaticFailoverEnabled: aws.Bool(true),
						PreferredCacheClusterAZs: aws.StringSlice([]string{"us-east-1a", "us-east-1b", "us-east-1b"}), CacheSubnetGroupName: aws.String("default"),
						TransitEncryptionEnabled: aws.Bool(true), AuthToken: aws.String(firstToken), SecurityGroupIds: aws.StringSlice([]string{"sg-00000000"}),
						PreferredMaintenanceWindow: aws.String("sun:05:00-sun:06:00"), SnapshotWindow: aws.String("01:00-02:00"),
						Tags: []*sdk.Tag{{Key: aws.String("team"), Value: aws.String("web")}},
					})
					settleNow(cli, sim, err)
				},
				Config:           config() + fmt.Sprintf("import {\nto = %s\nid = %q\n}", theGroup, cli.Name),
				ConfigPlanChecks: beforeApply(plancheck.ExpectResourceAction(theGroup, plancheck.ResourceActionNoop)),
				Check: resource.ComposeTestCheckFunc(
					resource.TestCheckResourceAttr(theGroup, "availability_zones.#", "2"),
					resource.TestCheckResourceAttr(theGroup, "preferred_cache_cluster_azs.#", "3"),
					resource.TestCheckResourceAttr(theGroup, "preferred_cache_cluster_azs.0", "us-east-1a"),
				),
			},
			plansNothing(inZones("preferred_cache_cluster_azs", "abb")),
			plansNothing(inZones("preferred_cache_cluster_azs", "bba")),
			plansNothing(inZones("availability_zones", "ba")),
			plansNothing(),
			{
				PreConfig: func() { settleNow(cli, sim, sim.Region(acctest.Region).Failover(cli.Name)) },
				Config:    config(inZones("preferred_cache_cluster_azs", "abb")), ConfigPlanChecks: beforeApply(plancheck.ExpectEmptyPlan()),
			},
		}
	})
}

func settleNow(cli *acctest.CLI, sim *simulator.Simulator, err error) {
	if err != nil {
		cli.T.Fatal(err)
	}
	sim.Settle()
}

func TestAccCacheNodesAreRightInTheApplyThatScales(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		step := func(count int, servers string) resource.TestStep {
			return resource.TestStep{
				Config: memcachedWith(quotedArgument("cluster_id", cli.Name), immediately, fmt.Sprint("num_cache_nodes = ", count)) + `
locals { nodes = aws_elasticache_cluster.test.cache_nodes }
resource "terraform_data" "servers" { input = join(",", formatlist("%s:%d", local.nodes[*].address, local.nodes[*].port)) }
output "servers" { value = terraform_data.servers.output }
output "last" { value = element(local.nodes, length(local.nodes) - 1).id }
output "next_port" { value = element(local.nodes, 0).port + 1 }`,
				ConfigPlanChecks: beforeApply(plancheck.ExpectUnknownValue(theCluster, tfjsonpath.New("cache_nodes"))),
				Check: resource.ComposeTestCheckFunc(
					resource.TestMatchOutput("servers", regexp.MustCompile(servers)),
					resource.TestCheckOutput("last", fmt.Sprintf("%04d", count)),
					resource.TestCheckOutput("next_port", "11212"),
				),
			}
		}
		return []resource.TestStep{
			step(2, `^[^,]+\.0001\.[^,]+:11211,[^,]+\.0002\.[^,]+:11211$`),
			step(3, `^[^,]+\.0001\.[^,]+,[^,]+\.0002\.[^,]+,[^,]+\.0003\.[^,]+:11211$`),
			step(1, `^[^,]+\.0001\.[^,]+:11211$`),
		}
	})
}

func TestAccOutsideChangesShow(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		sim := cli.Sim()
		config := groupWith(quotedArgument("replication_group_id", cli.Name), `engine_version = "7.0"`) + `
output "members" { value = length(aws_elasticache_replication_group.test.member_clusters) }
output "version" { value = aws_elasticache_replication_group.test.engine_version_actual }`
		return []resource.TestStep{
			{Config: config},
			{
				PreConfig: func() {
					_, err := cli.ElastiCache().IncreaseReplicaCount(&sdk.IncreaseReplicaCountInput{ReplicationGroupId: &cli.Name, ApplyImmediately: aws.Bool(true), NewReplicaCount: aws.Int64(2)})
					settleNow(cli, sim, err)
					_, err = cli.ElastiCache().ModifyReplicationGroup(&sdk.ModifyReplicationGroupInput{ReplicationGroupId: &cli.Name, ReplicationGroupDescription: aws.String("edited")})
					settleNow(cli, sim, err)
					settleNow(cli, sim, sim.Region(acctest.Region).PatchEngine(cli.Name, "7.0.9"))
				},
				RefreshState: true, ExpectNonEmptyPlan: true,
				Check: resource.ComposeTestCheckFunc(resource.TestCheckOutput("members", "3"), resource.TestCheckOutput("version", "7.0.9")),
			},
			{Config: config, ConfigPlanChecks: beforeApply(updatesInPlace(theGroup)), Check: resource.TestCheckResourceAttr(theGroup, "description", "a cache")},
		}
	})
}

func TestAccTimeoutsAreStoredAndUsedWithoutAWrite(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		sim, id := cli.Sim(), quotedArgument("replication_group_id", cli.Name)
		edit := func(lines ...string) resource.TestStep {
			return resource.TestStep{
				PreConfig: sim.ResetCalls, Config: groupWith(append(lines, id)...), ConfigPlanChecks: beforeApply(updatesInPlace(theGroup)),
				Check: func(*terraform.State) error {
					for _, call := range sim.Calls() {
						if call.Write {
							return fmt.Errorf("wrote %s", call.Action)
						}
					}
					return nil
				},
			}
		}
		const tooShort = "timeouts {\ndelete = \"1ms\"\n}"
		return []resource.TestStep{
			{Config: groupWith(id)},
			edit("timeouts {\ndelete = \"7m\"\n}"),
			edit(tooShort),
			{Config: groupWith(id, tooShort), Destroy: true, ExpectError: regexp.MustCompile(`delete timeout of 1ms`)},
			edit(),
		}
	})
}
