package cache

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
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
