package update

import (
	"maps"
	"slices"
)

// Following returns the goal for a cache that has moved on since the update started. What the goal
// left as it was follows the cache: AWS changes values by itself, as when an upgrade brings a
// default for a new setting, and those are neither undone nor waited for.
func (to Goal) Following(start, now Cache) Goal {
	followValue(&to.Description, start.Description, now.Description)
	followValue(&to.SnapshotRetention, start.SnapshotRetention, now.SnapshotRetention)
	followValue(&to.Topic, start.Topic, now.Topic)
	followValue(&to.IPDiscovery, start.IPDiscovery, now.IPDiscovery)
	followValue(&to.AutoMinorUpgrade, start.AutoMinorUpgrade, now.AutoMinorUpgrade)
	followValue(&to.MaintenanceWindow, start.MaintenanceWindow, now.MaintenanceWindow)
	followValue(&to.SnapshotWindow, start.SnapshotWindow, now.SnapshotWindow)
	followValue(&to.Durability, start.Durability, now.Durability)
	followValue(&to.Runtime.NodeType, start.Queued.NodeType, now.Queued.NodeType)
	followList(&to.SecurityGroupIDs, start.SecurityGroupIDs, now.SecurityGroupIDs)
	followList(&to.SecurityGroupNames, start.SecurityGroupNames, now.SecurityGroupNames)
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
