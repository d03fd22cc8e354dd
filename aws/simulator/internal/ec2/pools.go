package ec2

// allocation is a block that a VPC has from an IPAM pool.
type allocation struct {
	CIDR         string `xml:"cidr"`
	ResourceID   string `xml:"resourceId"`
	ResourceType string `xml:"resourceType"`
}

func (s *Service) poolAllocations(in *struct {
	search
	IpamPoolID string `required:"true"`
}) (any, error) {
	var all []allocation
	for _, v := range inOrder(s.vpcs.shown) {
		if v.ipv4PoolID == in.IpamPoolID {
			all = append(all, allocation{v.CIDR, v.ID, "vpc"})
		}
		for _, block := range v.IPv6 {
			if block.poolID == in.IpamPoolID && block.State != "disassociated" {
				all = append(all, allocation{block.CIDR, v.ID, "vpc"})
			}
		}
	}
	found, next, err := page(all, in.search, func(allocation) facets { return nil })
	return struct {
		Allocations []allocation `xml:"ipamPoolAllocationSet>item"`
		NextToken   string       `xml:"nextToken,omitempty"`
	}{found, next}, err
}
