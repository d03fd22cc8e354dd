package doubt

// Doubts about snapshots.
var (
	snapshotByGroup = ask("snapshot-by-group",
		"May CreateSnapshot name a group that is not in cluster mode, rather than a member?")
	SnapshotOfGroup     = snapshotByGroup.reading("accepted", "It may, and the snapshot names the group.")
	SnapshotOfMember    = snapshotByGroup.reading("as-member", "It may, but the snapshot names only a member.")
	SnapshotNeedsMember = snapshotByGroup.reading("refused", "AWS refuses the call.")

	restoreToOlder = ask("restore-to-older",
		"May a snapshot be restored into an older engine version?")
	OlderRestoreRefused = restoreToOlder.reading("refused", "AWS refuses the create.")
	OlderRestoreFails   = restoreToOlder.reading("fails", "AWS accepts the create, which then fails.")
	OlderRestoreWorks   = restoreToOlder.reading("works", "The restore works.")

	restoreDefaults = ask("restore-defaults",
		"Does a restore take the engine, version, node type and shard count that it leaves out from the snapshot?")
	RestoreInherits        = restoreDefaults.reading("snapshot", "It does.")
	RestoreInheritsNothing = restoreDefaults.reading("service", "It gets the defaults of any other create.")

	restoreDecrypts = ask("restore-unencrypted",
		"May an encrypted snapshot be restored into a cache without encryption at rest?")
	DecryptingRestoreWorks   = restoreDecrypts.reading("works", "The restore works.")
	DecryptingRestoreRefused = restoreDecrypts.reading("refused", "AWS refuses the create.")

	serverlessToNodes = ask("serverless-to-nodes",
		"May a serverless snapshot be restored into a group that is not in cluster mode?")
	ServerlessFitsAnyGroup     = serverlessToNodes.reading("works", "The restore works.")
	ServerlessNeedsClusterMode = serverlessToNodes.reading("refused", "AWS refuses the create.")

	serverlessSource = ask("serverless-source",
		"Is a serverless snapshot busy while a cache is restored from it?")
	ServerlessSourceFree = serverlessSource.reading("available", "It stays available, and deleting it makes the restore fail.")
	ServerlessSourceHeld = serverlessSource.reading("restoring", "It is restoring, and cannot be deleted.")

	finalSnapshotReady = ask("final-snapshot-ready",
		"Is a final snapshot available by the time its cache has gone?")
	FinalSnapshotInTime = finalSnapshotReady.reading("in-time", "It is.")
	FinalSnapshotLate   = finalSnapshotReady.reading("late", "It is still creating for a while.")

	finalSnapshotFails = ask("final-snapshot-fails",
		"What becomes of a cache whose final snapshot fails?")
	DeletedAnyway   = finalSnapshotFails.reading("deleted", "It is deleted all the same.")
	DeleteAbandoned = finalSnapshotFails.reading("kept", "It becomes available again, and only an event says why.")

	backupsGo = ask("backups-go",
		"When do the automatic backups of a deleted cache go?")
	BackupsGoLast         = backupsGo.reading("with-cache", "They go when the cache has gone.")
	BackupsGoFirst        = backupsGo.reading("at-once", "They go as the delete starts, and a copy or restore that is under way fails.")
	ServerlessBackupsStay = backupsGo.reading("serverless-stay",
		"Those of a serverless cache stay, and the others go with their cache.")
)
