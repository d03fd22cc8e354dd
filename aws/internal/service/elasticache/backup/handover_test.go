package backup_test

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestAReplacementKeepsTheData(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.replace(list(keepsData), acctest.Warns(`restored from the snapshot "app-handover-`))
		s.wantInCache(data)
		s.wantSaved(data)

		data = s.write()
		s.tf.ForceReplacing(s.address)
		s.replace(list(keepsData, s.final("last")))
		s.wantInCache(data)
		s.wantSaved(data, "last")
	})
}

func TestAHandOverComesBeforeASnapshotNamedLongAgo(t *testing.T) {
	forEachKind(t, func(s scene) {
		longAgo := s.start(s.final("long-ago"))
		s.tf.Destroy()
		today := s.start(s.restoring("long-ago"))
		s.replace(list(keepsData, s.restoring("long-ago")))
		s.wantInCache(today)

		s.tf.Apply(s.config(s.restoring("long-ago"), "region = \"us-east-1\"", s.replaced))
		s.tf.ForceReplacing(s.address)
		s.replace(list(s.restoring("long-ago")))
		s.wantInCache(longAgo)
	})
}

func TestASnapshotThatThePlanNamesComesBeforeAHandOver(t *testing.T) {
	forEachKind(t, func(s scene) {
		lastNight := s.start(backups, keepsData)
		restores := s.restoring(s.backUp())
		today := s.write()
		s.replace(list(backups, keepsData, restores), acctest.Warns("which is first copied to"))
		s.wantInCache(lastNight)
		s.wantSaved(today, "app-final-")
	})
}

func TestAfterAnImportASnapshotNameIsAmbiguous(t *testing.T) {
	with(t, group, nil, func(s scene) {
		s.start(s.final("long-ago"))
		s.tf.Destroy()
		s.start(s.restoring("long-ago"))
		s.tf.Forget(s.address)
		s.tf.Import(s.config(), s.address, "app")
		s.tf.Plan(s.config(keepsData, s.restoring("long-ago"), s.replaced), acctest.Fails("it is not clear which data"))
	})
}

func TestWhatCannotBeRestoredFailsThePlan(t *testing.T) {
	const tiered = `node_type = "cache.r6gd.xlarge"` + "\ndata_tiering_enabled = true"
	sized := kind{address: group.address, base: "replication_group_id = \"app\"\ndescription = \"app\""}
	const large = `node_type = "cache.m6g.large"` + "\n"
	for name, c := range map[string]struct{ from, to, want string }{
		"an older version": {group.config(`engine_version = "7.1"`), group.config(keepsData, `engine_version = "6.2"`), "the older redis 6.2"},
		"out of cluster mode": {
			group.config("num_node_groups = 2"), group.config(keepsData, `cluster_mode = "disabled"`), `only with cluster_mode = "enabled"`,
		},
		"off tiered nodes": {sized.config(tiered), sized.config(keepsData, large+"data_tiering_enabled = false"), "only onto r6gd nodes"},
		"without encryption": {
			group.config("at_rest_encryption_enabled = true"), group.config(keepsData, "at_rest_encryption_enabled = false"), "encrypted data",
		},
		"another id":     {group.config(), strings.Replace(group.config(keepsData), `= "app"`, `= "next"`, 1), "whose id and region"},
		"another region": {group.config(), group.config(keepsData, `region = "eu-west-1"`), "whose id and region"},
		"not known yet":  {group.config(), group.config("restore_on_replace = unknown(true)", "port = 6380"), "is not known yet"},
		"into Memcached": {serverless.config(), strings.Replace(serverless.config(keepsData), "valkey", "memcached", 1), "into memcached"},
	} {
		t.Run(name, func(t *testing.T) {
			with(t, group, nil, func(s scene) {
				s.tf.Apply(c.from)
				s.tf.Plan(c.to, acctest.Fails(c.want, "restore_on_replace"))
			})
		})
	}
}

func TestAFailedRestoreIsTriedAgain(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.region().FailNextRestore("no capacity")
		s.replace(list(keepsData, s.final("last"), "deletion_protection = false"), acctest.Fails("The data is safe in the snapshot"))
		s.wantSaved(data, "app-handover-", "last")

		s.replace(list(keepsData, s.final("last"), "deletion_protection = true"), acctest.MayWarn("an unfinished replacement"))
		s.wantInCache(data)
		s.wantSaved(data, "last")
	})
}

func TestAHandOverThatFailsDeletesNothing(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.region().FailNextSnapshot()
		s.replace(list(keepsData), acctest.Fails("has failed", "It was not deleted"))
		s.wantInCache(data)

		data = s.write()
		s.replace(list(keepsData))
		s.wantInCache(data)
		s.wantSaved(data)
	})
}

// giveUp leaves a hand-over beside the cache that it was taken of, whose state does not have restore_on_replace.
func (s scene) giveUp() {
	deny(s.sim, "DeleteReplicationGroup", "DeleteCacheCluster", "DeleteServerlessCache")
	s.replace(list(keepsData), acctest.Fails("AccessDenied"))
	s.sim.ClearFaults()
}

func TestAnOutdatedHandOverIsTakenAgain(t *testing.T) {
	forEachKind(t, func(s scene) {
		earlier := s.start()
		s.giveUp()
		later := s.write()
		s.replace(list(keepsData))
		s.wantInCache(later)
		s.wantSaved(earlier)
		s.wantSaved(later)
	})
}

func TestAHandOverNeverReachesACacheMadeAfterADestroy(t *testing.T) {
	t.Run("of the old cache", func(t *testing.T) {
		forEachKind(t, func(s scene) {
			data := s.start()
			s.giveUp()
			s.tf.Destroy()
			s.tf.Apply(s.config(keepsData))
			if holders := s.sim.Holders(data); len(holders) > 0 {
				s.t.Errorf("the data of the destroyed cache is in %v", holders)
			}
		})
	})
	t.Run("of a restore that failed", func(t *testing.T) {
		forEachKind(t, func(s scene) {
			data := s.start()
			s.region().FailNextRestore("no capacity")
			s.replace(list(keepsData), acctest.Fails("The data is safe"))
			s.tf.Destroy(acctest.Warns(`is kept as the snapshot "app-kept-`))
			s.tf.Apply(s.config(keepsData))
			s.wantSaved(data, "app-kept-")
			if s.holds(data) {
				s.t.Error("the new cache has the data of the destroyed one")
			}
		})
	})
}
