package doubt

// Companions are the doubts about EC2 and CloudWatch Logs.
var Companions = []*Doubt{
	absentID, networkReady, defaultEgress, absentRule, ruleDescription, endedBlock, secondRelease, ipv6Only,
	newLogGroup, logsUndo, companionTags,
}

// Doubts about EC2.
var (
	absentID = ask("ec2-absent-id",
		"What does EC2 answer when a Describe names an id that it does not show?")
	AbsentIDRefused = absentID.reading("not-found", "An error such as InvalidSubnetID.NotFound.")
	AbsentIDEmpty   = absentID.reading("empty", "An empty list.")

	networkReady = ask("ec2-first-state",
		"Is a new VPC, subnet or IPv6 block ready by the time that a Describe shows it?")
	NetworkReadyAtOnce = networkReady.reading("ready", "It is.")
	NetworkPending     = networkReady.reading("pending", "It shows as pending or associating for a while.")

	defaultEgress = ask("ec2-default-egress",
		"When does the rule that allows all outbound traffic show in a new security group?")
	EgressWithGroup = defaultEgress.reading("with-group", "As soon as the group does.")
	EgressLate      = defaultEgress.reading("late", "A little after the group, which at first looks closed.")

	absentRule = ask("ec2-absent-rule",
		"What does a revoke do when one of the rules that it describes is not there?")
	AbsentRuleRefused = absentRule.reading("refused", "It fails with InvalidPermission.NotFound, and removes nothing.")
	AbsentRuleSkipped = absentRule.reading("skipped", "It succeeds, and removes the others.")

	ruleDescription = ask("ec2-rule-description",
		"What becomes of a rule's description when ModifySecurityGroupRules leaves it out?")
	DescriptionCleared = ruleDescription.reading("cleared", "It is removed.")
	DescriptionKept    = ruleDescription.reading("kept", "It stays, and only an empty one removes it.")

	endedBlock = ask("ec2-released-block",
		"Does a VPC or subnet go on listing an IPv6 block that it has released?")
	ReleasedBlockListed = endedBlock.reading("listed", "It does, as disassociated.")
	ReleasedBlockGone   = endedBlock.reading("gone", "It does not.")

	secondRelease = ask("ec2-second-release",
		"With which error does EC2 refuse to release an IPv6 block for the second time?")
	SecondReleaseNotFound = secondRelease.reading("not-found", "The association is not found.")
	SecondReleaseState    = secondRelease.reading("incorrect-state", "The code is IncorrectState.")

	ipv6Only = ask("ec2-ipv6-only-subnet",
		"Does an IPv6-only subnet start with IPv6 addresses and AAAA records switched on?")
	IPv6OnlySettingsOn  = ipv6Only.reading("on", "It does, and the addresses cannot be switched off.")
	IPv6OnlySettingsOff = ipv6Only.reading("off", "Both start off, as in any subnet.")
)

// Doubts about CloudWatch Logs.
var (
	newLogGroup = ask("logs-new-group",
		"Can a log group be used as soon as it is created?")
	LogGroupAtOnce  = newLogGroup.reading("at-once", "It can.")
	LogGroupDelayed = newLogGroup.reading("delayed", "For a moment no call finds it.")

	logsUndo = ask("logs-nothing-to-remove",
		"What is the answer to removing a retention or a KMS key that a log group does not have?")
	LogsUndoAccepted = logsUndo.reading("accepted", "Success.")
	LogsUndoRefused  = logsUndo.reading("refused", "An InvalidParameterException.")
)

// A doubt about both.
var (
	companionTags = ask("companion-tags",
		"Outside the aws partition, do EC2 and CloudWatch Logs take tags with a create?")
	CompanionTagsTaken   = companionTags.reading("taken", "They do.")
	CompanionTagsRefused = companionTags.reading("refused", "They refuse the create, and take the tags afterwards.")
)
