package parameter

import (
	"context"
	"fmt"
	"maps"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// This file holds the parameters of a plan to what AWS says of them.

// checkCatalogue returns the family's catalogue, which it reads only for a plan that changes parameters.
func checkCatalogue(ctx context.Context, p *resource.Plan) catalogue {
	family := groupFamily.In(p.New)
	changes := p.Changes(parameters) && len(parameters.In(p.Config))+len(parameters.In(p.Old)) > 0
	if !changes || p.Replacing() || family == "" || !p.New.Known(resource.Region) {
		return nil
	}
	listed, err := catalogues.Ask(ctx, p, family)
	switch {
	case api.IsInvalid(err):
		p.About(groupFamily).Refuse(true, "%s", noSuchFamily(family))
	case err != nil:
		p.Warn("No parameter is checked against the family %s, so AWS may refuse one in the apply: %v.", family, err)
	}

	rule, wanted := p.About(parameters).EvenIfUnknown(parameters), Values{}
	for _, block := range parameters.In(p.Config) {
		if name := parameterName.In(block); name != "" && block.Known(parameterValue) {
			wanted[name] = parameterValue.In(block)
		} else if refusal := listed.refusalOfName(family, name); !valuesOf(parameters.In(p.Old)).has(name) {
			rule.Refuse(refusal != "", "%s", refusal)
		}
	}
	for _, refusal := range listed.refusals(family, toSet(family, valuesOf(parameters.In(p.Old)), wanted)) {
		rule.Refuse(true, "%s", refusal)
	}
	return listed
}

// toSet gives the values that are sent on the way from some to others.
func toSet(family string, from, to Values) Values {
	set := Values{}
	for _, call := range Plan(family, from, to) {
		if !call.Reset {
			maps.Copy(set, call.Values)
		}
	}
	return set
}

// checkClusterEnabled is about the one parameter that AWS does not change under a cache.
func checkClusterEnabled(ctx context.Context, p *resource.Plan) {
	name := resource.ID.In(p.Old)
	if p.Replacing() || p.Unknown(parameters) || Describe(name, p.Old).ClusterMode == Describe(name, p.New).ClusterMode {
		return
	}
	const advice = "Give the group a new name too, and lifecycle { create_before_destroy = true }, so that its caches move to a new one"
	p.NeedVacancy(parameters, resource.Vacancy{Refusal: fmt.Sprintf(
		"this plan changes cluster-enabled in its parameter group %q, which AWS refuses while a cache uses that. %s", name, advice)})
	users := usersInPlan(ctx, p, name)
	p.About(parameters).Warn(len(users) > 0, "AWS refuses to change the parameter cluster-enabled while the group is in use by %s. %s.", users, advice)
}
