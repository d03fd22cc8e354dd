package elasticache

import (
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// takeFinalSnapshot returns nil when the name is "".
func (s *Service) takeFinalSnapshot(c cache, name string) (*object, error) {
	if name == "" {
		return nil, nil
	}
	if err := c.ready(); err != nil { // a cache that failed can be deleted, but has nothing to save
		return nil, err
	}
	taken, err := s.takeSnapshot(c, name, tagged{})
	if err != nil {
		return nil, err
	}
	return &taken.object, nil
}

// startDelete sees to the snapshots of a cache of any kind, and reports whether its delete goes ahead.
// The final snapshot may be nil.
func (s *Service) startDelete(cache, final *object) bool {
	switch {
	case final == nil:
	case final.willFail && s.region.Holds(doubt.DeleteAbandoned):
		s.occupy(cache, deleting, s.transition(), func() {
			s.recordFailure(cache, "to delete "+cache.id, "The final snapshot could not be taken.")
		})
		return false
	case !final.willFail && s.region.Holds(doubt.FinalSnapshotLate):
		s.occupy(final, creating, 2*s.transition(), nil)
	}
	if s.hasBackups(cache) && s.region.Holds(doubt.BackupsGoFirst) {
		s.dropBackups(cache)
	}
	return true
}

func (s *Service) hasBackups(cache *object) bool {
	return len(backupsIn(s.snapshots, cache))+len(backupsIn(s.serverlessSnapshots, cache)) > 0
}

func backupsIn[T entry](t *table[T], cache *object) []T {
	return slices.DeleteFunc(slices.Clone(t.rows), func(taken T) bool { return taken.base().owner != cache })
}

// dropBackups deletes the automatic snapshots of a cache.
func (s *Service) dropBackups(cache *object) {
	for _, taken := range backupsIn(s.snapshots, cache) {
		taken.discarded = true
		s.snapshots.remove(taken)
	}
	for _, taken := range backupsIn(s.serverlessSnapshots, cache) {
		if s.region.Holds(doubt.ServerlessBackupsStay) {
			taken.owner = nil
			continue
		}
		taken.discarded = true
		s.serverlessSnapshots.remove(taken)
	}
}
