package api

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// This file judges the settings that node-based and serverless caches both have.

// JudgeRetention is the Judge of snapshot_retention_limit.
func JudgeRetention(step *impact.Step, from, to int) {
	step.Takes("days of backups", from-to)
	switch {
	case to >= from:
	case to == 0:
		step.Brings("Daily backups stop, and AWS deletes those that it has kept.", impact.LessResilience)
	default:
		step.Brings("Backups are kept for "+sentence.Count(to, "day")+", and AWS deletes older ones.", impact.LessResilience)
	}
}

// JudgeSecurityGroups is the Judge of security_group_ids.
func JudgeSecurityGroups(step *impact.Step, from, to []string) {
	if leaving := Except(from, to); len(leaving) > 0 {
		step.TakesEach("security group", leaving)
		step.Brings("Clients that only "+sentence.Few(leaving)+" let in are cut off.", impact.ClientLockout)
	}
	if coming := Except(to, from); len(coming) > 0 {
		step.Brings("Whoever the rules of "+sentence.Few(coming)+" allow can connect.", impact.LessSecurity)
	}
}

// Except returns the ids that are not among the others.
func Except(ids, others []string) []string {
	isOther := make(map[string]bool, len(others))
	for _, id := range others {
		isOther[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return isOther[id] })
}
