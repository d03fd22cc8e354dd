package global

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// shape is what the members of a datastore share, as plain data.
type shape struct {
	release  engine.Release
	nodeType string
	// shards is 1 outside cluster mode.
	shards      int
	clusterMode bool
}

func shapeOf(live *datastore) shape {
	return shape{
		release:     engine.Release{Engine: inLowerCase(live.Engine), Version: engine.Lenient(aws.StringValue(live.EngineVersion))},
		nodeType:    aws.StringValue(live.CacheNodeType),
		shards:      max(len(live.GlobalNodeGroups), 1),
		clusterMode: aws.BoolValue(live.ClusterEnabled),
	}
}

// shapeOfPrimary gives the shape that a new datastore takes from a settled group.
func shapeOfPrimary(group api.ObservedGroup) shape {
	version := engine.Lenient(aws.StringValue(group.Member.EngineVersion))
	return shape{
		release:     engine.Release{Engine: engine.Of(version), Version: version},
		nodeType:    aws.StringValue(group.CacheNodeType),
		shards:      len(group.NodeGroups),
		clusterMode: aws.BoolValue(group.ClusterEnabled),
	}
}

func storedShape(state resource.Values) shape {
	return shape{
		release:     engine.Release{Engine: engineName.In(state), Version: engine.Lenient(engineVersionActual.In(state))},
		nodeType:    nodeType.In(state),
		shards:      max(shardCount.In(state), 1),
		clusterMode: clusterEnabled.In(state),
	}
}

// wantedShape lays the known values that change over a shape.
func wantedShape(c resource.Change, from shape) shape {
	to := from
	if wanted, isNew := nodeType.Wanted(c); isNew {
		to.nodeType = wanted
	}
	if wanted, isNew := shardCount.Wanted(c); isNew && wanted > 0 {
		to.shards = wanted
	}
	if !c.Changes(engineName, engineVersion) {
		return to
	}
	if name := engineName.In(c.New); name != "" && name != from.release.Engine {
		to.release = engine.Nearest(name)
	}
	if c.Configured(engineVersion) {
		to.release.Version = cmp.Or(engine.Lenient(engineVersion.In(c.New)), to.release.Version)
	}
	return to
}

// move is what one call changes of a shape: AWS refuses two things in a request. Messages name it.
type move string

const (
	upgrade      move = "the engine version"
	addShards    move = "more shards"
	resize       move = "the node type"
	removeShards move = "fewer shards"
)

// movesBetween returns the moves to make, in order. The engine comes before the node type, as newer
// types need newer engines. Shards are added before a resize and removed after it, so that the data
// fits at every step.
func movesBetween(from, to shape) []move {
	return slices.DeleteFunc([]move{upgrade, addShards, resize, removeShards}, func(m move) bool { return m.isMade(from, to) })
}

func (m move) isMade(now, to shape) bool {
	switch m {
	case upgrade:
		return now.release.Same(to.release)
	case addShards:
		return now.shards >= to.shards
	case resize:
		return now.nodeType == to.nodeType
	default:
		return now.shards <= to.shards
	}
}

// changesFamily reports whether an upgrade must name a parameter group. AWS refuses one with any other change.
func changesFamily(from, to shape) bool { return from.release.Family() != to.release.Family() }

// The checks say why AWS would refuse. A plan makes them for an update. For a new datastore the apply
// does, before it writes, since the primary may not exist until then.

func checkShards(to shape) error {
	if !to.clusterMode && to.shards > 1 {
		return fmt.Errorf("num_node_groups is %d, but the datastore is not in cluster mode, and so has one shard", to.shards)
	}
	return nil
}

func checkFailover(c resource.Change, to shape) error {
	if on, isNew := failover.Wanted(c); isNew && !on && to.clusterMode {
		return errors.New("automatic_failover_enabled cannot be false in cluster mode")
	}
	return nil
}

func checkVersionOfEngine(r engine.Release) error {
	isNamed := r.Engine != "" && !r.Version.IsZero()
	if isNamed && engine.Of(r.Version) != r.Engine {
		return fmt.Errorf("engine_version %s is not a version of engine %q; set the two together", r.Version, r.Engine)
	}
	return nil
}

func checkUpgrade(from, to shape, group string) error {
	if from.release.Same(to.release) {
		return nil
	}
	if err := checkVersionOfEngine(to.release); err != nil {
		return err
	}
	if !from.release.CanBecome(to.release) {
		return fmt.Errorf("engine and engine_version cannot go from %s back to %s; that takes a new primary replication group",
			from.release, to.release)
	}
	defaultGroup := to.release.DefaultParameterGroup(to.clusterMode)
	mayFit := engine.IsOwnGroup(group) || group == defaultGroup
	if changesFamily(from, to) && !mayFit {
		return fmt.Errorf("going from %s to %s needs a parameter_group_name of the family %s, such as %q",
			from.release, to.release, to.release.Family(), defaultGroup)
	}
	return nil
}
