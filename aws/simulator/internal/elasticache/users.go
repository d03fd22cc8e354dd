package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const (
	defaultUser  = "default"
	noPassword   = "no-password"
	withPassword = "password"
	withIAM      = "iam"
)

type user struct {
	object
	name, engine, access, authentication string
	passwords                            []string
}

type userIDInput struct {
	UserID string `required:"true"`
}

type authenticationInput struct {
	Passwords          []string
	NoPasswordRequired bool
	AuthenticationMode *struct {
		Type      string
		Passwords []string
	}
}

func (in authenticationInput) given() bool {
	return len(in.Passwords) > 0 || in.NoPasswordRequired || in.AuthenticationMode != nil
}

func (in authenticationInput) applyTo(u *user) error {
	mode, passwords := withPassword, in.Passwords
	if in.NoPasswordRequired {
		mode = noPassword
	}
	if m := in.AuthenticationMode; m != nil {
		mode = strings.Replace(m.Type, "no-password-required", noPassword, 1)
		if err := oneOf("authentication type", cmp.Or(m.Type, "none"), withPassword, "no-password-required", withIAM); err != nil {
			return err
		}
		contradicts := in.NoPasswordRequired && mode != noPassword
		passwordsTwice := len(passwords) > 0 && len(m.Passwords) > 0
		if contradicts || passwordsTwice {
			return badCombination("AuthenticationMode cannot be used with Passwords or NoPasswordRequired.")
		}
		passwords = slices.Concat(passwords, m.Passwords)
	}
	switch {
	case (mode == withPassword) != (len(passwords) > 0):
		return badCombination("Password authentication needs passwords, and no other type takes any.")
	case len(passwords) > 2:
		return badValue("A user can have at most 2 passwords.")
	case slices.ContainsFunc(passwords, func(p string) bool { return len(p) < 16 || len(p) > 128 || strings.ContainsAny(p, `,"/@`) }):
		return badValue("Passwords must have 16 to 128 characters, and none of , \" / @")
	}
	u.authentication, u.passwords = mode, passwords
	return nil
}

func (u *user) check() error {
	switch {
	case u.authentication == withIAM && u.name != u.id:
		return badCombination("User Id and User name must be same for authentication type: iam")
	case u.authentication == noPassword && u.engine == valkey:
		return badCombination("No-password-required is not allowed for a user with engine Valkey")
	}
	return oneOf("Engine", u.engine, redis, valkey)
}

func (s *Service) createUser(in *struct {
	userIDInput
	authenticationInput
	tagged
	UserName, Engine, AccessString string `required:"true"`
},
) (any, error) {
	access, err := s.rewriteAccess(in.AccessString)
	u := &user{
		object: s.newObject(userKind, in.UserID, in.Tags),
		name:   in.UserName,
		engine: strings.ToLower(in.Engine),
		access: access,
	}
	withinQuota := s.users.withinQuota(s.account.quotas.Users, "UserQuotaExceeded")
	if err := cmp.Or(s.users.admit(in.UserID, in.Tags), withinQuota, err, in.applyTo(u), u.check()); err != nil {
		return nil, err
	}
	if strings.Contains(u.name, " ") && s.region.Holds(doubt.NamesStricter) {
		return nil, badValue("A user name cannot hold spaces.")
	}
	s.users.add(u)
	switch {
	case s.region.Holds(doubt.NewUserCreating):
		s.occupy(&u.object, creating, s.transition(), nil)
	case s.region.Holds(doubt.NewUserModifying):
		s.occupy(&u.object, modifying, s.transition(), nil)
	}
	return s.userView(u), nil
}

func (s *Service) describeUsers(in *struct {
	paging
	UserID, Engine string
	Filters        []struct {
		Name   string
		Values []string
	}
},
) (any, error) {
	return s.users.describe(in.UserID, in.pager(), "Users>member", func(u *user) any {
		for _, filter := range in.Filters {
			fields := map[string]string{"userid": u.id, "username": u.name}
			if !slices.Contains(filter.Values, fields[strings.ReplaceAll(strings.ToLower(filter.Name), "-", "")]) {
				return nil
			}
		}
		if !matches(in.Engine, u.engine) {
			return nil
		}
		return s.userView(u)
	})
}

func (s *Service) editableUser(id string) (*user, error) {
	u, err := s.users.find(id)
	switch {
	case err != nil:
		return nil, err
	case u.builtIn:
		return nil, badValue("The default user cannot be modified or deleted.")
	case !u.atRest():
		return nil, u.refuse("is %s. Only active users can be modified or deleted.", u.status)
	}
	return u, nil
}

func (s *Service) modifyUser(in *struct {
	userIDInput
	authenticationInput
	Engine, AccessString, AppendAccessString string
},
) (any, error) {
	u, err := s.editableUser(in.UserID)
	switch {
	case err != nil:
		return nil, err
	case in.AccessString != "" && in.AppendAccessString != "":
		return nil, badCombination("Specify only one of AccessString and AppendAccessString.")
	case in.AccessString+in.AppendAccessString+in.Engine == "" && !in.given():
		return nil, errNoModifications
	}
	next := *u
	next.engine = cmp.Or(strings.ToLower(in.Engine), u.engine)
	next.access, err = s.rewriteAccess(cmp.Or(in.AccessString, u.access) + " " + in.AppendAccessString)
	if err == nil && in.given() {
		err = in.applyTo(&next)
	}
	groups := usersIn(s.userGroups, s.usage, &u.object)
	for _, g := range groups {
		err = cmp.Or(err, s.checkFit(&next, g.engine), s.checkPublicUsers(g, &next))
	}
	if err := cmp.Or(err, next.check()); err != nil {
		return nil, err
	}
	u.access = next.access // unlike the rest, it is known to show at once
	s.occupy(&u.object, modifying, s.transition(), func() {
		u.engine, u.authentication, u.passwords = next.engine, next.authentication, next.passwords
	})
	for _, g := range groups {
		s.spreadUserChange(g)
	}
	return s.userView(u), nil
}

func (s *Service) deleteUser(in *userIDInput) (any, error) {
	u, err := s.editableUser(in.UserID)
	if err != nil {
		return nil, err
	}
	groups := usersIn(s.userGroups, s.usage, &u.object)
	for _, g := range groups {
		if u.name == defaultUser && g.engine == redis {
			return nil, api.Refuse("DefaultUserAssociatedToUserGroup", "User %s is the default user of the user group %s and cannot be deleted.", u.id, g.id)
		}
	}
	s.occupy(&u.object, deleting, s.transition(), func() {
		s.users.remove(u)
		for _, g := range usersIn(s.userGroups, s.usage, &u.object) {
			g.users, g.adding = without(g.users, u), without(g.adding, u)
			s.trackUsers(g)
		}
	})
	for _, g := range groups {
		s.spreadUserChange(g)
	}
	return s.userView(u), nil
}

func (s *Service) userView(u *user) any {
	authentication := elements{{"Type", u.authentication}}
	if u.authentication == withPassword {
		authentication = append(authentication, element{"PasswordCount", len(u.passwords)})
	}
	return elements{
		{"UserId", u.id}, {"UserName", u.name}, {"Status", u.status}, {"Engine", u.engine}, {"MinimumEngineVersion", minimumVersion(u.engine)},
		{"AccessString", u.access}, {"UserGroupIds>member", s.usage.of(u.key())}, {"Authentication", authentication}, {"ARN", u.arn},
	}
}

func minimumVersion(engine string) string {
	return map[string]string{redis: "6.0", valkey: "7.2"}[engine]
}
