package ec2_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	group    = "aws_security_group.test"
	bundle   = "aws_security_group_rule.test"
	inbound  = "aws_vpc_security_group_ingress_rule.test"
	outbound = "aws_vpc_security_group_egress_rule.test"
)

func ruleBlock(direction, protocol string, port int, body string) string {
	return fmt.Sprintf("%s {; protocol = %q; from_port = %d; to_port = %[3]d; %s; }; ", direction, protocol, port, body)
}

func tcp(port int64, block string) []*ec2.IpPermission {
	return []*ec2.IpPermission{{IpProtocol: new("tcp"), FromPort: &port, ToPort: &port, IpRanges: []*ec2.IpRange{{CidrIp: &block}}}}
}

func TestNewGroupAllowsNothing(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; assign_generated_ipv6_cidr_block = true`) +
			resourceBlock(group, `vpc_id = aws_vpc.test.id; name_prefix = "cache-"`))
		state := tf.State(group).Want("egress", []any{}).Want("ingress", []any{}).Want("description", "Managed by Terraform")
		if name := state.String("name"); !strings.HasPrefix(name, "cache-") || len(name) != len("cache-")+26 {
			t.Errorf("the name is %q", name)
		}
		tf.Destroy()
	})
}

func TestInlineRules(t *testing.T) {
	config := func(rules ...string) string { return resourceBlock(group, strings.Join(rules, "")) }
	everything := ruleBlock("egress", "-1", 0, `cidr_blocks = ["0.0.0.0/0"]`)
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(everything, ruleBlock("ingress", "tcp", 6379,
			`cidr_blocks = ["10.0.2.0/24", unknown("10.0.1.0/24")]; ipv6_cidr_blocks = ["2001:db8::/64"]; self = true; security_groups = ["sg-00000000"]`)))

		respelled := []string{
			ruleBlock("egress", "ALL", 0, `cidr_blocks = ["0.0.0.0/0"]`),
			ruleBlock("ingress", "6", 6379, `cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"]; self = true`),
			ruleBlock("ingress", "TCP", 6379, `ipv6_cidr_blocks = ["2001:DB8:0::/64"]; security_groups = ["sg-00000000"]`),
		}
		tf.Plan(config(respelled...)).WantEmpty()

		narrowed := config(everything, ruleBlock("ingress", "6", 6379, `cidr_blocks = ["10.0.1.0/24", "10.0.3.0/24"]; description = "Clients"`))
		tf.Apply(narrowed).WantWrites("AuthorizeSecurityGroupIngress", "RevokeSecurityGroupIngress", "UpdateSecurityGroupRuleDescriptionsIngress")

		id := aws.String(tf.State(group).String("id"))
		must(outside(tf).AuthorizeSecurityGroupIngress(&ec2.AuthorizeSecurityGroupIngressInput{GroupId: id, IpPermissions: tcp(22, "0.0.0.0/0")}))
		must(outside(tf).RevokeSecurityGroupIngress(&ec2.RevokeSecurityGroupIngressInput{GroupId: id, IpPermissions: tcp(6379, "10.0.3.0/24")}))
		time.Sleep(time.Minute)
		tf.Apply(narrowed).WantWrites("AuthorizeSecurityGroupIngress", "RevokeSecurityGroupIngress")

		tf.Plan(config(), acctest.Warns("Set ingress = [] to remove them", "Set egress = [] to remove them")).WantEmpty()
		tf.Apply(config(`ingress = []; egress = []`)).WantWrites("RevokeSecurityGroupIngress", "RevokeSecurityGroupEgress")
		tf.Plan(config(`description = "other"`), acctest.Replaces(group))
		tf.Destroy()
	})
}

// drawRules gives inline rules, and what they allow as "DIRECTION PORT BLOCK".
func drawRules(t *rapid.T) (config string, allowed []string) {
	for _, direction := range []string{"ingress", "egress"} {
		ports := rapid.SliceOfNDistinct(rapid.IntRange(1, 3), 0, 3, rapid.ID).Draw(t, "ports")
		if len(ports) == 0 {
			config += direction + " = []; "
		}
		for _, port := range ports {
			blocks := rapid.SliceOfN(rapid.SampledFrom([]string{"10.0.1.0/24", "10.0.2.0/24", "0.0.0.0/0"}), 1, 3).Draw(t, "blocks")
			config += ruleBlock(direction, rapid.SampledFrom([]string{"tcp", "6"}).Draw(t, "protocol"), port,
				fmt.Sprintf(`cidr_blocks = ["%s"]; description = %q`, strings.Join(blocks, `", "`),
					rapid.SampledFrom([]string{"", "a"}).Draw(t, "description")))
			for _, block := range blocks {
				allowed = append(allowed, fmt.Sprint(direction, " ", port, " ", block))
			}
		}
	}
	return resourceBlock(group, config), allowed
}

