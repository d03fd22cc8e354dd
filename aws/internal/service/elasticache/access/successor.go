package access

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file holds what a replacement checks of users and user groups before it deletes anything.

// The names of the resources.
const (
	userType  = "aws_elasticache_user"
	GroupType = "aws_elasticache_user_group"
)

// sinceIAM is the version from which users can sign in through IAM.
const sinceIAM = "7.0"

// CheckFit refuses a user group, named by an argument of a new cache, that a release cannot have.
func CheckFit(ctx context.Context, s *resource.Succession, argument resource.Argument, release engine.Release) {
	for _, group := range s.Named(ctx, argument) {
		names := fmt.Sprintf("%s names the user group %q", argument.Spec().Name, resource.ID.In(group))
		s.Refuse(engineName.In(group) == engine.Valkey && release.Engine == engine.Redis, "%s, which is for Valkey only.", names)
		if !release.Version.Below(sinceIAM) {
			continue
		}
		for _, id := range userIDs.In(group) {
			user, _ := s.Peek(ctx, userType, id)
			s.Refuse(modeKind.In(resource.First(mode.In(user))) == byIAM,
				"%s, whose user %q signs in through IAM. That needs engine_version %s or later.", names, id, sinceIAM)
		}
	}
}

func checkGroupSuccessor(ctx context.Context, s *resource.Succession) {
	members := s.Named(ctx, userIDs)
	checkMembers(s, engineName.In(s.New), members)
	allAreKnown := s.New.Known(userIDs) && len(members) == len(userIDs.In(s.New))
	mayBeDefault := func(user resource.Values) bool { return !user.Known(userName) || userName.In(user) == defaultName }
	s.Refuse(allAreKnown && engineName.In(s.New) == engine.Redis && !slices.ContainsFunc(members, mayBeDefault),
		`user_ids of a Redis user group must hold a user whose name is default, such as the built-in "default".`)
}

func checkGroupUpdate(ctx context.Context, s *resource.Succession) {
	if s.Changes(userIDs, engineName) {
		checkGroupSuccessor(ctx, s)
	}
}

func checkAssociationSuccessor(ctx context.Context, s *resource.Succession) {
	checkMembers(s, engineName.In(resource.First(s.Named(ctx, associatedGroup))), s.Named(ctx, associatedUser))
}

func checkMembers(s *resource.Succession, groupEngine string, members []resource.Values) {
	holders := map[string]string{}
	for _, user := range members {
		id, name := resource.ID.In(user), userName.In(user)
		s.Refuse(name != "" && holders[name] != "", "The users %q and %q both have the name %s, and cannot share a user group.", holders[name], id, name)
		holders[name] = id

		kind := modeKind.In(resource.First(mode.In(user)))
		needsNothing := kind == byNothing || kind == byNothingInRequests || noPassword.In(user)
		s.Refuse(groupEngine == engine.Valkey && needsNothing, "The user %q needs no password, and so cannot be in a Valkey user group.", id)
		s.Warn(groupEngine == engine.Redis && engineName.In(user) == engine.Valkey,
			"The user %q has the engine valkey, and AWS may refuse it in a Redis user group.", id)
	}
}
