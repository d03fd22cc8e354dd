package backup_test

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

func TestAReplacementLeavesASnapshotOfACacheWithBackups(t *testing.T) {
	forEachKind(t, func(s scene) {
		first := s.start(backups)
		name := s.tf.State(s.address).String("replacement_snapshot_name")
		s.replace(list(backups), acctest.Warns(`saved as the snapshot "`+name+`"`, "starts empty"))
		s.wantSaved(first, name)

		second := s.write()
		name = s.tf.State(s.address).String("replacement_snapshot_name")
		s.tf.ForceReplacing(s.address)
		s.replace(list(backups))
		s.wantSaved(second, name)

		third := s.write()
		s.tf.Taint(s.address)
		s.replace(list(backups), acctest.Warns("It is tainted", "saved as the snapshot"))
		s.wantSaved(third, "app-final-")
	})
}

func TestNoSnapshotIsLeftUnasked(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.replace(list(backups), acctest.Warns("all of its data is lost"))
		s.wantSaved(data)

		data = s.write()
		s.tf.ForceReplacing(s.address)
		s.replace(list(backups, "skip_final_snapshot = true"))
		s.wantSaved(data)

		s.replace(list(backups))
		data = s.write()
		s.tf.Destroy(acctest.Warns("automatic backups are deleted with it, and no snapshot is taken"))
		s.wantSaved(data)
	})
}

func TestTheNewConfigurationNamesTheFinalSnapshot(t *testing.T) {
	ways := map[string]func(s scene) []string{
		"an edit":  func(s scene) []string { return list(s.replaced) },
		"-replace": func(s scene) []string { s.tf.ForceReplacing(s.address); return nil },
		"a taint":  func(s scene) []string { s.tf.Taint(s.address); return nil },
	}
	for name, way := range ways {
		t.Run(name, func(t *testing.T) {
			forEachKind(t, func(s scene) {
				data := s.start(s.final("earlier"))
				s.tf.Apply(s.config(append(way(s), s.final("later"))...), acctest.MayReplace(s.address))
				s.wantSaved(data, "later")
			})
		})
		t.Run(name+" and protection", func(t *testing.T) {
			forEachKind(t, func(s scene) {
				data := s.start()
				s.tf.Plan(s.config(append(way(s), "deletion_protection = true")...), acctest.Fails("deletion_protection is true"))
				s.wantInCache(data)
			})
		})
	}
}

func TestProtectionThatTheSamePlanLiftsIsLifted(t *testing.T) {
	forEachKind(t, func(s scene) {
		s.start("deletion_protection = true")
		s.replace(list("deletion_protection = false")).WantAction(s.address, acctest.Replace)
	})
}

func TestATaintedCacheIsProtectedWithoutARefresh(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.tf.Taint(s.address)
		s.tf.WithoutRefresh(func() {
			s.tf.Apply(s.config("deletion_protection = true"), acctest.Fails("deletion_protection is true"))
		})
		s.wantInCache(data)
	})
}

func TestCreateBeforeDestroyGoesByTheNewConfiguration(t *testing.T) {
	const first = "lifecycle {\ncreate_before_destroy = true\n}"
	forEachKind(t, func(s scene) {
		renamed := func(id string, lines ...string) string {
			return strings.Replace(s.config(append(lines, first)...), `= "app"`, `= "`+id+`"`, 1)
		}
		data := s.start(backups, first, s.final("earlier"), "deletion_protection = true")
		s.tf.Apply(renamed("second", backups, s.final("later")), acctest.Replaces(s.address))
		s.wantSaved(data, "later")

		data = s.sim.Data(acctest.Region, s.inSimulator, "second")
		s.tf.Apply(renamed("third"), acctest.Replaces(s.address))
		s.wantSaved(data, "second-final-")
	})
}

func TestAFinalNameThatIsNotKnownYetStillSavesTheData(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.replace(list(s.finalName+` = unknown("later")`), acctest.Warns("the delete comes too early to learn it"))
		s.wantSaved(data, "app-final-")
	})
}

func TestAFinalNameThatIsTakenFailsThePlan(t *testing.T) {
	forEachKind(t, func(s scene) {
		s.start()
		s.replace(list(s.final("last")))
		s.tf.ForceReplacing(s.address)
		s.tf.Plan(s.config(s.replaced, s.final("last")), acctest.Fails(`the snapshot "last" exists already`))
	})
}

func TestAFinalSnapshotThatFailsIsAnError(t *testing.T) {
	t.Run("the cache is kept", func(t *testing.T) {
		with(t, group, doubt.Readings{doubt.DeleteAbandoned}, func(s scene) {
			data := s.start(backups)
			s.region().FailNextSnapshot()
			s.replace(list(backups), acctest.Fails("AWS has kept the cache"))
			s.wantInCache(data)
			s.replace(list(backups))
			s.wantSaved(data, "app-final-")
		})
	})
	t.Run("the cache is gone", func(t *testing.T) {
		with(t, group, doubt.Readings{doubt.DeletedAnyway}, func(s scene) {
			s.start(backups)
			s.region().FailNextSnapshot()
			s.replace(list(backups), acctest.Fails("its final snapshot is not known to be complete")).WantWrites("DeleteReplicationGroup")
		})
	})
}

func TestACacheIsRestoredFromItsOwnAutomaticBackup(t *testing.T) {
	for _, reading := range doubt.BackupsGoLast.Doubt.Readings {
		for _, k := range []kind{group, cluster, serverless} {
			t.Run(k.name+"/"+reading.String(), func(t *testing.T) {
				with(t, k, doubt.Readings{reading}, func(s scene) {
					lastNight := s.start(backups)
					restores := s.restoring(s.backUp())
					today := s.write()

					s.tf.ForceReplacing(s.address)
					s.tf.Apply(s.config(backups, restores), acctest.Warns("It takes -replace"))
					s.wantInCache(lastNight)
					s.wantSaved(today, "app-final-")

					// The line is left in the configuration, and the copy stands in for the backup.
					s.write()
					s.replace(list(backups, restores), acctest.Warns("The new one is restored from the snapshot"))
					s.wantInCache(lastNight)
				})
			})
		}
	}
}

func TestTheFinalSnapshotCanBeWhatIsRestored(t *testing.T) {
	forEachKind(t, func(s scene) {
		data := s.start()
		s.replace(list(s.final("carried"), s.restoring("carried")))
		s.wantInCache(data)
	})
}

func TestAManagedSnapshotOutlivesItsSource(t *testing.T) {
	const address = "aws_elasticache_snapshot.kept"
	config := func(id, name string) string {
		return strings.Replace(group.config(), `= "app"`, `= "`+id+`"`, 1) + `resource "aws_elasticache_snapshot" "kept" {
			name                 = "` + name + `"
			replication_group_id = aws_elasticache_replication_group.app.replication_group_id
		}`
	}
	with(t, group, nil, func(s scene) {
		data := s.start()
		s.tf.Apply(config("app", "kept"))
		s.tf.Apply(config("second", "kept"), acctest.Replaces(s.address), acctest.Warns("so it stays as it is")).WantAction(address, acctest.NoOp)
		s.wantSaved(data, "kept")

		s.tf.Apply(config("third", "third-kept"), acctest.Replaces(s.address, address), acctest.Warns(`"kept" is of another source`))
		s.wantSaved(data, "kept")
	})
}
