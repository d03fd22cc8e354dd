package doubt

// Doubts about serverless caches.
var (
	partialLimits = ask("partial-limits",
		"What becomes of the other usage limit when a Modify sends only one?")
	OtherLimitKept    = partialLimits.reading("kept", "It stays.")
	OtherLimitCleared = partialLimits.reading("cleared", "It is cleared.")

	clearedLimits = ask("cleared-limits",
		"How does a usage limit read back once it has been cleared?")
	ClearedLimitAbsent = clearedLimits.reading("absent", "It is left out.")
	ClearedLimitZero   = clearedLimits.reading("zero", "Its minimum and maximum are 0.")

	whileTagging = ask("serverless-while-tagging",
		"Does a serverless cache take changes and tag calls while a change of tags keeps it modifying?")
	TaggingBlocksNothing = whileTagging.reading("accepted", "It does, as hashicorp/aws assumes.")
	TaggingBlocks        = whileTagging.reading("refused", "AWS answers InvalidServerlessCacheStateFault.")
)
