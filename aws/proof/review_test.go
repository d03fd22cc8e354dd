package proof_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// This file holds the types other than groups and clusters to their plans, and runs the guide "Reviewing a plan".

// testBlock writes TYPE.test. The lines are parted by semicolons.
func testBlock(typeName string, lines ...string) string {
	return fmt.Sprintf("resource %q \"test\" {\n%s\n}\n", typeName, strings.ReplaceAll(strings.Join(lines, ";"), ";", "\n"))
}

func userWith(lines string) string {
	return testBlock(userType, `user_id = "test"; user_name = "test"; engine = "redis"`, lines)
}

func parametersWith(name, value string) string {
	return testBlock("aws_elasticache_parameter_group", `name = "test"; family = "redis7"`, fmt.Sprintf("parameter {; name = %q; value = %q; }", name, value))
}

func datastoreWith(lines string) string {
	return testBlock(groupType, `replication_group_id = "test"; description = "d"; node_type = "cache.r6g.large"; num_node_groups = 3`) +
		testBlock(datastoreType, `global_replication_group_id_suffix = "store"; primary_replication_group_id = `+groupType+".test.id", lines)
}

const (
	allRights, readRights = `access_string = "on ~* +@all";`, `access_string = "on ~* +@read";`
	onePassword           = `passwords = ["` + firstSecret + `"]`
	withReaders           = `user_group_id = "readers"`
)

func storageOf(gigabytes int) string {
	return fmt.Sprintf("cache_usage_limits {\ndata_storage {\nmaximum = %d\nunit = \"GB\"\n}\n}", gigabytes)
}

func TestImpactsOfOtherTypes(t *testing.T) {
	valkey := func(lines ...string) string { return acctest.ServerlessCache("valkey", lines...) }
	for name, c := range map[string]struct{ typeName, from, to, want string }{
		"a serverless cache loses its user group": {serverlessType, valkey(withReaders), valkey(), "client-lockout less-security"},
		"it gets one":         {serverlessType, valkey(), valkey(withReaders), "client-lockout"},
		"a lower limit":       {serverlessType, valkey(storageOf(20)), valkey(storageOf(10)), "data-loss less-capacity"},
		"a higher limit":      {serverlessType, valkey(storageOf(10)), valkey(storageOf(20)), ""},
		"its backups go":      {serverlessType, valkey("snapshot_retention_limit = 3"), valkey("snapshot_retention_limit = 0"), "less-resilience"},
		"the only password":   {userType, userWith(allRights + onePassword), userWith(allRights + `passwords = ["` + secondSecret + `"]`), "client-lockout"},
		"a second password":   {userType, userWith(allRights + onePassword), userWith(allRights + `passwords = ["` + firstSecret + `", "` + secondSecret + `"]`), ""},
		"no password":         {userType, userWith(allRights + onePassword), userWith(allRights + "no_password_required = true"), "less-security"},
		"fewer rights":        {userType, userWith(allRights + onePassword), userWith(readRights + onePassword), "client-lockout"},
		"more rights":         {userType, userWith(readRights + onePassword), userWith(allRights + onePassword), "less-security"},
		"a datastore shrinks": {datastoreType, datastoreWith(""), datastoreWith("num_node_groups = 2"), "interruption less-capacity"},
		"a static parameter":  {"aws_elasticache_parameter_group", parametersWith("timeout", "30"), parametersWith("activerehashing", "no"), "needs-reboot"},
		"a plain parameter":   {"aws_elasticache_parameter_group", parametersWith("timeout", "30"), parametersWith("timeout", "60"), ""},
		"wider eviction": {
			"aws_elasticache_parameter_group", parametersWith("maxmemory-policy", "noeviction"), parametersWith("timeout", "30"), "data-loss",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inWorld(t, func(w *world) {
				w.tf.Apply(c.from)
				w.tf.Apply(c.to).Planned(c.typeName+".test").Want("change_impacts", append([]string{}, strings.Fields(c.want)...))
			})
		})
	}
}

func inWorld(t *testing.T, test func(*world)) {
	t.Helper()
	acctest.NeedSimulator(t)
	synctest.Test(t, func(t *testing.T) { test(newWorld(t, policies[0], nil)) })
}

