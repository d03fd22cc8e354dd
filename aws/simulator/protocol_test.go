package simulator_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/simulator"
)

var protocolScripts = map[string][]step{
	"what is unknown": {
		{"StartMigration g", "InvalidAction: StartMigration"},
		{"DescribeUsers Colour=red", "UnknownParameter: Colour"},
		{"DescribeUsers Version=2014-09-30", "InvalidAction: 2014-09-30"},
		{"CreateUser u Tags.member.1.Key=k", "UnknownParameter: Tags.member.1.Key"},
		{modify + "Port=6380", "UnknownParameter: Port"},
		{"DescribeGlobalReplicationGroups x", "GlobalReplicationGroupNotFoundFault: (404)"},
		{"DescribeSnapshots x", ok + "!SnapshotName"},
		{"DeleteSnapshot x", "SnapshotNotFoundFault: (404)"},
		{"DescribeServerlessCacheSnapshots x", "ServerlessCacheSnapshotNotFoundFault: (404)"},
		{"DescribeReservedCacheNodes x", "ReservedCacheNodeNotFound: (404)"},
		{"PurchaseReservedCacheNodesOffering ReservedCacheNodesOfferingId=x", "ReservedCacheNodesOfferingNotFound: (404)"},
		{"DescribeReservedCacheNodesOfferings Duration=2", ipv + "Duration"},
		{"DescribeReservedCacheNodesOfferings OfferingType=Free", ipv + "OfferingType"},
	},
	"page bounds": {
		{"DescribeReplicationGroups MaxRecords=19", ipv + "20 and 100"},
		{"DescribeCacheClusters MaxRecords=101", ipv + "20 and 100"},
		{"DescribeSnapshots MaxRecords=51", ipv + "20 and 50"},
		{"DescribeServerlessCacheSnapshots MaxResults=51", ipv + "50"},
		{"DescribeCacheClusters Marker=!", ipv + "Marker"},
	},
}

func TestProtocol(t *testing.T) { play(t, protocolScripts) }

func TestIdentifiersAndQuotas(t *testing.T) {
	for _, kind := range []struct {
		name, badIDs              string
		longest                   int
		notFound, exists, tooMany string
	}{
		{"ReplicationGroup", "1a a--b a- a_b", 40, "ReplicationGroupNotFoundFault: (404)", "ReplicationGroupAlreadyExists", "NodeQuotaForCustomerExceeded"},
		{"CacheCluster", "1a a--b a- a_b", 50, "CacheClusterNotFound: (404)", "CacheClusterAlreadyExists", "NodeQuotaForCustomerExceeded"},
		{"CacheSubnetGroup", "a_b", 255, "CacheSubnetGroupNotFoundFault: (400)", "CacheSubnetGroupAlreadyExists", "CacheSubnetGroupQuotaExceeded"},
		{"CacheParameterGroup", "1a a--b a- a.b", 255, "CacheParameterGroupNotFound: (404)",
			"CacheParameterGroupAlreadyExists", "CacheParameterGroupQuotaExceeded"},
		{"User", "1a a_b", 40, "UserNotFound: (404)", "UserAlreadyExists", "UserQuotaExceeded"},
		{"UserGroup", "1a a--b", 40, "UserGroupNotFound: (404)", "UserGroupAlreadyExists", "UserGroupQuotaExceeded"},
		{"ServerlessCache", "1a a--b a-", 40, "ServerlessCacheNotFoundFault: (404)",
			"ServerlessCacheAlreadyExistsFault", "ServerlessCacheQuotaForCustomerExceededFault"},
	} {
		t.Run(kind.name, func(t *testing.T) {
			n := newCacheTest(t, simulator.Quotas{Nodes: 1, SubnetGroups: 1, ParameterGroups: 1, Users: 1, UserGroups: 1, ServerlessCaches: 1})
			creating, describing, id := "Create"+kind.name+" ", "Describe"+kind.name+"s ", strings.Repeat("a", kind.longest)
			for bad := range strings.FieldsSeq(kind.badIDs + " a" + id) {
				n.play(step{creating + bad, ipv + "not a valid identifier"})
			}
			n.play(
				step{creating + strings.ToUpper(id), ok + ":" + id},
				step{describing + strings.ToUpper(id), ok + ":" + id},
				step{describing + id + " Region=us-west-2", kind.notFound},
				step{creating + id, kind.exists + ": (400)"},
				step{creating + "second", kind.tooMany + ": (400)"},
			)
		})
	}
}

