// Package steps decides how a group or cluster gets from one configuration to another:
// the steps, in an order whose every intermediate state AWS accepts.
// It works on plain data and makes no calls.
package steps

import (
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// The cluster modes of a replication group, in the order of a migration.
const (
	ModeDisabled   = "disabled"
	ModeCompatible = "compatible"
	ModeEnabled    = "enabled"
)

// The states of encryption in transit, in the order of switching it on.
const (
	TLSOff       = ""
	TLSPreferred = "preferred"
	TLSRequired  = "required"
)

// DefaultDurability leaves the durability mode to AWS.
const DefaultDurability = "default"

// MaxShardNodes is a primary and five replicas.
const MaxShardNodes = 6

// Cache is a replication group or a cache cluster as it stands.
type Cache struct {
	Setup
	// Running is what the nodes have now, and Queued what they will have after
	// the maintenance window. They are equal when nothing waits.
	Running, Queued Runtime
	// OthersQueued names what else waits, queued by another tool, as pending_changes does.
	OthersQueued []string
	// Shards is in id order. A cache cluster has one, of its nodes.
	Shards       []Shard
	TokenEnabled bool
	// TokenIsSole says that the group is known to accept one token, and nothing else.
	TokenIsSole bool
	// TokenSent is how far this update has got with its token, which AWS does not show.
	TokenSent TokenProgress
}

// Goal is what a cache should become.
type Goal struct {
	Setup
	Runtime Runtime
	Shards  []ShardGoal
	Token   TokenChange
	// SpreadNodes lets new Memcached nodes go to other zones.
	SpreadNodes bool
	// Immediately makes a new Runtime take effect now, not at the window.
	Immediately bool
	// ReleaseQueue does the same for what was queued earlier.
	ReleaseQueue bool
	// SettingsNeed is the version that the plain settings, which change after all steps, need. It may be "".
	SettingsNeed string
	// Window is the maintenance window, for messages.
	Window string
}

// Setup is the part of a cache that this provider always changes now, and in a certain order.
type Setup struct {
	// Logs is keyed by log type.
	Logs       map[string]Log
	Failover   bool
	MultiAZ    bool
	Mode       string // "" for a cache cluster
	TLS        string
	UserGroups []string
	Durability string
}

// Runtime is the part of a cache that can wait for the maintenance window.
type Runtime struct {
	engine.Release
	ParameterGroup string
	NodeType       string
	// Nodes is the size of a Memcached cluster, and 0 for any other cache.
	Nodes int
}

// Log is where one type of log goes.
type Log struct {
	DestinationType, Destination, Format string
	// Failure is AWS's reason for not delivering it.
	Failure string
}

// Shard is a node group. Its primary comes first; in cluster mode AWS does not
// say which that is, and the oldest node stands in.
type Shard struct {
	ID    string
	Nodes []Node
}

// Node is a member cluster of a group, or a node of a cache cluster.
type Node struct {
	ID, Zone string
	// OwnResource marks a member that the group did not name, and so one that an aws_elasticache_cluster may manage.
	OwnResource bool
}

// ShardGoal is what a shard should become.
type ShardGoal struct {
	// ID is "" for a new shard whose id AWS may pick.
	ID    string
	Nodes int
	// Zones holds one entry for each node whose zone matters.
	Zones []string
}

// TokenChange asks for an auth token. The zero value leaves the token alone.
type TokenChange struct {
	Token string
	// Sole also ends the use of the earlier token, or of no token.
	Sole bool
	// Held says that the cache accepts the token already, so that only Sole is left to do.
	Held bool
}

// TokenProgress counts the calls of a TokenChange.
type TokenProgress int

// A token is first accepted beside the earlier one, and then alone.
const (
	TokenUnsent TokenProgress = iota
	TokenAccepted
	TokenSole
)

// Done reports whether the progress completes a change.
func (p TokenProgress) Done(change TokenChange) bool {
	if change.Sole {
		return p == TokenSole
	}
	return p != TokenUnsent
}

// AsItIs returns the goal that changes nothing.
func (c Cache) AsItIs() Goal {
	return Goal{Setup: c.Setup, Runtime: c.Queued, Shards: Layout{}.Resolve(c.Shards)}
}

// Zones returns the zone of each node.
func (s Shard) Zones() []string {
	zones := make([]string, len(s.Nodes))
	for i, node := range s.Nodes {
		zones[i] = node.Zone
	}
	return zones
}

// Equal reports whether no call is needed to get from one to the other.
func (r Runtime) Equal(other Runtime) bool {
	return sameUpgrade(r, other) && r.NodeType == other.NodeType && r.Nodes == other.Nodes
}

// HasQueue reports whether anything waits for the maintenance window.
func (c Cache) HasQueue() bool { return len(c.OthersQueued) > 0 || !c.Running.Equal(c.Queued) }

// sameUpgrade compares releases together with their parameter groups, since AWS queues the two as one.
func sameUpgrade(a, b Runtime) bool { return a.Same(b.Release) && a.ParameterGroup == b.ParameterGroup }

func (c Cache) hasQueuedUpgrade() bool { return !c.Queued.Same(c.Running.Release) }

func (c Cache) isMemcached() bool { return c.Running.Nodes > 0 }

// migrates reports a group that has yet to start on its way to cluster mode.
func migrates(c Cache, to Goal) bool { return c.Mode == ModeDisabled && to.Mode != ModeDisabled }

func firstShard(c Cache) Shard {
	if len(c.Shards) == 0 {
		return Shard{}
	}
	return c.Shards[0]
}
