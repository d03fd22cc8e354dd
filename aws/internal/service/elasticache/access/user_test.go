package access_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	appUser = "aws_elasticache_user.app"

	passwordA, passwordB, passwordC = "password-aaaaaaaaaa", "password-bbbbbbbbbb", "password-cccccccccc"

	withPasswordA = `passwords = ["` + passwordA + `"]`
	withPasswordB = `passwords = ["` + passwordB + `"]`
	withIAM       = `authentication_mode { type = "iam" }`
)

// appUserConfig fills in the required arguments that the lines leave out.
func appUserConfig(lines ...string) string {
	for _, line := range []string{`user_id = "app"`, `user_name = "app"`, `engine = "redis"`, `access_string = "on ~* +@all"`} {
		name, _, _ := strings.Cut(line, "=")
		if !slices.ContainsFunc(lines, func(given string) bool { return strings.HasPrefix(given, name) }) {
			lines = append(lines, line)
		}
	}
	return "resource \"aws_elasticache_user\" \"app\" {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func withWriteOnly(version int, first, second string) string {
	return fmt.Sprintf("passwords_wo = %q\nsecond_password_wo = %q\npasswords_wo_version = %d", first, second, version)
}

func wantLivePasswords(t *testing.T, tf *acctest.Terraform, want ...string) {
	t.Helper()
	hidden, _ := tf.Sim.Region(acctest.Region).Inspect("user", "app")
	if got := slices.Sorted(slices.Values(hidden.Secrets)); !slices.Equal(got, want) {
		t.Errorf("the user's passwords are %v, want %v", got, want)
	}
}

func TestUserMovesBetweenAnyTwoWaysToSignIn(t *testing.T) {
	ways := map[string]struct {
		lines, kind string
		passwords   []string
	}{
		"open":          {"no_password_required = true", "no-password", nil},
		"open in block": {`authentication_mode { type = "no-password-required" }`, "no-password", nil},
		"iam":           {withIAM, "iam", nil},
		"one":           {withPasswordA, "password", []string{passwordA}},
		"two":           {fmt.Sprintf("passwords = [%q, %q]", passwordA, passwordB), "password", []string{passwordA, passwordB}},
		"block":         {"authentication_mode {\ntype = \"Password\"\n" + withPasswordB + "\n}", "password", []string{passwordB}},
		"write-only":    {withWriteOnly(1, passwordC, ""), "password", []string{passwordC}},
		"unknown":       {`passwords = [unknown("` + passwordC + `")]`, "password", []string{passwordC}},
		"unknown block": {"authentication_mode {\ntype = unknown(\"password\")\npasswords = unknown([\"" + passwordA + "\"])\n}",
			"password", []string{passwordA}},
		"unknown write-only": {
			"passwords_wo = unknown(\"" + passwordB + "\")\npasswords_wo_version = 2", "password", []string{passwordB},
		},
		"module": {"passwords = []\nno_password_required = null\npasswords_wo = \"\"\n" + withIAM, "iam", nil},
	}
	for fromName, from := range ways {
		for toName, to := range ways {
			t.Run(fromName+" to "+toName, func(t *testing.T) {
				acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
					tf.Apply(appUserConfig(from.lines))
					if fromName == toName {
						tf.Apply(appUserConfig(to.lines)).WantWrites()
					} else {
						tf.Apply(appUserConfig(to.lines))
					}
					wantLivePasswords(t, tf, to.passwords...)
					state := tf.State(appUser).Want("authentication_mode.0.password_count", len(to.passwords))
					if got := state.String("authentication_mode.0.type"); !strings.HasPrefix(strings.ToLower(got), to.kind) {
						t.Errorf("the type is %s, want %s", got, to.kind)
					}
				})
			})
		}
	}
}

func TestUserRotatesWriteOnlyPasswordsWithNoGap(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withWriteOnly(1, passwordA, "")))
		tf.Plan(appUserConfig(withWriteOnly(1, passwordC, ""))).WantEmpty()
		tf.Apply(appUserConfig(withWriteOnly(1, passwordC, ""), `access_string = "on ~a +get"`))
		wantLivePasswords(t, tf, passwordA)

		tf.Apply(appUserConfig(withWriteOnly(2, passwordA, passwordB))).WantWrites("ModifyUser")
		wantLivePasswords(t, tf, passwordA, passwordB)
		tf.Apply(appUserConfig(withWriteOnly(3, passwordB, ""))).WantWrites("ModifyUser")
		wantLivePasswords(t, tf, passwordB)
		tf.Destroy()
	})
}

