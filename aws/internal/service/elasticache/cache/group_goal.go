package cache

import (
	"cmp"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Some changes pass through a stage that is also a valid end. These notes say that a group was found
// at that stage after it had been at the start, so that an apply that was cut short, even by a kill,
// is finished although the configuration only implies the end.
var (
	tlsWasOff      = resource.Note[bool]{Name: "tls-was-off", Unfinished: true}
	tokenWasAbsent = resource.Note[bool]{Name: "token-was-absent", Unfinished: true}
)

func noteStages(d *resource.Data, live steps.Cache) {
	if !d.Old.Has(nodeTypeActual) {
		return // a create or an import, with no earlier stage
	}
	before := storedGroup(d.Change)
	note := func(note resource.Note[bool], wasAtStart, isAtStage bool) {
		if !isAtStage {
			note.Clear(d)
		} else if wasAtStart {
			note.Set(d, true)
		}
	}
	note(tlsWasOff, before.TLS == steps.TLSOff, live.TLS == steps.TLSPreferred)
	note(tokenWasAbsent, !before.TokenEnabled, live.TokenEnabled)
}

// storedGroup reads a group from state.
func storedGroup(change resource.Change) steps.Cache {
	c, state := storedCache(change), change.Old
	c.Failover = failover.In(state)
	c.MultiAZ = multiAZ.In(state)
	c.Mode = groupMode(clusterMode.In(state), clusterEnabled.In(state))
	c.TLS = tlsState(tlsEnabled.In(state), tlsMode.In(state))
	c.UserGroups = userGroups.In(state)
	c.Durability = durability.In(state)
	c.TokenEnabled = tokenEnabled.In(state) || state.Has(authToken)
	c.TokenIsSole = soleToken.In(change).IsSole

	var nodes []member
	for _, block := range members.In(state) {
		nodes = append(nodes, member{id: memberID.In(block), shard: memberShard.In(block), role: memberRole.In(block), zone: nodeZone.In(block)})
	}
	c.Shards = shardsOf(resource.ID.In(state), nodes)
	return c
}

func groupMode(mode string, enabled bool) string {
	if enabled {
		return cmp.Or(mode, steps.ModeEnabled)
	}
	return cmp.Or(mode, steps.ModeDisabled)
}

func tlsState(enabled bool, mode string) string {
	if !enabled {
		return steps.TLSOff
	}
	return cmp.Or(mode, steps.TLSRequired)
}

// groupGoal lays the arguments that change over a group.
func groupGoal(c resource.Change, from steps.Cache) steps.Goal {
	to := cacheGoal(c, from)
	if mode, ok := durability.Wanted(c); ok {
		to.Durability = mode
	}
	if ids, ok := userGroups.Wanted(c); ok {
		to.UserGroups = ids
	}
	to.TLS = wantedTLS(c, from)
	to.Token = wantedToken(c, from)
	to.Shards = wantedLayout(c, from).Resolve(from.Shards)
	to.Mode = wantedMode(c, from, len(to.Shards))
	to.Runtime.ParameterGroup = wantedParameterGroup(c, from, to)

	// These two stay on even when unchanged: an update that was cut short may have been switching them
	// off for a promotion, which AWS does not show until it is done.
	if _, isNew := multiAZ.Wanted(c); isNew || multiAZ.In(c.New) {
		to.MultiAZ = multiAZ.In(c.New)
	}
	if _, isNew := failover.Wanted(c); isNew || failover.In(c.New) {
		to.Failover = failover.In(c.New)
	}
	if !c.Configured(failover) && to.Mode != steps.ModeDisabled {
		to.Failover = true
	}
	return to
}

func wantedTLS(c resource.Change, from steps.Cache) string {
	enabled, mode := from.TLS != steps.TLSOff, from.TLS
	if wanted, ok := tlsEnabled.Wanted(c); ok {
		enabled = wanted
	}
	if wanted, ok := tlsMode.Wanted(c); ok {
		mode = wanted
	}
	isHalfWay := tlsWasOff.In(c) && c.Configured(tlsEnabled) && !c.Configured(tlsMode)
	if isHalfWay {
		mode = steps.TLSRequired
	}
	return tlsState(enabled, mode)
}

// wantedMode infers cluster mode, where it is left out. There is no way back, so a parameter group's
// name is enough only for a new group.
func wantedMode(c resource.Change, from steps.Cache, shards int) string {
	if mode, ok := clusterMode.Wanted(c); ok {
		return mode
	}
	if c.Configured(clusterMode) {
		return from.Mode
	}
	group, _ := engine.ParseDefaultGroup(parameterGroup.In(c.New))
	startsClustered := c.Creating() && group.ClusterMode
	if shards > 1 || startsClustered {
		return steps.ModeEnabled
	}
	return from.Mode
}
