package elasticache

import "slices"

const public = "public"

var errPublicNeedsIAM = badCombination("A public serverless cache needs a user group of users with IAM authentication.")

func allUseIAM(users []*user) bool {
	return !slices.ContainsFunc(users, func(u *user) bool { return u.authentication != withIAM })
}

// checkPublicAccess says whether a cache may have a user group, or none when the id is "".
func (s *Service) checkPublicAccess(c *serverlessCache, userGroupID string) error {
	if c.connectionType != public {
		return nil
	}
	if g, err := s.userGroups.find(userGroupID); err != nil || !allUseIAM(g.users) {
		return errPublicNeedsIAM
	}
	return nil
}

// checkPublicUsers says whether the caches of a user group let it hold some users.
func (s *Service) checkPublicUsers(g *userGroup, users ...*user) error {
	for _, c := range usersIn(s.serverlessCaches, s.usage, &g.object) {
		if c.connectionType == public && !allUseIAM(users) {
			return errPublicNeedsIAM
		}
	}
	return nil
}
