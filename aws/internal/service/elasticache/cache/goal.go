package cache

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// runningParameterGroup holds the group in use while state names one that waits with an upgrade.
var runningParameterGroup = resource.Note[string]{Name: "running parameter group"}

// storedCache reads the shared part of a cache from state, which is all that a plan has to go by.
func storedCache(change resource.Change) steps.Cache {
	state := change.Old
	c := steps.Cache{Setup: steps.Setup{Logs: logsIn(state)}}
	c.Queued = steps.Runtime{
		Release:        engine.Release{Engine: cmp.Or(engineName.In(state), engine.Redis), Version: versionIn(state)},
		NodeType:       nodeType.In(state),
		ParameterGroup: parameterGroup.In(state),
	}
	c.Running = c.Queued
	c.Running.NodeType = cmp.Or(nodeTypeActual.In(state), c.Queued.NodeType)

	pending := pendingChanges.In(state)
	if actual := engine.Lenient(engineVersionActual.In(state)); !actual.IsZero() {
		c.Running.Release = engine.Release{Engine: engine.Of(actual), Version: actual}
		c.Queued.Version = cmp.Or(engine.Lenient(pending[engineVersion.Name]), actual)
	}
	if pending[parameterGroup.Name] != "" {
		c.Running.ParameterGroup = cmp.Or(runningParameterGroup.In(change), c.Running.DefaultParameterGroup(clusterEnabled.In(state)))
	}
	for _, name := range slices.Sorted(maps.Keys(pending)) {
		if _, isRuntime := runtimeValues(c.Running)[name]; !isRuntime {
			c.OthersQueued = append(c.OthersQueued, name)
		}
	}
	return c
}

// versionIn keeps the patch number, which some features go by.
func versionIn(values resource.Values) engine.Version {
	return engine.Lenient(engineVersion.AsWritten(values))
}

// runtimeValues gives what can wait for the maintenance window, by argument name.
func runtimeValues(r steps.Runtime) map[string]string {
	return map[string]string{
		engineName.Name:     r.Engine,
		engineVersion.Name:  r.Version.String(),
		nodeType.Name:       r.NodeType,
		nodeCount.Name:      strconv.Itoa(r.Nodes),
		parameterGroup.Name: r.ParameterGroup,
	}
}

// cacheGoal lays the shared arguments that change over a cache. All else stays as the cache has it,
// so an apply never undoes what its plan did not show.
func cacheGoal(c resource.Change, from steps.Cache) steps.Goal {
	to := from.AsItIs()
	to.Immediately = c.Configured(applyImmediately) && applyImmediately.In(c.New)
	wasDeferring := c.Old.Has(applyImmediately) && !applyImmediately.In(c.Old)
	to.ReleaseQueue = to.Immediately && wasDeferring

	if wanted, ok := nodeType.Wanted(c); ok {
		to.Runtime.NodeType = wanted
	}
	to.Runtime.Release = wantedRelease(c, from)
	if !c.Creating() && c.Changes(ipDiscovery) && from.Running.Engine == engine.Redis {
		to.SettingsNeed = sinceIPv6[engine.Redis]
	}
	if _, ok := logDeliveries.Wanted(c); ok {
		to.Logs = logsIn(c.New)
	}
	to.Window = storedWindows(c.Old).after(c).maintenance.String()
	return to
}

func wantedRelease(c resource.Change, from steps.Cache) engine.Release {
	release := from.Queued.Release
	name, newEngine := engineName.Wanted(c)
	switch {
	case !newEngine || name == release.Engine:
	case c.Creating():
		release.Engine = name
	case name == from.Running.Engine: // a queued change of engine is taken back
		release = from.Running.Release
	default:
		release = engine.Nearest(name)
	}

	_, newVersion := engineVersion.Wanted(c)
	namesVersion := c.Configured(engineVersion) && c.New.Known(engineVersion)
	keepsVersionWithNewEngine := newEngine && namesVersion
	if newVersion || keepsVersionWithNewEngine {
		release.Version = versionIn(c.New)
	}
	return release
}

// wantedParameterGroup follows the family and the cluster mode with AWS's own groups, unless a group is configured.
func wantedParameterGroup(c resource.Change, from steps.Cache, to steps.Goal) string {
	if name, ok := parameterGroup.Wanted(c); ok {
		return name
	}
	if c.Creating() || c.Configured(parameterGroup) {
		return from.Queued.ParameterGroup
	}
	if isClustered(from.Mode) == isClustered(to.Mode) {
		for _, runtime := range []steps.Runtime{from.Queued, from.Running} {
			if runtime.Family() == to.Runtime.Family() {
				return runtime.ParameterGroup
			}
		}
	}
	return to.Runtime.DefaultParameterGroup(isClustered(to.Mode))
}

func isClustered(mode string) bool { return mode == steps.ModeCompatible || mode == steps.ModeEnabled }
