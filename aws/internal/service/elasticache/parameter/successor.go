package parameter

import (
	"context"
	"fmt"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// This file holds what a replacement checks before it deletes a parameter group.

const renameAdvice = "Give the group name_prefix in place of name, or a name that holds the family, " +
	"and lifecycle { create_before_destroy = true }"

func checkSuccessor(ctx context.Context, s *resource.Succession) {
	checkFamilyOfSuccessor(ctx, s)
	if !s.IsInPlan() {
		return
	}
	name := resource.ID.In(s.Old)
	s.NeedVacancy(resource.Vacancy{Refusal: fmt.Sprintf("this plan replaces its parameter group %q under the same name, "+
		"and AWS does not delete a group that a cache uses. %s", name, renameAdvice)})

	if regionMoves := s.Client.Region != s.OldClient.Region; regionMoves {
		return
	}
	switch users := usersInPlan(ctx, s, name); {
	case len(users) == 0:
	case s.KeepsID():
		s.Warn(true, "It is in use by %s, and AWS does not delete a group that a cache uses. %s.", users, renameAdvice)
	default:
		s.Warn(true, "It is in use by %s. With create_before_destroy on this group, a cache that refers to it moves over before it is deleted.", users)
	}
}

func checkFamilyOfSuccessor(ctx context.Context, s *resource.Succession) {
	family := groupFamily.In(s.New)
	if family == "" {
		return
	}
	listed, err := catalogues.Ask(ctx, s, family)
	switch {
	case api.IsInvalid(err):
		s.Refuse(true, "%s.", noSuchFamily(family))
	case err != nil:
		s.GoOnWithout("the family "+family, err)
	case s.New.Known(parameters):
		for _, refusal := range listed.refusals(family, toSet(family, nil, valuesOf(parameters.In(s.New)))) {
			s.Refuse(true, "%s", refusal)
		}
	}
}

func noSuchFamily(family string) string {
	return fmt.Sprintf("family %q is not one that AWS has in this region; name one %s", family, familyExamples)
}
