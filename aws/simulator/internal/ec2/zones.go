package ec2

import (
	"fmt"
	"slices"
	"strings"
)

type zone struct {
	Name        string `xml:"zoneName"`
	ID          string `xml:"zoneId"`
	State       string `xml:"zoneState"`
	Type        string `xml:"zoneType"`
	OptIn       string `xml:"optInStatus"`
	Region      string `xml:"regionName"`
	Group       string `xml:"groupName"`
	BorderGroup string `xml:"networkBorderGroup"`
}

func (z zone) facets() facets {
	return facets{
		"zone-name": {z.Name}, "zone-id": {z.ID}, "state": {z.State}, "zone-type": {z.Type}, "opt-in-status": {z.OptIn},
		"region-name": {z.Region}, "group-name": {z.Group}, "network-border-group": {z.BorderGroup},
	}
}

var compassPoints = strings.NewReplacer("-", "", "north", "n", "south", "s", "east", "e", "west", "w", "central", "c")

// zoneID numbers the zones in another order than their names, as a real account does.
func (s *Service) zoneID(name string) string {
	zones := s.region.Network.Zones
	return fmt.Sprintf("%s-az%d", compassPoints.Replace(s.region.Name), len(zones)-slices.Index(zones, name))
}

func (s *Service) chooseZone(name, id string) (string, error) {
	zones := s.region.Network.Zones
	if name != "" && id != "" {
		return "", badCombination("AvailabilityZone and AvailabilityZoneId cannot both be given")
	}
	if name == "" && id == "" {
		return zones[s.serial%len(zones)], nil
	}
	if i := slices.IndexFunc(zones, func(zone string) bool { return zone == name || s.zoneID(zone) == id }); i >= 0 {
		return zones[i], nil
	}
	return "", invalid("Value (%s) for parameter availabilityZone is invalid. Subnets can currently only be created in the following availability zones: %s.",
		name+id, strings.Join(zones, ", "))
}

func (s *Service) describeZones(in *struct {
	Filters              []filter `name:"Filter" item:"-"`
	Names                []string `name:"ZoneName" item:"-"`
	IDs                  []string `name:"ZoneId" item:"-"`
	AllAvailabilityZones bool
}) (any, error) {
	region := s.region.Name
	var zones []zone
	if local := region + "-lcl-1"; in.AllAvailabilityZones {
		zones = append(zones, zone{local + "a", compassPoints.Replace(region) + "-lcl1-az1", "available", "local-zone", "not-opted-in", region, local, local})
	}
	for _, name := range s.region.Network.Zones {
		zones = append(zones, zone{name, s.zoneID(name), "available", "availability-zone", "opt-in-not-required", region, region, region})
	}
	for name, values := range map[string][]string{"zone-name": in.Names, "zone-id": in.IDs} {
		if len(values) > 0 {
			in.Filters = append(in.Filters, filter{name, values})
		}
	}
	found, _, err := page(zones, search{Filters: in.Filters}, zone.facets)
	return struct {
		Zones []zone `xml:"availabilityZoneInfo>item"`
	}{found}, err
}
