package serverless

import (
	"cmp"
	"context"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awsutil"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func drawCache(t *rapid.T) api.ServerlessCache {
	pick := func(label string, choices ...string) *string { return new(rapid.SampledFrom(choices).Draw(t, label)) }
	number := func(label string) *int64 { return new(rapid.Int64Range(0, 2).Draw(t, label)) }
	itsEngine := pick("engine", engine.Redis, engine.Valkey)
	return api.ServerlessCache{ServerlessCache: &sdk.ServerlessCache{
		Engine:                 itsEngine,
		MajorEngineVersion:     aws.String("7"),
		Description:            pick("description", "a", "b"),
		DailySnapshotTime:      pick("time", "01:00", "02:00"),
		SecurityGroupIds:       []*string{pick("security group", "sg-a", "sg-b")},
		SnapshotRetentionLimit: number("retention"),
		UserGroupId:            pick("user group", "", engine.Redis, *itsEngine), // named for its engine
		CacheUsageLimits: &sdk.CacheUsageLimits{
			DataStorage:   &sdk.DataStorage{Maximum: number("storage")},
			ECPUPerSecond: &sdk.ECPUPerSecond{Minimum: number("ecpu")},
		},
	}}
}

func valuesOf(c api.ServerlessCache) resource.Values {
	return resource.Block(
		engineName.Is(*c.Engine),
		majorVersion.Is(*c.MajorEngineVersion),
		description.Is(*c.Description),
		snapshotTime.Is(*c.DailySnapshotTime),
		securityGroupIDs.Is(aws.StringValueSlice(c.SecurityGroupIds)),
		snapshotRetention.Is(api.Int(c.SnapshotRetentionLimit)),
		userGroup.Is(*c.UserGroupId),
		usageLimits.Is(flattenLimits(limitsOf(c))),
	)
}

// carryOut changes the fields that a request names, as AWS does.
func carryOut(_ context.Context, c api.ServerlessCache, fill func(*request)) error {
	var r request
	fill(&r)
	awsutil.Copy(c.ServerlessCache, &r.ModifyServerlessCacheInput)
	c.Engine = aws.String(cmp.Or(r.newer.Engine, *c.Engine))
	if aws.BoolValue(r.RemoveUserGroup) {
		c.UserGroupId = aws.String("")
	}
	return nil
}

func TestStepsReachTheGoalThroughValidStates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now, goal := drawCache(t), drawCache(t)
		for _, s := range stepsFor(resource.Change{Old: valuesOf(now), New: valuesOf(goal)}, carryOut) {
			if s.Shows(now) {
				t.Fatalf("%s: it is sent unchanged", s.Name)
			}
			if err := s.Send(t.Context(), now); err != nil || !s.Shows(now) {
				t.Fatalf("%s: it does not show in %v (%v)", s.Name, now, err)
			}
			if *now.Engine == engine.Redis && *now.UserGroupId == engine.Valkey {
				t.Fatalf("after %s a Redis cache has a Valkey user group", s.Name)
			}
		}
		if left := (resource.Change{Old: valuesOf(now), New: valuesOf(goal)}); left.Changes(arguments...) {
			t.Fatalf("ended at %v, want %v", now, goal)
		}
	})
}
