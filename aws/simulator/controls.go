package simulator

import "terraform-provider-elasticache/aws/simulator/internal/elasticache"

// Region holds the controls that act on the objects of one account and region, as the service itself would.
// Where a method takes the id of a cache, that is a replication group or else a cache cluster.
type Region struct {
	simulator *Simulator
	key       regionKey
}

// Hidden is what the API does not tell about an object.
type Hidden = elasticache.Hidden

// Region returns the controls of a region in the default account.
func (s *Simulator) Region(name string) Region { return Region{s, regionKey{s.options.Account, name}} }

// InAccount returns the controls of the same region in another account.
func (r Region) InAccount(account string) Region {
	r.key.account = account
	return r
}

func (r Region) with(act func(*elasticache.Service) error) error {
	defer r.simulator.lock()()
	return act(r.simulator.region(r.key).caches)
}

// Failover makes a replica the primary in each shard of a replication group that has one.
func (r Region) Failover(id string) error {
	return r.with(func(s *elasticache.Service) error { return s.Failover(id) })
}

// Backup starts an automatic backup, which keeps an available cache snapshotting for one transition.
// Outside cluster mode, the snapshot of a group is that of one member, and bears its name.
func (r Region) Backup(id string) error {
	return r.with(func(s *elasticache.Service) error { return s.Backup(id) })
}

// MaintenanceWindow starts whatever is queued on an available cache.
func (r Region) MaintenanceWindow(id string) error {
	return r.with(func(s *elasticache.Service) error { return s.MaintenanceWindow(id) })
}

// PatchEngine moves a cache, or a serverless cache, to a full version such as 7.1.1.
// "" means the next patch or, for a serverless cache, the next minor version.
func (r Region) PatchEngine(id, version string) error {
	return r.with(func(s *elasticache.Service) error { return s.PatchEngine(id, version) })
}

// FailNextCreate makes the next group, cluster or serverless cache end in failure, with the reason only in an event.
func (r Region) FailNextCreate(reason string) {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.FailNextCreate(reason)
}

// RollBackNextResize has the next change of node type or shard count accepted, then undone with only an event.
func (r Region) RollBackNextResize(reason string) {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.RollBackNextResize(reason)
}

// FailNextLogDelivery has the next log delivery that is set up or changed accepted, then end in the status error
// with the reason as its message. Sending its configuration again retries it.
func (r Region) FailNextLogDelivery(reason string) {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.FailNextLogDelivery(reason)
}

// FailNextSnapshot makes the next manual snapshot, copy or serverless snapshot end in the status failed.
func (r Region) FailNextSnapshot() {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.FailNextSnapshot()
}

// WithholdNodeType takes a node type out of ListAllowedNodeTypeModifications, and refuses a resize to it.
// A new cache can still have it.
func (r Region) WithholdNodeType(nodeType string) {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.WithholdNodeType(nodeType)
}

// Inspect looks behind the API. kind is the type as an ARN has it: replicationgroup, cluster, serverlesscache,
// user, usergroup, subnetgroup, parametergroup, snapshot and so on. It reports false when there is no such object.
func (r Region) Inspect(kind, id string) (Hidden, bool) {
	defer r.simulator.lock()()
	return r.simulator.region(r.key).caches.Inspect(kind, id)
}

// Objects lists what has been created and not yet deleted, as sorted KIND:ID, without the members of groups.
func (r Region) Objects() []string {
	defer r.simulator.lock()()
	return r.simulator.region(r.key).caches.Objects()
}
