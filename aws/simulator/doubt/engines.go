package doubt

// Doubts about engine versions.
var (
	upgradedDurability = ask("upgraded-durability",
		"What durability does a group report once it has been upgraded to Valkey 9?")
	UpgradedDurabilityDefault = upgradedDurability.reading("default", "It reports default, as a new group does.")
	UpgradedDurabilityAbsent  = upgradedDurability.reading("absent", "It reports none.")

	earlyDurability = ask("durability-below-9",
		"May a request name the durability default for an engine older than Valkey 9?")
	EarlyDurabilityRefused = earlyDurability.reading("refused", "AWS refuses the request.")
	EarlyDurabilityIgnored = earlyDurability.reading("ignored", "AWS ignores the field.")

	defaultGroupUpgrade = ask("default-group-upgrade",
		"Is a default parameter group swapped in major upgrades other than Redis 5 to 6, 6 to 7 and to Valkey 7.2?")
	DefaultGroupSwapped     = defaultGroupUpgrade.reading("swapped", "The cache moves to the new family's default group.")
	DefaultGroupMustBeNamed = defaultGroupUpgrade.reading("must-be-named",
		"AWS refuses the upgrade unless it names a group of the new family.")
)
