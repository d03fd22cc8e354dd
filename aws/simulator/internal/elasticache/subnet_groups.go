package elasticache

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

type subnetGroup struct {
	object
	description, vpc string
	subnets          []*cloud.Subnet
	oldView          before[any]
}

type subnetGroupName struct {
	CacheSubnetGroupName string `required:"true"`
}

func (g *subnetGroup) zones() []string {
	var zones []string
	for _, subnet := range g.subnets {
		zones = append(zones, subnet.Zone)
	}
	slices.Sort(zones)
	return slices.Compact(zones)
}

// subnetIn returns the subnet that a node in a zone lands in.
func (g *subnetGroup) subnetIn(zone string) *cloud.Subnet {
	if i := slices.IndexFunc(g.subnets, func(subnet *cloud.Subnet) bool { return subnet.Zone == zone }); i >= 0 {
		return g.subnets[i]
	}
	return nil
}

func (g *subnetGroup) checkZones(zones ...string) error {
	for _, zone := range zones {
		if g.subnetIn(zone) == nil {
			return badValue("Availability zone %q is not covered by the cache subnet group %s.", zone, g.id)
		}
	}
	return nil
}

// spread extends a list of zones to a length, each time with the zone that it holds least.
func (g *subnetGroup) spread(zones []string, length int) []string {
	zones = slices.Clone(zones)
	load := map[string]int{}
	for _, zone := range zones {
		load[zone]++
	}
	for len(zones) < length {
		zone := slices.MinFunc(g.zones(), func(a, b string) int { return load[a] - load[b] })
		load[zone]++
		zones = append(zones, zone)
	}
	return zones
}

func networkTypes(subnets ...*cloud.Subnet) []string {
	v4 := !slices.ContainsFunc(subnets, func(s *cloud.Subnet) bool { return s.CIDR == "" })
	v6 := !slices.ContainsFunc(subnets, func(s *cloud.Subnet) bool { return s.IPv6CIDR == "" })
	switch {
	case v4 && v6:
		return []string{"ipv4", "ipv6", "dual_stack"}
	case v6:
		return []string{"ipv6"}
	default:
		return []string{"ipv4"}
	}
}

func (s *Service) knownSubnets(ids []string) []*cloud.Subnet {
	var subnets []*cloud.Subnet
	for _, id := range ids {
		if subnet := s.region.Network.Subnets[id]; subnet != nil {
			subnets = append(subnets, subnet)
		}
	}
	return subnets
}

// findSubnets checks that some subnets exist and share a VPC.
func (s *Service) findSubnets(ids []string) ([]*cloud.Subnet, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	subnets := s.knownSubnets(ids)
	switch {
	case len(ids) > 20:
		return nil, api.Refuse("CacheSubnetQuotaExceededFault", "A cache subnet group cannot have more than 20 subnets.")
	case len(ids) == 0 || len(subnets) < len(ids):
		return nil, badValue("Some input subnets in :%v are invalid.", ids)
	case slices.ContainsFunc(subnets, func(subnet *cloud.Subnet) bool { return subnet.VPC != subnets[0].VPC }):
		return nil, api.Refuse("InvalidSubnet", "Subnets %v are not in the same VPC.", ids)
	}
	return subnets, nil
}

func (s *Service) checkSecurityGroups(vpc string, ids []string) error {
	for _, id := range ids {
		switch found := s.region.Network.SecurityGroups[id]; {
		case found == nil:
			return badValue("Some security group Id not recognized by EC2: securityGroupIds%v", ids)
		case found.VPC != vpc:
			return badCombination("Security group %s and the subnets belong to different VPCs.", id)
		}
	}
	return nil
}

