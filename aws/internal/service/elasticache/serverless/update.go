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

func update(ctx context.Context, d *resource.Data) error {
	var steps []converge.Step[api.ServerlessCache]
	for _, m := range modificationsFor(d.Change) {
		steps = append(steps, m.step(d))
	}
	if len(steps) == 0 {
		return nil
	}
	_, err := api.WatchStatus(d.Client, api.ServerlessCaches, d.ID()).Apply(ctx, steps...)
	return err
}

// modification is what one call changes: AWS refuses two things in a request.
type modification struct {
	// of names its arguments.
	of    string
	shows func(live api.ServerlessCache) bool
	fill  func(r *request, live api.ServerlessCache)
}

func (m modification) step(d *resource.Data) converge.Step[api.ServerlessCache] {
	return converge.Step[api.ServerlessCache]{
		Name:  "changing " + m.of,
		Shows: m.shows,
		Send: func(ctx context.Context, live api.ServerlessCache) error {
			var r request
			r.ServerlessCacheName = aws.String(d.ID())
			m.fill(&r, live)
			_, err := d.Client.ElastiCache().ModifyServerlessCacheWithContext(ctx, &r.ModifyServerlessCacheInput, r.newer.Send)
			return err
		},
	}
}

// modificationsFor returns those of an update, in order.
func modificationsFor(c resource.Change) []modification {
	var all []modification
	for _, wanted := range settings().Wanted(c).Each() {
		all = append(all, modification{
			of:    wanted.String(),
			shows: func(live api.ServerlessCache) bool { return wanted.Unmet(live).None() },
			fill:  func(r *request, _ api.ServerlessCache) { wanted.Fill(r) },
		})
	}
	if c.Changes(usageLimits) {
		all = append(all, toLimits(limitsIn(c.New)))
	}
	if !c.Changes(engineName, majorVersion) {
		return all
	}
	// A Valkey cache takes a user group of either engine, and a Redis cache only its own.
	release := toRelease(engineName.In(c.New), majorVersion.In(c.New))
	if engineName.In(c.New) == engine.Redis {
		return append(all, release)
	}
	return slices.Insert(all, 0, release)
}

func toLimits(wanted limits) modification {
	return modification{
		of:    usageLimits.Name,
		shows: func(live api.ServerlessCache) bool { return limitsOf(live) == wanted },
		fill:  func(r *request, live api.ServerlessCache) { r.CacheUsageLimits = expandLimits(limitsOf(live), wanted) },
	}
}

// toRelease leaves the major version as it is if that is "".
func toRelease(wantedEngine, wantedMajor string) modification {
	return modification{
		of: engineName.Name + " and " + majorVersion.Name,
		shows: func(live api.ServerlessCache) bool {
			hasVersion := wantedMajor == "" || wantedMajor == majorOf(aws.StringValue(live.MajorEngineVersion))
			return hasVersion && engineOf(live) == wantedEngine
		},
		fill: func(r *request, live api.ServerlessCache) {
			r.newer.MajorEngineVersion = cmp.Or(wantedMajor, majorOf(aws.StringValue(live.MajorEngineVersion)))
			if engineOf(live) != wantedEngine {
				r.newer.Engine = wantedEngine
			}
		},
	}
}
