package update

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func drawServerless(t *rapid.T) ServerlessSettings {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	number := func(label string) int64 { return rapid.Int64Range(0, 2).Draw(t, label) }
	s := ServerlessSettings{
		Engine: pick("engine", engine.Redis, engine.Valkey), MajorVersion: "7",
		Description: pick("description", "a", "b"), DailySnapshotTime: pick("time", "01:00", "02:00"),
		SecurityGroups: []string{pick("security group", "sg-a", "sg-b")}, SnapshotRetention: number("retention"),
		Limits: ServerlessLimits{Storage: ServerlessRange{Maximum: number("storage")}, ECPU: ServerlessRange{Minimum: number("ecpu")}},
	}
	// A user group is named for its engine.
	s.UserGroup = pick("user group", "", engine.Redis, s.Engine)
	return s
}

func TestServerlessStepsReachTheGoalThroughValidStates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now, to := drawServerless(t), drawServerless(t)
		for _, field := range ServerlessSteps(now, to) {
			if field.Reached(now, to) {
				t.Fatalf("%s is sent unchanged", field)
			}
			switch field {
			case ServerlessEngine:
				now.Engine, now.MajorVersion = to.Engine, to.MajorVersion
			case ServerlessUserGroup:
				now.UserGroup = to.UserGroup
			case ServerlessSecurityGroups:
				now.SecurityGroups = to.SecurityGroups
			case ServerlessUsageLimits:
				now.Limits = to.Limits
			case ServerlessSnapshotTime:
				now.DailySnapshotTime = to.DailySnapshotTime
			case ServerlessRetention:
				now.SnapshotRetention = to.SnapshotRetention
			case ServerlessDescription:
				now.Description = to.Description
			}
			if now.Engine == engine.Redis && now.UserGroup == engine.Valkey {
				t.Fatalf("after %s a Redis cache has a Valkey user group", field)
			}
		}
		if !reflect.DeepEqual(now, to) {
			t.Fatalf("ended at %+v, want %+v", now, to)
		}
	})
}

func TestServerlessKeepsWhatCannotBeEmptied(t *testing.T) {
	from := ServerlessSettings{Engine: engine.Valkey, MajorVersion: "8", Description: "a", SecurityGroups: []string{"sg-a"}, DailySnapshotTime: "01:00", UserGroup: "g"}
	if steps := ServerlessSteps(from, ServerlessSettings{Engine: engine.Valkey}); !slices.Equal(steps, []ServerlessField{ServerlessUserGroup}) {
		t.Errorf("steps: %v", steps)
	}
}
