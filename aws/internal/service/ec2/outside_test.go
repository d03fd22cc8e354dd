package ec2_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const inlineGroup = "aws_security_group.inline"

// everyCompanion holds one of each type.
func everyCompanion(dualStack bool) string {
	const inVPC, inGroup = `vpc_id = aws_vpc.test.id; `, `security_group_id = aws_security_group.test.id; `
	network, part := `cidr_block = "10.0.0.0/16"; tags = { a = "1" }; `, inVPC+`cidr_block = "10.0.1.0/24"; `
	if dualStack {
		network += `assign_generated_ipv6_cidr_block = true`
	}
	return resourceBlock(vpc, network) +
		resourceBlock(subnet, part) +
		resourceBlock(inlineGroup, inVPC+ruleBlock("ingress", "tcp", 1, `cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"]`)) +
		resourceBlock(group, inVPC) +
		resourceBlock(bundle, inGroup+`type = "ingress"; protocol = "tcp"; from_port = 1; to_port = 1
			cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"]`) +
		resourceBlock(inbound, inGroup+`ip_protocol = "tcp"; from_port = 2; to_port = 2; cidr_ipv4 = "10.0.0.0/8"`) +
		resourceBlock(outbound, inGroup+`ip_protocol = "-1"; referenced_security_group_id = aws_security_group.inline.id`) +
		resourceBlock(logGroup, `name = "slow"; retention_in_days = 7; tags = { a = "1" }`)
}

// meddler makes changes outside Terraform.
type meddler struct {
	*ec2.EC2
	logs *cloudwatchlogs.CloudWatchLogs
	t    *rapid.T
	tf   *acctest.Terraform
}

// id draws one of the resources.
func (m meddler) id(addresses ...string) *string {
	return new(m.tf.State(rapid.SampledFrom(addresses).Draw(m.t, "object")).String("id"))
}

func (m meddler) flag() *ec2.AttributeBooleanValue {
	return &ec2.AttributeBooleanValue{Value: new(rapid.Bool().Draw(m.t, "flag"))}
}

// rule may be one that the configuration has.
func (m meddler) rule() []*ec2.IpPermission {
	return tcp(1, rapid.SampledFrom([]string{"10.0.1.0/24", "10.0.2.0/24", "10.0.3.0/24"}).Draw(m.t, "peer"))
}

