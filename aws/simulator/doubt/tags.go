package doubt

// Doubts about tags.
var (
	partitionTags = ask("partition-tags",
		"Which uses of tags are refused outside the aws partition?")
	TagsRefusedOnISOCreate = partitionTags.reading("iso-create",
		"The isolated partitions refuse a create that has tags, and the others refuse nothing.")
	TagsRefusedOnCreate = partitionTags.reading("create", "Every such partition refuses a create that has tags.")
	TagsRefusedAlways   = partitionTags.reading("all",
		"Every such partition refuses a create that has tags, and all three tag calls.")
	TagsRefusedNever = partitionTags.reading("none", "Tags work everywhere.")

	partitionTagsCode = ask("partition-tags-code",
		"With which error does a partition refuse tags?")
	TagsInvalidValue  = partitionTagsCode.reading("invalid-value", "The code is InvalidParameterValue.")
	TagsInvalidAction = partitionTagsCode.reading("invalid-action", "The code is InvalidAction.")
	TagsUnsupported   = partitionTagsCode.reading("unsupported", "The code is UnsupportedOperation.")
	TagsValidation    = partitionTagsCode.reading("validation", "The code is ValidationError.")
	TagsAccessDenied  = partitionTagsCode.reading("access-denied", "The code is AccessDenied, with status 403.")

	absentTag = ask("absent-tag",
		"What does the removal of a tag that is not there answer?")
	AbsentTagNotFound = absentTag.reading("not-found", "It gets TagNotFound, and no tag is removed.")
	AbsentTagIgnored  = absentTag.reading("ignored", "It succeeds.")

	busyUserGroupTags = ask("busy-user-group-tags",
		"What does a tag call on a busy user group answer?")
	BusyGroupTagsNotFound   = busyUserGroupTags.reading("not-found", "It gets UserGroupNotFound.")
	BusyGroupTagsWrongState = busyUserGroupTags.reading("wrong-state", "It gets InvalidUserGroupState.")
	BusyGroupTagsServed     = busyUserGroupTags.reading("served", "It succeeds.")

	tagScripts = ask("tag-scripts",
		"May a tag hold letters and digits outside ASCII?")
	TagsInAnyScript = tagScripts.reading("accepted", "It may.")
	TagsInASCII     = tagScripts.reading("refused", "AWS refuses it.")

	taggingLag = ask("tagging-api-lag",
		"How far does the Resource Groups Tagging API trail a create, a delete or a change of tags?")
	TaggingTrailsBriefly = taggingLag.reading("seconds", "It trails by two seconds.")
	TaggingIsCurrent     = taggingLag.reading("none", "It is always current.")
	TaggingTrailsLong    = taggingLag.reading("hour", "It trails by an hour.")

	taggingTypes = ask("tagging-api-types",
		"Does the Resource Groups Tagging API list more than groups, clusters, snapshots and users?")
	OtherTypesListed  = taggingTypes.reading("listed", "It lists every type but global datastores.")
	OtherTypesLeftOut = taggingTypes.reading("left-out", "It leaves the other types out.")
	OtherTypesRefused = taggingTypes.reading("refused", "It leaves them out, and refuses a filter that names one.")
)