func TestPagesHoldEachItemOnceAndEndWithAnEmptyMarker(t *testing.T) {
	n := newCacheTest(t, simulator.Quotas{})
	for i := range 104 {
		n.play(step{fmt.Sprint("CreateUser u", i), ok})
	}
	var sizes []int
	var marker *string
	seen := map[string]bool{}
	n.want("")(nil, elasticache.New(n).DescribeUsersPages(&elasticache.DescribeUsersInput{}, func(page *elasticache.DescribeUsersOutput, _ bool) bool {
		sizes, marker = append(sizes, len(page.Users)), page.Marker
		for _, user := range page.Users {
			seen[*user.UserId] = true
		}
		return true
	}))
	if !slices.Equal(sizes, []int{100, 5}) || len(seen) != 105 || marker == nil || *marker != "" {
		t.Fatalf("pages of %v with %d users, and the last marker %v", sizes, len(seen), marker)
	}
}

func TestSubnetsMustShareAVPC(t *testing.T) {
	n := newCacheTest(t, simulator.Quotas{})
	vpc, err := ec2.New(n).CreateVpc(&ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
	n.want("")(vpc, err)
	n.Settle()
	subnet, err := ec2.New(n).CreateSubnet(&ec2.CreateSubnetInput{VpcId: vpc.Vpc.VpcId, CidrBlock: new("10.0.0.0/24")})
	n.want("")(subnet, err)
	n.play(step{"CreateCacheSubnetGroup s SubnetIds=subnet-0000000a," + *subnet.Subnet.SubnetId, "InvalidSubnet: not in the same VPC"})
}

func TestReservationIsAtFirstNotFound(t *testing.T) {
	n := newCacheTest(t, simulator.Quotas{})
	found, err := elasticache.New(n).DescribeReservedCacheNodesOfferings(&elasticache.DescribeReservedCacheNodesOfferingsInput{Duration: new("3")})
	n.want("")(found, err)
	purchase := "PurchaseReservedCacheNodesOffering r ReservedCacheNodesOfferingId=" + *found.ReservedCacheNodesOfferings[0].ReservedCacheNodesOfferingId
	n.play(
		step{purchase, ok + "payment-pending | CacheNodeCount:1 | Duration:94608000"},
		step{atOnce + "DescribeReservedCacheNodes r", "ReservedCacheNodeNotFound: (404)"},
		step{"DescribeReservedCacheNodes r", ok + "State:active | :reserved-instance:r"},
		step{purchase, "ReservedCacheNodeAlreadyExists: (404)"},
	)
}

func TestFailoverTestsAreLimitedEachDay(t *testing.T) {
	n := newCacheTest(t, simulator.Quotas{})
	const test = "TestFailover g NodeGroupId=0001"
	n.play(step{create + failover, ok})
	n.play(slices.Repeat([]step{{test, ok}}, 15)...)
	n.play(step{test, "APICallRateForCustomerExceeded: (400)"}, step{`POST advance {"Duration": "24h"}`, ok}, step{test, ok})
}

func TestValuesOfTheWrongTypeAreRefused(t *testing.T) {
	n := newCacheTest(t, simulator.Quotas{})
	for _, field := range []string{"MaxRecords", "StartTime"} {
		r := n.request("DescribeEvents")
		editForm(r, func(form url.Values) { form.Set(field, "many") })
		n.want("InvalidParameterValue")(nil, r.Send())
	}
}