func TestEachTypeStopsAStalePlan(t *testing.T) {
	subnets := func(letters string) string {
		return testBlock("aws_elasticache_subnet_group", `name = "test"`, fmt.Sprintf("subnet_ids = %s", must(json.Marshal(subnetsOf(letters)))))
	}
	logs := func(days string) string {
		return testBlock("aws_cloudwatch_log_group", `name = "test"; retention_in_days = `+days)
	}
	rule := func(description string) string {
		return testBlock("aws_vpc_security_group_ingress_rule", `security_group_id = "sg-00000000"; cidr_ipv4 = "10.0.0.0/16"`,
			`ip_protocol = "tcp"; from_port = 6379; to_port = 6379; description = "`+description+`"`)
	}
	members := func(ids string) string {
		return userWith(allRights+onePassword) + testBlock(userGroupType, `user_group_id = "test"; engine = "valkey"; depends_on = [`+userType+".test]", ids)
	}
	for name, c := range map[string]struct {
		from, to string
		outside  func(*world) error
		change   string
	}{
		"serverless cache": {
			acctest.ServerlessCache("valkey", storageOf(10)), acctest.ServerlessCache("valkey", storageOf(20), `tags = { a = "b" }`),
			func(w *world) error { return writeNamed(serverlessType, "limits").send(w, "test") }, "cache_usage_limits differs",
		},
		"datastore": {
			datastoreWith("num_node_groups = 3"), datastoreWith(`num_node_groups = 4; global_replication_group_description = "new"`),
			func(w *world) error {
				return errorOf(w.api.IncreaseNodeGroupsInGlobalReplicationGroup(&elasticache.IncreaseNodeGroupsInGlobalReplicationGroupInput{
					GlobalReplicationGroupId: new(theDatastore), NodeGroupCount: new(int64(8)), ApplyImmediately: new(true),
				}))
			}, "num_node_groups was 3, and is now 8",
		},
		"user": {
			userWith(`access_string = "on ~a +get";` + onePassword), userWith(`access_string = "on ~a ~b +get";` + onePassword),
			func(w *world) error {
				return errorOf(w.api.ModifyUser(&userEdit{UserId: new("test"), AppendAccessString: new("~theirs")}))
			}, "~theirs",
		},
		"user group": {
			members("user_ids = []"), members(`user_ids = ["test"]`),
			func(w *world) error {
				_, err := w.api.CreateUser(&elasticache.CreateUserInput{
					UserId: new("theirs"), UserName: new("theirs"), Engine: new("redis"), AccessString: new("on"), Passwords: strs(outsideSecret),
				})
				w.tf.Sim.Settle()
				return cmp.Or(err, errorOf(w.api.ModifyUserGroup(&userGroupEdit{UserGroupId: new("test"), UserIdsToAdd: strs("theirs")})))
			}, "remove theirs from the group",
		},
		"parameter group": {
			parametersWith("maxmemory-policy", "allkeys-lru"), parametersWith("maxmemory-policy", "allkeys-lfu"),
			func(w *world) error {
				return errorOf(w.api.ModifyCacheParameterGroup(&elasticache.ModifyCacheParameterGroupInput{
					CacheParameterGroupName: new("test"),
					ParameterNameValues:     []*elasticache.ParameterNameValue{{ParameterName: new("maxmemory-policy"), ParameterValue: new("noeviction")}},
				}))
			}, "data-loss",
		},
		"subnet group": {
			subnets("ab"), subnets("abc"),
			func(w *world) error {
				return errorOf(w.api.ModifyCacheSubnetGroup(&elasticache.ModifyCacheSubnetGroupInput{
					CacheSubnetGroupName: new("test"), SubnetIds: strs(subnetsOf("abd")...),
				}))
			}, "drop subnet-0000000d",
		},
		"log group": {
			logs("7"), logs("30"),
			func(w *world) error {
				in := &cloudwatchlogs.PutRetentionPolicyInput{LogGroupName: new("test"), RetentionInDays: new(int64(365))}
				return errorOf(cloudwatchlogs.New(w.tf.Session(acctest.Region)).PutRetentionPolicy(in))
			}, "retention_in_days was 7, and is now 365",
		},
		"ingress rule": {
			rule("one"), rule("two"),
			func(w *world) error {
				wider := &ec2.SecurityGroupRuleRequest{IpProtocol: new("tcp"), FromPort: new(int64(6379)), ToPort: new(int64(6380)), CidrIpv4: new("10.0.0.0/16")}
				id := w.tf.State("aws_vpc_security_group_ingress_rule.test").String("id")
				return errorOf(ec2.New(w.tf.Session(acctest.Region)).ModifySecurityGroupRules(&ec2.ModifySecurityGroupRulesInput{
					GroupId:            new("sg-00000000"),
					SecurityGroupRules: []*ec2.SecurityGroupRuleUpdate{{SecurityGroupRuleId: &id, SecurityGroupRule: wider}},
				}))
			}, "to_port was 6379, and is now 6380",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inWorld(t, func(w *world) {
				w.tf.Apply(c.from)
				saved := w.tf.Plan(c.to)
				w.tf.SettleOutside(nil, c.outside(w))
				w.tf.ApplySaved(saved, acctest.Fails(c.change, planAgain)).WantWrites()
			})
		})
	}
}

