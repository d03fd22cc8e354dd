package subnet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// This file tells the checks of a replacement where a new cache would be.

// Place is some subnets. What is not known of them is left empty.
type Place struct {
	// Name is how messages call them.
	Name                string
	VPC                 string
	Zones, NetworkTypes []string
}

// What a read reveals of a subnet group.
var (
	zones        = &resource.Strings{Name: "zones"}
	networkTypes = &resource.Strings{Name: "network_types"}
)

// The arguments of aws_subnet.
var (
	subnetZone = &resource.String{Name: "availability_zone", Standard: resource.AnyCase}
	ipv4Block  = &resource.String{Name: "cidr_block"}
	ipv6Block  = &resource.String{Name: "ipv6_cidr_block"}
)

func reveal(d *resource.Data, group *sdk.CacheSubnetGroup) {
	var covered []string
	for _, subnet := range group.Subnets {
		covered = append(covered, aws.StringValue(api.OrZero(subnet.SubnetAvailabilityZone).Name))
	}
	d.Reveal(zones.Is(covered), networkTypes.Is(aws.StringValueSlice(group.SupportedNetworkTypes)))
}

// PlaceOfGroup takes "" for the default subnet group.
func PlaceOfGroup(ctx context.Context, s *resource.Succession, name string) Place {
	name = cmp.Or(name, "default")
	group, _ := s.Peek(ctx, TypeName, name)
	place := Place{VPC: vpcID.In(group), Zones: zones.In(group), NetworkTypes: networkTypes.In(group)}
	if !group.Has(zones) && group.Known(subnetIDs) { // it comes from the plan
		var subnets []resource.Values
		for _, id := range subnetIDs.In(group) {
			subnet, _ := s.Peek(ctx, subnetIDs.Refers, id)
			subnets = append(subnets, subnet)
		}
		place = placeOf(subnets)
	}
	if slices.Contains(place.Zones, "") {
		place.Zones = nil
	}
	place.Name = fmt.Sprintf("the subnet group %q", name)
	return place
}

// PlaceOfSubnets also checks that they are in one VPC.
func PlaceOfSubnets(ctx context.Context, s *resource.Succession, ids *resource.Strings) Place {
	subnets := s.Named(ctx, ids)
	place := placeOf(subnets)
	for _, subnet := range subnets {
		s.Refuse(subnet.Known(vpcID) && place.VPC != "" && vpcID.In(subnet) != place.VPC, "%s are in several VPCs.", ids.Name)
	}
	place.Name = ids.Name
	return place
}

func placeOf(subnets []resource.Values) (place Place) {
	if len(subnets) == 0 || slices.ContainsFunc(subnets, func(subnet resource.Values) bool { return !subnet.Exists() }) {
		return place
	}
	allHaveIPv4, allHaveIPv6 := true, true
	for _, subnet := range subnets {
		place.VPC = cmp.Or(place.VPC, vpcID.In(subnet))
		place.Zones = append(place.Zones, subnetZone.In(subnet))
		allHaveIPv4, allHaveIPv6 = allHaveIPv4 && subnet.Has(ipv4Block), allHaveIPv6 && subnet.Has(ipv6Block)
	}
	place.Zones = slices.Compact(slices.Sorted(slices.Values(place.Zones)))
	if allHaveIPv4 {
		place.NetworkTypes = append(place.NetworkTypes, sdk.NetworkTypeIpv4)
	}
	if allHaveIPv6 {
		place.NetworkTypes = append(place.NetworkTypes, sdk.NetworkTypeIpv6)
	}
	if allHaveIPv4 && allHaveIPv6 {
		place.NetworkTypes = append(place.NetworkTypes, sdk.NetworkTypeDualStack)
	}
	return place
}

// CheckZones refuses a node in a zone without a subnet.
func (p Place) CheckZones(s *resource.Succession, wanted []string) {
	for _, zone := range wanted {
		s.Refuse(len(p.Zones) > 0 && zone != "" && !slices.Contains(p.Zones, zone),
			"A node is to be in the availability zone %s, but %s has subnets only in %s.", zone, p.Name, sentence.List(p.Zones))
	}
}

// CheckNetworkType refuses an IP version that not all of the subnets have.
func (p Place) CheckNetworkType(s *resource.Succession, argument *resource.String) {
	wanted := cmp.Or(argument.In(s.New), sdk.NetworkTypeIpv4)
	s.Refuse(len(p.NetworkTypes) > 0 && s.New.Known(argument) && !slices.Contains(p.NetworkTypes, wanted),
		"%s is %s, but with %s it can only be %s.", argument.Name, wanted, p.Name, strings.Join(p.NetworkTypes, " or "))
}

// CheckSecurityGroups refuses one of another VPC.
func (p Place) CheckSecurityGroups(ctx context.Context, s *resource.Succession, ids resource.Argument) {
	for _, group := range s.Named(ctx, ids) {
		vpc := vpcID.In(group)
		s.Refuse(p.VPC != "" && vpc != "" && vpc != p.VPC,
			"%s names %s, which is in %s, but the cache would be in %s (%s).", ids.Spec().Name, resource.ID.In(group), vpc, p.VPC, p.Name)
	}
}

func checkUpdate(ctx context.Context, s *resource.Succession) {
	if !s.Changes(subnetIDs) {
		return
	}
	from, to := vpcID.In(s.Old), PlaceOfSubnets(ctx, s, subnetIDs).VPC
	s.Refuse(from != "" && to != "" && from != to, "%s are in %s, and a subnet group cannot leave its VPC, %s.", subnetIDs.Name, to, from)
}
