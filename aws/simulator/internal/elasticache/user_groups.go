package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

type userGroup struct {
	object
	engine string
	// users is the old set for as long as adding and removing are under way.
	users, adding, removing []*user
}

type userGroupIDInput struct {
	UserGroupID string `required:"true"`
}

func without(users []*user, gone ...*user) []*user {
	return slices.DeleteFunc(slices.Clone(users), func(u *user) bool { return slices.Contains(gone, u) })
}

func userIDs(users []*user) []string {
	ids := make([]string, len(users))
	for i, u := range users {
		ids[i] = u.id
	}
	slices.Sort(ids)
	return ids
}

// checkFit checks a user against the engine of a user group.
func (s *Service) checkFit(u *user, engine string) error {
	switch {
	case engine == valkey && u.authentication == noPassword:
		return badCombination("User %s has no password, which is not allowed in a user group with engine Valkey.", u.id)
	case engine == redis && u.engine == valkey && s.region.Holds(doubt.ValkeyUserRefused):
		return badCombination("User %s has engine Valkey, and cannot be in a user group with engine Redis.", u.id)
	}
	return nil
}

func (s *Service) findUsers(ids []string) ([]*user, error) {
	var users []*user
	for _, id := range ids {
		u, err := s.users.find(id)
		switch {
		case err != nil:
			return nil, err
		case u.status == deleting, !u.atRest() && s.region.Holds(doubt.BusyUserRefused):
			return nil, u.ready()
		case slices.Contains(users, u):
			return nil, badValue("User %s is listed more than once.", id)
		}
		users = append(users, u)
	}
	return users, nil
}

func (s *Service) checkMembership(engine string, users []*user) error {
	if err := oneOf("Engine", engine, redis, valkey); err != nil {
		return err
	}
	names := map[string]bool{}
	for _, u := range users {
		if names[u.name] {
			return api.Refuse("DuplicateUserName", "More than one user has the name %s.", u.name)
		}
		if err := s.checkFit(u, engine); err != nil {
			return err
		}
		names[u.name] = true
	}
	switch {
	case engine == redis && !names[defaultUser]:
		return api.Refuse("DefaultUserRequired", "User group needs to contain a user with the user name default.")
	case len(users) > s.account.quotas.UsersPerGroup:
		return api.Refuse("UserQuotaExceeded", "A user group cannot have more than %d users.", s.account.quotas.UsersPerGroup)
	}
	return nil
}

func (s *Service) trackUsers(g *userGroup) {
	var used []string
	for _, u := range slices.Concat(g.users, g.adding) {
		used = append(used, u.key())
	}
	s.usage.set(&g.object, used...)
}

// spreadUserChange keeps a user group and its replication groups busy, where they are not already.
func (s *Service) spreadUserChange(g *userGroup) {
	if g.atRest() {
		s.occupy(&g.object, modifying, s.transition(), nil)
	}
	for _, attached := range usersIn(s.groups, s.usage, &g.object) {
		if attached.atRest() {
			s.occupy(&attached.object, modifying, s.transition(), nil)
		}
	}
}

// checkAttach says whether a cache may take a user group.
func (s *Service) checkAttach(id string, r release, tlsMode string) error {
	g, err := s.userGroups.findReady(id)
	switch {
	case err != nil:
		return err
	case r.engine == memcached || !r.atLeast("6.0"):
		return badCombination("User groups need Redis 6.0 or later, or Valkey.")
	case tlsMode != required:
		return badCombination("User group based access control requires encryption-in-transit to be enabled on the replication group.")
	case !r.atLeast("7.0") && slices.ContainsFunc(g.users, func(u *user) bool { return u.authentication == withIAM }):
		return badCombination("IAM authentication needs engine version 7.0 or later.")
	}
	return s.checkUserGroupEngine(id, r.engine)
}

func (s *Service) checkUserGroupEngine(id, engine string) error {
	g, err := s.userGroups.find(id)
	if err == nil && g.engine == valkey && engine == redis {
		return badCombination("User group %s has engine Valkey, and cannot be used with engine Redis.", g.id)
	}
	return err
}

