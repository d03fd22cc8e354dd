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
)
