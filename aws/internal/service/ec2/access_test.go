package ec2_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// These tests are about the clients of a cache: an edit neither cuts them off nor lets in more than it says.

// clientRules are a rule resource of each kind.
func clientRules(groupID, block string) string {
	shared := `security_group_id = ` + groupID + `; from_port = %[1]d; to_port = %[1]d; `
	return resourceBlock(bundle, fmt.Sprintf(shared, 1)+`type = "ingress"; protocol = "tcp"; cidr_blocks = [`+block+`]`) +
		resourceBlock(inbound, fmt.Sprintf(shared, 2)+`ip_protocol = "tcp"; cidr_ipv4 = `+block)
}

var clients = clientRules("aws_security_group.test.id", `"10.0.0.0/16"`)

func wantAllowed(t *testing.T, tf *acctest.Terraform, want ...string) {
	t.Helper()
	time.Sleep(time.Minute) // EC2's reads trail
	if allowed := allowedBy(outside(tf), tf.State(group).String("id")); !slices.Equal(allowed, slices.Sorted(slices.Values(want))) {
		t.Errorf("the group allows %q, want %q", allowed, want)
	}
}

func TestValuesThatAreOnlyUnknownReplaceNothing(t *testing.T) {
	config := network(`revoke_rules_on_delete = true`) + cache
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(config + clients)
		hidden := strings.NewReplacer(
			"aws_vpc.test.id", "unknown(aws_vpc.test.id)",
			`cidr_block = "10.0.0.0/16"`, `cidr_block = unknown("10.0.0.0/16")`+"\n"+`instance_tenancy = unknown("default")`,
			`"us-east-1e"`, `unknown("us-east-1e")`,
			`revoke_rules_on_delete`, `description = unknown("Managed by Terraform")`+"\nrevoke_rules_on_delete",
		).Replace(config)
		hidden += clientRules("unknown(aws_security_group.test.id)", `unknown("10.0.0.0/16")`)
		tf.Apply(hidden, acctest.Warns("vpc_id is not known yet", "security_group_id is not known yet"),
			acctest.MayWarn("so this plan leaves it")).WantWrites()
	})
}

func TestReplacedVPCTakesItsGroupAndRulesAlong(t *testing.T) {
	config := func(block string) string {
		return resourceBlock(vpc, `cidr_block = "`+block+`"`) + resourceBlock(group, `vpc_id = aws_vpc.test.id`) + clients
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config("10.0.0.0/16"))
		tf.Apply(config("10.1.0.0/16"), acctest.Replaces(vpc, group, bundle, inbound), acctest.Warns("move the cache"))
		wantAllowed(t, tf, "ingress 1 10.0.0.0/16", "ingress 2 10.0.0.0/16")
	})
}

func TestDescriptionOfAGroupInUseStaysAsItIs(t *testing.T) {
	edited := network(`description = "Other"; tags = { a = "1" }`) + clients + cache
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network(``) + clients + cache)
		tf.Apply(edited, acctest.Warns("cannot change the description", "ElastiCache test")).WantWrites("CreateTags")
		wantAllowed(t, tf, "ingress 1 10.0.0.0/16", "ingress 2 10.0.0.0/16")

		tf.Sim.Inject(simulator.Fault{Code: "UnauthorizedOperation", Action: "DescribeNetworkInterfaces", Count: simulator.Forever})
		tf.Plan(edited, acctest.Warns("may be in use")).WantEmpty()
	})
}

func TestDeleteThatFailsRevokesNothing(t *testing.T) {
	config := func(name string) string {
		return network(`name = "`+name+`"; revoke_rules_on_delete = true; timeouts { delete = "1m" }; `+
			ruleBlock("ingress", "tcp", 1, `cidr_blocks = ["10.0.0.0/16"]`)) + cache
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config("one"))
		tf.Apply(config("two"), acctest.Replaces(group), acctest.Fails(`in use by the cache cluster "test"`)).WantWrites()
		wantAllowed(t, tf, "ingress 1 10.0.0.0/16")
		tf.Destroy()
	})
}

func TestPortsThatEC2IgnoresAreRefused(t *testing.T) {
	const inGroup = `security_group_id = "sg-00000000"; `
	for address, body := range map[string]string{
		group:    `ingress {; protocol = %q; from_port = %d; to_port = %d; cidr_blocks = [%s]; }`,
		bundle:   inGroup + `type = "ingress"; protocol = %q; from_port = %d; to_port = %d; cidr_blocks = [%s]`,
		inbound:  inGroup + `ip_protocol = %q; from_port = %d; to_port = %d; cidr_ipv4 = %s`,
		outbound: inGroup + `ip_protocol = %q; from_port = %d; to_port = %d; cidr_ipv4 = %s`,
	} {
		const peer = `"10.0.0.0/8"`
		config := func(values ...any) string { return resourceBlock(address, fmt.Sprintf(body, values...)) }
		refused := acctest.Fails("opens every port", "6379")
		t.Run(address, func(t *testing.T) {
			acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
				for _, protocol := range []string{"-1", "All", "132"} {
					tf.Plan(config(protocol, 6379, 6379, peer), refused)
				}
				tf.Plan(config("-1", 0, 6379, "unknown("+peer+")"), refused)

				tf.Apply(config("-1", 0, 65535, peer))
				tf.Plan(config("-1", 0, 0, peer)).WantEmpty()
				tf.Plan(config("-1", 6379, 6379, peer), refused)
			})
		})
	}
}

// manyRules gives an inline rule for some addresses, and what it allows.
func manyRules(port, count int) (block string, allowed []string) {
	var peers []string
	for i := range count {
		peers = append(peers, fmt.Sprintf(`"10.0.0.%d/32"`, i))
		allowed = append(allowed, fmt.Sprintf("ingress %d 10.0.0.%d/32", port, i))
	}
	return ruleBlock("ingress", "tcp", port, "cidr_blocks = ["+strings.Join(peers, ", ")+"]"), allowed
}

func TestInlineRulesThatEC2RefusesLeaveTheOldOnes(t *testing.T) {
	old, oldAllowed := manyRules(1, 40)
	fitsAlone, newAllowed := manyRules(2, 40)
	tooMany, _ := manyRules(3, 61)
	noSuchPeer := func(direction string) string {
		return ruleBlock(direction, "tcp", 4, `security_groups = ["sg-0000dead"]`)
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(resourceBlock(group, old))
		for _, refused := range []string{noSuchPeer("ingress"), `ingress = []; ` + noSuchPeer("egress")} {
			tf.Apply(resourceBlock(group, refused), acctest.Fails("InvalidGroup.NotFound"))
			wantAllowed(t, tf, oldAllowed...)
		}

		tf.Apply(resourceBlock(group, tooMany), acctest.Fails("RulesPerSecurityGroupLimitExceeded"))
		wantAllowed(t, tf, oldAllowed...)
		tf.Apply(resourceBlock(group, fitsAlone))
		wantAllowed(t, tf, newAllowed...)
	})
}

func TestRemovingTheLastInlineBlockSaysThatTheRulesStay(t *testing.T) {
	for _, direction := range []string{"ingress", "egress"} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(resourceBlock(group, ruleBlock(direction, "tcp", 1, `cidr_blocks = ["10.0.0.0/8"]`)))
			tf.Apply(resourceBlock(group, ``), acctest.Warns(direction+" is no longer configured")).WantWrites()
			wantAllowed(t, tf, direction+" 1 10.0.0.0/8")

			tf.Apply(resourceBlock(group, direction+` = []`))
			tf.Plan(resourceBlock(group, ``)).WantEmpty()
		})
	}
}
