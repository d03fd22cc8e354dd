package cache_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func beforeApply(checks ...plancheck.PlanCheck) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: checks}
}

func updatesInPlace(address string) plancheck.PlanCheck {
	return plancheck.ExpectResourceAction(address, plancheck.ResourceActionUpdate)
}

// changeOutside sends a change as soon as the test's group takes it, and waits until the group shows it and is at rest.
func changeOutside(cli *acctest.CLI, send func(*sdk.ElastiCache) error, shows func(*sdk.ReplicationGroup) bool) {
	api := cli.ElastiCache()
	cli.Await("AWS to accept a change", func() error { return send(api) })
	cli.Await("the change to end", func() error {
		out, err := api.DescribeReplicationGroups(&sdk.DescribeReplicationGroupsInput{ReplicationGroupId: &cli.Name})
		if err != nil {
			return err
		}
		group := out.ReplicationGroups[0]
		if aws.StringValue(group.Status) != "available" || !shows(group) {
			return acctest.ErrNotYet
		}
		for _, id := range group.MemberClusters {
			member, err := api.DescribeCacheClusters(&sdk.DescribeCacheClustersInput{CacheClusterId: id})
			if err != nil {
				return err
			}
			if aws.StringValue(member.CacheClusters[0].CacheClusterStatus) != "available" {
				return acctest.ErrNotYet
			}
		}
		return nil
	})
}

func hasNodes(count int) func(*sdk.ReplicationGroup) bool {
	return func(group *sdk.ReplicationGroup) bool {
		return len(group.NodeGroups) == 1 && len(group.NodeGroups[0].NodeGroupMembers) == count
	}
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
		network := cli.DefaultNetwork()
		a, b := network.Zones[0], network.Zones[1]
		subnetGroup := fmt.Sprintf(`resource "aws_elasticache_subnet_group" "test" {
			name       = %q
			subnet_ids = [%q, %q]
		}
		`, cli.Name, network.Subnets[0], network.Subnets[1])
		config := func(lines ...string) string {
			return subnetGroup + groupWith(append(lines,
				quotedArgument("replication_group_id", cli.Name), "num_cache_clusters = 3", failoverOn, withTLS,
				quotedArgument("auth_token", firstToken), `maintenance_window = "sun:05:00-sun:06:00"`, `snapshot_window = "01:00-02:00"`,
				`tags = { team = "web" }`, fmt.Sprintf("security_group_ids = [%q]", network.SecurityGroup),
				"subnet_group_name = aws_elasticache_subnet_group.test.name", "lifecycle {\nignore_changes = [auth_token]\n}")...)
		}
		in := func(argument string, zones ...string) string {
			return fmt.Sprintf(`%s = ["%s"]`, argument, strings.Join(zones, `", "`))
		}
		plansNothing := func(lines ...string) resource.TestStep {
			return resource.TestStep{Config: config(lines...), PlanOnly: true}
		}
		create := func(api *sdk.ElastiCache) error {
			_, err := api.CreateReplicationGroup(&sdk.CreateReplicationGroupInput{
				ReplicationGroupId:          &cli.Name,
				ReplicationGroupDescription: aws.String("a cache"),
				Engine:                      aws.String("redis"),
				CacheNodeType:               aws.String("cache.t4g.small"),
				NumCacheClusters:            aws.Int64(3),
				AutomaticFailoverEnabled:    aws.Bool(true),
				PreferredCacheClusterAZs:    aws.StringSlice([]string{a, b, b}),
				CacheSubnetGroupName:        &cli.Name,
				SecurityGroupIds:            []*string{&network.SecurityGroup},
				TransitEncryptionEnabled:    aws.Bool(true),
				AuthToken:                   aws.String(firstToken),
				PreferredMaintenanceWindow:  aws.String("sun:05:00-sun:06:00"),
				SnapshotWindow:              aws.String("01:00-02:00"),
				Tags:                        []*sdk.Tag{{Key: aws.String("team"), Value: aws.String("web")}},
			})
			return err
		}
		failOver := func(api *sdk.ElastiCache) error {
			_, err := api.TestFailover(&sdk.TestFailoverInput{ReplicationGroupId: &cli.Name, NodeGroupId: aws.String("0001")})
			return err
		}
		primaryMoved := func(group *sdk.ReplicationGroup) bool {
			return hasNodes(3)(group) && slices.ContainsFunc(group.NodeGroups[0].NodeGroupMembers, func(member *sdk.NodeGroupMember) bool {
				return aws.StringValue(member.CurrentRole) == "primary" && aws.StringValue(member.PreferredAvailabilityZone) == b
			})
		}
		return []resource.TestStep{
			{Config: subnetGroup},
			{
				PreConfig:        func() { changeOutside(cli, create, hasNodes(3)) },
				Config:           config() + fmt.Sprintf("import {\nto = %s\nid = %q\n}", theGroup, cli.Name),
				ConfigPlanChecks: beforeApply(plancheck.ExpectResourceAction(theGroup, plancheck.ResourceActionNoop)),
				Check: resource.ComposeTestCheckFunc(
					resource.TestCheckResourceAttr(theGroup, "availability_zones.#", "2"),
					resource.TestCheckResourceAttr(theGroup, "preferred_cache_cluster_azs.#", "3"),
					resource.TestCheckResourceAttr(theGroup, "preferred_cache_cluster_azs.0", a),
				),
			},
			plansNothing(in("preferred_cache_cluster_azs", a, b, b)),
			plansNothing(in("preferred_cache_cluster_azs", b, b, a)),
			plansNothing(in("availability_zones", b, a)),
			plansNothing(),
			{
				PreConfig:        func() { changeOutside(cli, failOver, primaryMoved) },
				Config:           config(in("preferred_cache_cluster_azs", a, b, b)),
				ConfigPlanChecks: beforeApply(plancheck.ExpectEmptyPlan()),
			},
		}
	})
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
		config := groupWith(quotedArgument("replication_group_id", cli.Name)) +
			`output "members" { value = length(aws_elasticache_replication_group.test.member_clusters) }`
		addReplica := func(api *sdk.ElastiCache) error {
			_, err := api.IncreaseReplicaCount(&sdk.IncreaseReplicaCountInput{
				ReplicationGroupId: &cli.Name,
				ApplyImmediately:   aws.Bool(true),
				NewReplicaCount:    aws.Int64(1),
			})
			return err
		}
		describeAnew := func(api *sdk.ElastiCache) error {
			_, err := api.ModifyReplicationGroup(&sdk.ModifyReplicationGroupInput{
				ReplicationGroupId:          &cli.Name,
				ReplicationGroupDescription: aws.String("edited"),
			})
			return err
		}
		return []resource.TestStep{
			{Config: config},
			{
				PreConfig: func() {
					changeOutside(cli, addReplica, hasNodes(2))
					changeOutside(cli, describeAnew, func(group *sdk.ReplicationGroup) bool { return *group.Description == "edited" })
				},
				RefreshState:       true,
				ExpectNonEmptyPlan: true,
				Check:              resource.TestCheckOutput("members", "2"),
			},
			{
				Config:           config,
				ConfigPlanChecks: beforeApply(updatesInPlace(theGroup)),
				Check:            resource.TestCheckResourceAttr(theGroup, "description", "a cache"),
			},
		}
	})
}

