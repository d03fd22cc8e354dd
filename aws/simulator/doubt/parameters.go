package doubt

// Doubts about parameter groups.
var (
	parametersBusy = ask("parameters-busy",
		"When is a change of parameters refused because the last one is still pending?")
	ParametersBusyInUse  = parametersBusy.reading("in-use", "It is refused only if a cache uses the group.")
	ParametersBusyAlways = parametersBusy.reading("always", "It is refused for any group.")
	ParametersBusyNever  = parametersBusy.reading("never", "Only a reset is ever refused.")

	defaultValued = ask("default-valued-parameter",
		"Is a parameter that was set to its default value listed as the user's?")
	DefaultValueIsSystem = defaultValued.reading("system", "It is listed as the system's.")
	DefaultValueIsUser   = defaultValued.reading("user", "It is listed as the user's.")

	parameterSpelling = ask("parameter-spelling",
		"Does a parameter read back as it was spelled?")
	ValuesAsSent     = parameterSpelling.reading("as-sent", "It does, and a choice must be in lower case.")
	ValuesNormalised = parameterSpelling.reading("normalised",
		"Choices lose their capitals, numbers their leading zeros, and keyspace events take the engine's order.")
)
