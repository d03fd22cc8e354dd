package serverless

import (
	"context"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func plan(ctx context.Context, p *resource.Plan) error {
	if err := api.PlanKey(ctx, p, kmsKey); err != nil {
		return err
	}
	planRelease(p)
	planLimits(p)
	keepLastDescription(p)
	checkRules(p)
	access.CheckEngineChange(ctx, p, engineName, userGroup, userGroup.In(p.New))
	keeper().Plan(p)
	p.Expect(backupTimeIsPicked, p.Changes(snapshotRetention) && !p.Old.Has(snapshotTime))
	api.PlanStatus(p)
	if !p.Creating() {
		p.Foresee(describe(p.Change, p.Old), append(settings().Judged(), usageLimits, engineName, majorVersion)...)
	}
	return nil
}

// keepLastDescription takes a description of spaces as left out. No call is known to remove one.
func keepLastDescription(p *resource.Plan) {
	if text, isNew := description.Wanted(p.Change); isNew && text == "" && !p.Creating() {
		p.Warn("description is blank, so the cache keeps the one that it has.")
		p.Keep(description)
	}
}

func checkRules(p *resource.Plan) {
	p.About(engineName, userGroup).Refuse(engineName.In(p.New) == engine.Memcached && p.New.Has(userGroup),
		`user_group_id cannot be set with engine "memcached", which has no users; remove it`)

	oddName := api.StandardName(MaxNameLength)(name.In(p.New))
	p.About(name).Warn(oddName != nil, "AWS may refuse the name: for other caches, %v.", oddName)

	isLong := utf8.RuneCountInString(description.In(p.New)) > api.MaxNameLength
	p.About(description).Warn(isLong, "description has more than %d characters, which AWS may refuse.", api.MaxNameLength)

	subnets := len(subnetIDs.In(p.New))
	p.About(subnetIDs).Warn(subnets == 1 || subnets > 3, "subnet_ids has %d subnets, and AWS is known to take only 2 or 3.", subnets)
}
