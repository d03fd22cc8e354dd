package simulator_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// oneLag is how long EC2 takes to show a write, at a transition of a minute.
const oneLag = time.Minute / 50

func codeOf[T any](_ T, err error) string {
	if refusal, ok := errors.AsType[awserr.Error](err); ok {
		return refusal.Code()
	}
	return "ok"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDualStackVPC(n networkTest) *ec2.Vpc {
	return must(ec2.New(n).CreateVpc(&ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16"), AmazonProvidedIpv6CidrBlock: new(true)})).Vpc
}

func describeVPC(n networkTest, id *string) *ec2.Vpc {
	return must(ec2.New(n).DescribeVpcs(&ec2.DescribeVpcsInput{VpcIds: []*string{id}})).Vpcs[0]
}

// releaseBlock makes a VPC and releases its IPv6 block.
func releaseBlock(n networkTest) (vpcID *string, release *ec2.DisassociateVpcCidrBlockInput) {
	vpc := newDualStackVPC(n)
	n.Settle()
	release = &ec2.DisassociateVpcCidrBlockInput{AssociationId: vpc.Ipv6CidrBlockAssociationSet[0].AssociationId}
	must(ec2.New(n).DisassociateVpcCidrBlock(release))
	n.Settle()
	return vpc.VpcId, release
}

func describedRule(description *string) []*ec2.IpPermission {
	return []*ec2.IpPermission{{IpProtocol: new("-1"), IpRanges: []*ec2.IpRange{{CidrIp: new("10.0.0.0/8"), Description: description}}}}
}

// companionDoubts has, for each doubt, an experiment and what it shows under each reading.
var companionDoubts = []struct {
	shows wants
	try   func(n networkTest) any
}{
	{wants{doubt.AbsentIDRefused: "InvalidVpcID.NotFound", doubt.AbsentIDEmpty: "ok"}, func(n networkTest) any {
		return codeOf(ec2.New(n).DescribeVpcs(&ec2.DescribeVpcsInput{VpcIds: []*string{new("vpc-1")}}))
	}},
	{wants{doubt.NetworkReadyAtOnce: "available available", doubt.NetworkPending: "pending available"}, func(n networkTest) any {
		id := newDualStackVPC(n).VpcId
		n.Advance(oneLag)
		first := *describeVPC(n, id).State
		n.Settle()
		return first + " " + *describeVPC(n, id).State
	}},
	{wants{doubt.EgressWithGroup: "1 1", doubt.EgressLate: "0 1"}, func(n networkTest) any {
		id := must(ec2.New(n).CreateSecurityGroup(&ec2.CreateSecurityGroupInput{GroupName: new("g"), Description: new("d")})).GroupId
		rulesAfter := func(d time.Duration) int {
			n.Advance(d)
			out := must(ec2.New(n).DescribeSecurityGroups(&ec2.DescribeSecurityGroupsInput{GroupIds: []*string{id}}))
			return len(out.SecurityGroups[0].IpPermissionsEgress)
		}
		return fmt.Sprint(rulesAfter(oneLag), rulesAfter(time.Minute))
	}},
	{wants{doubt.AbsentRuleRefused: "InvalidPermission.NotFound", doubt.AbsentRuleSkipped: "ok"}, func(n networkTest) any {
		in := &ec2.RevokeSecurityGroupIngressInput{GroupId: new("sg-00000000"), IpPermissions: describedRule(nil)}
		return codeOf(ec2.New(n).RevokeSecurityGroupIngress(in))
	}},
	{wants{doubt.DescriptionCleared: "", doubt.DescriptionKept: "old"}, func(n networkTest) any {
		api, group := ec2.New(n), new("sg-00000000")
		in := &ec2.AuthorizeSecurityGroupIngressInput{GroupId: group, IpPermissions: describedRule(new("old"))}
		id := must(api.AuthorizeSecurityGroupIngress(in)).SecurityGroupRules[0].SecurityGroupRuleId
		n.Settle()
		must(api.ModifySecurityGroupRules(&ec2.ModifySecurityGroupRulesInput{GroupId: group, SecurityGroupRules: []*ec2.SecurityGroupRuleUpdate{{
			SecurityGroupRuleId: id,
			SecurityGroupRule:   &ec2.SecurityGroupRuleRequest{IpProtocol: new("-1"), CidrIpv4: new("10.0.0.0/8")},
		}}}))
		n.Settle()
		out := must(api.DescribeSecurityGroupRules(&ec2.DescribeSecurityGroupRulesInput{SecurityGroupRuleIds: []*string{id}}))
		return aws.StringValue(out.SecurityGroupRules[0].Description)
	}},
	{wants{doubt.ReleasedBlockListed: "1", doubt.ReleasedBlockGone: "0"}, func(n networkTest) any {
		id, _ := releaseBlock(n)
		return len(describeVPC(n, id).Ipv6CidrBlockAssociationSet)
	}},
	{wants{doubt.SecondReleaseNotFound: "InvalidVpcCidrBlockAssociationID.NotFound", doubt.SecondReleaseState: "IncorrectState"},
		func(n networkTest) any {
			_, release := releaseBlock(n)
			return codeOf(ec2.New(n).DisassociateVpcCidrBlock(release))
		}},
	{wants{doubt.IPv6OnlySettingsOn: "true", doubt.IPv6OnlySettingsOff: "false"}, func(n networkTest) any {
		in := &ec2.CreateSubnetInput{VpcId: new("vpc-00000000"), Ipv6Native: new(true), Ipv6CidrBlock: new("2001:db8:0:9::/64")}
		return *must(ec2.New(n).CreateSubnet(in)).Subnet.AssignIpv6AddressOnCreation
	}},
	{wants{doubt.LogGroupAtOnce: "ok", doubt.LogGroupDelayed: "ResourceNotFoundException"}, func(n networkTest) any {
		must(cloudwatchlogs.New(n).CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("g")}))
		return codeOf(cloudwatchlogs.New(n).DeleteLogGroup(&cloudwatchlogs.DeleteLogGroupInput{LogGroupName: new("g")}))
	}},
	{wants{doubt.LogsUndoAccepted: "ok", doubt.LogsUndoRefused: "InvalidParameterException"}, func(n networkTest) any {
		must(cloudwatchlogs.New(n).CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("g")}))
		return codeOf(cloudwatchlogs.New(n).DeleteRetentionPolicy(&cloudwatchlogs.DeleteRetentionPolicyInput{LogGroupName: new("g")}))
	}},
	{wants{doubt.CompanionTagsTaken: "ok", doubt.CompanionTagsRefused: "InvalidParameterException"}, func(n networkTest) any {
		api := cloudwatchlogs.New(n)
		api.SigningRegion = "us-iso-east-1"
		return codeOf(api.CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("g"), Tags: map[string]*string{"a": new("1")}}))
	}},
}

func TestEachReadingOfEachCompanionDoubt(t *testing.T) {
	shown := map[*doubt.Reading]bool{}
	for _, experiment := range companionDoubts {
		for reading, want := range experiment.shows {
			shown[reading] = true
			under(t, reading, func(n networkTest) {
				if got := fmt.Sprint(experiment.try(n)); got != want {
					n.Errorf("under %s: got %q, want %q", reading, got, want)
				}
			})
		}
	}
	for _, d := range doubt.Companions {
		for _, reading := range d.Readings {
			if !shown[reading] {
				t.Errorf("no experiment shows %s", reading)
			}
		}
	}
}
