package simulator_test

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/defaults"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/simulator"
)

// networkTest gives clients of a simulator, and checks the outcomes of their calls.
type networkTest struct {
	*testing.T
	*simulator.Simulator
}

func (n networkTest) ClientConfig(string, ...*aws.Config) client.Config {
	return client.Config{
		Config: &aws.Config{
			Credentials: credentials.NewStaticCredentials("a", "b", ""),
			HTTPClient:  &http.Client{Transport: n.Transport()},
			MaxRetries:  new(0),
		},
		Handlers: defaults.Handlers(), Endpoint: "http://127.0.0.1:0", SigningRegion: "us-east-1",
	}
}

// want checks a call's error code; "" is success.
func (n networkTest) want(code string) func(any, error) {
	return func(_ any, err error) {
		n.Helper()
		got := ""
		if refusal, ok := errors.AsType[awserr.Error](err); ok {
			got = refusal.Code()
		}
		if got != code || (err == nil) != (code == "") {
			n.Fatalf("got %v, want %q", err, code)
		}
	}
}

func onNetwork(t *testing.T, test func(n networkTest, api *ec2.EC2)) {
	synctest.Test(t, func(t *testing.T) {
		n := networkTest{t, simulator.New(simulator.Options{Transition: time.Minute})}
		test(n, ec2.New(n))
	})
}

func TestAVPCShowsInItsPoolAndAmongTheTags(t *testing.T) {
	onNetwork(t, func(n networkTest, api *ec2.EC2) {
		made, err := api.CreateVpc(&ec2.CreateVpcInput{Ipv4IpamPoolId: new("ipam-pool-4"), Ipv4NetmaskLength: aws.Int64(20)})
		n.want("")(made, err)
		n.Settle()
		ids := []*string{made.Vpc.VpcId}
		n.want("")(api.CreateTags(&ec2.CreateTagsInput{Resources: ids, Tags: []*ec2.Tag{{Key: new("a"), Value: new("1")}}}))
		wantShown := func(count int) {
			n.Settle()
			tags, err := api.DescribeTags(&ec2.DescribeTagsInput{Filters: []*ec2.Filter{{Name: new("resource-id"), Values: ids}}})
			n.want("")(tags, err)
			pool, err := api.GetIpamPoolAllocations(&ec2.GetIpamPoolAllocationsInput{IpamPoolId: new("ipam-pool-4")})
			n.want("")(pool, err)
			if len(tags.Tags) != count || len(pool.IpamPoolAllocations) != count {
				n.Fatalf("want %d of each: %v %v", count, tags, pool)
			}
		}
		wantShown(1)
		n.want("")(api.DeleteVpc(&ec2.DeleteVpcInput{VpcId: made.Vpc.VpcId}))
		wantShown(0)
	})
}

func TestEC2ReadsLagWrites(t *testing.T) {
	onNetwork(t, func(n networkTest, api *ec2.EC2) {
		made, err := api.CreateVpc(&ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
		n.want("")(made, err)
		byID := &ec2.DescribeVpcsInput{VpcIds: []*string{made.Vpc.VpcId}}
		n.want("InvalidVpcID.NotFound")(api.DescribeVpcs(byID))
		n.want("InvalidVpcID.NotFound")(api.CreateSubnet(&ec2.CreateSubnetInput{VpcId: made.Vpc.VpcId, CidrBlock: new("10.0.0.0/24")}))
		n.Settle()
		n.want("")(api.DeleteVpc(&ec2.DeleteVpcInput{VpcId: made.Vpc.VpcId}))
		n.want("")(api.DescribeVpcs(byID))
		n.Settle()
		n.want("InvalidVpcID.NotFound")(api.DescribeVpcs(byID))
	})
}

func TestEC2Refusals(t *testing.T) {
	onNetwork(t, func(n networkTest, api *ec2.EC2) {
		vpc, group := new("vpc-00000000"), new("sg-00000000")
		n.want("InvalidVpc.Range")(api.CreateVpc(&ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/8")}))
		n.want("InvalidSubnet.Range")(api.CreateSubnet(&ec2.CreateSubnetInput{VpcId: vpc, CidrBlock: new("10.0.0.0/24")}))
		n.want("InvalidSubnet.Conflict")(api.CreateSubnet(&ec2.CreateSubnetInput{VpcId: vpc, CidrBlock: new("172.31.1.0/24")}))
		n.want("DependencyViolation")(api.DeleteVpc(&ec2.DeleteVpcInput{VpcId: vpc}))
		n.want("CannotDelete")(api.DeleteSecurityGroup(&ec2.DeleteSecurityGroupInput{GroupId: group}))
		n.want("InvalidParameterValue")(api.DescribeVpcs(&ec2.DescribeVpcsInput{Filters: []*ec2.Filter{{Name: new("colour")}}}))
		n.want("UnknownParameter")(api.DescribeVpcs(&ec2.DescribeVpcsInput{DryRun: new(true)}))

		ports := func(ports ...int64) (list []*ec2.IpPermission) {
			for _, port := range ports {
				list = append(list, &ec2.IpPermission{
					IpProtocol: new("6"),
					FromPort:   &port,
					ToPort:     &port,
					IpRanges:   []*ec2.IpRange{{CidrIp: new("10.0.0.0/8")}},
				})
			}
			return list
		}
		n.want("")(api.AuthorizeSecurityGroupIngress(&ec2.AuthorizeSecurityGroupIngressInput{GroupId: group, IpPermissions: ports(1)}))
		// A refused call changes nothing: 2 is not added, and 1 is not removed.
		repeat := &ec2.AuthorizeSecurityGroupIngressInput{GroupId: group, IpPermissions: ports(2, 1)}
		n.want("InvalidPermission.Duplicate")(api.AuthorizeSecurityGroupIngress(repeat))
		n.want("InvalidPermission.NotFound")(api.RevokeSecurityGroupIngress(&ec2.RevokeSecurityGroupIngressInput{GroupId: group, IpPermissions: ports(1, 2)}))
		n.want("")(api.RevokeSecurityGroupIngress(&ec2.RevokeSecurityGroupIngressInput{GroupId: group, IpPermissions: ports(1)}))
	})
}

func TestEC2AndLogsPage(t *testing.T) {
	onNetwork(t, func(n networkTest, api *ec2.EC2) {
		var sizes []int
		n.want("")(nil, api.DescribeSubnetsPages(&ec2.DescribeSubnetsInput{MaxResults: aws.Int64(5)}, func(page *ec2.DescribeSubnetsOutput, _ bool) bool {
			sizes = append(sizes, len(page.Subnets))
			return true
		}))
		logs := cloudwatchlogs.New(n)
		for i := range 52 {
			n.want("")(logs.CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new(fmt.Sprint("group", i))}))
		}
		n.want("")(nil, logs.DescribeLogGroupsPages(&cloudwatchlogs.DescribeLogGroupsInput{}, func(page *cloudwatchlogs.DescribeLogGroupsOutput, _ bool) bool {
			sizes = append(sizes, len(page.LogGroups))
			return true
		}))
		if got := fmt.Sprint(sizes); got != "[5 1 50 2]" {
			t.Errorf("pages of %s", got)
		}
	})
}