func TestUserMovesToValkeyAndBackInPlace(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig("no_password_required = true"))
		tf.Apply(appUserConfig(`engine = "valkey"`, withPasswordA)).WantAction(appUser, acctest.Update).WantWrites("ModifyUser")
		tf.Apply(appUserConfig(withPasswordA)).WantWrites("ModifyUser")
	})
}

func TestUserSpellingPlansNothing(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(`user_id = "App"`, `engine = "REDIS"`, withIAM))
		tf.State(appUser).Want("id", "app")
		tf.Plan(appUserConfig(`authentication_mode { type = "IAM" }`, `access_string = "ON allkeys\r\n+@all\n"`)).WantEmpty()
	})
}

func TestUserPasswordsMoveIntoTheBlockWithNoWrite(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withPasswordA))
		tf.Apply(appUserConfig("authentication_mode {\ntype = \"password\"\n" + withPasswordA + "\n}")).WantWrites()
		tf.Apply(appUserConfig(), acctest.Warns("stay valid")).WantWrites()
		wantLivePasswords(t, tf, passwordA)
	})
}

func TestRewrittenAccessStringHasNoDiffButAnOutsideChangeShows(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := appUserConfig(withIAM, `access_string = "on ~app:* +@read"`)
		tf.Apply(config)
		tf.State(appUser).Want("access_string", "on ~app:* +@read").Want("access_string_actual", "on ~app:* -@all +@read")

		tf.SettleOutside(tf.ElastiCache().ModifyUser(&sdk.ModifyUserInput{UserId: aws.String("app"), AppendAccessString: aws.String("+@write")}))
		tf.Apply(config).WantWrites("ModifyUser").Planned(appUser).Want("access_string_actual", acctest.Unknown)
		tf.State(appUser).Want("access_string_actual", "on ~app:* -@all +@read")
	})
}

func TestRewriteThatOnlyAWSKnowsHasNoDiff(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		// As if AWS dropped +get, knowing that @read holds it.
		next := tf.Transport
		tf.Transport = replyEditor{next, strings.NewReplacer("+@read +get", "+@read")}
		tf.Apply(appUserConfig(withIAM, `access_string = "on ~* +@read +get"`), acctest.ImportDiffers(appUser, "access_string"))
		tf.State(appUser).Want("access_string_actual", "on ~* -@all +@read")
		tf.Apply(appUserConfig(withIAM, `access_string = "on ~* +@read"`))
		tf.Apply(appUserConfig(withIAM, `access_string = "on ~* +@read +get"`), acctest.ImportDiffers(appUser, "access_string"))
	})
}

type replyEditor struct {
	next  http.RoundTripper
	edits *strings.Replacer
}

func (e replyEditor) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := e.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	response.Body = io.NopCloser(strings.NewReader(e.edits.Replace(string(body))))
	return response, err
}

func TestRejectedPasswordLeavesTheOldOneInState(t *testing.T) {
	for name, c := range map[string]struct {
		before, after, path string
		old                 any
	}{
		"stored":     {withPasswordA, withPasswordB, "passwords", []string{passwordA}},
		"write-only": {withWriteOnly(1, passwordA, ""), withWriteOnly(2, passwordB, ""), "passwords_wo_version", 1},
		"block": {
			"authentication_mode {\ntype = \"password\"\n" + withPasswordA + "\n}", "authentication_mode {\ntype = \"password\"\n" + withPasswordB + "\n}",
			"authentication_mode.0.passwords", []string{passwordA},
		},
	} {
		t.Run(name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(appUserConfig(c.before))
				tf.Sim.Inject(simulator.Fault{Action: "ModifyUser", Message: passwordB + " is too weak"})
				if tf.Apply(appUserConfig(c.after), acctest.Fails("too weak")).Errors.Contain(passwordB) {
					t.Error("the error shows the password")
				}
				tf.State(appUser).Want(c.path, c.old)
				tf.Apply(appUserConfig(c.after)).WantWrites("ModifyUser")
				wantLivePasswords(t, tf, passwordB)
			})
		})
	}
}

func TestAcceptedPasswordIsInStateAfterATimeOut(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withPasswordA))
		both := fmt.Sprintf("passwords = [%q, %q]", passwordB, passwordC)
		tf.Apply(appUserConfig(both, `timeouts { update = "5s" }`), acctest.Fails("timed out", "modifying"))
		tf.State(appUser).Want("passwords", []string{passwordB, passwordC})
		tf.Apply(appUserConfig(both)).WantWrites()
	})
}

