package simulator

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// With Options.EC2Endpoint, a stack keeps its network on another server, which has the route tables and gateways that
// this one lacks. Before an ElastiCache call, the subnets and security groups that it names are copied from there.

const lookUpTimeout = 30 * time.Second

// borrowed is what the other server said about some ids.
type borrowed struct {
	asked   []string
	subnets []*cloud.Subnet
	groups  []*cloud.SecurityGroup
}

// borrowNetwork does not hold the lock while it waits for the other server.
func (s *Simulator) borrowNetwork(ctx context.Context, call Call, accessKey string) error {
	if s.options.EC2Endpoint == "" || call.Service != "elasticache" {
		return nil
	}
	key := regionKey{call.Account, call.Region}
	subnetIDs := s.foreignIDs(key, call.listed("SubnetIds"))
	groupIDs := s.foreignIDs(key, call.listed("SecurityGroupIds"))
	if len(subnetIDs)+len(groupIDs) == 0 {
		return nil
	}
	client, err := s.ec2Client(call.Region, accessKey)
	var found borrowed
	if err == nil {
		found, err = lookUp(ctx, client, subnetIDs, groupIDs)
	}
	if err != nil {
		return api.Refuse("SimulatorLookupFailed", "The simulator could not look the network up at %s: %v", s.options.EC2Endpoint, err)
	}
	defer s.lock()()
	s.region(key).borrow(found)
	return nil
}

// listed gives the items of a list parameter.
func (c Call) listed(name string) (items []string) {
	for key, values := range c.Params {
		if strings.HasPrefix(key, name+".") {
			items = append(items, values...)
		}
	}
	return items
}

// foreignIDs leaves out those of the simulator's own EC2.
func (s *Simulator) foreignIDs(key regionKey, ids []string) []string {
	defer s.lock()()
	r := s.region(key)
	return slices.DeleteFunc(ids, func(id string) bool {
		isKnown := r.network.Subnets[id] != nil || r.network.SecurityGroups[id] != nil
		return isKnown && !r.borrowed[id]
	})
}

// ec2Client signs with the caller's access key, from which the other server may take the account.
func (s *Simulator) ec2Client(region, accessKey string) (*ec2.EC2, error) {
	direct := &http.Client{
		Transport: &http.Transport{DisableKeepAlives: true}, // and no proxy
		Timeout:   lookUpTimeout,
	}
	config := aws.Config{
		Endpoint:    &s.options.EC2Endpoint,
		Region:      &region,
		Credentials: credentials.NewStaticCredentials(cmp.Or(accessKey, "simulated"), "simulated", ""),
		HTTPClient:  direct,
		MaxRetries:  aws.Int(0),
	}
	opened, err := session.NewSessionWithOptions(session.Options{Config: config, SharedConfigFiles: []string{}})
	if err != nil {
		return nil, err
	}
	return ec2.New(opened), nil
}

// lookUp asks by filter, since asking by id fails if one of them is missing.
func lookUp(ctx context.Context, client *ec2.EC2, subnetIDs, groupIDs []string) (borrowed, error) {
	found := borrowed{asked: slices.Concat(subnetIDs, groupIDs)}
	var groupSearches [][]*ec2.Filter
	if len(groupIDs) > 0 {
		groupSearches = append(groupSearches, []*ec2.Filter{filter("group-id", groupIDs...)})
	}
	if len(subnetIDs) > 0 {
		filters := []*ec2.Filter{filter("subnet-id", subnetIDs...)}
		reply, err := client.DescribeSubnetsWithContext(ctx, &ec2.DescribeSubnetsInput{Filters: filters})
		if err != nil {
			return found, err
		}
		for _, subnet := range reply.Subnets {
			found.subnets = append(found.subnets, subnetOf(subnet))
		}
	}
	if len(found.subnets) > 0 {
		// A serverless cache that names no group gets its VPC's default one.
		groupSearches = append(groupSearches, []*ec2.Filter{filter("vpc-id", found.subnets[0].VPC), filter("group-name", "default")})
	}
	for _, filters := range groupSearches {
		reply, err := client.DescribeSecurityGroupsWithContext(ctx, &ec2.DescribeSecurityGroupsInput{Filters: filters})
		if err != nil {
			return found, err
		}
		for _, group := range reply.SecurityGroups {
			found.groups = append(found.groups, &cloud.SecurityGroup{
				ID:   aws.StringValue(group.GroupId),
				VPC:  aws.StringValue(group.VpcId),
				Name: aws.StringValue(group.GroupName),
			})
		}
	}
	return found, nil
}

func filter(name string, values ...string) *ec2.Filter {
	return &ec2.Filter{Name: &name, Values: aws.StringSlice(values)}
}

func subnetOf(shown *ec2.Subnet) *cloud.Subnet {
	subnet := &cloud.Subnet{
		ID:         aws.StringValue(shown.SubnetId),
		VPC:        aws.StringValue(shown.VpcId),
		Zone:       aws.StringValue(shown.AvailabilityZone),
		CIDR:       aws.StringValue(shown.CidrBlock),
		OutpostARN: aws.StringValue(shown.OutpostArn),
	}
	for _, block := range shown.Ipv6CidrBlockAssociationSet {
		if state := block.Ipv6CidrBlockState; state != nil && aws.StringValue(state.State) == ec2.SubnetCidrBlockStateCodeAssociated {
			subnet.IPv6CIDR = aws.StringValue(block.Ipv6CidrBlock)
		}
	}
	return subnet
}

// borrow forgets what the other server no longer has, unless a cache uses it: EC2 would have refused that delete.
func (r *region) borrow(found borrowed) {
	for _, id := range found.asked {
		if r.borrowed[id] && len(r.network.CachesUsing(id)) == 0 {
			delete(r.network.Subnets, id)
			delete(r.network.SecurityGroups, id)
			delete(r.borrowed, id)
		}
	}
	for _, subnet := range found.subnets {
		r.network.Subnets[subnet.ID] = subnet
		r.borrowed[subnet.ID] = true
	}
	for _, group := range found.groups {
		r.network.SecurityGroups[group.ID] = group
		r.borrowed[group.ID] = true
	}
}