var outsideChanges = map[string]func(meddler) (any, error){
	"tag": func(m meddler) (any, error) {
		id := m.id(vpc, subnet, group, inbound)
		return m.CreateTags(&ec2.CreateTagsInput{Resources: []*string{id}, Tags: []*ec2.Tag{{Key: new("a"), Value: new("2")}}})
	},
	"remove the VPC's tags": func(m meddler) (any, error) {
		return m.DeleteTags(&ec2.DeleteTagsInput{Resources: []*string{m.id(vpc)}})
	},
	"switch DNS": func(m meddler) (any, error) {
		return m.ModifyVpcAttribute(&ec2.ModifyVpcAttributeInput{VpcId: m.id(vpc), EnableDnsSupport: m.flag()})
	},
	"switch host names": func(m meddler) (any, error) {
		return m.ModifyVpcAttribute(&ec2.ModifyVpcAttributeInput{VpcId: m.id(vpc), EnableDnsHostnames: m.flag()})
	},
	"add an IPv6 block": func(m meddler) (any, error) {
		return m.AssociateVpcCidrBlock(&ec2.AssociateVpcCidrBlockInput{VpcId: m.id(vpc), AmazonProvidedIpv6CidrBlock: new(true)})
	},
	"add an IPv6 block from a pool": func(m meddler) (any, error) {
		return m.AssociateVpcCidrBlock(&ec2.AssociateVpcCidrBlockInput{
			VpcId:             m.id(vpc),
			Ipv6IpamPoolId:    new("ipam-pool-6"),
			Ipv6NetmaskLength: new(int64(56)),
		})
	},
	"release the IPv6 block": func(m meddler) (any, error) {
		return m.DisassociateVpcCidrBlock(&ec2.DisassociateVpcCidrBlockInput{AssociationId: new(m.tf.State(vpc).String("ipv6_association_id"))})
	},
	"switch public addresses": func(m meddler) (any, error) {
		return m.ModifySubnetAttribute(&ec2.ModifySubnetAttributeInput{SubnetId: m.id(subnet), MapPublicIpOnLaunch: m.flag()})
	},
	"delete the subnet": func(m meddler) (any, error) {
		return m.DeleteSubnet(&ec2.DeleteSubnetInput{SubnetId: m.id(subnet)})
	},
	"delete a group": func(m meddler) (any, error) {
		return m.DeleteSecurityGroup(&ec2.DeleteSecurityGroupInput{GroupId: m.id(group, inlineGroup)})
	},
	"add a rule": func(m meddler) (any, error) {
		in := &ec2.AuthorizeSecurityGroupIngressInput{GroupId: m.id(group, inlineGroup), IpPermissions: m.rule()}
		return m.AuthorizeSecurityGroupIngress(in)
	},
	"remove a rule": func(m meddler) (any, error) {
		return m.RevokeSecurityGroupIngress(&ec2.RevokeSecurityGroupIngressInput{GroupId: m.id(group, inlineGroup), IpPermissions: m.rule()})
	},
	"remove a rule by its id": func(m meddler) (any, error) {
		in := &ec2.RevokeSecurityGroupEgressInput{GroupId: m.id(group), SecurityGroupRuleIds: []*string{m.id(outbound)}}
		return m.RevokeSecurityGroupEgress(in)
	},
	"describe a rule": func(m meddler) (any, error) {
		in := &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{GroupId: m.id(group, inlineGroup), IpPermissions: m.rule()}
		in.IpPermissions[0].IpRanges[0].Description = new("theirs")
		return m.UpdateSecurityGroupRuleDescriptionsIngress(in)
	},
	"open a rule to all traffic": func(m meddler) (any, error) {
		return m.ModifySecurityGroupRules(&ec2.ModifySecurityGroupRulesInput{
			GroupId: m.id(group),
			SecurityGroupRules: []*ec2.SecurityGroupRuleUpdate{{
				SecurityGroupRuleId: m.id(inbound),
				SecurityGroupRule:   &ec2.SecurityGroupRuleRequest{IpProtocol: new("-1"), CidrIpv4: new("0.0.0.0/0")},
			}},
		})
	},
	"keep logs for ever": func(m meddler) (any, error) {
		return m.logs.DeleteRetentionPolicy(&cloudwatchlogs.DeleteRetentionPolicyInput{LogGroupName: m.id(logGroup)})
	},
	"encrypt logs": func(m meddler) (any, error) {
		key := new("arn:aws:kms:us-east-1:123456789012:key/1")
		return m.logs.AssociateKmsKey(&cloudwatchlogs.AssociateKmsKeyInput{LogGroupName: m.id(logGroup), KmsKeyId: key})
	},
	"delete the log group": func(m meddler) (any, error) {
		return m.logs.DeleteLogGroup(&cloudwatchlogs.DeleteLogGroupInput{LogGroupName: m.id(logGroup)})
	},
	"make the log group anew in another class": func(m meddler) (any, error) {
		name := m.id(logGroup)
		if _, err := m.logs.DeleteLogGroup(&cloudwatchlogs.DeleteLogGroupInput{LogGroupName: name}); err != nil {
			return nil, err
		}
		return m.logs.CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: name, LogGroupClass: new("DELIVERY")})
	},
}

// drawFewAndAlike sets rapid's flags for one test, unless the command line has.
func drawFewAndAlike(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": "12", "rapid.seed": "1"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			acctest.MustSucceed(t, f.Value.Set(value))
			t.Cleanup(func() { acctest.MustSucceed(t, f.Value.Set(f.DefValue)) })
		}
	}
}

func TestCompanionsPlanAndGoWhateverWasChangedOutside(t *testing.T) {
	acctest.NeedSimulator(t)
	if os.Getenv("PROOF_TRANSITIONS") == "" {
		drawFewAndAlike(t)
	}
	names := slices.Sorted(maps.Keys(outsideChanges))
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			tf := acctest.New(t, simulator.New(simulator.Options{}))
			config := everyCompanion(rapid.Bool().Draw(t, "dual stack"))
			tf.Apply(config)

			m := meddler{outside(tf), cloudwatchlogs.New(tf.Session(acctest.Region)), t, tf}
			for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 4, 16).Draw(t, "changes") {
				_, refusal := outsideChanges[name](m) // an earlier change may stand in its way
				t.Logf("%s (refusal: %v)", name, refusal)
			}
			time.Sleep(time.Hour) // until then, an object that is missing may only be too new to show

			// An import takes any IPv6 block for the VPC's own.
			anyBlock := acctest.ImportMayDiffer(vpc, "assign_generated_ipv6_cidr_block")
			expect := []acctest.Expectation{acctest.MayWarnOfEdits(), acctest.MayReplace(bundle), anyBlock}
			tf.Plan(config, expect...)
			if rapid.Bool().Draw(t, "applies") {
				tf.Apply(config, expect...)
			}
			tf.Destroy()
		})
	})
}
