package access_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const teamGroup = "aws_elasticache_user_group.team"

func teamConfig(engine, userIDs string, lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_user_group" "team" {
		user_group_id = "Team"
		engine        = %q
		user_ids      = %s
		%s
	}
	`, engine, userIDs, strings.Join(lines, "\n"))
}

// staffConfig declares the users u0, u1 and so on.
func staffConfig(count int) string {
	return fmt.Sprintf(`resource "aws_elasticache_user" "staff" {
		count         = %d
		user_id       = "u${count.index}"
		user_name     = "u${count.index}"
		engine        = "redis"
		access_string = "on ~* +@all"
		authentication_mode { type = "iam" }
	}
	`, count)
}

func associationsConfig(count int) string {
	return fmt.Sprintf(`resource "aws_elasticache_user_group_association" "staff" {
		count         = %d
		user_group_id = aws_elasticache_user_group.team.user_group_id
		user_id       = aws_elasticache_user.staff[count.index].user_id
	}
	`, count)
}

const keepingOthers = "keep_other_users = true"

func wantTeam(t *testing.T, tf *acctest.Terraform, want string) {
	t.Helper()
	out, err := tf.ElastiCache().DescribeUserGroups(&sdk.DescribeUserGroupsInput{UserGroupId: aws.String("team")})
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(slices.Values(aws.StringValueSlice(out.UserGroups[0].UserIds))); strings.Join(got, " ") != want {
		t.Errorf("the group holds %v, want %s", got, want)
	}
}

func editTeamOutside(t *testing.T, tf *acctest.Terraform, input *sdk.ModifyUserGroupInput) {
	t.Helper()
	tf.SettleOutside(tf.ElastiCache().ModifyUserGroup(input.SetUserGroupId("team")))
}

func TestUserGroupFollowsItsUserIDs(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(staffConfig(3) + teamConfig("REDIS", `["Default", upper(aws_elasticache_user.staff[0].id)]`, `tags = { a = "b" }`))
		tf.Plan(staffConfig(3) + teamConfig("redis", `["default", "u0"]`, `tags = { a = "b" }`)).WantEmpty()

		config := staffConfig(3) + teamConfig("redis", `["default", aws_elasticache_user.staff[1].id]`)
		tf.Apply(config).WantWrites("ModifyUserGroup", "RemoveTagsFromResource")
		editTeamOutside(t, tf, &sdk.ModifyUserGroupInput{UserIdsToAdd: aws.StringSlice([]string{"u2"}), UserIdsToRemove: aws.StringSlice([]string{"u1"})})
		tf.Apply(config).WantWrites("ModifyUserGroup")
		wantTeam(t, tf, "default u1")
		tf.Destroy()
	})
}

func TestUserGroupDropsItsDefaultUserOnTheWayToValkey(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Plan(teamConfig("redis", "null"), acctest.Fails("user_ids", "default"))
		tf.Apply(staffConfig(1) + teamConfig("redis", `["default"]`))
		tf.Apply(staffConfig(1)+teamConfig("valkey", `["u0"]`)).WantAction(teamGroup, acctest.Update).WantWrites("ModifyUserGroup")
		tf.Apply(staffConfig(1) + teamConfig("valkey", "[]"))
		tf.Plan(staffConfig(1) + teamConfig("valkey", "null")).WantEmpty()
		wantTeam(t, tf, "")
	})
}

func TestUserDeletedWhileItsGroupChanges(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(staffConfig(3))
		tf.Apply(staffConfig(3) + teamConfig("redis", `["default", "u2"]`))
		tf.Apply(staffConfig(2) + teamConfig("redis", `["default", "u1"]`))
		wantTeam(t, tf, "default u1")
	})
}

func TestRenamedUserReturnsToItsGroupWithANewIDOrASecondApply(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		team := teamConfig("redis", `["default", aws_elasticache_user.app.id]`)
		tf.Apply(appUserConfig(withPasswordA) + team)
		renamed := appUserConfig(withPasswordA, `user_name = "App"`) + team
		tf.Apply(renamed, acctest.Replaces(appUser), acctest.Warns("out of its user groups"),
			acctest.Drifts("aws_elasticache_user_group.team", "user_ids"), acctest.StillPlans("aws_elasticache_user_group.team", "user_ids"))
		tf.Apply(renamed).WantWrites("ModifyUserGroup")
		wantTeam(t, tf, "app default")
		tf.Apply(appUserConfig(withPasswordA, `user_name = "next"`, `user_id = "next"`)+team, acctest.Replaces(appUser))
		wantTeam(t, tf, "default next")
	})
}

func TestDefaultUserIsSwappedInOneCall(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		locked := func(lines ...string) string {
			return appUserConfig(append(lines, withPasswordA, `user_name = "default"`)...) + teamConfig("redis", `[aws_elasticache_user.app.id]`)
		}
		tf.Apply(teamConfig("redis", `["default"]`))
		tf.Apply(locked()).WantWrites("CreateUser", "ModifyUserGroup")
		refused := tf.Apply(locked(`user_id = "next"`), acctest.Replaces(appUser),
			acctest.Warns(`default user of the user group "team"`), acctest.Fails("default user of team", "create_before_destroy"))
		refused.WantAtOnce()
		tf.ForceReplacing(appUser)
		tf.Plan(locked(), acctest.Fails(`replaces its default user "app" under the same id`, "new user_id"))
		tf.ForceReplacing()
		tf.Apply(locked(`user_id = "next"`, "lifecycle { create_before_destroy = true }"), acctest.Replaces(appUser))
		wantTeam(t, tf, "next")
	})
}

func TestTenAssociationsAtOnceShareTheGroupsTurns(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		base := staffConfig(10) + teamConfig("redis", `["default"]`, keepingOthers)
		tf.Apply(base)
		joined := tf.Apply(base + associationsConfig(10))
		wantTeam(t, tf, "default u0 u1 u2 u3 u4 u5 u6 u7 u8 u9")
		left := tf.Apply(base + associationsConfig(1))
		wantTeam(t, tf, "default u0")
		if took := max(joined.Elapsed, left.Elapsed); took > 4*acctest.Transition {
			t.Errorf("ten associations took %s", took)
		}
		tf.Destroy()
	})
}

func TestOneRefusedAssociationDoesNotFailTheOthers(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		base := staffConfig(3) + teamConfig("redis", `["default"]`, keepingOthers)
		tf.Apply(base)
		result := tf.Apply(base+associationsConfig(3)+`resource "aws_elasticache_user_group_association" "ghost" {
			user_group_id = "team"
			user_id       = "ghost"
		}`, acctest.Warns("AWS will refuse"), acctest.Fails("UserNotFound"))
		if len(result.Errors) != 1 || tf.Has("aws_elasticache_user_group_association.ghost") {
			t.Errorf("errors: %s\nstate: %v", result.Errors, tf.Addresses())
		}
		wantTeam(t, tf, "default u0 u1 u2")
	})
}

func TestUserIDsAndAssociationsCombineWithNoDiff(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := func(userIDs string) string {
			return staffConfig(4) + teamConfig("redis", userIDs, keepingOthers) + associationsConfig(2)
		}
		listed := config(`["default", aws_elasticache_user.staff[2].id]`)
		tf.Apply(listed)
		tf.State(teamGroup).Want("user_ids", []string{"default", "u2"})

		editTeamOutside(t, tf, &sdk.ModifyUserGroupInput{UserIdsToAdd: aws.StringSlice([]string{"u3"}), UserIdsToRemove: aws.StringSlice([]string{"u0", "u2"})})
		tf.Apply(listed).WantAction(teamGroup, acctest.Update).WantAction("aws_elasticache_user_group_association.staff[0]", acctest.Create)
		tf.Apply(config(`["default"]`))
		wantTeam(t, tf, "default u0 u1 u3")
	})
}

func TestSwitchingKeepOtherUsersRemovesOnlyWhatWasListed(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(staffConfig(2) + teamConfig("redis", `["default", aws_elasticache_user.staff[0].id]`))
		editTeamOutside(t, tf, &sdk.ModifyUserGroupInput{UserIdsToAdd: aws.StringSlice([]string{"u1"})})
		tf.Apply(staffConfig(2) + teamConfig("redis", `["default"]`, keepingOthers))
		wantTeam(t, tf, "default u1")
		tf.Apply(staffConfig(2)+teamConfig("redis", `["default"]`), acctest.Warns("remove u1 from the group"))
		wantTeam(t, tf, "default")
	})
}

func TestAssociationImportsByBothIDs(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		const address = "aws_elasticache_user_group_association.staff[0]"
		config := staffConfig(1) + teamConfig("valkey", "null", keepingOthers) + associationsConfig(1)
		tf.Apply(config)
		tf.Forget(address)
		tf.Apply(config, acctest.Fails("terraform import", "team,u0"))
		tf.Import(config, address, "team", acctest.Fails("USER_GROUP_ID,USER_ID"))
		tf.Import(config, address, "Team, U0@us-east-1")
		tf.Plan(config).WantEmpty()
	})
}

// teamCachesConfig attaches the user group to both kinds of cache.
func teamCachesConfig(nodeType, description string) string {
	return fmt.Sprintf(`resource "aws_elasticache_replication_group" "guarded" {
		replication_group_id       = "guarded"
		description                = "guarded"
		node_type                  = %q
		transit_encryption_enabled = true
		subnet_group_name          = "default"
		user_group_ids             = ["team"]
		apply_immediately          = true
	}
	resource "aws_elasticache_serverless_cache" "guarded" {
		name          = "guarded"
		engine        = "redis"
		description   = %q
		user_group_id = "team"
	}
	`, nodeType, description)
}

func TestUserGroupAndCachesChangeTogether(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		access := func(password, userIDs string) string {
			return appUserConfig(password) + staffConfig(1) + teamConfig("redis", userIDs, "depends_on = [aws_elasticache_user.staff]")
		}
		tf.Apply(access(withPasswordA, `["default", aws_elasticache_user.app.id]`))
		tf.Apply(access(withPasswordA, `["default", "app"]`) + teamCachesConfig("cache.t4g.small", "one"))
		// Nothing orders these four changes, and each makes the others' objects busy.
		tf.Apply(access(withPasswordB, `["default", "app", "u0"]`)+teamCachesConfig("cache.t4g.medium", "two"), acctest.MayWarnOfEdits())
		wantTeam(t, tf, "app default u0")
		wantLivePasswords(t, tf, passwordB)

		lookUp := teamCachesConfig("cache.t4g.medium", "two") + `data "aws_elasticache_user_group" "team" { user_group_id = "TEAM" }`
		tf.Apply(access(withPasswordA, `["default", "app", "u0"]`) + lookUp)
		tf.State("data."+teamGroup).Want("user_ids", []string{"app", "default", "u0"}).Want("engine", "redis").
			Want("replication_group_ids", []string{"guarded"}).Want("serverless_cache_names", []string{"guarded"})
	})
}

func TestUserGroupInUseSaysHowToChangeOrDeleteIt(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		caches := staffConfig(1) + teamCachesConfig("cache.t4g.small", "one")
		tf.Apply(teamConfig("redis", `["default"]`))
		tf.Apply(teamConfig("redis", `["default"]`) + caches)
		tf.Apply(teamConfig("valkey", `["u0"]`)+caches, acctest.Fails("make a new valkey group"))
		tf.State(teamGroup).Want("engine", "redis").Want("user_ids", []string{"default"})
		tf.Apply(caches, acctest.Fails("Detach it from guarded first"))
	})
}

func TestLostRepliesAboutUsersConverge(t *testing.T) {
	for _, action := range []string{"CreateUser", "ModifyUser", "DeleteUser", "CreateUserGroup", "ModifyUserGroup", "DeleteUserGroup"} {
		t.Run(action, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				loseReply := func() { tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: action, After: true}) }
				rest := staffConfig(1) + associationsConfig(1)
				loseReply()
				tf.Apply(appUserConfig(withPasswordA) + teamConfig("redis", `["default"]`, keepingOthers) + rest)
				tf.Sim.ClearFaults()
				loseReply()
				tf.Apply(appUserConfig(withPasswordB) + teamConfig("redis", `["default", aws_elasticache_user.app.id]`, keepingOthers) + rest)
				wantTeam(t, tf, "app default u0")
				wantLivePasswords(t, tf, passwordB)
				tf.Sim.ClearFaults()
				loseReply()
				tf.Destroy()
			})
		})
	}
}

func TestUsersAndGroupsAreReadPastOnePage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := staffConfig(105) + `resource "aws_elasticache_user_group" "each" {
			count         = 105
			user_group_id = "g${count.index}"
			engine        = "valkey"
		}
		resource "aws_elasticache_parameter_group" "each" {
			count  = 105
			family = "valkey8"
		}`
		tf.Apply(config)
		plan := tf.Plan(config).WantEmpty()
		for _, action := range []string{"DescribeUsers", "DescribeUserGroups", "DescribeCacheParameterGroups"} {
			paged := slices.ContainsFunc(plan.Calls, func(call simulator.Call) bool { return call.Action == action && call.Params.Has("Marker") })
			if made, _ := plan.CallsTo(action); made > 10 || !paged {
				t.Errorf("%s: %d calls, past one page: %t", action, made, paged)
			}
		}
	})
}

func TestAccUsersAndTheirGroup(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		config := func(engine, signIn string) string {
			return fmt.Sprintf(`resource "aws_elasticache_user" "default" {
				user_id       = "%[1]s-default"
				user_name     = "default"
				engine        = "redis"
				access_string = "off"
				passwords     = [%[4]q]
			}
			resource "aws_elasticache_user_group" "team" {
				user_group_id    = %[1]q
				engine           = %[2]q
				user_ids         = [aws_elasticache_user.default.id]
				keep_other_users = true
			}
			resource "aws_elasticache_user" "app" {
				user_id       = %[1]q
				user_name     = %[1]q
				engine        = "redis"
				access_string = "on ~app:* +@read"
				%[3]s
			}
			resource "aws_elasticache_user_group_association" "app" {
				user_group_id = aws_elasticache_user_group.team.id
				user_id       = aws_elasticache_user.app.id
			}`, cli.Name, engine, signIn, passwordC)
		}
		return []resource.TestStep{
			{Config: config("redis", withIAM), Check: resource.TestCheckResourceAttr(appUser, "access_string", "on ~app:* +@read")},
			{ResourceName: appUser, ImportState: true, ImportStateKind: resource.ImportBlockWithID},
			{Config: config("valkey", "authentication_mode {\ntype = \"password\"\n"+withPasswordB+"\n}")},
			{
				Config: config("valkey", withWriteOnly(1, passwordA, passwordB)),
				Check:  resource.TestCheckResourceAttr(appUser, "authentication_mode.0.password_count", "2"),
			},
		}
	})
}