func TestAccTimeoutsAreStoredAndUsedWithoutAWrite(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		id := quotedArgument("replication_group_id", cli.Name)
		edit := func(lines ...string) resource.TestStep {
			return resource.TestStep{
				PreConfig:        func() { cli.TakeWrites() },
				Config:           groupWith(append(lines, id)...),
				ConfigPlanChecks: beforeApply(updatesInPlace(theGroup)),
				Check: func(*terraform.State) error {
					if writes := cli.TakeWrites(); len(writes) > 0 {
						return fmt.Errorf("wrote %v", writes)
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

func TestAccServerlessSnapshotIsRestoredIntoAGroup(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		saved := fmt.Sprintf(`
		resource "aws_elasticache_serverless_cache" "test" {
			name   = "%[1]s-source"
			engine = "valkey"
		}
		resource "aws_elasticache_serverless_cache_snapshot" "test" {
			name                  = %[1]q
			serverless_cache_name = aws_elasticache_serverless_cache.test.name
		}
		`, cli.Name)
		group := []string{quotedArgument("replication_group_id", cli.Name), `engine = "valkey"`, `cluster_mode = "enabled"`}
		const restores = "serverless_cache_snapshot_name = aws_elasticache_serverless_cache_snapshot.test.name"
		return []resource.TestStep{
			{
				Config: saved + groupWith(append(group, restores)...),
				Check:  resource.TestCheckResourceAttr(theGroup, "serverless_cache_snapshot_name", cli.Name),
			},
			{Config: groupWith(group...), ConfigPlanChecks: beforeApply(updatesInPlace(theGroup))},
		}
	})
}
