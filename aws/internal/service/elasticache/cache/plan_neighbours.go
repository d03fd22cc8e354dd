package cache

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engineversion"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/service/elasticache/subnet"
)

// This file holds the rules of a live cache that depend on other objects, or on what AWS offers it.

func checkNeighbours(ctx context.Context, p *resource.Plan, cache *api.Resizable, from steps.Cache, to steps.Goal) error {
	c, err := p.Client()
	if err != nil {
		return err
	}
	api.CheckResize(ctx, p, c, cache, nodeType, from.Running.NodeType)
	checkParameterGroupMove(ctx, p, from, to)
	checkParameterGroupKept(ctx, p, from, to)
	return checkStaysClear(p, from)
}

// checkStaysClear refuses what the same plan does to an object that the cache goes on using.
func checkStaysClear(p *resource.Plan, from steps.Cache) error {
	keepsGroup := p.Unknown(parameterGroup) || !p.Changes(parameterGroup)
	if vacancy := p.VacancyOf(parameter.TypeName, parameterGroup.In(p.Old)); vacancy.Refusal != "" && keepsGroup {
		return errors.New(vacancy.Refusal)
	}
	vacancy := p.VacancyOf(subnet.TypeName, subnetGroup.In(p.Old))
	for _, shard := range from.Shards {
		for _, zone := range shard.Zones() {
			if slices.Contains(vacancy.Zones, zone) {
				return fmt.Errorf("it has a node in %s, and %s", zone, vacancy.Refusal)
			}
		}
	}
	return nil
}

func checkParameterGroupMove(ctx context.Context, p *resource.Plan, from steps.Cache, to steps.Goal) {
	isNamed := p.Configured(parameterGroup) && p.Changes(parameterGroup)
	if !isNamed || parameterGroup.In(p.New) == from.Running.ParameterGroup {
		return
	}
	target := parameter.Target(ctx, p, parameterGroup)
	if target.Family == "" && !target.HasValues {
		return
	}
	rule := p.About(parameterGroup).EvenIfUnknown(parameterGroup)
	if _, isDefault := engine.ParseDefaultGroup(target.Name); !isDefault { // for which checkParameterGroup needs no call
		misfit := target.Misfit(to.Runtime.Release)
		rule.And(engineName, engineVersion).Refuse(misfit != "", "%s", misfit)
		aboutMode := rule.And(clusterMode, shardCount, shardBlocks)
		misfit = target.ModeMisfit(isClustered(to.Mode))
		aboutMode.Refuse(misfit != "", "%s", misfit)
		if p.Unknown(parameterGroup) {
			checkModeWithUpgrade(aboutMode.And(engineName, engineVersion), from, to)
		}
	}

	present, _ := parameter.Look(ctx, p, from.Running.ParameterGroup)
	misfit, notice := target.MoveMisfit(present), target.RebootNotice(present)
	rule.Refuse(misfit != "", "%s", misfit)
	rule.Warn(misfit == "" && notice != "", "%s", notice)
}

// checkParameterGroupKept is for a move to cluster mode, which takes a group that has it.
func checkParameterGroupKept(ctx context.Context, p *resource.Plan, from steps.Cache, to steps.Goal) {
	name := to.Runtime.ParameterGroup
	enters := !isClustered(from.Mode) && isClustered(to.Mode)
	if !enters || name != from.Running.ParameterGroup || !engine.IsOwnGroup(name) {
		return
	}
	kept, _ := parameter.Look(ctx, p, name)
	p.About(clusterMode, shardCount, shardBlocks, parameterGroup).Refuse(kept.ModeMisfit(true) != "",
		"%s lacks cluster-enabled = yes, which cannot change while a cache uses it. Name another group that has it.", kept)
}

func checkGroupUpdate(ctx context.Context, s *resource.Succession) {
	zones := slices.Concat(zoneList.In(s.New), zoneSet.In(s.New))
	for _, shard := range shardBlocks.In(s.New) {
		zones = append(append(zones, primaryZone.In(shard)), replicaZones.In(shard)...)
	}
	checkCacheUpdate(ctx, s, zones, s.Changes(zoneList, zoneSet, shardBlocks))
	if s.Changes(userGroups) {
		access.CheckFit(ctx, s, userGroups, releaseIn(s.New))
	}
}

func checkClusterUpdate(ctx context.Context, s *resource.Succession) {
	checkCacheUpdate(ctx, s, zonesOfCluster(s.New), s.Changes(clusterZone, clusterZones, nodeCount))
}

func checkCacheUpdate(ctx context.Context, s *resource.Succession, zones []string, mayUseZones bool) {
	if mayUseZones && len(zones) > 0 {
		subnet.PlaceOfGroup(ctx, s, subnetGroup.In(s.New)).CheckZones(s, zones)
	}
	if s.Changes(securityGroupIDs) {
		subnet.PlaceOfGroup(ctx, s, subnetGroup.In(s.New)).CheckSecurityGroups(ctx, s, securityGroupIDs)
	}
	if s.Changes(engineVersion) {
		engineversion.CheckOffered(ctx, s, engineVersion, releaseIn(s.New))
	}
}

func releaseIn(plan resource.Values) engine.Release {
	return engine.Release{Engine: engineName.In(plan), Version: engine.Lenient(engineVersion.In(plan))}
}
