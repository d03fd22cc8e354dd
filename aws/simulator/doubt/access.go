package doubt

// Doubts about TLS, auth tokens, users and user groups.
var (
	repeatedRotate = ask("repeated-rotate",
		"What does a second ROTATE with the same token do?")
	RotateEvicts  = repeatedRotate.reading("evicts", "It ends the older token, or access without one.")
	RotateKeeps   = repeatedRotate.reading("keeps", "It leaves the accepted tokens as they are.")
	RotateRefused = repeatedRotate.reading("refused", "AWS refuses it.")

	repeatedSet = ask("repeated-set",
		"What does a second SET with the same token do?")
	SetAgainAccepted = repeatedSet.reading("accepted", "AWS accepts it, and the token stays.")
	SetAgainRefused  = repeatedSet.reading("refused", "AWS answers that there is no token to SET.")

	preferredWithToken = ask("preferred-with-token",
		"May a group be created with a token while TLS is only preferred?")
	PreferredTokenRefused  = preferredWithToken.reading("refused", "AWS refuses the create.")
	PreferredTokenAccepted = preferredWithToken.reading("accepted", "AWS accepts it.")

	tlsSubnetGroup = ask("tls-subnet-group",
		"Must the create of a group with TLS name a subnet group?")
	TLSTakesDefaultSubnets = tlsSubnetGroup.reading("optional", "The default subnet group will do, as hashicorp/aws assumes.")
	TLSNeedsSubnetGroup    = tlsSubnetGroup.reading("required",
		"AWS refuses a create that names none, as the API reference says.")

	tlsEndpoints = ask("tls-endpoints",
		"When does a group start to show the addresses that go with TLS?")
	TLSNamesAtPreferred = tlsEndpoints.reading("preferred", "It shows them once TLS is preferred.")
	TLSNamesAtRequired  = tlsEndpoints.reading("required", "It shows them only once TLS is required.")

	newUser = ask("new-user",
		"Is a new user active at once?")
	NewUserActive    = newUser.reading("active", "It is.")
	NewUserCreating  = newUser.reading("creating", "It is creating for a while.")
	NewUserModifying = newUser.reading("modifying", "It is modifying for a while.")

	busyUserJoins = ask("busy-user-joins",
		"May a user that is being changed join a user group?")
	BusyUserJoins   = busyUserJoins.reading("accepted", "It may.")
	BusyUserRefused = busyUserJoins.reading("refused", "AWS answers InvalidUserState.")

	accessRewrite = ask("access-rewrite",
		"How does AWS rewrite an access string, beyond stating on or off and a base for the commands?")
	AccessGrouped = accessRewrite.reading("grouped",
		"It puts keys, then channels, then commands, and spells out aliases.")
	AccessInOrder    = accessRewrite.reading("in-order", "It leaves the rules as they were sent.")
	AccessSimplified = accessRewrite.reading("simplified",
		"It groups the rules, and drops those that others make redundant.")

	valkeyUser = ask("valkey-user-in-redis-group",
		"May a user group with the engine redis hold a user with the engine valkey?")
	ValkeyUserRefused  = valkeyUser.reading("refused", "AWS refuses that.")
	ValkeyUserAccepted = valkeyUser.reading("accepted", "It may.")

	attachedEngine = ask("attached-group-engine",
		"May the engine of a user group change while a replication group uses it?")
	AttachedEngineFixed   = attachedEngine.reading("refused", "AWS refuses the change.")
	AttachedEngineChanges = attachedEngine.reading("accepted", "It may, to an engine that the replication group can use.")
)
