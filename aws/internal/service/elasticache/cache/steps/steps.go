package steps

import (
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Step is one call to AWS. Its text is for logs and errors, and holds no secret.
type Step interface {
	fmt.Stringer
	// After returns the cache as the call should leave it.
	After(Cache) Cache
}

// SetRuntime changes the fields that are not zero, now or at the window.
// Queuing the running value takes back a queued one.
type SetRuntime struct {
	// Engine is set only when it changes. It follows from the version.
	Engine         string
	Version        engine.Version
	ParameterGroup string
	NodeType       string
	Nodes          int
	AddZones       []string
	RemoveNodes    []string
	Spread         bool
	Now            bool
}

// SetFailover switches automatic failover.
type SetFailover struct{ On bool }

// SetMultiAZ switches Multi-AZ.
type SetMultiAZ struct{ On bool }

// SetMode moves to a neighbouring cluster mode, with the parameter group for it.
type SetMode struct{ Mode, ParameterGroup string }

// SetTLS moves to a neighbouring state of encryption in transit.
type SetTLS struct{ From, To string }

// SetAccess changes the auth token, the user groups, or one for the other.
type SetAccess struct {
	Token       string
	Strategy    string
	Add, Remove []string
}

// The strategies of a token change.
const (
	StrategyRotate = "ROTATE"
	StrategySet    = "SET"
	StrategyDelete = "DELETE"
)

// SetLogs changes log deliveries. The zero Log ends one.
type SetLogs struct{ Changed map[string]Log }

// SetDurability changes the durability mode.
type SetDurability struct{ Mode string }

// Promote makes a replica the primary.
type Promote struct{ Node string }

// AddReplicas grows shards. Zones, where given, are those of all of their nodes.
type AddReplicas struct{ Shards []ShardGoal }

// RemoveReplicas shrinks shards.
type RemoveReplicas struct {
	Shards []ShardGoal
	Nodes  []string
	// ByName says that it must be these nodes. It is never set in cluster mode, where any node may be the primary.
	ByName bool
}

// Reshard adds or removes shards.
type Reshard struct {
	Count  int
	Add    []ShardGoal
	Remove []string
}

func (s SetFailover) String() string   { return "switching automatic failover " + onOff(s.On) }
func (s SetMultiAZ) String() string    { return "switching Multi-AZ " + onOff(s.On) }
func (s SetMode) String() string       { return "setting cluster mode " + s.Mode }
func (SetTLS) String() string          { return "changing encryption in transit" }
func (SetAccess) String() string       { return "changing the auth token or user groups" }
func (SetLogs) String() string         { return "changing log delivery" }
func (s SetDurability) String() string { return "setting durability " + s.Mode }
func (s Promote) String() string       { return "promoting " + s.Node }
func (AddReplicas) String() string     { return "adding replicas" }
func (RemoveReplicas) String() string  { return "removing replicas" }
func (s Reshard) String() string       { return fmt.Sprintf("going to %d shards", s.Count) }

func (s SetRuntime) String() string {
	if s.Now {
		return "changing " + sentence.List(s.arguments())
	}
	return "queuing " + sentence.List(s.arguments())
}

func (s SetRuntime) arguments() []string {
	var names []string
	for name, isSet := range map[string]bool{
		"engine":               s.Engine != "",
		"engine_version":       !s.Version.IsZero(),
		"node_type":            s.NodeType != "",
		"num_cache_nodes":      s.Nodes != 0,
		"parameter_group_name": s.ParameterGroup != "",
	} {
		if isSet {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s SetRuntime) isEmpty() bool { return len(s.arguments()) == 0 }

// orNone gives no step in place of one that changes nothing.
func (s SetRuntime) orNone() Step {
	if s.isEmpty() {
		return nil
	}
	return s
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
