package simulator

import (
	"slices"

	"terraform-provider-elasticache/aws/simulator/internal/elasticache"
)

// Happening is one impact that a write had. Impact is a word of change_impacts, and Reason holds no secret.
type Happening = elasticache.Happening

// Happenings is sorted by impact. One impact may have several reasons.
type Happenings []Happening

// Impacts returns each word once, sorted.
func (happened Happenings) Impacts() []string {
	var words []string
	for _, h := range happened {
		words = append(words, h.Impact)
	}
	return slices.Compact(words)
}

// Mark makes the witness start afresh in every region. It forgets what has happened, and what earlier writes still
// go on to do. Whatever is in a queue now counts as queued earlier.
func (s *Simulator) Mark() {
	defer s.lock()()
	for _, account := range s.accounts {
		account.Mark()
	}
}

// Happened returns what writes have done to an object since the last Mark. kind is the type as an ARN has it:
// replicationgroup, cluster, serverlesscache, globalreplicationgroup, user, usergroup or parametergroup.
// It is an error if there is no such object.
//
//	sim.Mark()
//	// Apply, then let it take effect: sim.Settle(), sim.Region(region).MaintenanceWindow(id), sim.Settle().
//	happened, err := sim.Happened("us-east-1", "replicationgroup", "sessions")
//	words := happened.Impacts()
//
// The witness compares facts before and after each step of each write, so it also sees what happens in passing.
// A loss counts if it goes below what there was at the mark: adding a replica and then removing one is none.
//
//	data-loss         the cache's Data changed: Memcached was resized, upgraded or lost a node; a primary rebooted
//	client-lockout    a token, password, user, TLS, plain text, or clients with or without cluster support are refused;
//	                  a user is off, or may no longer use a key or run a command
//	endpoints-change  a group no longer shows a primary, reader or configuration endpoint that it showed
//	interruption      another node type, engine version, primary or primary region; a reboot
//	less-capacity     less memory in all; fewer shards or Memcached nodes; a lower serverless maximum
//	less-resilience   a shard has fewer replicas, or is left in one zone; failover or Multi-AZ is off; fewer days of
//	                  backups; durability is no longer sync; a secondary left its datastore
//	less-security     TLS is off or no longer required; a login needs no password; a user may use more keys or commands
//	irreversible      a version with no way back; cluster mode enabled; a secondary left its datastore
//	releases-queue    a write started something that was queued before the mark
//	deferred          a write queued something, and no later write started or cancelled it
//	needs-reboot      a parameter that needs a reboot changed under running nodes
//
// A write counts for the object that it names, and for no other: a change to a user not for its groups, and one to a
// datastore not for its members. There are two exceptions. A write to a member cluster counts for its group, and a
// secondary that leaves its datastore counts for that secondary.
//
// What a write queues counts when the maintenance window applies it. What was queued before the mark counts only if a
// write releases it. Failover, Backup, PatchEngine and Write never count, nor does an object's own create or delete.
// The witness does not judge security groups, IP discovery, channels, or what a parameter means to the engine.
func (s *Simulator) Happened(region, kind, id string) (Happenings, error) {
	defer s.lock()()
	return s.cachesIn(region).Happened(kind, id)
}

// cachesIn is ElastiCache in a region of the default account.
func (s *Simulator) cachesIn(region string) *elasticache.Service {
	return s.region(s.Region(region).key).caches
}
