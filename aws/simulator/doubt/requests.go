package doubt

// Doubts about which requests AWS takes, and how it words a refusal.
var (
	wording = ask("wording",
		"Do errors and failure events read as the simulator words them?")
	WordingFull  = wording.reading("full", "They name the object and explain the cause.")
	WordingTerse = wording.reading("terse",
		"An error holds only the words that AWS is known to use, and an event only its reason.")

	letterCase = ask("letter-case",
		"Are capitals ignored in all ids and engine names?")
	CaseIgnored          = letterCase.reading("ignored", "They are.")
	CaseMattersInIDs     = letterCase.reading("lower-ids", "Only groups and clusters are found by an id with capitals.")
	CaseMattersInEngines = letterCase.reading("lower-engines", "Only users and user groups take an engine with capitals.")

	nameRules = ask("name-rules",
		"Which user ids, user names, snapshot names and serverless cache names pass?")
	NamesAsAssumed = nameRules.reading("assumed",
		"Ids have up to 40 characters, serverless names follow the usual rule, and user names may hold spaces.")
	NamesLooser = nameRules.reading("looser",
		"User ids and snapshot names may be longer, and serverless names may have hyphens anywhere.")
	NamesStricter = nameRules.reading("stricter", "A user name may not hold a space.")

	unstatedLimits = ask("unstated-limits",
		"Does AWS refuse version 7.x, a port below 1024, and serverless caches past 3 subnets, 5000 GB or a long description?")
	LimitsEnforced = unstatedLimits.reading("enforced", "It refuses each of them.")
	LimitsAbsent   = unstatedLimits.reading("absent", "It takes them all.")

	surplusArguments = ask("surplus-arguments",
		"What becomes of an argument of a create that another one overrides, such as the node type of a replica?")
	SurplusRefused = surplusArguments.reading("refused", "AWS refuses the request.")
	SurplusIgnored = surplusArguments.reading("ignored", "AWS ignores the argument.")

	emptyModify = ask("no-change-modify",
		"May a Modify resend the values that a subnet group, user group, serverless cache or datastore has?")
	NoChangeRefused  = emptyModify.reading("refused", `AWS answers "No modifications were requested".`)
	NoChangeAccepted = emptyModify.reading("accepted", "AWS accepts the call.")

	kmsKeyForm = ask("kms-key-form",
		"How does a group or snapshot show a KMS key that was given as an alias or an id?")
	KeyAsARN  = kmsKeyForm.reading("arn", "It shows the key's ARN.")
	KeyAsSent = kmsKeyForm.reading("as-sent", "It shows what was sent.")

	isoDurations = ask("iso-durations",
		"May the duration of a reservation be asked for as P1Y or P3Y?")
	PeriodsAccepted = isoDurations.reading("accepted", "It may.")
	PeriodsRefused  = isoDurations.reading("refused", "Only a number of years or seconds passes.")

	unknownReservation = ask("unknown-reservation",
		"What does a read of an unknown reservation answer?")
	ReservationNotFound  = unknownReservation.reading("not-found", "It gets the error ReservedCacheNodeNotFound.")
	ReservationEmptyList = unknownReservation.reading("empty", "It gets an empty list.")
)
