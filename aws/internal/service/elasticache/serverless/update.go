package serverless

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// A step changes one thing: AWS refuses two in a request.
type (
	step   = converge.Step[api.ServerlessCache]
	sender = resource.Sender[api.ServerlessCache, request]
)

func update(ctx context.Context, d *resource.Data) error {
	steps := stepsFor(d.Change, func(ctx context.Context, _ api.ServerlessCache, fill func(*request)) error {
		var r request
		r.ServerlessCacheName = aws.String(d.ID())
		fill(&r)
		_, err := d.Client.ElastiCache().ModifyServerlessCacheWithContext(ctx, &r.ModifyServerlessCacheInput, r.newer.Send)
		return err
	})
	if len(steps) == 0 {
		return nil
	}
	cache := api.WatchStatus(d.Client, api.ServerlessCaches, d.ID())
	cache.Guard = func(live api.ServerlessCache) error { return d.Allow(describe(d.Change, shownValues(live))) }
	_, err := cache.Apply(ctx, steps...)
	return err
}

// stepsFor returns those of an update, in order.
func stepsFor(c resource.Change, send sender) []step {
	var steps []step
	for _, wanted := range settings().Wanted(c).Each() {
		steps = append(steps, wanted.StepTo(c.New, send))
	}
	if c.Changes(usageLimits) {
		steps = append(steps, toLimits(limitsIn(c.New), send))
	}
	if !c.Changes(engineName, majorVersion) {
		return steps
	}
	return withRelease(c, steps, toRelease(engineName.In(c.New), majorVersion.In(c.New), send))
}

// withRelease puts the change of release in its place: a Valkey cache takes a user group of either
// engine, and a Redis cache only its own.
func withRelease[S any](c resource.Change, others []S, release S) []S {
	if engineName.In(c.New) == engine.Redis {
		return append(others, release)
	}
	return slices.Insert(others, 0, release)
}

func toLimits(wanted limits, send sender) step {
	return step{
		Name:  "setting " + usageLimits.Name,
		Shows: func(live api.ServerlessCache) bool { return limitsOf(live) == wanted },
		Send: func(ctx context.Context, live api.ServerlessCache) error {
			return send(ctx, live, func(r *request) { r.CacheUsageLimits = expandLimits(limitsOf(live), wanted) })
		},
	}
}

// toRelease leaves the major version as it is if that is "".
func toRelease(wantedEngine, wantedMajor string, send sender) step {
	return step{
		Name: "setting " + engineName.Name + " and " + majorVersion.Name,
		Shows: func(live api.ServerlessCache) bool {
			hasVersion := wantedMajor == "" || wantedMajor == majorOf(aws.StringValue(live.MajorEngineVersion))
			return hasVersion && engineOf(live) == wantedEngine
		},
		Send: func(ctx context.Context, live api.ServerlessCache) error {
			return send(ctx, live, func(r *request) {
				r.newer.MajorEngineVersion = cmp.Or(wantedMajor, majorOf(aws.StringValue(live.MajorEngineVersion)))
				if engineOf(live) != wantedEngine {
					r.newer.Engine = wantedEngine
				}
			})
		},
	}
}
