package simulator

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/internal/elasticache"
)

// Data identifies the keys and values of a cache at one moment. Compare two with ==.
//
// A new cache has data of its own. A snapshot of any origin holds what its cache held when it was started, and so do
// its copies and every cache of any kind that is restored from it. A group that is built around a cluster has that
// cluster's data, and a secondary has its primary's. A cache gets data that nothing else holds from Write, and when it
// loses keys (see data-loss under Happened).
//
//	saved, _ := sim.Write("us-east-1", "replicationgroup", "sessions")
//	// Replace the group.
//	kept := sim.Data("us-east-1", "replicationgroup", "sessions") == saved
//	lost := len(sim.Holders(saved)) == 0
//
// Region.FailNextSnapshot fails the next manual or final snapshot or copy, and Region.FailNextRestore the next restore.
type Data = elasticache.Data

// NoData is the zero Data.
const NoData = elasticache.NoData

// Holder is a cache or a snapshot: its Region, Kind and ID, as Simulator.Data takes them.
type Holder = elasticache.Holder

// Data returns what a cache or snapshot holds. kind is the type as an ARN has it: replicationgroup, cluster,
// serverlesscache, snapshot or serverlesscachesnapshot.
//
// It is NoData for an object that does not exist, has failed or is being deleted, for a cache that is still being
// created or restored, unless around a cluster, and for an automatic backup whose cache is being deleted. A snapshot
// that is still being taken holds its data.
func (s *Simulator) Data(region, kind, id string) Data {
	defer s.lock()()
	return s.cachesIn(region).Data(kind, id)
}

// Write changes a key in a cache, as a client would, and returns what the cache and its secondaries now hold.
// Earlier snapshots keep the old Data. It is an error if the cache holds NoData, or is a secondary.
func (s *Simulator) Write(region, kind, id string) (Data, error) {
	defer s.lock()()
	return s.cachesIn(region).Write(kind, id)
}

// Holders returns every cache and snapshot for which Data now gives this data, sorted by region, kind and id.
// A group stands for its members.
func (s *Simulator) Holders(data Data) []Holder {
	defer s.lock()()
	var holders []Holder
	for key, region := range s.regions {
		if key.account == s.options.Account {
			holders = append(holders, region.caches.Holders(data)...)
		}
	}
	slices.SortFunc(holders, func(a, b Holder) int {
		return cmp.Or(cmp.Compare(a.Region, b.Region), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return holders
}

// FailNextRestore makes the next cache that is created from a snapshot end in failure, with the reason only in an
// event. Other creates pass it by, and the snapshot stays.
func (r Region) FailNextRestore(reason string) {
	defer r.simulator.lock()()
	r.simulator.region(r.key).caches.FailNextRestore(reason)
}