func TestPasswordIsSentAgainAfterCtrlCAndARevert(t *testing.T) {
	inBlock := func(line string) string { return "authentication_mode {\ntype = \"password\"\n" + line + "\n}" }
	edits := map[string]struct{ before, after string }{
		"stored":                 {withPasswordA, withPasswordB},
		"block":                  {inBlock(withPasswordA), inBlock(withPasswordB)},
		"write-only":             {withWriteOnly(1, passwordA, ""), withWriteOnly(2, passwordB, "")},
		"write-only, no version": {`passwords_wo = "` + passwordA + `"`, withPasswordB},
	}
	// Each follows a call that AWS took.
	aftermaths := map[string]func(*acctest.Terraform){
		"the user is seen at work": func(*acctest.Terraform) {},
		"it has finished already":  func(tf *acctest.Terraform) { tf.Sim.Settle() },
		"reads fail": func(tf *acctest.Terraform) {
			tf.Sim.Inject(simulator.Fault{Action: "DescribeUsers", Count: simulator.Forever})
		},
	}
	for editName, edit := range edits {
		for name, aftermath := range aftermaths {
			t.Run(editName+"/"+name, func(t *testing.T) {
				acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
					tf.Apply(appUserConfig(edit.before))
					direct := tf.Transport
					tf.Transport = interrupter{direct, tf, aftermath}
					tf.Apply(appUserConfig(edit.after), acctest.Fails("changing the user"), acctest.MayWarn("never returns passwords"))
					tf.Transport = direct
					tf.Sim.ClearFaults()
					tf.Sim.Settle()
					wantLivePasswords(t, tf, passwordB)

					tf.Apply(appUserConfig(edit.before), acctest.MayWarn("may have taken new passwords")).WantWrites("ModifyUser")
					wantLivePasswords(t, tf, passwordA)
				})
			})
		}
	}
}

// interrupter presses Ctrl-C while the reply to a change is on its way.
type interrupter struct {
	next      http.RoundTripper
	tf        *acctest.Terraform
	aftermath func(*acctest.Terraform)
}

func (i interrupter) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := i.next.RoundTrip(request)
	if calls := i.tf.Sim.Calls(); err != nil || calls[len(calls)-1].Action != "ModifyUser" {
		return response, err
	}
	defer response.Body.Close()
	i.aftermath(i.tf)
	i.tf.Interrupt()
	<-request.Context().Done()
	return nil, request.Context().Err()
}

func TestUserThatLostItsPasswordsOutsideStillPlans(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		config := appUserConfig(withPasswordA, `authentication_mode { type = "password" }`, "lifecycle { ignore_changes = [passwords] }")
		tf.Apply(config)
		tf.SettleOutside(tf.ElastiCache().ModifyUser(&sdk.ModifyUserInput{UserId: aws.String("app"), NoPasswordRequired: aws.Bool(true)}))
		tf.Plan(config, acctest.Warns("outside Terraform", "no-password")).WantEmpty()
	})
}

func TestBuiltInUserPlansNothingAndIsOnlyForgotten(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		builtIn := []string{`user_id = "default"`, `user_name = "default"`, `authentication_mode { type = "no-password-required" }`}
		tf.Import(appUserConfig(builtIn...), appUser, "default")
		tf.Apply(appUserConfig(builtIn...)).WantEmpty()
		tf.Plan(appUserConfig(append(builtIn, `access_string = "off"`)...), acctest.Warns("access_string has no effect")).WantEmpty()
		tf.Destroy(acctest.Warns("only forgets", "AWS provides it")).WantWrites()
	})
}

func TestImportedUserWithAPasswordPlansOneExplainedUpdate(t *testing.T) {
	for _, lines := range []string{withPasswordB, withWriteOnly(1, passwordB, "")} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(appUserConfig(withPasswordA))
			tf.Forget(appUser)
			tf.Import(appUserConfig(lines), appUser, "APP")
			tf.Plan(appUserConfig()).WantEmpty()
			tf.Apply(appUserConfig(lines), acctest.Warns("never returns passwords")).WantAction(appUser, acctest.Update).WantWrites("ModifyUser")
			wantLivePasswords(t, tf, passwordB)
		})
	}
}

