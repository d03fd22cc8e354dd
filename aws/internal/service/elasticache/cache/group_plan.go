package cache

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// isSecondary is known from the last read. State holds the datastore's id for its primary too.
var isSecondary = resource.Note[bool]{Name: "secondary"}

func normalizeGroup(p *resource.Plan) {
	dropSameRelease(p)
	planLeavingDatastore(p)
	keepPrimaryCluster(p)
	followDatastore(p)
}

func planLeavingDatastore(p *resource.Plan) {
	if !p.Old.Has(datastoreID) || p.Configured(datastoreID) {
		return
	}
	switch id := datastoreID.In(p.Old); {
	case p.Dropped(datastoreID):
		p.Set(datastoreID.IsNull())
	case p.Adopted() && isSecondary.In(p.Change):
		p.Warn("The group is a secondary of the global datastore %s, and stays one although global_replication_group_id is not set. "+
			"To detach it, apply any change (a tag will do) with the argument set, and then remove it.", id)
	}
}

func groupOwner(p *resource.Plan) resource.Owner {
	if isMember(p, datastoreID) {
		return itsDatastore
	}
	return ""
}

func planGroup(ctx context.Context, p *resource.Plan) error {
	if err := api.PlanKey(ctx, p, kmsKey); err != nil {
		return err
	}
	from := storedGroup(p.Change)
	keepNewerRelease(p, from)
	keepOutsideLayout(p, from)
	planImplied(p, from)

	to := groupGoal(p.Change, from)
	replaceRuntime(p, from, to)
	replaceGroup(p, from, to)
	if p.Replacing() {
		return checkMemberReplacement(p, from, to)
	}
	planWindows(p)
	checkGroup(p, from, to)
	groupKeeper().Plan(p)
	if p.Creating() {
		planShardBlocks(p)
		if p.Configured(primaryCluster) {
			return planAroundCluster(ctx, p)
		}
		return nil
	}
	outcome := foresee(p, ofGroup, from, to)
	expectOfGroup(p, from, to, outcome)
	expectOfLayout(p, from, to, outcome.End)
	access.CheckEngineChange(ctx, p, engineName, userGroups, to.UserGroups...)
	return checkNeighbours(ctx, p, &api.Resizable{ReplicationGroupId: idOf(p.Old)}, from, to)
}

// keepOutsideLayout leaves alone what was changed in AWS, where going back to an unchanged
// configuration would cost the data or every replica.
func keepOutsideLayout(p *resource.Plan, from steps.Cache) {
	if p.Creating() {
		return
	}
	if _, wantsOtherMode := clusterMode.Wanted(p.Change); wantsOtherMode && from.Mode == steps.ModeEnabled {
		const moved = "The group was moved to cluster mode, and cannot go back in place, so it is left as it is. " +
			"Update cluster_mode, or use -replace."
		if p.KeepUnlessEdited(moved, clusterMode) {
			keepParameterGroup(p)
		}
	}

	total := configuredTotal(p.Change)
	if _, wantsOtherTotal := total.Wanted(p.Change); wantsOtherTotal && len(from.Shards) > 1 && !p.Configured(shardCount, shardBlocks) {
		p.KeepUnlessEdited(fmt.Sprintf("The group has %d shards, which %s does not describe, so its size is left as it is. "+
			"Use num_node_groups and replicas_per_node_group.", len(from.Shards), total.Name), total)
	}

	// hashicorp/aws 3 let AWS put later replicas anywhere.
	wanted, live := zoneSet.In(p.New), zoneSet.In(p.Old)
	spreadFurther := len(wanted) < len(live) && steps.ZonesFit(wanted, live)
	if spreadFurther && !p.Unknown(sizeArguments...) && !p.Changes(totalNodes, oldTotalNodes, replicasPerShard) {
		p.KeepUnlessEdited("", zoneSet)
	}
}

// planImplied plans the arguments that are left out, but follow from others.
func planImplied(p *resource.Plan, from steps.Cache) {
	planTwins(p, &description.Arg, &oldDescription.Arg)
	planTwins(p, totalNodes, oldTotalNodes)
	leaveUnlisted(p, zoneList, zoneSet)
	if p.Creating() {
		return
	}
	keepStoredStrategy(p)
	switch {
	case p.New.Has(datastoreID) || p.Configured(failover):
	case modeMayChange(p, from):
		p.MarkUnknown(failover)
	default:
		if on := groupGoal(p.Change, from).Mode != steps.ModeDisabled; on != from.Failover {
			p.Set(failover.Is(on))
		}
	}
}

