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
)
