package cache

import (
	"cmp"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// flattenRuntime reads what runs and what is queued from a cluster, alone or a group's member. AWS
// has no pending slot for the parameter group of a queued upgrade, so that is the one last known.
func flattenRuntime(node *sdk.CacheCluster, knownParameterGroup string) (running, queued steps.Runtime) {
	running = steps.Runtime{
		Release: engine.Release{
			Engine:  resource.AnyCase(aws.StringValue(node.Engine)),
			Version: engine.Lenient(aws.StringValue(node.EngineVersion)),
		},
		NodeType:       aws.StringValue(node.CacheNodeType),
		ParameterGroup: aws.StringValue(api.OrZero(node.CacheParameterGroup).CacheParameterGroupName),
	}
	pending := api.OrZero(node.PendingModifiedValues)
	queued = running
	queued.NodeType = cmp.Or(aws.StringValue(pending.CacheNodeType), running.NodeType)

	version := engine.Lenient(aws.StringValue(pending.EngineVersion))
	if version.IsZero() || version.Compare(running.Version) == 0 {
		return running, queued
	}
	queued.Release = engine.Release{Engine: engine.Of(version), Version: version}
	queued.ParameterGroup = cmp.Or(knownParameterGroup, running.ParameterGroup)
	if group, isDefault := engine.ParseDefaultGroup(queued.ParameterGroup); isDefault && !group.Fits(queued.Release) {
		queued.ParameterGroup = queued.DefaultParameterGroup(group.ClusterMode)
	}
	return running, queued
}

// storeRuntime stores what both types show on a node. A queued value counts as applied. The map holds
// what else is queued.
func storeRuntime(d *resource.Data, c steps.Cache, node *sdk.CacheCluster, pending map[string]string) {
	running := runtimeValues(c.Running)
	for name, queued := range runtimeValues(c.Queued) {
		if queued != running[name] {
			pending[name] = queued
		}
	}
	runningParameterGroup.Clear(d)
	if c.Running.ParameterGroup != c.Queued.ParameterGroup {
		runningParameterGroup.Set(d, c.Running.ParameterGroup)
	}
	version := aws.StringValue(node.EngineVersion)
	if !c.Queued.Same(c.Running.Release) {
		version = c.Queued.Version.String()
	}
	d.Store(
		engineName.IfShown(resource.OrNil(c.Queued.Engine)),
		engineVersion.Is(engine.Spelling(version, engineVersion.AsWritten(d.New))),
		engineVersionActual.IsOrNull(aws.StringValue(node.EngineVersion)),
		nodeType.Is(c.Queued.NodeType),
		nodeTypeActual.Is(c.Running.NodeType),
		parameterGroup.Is(c.Queued.ParameterGroup),
		pendingChanges.Is(pending),
		subnetGroup.IfShown(node.CacheSubnetGroupName),
	)
}

// storeZoneList stores a list with one zone for each node. It keeps one that was already shorter or
// longer than the cache, and still fits it.
func storeZoneList(d *resource.Data, list *resource.Strings, live []string, earlierNodes int) {
	earlier := list.In(d.New)
	if len(earlier) > 0 && len(earlier) != earlierNodes && steps.ZonesFit(earlier, live) {
		return
	}
	d.Store(list.Is(live))
}

func storePort(d *resource.Data, endpoints ...*sdk.Endpoint) {
	if number := api.OrZero(cmp.Or(endpoints...)).Port; number != nil {
		d.Store(port.Is(api.Int(number)))
	}
}
