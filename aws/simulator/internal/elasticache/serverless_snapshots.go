package elasticache

import (
	"cmp"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

type serverlessSnapshot struct {
	object
	cacheName, kmsKey string
	release           release
	data              Data
}

type serverlessSnapshotName struct {
	ServerlessCacheSnapshotName string `required:"true"`
}

func (s *Service) takeServerlessSnapshot(c *serverlessCache, name string, tags tagged) (*serverlessSnapshot, error) {
	if err := cmp.Or(s.serverlessSnapshots.admit(name, tags.Tags), c.ready()); err != nil {
		return nil, err
	}
	return s.addServerlessSnapshot(c, s.newObject(serverlessSnapshotKind, name, tags.orInherited(&c.object))), nil
}

func (s *Service) addServerlessSnapshot(c *serverlessCache, o object) *serverlessSnapshot {
	taken := &serverlessSnapshot{o, c.id, c.kmsKey, c.release, c.data}
	s.serverlessSnapshots.add(taken)
	s.awaitSnapshot(&taken.object, nil)
	return taken
}

func (s *Service) createServerlessSnapshot(in *struct {
	serverlessSnapshotName
	serverlessName
	tagged
	KmsKeyID string
},
) (any, error) {
	c, err := s.serverlessCaches.find(in.ServerlessCacheName)
	if err != nil {
		return nil, err
	}
	if c.recentSnapshots >= 24 {
		return nil, api.Refuse("ServerlessCacheSnapshotQuotaExceededFault", "A cache can have at most 24 snapshots taken in a day.")
	}
	taken, err := s.takeServerlessSnapshot(c, in.ServerlessCacheSnapshotName, in.tagged)
	if err != nil {
		return nil, err
	}
	s.countSnapshot(&c.object)
	taken.kmsKey = cmp.Or(s.region.KeyARN(in.KmsKeyID), taken.kmsKey)
	return result("ServerlessCacheSnapshot", taken.view())
}

func (s *Service) copyServerlessSnapshot(in *struct {
	tagged
	SourceServerlessCacheSnapshotName, TargetServerlessCacheSnapshotName string `required:"true"`
	KmsKeyID                                                             string
},
) (any, error) {
	name := in.TargetServerlessCacheSnapshotName
	source, err := s.serverlessSnapshots.findReady(in.SourceServerlessCacheSnapshotName)
	if err := cmp.Or(err, s.serverlessSnapshots.admit(name, in.Tags)); err != nil {
		return nil, err
	}
	copied := *source
	copied.object = s.newObject(serverlessSnapshotKind, name, in.orInherited(&source.object))
	copied.kmsKey = cmp.Or(s.region.KeyARN(in.KmsKeyID), source.kmsKey)
	s.serverlessSnapshots.add(&copied)
	s.awaitSnapshot(&copied.object, &source.object)
	return result("ServerlessCacheSnapshot", copied.view())
}

func (s *Service) describeServerlessSnapshots(in *struct {
	tokenPaging
	ServerlessCacheName, ServerlessCacheSnapshotName, SnapshotType string
},
) (any, error) {
	const list = "ServerlessCacheSnapshots>ServerlessCacheSnapshot"
	return s.serverlessSnapshots.describe(in.ServerlessCacheSnapshotName, in.pager(), list, func(taken *serverlessSnapshot) any {
		if !matches(in.ServerlessCacheName, taken.cacheName) || !matches(in.SnapshotType, snapshotOrigin(&taken.object)) {
			return nil
		}
		return taken.view()
	})
}

func (s *Service) deleteServerlessSnapshot(in *serverlessSnapshotName) (any, error) {
	taken, err := s.serverlessSnapshots.findDeletable(in.ServerlessCacheSnapshotName, snapshotFailed)
	if err != nil {
		return nil, err
	}
	taken.discarded = true
	s.occupy(&taken.object, deleting, s.transition(), func() { s.serverlessSnapshots.remove(taken) })
	return result("ServerlessCacheSnapshot", taken.view())
}

func (taken *serverlessSnapshot) view() any {
	return elements{
		{"ServerlessCacheSnapshotName", taken.id}, {"ARN", taken.arn}, {"KmsKeyId", oneOrNone(taken.kmsKey)}, {"Status", taken.status},
		{"SnapshotType", snapshotOrigin(&taken.object)}, {"CreateTime", timestamp(taken.created)}, {"BytesUsedForCache", "0"},
		{"ServerlessCacheConfiguration", elements{
			{"ServerlessCacheName", taken.cacheName}, {"Engine", taken.release.engine}, {"MajorEngineVersion", taken.release.serverlessMajor()},
		}},
	}
}
