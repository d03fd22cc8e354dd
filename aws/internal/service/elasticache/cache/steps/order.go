package steps

import (
	"cmp"
	"maps"
	"slices"
)

// MaxSteps is far more than any update takes.
const MaxSteps = 100

// Plan returns every step from a cache to a goal, and the cache at their end.
func Plan(from Cache, to Goal) (all []Step, end Cache) {
	end = from
	for step := Next(end, to); step != nil && len(all) < MaxSteps; step = Next(end, to) {
		all = append(all, step)
		end = advance(end, step)
	}
	return all, end
}

// advance returns the cache after a step, and after what that brings along.
func advance(c Cache, step Step) Cache {
	c = step.After(c)
	if releases(step) {
		c.OthersQueued = nil
	}
	return c
}

// Next returns the first step towards the goal, or nil at the goal. An apply
// asks again after each step with what AWS then shows, so a failover or a lost
// reply on the way does no harm.
func Next(c Cache, to Goal) Step {
	if step := takeBackQueued(c, to); step != nil {
		return step
	}
	urgent := nextImmediate(c, to)
	if step := releaseQueued(c, to, urgent != nil); step != nil {
		return step
	}
	if urgent != nil {
		return urgent
	}
	return queueRuntime(c, to) // last, since any immediate call would release it
}

// nextImmediate holds the order of the calls that take effect now.
func nextImmediate(c Cache, to Goal) Step {
	for _, rule := range []func(Cache, Goal) Step{
		leaveCompatibleMode, // which refuses scaling and upgrades
		weakenFailover,      // before replicas go, or the primary moves
		changeAccess,        // as soon as the engine and TLS allow it
		changeRuntime,       // before what needs the new version, or more memory
		changeReplicas,
		enableFailover,
		enterClusterMode,
		changeShards,
		enableMultiAZ,
		changeTLS,
		changeDurability,
		changeLogs,
	} {
		if step := rule(c, to); step != nil {
			return step
		}
	}
	return nil
}

// releases reports whether a step also applies all that is queued.
func releases(step Step) bool {
	runtime, isRuntime := step.(SetRuntime)
	return !isRuntime || runtime.Now
}

func weakenFailover(c Cache, to Goal) Step {
	_, promoting := changeReplicas(c, to).(Promote) // AWS moves a primary only with both off
	keepsMultiAZ := to.MultiAZ && !promoting
	keepsFailover := to.Failover && !promoting
	switch {
	case c.MultiAZ && !keepsMultiAZ:
		return SetMultiAZ{On: false}
	case c.Failover && !keepsFailover && c.Mode == ModeDisabled:
		return SetFailover{On: false}
	}
	return nil
}

func enableFailover(c Cache, to Goal) Step {
	if !c.Failover && to.Failover {
		return SetFailover{On: true}
	}
	return nil
}

func enableMultiAZ(c Cache, to Goal) Step {
	if !c.MultiAZ && to.MultiAZ {
		return SetMultiAZ{On: true}
	}
	return nil
}

func enterClusterMode(c Cache, to Goal) Step {
	if migrates(c, to) {
		return setMode(c, to, ModeCompatible)
	}
	return nil
}

func leaveCompatibleMode(c Cache, to Goal) Step {
	if c.Mode == ModeCompatible && to.Mode != ModeCompatible {
		return setMode(c, to, to.Mode)
	}
	return nil
}

func setMode(c Cache, to Goal, mode string) Step {
	step := SetMode{Mode: mode}
	group := to.Runtime.ParameterGroup
	if c.Running.Family() != to.Runtime.Family() { // the wanted group comes with the upgrade
		if mode == ModeEnabled {
			return step
		}
		group = c.Running.DefaultParameterGroup(mode != ModeDisabled)
	}
	if group != c.Running.ParameterGroup {
		step.ParameterGroup = group
	}
	return step
}

func changeTLS(c Cache, to Goal) Step {
	switch c.TLS {
	case to.TLS:
		return nil
	case TLSPreferred:
		return SetTLS{From: c.TLS, To: to.TLS}
	}
	return SetTLS{From: c.TLS, To: TLSPreferred}
}

func changeAccess(c Cache, to Goal) Step {
	step := SetAccess{Add: without(to.UserGroups, c.UserGroups), Remove: without(c.UserGroups, to.UserGroups)}
	switch {
	case to.Token.Token != "" && !c.TokenSent.Done(to.Token):
		step.Token, step.Strategy = to.Token.Token, StrategyRotate
		isAccepted := c.TokenSent == TokenAccepted || to.Token.Held
		replacesUsers := len(step.Remove) > 0
		if isAccepted || replacesUsers {
			step.Strategy = StrategySet
		}
	case len(step.Add) > 0 && c.TokenEnabled:
		step.Strategy = StrategyDelete
	case len(step.Add)+len(step.Remove) == 0:
		return nil
	}

	addsCredentials := step.Token != "" || len(step.Add) > 0
	takesCredentials := c.TLS == TLSRequired && !accessNeedsUpgrade(c, to)
	if addsCredentials && !takesCredentials {
		return nil // a later rule makes the way for them
	}
	return step
}

// changeDurability takes no mode, which is what AWS may show, as the default one.
func changeDurability(c Cache, to Goal) Step {
	if to.Durability == "" || to.Durability == cmp.Or(c.Durability, DefaultDurability) {
		return nil
	}
	return SetDurability{Mode: to.Durability}
}

func changeLogs(c Cache, to Goal) Step {
	changed := map[string]Log{}
	for _, logType := range slices.Concat(slices.Collect(maps.Keys(c.Logs)), slices.Collect(maps.Keys(to.Logs))) {
		switch live := c.Logs[logType]; {
		case live == to.Logs[logType]:
		case live.Failure != "":
			changed[logType] = Log{} // AWS may take the same delivery again as no change, so it ends first
		default:
			changed[logType] = to.Logs[logType]
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return SetLogs{Changed: changed}
}