// blockOfGuide returns the first block of a language in a guide.
func blockOfGuide(guide, language string) string {
	page := string(must(os.ReadFile(filepath.Join(acctest.Root(), "website/docs/guides", guide+".html.markdown"))))
	_, code, _ := strings.Cut(page, "```"+language+"\n")
	code, _, _ = strings.Cut(code, "```")
	return code
}

func TestCLIReviewsASavedPlan(t *testing.T) {
	const longestPlan = 140 // lines, for one more shard beside six
	stack := func(shards int, more string) string {
		return testBlock(groupType, `provider = elasticache; replication_group_id = "test"; description = "d"; node_type = "cache.t4g.small"`,
			fmt.Sprintf(`replicas_per_node_group = 2; engine_version = "7.1"; num_node_groups = %d`, shards), more)
	}
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			acctest.NeedCLI(t)
			sim := simulator.New(simulator.Options{})
			w := acctest.NewWorkdirBeside(t, program, sim)
			w.Write("policy.jq", blockOfGuide("reviewing", "jq"))
			review := func(config, wantRefusal string) (plan string) {
				t.Helper()
				w.Write("main.tf", config)
				plan = w.Plan(tfexec.Out("plan"))
				policy := exec.CommandContext(t.Context(), acctest.Program(t, "jq"), "-f", w.Path("policy.jq"))
				policy.Stdin = strings.NewReader(w.Run("show", "-json", "plan"))
				said, err := policy.CombinedOutput()
				if strings.TrimSpace(string(said)) != wantRefusal || (err == nil) != (wantRefusal == "") {
					t.Fatalf("want the policy to say %q, got %q, %v:\n%s", wantRefusal, said, err, plan)
				}
				return plan
			}
			const address, unknownSize = groupType + ".test", `resource "terraform_data" "size" { input = 2 }`
			review(stack(6, ""), "")
			w.Apply(tfexec.DirOrPlan("plan"))
			review(stack(6, "transit_encryption_enabled = true"), address+": client-lockout")
			review(stack(6, "port = 7000"), address+": is deleted or replaced")
			review(stack(6, "snapshot_retention_limit = terraform_data.size.output")+unknownSize, address+": impacts are not known yet")

			plan := review(stack(7, ""), "")
			if lines := strings.Count(plan, "\n"); lines > longestPlan {
				t.Errorf("the plan has %d lines:\n%s", lines, plan)
			}
			w.Check(errorOf(elasticache.New(acctest.New(t, sim).Session(acctest.Region)).ModifyReplicationGroupShardConfiguration(
				&elasticache.ModifyReplicationGroupShardConfigurationInput{
					ReplicationGroupId: new("test"), NodeGroupCount: new(int64(9)), ApplyImmediately: new(true),
				})))
			if _, err := w.TryApply(tfexec.DirOrPlan("plan")); err == nil || !strings.Contains(err.Error(), "remove 2 shards") {
				t.Fatalf("want the stale plan to stop, got %v", err)
			}
			review(stack(10, ""), "")
			w.Apply(tfexec.DirOrPlan("plan"))
			w.PlanNothing(tfexec.RefreshOnly(true))
		})
	}
}