func TestUpdateKeepsOneWholeSetOfRulesAndOpensNothingElse(t *testing.T) {
	within := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(rule string) bool { return !slices.Contains(all, rule) })
	}
	rapid.Check(t, func(rt *rapid.T) {
		before, old := drawRules(rt)
		after, wanted := drawRules(rt)
		rapid.SyncTest(rt, func(rt *rapid.T) {
			tf := acctest.New(rt, simulator.New(simulator.Options{}))
			api := outside(tf)
			tf.Apply(before)
			id := tf.State(group).String("id")
			var seen [][]string
			afterEachCall(tf, func(action string) error {
				if !strings.HasPrefix(action, "Describe") && action != "GetCallerIdentity" {
					seen = append(seen, allowedBy(api, id))
				}
				return nil
			})
			tf.Apply(after)
			for _, live := range seen {
				holdsOneSet := within(old, live) || within(wanted, live)
				if !holdsOneSet || !within(live, slices.Concat(old, wanted)) {
					rt.Fatalf("on the way from %q to %q the group allowed %q", old, wanted, live)
				}
			}
			if live := allowedBy(api, id); !within(live, wanted) || !within(wanted, live) {
				rt.Fatalf("the group allows %q, want %q", live, wanted)
			}
		})
	})
}

func allowedBy(api *ec2.EC2, id string) []string {
	live := must(api.DescribeSecurityGroups(&ec2.DescribeSecurityGroupsInput{GroupIds: []*string{&id}})).SecurityGroups[0]
	allowed := map[string]bool{}
	for direction, permissions := range map[string][]*ec2.IpPermission{"ingress": live.IpPermissions, "egress": live.IpPermissionsEgress} {
		for _, p := range permissions {
			for _, peer := range p.IpRanges {
				allowed[fmt.Sprint(direction, " ", aws.Int64Value(p.FromPort), " ", *peer.CidrIp)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(allowed))
}

func TestGroupThatOthersName(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(resourceBlock(group, `timeouts { delete = "1m" }`))
		other := acctest.New(t, tf.Sim)
		other.Apply(resourceBlock(group,
			ruleBlock("ingress", "tcp", 1, `cidr_blocks = ["10.0.0.0/8"]; security_groups = ["`+tf.State(group).String("id")+`"]`)))
		tf.Destroy(acctest.Fails("DependencyViolation", "1m0s"))

		tf.Apply(resourceBlock(group, `revoke_rules_on_delete = true`)).WantWrites()
		tf.Destroy()
		if left := allowedBy(outside(tf), other.State(group).String("id")); !slices.Equal(left, []string{"ingress 1 10.0.0.0/8"}) {
			t.Errorf("the other group allows %q", left)
		}
	})
}

func TestSecurityGroupRule(t *testing.T) {
	config := func(protocol, body string) string {
		return resourceBlock(group, ``) + resourceBlock(bundle,
			`security_group_id = aws_security_group.test.id; type = "ingress"; from_port = 6379; to_port = 6379; protocol = "`+protocol+`"; `+body)
	}
	const blocks = `cidr_blocks = ["10.0.2.0/24", "10.0.1.0/24"]; prefix_list_ids = ["pl-00000000"]; `
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config("tcp", blocks+`description = "Clients"`))
		tf.State(bundle).Want("security_group_rule_id", "")
		tf.Plan(config("6", `cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"]; prefix_list_ids = ["pl-00000000"]; description = "Clients"`)).WantEmpty()
		tf.Apply(config("tcp", blocks)).WantWrites("UpdateSecurityGroupRuleDescriptionsIngress")

		id := aws.String(tf.State(group).String("id"))
		must(outside(tf).RevokeSecurityGroupIngress(&ec2.RevokeSecurityGroupIngressInput{GroupId: id, IpPermissions: tcp(6379, "10.0.1.0/24")}))
		time.Sleep(time.Minute)
		tf.Apply(config("tcp", blocks), acctest.Replaces(bundle))

		tf.Apply(config("tcp", `source_security_group_id = "sg-00000000"`), acctest.Replaces(bundle))
		if ruleID := tf.State(bundle).String("security_group_rule_id"); !strings.HasPrefix(ruleID, "sgr-") {
			t.Errorf("the rule's id is %q", ruleID)
		}
		noPorts := strings.NewReplacer("6379", "0")
		tf.Apply(noPorts.Replace(config("-1", `self = true`)), acctest.Replaces(bundle))
		tf.Plan(noPorts.Replace(config("all", `source_security_group_id = aws_security_group.test.id`))).WantEmpty()

		twin := resourceBlock(bundle, `security_group_id = "`+*id+`"; type = "ingress"; from_port = 0; to_port = 0; protocol = "-1"; self = true`)
		second := acctest.New(t, tf.Sim)
		second.Apply(twin, acctest.Fails("InvalidPermission.Duplicate", "import it"))
		second.Import(twin, bundle, *id+"_ingress_tcp_6379", acctest.Fails("GROUP_TYPE_PROTOCOL"))
		second.Import(twin, bundle, *id+"_ingress_tcp_1_1_nobody", acctest.Fails(`"nobody" is not`))
		tf.Destroy()
	})
}

