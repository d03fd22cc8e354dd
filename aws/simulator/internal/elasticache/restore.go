package elasticache

import (
	"cmp"
	"slices"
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
	if err := checkRestorable(&taken.object); err != nil {
		return nil, err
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

// contents is what a snapshot of either kind gives a new cache.
type contents struct {
	snapshot                   *object
	data                       Data
	release                    release
	sharded, tiered, encrypted bool
}

// contents returns nil for a nil snapshot.
func (taken *snapshot) contents() *contents {
	if taken == nil {
		return nil
	}
	return &contents{
		snapshot:  &taken.object,
		data:      taken.source.data,
		release:   taken.source.release,
		sharded:   taken.sharded,
		tiered:    tiersData(taken.source.nodeType),
		encrypted: taken.source.encryptsAtRest,
	}
}

func (taken *serverlessSnapshot) contents() *contents {
	return &contents{snapshot: &taken.object, data: taken.data, release: taken.release, encrypted: true}
}

// checkRestorable refuses a snapshot that is busy with anything but another restore.
func checkRestorable(taken *object) error {
	if taken.status == restoring {
		return nil
	}
	return taken.ready()
}

// sources counts the kinds of snapshot that a request names.
func (in *createGroupInput) sources() int {
	named := []string{in.SnapshotName, in.ServerlessCacheSnapshotName, strings.Join(in.SnapshotARNs, "")}
	return len(slices.DeleteFunc(named, isZero))
}

// groupContents returns what a new group is restored from: the snapshot, which may be nil, or a serverless one.
func (s *Service) groupContents(in *createGroupInput, taken *snapshot) (*contents, error) {
	switch {
	case in.PrimaryClusterID != "" && in.sources() > 0:
		return nil, badCombination("A replication group that is built around a cluster cannot be restored from a snapshot.")
	case in.ServerlessCacheSnapshotName == "":
		return taken.contents(), nil
	case in.sources() > 1:
		return nil, badCombination("Specify only one of ServerlessCacheSnapshotName, SnapshotName and SnapshotArns.")
	}
	serverless, err := s.serverlessSnapshots.find(in.ServerlessCacheSnapshotName)
	switch {
	case err != nil:
		return nil, err
	case in.MultiAZEnabled == nil:
		return nil, badCombination("MultiAZEnabled must be specified when restoring from a serverless cache snapshot.")
	}
	return serverless.contents(), checkRestorable(&serverless.object)
}

// serverlessContents checks the ARNs that a serverless cache is restored from. It returns nil for files in S3.
func (s *Service) serverlessContents(arns []string, to release) (*contents, error) {
	var from *contents
	for _, arn := range arns {
		if strings.Contains(arn, ":s3:") {
			continue
		}
		found, err := s.findARN(arn)
		if err != nil || checkRestorable(found.base()) != nil {
			return nil, badValue("Snapshot %s was not found or is not available.", arn)
		}
		taken, isSnapshot := found.(interface{ contents() *contents })
		if !isSnapshot {
			return nil, badValue("%s is not a snapshot.", arn)
		}
		from = taken.contents()
		if err := s.checkContents(from, to, false); err != nil {
			return nil, err
		}
	}
	return from, nil
}

// checkContents says whether a cache of any kind can read a snapshot.
func (s *Service) checkContents(from *contents, to release, tiered bool) error {
	switch {
	case (from.release.engine == memcached) != (to.engine == memcached):
		return badCombination("A snapshot of %s cannot be restored into %s.", from.release.engine, to.engine)
	case from.tiered && !tiered:
		return badCombination("A snapshot with data tiering can be restored only onto r6gd nodes.")
	case from.newerThan(to) && s.region.Holds(doubt.OlderRestoreRefused):
		return badCombination("Cannot restore a snapshot of %s into version %s.", from.release.full, to.full)
	}
	return nil
}

// checkRestore says whether a snapshot, which may be nil, can seed a group or cluster.
func (s *Service) checkRestore(from *contents, c *config) error {
	if from == nil {
		return nil
	}
	unsharded := !c.parameterGroup.clustered()
	switch err := s.checkContents(from, c.release, tiersData(c.nodeType)); {
	case err != nil:
		return err
	case from.sharded && unsharded:
		return badCombination("A snapshot of a group with cluster mode enabled can be restored only with cluster mode enabled.")
	case from.snapshot.kind == serverlessSnapshotKind && unsharded && s.region.Holds(doubt.ServerlessNeedsClusterMode):
		return badCombination("A serverless cache snapshot can be restored only with cluster mode enabled.")
	case from.encrypted && !c.encryptsAtRest && s.region.Holds(doubt.DecryptingRestoreRefused):
		return badCombination("An encrypted snapshot can be restored only with encryption at rest.")
	}
	return nil
}

func (from *contents) newerThan(to release) bool { return from.release.checkMoveTo(to) != nil }

// seeding is a create that is under way.
type seeding struct {
	// from is nil unless the cache is restored from one of ElastiCache's own snapshots.
	from *contents
	// failure is the reason for which the create will fail, if there is one.
	failure string
}

// startSeeding begins to fill a new cache from a snapshot, which may be nil, or else from any files.
func (s *Service) startSeeding(o *object, to release, from *contents, files []string) seeding {
	o.restoredFrom = strings.Join(files, ",")
	if from != nil {
		o.restoredFrom = from.snapshot.id
		s.holdForRestore(from.snapshot)
	}
	switch {
	case from != nil && from.newerThan(to) && s.region.Holds(doubt.OlderRestoreFails):
		return seeding{from, "The snapshot is from a newer engine version."}
	case o.restoredFrom != "" && s.nextRestoreFailure != "":
		return seeding{from, take(&s.nextRestoreFailure)}
	}
	return seeding{from, take(&s.nextCreateFailure)}
}

func (s *Service) holdForRestore(taken *object) {
	if taken.kind == snapshotKind || s.region.Holds(doubt.ServerlessSourceHeld) {
		s.occupy(taken, restoring, s.transition(), nil)
	}
}

// endCreate gives a new cache its data, or else records why it failed. It reports whether the create succeeded.
func (s *Service) endCreate(o *object, started seeding, data *Data) bool {
	failure := started.failure
	if started.from != nil && started.from.snapshot.discarded {
		failure = cmp.Or(failure, "The snapshot was deleted during the restore.")
	}
	switch {
	case failure != "":
		o.status = createFailed
		s.recordFailure(o, "to create "+strings.ToLower(o.kind.title)+" "+o.id, failure)
		return false
	case started.from != nil:
		*data = started.from.data
	case *data == NoData: // a group that is built around a cluster has that cluster's
		*data = s.account.newData()
	}
	s.record(o, "%s %s created", o.kind.title, o.id)
	return true
}
