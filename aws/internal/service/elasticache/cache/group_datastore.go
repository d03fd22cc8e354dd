package cache

import (
	"cmp"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
)

// This file is for modules that feed a global datastore and its members from one variable. Where a member can tell that
// its edit is made on the datastore too, it has nothing to warn of.

func followDatastore(p *resource.Plan) {
	if p.Creating() || !isMember(p, datastoreID) {
		return
	}
	// A secondary is planned after the datastore, and a primary before.
	if planned := p.Planned(datastoreID.Refers, datastoreID.In(p.Old)); planned.Exists() {
		shared := global.AsMember(planned)
		for _, argument := range []*resource.String{engineName, engineVersion, nodeType, parameterGroup} {
			keepIfShared(p, argument, shared)
		}
		keepIfShared(p, shardCount, shared)
		keepIfShared(p, failover, shared)
	}
	if parameterGroupCameWithUpgrade(p) {
		p.Keep(parameterGroup)
	}
}

func keepIfShared[T string | int | bool](p *resource.Plan, argument *resource.Arg[T], shared resource.Values) {
	isAlikeKnown := shared.Known(argument) == p.New.Known(argument)
	if shared.Has(argument) && isAlikeKnown && argument.In(shared) == argument.In(p.New) {
		p.Keep(argument)
	}
}

// parameterGroupCameWithUpgrade reports that the datastore has changed family since the member was last applied. That
// gave the member a generated copy of the group that was named, so the configured name can never show.
func parameterGroupCameWithUpgrade(p *resource.Plan) bool {
	running := storedCache(p.Change).Running
	applied := engine.Release{
		Engine:  cmp.Or(engineName.LastApplied(p.Change), running.Engine),
		Version: cmp.Or(engine.Lenient(engineVersion.LastApplied(p.Change)), running.Version),
	}
	isConfiguredAsItRuns := !p.Changes(engineName, engineVersion)
	return engine.IsGeneratedGroup(running.ParameterGroup) && applied.Family() != running.Family() && isConfiguredAsItRuns
}
