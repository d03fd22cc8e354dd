package account

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

var (
	regionName = &resource.String{
		Name:     "region",
		Doc:      "The region's name, such as `eu-west-1`.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
	}
	oldRegionName = &resource.String{
		Name:       "name",
		Doc:        "The older name of `region`.",
		Deprecated: "Use region instead.",
		Use:        resource.Filled,
		Standard:   resource.AnyCase,
	}
	ec2Host = &resource.String{
		Name:     "endpoint",
		Doc:      "The host name of EC2 in the region.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
	}
	regionTitle = text("description", "The region's title, such as `Europe (Ireland)`.")
)

// RegionDataSource is the data source aws_region.
func RegionDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "region",
		SDK:       &schema.Resource{Description: "A region: the provider's, unless an argument names another. It makes no call to AWS."},
		Arguments: resource.Arguments{regionName, oldRegionName, ec2Host, regionTitle},
		Read:      readRegion,
		Global:    true,
	}
}

func readRegion(_ context.Context, d *resource.Data) error {
	oldName, givenHost := oldRegionName.In(d.Config), ec2Host.In(d.Config)
	regionOfHost, _, _ := strings.Cut(strings.TrimPrefix(givenHost, "ec2."), ".")
	region := cmp.Or(regionName.In(d.Config), oldName, regionOfHost, d.Client.Region)

	partition := conn.PartitionOf(region)
	details, isKnown := partition.Regions()[region]
	host := "ec2." + region + "." + partition.DNSSuffix()
	switch {
	case oldName != "" && oldName != region:
		return fmt.Errorf("name %q and region %q disagree", oldName, region)
	case givenHost != "" && givenHost != host:
		return fmt.Errorf("endpoint %q is not that of EC2 in region %q", givenHost, region)
	case !isKnown && region != d.Client.Region:
		return fmt.Errorf("%q is not a known AWS region", region)
	}
	d.SetID(region)
	d.Store(regionName.Is(region), oldRegionName.Is(region), ec2Host.Is(host), regionTitle.Is(details.Description()))
	return nil
}
