package ec2

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

var (
	zoneSearch = search{texts: map[string]*resource.String{
		"state": {Name: "state", Doc: "Only zones in this state, such as `available`.", OneOf: ec2.AvailabilityZoneState_Values()},
	}}
	allZones      = &resource.Bool{Name: "all_availability_zones", Doc: "Whether to include zones that the account has not opted in to."}
	excludedNames = &resource.Strings{Name: "exclude_names", Doc: "Names of zones to leave out.", Standard: resource.AnyCase}
	excludedIDs   = &resource.Strings{Name: "exclude_zone_ids", Doc: "Ids of zones to leave out.", Standard: resource.AnyCase}

	zoneNames  = &resource.Strings{Name: "names", Doc: "The zones' names, sorted.", Use: resource.ReadOnly, Ordered: true}
	zoneIDs    = &resource.Strings{Name: "zone_ids", Doc: "The zones' ids, in the order of `names`.", Use: resource.ReadOnly, Ordered: true}
	zoneGroups = &resource.Strings{Name: "group_names", Doc: "The groups that the zones belong to.", Use: resource.ReadOnly}
)

// AvailabilityZonesDataSource is the data source aws_availability_zones.
func AvailabilityZonesDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "availability zones",
		SDK:       described("Lists the region's availability zones."),
		Arguments: zoneSearch.with(allZones, excludedNames, excludedIDs, zoneNames, zoneIDs, zoneGroups),
		Read:      lookUpZones,
	}
}

func lookUpZones(ctx context.Context, d *resource.Data) error {
	out, err := conn.EC2(d.Client).DescribeAvailabilityZonesWithContext(ctx, &ec2.DescribeAvailabilityZonesInput{
		AllAvailabilityZones: resource.OrNil(allZones.In(d.Config)),
		Filters:              zoneSearch.filters(d.Config),
	})
	if err != nil {
		return err
	}
	slices.SortFunc(out.AvailabilityZones, func(a, b *ec2.AvailabilityZone) int {
		return cmp.Compare(aws.StringValue(a.ZoneName), aws.StringValue(b.ZoneName))
	})
	var names, ids, groupNames []string
	for _, zone := range out.AvailabilityZones {
		name, id := aws.StringValue(zone.ZoneName), aws.StringValue(zone.ZoneId)
		if slices.Contains(excludedNames.In(d.Config), name) || slices.Contains(excludedIDs.In(d.Config), id) {
			continue
		}
		names = append(names, name)
		ids = append(ids, id)
		groupNames = append(groupNames, aws.StringValue(zone.GroupName))
	}
	d.SetID(d.Client.Region)
	d.Store(zoneNames.Is(names), zoneIDs.Is(ids), zoneGroups.Is(groupNames))
	return nil
}
