package simulator_test

import (
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/simulator"
)

// A second simulator stands in for the other server here. TestInteropMoto uses moto.
func TestTheNetworkMayBeOnAnotherServer(t *testing.T) {
	server := httptest.NewServer(simulator.New(simulator.Options{NetworkSeed: 1}))
	defer server.Close()
	config := aws.NewConfig().WithEndpoint(server.URL).WithRegion("us-east-1")
	other := ec2.New(session.Must(session.NewSession(config.WithCredentials(credentials.NewStaticCredentials("a", "b", "")))))
	subnets, err := other.DescribeSubnets(nil)
	if err != nil {
		t.Fatal(err)
	}
	groups, err := other.DescribeSecurityGroups(nil)
	if err != nil {
		t.Fatal(err)
	}
	a, b, c := *subnets.Subnets[0].SubnetId, *subnets.Subnets[1].SubnetId, *subnets.Subnets[2].SubnetId
	vpc, group := *subnets.Subnets[0].VpcId, *groups.SecurityGroups[0].GroupId

	n := networkTest{t, simulator.New(simulator.Options{EC2Endpoint: server.URL})}
	n.play(
		step{"CreateCacheSubnetGroup s SubnetIds=" + c, ok + vpc + " | " + *subnets.Subnets[2].AvailabilityZone + " | dual_stack"},
		step{"CreateCacheSubnetGroup west SubnetIds=" + a + " Region=us-west-2", ipv + "are invalid"},
		step{"CreateCacheSubnetGroup absent SubnetIds=subnet-0123456789abcdef0," + a, ipv + "are invalid"},
		step{"CreateCacheSubnetGroup mixed SubnetIds=subnet-0000000a," + a, "InvalidSubnet: same VPC"},
		step{"CreateCacheCluster own SecurityGroupIds=" + group, ipc + "different VPCs"},
		step{"CreateCacheCluster absent CacheSubnetGroupName=s SecurityGroupIds=sg-0123456789abcdef0", ipv + "not recognized"},
		step{"CreateServerlessCache v SubnetIds=" + a + "," + b, ok + group},
	)

	added, err := other.CreateSecurityGroup(new(ec2.CreateSecurityGroupInput).SetGroupName("added").SetDescription("d"))
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{a, c} {
		if _, err := other.DeleteSubnet(&ec2.DeleteSubnetInput{SubnetId: &id}); err != nil {
			t.Fatal(err)
		}
	}
	n.play(
		step{"CreateCacheSubnetGroup gone SubnetIds=" + c, ipv + "are invalid"},
		step{"CreateCacheSubnetGroup used SubnetIds=" + a, ok},
		step{"ModifyServerlessCache v SecurityGroupIds=" + *added.GroupId, ok},
	)

	server.Close()
	n.play(
		step{"CreateCacheSubnetGroup down SubnetIds=" + b, "SimulatorLookupFailed: " + server.URL},
		step{"CreateCacheSubnetGroup own", ok},
	)
}
