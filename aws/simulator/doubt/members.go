package doubt

// Doubts about the members of a replication group.
var (
	memberNumbers = ask("member-numbers",
		"Does a new member take the number of one that has gone?")
	NumbersReused = memberNumbers.reading("reused", "It takes the lowest free number.")
	NumbersFresh  = memberNumbers.reading("fresh", "It takes a number that the shard has never had.")

	memberOrder = ask("member-order",
		"In which order does a group list its shards and members?")
	MembersSorted   = memberOrder.reading("sorted", "It lists them by id.")
	MembersReversed = memberOrder.reading("reversed", "It lists them in another order.")

	migratedNames = ask("migrated-member-names",
		"Do members keep their ids when cluster mode becomes enabled?")
	MigratedNamesKept   = migratedNames.reading("kept", "They do.")
	MigratedNamesChange = migratedNames.reading("renamed", "Their ids gain the id of the shard.")

	memberSettings = ask("member-settings",
		"What does ModifyCacheCluster do with the windows, topic or security groups of a member?")
	MemberSettingsSpread  = memberSettings.reading("whole-group", "It changes them for the whole group.")
	MemberSettingsRefused = memberSettings.reading("refused", "AWS refuses the call.")

	sameReplicaCount = ask("same-replica-count",
		"What does a request for the current replica count answer?")
	SameCountNoOperation = sameReplicaCount.reading("no-operation", "It gets NoOperationFault.")
	SameCountInvalid     = sameReplicaCount.reading("invalid-value", "It gets InvalidParameterValue.")

	replicaZones = ask("replica-zones",
		"Must the zones in a change of replica count agree with those of the nodes that stay?")
	ZonesMustMatch = replicaZones.reading("must-match", "AWS refuses a list that does not.")
	ZonesAdvisory  = replicaZones.reading("advisory", "AWS takes any list, and puts new nodes in its last zones.")
	ZonesIgnored   = replicaZones.reading("ignored",
		"AWS takes any list, and in cluster mode ignores it when it picks the replicas that go.")

	replicaRemoved = ask("replica-removed",
		"Which replicas go when only a lower count is given?")
	NewestRemoved = replicaRemoved.reading("newest", "The newest go.")
	OldestRemoved = replicaRemoved.reading("oldest", "The oldest go.")

	removePrimary = ask("remove-primary",
		"May DecreaseReplicaCount remove a primary?")
	PrimaryStays    = removePrimary.reading("refused", "AWS refuses the call.")
	PrimaryReplaced = removePrimary.reading("replaced", "The primary goes, and a replica takes its place.")

	multiAZLastReplica = ask("multi-az-last-replica",
		"May a shard lose its last replica in cluster mode with Multi-AZ on?")
	MultiAZKeepsReplica = multiAZLastReplica.reading("refused", "AWS refuses the call.")
	MultiAZLosesReplica = multiAZLastReplica.reading("allowed", "The replica goes.")

	lastReplica = ask("delete-last-replica",
		"May DeleteCacheCluster remove the last replica of a group without failover?")
	LastReplicaGoes  = lastReplica.reading("allowed", "It may, as hashicorp/aws relies on.")
	LastReplicaStays = lastReplica.reading("refused", "AWS refuses it, as the API reference says.")

	multiAZDelete = ask("delete-multi-az-replica",
		"What does DeleteCacheCluster answer for a spare replica of a group with Multi-AZ?")
	MultiAZDeleteExplained = multiAZDelete.reading("wrong-state",
		"It gets InvalidCacheClusterState, with a message that names Multi-AZ.")
	MultiAZDeleteUnexplained = multiAZDelete.reading("unexplained",
		"It gets InvalidCacheClusterState, with a message that gives no cause.")
	MultiAZDeleteInvalid = multiAZDelete.reading("invalid-value", "It gets InvalidParameterValue.")
	MultiAZDeleteAllowed = multiAZDelete.reading("allowed", "The replica is deleted.")
)
