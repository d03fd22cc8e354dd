package ec2_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// sweepRegion is outside the aws partition, where tags are in doubt too.
const sweepRegion = "us-gov-west-1"

const logGroup = "aws_cloudwatch_log_group.test"

// lifeCycle is a stack's configurations, in order. A destroy follows the last.
type lifeCycle struct {
	name   string
	stages []string
}

func lifeCycles() []lifeCycle {
	const (
		dualStack = `cidr_block = "10.0.0.0/16"; assign_generated_ipv6_cidr_block = true; `
		inVPC     = `vpc_id = aws_vpc.test.id; `
		inGroup   = `security_group_id = aws_security_group.test.id; `
		tagged    = `tags = { a = "1" }; `
		retagged  = `tags = { b = "2" }; `
		ipv4      = inVPC + `cidr_block = "10.0.1.0/24"; assign_ipv6_address_on_creation = true; `
		peers     = inGroup + `type = "egress"; protocol = "tcp"; from_port = 1; to_port = 1; cidr_blocks = ["10.0.0.0/8"]; `
		peer      = inGroup + `ip_protocol = "tcp"; from_port = 2; to_port = 2; cidr_ipv4 = "10.0.0.0/8"; `
		key       = `kms_key_id = "arn:aws-us-gov:kms:us-gov-west-1:123456789012:key/1"; `
	)
	ipv6Only := resourceBlock("aws_subnet.ipv6", inVPC+`ipv6_native = true; ipv6_cidr_block = "2001:db8:0:109::/64"
		assign_ipv6_address_on_creation = true`)
	clients := func(blocks string) string { return ruleBlock("ingress", "tcp", 6379, `cidr_blocks = [`+blocks+`]`) }
	return []lifeCycle{
		{"VPC", []string{
			resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; enable_dns_hostnames = true; `+tagged),
			resourceBlock(vpc, dualStack+retagged),
			resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; enable_dns_hostnames = false`),
		}},
		{"subnets", []string{
			resourceBlock(vpc, dualStack) + ipv6Only + resourceBlock(subnet, ipv4+tagged+`ipv6_cidr_block = "2001:db8:0:101::/64"`),
			resourceBlock(vpc, dualStack) + resourceBlock(subnet, ipv4+retagged+`ipv6_cidr_block = "2001:db8:0:102::/64"`),
		}},
		{"inline rules", []string{
			resourceBlock(group, `name = "cache"; `+tagged+clients(`"10.0.1.0/24", "10.0.2.0/24"`)),
			resourceBlock(group, `name = "cache"; `+retagged+clients(`"10.0.3.0/24"`)),
		}},
		{"rule resources", []string{
			resourceBlock(group, ``) + resourceBlock(bundle, peers) + resourceBlock(outbound, peer) +
				resourceBlock(inbound, peer+tagged+`description = "Clients"`),
			resourceBlock(group, ``) + resourceBlock(bundle, peers+`description = "Out"`) + resourceBlock(inbound, peer+retagged),
		}},
		{"log group", []string{
			resourceBlock(logGroup, `name = "slow"; retention_in_days = 7; deletion_protection_enabled = true; `+key+tagged),
			resourceBlock(logGroup, `name = "slow"; deletion_protection_enabled = false; `+retagged),
		}},
	}
}

var (
	readFaults = []simulator.FaultKind{
		simulator.WebPage, simulator.Empty, simulator.Cut, simulator.WrongOperation, simulator.Stale, simulator.NotFoundYet,
	}
	writeFaults = []simulator.FaultKind{
		simulator.WebPage, simulator.Empty, simulator.Cut, simulator.WrongOperation, simulator.Drop, simulator.ServerError,
	}
)

// strike is a fault at one call of one stage.
type strike struct {
	stage int
	fault simulator.Fault
}

func (s strike) String() string {
	return fmt.Sprintf("%d_%s_%d_%s_after=%t", s.stage, s.fault.Action, s.fault.Nth, s.fault.Kind, s.fault.After)
}

// TestFaultInTheLifeOfEveryCompanion fails each action of each stage once, under readings drawn at random. A write is
// failed both before and after it takes effect. With PROOF_TRANSITIONS set it tries every kind of fault at every call.
func TestFaultInTheLifeOfEveryCompanion(t *testing.T) {
	acctest.NeedSimulator(t)
	met := map[*doubt.Reading]bool{}
	seed := uint64(0)
	for _, life := range lifeCycles() {
		for _, s := range life.strikes(t) {
			seed++
			for _, readings := range drawsFor(seed, s) {
				t.Run(life.name+"/"+s.String(), func(t *testing.T) {
					t.Logf("readings: %s", readings)
					options := simulator.Options{Transition: acctest.Transition, Readings: readings}
					acctest.RunWith(t, options, func(t *testing.T, tf *acctest.Terraform) {
						life.live(t, tf, s)
						for _, reading := range tf.Sim.Consulted() {
							met[reading] = true
						}
					})
				})
			}
		}
	}
	for _, d := range doubt.Companions {
		for _, reading := range d.Readings {
			// The provider names a description that is to go, and repeats no removal that a log group
			// shows, so those doubts must never come up.
			want := d != doubt.DescriptionKept.Doubt && d != doubt.LogsUndoRefused.Doubt
			if met[reading] != want {
				t.Errorf("met the reading %s: %t, want %t", reading, met[reading], want)
			}
		}
	}
}

