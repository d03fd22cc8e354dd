package parameter

import (
	"cmp"
	"context"
	"regexp"

	"terraform-provider-elasticache/aws/internal/resource"
)

// familiarFamily ages, so it may only cause a warning.
var familiarFamily = regexp.MustCompile(`^(memcached1\.[4-6]|redis(2\.[68]|3\.2|4\.0|5\.0|6\.x|7)|valkey[7-9])$`)

func planGroup(ctx context.Context, p *resource.Plan) error {
	planName(p)
	planFamily(p)
	if err := planParameters(ctx, p); err != nil {
		return err
	}
	listed := checkCatalogue(ctx, p)
	if !p.Creating() {
		checkClusterEnabled(ctx, p)
		p.Foresee(describe(p.Change, valuesOf(parameters.In(p.Old)), listed), parameters)
	}
	return nil
}

func planName(p *resource.Plan) {
	naming.Plan(p)
	name := cmp.Or(naming.Name.In(p.Config), naming.Prefix.In(p.Config))
	p.About(naming.Name, naming.Prefix).Refuse(p.Creating() && isDefault(name),
		"name %q is kept for AWS's own groups, which cannot be created. "+
			"Choose another, or read the group with the data source aws_elasticache_parameter_group", name)
}

func planFamily(p *resource.Plan) {
	family := groupFamily.In(p.New)
	p.About(groupFamily).Warn(!familiarFamily.MatchString(family),
		"family %q is not one that this provider knows, %s. AWS may refuse it.", family, familyExamples)
}

func planParameters(ctx context.Context, p *resource.Plan) error {
	if p.Unknown(parameters) {
		if !p.Creating() {
			p.MarkUnknown(parameters) // the final plan may keep the spelling that state has for those that are known
		}
		return nil
	}
	listed := parameters.In(p.New)
	wanted := valuesOf(listed)
	for _, block := range listed {
		p.About(parameters).Refuse(!wanted.holdsBlock(block), "parameter %s is given twice, with different values", parameterName.In(block))
	}
	err := wanted.Check()
	p.About(parameters).Refuse(err != nil, "%v", err)

	if p.Creating() || p.Replacing() || !p.Changes(parameters) || p.Edited(parameters) {
		return nil
	}
	return keepIfOnlyDefaultsAreAdded(ctx, p)
}

// keepIfOnlyDefaultsAreAdded follows an import, which cannot tell which defaults the configuration spells out.
func keepIfOnlyDefaultsAreAdded(ctx context.Context, p *resource.Plan) error {
	listed := parameters.In(p.New)
	wanted := valuesOf(listed)
	if !wanted.Includes(valuesOf(parameters.In(p.Old))) {
		return nil
	}
	c, err := p.Client()
	if err != nil {
		return err
	}
	live, err := readParameters(ctx, c, resource.ID.In(p.Old), groupFamily.In(p.Old), wanted)
	if err != nil {
		return err
	}
	if live.holdsBlocks(listed) && wanted.Includes(live) {
		p.Keep(parameters)
	}
	return nil
}
