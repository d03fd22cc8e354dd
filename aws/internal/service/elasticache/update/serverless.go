package update

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// ServerlessSettings is what can change in place on a serverless cache.
type ServerlessSettings struct {
	Engine, MajorVersion string
	Description          string
	UserGroup            string
	// SecurityGroups is sorted.
	SecurityGroups    []string
	DailySnapshotTime string
	SnapshotRetention int64
	Limits            ServerlessLimits
}

// ServerlessLimits bounds a cache's size and its work.
type ServerlessLimits struct{ Storage, ECPU ServerlessRange }

// ServerlessRange is one limit. Zero leaves an end open.
type ServerlessRange struct{ Minimum, Maximum int64 }

// ServerlessField is what one call changes: AWS refuses two in a request.
type ServerlessField string

// The fields, by the names of their arguments.
const (
	ServerlessEngine         ServerlessField = "engine and major_engine_version"
	ServerlessUserGroup      ServerlessField = "user_group_id"
	ServerlessSecurityGroups ServerlessField = "security_group_ids"
	ServerlessUsageLimits    ServerlessField = "cache_usage_limits"
	ServerlessSnapshotTime   ServerlessField = "daily_snapshot_time"
	ServerlessRetention      ServerlessField = "snapshot_retention_limit"
	ServerlessDescription    ServerlessField = "description"
)

// ServerlessSteps returns the fields to change, in order.
func ServerlessSteps(from, to ServerlessSettings) []ServerlessField {
	// A Valkey cache takes a user group of either engine, and a Redis cache only its own.
	order := []ServerlessField{ServerlessEngine, ServerlessUserGroup}
	if to.Engine == engine.Redis {
		slices.Reverse(order)
	}
	// The time comes first, so that no backup starts at one that AWS picked.
	order = append(order, ServerlessSecurityGroups, ServerlessUsageLimits, ServerlessSnapshotTime, ServerlessRetention, ServerlessDescription)
	return slices.DeleteFunc(order, func(field ServerlessField) bool { return field.Reached(from, to) })
}

// Reached reports whether a cache needs no call for the field. The security
// groups, the snapshot time and the description cannot be emptied, so an empty
// one is left as it is.
func (f ServerlessField) Reached(now, to ServerlessSettings) bool {
	switch f {
	case ServerlessEngine:
		return now.Engine == to.Engine && (to.MajorVersion == "" || now.MajorVersion == to.MajorVersion)
	case ServerlessUserGroup:
		return now.UserGroup == to.UserGroup
	case ServerlessSecurityGroups:
		return len(to.SecurityGroups) == 0 || slices.Equal(now.SecurityGroups, to.SecurityGroups)
	case ServerlessUsageLimits:
		return now.Limits == to.Limits
	case ServerlessSnapshotTime:
		return to.DailySnapshotTime == "" || now.DailySnapshotTime == to.DailySnapshotTime
	case ServerlessRetention:
		return now.SnapshotRetention == to.SnapshotRetention
	default:
		return to.Description == "" || now.Description == to.Description
	}
}

// ServerlessRelease returns the release that a serverless cache of an engine
// and a major version follows the rules of. The version may be "".
func ServerlessRelease(name, major string) engine.Release {
	switch {
	case major == "7" && name != engine.Memcached:
		return engine.Nearest(name)
	case major == "":
		return engine.Release{Engine: name}
	}
	return engine.Release{Engine: name, Version: engine.Lenient(major + ".0")}
}
