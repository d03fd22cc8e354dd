package cache

import (
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// isMember takes the argument that names the owner, which AWS fills in for a cache that is made one later.
func isMember(p *resource.Plan, owner resource.Argument) bool {
	if p.Creating() {
		return p.Configured(owner)
	}
	return p.New.Has(owner)
}

// dropSameRelease plans nothing for a version that describes the one that the cache has, as 6.x does 6.2.
func dropSameRelease(p *resource.Plan) {
	if p.Creating() || p.Unknown(engineName, engineVersion) {
		return
	}
	from := storedCache(p.Change)
	if wantedRelease(p.Change, from).Same(from.Queued.Release) {
		p.Keep(engineName, engineVersion)
	}
}

// keepNewerRelease leaves a cache that has moved ahead of its configuration, with the parameter group that came with that.
func keepNewerRelease(p *resource.Plan, from steps.Cache) {
	if p.Creating() || p.Unknown(engineName, engineVersion) || !p.Changes(engineName, engineVersion) {
		return
	}
	wanted := wantedRelease(p.Change, from)
	kept := api.KeepNewerRelease(p, from.Running.Release, wanted, engineName, engineVersion)
	if kept && wanted.Family() != from.Running.Family() {
		keepParameterGroup(p)
	}
}

// keepParameterGroup follows a change outside Terraform that the configured group no longer fits.
func keepParameterGroup(p *resource.Plan) {
	if p.Changes(parameterGroup) {
		p.KeepUnlessEdited("parameter_group_name no longer fits the cache, so its parameter group is left as it is.", parameterGroup)
	}
}

// replaceRuntime plans a replacement for a release or node type that AWS has no call to reach.
func replaceRuntime(p *resource.Plan, from steps.Cache, to steps.Goal) {
	if p.Creating() || p.Unknown(engineName, engineVersion) {
		return
	}
	if !steps.CanResize(to.Runtime.Release) {
		if p.Unknown(nodeType) {
			p.Fix(nodeType)
		} else if p.Changes(nodeType) {
			p.Replace(nodeType, "can be changed in place only from Memcached 1.5 on")
		}
	}

	running, wanted := from.Running.Release, to.Runtime.Release
	makesSense := !running.Version.IsZero() && engine.Of(wanted.Version) == wanted.Engine
	// Terraform replaces only for an argument that changes, and state holds the queued engine.
	switchesEngine := running.Engine != wanted.Engine && from.Queued.Engine != wanted.Engine
	switch {
	case !makesSense || running.CanBecome(wanted):
	case switchesEngine:
		p.Replace(engineName, fmt.Sprintf("cannot go from %s to %s in place", running, wanted))
	default:
		p.Replace(engineVersion, fmt.Sprintf("cannot go down from %s to %s in place", running.Version, wanted.Version))
	}
}

// leaveUnlisted keeps a list of zones empty while neither it nor another form of it is configured or
// imported, since hashicorp/aws would plan to remove it.
func leaveUnlisted(p *resource.Plan, list resource.Argument, otherForms ...resource.Argument) (unlisted bool) {
	unlisted = !p.Old.Has(list) && !p.Configured(list) && !p.Configured(otherForms...)
	if unlisted {
		p.Keep(list)
	}
	return unlisted
}

// foresee shows the steps, and expects all the effects that the values which are still unknown might
// bring. The plan must stay true whatever they turn out to be.
func foresee(p *resource.Plan, arguments resource.Arguments, from steps.Cache, to steps.Goal) steps.Outcome {
	outcome := steps.Foresee(from, to)
	wanted := withRoomMade(settingsOf(arguments).Wanted(p.Change), p.Change, p.Old)
	forecast := slices.Concat(
		describeDetach(p.Change, datastoreID.In(p.Old)),
		steps.Review{From: from, To: to}.Describe(from, to),
		describeSettings(wanted, p.Old),
	)
	p.Foresee(forecast, decidingImpacts(arguments, from, outcome)...)
	warnOfUnknowns(p, from, to)

	uncertain := p.Unknown(arguments...)
	mayUpgrade := p.Unknown(engineName, engineVersion)
	everHasQueue := from.HasQueue() || outcome.End.HasQueue()
	mayRelease := uncertain && everHasQueue
	mayMoveNodes := from.Running.Engine == engine.Memcached && p.Unknown(clusterZone, clusterZones)
	outcome.Queue = outcome.Queue || mayUpgrade || mayRelease || mayMoveNodes || p.Unknown(nodeType, nodeCount)
	if outcome.Queue && uncertain {
		outcome.Version = outcome.Version || mayUpgrade || !from.Running.Same(to.Runtime.Release)
		outcome.NodeType = outcome.NodeType || p.Unknown(nodeType) || from.Running.NodeType != to.Runtime.NodeType
		outcome.Nodes = outcome.Nodes || from.Running.Nodes != to.Runtime.Nodes
		outcome.Roles = outcome.Roles || outcome.Version || outcome.NodeType
	}
	if outcome.Queue && !to.Immediately {
		storeDeferral(p, uncertain)
	}

	p.Expect(versionChanges, outcome.Version)
	p.Expect(nodeTypeChanges, outcome.NodeType)
	p.Expect(queueChanges, outcome.Queue)
	p.Expect(releaseChanges, mayUpgrade || !from.Queued.Same(to.Runtime.Release))
	p.Expect(parameterGroupMoves, mayUpgrade || from.Queued.ParameterGroup != to.Runtime.ParameterGroup)
	return outcome
}

// decidingImpacts returns the arguments of which another value could give other impacts.
func decidingImpacts(arguments resource.Arguments, from steps.Cache, outcome steps.Outcome) resource.Arguments {
	deciding := slices.Concat(
		settingsOf(arguments).Judged(),
		sizeArguments,
		placementArguments,
		resource.Arguments{engineName, engineVersion, nodeType, parameterGroup, clusterMode, failover, multiAZ, durability},
		resource.Arguments{tlsEnabled, tlsMode, userGroups, authToken, authTokenWriteOnly, authTokenVersion, tokenStrategy},
	)
	// These matter only to something that waits, or could.
	if from.HasQueue() || outcome.End.HasQueue() {
		deciding = append(deciding, applyImmediately, logDeliveries)
	}
	return deciding
}

// storeDeferral puts apply_immediately = false in state, so that setting it later releases the queue.
func storeDeferral(p *resource.Plan, uncertain bool) {
	isStored := p.Old.Has(applyImmediately) && !applyImmediately.In(p.Old)
	switch {
	case isStored || p.Unknown(applyImmediately):
	case uncertain: // the final plan may find nothing to queue
		p.MarkUnknown(applyImmediately)
	default:
		p.Set(applyImmediately.Is(false))
	}
}

// warnOfUnknowns stands in for the notices of steps that are not known yet.
func warnOfUnknowns(p *resource.Plan, from steps.Cache, to steps.Goal) {
	unknown := func(s resource.Spec) bool { return p.Unknown(s) }
	access := resource.Arguments{clusterMode, tlsEnabled, tlsMode, userGroups}
	for _, name := range access.Where(unknown).Names() {
		p.Warn("%s is not known yet. If it changes, clients may be cut off, now.", name)
	}

	when := "at the maintenance window"
	if to.Immediately {
		when = "now"
	}
	for _, name := range (resource.Arguments{engineName, engineVersion, nodeType}).Where(unknown).Names() {
		p.Warn("%s is not known yet. If it changes, connections are interrupted, and Memcached starts empty, %s.", name, when)
	}

	immediate := slices.Concat(access, sizeArguments, resource.Arguments{failover, multiAZ, durability, logDeliveries, parameterGroup})
	if from.HasQueue() && p.Unknown(immediate...) {
		p.Warn("A value that is not known yet may take an immediate change, and AWS then applies what was queued earlier (see pending_changes) too.")
	}
}
