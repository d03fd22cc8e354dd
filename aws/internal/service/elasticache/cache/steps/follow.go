package steps

import (
	"maps"
	"slices"
)

// Following returns the goal for a cache that has moved on since the update started. What the goal
// left as it was follows the cache: AWS changes values by itself, as when an upgrade brings a
// default for a new setting, and those are neither undone nor waited for.
func (to Goal) Following(start, now Cache) Goal {
	followValue(&to.Durability, start.Durability, now.Durability)
	followValue(&to.Runtime.NodeType, start.Queued.NodeType, now.Queued.NodeType)
	followList(&to.UserGroups, start.UserGroups, now.UserGroups)
	if sameUpgrade(to.Runtime, start.Queued) {
		to.Runtime.Release, to.Runtime.ParameterGroup = now.Queued.Release, now.Queued.ParameterGroup
	}
	if maps.Equal(to.Logs, start.Logs) {
		to.Logs = now.Logs
	}
	return to
}

func followValue[T comparable](goal *T, start, now T) {
	if *goal == start {
		*goal = now
	}
}

func followList(goal *[]string, start, now []string) {
	if slices.Equal(*goal, start) {
		*goal = now
	}
}
