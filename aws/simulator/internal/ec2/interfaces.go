package ec2

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// lingersFor is how many transitions after a cache's delete call its network interfaces go.
const lingersFor = 2

// Linger wraps ElastiCache's actions, so that the subnets and security groups which are in use when a cache is
// deleted stay so until after the cache has gone.
func (s *Service) Linger(caches api.Actions) api.Actions {
	for _, name := range []string{"DeleteCacheCluster", "DeleteReplicationGroup", "DeleteServerlessCache"} {
		if remove := caches[name]; remove != nil {
			caches[name] = func(request *api.Request) (any, error) {
				inUse := slices.DeleteFunc(s.holders(), func(id string) bool { return len(s.region.Network.CachesUsing(id)) == 0 })
				result, err := remove(request)
				for _, id := range inUse {
					if err == nil {
						s.lingering[id] = s.region.Clock.Now().Add(lingersFor * s.region.Transition)
					}
				}
				return result, err
			}
		}
	}
	return caches
}

// holders lists the ids of all that can hold a network interface.
func (s *Service) holders() []string {
	return append(slices.Sorted(maps.Keys(s.subnets.live)), slices.Sorted(maps.Keys(s.groups.live))...)
}

// interfaceOwners names the caches with an interface in a subnet or security group.
func (s *Service) interfaceOwners(id string) []string {
	owners := s.region.Network.CachesUsing(id)
	if len(owners) == 0 && s.region.Clock.Now().Before(s.lingering[id]) {
		return []string{"(deleted)"}
	}
	return owners
}

func (s *Service) holdsInterfaces(id string) bool { return len(s.interfaceOwners(id)) > 0 }

type networkInterface struct {
	ID          string   `xml:"networkInterfaceId"`
	Description string   `xml:"description"`
	Status      string   `xml:"status"`
	VpcID       string   `xml:"vpcId"`
	SubnetID    string   `xml:"subnetId"`
	RequesterID string   `xml:"requesterId"`
	Managed     bool     `xml:"requesterManaged"`
	Groups      []member `xml:"groupSet>item"`
}

type member struct {
	ID string `xml:"groupId"`
}

func (n networkInterface) facets() facets {
	f := facets{
		"network-interface-id": {n.ID}, "description": {n.Description}, "status": {n.Status}, "vpc-id": {n.VpcID}, "subnet-id": {n.SubnetID},
		"requester-id": {n.RequesterID}, "requester-managed": yesNo(n.Managed), "interface-type": {"interface"}, "group-id": nil,
	}
	for _, g := range n.Groups {
		f["group-id"] = append(f["group-id"], g.ID)
	}
	return f
}

// describeInterfaces shows one interface for each cache in each subnet.
func (s *Service) describeInterfaces(in *search) (any, error) {
	groupsOf := map[string][]member{}
	var all []networkInterface
	for _, id := range slices.Backward(s.holders()) { // the groups come first
		for _, owner := range s.interfaceOwners(id) {
			if strings.HasPrefix(id, "sg-") {
				groupsOf[owner] = append(groupsOf[owner], member{id})
				continue
			}
			all = append(all, networkInterface{
				ID: fmt.Sprintf("eni-%017x", crc32.ChecksumIEEE([]byte(id+owner))), Description: "ElastiCache " + owner, Status: "in-use",
				VpcID: s.subnets.live[id].VpcID, SubnetID: id, RequesterID: "amazon-elasticache", Managed: true, Groups: groupsOf[owner],
			})
		}
	}
	found, next, err := page(all, *in, networkInterface.facets)
	return struct {
		Interfaces []networkInterface `xml:"networkInterfaceSet>item"`
		NextToken  string             `xml:"nextToken,omitempty"`
	}{found, next}, err
}