func TestSignInChangedOutsideIsPutRight(t *testing.T) {
	for _, lines := range []string{withPasswordA, withWriteOnly(1, passwordA, "")} {
		for _, outside := range []*sdk.ModifyUserInput{{NoPasswordRequired: aws.Bool(true)}, {Passwords: aws.StringSlice([]string{passwordB, passwordC})}} {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(appUserConfig(lines))
				tf.SettleOutside(tf.ElastiCache().ModifyUser(outside.SetUserId("app")))
				tf.Apply(appUserConfig(lines), acctest.MayWarnOfEdits()).WantWrites("ModifyUser")
				wantLivePasswords(t, tf, passwordA)
			})
		}
	}
}

func TestIgnoredPasswordsAreLeftToAnOutsideRotation(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const ignored = "lifecycle { ignore_changes = [passwords] }"
		tf.Apply(appUserConfig(withPasswordA, ignored))
		tf.SettleOutside(tf.ElastiCache().ModifyUser(&sdk.ModifyUserInput{
			UserId:    aws.String("app"),
			Passwords: aws.StringSlice([]string{passwordB, passwordC}),
		}))
		tf.Plan(appUserConfig(withPasswordA, ignored)).WantEmpty()
		tf.Apply(appUserConfig(withPasswordA, ignored, `access_string = "on ~a +get"`))
		wantLivePasswords(t, tf, passwordB, passwordC)
	})
}

func TestUserThatAWSWouldRefuseFailsAtPlanTime(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for want, lines := range map[string][]string{
			"passwords: a password must have 16 to 128": {`passwords = ["hunter2"]`},
			"passwords_wo or second":                    {withWriteOnly(1, passwordA, strings.Repeat("hunter2", 19))},
			"line end":                                  {`passwords = ["hunter2-hunter2-hunter2\n"]`},
			"may not hold":                              {`passwords = ["hunter2@hunter2-hunter2"]`},
			"at most 2":                                 {fmt.Sprintf("passwords = [%q, %q, %q]", passwordA, passwordB, passwordC)},
			"set only one":                              {withPasswordA, withWriteOnly(1, passwordB, "")},
			"needs a way to sign in":                    {},
			"cannot be true together":                   {withPasswordA, "no_password_required = true"},
			"needs passwords":                           {`authentication_mode { type = "password" }`},
			"takes no passwords":                        {withIAM, withPasswordA},
			"same as user_id":                           {withIAM, `user_name = "other"`},
			"Valkey user cannot":                        {`engine = "valkey"`, "no_password_required = true"},
			"about passwords":                           {withIAM, `access_string = "on >hunter2"`},
			"start with a letter":                       {withPasswordA, `user_id = "1st"`},
			"user_name":                                 {withPasswordA, `user_name = "app\n"`},
		} {
			if tf.Plan(appUserConfig(lines...), acctest.Fails(want)).Errors.Contain("hunter2") {
				t.Errorf("%s: the error shows the password", want)
			}
		}
		tf.Apply(appUserConfig("no_password_required = true"))
		tf.Plan(appUserConfig(), acctest.Fails("lets it in with any password"))
		tf.Plan(appUserConfig("no_password_required = true", `engine = "valkey"`), acctest.Fails("Valkey user cannot"))
	})
}

func TestBusyUserKeepsItsTagsAndTakesNewOnes(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withPasswordA, `tags = { team = "a" }`))
		if _, err := tf.ElastiCache().ModifyUser(&sdk.ModifyUserInput{UserId: aws.String("app"), Passwords: aws.StringSlice([]string{passwordB})}); err != nil {
			t.Fatal(err)
		}
		tf.Plan(appUserConfig(withPasswordA, `tags = { team = "a" }`)).WantEmpty()
		tf.Apply(appUserConfig(withPasswordA, `tags = { owner = "b" }`))
		tf.State(appUser).Want("tags_all", map[string]string{"owner": "b"})
	})
}

func TestExistingUserIsNeverTakenOver(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withPasswordA))
		acctest.New(t, tf.Sim).Apply(appUserConfig(withPasswordB), acctest.Fails("terraform import aws_elasticache_user")).WantWrites()
	})
}

func TestUserDataSource(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(appUserConfig(withPasswordA, `access_string = "on ~a +get"`) +
			`data "aws_elasticache_user" "app" { user_id = upper(aws_elasticache_user.app.id) }`)
		tf.State(appUser).Want("authentication_mode.0.passwords", []string{})
		tf.State("data."+appUser).Want("id", "app").Want("user_name", "app").Want("engine", "redis").Want("access_string", "on ~a -@all +get").
			Want("authentication_mode.0.type", "password").Want("authentication_mode.0.password_count", 1).Want("passwords", nil)
		tf.Plan(`data "aws_elasticache_user" "app" { user_id = "nobody" }`, acctest.Fails(`"nobody" not found`))
	})
}
