package elasticache

import (
	"cmp"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// restoreSource finds the snapshot that a create names, if any, and fills in what the request leaves to it.
func (s *Service) restoreSource(in *createInput) (*snapshot, error) {
	if in.SnapshotName == "" {
		return nil, nil
	}
	taken, err := s.snapshots.find(in.SnapshotName)
	if err != nil {
		return nil, badValue("Snapshot %s not found.", in.SnapshotName) // the creates do not declare the not-found code
	}
	if !taken.atRest() && taken.status != "restoring" {
		return nil, taken.ready()
	}
	r := taken.source.release
	leavesOut := in.Engine == "" || in.EngineVersion == "" || in.CacheNodeType == ""
	if leavesOut && s.region.Holds(doubt.RestoreInherits) {
		in.Engine, in.CacheNodeType = cmp.Or(in.Engine, r.engine), cmp.Or(in.CacheNodeType, taken.source.nodeType)
		if strings.EqualFold(in.Engine, r.engine) {
			in.EngineVersion = cmp.Or(in.EngineVersion, r.name)
		}
	}
	return taken, nil
}

// checkServerlessSource checks the serverless snapshot that a new group names, if any.
func (s *Service) checkServerlessSource(in *createGroupInput) error {
	if in.ServerlessCacheSnapshotName == "" {
		return nil
	}
	_, err := s.serverlessSnapshots.findReady(in.ServerlessCacheSnapshotName)
	if err == nil && in.MultiAZEnabled == nil {
		return badCombination("MultiAZEnabled must be specified when restoring from a serverless cache snapshot.")
	}
	return err
}

// checkRestore says whether a snapshot, which may be nil, can seed a cache.
func (s *Service) checkRestore(taken *snapshot, c *config) error {
	switch {
	case taken == nil:
	case tiersData(taken.source.nodeType) && !tiersData(c.nodeType):
		return badCombination("A snapshot with data tiering can be restored only onto r6gd nodes.")
	case taken.sharded && !c.parameterGroup.clustered():
		return badCombination("A snapshot of a group with cluster mode enabled can be restored only with cluster mode enabled.")
	case taken.newerThan(c) && s.region.Holds(doubt.OlderRestoreRefused):
		return badCombination("Cannot restore a snapshot of %s into version %s.", taken.source.release.full, c.release.full)
	}
	return nil
}

func (taken *snapshot) newerThan(c *config) bool {
	return taken.source.release.checkMoveTo(c.release) != nil
}

// createFailure returns the reason for which an accepted create will fail, if there is one. The snapshot may be nil.
func (s *Service) createFailure(taken *snapshot, c *config) string {
	if taken != nil && taken.newerThan(c) && s.region.Holds(doubt.OlderRestoreFails) {
		return "The snapshot is from a newer engine version."
	}
	return take(&s.nextCreateFailure)
}

func (s *Service) restore(o *object, taken *snapshot, files []string) {
	o.restoredFrom = cmp.Or(o.restoredFrom, strings.Join(files, ","))
	if taken != nil {
		o.restoredFrom = taken.id
		s.occupy(&taken.object, "restoring", s.transition(), nil)
	}
}
