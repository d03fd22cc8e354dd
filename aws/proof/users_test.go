package proof_test

import (
	"fmt"
	"strings"
)

const userType, userGroupType = "aws_elasticache_user", "aws_elasticache_user_group"

// team is a design of four users and their group. The first two are both named default, so the group holds one at most.
type team struct {
	users  [4]user
	engine string
	tags   int
	// attached puts the group on a serverless cache, to which each change then spreads.
	attached bool
}

type user struct {
	declared, member bool
	renamed          bool
	engine           string
	access           string
	// signIn is "none", "iam" or passwords.
	signIn string
	// inBlock writes the way to sign in as an authentication_mode block.
	inBlock bool
	tags    int
}

// accessStrings maps what is configured to what AWS makes of it.
var accessStrings = map[string]string{"on ~* +@all": "on ~* +@all", "on ~app:* +@read": "on ~app:* -@all +@read", "off ~* +@all": "off ~* +@all"}

func plainTeam() team {
	t := team{engine: "redis"}
	for i := range t.users {
		t.users[i] = user{declared: i < 3, member: i%2 == 0, engine: "redis", access: "on ~* +@all", signIn: firstSecret}
	}
	return t
}

func userID(i int) string { return fmt.Sprintf("user%d", i) }

func (u user) name(i int) string {
	switch {
	case i < 2:
		return "default"
	case u.renamed:
		return "Renamed" + userID(i)
	}
	return userID(i)
}

func (u user) resource(i int) resource {
	a := arguments{"user_id": userID(i), "user_name": u.name(i), "engine": u.engine, "access_string": u.access, "tags": tagSets[u.tags]}
	switch {
	case u.signIn == "iam":
		a["authentication_mode"] = blocks{{"type": "iam"}}
	case u.signIn == "none" && u.inBlock:
		a["authentication_mode"] = blocks{{"type": "no-password-required"}}
	case u.signIn == "none":
		a["no_password_required"] = true
	case u.inBlock:
		a["authentication_mode"] = blocks{{"type": "password", "passwords": strings.Fields(u.signIn)}}
	default:
		a["passwords"] = strings.Fields(u.signIn)
	}
	return resource{userType, userID(i), a}
}

func (t team) resources() []resource {
	var resources []resource
	var members []reference
	for i, u := range t.users {
		if u.declared {
			resources = append(resources, u.resource(i))
		}
		if u.declared && u.member {
			members = append(members, reference{userType, userID(i)})
		}
	}
	resources = append(resources, resource{userGroupType, "team", arguments{
		"user_group_id": "team",
		"engine":        t.engine,
		"user_ids":      members,
		"tags":          tagSets[t.tags],
	}})
	if t.attached {
		resources = append(resources, resource{serverlessType, "attached", arguments{
			"name":          "attached",
			"engine":        "valkey",
			"user_group_id": reference{userGroupType, "team"},
		}})
	}
	return resources
}

func (t team) mutations() []mutation {
	swapped := t
	swapped.users[0].member, swapped.users[1].member = t.users[1].member, t.users[0].member
	mutations := []mutation{
		{"swap the default user", 6, []design{swapped}},
		vary(t, "group engine", 6, func(t *team) *string { return &t.engine }, "redis", "valkey"),
		vary(t, "group tags", 4, func(t *team) *int { return &t.tags }, 0, 1, 2),
		vary(t, "attached", 4, func(t *team) *bool { return &t.attached }, false, true),
	}
	for i := range t.users {
		id := userID(i) + " "
		mutations = append(mutations,
			vary(t, id+"declared", 3, func(t *team) *bool { return &t.users[i].declared }, false, true),
			vary(t, id+"member", 3, func(t *team) *bool { return &t.users[i].member }, false, true),
			vary(t, id+"name", 1, func(t *team) *bool { return &t.users[i].renamed }, false, true),
			vary(t, id+"engine", 2, func(t *team) *string { return &t.users[i].engine }, "redis", "valkey"),
			vary(t, id+"access", 2, func(t *team) *string { return &t.users[i].access }, "on ~* +@all", "on ~app:* +@read", "off ~* +@all"),
			vary(t, id+"sign-in", 3, func(t *team) *string { return &t.users[i].signIn },
				"none", "iam", firstSecret, secondSecret, firstSecret+" "+secondSecret, "short"),
			vary(t, id+"spelling", 1, func(t *team) *bool { return &t.users[i].inBlock }, false, true),
			vary(t, id+"tags", 1, func(t *team) *int { return &t.users[i].tags }, 0, 1, 2),
		)
	}
	return mutations
}

func (t team) flaw() flaw {
	switch first, second := t.users[0], t.users[1]; {
	case !first.declared || !second.declared:
		return flaw{reason: "Terraform would delete a default user before it takes it out of the group"}
	case first.member && second.member, t.engine == "redis" && !first.member && !second.member:
		return flaw{reason: "a Redis group holds exactly one user named default"}
	}
	for i, u := range t.users {
		switch {
		case u.signIn == "short" && u.declared:
			return flaw{"a password has 16 characters or more", "password"}
		case u.signIn == "short", u.signIn == "iam" && u.name(i) != userID(i), u.signIn == "none" && u.engine == "valkey":
			return flaw{reason: "the user cannot sign in that way"}
		case u.member && !u.fits(t.engine):
			return flaw{reason: "the group cannot hold the user"}
		}
	}
	return flaw{}
}

func (u user) fits(groupEngine string) bool {
	if groupEngine == "valkey" {
		return u.signIn != "none"
	}
	return u.engine == "redis"
}

func (t team) after(earlier design, live map[string]facts) move {
	was := earlier.(team)
	// An attached group keeps its engine.
	m := move{impossible: was.attached && t.engine != was.engine}
	for i, u := range t.users {
		old, address := was.users[i], userType+"."+userID(i)
		if _, exists := live[address]; exists && u.declared && u.name(i) != old.name(i) {
			m.replaces = append(m.replaces, address)
			// Deleting a user takes it out of its group, where Terraform then sees nothing to change.
			if old.member && u.member {
				m.impossible = true
			}
		}
		// Terraform changes users before their group, so each must fit the group as it was.
		if old.declared && old.member && !u.fits(was.engine) {
			m.impossible = true
		}
	}
	return m
}
