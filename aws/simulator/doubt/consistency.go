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
)
