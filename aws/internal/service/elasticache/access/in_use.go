package access

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file is about what AWS refuses while a user is in a group, or a group is on a cache.

const (
	defaultName = "default"
	swapAdvice  = "Give the user a new user_id and lifecycle { create_before_destroy = true }, so that the group swaps the two first"
)

// checkUserSuccessor is about the default user of a Redis group, which AWS does not delete.
func checkUserSuccessor(ctx context.Context, s *resource.Succession) {
	if !s.IsInPlan() || userName.In(s.Old) != defaultName {
		return
	}
	id := resource.ID.In(s.Old)
	s.NeedVacancy(resource.Vacancy{
		Refusal: fmt.Sprintf("this plan replaces its default user %q under the same id, and AWS does not delete that one. %s", id, swapAdvice),
	})
	holders, _ := resource.ReadOptional(ctx, func(ctx context.Context) ([]string, error) { return redisGroupsOf(ctx, s.OldClient, id) })
	const holds = "It is the default user of %s, and AWS does not delete it while it is."
	s.Warn(len(holders) > 0 && s.KeepsID(), holds+" %s.", sentence.Few(holders), swapAdvice)
	s.Warn(len(holders) > 0 && !s.KeepsID(), holds+" With create_before_destroy on this user, a group that refers to it swaps the two first.",
		sentence.Few(holders))
}

func redisGroupsOf(ctx context.Context, c *conn.Client, id string) (names []string, err error) {
	user, err := users.Get(ctx, c, id)
	if err != nil {
		return nil, err
	}
	all, err := groups.Many(ctx, c, aws.StringValueSlice(user.UserGroupIds))
	for _, group := range all {
		if resource.AnyCase(aws.StringValue(group.Engine)) == engine.Redis {
			names = append(names, api.NameOf(groups.Noun, aws.StringValue(group.UserGroupId)))
		}
	}
	return names, err
}

// checkDefaultUserStays is the group's side of checkUserSuccessor.
func checkDefaultUserStays(p *resource.Plan) error {
	if p.Replacing() || engineName.In(p.Old) != engine.Redis {
		return nil
	}
	for _, id := range userIDs.In(p.Old) {
		stays := p.Unknown(userIDs) || slices.Contains(userIDs.In(p.New), id)
		if vacancy := p.VacancyOf(userType, id); stays && vacancy.Refusal != "" {
			return errors.New(vacancy.Refusal)
		}
	}
	return nil
}

// CheckEngineChange refuses to take a live cache to Redis with a user group, named by an argument, that is for Valkey.
func CheckEngineChange(ctx context.Context, p *resource.Plan, cacheEngine *resource.String, argument resource.Argument, ids ...string) {
	if wanted, _ := cacheEngine.Wanted(p.Change); wanted != engine.Redis || p.Creating() || p.Replacing() {
		return
	}
	for _, id := range api.Except(ids, []string{""}) {
		group, _ := p.Look(ctx, GroupType, id)
		p.About(cacheEngine, argument).Refuse(engineName.In(group) == engine.Valkey,
			`%s names the user group %q, which is for Valkey only. To go to engine "redis", name a Redis user group too`, argument.Spec().Name, id)
	}
}

// restingCachesOf names the caches that have a group, and show no sign of letting go. One that cannot be read is left out.
func restingCachesOf(ctx context.Context, c *conn.Client, group *sdk.UserGroup) []string {
	id := aws.StringValue(group.UserGroupId)
	serverless, _ := api.ServerlessCaches.Many(ctx, c, aws.StringValueSlice(group.ServerlessCaches))
	names := api.RestingServerless(serverless, func(cache api.ServerlessCache) bool { return aws.StringValue(cache.UserGroupId) == id })
	caches, _ := api.Groups.Many(ctx, c, aws.StringValueSlice(group.ReplicationGroups))
	for _, cache := range caches {
		if api.Groups.Status(cache) == api.StatusAvailable && slices.Contains(aws.StringValueSlice(cache.UserGroupIds), id) {
			names = append(names, api.NameOf(api.Groups.Noun, aws.StringValue(cache.ReplicationGroupId)))
		}
	}
	return names
}
