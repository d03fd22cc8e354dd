package update

import (
	"errors"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// GlobalSettings is what the members of a global datastore share.
type GlobalSettings struct {
	Description       string
	AutomaticFailover bool
	Release           engine.Release
	NodeType          string
	// Shards is 1 outside cluster mode.
	Shards      int
	ClusterMode bool
}

// GlobalChange is what one call changes: AWS refuses two in a request.
type GlobalChange string

// The changes, as messages name them.
const (
	GlobalDescription  GlobalChange = "the description"
	GlobalFailover     GlobalChange = "automatic failover"
	GlobalRelease      GlobalChange = "the engine version"
	GlobalAddShards    GlobalChange = "more shards"
	GlobalNodeType     GlobalChange = "the node type"
	GlobalRemoveShards GlobalChange = "fewer shards"
)

// GlobalSteps returns the changes to make, in order. The engine comes before
// the node type, as newer types need newer engines. Shards are added before a
// resize and removed after it, so that the data fits at every step.
func GlobalSteps(from, to GlobalSettings) []GlobalChange {
	order := []GlobalChange{GlobalDescription, GlobalFailover, GlobalRelease, GlobalAddShards, GlobalNodeType, GlobalRemoveShards}
	return slices.DeleteFunc(order, func(change GlobalChange) bool { return change.Reached(from, to) })
}

// Reached reports whether a datastore needs no call for the change.
func (c GlobalChange) Reached(now, to GlobalSettings) bool {
	switch c {
	case GlobalDescription:
		return now.Description == to.Description
	case GlobalFailover:
		return now.AutomaticFailover == to.AutomaticFailover
	case GlobalRelease:
		return now.Release.Same(to.Release)
	case GlobalAddShards:
		return now.Shards >= to.Shards
	case GlobalNodeType:
		return now.NodeType == to.NodeType
	default:
		return now.Shards <= to.Shards
	}
}

// GlobalChangesFamily reports whether an upgrade must name a parameter group.
// AWS refuses one with any other change.
func GlobalChangesFamily(from, to GlobalSettings) bool {
	return from.Release.Family() != to.Release.Family()
}

// GlobalRefusal says why AWS would refuse to take a datastore to the settings.
func GlobalRefusal(from, to GlobalSettings, parameterGroup string) error {
	standard := to.Release.DefaultParameterGroup(from.ClusterMode)
	_, isDefault := engine.ParseDefaultGroup(parameterGroup)
	switch {
	case !from.ClusterMode && to.Shards > 1:
		return fmt.Errorf("num_node_groups is %d, but the datastore is not in cluster mode, and so has one shard", to.Shards)
	case from.ClusterMode && from.AutomaticFailover && !to.AutomaticFailover:
		return errors.New("automatic_failover_enabled cannot be false in cluster mode")
	case from.Release.Same(to.Release):
		return nil
	case engine.Of(to.Release.Version) != to.Release.Engine:
		return fmt.Errorf("engine_version %s is not a version of engine %q; change the two together", to.Release.Version, to.Release.Engine)
	case !from.Release.CanBecome(to.Release):
		return fmt.Errorf("engine and engine_version cannot go from %s back to %s; that takes a new primary replication group", from.Release, to.Release)
	case !GlobalChangesFamily(from, to):
		return nil
	case parameterGroup == "" || isDefault && parameterGroup != standard:
		return fmt.Errorf("going from %s to %s needs a parameter_group_name of the family %s, such as %q", from.Release, to.Release, to.Release.Family(), standard)
	}
	return nil
}
