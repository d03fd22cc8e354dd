package global

import (
	"cmp"
	"context"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
)

func plan(ctx context.Context, p *resource.Plan) error {
	if p.Creating() {
		planNew(p)
		return nil
	}
	if p.Replacing() {
		return nil
	}
	if err := planPrimary(ctx, p); err != nil || p.Replacing() {
		return err
	}
	from := storedShape(p.Old)
	keepRunningRelease(p, from)
	to := wantedShape(p.Change, from)
	planUpgrade(p, from, to)
	planSize(p, from, to)
	refuseFor(p.About(failover), checkFailover(p.Change, to))
	p.Expect(slotsSettle, busyNote.In(p.Change) && p.Writes())
	p.Foresee(describe(p.Change, p.Old), primaryID, primaryRegion, engineName, engineVersion, nodeType, shardCount, failover)
	return checkWithAWS(ctx, p, from, to)
}

// checkWithAWS holds the rules that take a call, which only a resize or an upgrade with a parameter group makes.
func checkWithAWS(ctx context.Context, p *resource.Plan, from, to shape) error {
	own, err := p.Client()
	if err != nil {
		return err
	}
	home, err := clientIn(own, primaryRegion.In(p.Old))
	if err != nil {
		return err
	}
	api.CheckResize(ctx, p, home, &api.Resizable{ReplicationGroupId: resource.OrNil(primaryID.In(p.Old))}, nodeType, from.nodeType)

	// AWS takes the group from the primary's region, and a plan sees only those of its own.
	isInSight := home.Region == own.Region && !p.Changes(primaryID, primaryRegion)
	if !isInSight || !changesFamily(from, to) || !p.New.Has(parameterGroup) {
		return nil
	}
	target := parameter.Target(ctx, p, parameterGroup)
	if _, isDefault := engine.ParseDefaultGroup(target.Name); !isDefault { // for which checkUpgrade needs no call
		misfit := cmp.Or(target.Misfit(to.release), target.ModeMisfit(to.clusterMode))
		p.About(engineName, engineVersion, parameterGroup).EvenIfUnknown(parameterGroup).Refuse(misfit != "", "%s", misfit)
	}
	return nil
}

func refuseFor(rule resource.Rule, err error) { rule.Refuse(err != nil, "%v", err) }

// planNew has only the rules that do not depend on the primary, which may not exist yet.
func planNew(p *resource.Plan) {
	wanted := engine.Release{Engine: engineName.In(p.New), Version: engine.Lenient(engineVersion.In(p.New))}
	refuseFor(p.About(engineName, engineVersion), checkVersionOfEngine(wanted))
	if p.Configured(parameterGroup) {
		warnOfIdleParameterGroup(p, p.Configured(engineName, engineVersion))
	}
	if !p.New.NonZero(shardCount) {
		p.MarkUnknown(shardCount) // 0 leaves it to the primary
	}
}

// keepRunningRelease drops a configured release that the running one fits, or has left behind.
func keepRunningRelease(p *resource.Plan, from shape) {
	running, wanted := from.release, wantedShape(p.Change, from).release
	switch {
	case p.Unknown(engineName, engineVersion):
		api.DeferRelease(p, engineName, engineVersion)
	case running.Same(wanted):
		p.Keep(engineName, engineVersion)
	case running.CanBecome(wanted):
	case api.KeepNewerRelease(p, running, wanted, engineName, engineVersion):
	case running.Family() == wanted.Family(): // an older minor version is not worth stopping the plan
		p.Warn("The datastore runs %s and cannot go back to %s, so it is left as it is. Update engine_version.", running, wanted)
		p.Keep(engineName, engineVersion)
	}
}

func planUpgrade(p *resource.Plan, from, to shape) {
	isOpen := !p.New.Known(engineName, engineVersion)
	upgrades := !isOpen && !upgrade.isMade(from, to)
	p.Expect(releaseChanges, isOpen || upgrades)
	refuseFor(p.About(engineName, engineVersion, parameterGroup), checkUpgrade(from, to, parameterGroup.In(p.New)))

	namesNewGroup := p.Changes(parameterGroup) && p.New.Has(parameterGroup)
	isUsed := upgrades && changesFamily(from, to)
	if !namesNewGroup || isUsed {
		return
	}
	warnOfIdleParameterGroup(p, isOpen)
	if p.Adopted() && !p.Old.Has(parameterGroup) && !isOpen {
		p.Keep(parameterGroup) // an import cannot read it
	}
}

func warnOfIdleParameterGroup(p *resource.Plan, mayUpgrade bool) {
	condition := "This plan has none, so"
	if mayUpgrade {
		condition = "Unless engine and engine_version make one,"
	}
	p.Warn("parameter_group_name is used only by an upgrade to another major version or engine. %s it changes nothing in AWS, "+
		"and the members keep the parameters of the primary. To change those, edit the primary's parameter group.", condition)
}

func planSize(p *resource.Plan, from, to shape) {
	refuseFor(p.About(shardCount), checkShards(to))
	if p.Unknown(shardCount) || to.shards != from.shards {
		return
	}
	if from.clusterMode && p.Changes(shardCount) {
		p.Warn("num_node_groups is 0, which has no effect in cluster mode: the shards stay as they are.")
	}
	p.Keep(shardCount) // outside cluster mode, 0 and 1 mean the same
}