// planTwins plans two names of one argument alike.
func planTwins[T resource.Value](p *resource.Plan, a, b *resource.Arg[T]) {
	if !p.Configured(a) {
		a, b = b, a
	}
	switch {
	case p.Configured(b) || !p.Changes(a):
	case p.New.Known(a):
		p.Set(b.Is(a.AsWritten(p.New)))
	default:
		p.MarkUnknown(b)
	}
}

// keepStoredStrategy allows for hashicorp/aws 5, which stored ROTATE whether or not it was configured.
// The upgrade of its state drops that where there is no token to rotate.
func keepStoredStrategy(p *resource.Plan) {
	neverConfigured := !p.Configured(tokenStrategy) && !p.WasConfigured(tokenStrategy)
	rotatesNothing := tokenStrategy.In(p.New) == steps.StrategyRotate && !hasToken(p.Change) && !p.Old.Has(tokenStrategy)
	if neverConfigured || rotatesNothing {
		p.Keep(tokenStrategy)
	}
}

// modeMayChange allows for a shard count that turns out above one, which implies cluster mode.
func modeMayChange(p *resource.Plan, from steps.Cache) bool {
	if p.Configured(clusterMode) {
		return p.Unknown(clusterMode)
	}
	return from.Mode != steps.ModeEnabled && p.Unknown(shardCount, shardBlocks)
}

// replaceGroup plans a replacement for the changes that AWS has no call for.
func replaceGroup(p *resource.Plan, from steps.Cache, to steps.Goal) {
	if from.Mode == steps.ModeEnabled && to.Mode != steps.ModeEnabled {
		p.Replace(clusterMode, `cannot go back from "enabled"`)
	}
	if isDurable(from.Durability) != isDurable(to.Durability) {
		p.Replace(durability, "cannot be switched on or off in place")
	}

	if p.Unknown(engineName, engineVersion) || !to.Runtime.Version.Below(steps.SinceTLSChange) {
		return
	}
	const reason = "can be changed in place only from engine_version " + steps.SinceTLSChange + " on"
	switch {
	case p.Unknown(tlsEnabled, tlsMode):
		p.Fix(tlsEnabled, tlsMode)
	case from.TLS == to.TLS:
	case from.TLS == steps.TLSOff || to.TLS == steps.TLSOff:
		p.Replace(tlsEnabled, reason)
	default:
		p.Replace(tlsMode, reason)
	}
}

func isDurable(mode string) bool { return mode == "sync" || mode == "async" }

// expectOfGroup expects each effect exactly when the update may have it.
func expectOfGroup(p *resource.Plan, from steps.Cache, to steps.Goal, outcome steps.Outcome) {
	modeIsOpen, tlsIsOpen := modeMayChange(p, from), p.Unknown(tlsEnabled, tlsMode)
	endpointsChange := outcome.Endpoints || modeIsOpen || tlsIsOpen
	isEverClustered := modeIsOpen || isClustered(from.Mode) || isClustered(to.Mode)

	p.Expect(nodesChange, outcome.Nodes || modeIsOpen || p.Unknown(sizeArguments...))
	expectOfReboots(p, outcome.Roles || endpointsChange || p.Unknown(sizeArguments...))
	mayBeRenamed := modeIsOpen || from.Mode != to.Mode || slices.Contains(from.OthersQueued, clusterMode.Name)
	switch {
	case !p.Expects(nodesChange) && !outcome.Roles && !endpointsChange:
	case mayBeRenamed || p.Unknown(sizeArguments...):
		p.Expect(membersUnforeseen, true)
	default:
		planMembers(p, from, outcome.End, memberChange{role: outcome.Roles || tlsIsOpen, address: endpointsChange})
	}
	p.Expect(modeChanges, modeIsOpen || from.Mode != to.Mode)
	p.Expect(parameterGroupMoves, modeIsOpen)
	p.Expect(tlsChanges, tlsIsOpen || from.TLS != to.TLS)
	p.Expect(clusterEndpointChanges, endpointsChange && isEverClustered)
	p.Expect(primaryEndpointChanges, endpointsChange && from.Mode != steps.ModeEnabled)

	mayLoseToken := from.TokenEnabled && p.Unknown(userGroups)
	mayGetToken := !from.TokenEnabled && p.Unknown(authToken, authTokenWriteOnly)
	finishesToken := tokenWasAbsent.In(p.Change) && to.Token.Token != ""
	p.Expect(tokenComesOrGoes, from.TokenEnabled != outcome.End.TokenEnabled || mayLoseToken || mayGetToken || finishesToken)

	mayHaveDurability := p.Unknown(engineVersion) || !to.Runtime.Version.Below(steps.SinceDurability)
	p.Expect(durabilityBecomesSetting, outcome.Version && mayHaveDurability && from.Durability == "")
}
