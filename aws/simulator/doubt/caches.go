package doubt

// Doubts about replication groups and cache clusters.
var (
	queuedRevert  = ask("queued-revert", "Does resending the running node type or version cancel a queued one?")
	RevertCancels = queuedRevert.reading("cancels", "It leaves the queue.")
	RevertRefused = queuedRevert.reading("refused", `AWS answers "No modifications were requested", and it stays queued.`)
)
