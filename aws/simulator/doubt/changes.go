package doubt

// Doubts about when a change to a cache happens, and what shows meanwhile.
var (
	queuedRevert = ask("queued-revert",
		"Does resending the running node type or version cancel a queued one?")
	RevertCancels = queuedRevert.reading("cancels", "It leaves the queue.")
	RevertRefused = queuedRevert.reading("refused",
		`AWS answers "No modifications were requested", and it stays queued.`)
	RevertIgnored = queuedRevert.reading("ignored",
		"AWS accepts the call, and treats the queue as if the value had not been sent.")

	bareApply = ask("bare-apply",
		"Does a Modify that holds nothing but ApplyImmediately start what is queued?")
	BareApplyStarts  = bareApply.reading("starts", "The queued changes start.")
	BareApplyRefused = bareApply.reading("refused",
		`AWS answers "No modifications were requested", and they stay queued.`)

	logStatus = ask("log-status",
		"Has a log delivery reached its final status by the time its cache is available?")
	LogWithCache  = logStatus.reading("with-cache", "It is active, or in error, by then.")
	LogAfterCache = logStatus.reading("after-cache", "It is still enabling or modifying for a while.")

	deferredSwitches = ask("deferred-switches",
		"Without ApplyImmediately, when do failover, Multi-AZ, the primary, the token, user groups and cluster mode change?")
	SwitchesWait    = deferredSwitches.reading("window", "They wait for the maintenance window, except Multi-AZ.")
	SwitchesAllWait = deferredSwitches.reading("all-window", "They all wait, and nothing shows that Multi-AZ does.")
	SwitchesAtOnce  = deferredSwitches.reading("at-once", "They all change at once.")

	deferredParameterGroup = ask("deferred-parameter-group",
		"Without ApplyImmediately, when does a cache move to another parameter group?")
	SwapAtOnce = deferredParameterGroup.reading("at-once", "It moves at once.")
	SwapWaits  = deferredParameterGroup.reading("window",
		"It moves in the maintenance window, and nothing shows that meanwhile.")

	scalingReleases = ask("scaling-releases-queue",
		"Does a change of replica or shard count also start what is queued?")
	ScalingKeepsQueue    = scalingReleases.reading("no", "The queue waits for the maintenance window.")
	ScalingReleasesQueue = scalingReleases.reading("yes", "The queued changes start with it.")

	runningChange = ask("running-change",
		"Does a cluster show a node type, version or node count as pending while it is being applied?")
	RunningHidden  = runningChange.reading("hidden", "It shows only the status modifying.")
	RunningPending = runningChange.reading("pending", "It shows the new value as pending.")

	settingsBusy = ask("settings-busy",
		"Does a change of description, windows, retention or topic make a cache busy?")
	SettingsModifying = settingsBusy.reading("modifying", "The cache is modifying for a while.")
	SettingsQuiet     = settingsBusy.reading("available", "The cache stays available.")

	rebootStatus = ask("reboot-status",
		"How is the status of a rebooting cluster spelled?")
	RebootAsRecorded   = rebootStatus.reading("recorded", `It is "rebooting cache cluster nodes", as in a recorded reply.`)
	RebootAsDocumented = rebootStatus.reading("documented", `It is "rebooting cluster nodes", as in the API reference.`)

	failoverTest = ask("failover-test-status",
		"Does a status show that a test of failover is under way?")
	FailoverTestShows = failoverTest.reading("modifying",
		"The group is modifying until it has a new primary, and the old one until it has recovered.")
	FailoverTestHidden = failoverTest.reading("available", "All stays available, and only events tell.")
)
