package doubt

// Doubts about when a change to a cache happens, and what shows meanwhile.
var (
	queuedRevert = ask("queued-revert",
		"Does resending the running node type or version cancel a queued one?")
	RevertCancels = queuedRevert.reading("cancels", "It leaves the queue.")
	RevertRefused = queuedRevert.reading("refused",
		`AWS answers "No modifications were requested", and it stays queued.`)
	RevertIgnored = queuedRevert.reading("ignored",
		"AWS accepts the call, and treats the queue as if the value had not been sent.")

	bareApply = ask("bare-apply",
		"Does a Modify that holds nothing but ApplyImmediately start what is queued?")
	BareApplyStarts  = bareApply.reading("starts", "The queued changes start.")
	BareApplyRefused = bareApply.reading("refused",
		`AWS answers "No modifications were requested", and they stay queued.`)

	logStatus = ask("log-status",
		"Has a log delivery reached its final status by the time its cache is available?")
	LogWithCache  = logStatus.reading("with-cache", "It is active, or in error, by then.")
	LogAfterCache = logStatus.reading("after-cache", "It is still enabling or modifying for a while.")
)
