package doubt

// Doubts about how soon AWS shows what it has done.
var (
	readAfterCreate = ask("read-after-create",
		"Does a read straight after a create find the new object?")
	NewFound       = readAfterCreate.reading("found", "It always does.")
	NewMissingOnce = readAfterCreate.reading("missing-once",
		"The first read misses it, if that comes within three seconds.")
	NewMissingBriefly = readAfterCreate.reading("missing-briefly", "Every read misses it for up to three seconds.")

	readAfterChange = ask("read-after-change",
		"Does a read straight after a change of subnet group, parameters or tags show the change?")
	ChangeFresh     = readAfterChange.reading("fresh", "It always does.")
	ChangeStaleOnce = readAfterChange.reading("stale-once",
		"The first read shows the old values, if it comes within three seconds.")
	ChangeStaleBriefly = readAfterChange.reading("stale-briefly",
		"Every read shows the old values for up to three seconds.")

	repeatedCreate = ask("repeated-create",
		"What does a repeated create answer while the first is still creating?")
	RepeatExists     = repeatedCreate.reading("exists", "It gets the kind's already-exists error.")
	RepeatWrongState = repeatedCreate.reading("wrong-state", "It gets the kind's invalid-state error.")

	lateRelease = ask("late-release",
		"Can a subnet group or parameter group be deleted as soon as its last cache has gone?")
	ReleasedAtOnce         = lateRelease.reading("at-once", "It can.")
	ReleasedLate           = lateRelease.reading("in-use", "It counts as in use for a while longer.")
	ReleasedAfterViolation = lateRelease.reading("dependency-violation",
		"The same, but a subnet group answers DependencyViolation.")

	shortPages = ask("short-pages",
		"Is every page of a listing full, except the last?")
	PagesFull  = shortPages.reading("full", "It is.")
	PagesShort = shortPages.reading("short", "The first page may hold a single object.")
)