func (s *Service) createUserGroup(in *struct {
	userGroupIDInput
	tagged
	Engine  string `required:"true"`
	UserIDs []string
},
) (any, error) {
	engine := strings.ToLower(in.Engine)
	users, err := s.findUsers(in.UserIDs)
	if err := cmp.Or(s.userGroups.admit(in.UserGroupID, in.Tags), err, s.checkMembership(engine, users),
		s.userGroups.withinQuota(s.account.quotas.UserGroups, "UserGroupQuotaExceeded")); err != nil {
		return nil, err
	}
	g := &userGroup{object: s.newObject(userGroupKind, in.UserGroupID, in.Tags), engine: engine, users: users}
	s.userGroups.add(g)
	s.trackUsers(g)
	s.occupy(&g.object, creating, s.transition(), nil)
	return s.userGroupView(g), nil
}

func (s *Service) describeUserGroups(in *struct {
	paging
	UserGroupID string
},
) (any, error) {
	return s.userGroups.describe(in.UserGroupID, in.pager(), "UserGroups>member", s.userGroupView)
}

func (s *Service) modifyUserGroup(in *struct {
	userGroupIDInput
	Engine                        string
	UserIDsToAdd, UserIDsToRemove []string
},
) (any, error) {
	g, err := s.userGroups.findReady(in.UserGroupID)
	if err != nil {
		return nil, err
	}
	adding, err := s.findUsers(in.UserIDsToAdd)
	if err != nil {
		return nil, err
	}
	var removing []*user
	for _, id := range in.UserIDsToRemove {
		u, _ := s.users.find(id) // an unknown user is no member either
		if !slices.Contains(g.users, u) || slices.Contains(removing, u) || slices.Contains(adding, u) {
			return nil, badValue("User %s is not a member of the user group %s, or is listed more than once.", id, g.id)
		}
		removing = append(removing, u)
	}
	engine := cmp.Or(strings.ToLower(in.Engine), g.engine)
	switch {
	case len(without(adding, g.users...)) < len(adding):
		return nil, badCombination("A user to add is already a member of the user group %s.", g.id)
	case engine == g.engine && len(adding)+len(removing) == 0:
		err = s.refuseNoChange()
	case engine != g.engine:
		err = s.checkEngineChange(g, engine)
	}
	members := append(without(g.users, removing...), adding...)
	if err := cmp.Or(err, s.checkMembership(engine, members), s.checkPublicUsers(g, adding...)); err != nil {
		return nil, err
	}
	g.adding, g.removing = adding, removing
	s.trackUsers(g)
	s.occupy(&g.object, modifying, s.transition(), func() {
		g.engine, g.users, g.adding, g.removing = engine, append(without(g.users, removing...), g.adding...), nil, nil
		s.trackUsers(g)
	})
	s.spreadUserChange(g)
	return s.userGroupView(g), nil
}

// checkEngineChange says whether the caches that use a user group let it take another engine.
func (s *Service) checkEngineChange(g *userGroup, engine string) error {
	groups, serverless := usersIn(s.groups, s.usage, &g.object), usersIn(s.serverlessCaches, s.usage, &g.object)
	servesRedis := slices.ContainsFunc(groups, func(c *group) bool { return c.release.engine == redis }) ||
		slices.ContainsFunc(serverless, func(c *serverlessCache) bool { return c.release.engine == redis })
	switch {
	case engine == valkey && servesRedis, len(groups) > 0 && s.region.Holds(doubt.AttachedEngineFixed):
		return badValue("The engine of user group %s cannot be changed while it is associated with this cache.", g.id)
	}
	return nil
}

func (s *Service) deleteUserGroup(in *userGroupIDInput) (any, error) {
	g, err := s.userGroups.findReady(in.UserGroupID)
	if err != nil {
		return nil, err
	}
	if s.usage.inUse(g.key()) {
		return nil, g.refuse("is associated with a cache and cannot be deleted.")
	}
	s.occupy(&g.object, deleting, s.transition(), func() {
		s.userGroups.remove(g)
		s.usage.set(&g.object)
	})
	return s.userGroupView(g), nil
}

func (s *Service) userGroupView(g *userGroup) any {
	view := elements{
		{"UserGroupId", g.id}, {"Status", g.status}, {"Engine", g.engine}, {"UserIds>member", userIDs(g.users)},
		{"MinimumEngineVersion", minimumVersion(g.engine)}, {"ARN", g.arn},
		{"ReplicationGroups>member", s.usage.ofKind(g.key(), groupKind)}, {"ServerlessCaches>member", s.usage.ofKind(g.key(), serverlessKind)},
	}
	if len(g.adding)+len(g.removing) > 0 {
		view = append(view, element{"PendingChanges", elements{{"UserIdsToAdd>member", userIDs(g.adding)}, {"UserIdsToRemove>member", userIDs(g.removing)}}})
	}
	return view
}