func TestSingleRules(t *testing.T) {
	for _, address := range []string{inbound, outbound} {
		config := func(body string) string {
			return resourceBlock(group, ``) + resourceBlock(address, `security_group_id = aws_security_group.test.id; `+body)
		}
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(config(`ip_protocol = "6"; from_port = 0; to_port = 100; cidr_ipv4 = "10.0.0.0/8"; description = "a"; tags = { a = "1" }`))
			tf.Apply(config(`ip_protocol = "-1"; cidr_ipv4 = "10.1.0.0/16"`)).WantWrites("ModifySecurityGroupRules", "DeleteTags")
			tf.Plan(config(`ip_protocol = "all"; from_port = -1; to_port = -1; cidr_ipv4 = "10.1.0.0/16"`)).WantEmpty()
			tf.Apply(config(`ip_protocol = "icmpv6"; cidr_ipv6 = "2001:DB8::/32"`), acctest.Replaces(address))
			tf.Apply(config(`ip_protocol = "icmp"; from_port = 8; to_port = 0; referenced_security_group_id = "210987654321/sg-0000abcd"`),
				acctest.Replaces(address))

			opposite := map[string]string{inbound: outbound, outbound: inbound}[address]
			acctest.New(t, tf.Sim).Import(resourceBlock(opposite, ``), opposite, tf.State(address).String("id"), acctest.Fails("it belongs in"))
			tf.Destroy()
		})
	}
}

func TestUnknownPeerThatTurnsOutTheSame(t *testing.T) {
	config := func(protocol, block string) string {
		return resourceBlock(group, ruleBlock("ingress", protocol, 1, `cidr_blocks = [`+block+`]`)) + resourceBlock(outbound,
			`security_group_id = aws_security_group.test.id; ip_protocol = "`+protocol+`"; from_port = 1; to_port = 1; cidr_ipv4 = `+block)
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config("tcp", `"10.0.0.0/8"`))
		tf.Apply(config("6", `unknown("10.0.0.0/8")`)).WantWrites()
		tf.Apply(config("tcp", `unknown("10.1.0.0/16")`)).Planned(group).Want("ingress.0.from_port", 1)
	})
}

func TestDescriptionEditedOutsideOnOnePeerShowsAfterEveryRefresh(t *testing.T) {
	config := resourceBlock(group, ``) + resourceBlock(bundle, `security_group_id = aws_security_group.test.id; type = "ingress"
		protocol = "tcp"; from_port = 1; to_port = 1; cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"]; description = "ours"`)
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(config)
		edited := tcp(1, "10.0.1.0/24")
		edited[0].IpRanges[0].Description = new("theirs")
		tf.SettleOutside(outside(tf).UpdateSecurityGroupRuleDescriptionsIngress(&ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{
			GroupId:       new(tf.State(group).String("id")),
			IpPermissions: edited,
		}))
		tf.Refresh()
		tf.Apply(config).WantWrites("UpdateSecurityGroupRuleDescriptionsIngress")
	})
}

func TestBlankPeerIsRefused(t *testing.T) {
	const inGroup = `security_group_id = "sg-00000000"; from_port = 1; to_port = 1; `
	single := func(peer string) string { return resourceBlock(inbound, inGroup+`ip_protocol = "tcp"; `+peer) }
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(single(`prefix_list_id = "pl-0000abcd"`))
		tf.Plan(single(`prefix_list_id = " "`), acctest.Fails("prefix_list_id"))
		tf.Plan(single(`referenced_security_group_id = "210987654321/"`), acctest.Fails("referenced_security_group_id"))
		for _, peer := range []string{`source_security_group_id = " "`, `prefix_list_ids = [""]`} {
			name, _, _ := strings.Cut(peer, " ")
			tf.Plan(resourceBlock(bundle, inGroup+`type = "ingress"; protocol = "tcp"; `+peer), acctest.Fails(name))
		}
	})
}

func TestProtocolNumberInAnotherSpellingKeepsItsPorts(t *testing.T) {
	config := func(protocol string) string {
		return resourceBlock(group, ruleBlock("ingress", protocol, 6379, `cidr_blocks = ["10.0.0.0/8"]`))
	}
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(config("006"))
		tf.Plan(config("tcp")).WantEmpty()
	})
}

func TestGroupIsRetaggedWhileARuleResourceGoes(t *testing.T) {
	rule := resourceBlock(inbound, `security_group_id = aws_security_group.test.id; ip_protocol = "-1"; cidr_ipv4 = "10.0.0.0/8"`)
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(resourceBlock(group, ``) + rule)
		tf.Apply(resourceBlock(group, `tags = { a = "1" }`))
		tf.Refresh()
		tf.State(group).Want("ingress", []any{})
	})
}
