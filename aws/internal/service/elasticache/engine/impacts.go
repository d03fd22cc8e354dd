package engine

import (
	"terraform-provider-elasticache/aws/internal/impact"
)

// JudgeUpgrade adds to a step what another release does to a cache of any kind.
func JudgeUpgrade(step *impact.Step, from, to Release) {
	judgeRestart(step, from.Engine)
	if !to.CanBecome(from) {
		step.Brings("There is no way back to "+from.String()+" in place.", impact.Irreversible)
	}
	if !from.CanBecome(to) { // no plan has this, so the cache was upgraded further since
		step.Takes("the newer release", 1)
	}
}

// JudgeResize is JudgeUpgrade for another node type.
func JudgeResize(step *impact.Step, engine, from, to string) {
	judgeRestart(step, engine)
	if MayBeSmaller(from, to) {
		step.Takes("MiB of memory", int(1024*(parseNodeType(from).memory()-parseNodeType(to).memory())))
		step.Brings("The data and the load must fit "+to+".", impact.LessCapacity)
	}
}

func judgeRestart(step *impact.Step, engine string) {
	step.Brings("That interrupts connections.", impact.Interruption)
	if engine == Memcached {
		step.Brings("Memcached starts empty.", impact.DataLoss)
	}
}

// JudgeLostUserGroup is for a cache that is left with neither a user group nor a token.
func JudgeLostUserGroup(step *impact.Step) {
	step.Brings("Without its user group, the cache accepts clients that have no credentials, and refuses the names of its users.",
		impact.LessSecurity, impact.ClientLockout)
}

// JudgeNewUserGroup is for a cache that gets a user group. It was open if it let in clients without credentials.
func JudgeNewUserGroup(step *impact.Step, wasOpen bool) {
	step.Brings("Only the users of that group get in; clients with the earlier credentials are cut off.", impact.ClientLockout)
	if !wasOpen {
		step.Brings(`If one of them needs no password, as the built-in user "default" does, any client gets in.`, impact.LessSecurity)
	}
}