// drawsFor gives one draw or, at the few points where a doubt about repeats comes up, one with each of its readings.
func drawsFor(seed uint64, s strike) []doubt.Readings {
	drawn := doubt.Draw(seed)
	undoes := func(verb string) bool { return strings.HasPrefix(s.fault.Action, verb) }
	if !s.fault.After || !slices.ContainsFunc([]string{"Disassociate", "DeleteRetention", "Revoke"}, undoes) {
		return []doubt.Readings{drawn}
	}
	return []doubt.Readings{
		slices.Concat(drawn, doubt.Readings{doubt.SecondReleaseNotFound, doubt.LogsUndoAccepted, doubt.AbsentRuleSkipped}),
		slices.Concat(drawn, doubt.Readings{doubt.SecondReleaseState, doubt.LogsUndoRefused, doubt.AbsentRuleRefused}),
	}
}

// strikes runs the life cycle undisturbed, to learn its calls.
func (l lifeCycle) strikes(t *testing.T) (strikes []strike) {
	exhaustive := os.Getenv("PROOF_TRANSITIONS") != ""
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		for stage := range len(l.stages) + 1 {
			seen := map[string]int{}
			for _, call := range l.run(tf, stage).Calls {
				seen[call.Action]++
				if call.Service == "sts" || !isSampled(call, seen[call.Action], exhaustive) {
					continue
				}
				for _, fault := range faultsAt(call, len(strikes), exhaustive) {
					fault.Action, fault.Nth = call.Action, seen[call.Action]
					strikes = append(strikes, strike{stage, fault})
				}
			}
		}
	})
	return strikes
}

func isSampled(call simulator.Call, nth int, exhaustive bool) bool {
	if call.Write {
		return exhaustive || nth == 1
	}
	return exhaustive || nth == 2 // the first is often the refresh, before any write
}

// faultsAt gives every fault that fits a call or, for CI, the one whose turn it is.
func faultsAt(call simulator.Call, turn int, exhaustive bool) (faults []simulator.Fault) {
	kinds := readFaults
	if call.Write {
		kinds = writeFaults
		turn /= 2
	}
	if !exhaustive {
		kinds = []simulator.FaultKind{kinds[turn%len(kinds)]}
	}
	for _, kind := range kinds {
		faults = append(faults, simulator.Fault{Kind: kind})
		if call.Write {
			faults = append(faults, simulator.Fault{Kind: kind, After: true})
		}
	}
	return faults
}

func (l lifeCycle) run(tf *acctest.Terraform, stage int, expect ...acctest.Expectation) *acctest.Result {
	if stage == len(l.stages) {
		return tf.Destroy(expect...)
	}
	return tf.Apply(l.config(stage), expect...)
}

func (l lifeCycle) config(stage int) string {
	return fmt.Sprintf("provider \"aws\" {\nregion = %q\n}\n", sweepRegion) + l.stages[stage]
}

// live goes through the life cycle with one fault, and checks that it leaves nothing behind.
func (l lifeCycle) live(t *testing.T, tf *acctest.Terraform, s strike) {
	for stage := range s.stage {
		l.run(tf, stage)
	}
	// Reads lag behind only the writes of the stage that is struck.
	time.Sleep(2 * time.Minute)
	tf.Refresh()
	must(outsideIn(tf, sweepRegion).DeleteTags(&ec2.DeleteTagsInput{Resources: []*string{new("vpc-00000000")}}))

	tf.Sim.Inject(s.fault)
	struck := l.run(tf, s.stage, acctest.MayFail(), acctest.BeforeChecks(tf.Sim.ClearFaults))
	if struck.Failed() && !slices.ContainsFunc(struck.Calls, cannotBeKnownToHaveFailed) {
		t.Fatalf("a passing fault failed the apply: %s", struck.Errors)
	}
	if struck.Elapsed > time.Minute {
		t.Errorf("the apply took %s", struck.Elapsed)
	}
	if s.stage < len(l.stages) {
		if struck.Failed() {
			l.run(tf, s.stage)
		}
		wantTrueState(t, tf.Plan(l.config(s.stage)))
		wantNoOpenEgress(t, tf)
		if s.stage < len(l.stages)-1 && tf.Has(logGroup) {
			l.run(tf, len(l.stages)-1) // lifts the deletion protection
		}
		tf.Destroy()
	}
	wantOnlyDefaults(t, tf)
}

// cannotBeKnownToHaveFailed tells a struck call that made nothing, and that is never repeated lest it make two.
func cannotBeKnownToHaveFailed(call simulator.Call) bool {
	neverRepeated := call.Action == "CreateVpc" || call.Action == "AssociateVpcCidrBlock"
	return neverRepeated && call.Fault != "" && !call.TookEffect
}

func wantTrueState(t *testing.T, plan *acctest.Result) {
	plan.WantEmpty()
	for address, drift := range plan.Drift {
		if address != group { // which learns of its rule resources only now
			t.Errorf("state was wrong about %v of %s", drift.Changed(), address)
		}
	}
}

func wantNoOpenEgress(t *testing.T, tf *acctest.Terraform) {
	if !tf.Has(group) {
		return
	}
	time.Sleep(time.Minute)
	if allowed := allowedBy(outsideIn(tf, sweepRegion), tf.State(group).String("id")); slices.Contains(allowed, "egress 0 0.0.0.0/0") {
		t.Errorf("the group allows %q", allowed)
	}
}

func wantOnlyDefaults(t *testing.T, tf *acctest.Terraform) {
	time.Sleep(time.Minute)
	api := outsideIn(tf, sweepRegion)
	vpcs, groups := must(api.DescribeVpcs(nil)).Vpcs, must(api.DescribeSecurityGroups(nil)).SecurityGroups
	logGroups := must(cloudwatchlogs.New(tf.Session(sweepRegion)).DescribeLogGroups(nil)).LogGroups
	if len(vpcs) != 1 || len(groups) != 1 || len(logGroups) != 0 {
		t.Errorf("left behind: %v %v %v", vpcs, groups, logGroups)
	}
}