func (s *Service) createSubnetGroup(in *struct {
	subnetGroupName
	tagged
	CacheSubnetGroupDescription string   `required:"true"`
	SubnetIDs                   []string `item:"SubnetIdentifier" required:"true"`
},
) (any, error) {
	subnets, err := s.findSubnets(in.SubnetIDs)
	if err := cmp.Or(s.subnetGroups.admit(in.CacheSubnetGroupName, in.Tags), err,
		s.subnetGroups.withinQuota(s.account.quotas.SubnetGroups, "CacheSubnetGroupQuotaExceeded")); err != nil {
		return nil, err
	}
	g := &subnetGroup{
		object:      s.newObject(subnetGroupKind, in.CacheSubnetGroupName, in.Tags),
		description: in.CacheSubnetGroupDescription,
		vpc:         subnets[0].VPC,
		subnets:     subnets,
	}
	s.subnetGroups.add(g)
	return result("CacheSubnetGroup", g.view())
}

func (s *Service) describeSubnetGroups(in *struct {
	paging
	CacheSubnetGroupName string
},
) (any, error) {
	return s.subnetGroups.describe(in.CacheSubnetGroupName, in.pager(), "CacheSubnetGroups>CacheSubnetGroup",
		func(g *subnetGroup) any { return g.oldView.or(g.view()) })
}

func (s *Service) modifySubnetGroup(in *struct {
	subnetGroupName
	CacheSubnetGroupDescription string
	SubnetIDs                   []string `item:"SubnetIdentifier"`
},
) (any, error) {
	g, err := s.subnetGroups.find(in.CacheSubnetGroupName)
	if err != nil {
		return nil, err
	}
	subnets, description := g.subnets, cmp.Or(in.CacheSubnetGroupDescription, g.description)
	if len(in.SubnetIDs) > 0 {
		if subnets, err = s.findSubnets(in.SubnetIDs); err != nil {
			return nil, err
		}
	}
	if subnets[0].VPC != g.vpc {
		return nil, api.Refuse("InvalidSubnet", "The new subnets are not in the same VPC as the cache subnet group.")
	}
	if description == g.description && slices.Equal(subnets, g.subnets) {
		if err := s.refuseNoChange(); err != nil {
			return nil, err
		}
	}
	for _, subnet := range g.subnets {
		if !slices.Contains(subnets, subnet) && s.usage.inUse(g.key()+"/"+subnet.ID) {
			return nil, api.Refuse("SubnetInUse", "The subnet ID %s is in use.", subnet.ID)
		}
	}
	g.oldView = before[any]{g.view(), s.newReadLag()}
	g.subnets, g.description = subnets, description
	return result("CacheSubnetGroup", g.view())
}

func (s *Service) deleteSubnetGroup(in *subnetGroupName) (any, error) {
	g, err := s.subnetGroups.find(in.CacheSubnetGroupName)
	switch {
	case err != nil:
		return nil, err
	case g.builtIn:
		return nil, badValue("The default cache subnet group cannot be deleted.")
	case s.usage.inUse(g.key()), s.justReleased(&g.object) && s.region.Holds(doubt.ReleasedLate):
		return nil, g.refuse("is currently in use by a cache cluster.")
	case s.justReleased(&g.object) && s.region.Holds(doubt.ReleasedAfterViolation):
		return nil, api.Refuse("DependencyViolation", "Cache subnet group %s has a dependent object.", g.id)
	}
	s.subnetGroups.remove(g)
	return nil, nil
}

func (g *subnetGroup) view() any {
	var subnets []any
	for _, subnet := range slices.Backward(g.subnets) { // the order is not the request's
		view := elements{
			{"SubnetIdentifier", subnet.ID}, {"SubnetAvailabilityZone>Name", subnet.Zone}, {"SupportedNetworkTypes>member", networkTypes(subnet)},
		}
		if subnet.OutpostARN != "" {
			view = append(view, element{"SubnetOutpost>SubnetOutpostArn", subnet.OutpostARN})
		}
		subnets = append(subnets, view)
	}
	return elements{
		{"CacheSubnetGroupName", g.id}, {"CacheSubnetGroupDescription", g.description}, {"VpcId", g.vpc}, {"ARN", g.arn},
		{"Subnets>Subnet", subnets}, {"SupportedNetworkTypes>member", networkTypes(g.subnets...)},
	}
}
