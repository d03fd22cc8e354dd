package subnet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// This file is about what AWS refuses while caches are in a subnet group. It shows the zone of a node, but not its subnet.

// subnetZones holds the zone of each subnet, so that a plan needs no call.
var subnetZones = resource.Note[map[string]string]{Name: "subnet zones"}

const dropAdvice = "Keep the subnet until an earlier apply has moved the nodes out of its zone. " +
	"Or give the subnet group a new name, which replaces its caches"

func zonesBySubnet(group *sdk.CacheSubnetGroup) map[string]string {
	zoneOf := map[string]string{}
	for _, subnet := range group.Subnets {
		zoneOf[aws.StringValue(subnet.SubnetIdentifier)] = aws.StringValue(api.OrZero(subnet.SubnetAvailabilityZone).Name)
	}
	return zoneOf
}

// planDrop has a cache refuse the plan if it has a node in a zone of which no subnet stays.
func planDrop(p *resource.Plan) {
	if p.Creating() || p.Replacing() || !p.Changes(subnetIDs) {
		return
	}
	zoneOf := subnetZones.In(p.Change)
	var dropped, lost, kept []string
	for _, id := range slices.Sorted(maps.Keys(zoneOf)) {
		mayTurnOutListed := p.Unknown(subnetIDs) && !p.Successor(subnetIDs.Refers, id).Exists()
		if mayTurnOutListed || slices.Contains(subnetIDs.In(p.New), id) {
			kept = append(kept, zoneOf[id])
		} else {
			dropped, lost = append(dropped, id), append(lost, zoneOf[id])
		}
	}
	p.NeedVacancy(subnetIDs, resource.Vacancy{
		Refusal: fmt.Sprintf("this plan drops %s from subnet_ids of its subnet group %q. AWS does not drop a subnet that holds a node. %s",
			sentence.Few(dropped), resource.ID.In(p.Old), dropAdvice),
		Zones: api.Except(lost, append(kept, "")),
	})
}

// explainDrop adds to AWS's refusal to drop a subnet.
func explainDrop(ctx context.Context, d *resource.Data, live *sdk.CacheSubnetGroup, refusal error) error {
	var zones []string
	for id, zone := range zonesBySubnet(live) {
		if !slices.Contains(subnetIDs.In(d.New), id) {
			zones = append(zones, zone)
		}
	}
	isThere := func(node *sdk.CacheNode) bool {
		return slices.Contains(zones, aws.StringValue(node.CustomerAvailabilityZone))
	}
	all, _ := resource.ReadOptional(ctx, func(ctx context.Context) (api.Holders, error) { return api.LiveClusters(ctx, d.Client) })
	users := all.Where(isIn(d.ID())).Where(func(user *sdk.CacheCluster) bool { return slices.ContainsFunc(user.CacheNodes, isThere) })
	if len(users) == 0 {
		return fmt.Errorf("%w\n\n%s", refusal, dropAdvice)
	}
	return fmt.Errorf("%w\n\nThe nodes in the zone of a dropped subnet belong to %s. %s", refusal, users, dropAdvice)
}

func isIn(name string) func(*sdk.CacheCluster) bool {
	return func(cluster *sdk.CacheCluster) bool { return aws.StringValue(cluster.CacheSubnetGroupName) == name }
}

func heldBy(ctx context.Context, d *resource.Data) error {
	if users := api.RestingClusters(ctx, d.Client).Where(isIn(d.ID())); len(users) > 0 {
		return fmt.Errorf("it is in use by %s. A cache cannot leave its subnet group: delete or replace the cache first, or keep the group", users)
	}
	return nil
}
