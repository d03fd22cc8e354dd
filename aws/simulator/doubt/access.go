package doubt

// Doubts about TLS, auth tokens, users and user groups.
var (
	repeatedRotate = ask("repeated-rotate",
		"What does a second ROTATE with the same token do?")
	RotateEvicts  = repeatedRotate.reading("evicts", "It ends the older token, or access without one.")
	RotateKeeps   = repeatedRotate.reading("keeps", "It leaves the accepted tokens as they are.")
	RotateRefused = repeatedRotate.reading("refused", "AWS refuses it.")
)
