package elasticache

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const (
	statusActive = "active"
	// accessTimeout is long because a change to a user or a user group queues
	// behind any change to the caches that use it.
	accessTimeout = time.Hour
	// siblingTime is how long to allow for another resource of the same apply
	// to begin the change that this one needs.
	siblingTime = 30 * time.Second
)

var users = &find.Kind[*sdk.User]{
	Noun:     "user",
	Status:   userStatus,
	NotFound: []string{sdk.ErrCodeUserNotFoundFault},
	ID:       func(u *sdk.User) *string { return u.UserId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.User, *string, error) {
		out, err := c.ElastiCache().DescribeUsersWithContext(ctx, &sdk.DescribeUsersInput{UserId: id, Marker: marker})
		return out.Users, out.Marker, err
	},
}

// UserResource is aws_elasticache_user.
func UserResource() *lifecycle.Resource {
	timeout := schema.DefaultTimeout(accessTimeout)
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: users.Noun, Remember: []string{"no_password_required"}, OwnAttribute: "access_string_actual", Redundant: redundantInUser},
		SDK: &schema.Resource{
			Description: "A Redis or Valkey user: a name, a way to sign in, and what it may do. It reaches a cache through a user group.",
			Schema: withSignIn(map[string]*schema.Schema{
				"user_id":   idArgument("The user's id, stored in lower case.", checkUserID),
				"user_name": attr.Checked(attr.Required(schema.TypeString, "The name that clients sign in with. Letter case counts, and a change replaces the user."), checkUserName),
				"engine":    accessEngine(),
				"access_string": attr.Spelled(attr.Checked(attr.Required(schema.TypeString,
					"What the user may do, as ACL rules such as `on ~app:* +@read`. Another way to write the same rights plans nothing."), acl.Check), acl.Same),
				"access_string_actual": attr.Computed(schema.TypeString, "The access string as AWS has rewritten it."),
				"arn":                  attr.Computed(schema.TypeString, "The user's ARN."),
			}),
			Timeouts:      &schema.ResourceTimeout{Create: timeout, Read: schema.DefaultTimeout(5 * time.Minute), Update: timeout, Delete: timeout},
			CustomizeDiff: customdiff.Sequence(planUserName, planSignIn, customdiff.ComputedIf("access_string_actual", changesRights)),
		},
		Identity: []string{"user_id"},
		Tags: tagging(func(ctx context.Context, d *lifecycle.Data) error {
			_, err := watchUser(d.Client, d.Id()).Settled(ctx)
			return err
		}),
		Import: importLowerCase,
		Create: createUser,
		Read:   readUser,
		Update: updateUser,
		Delete: deleteUser,
	}
}

// UserDataSource is the data source aws_elasticache_user.
func UserDataSource() *lifecycle.DataSource {
	passwords := attr.Optional(schema.TypeSet, "Never filled in, since AWS does not return passwords.")
	passwords.Sensitive = true
	mode := attr.ComputedObjects(schema.TypeList, "How it signs in.", map[string]*schema.Schema{
		"type":           attr.Filled(schema.TypeString, "`password`, `iam` or `no-password`."),
		"password_count": attr.Filled(schema.TypeInt, "How many passwords it has."),
	})
	mode.Optional = true
	return &lifecycle.DataSource{
		Noun: users.Noun,
		SDK: &schema.Resource{
			Description: "Looks up a user by id.",
			Schema: map[string]*schema.Schema{
				"user_id":              attr.Checked(attr.Required(schema.TypeString, "The user's id."), checkNotBlank),
				"access_string":        attr.Filled(schema.TypeString, "What it may do, as AWS has rewritten it."),
				"arn":                  attr.Computed(schema.TypeString, "Its ARN."),
				"authentication_mode":  mode,
				"engine":               attr.Filled(schema.TypeString, "`redis` or `valkey`."),
				"no_password_required": attr.Optional(schema.TypeBool, "Never filled in; read `authentication_mode`."),
				"passwords":            passwords,
				"user_group_ids":       attr.Computed(schema.TypeSet, "The user groups that hold it."),
				"user_name":            attr.Filled(schema.TypeString, "The name that clients sign in with."),
			},
		},
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("user_id"))
			user, err := users.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			live := liveSignIn(user)
			return d.Store(attr.Values{
				"access_string":       user.AccessString,
				"arn":                 user.ARN,
				"authentication_mode": []any{attr.Values{"type": live.kind, "password_count": live.count}},
				"engine":              user.Engine,
				"user_group_ids":      aws.StringValueSlice(user.UserGroupIds),
				"user_name":           user.UserName,
			})
		},
	}
}

// accessEngine is the engine argument of a user or a user group.
func accessEngine() *schema.Schema {
	return attr.Keyword(attr.Required(schema.TypeString, "`redis` or `valkey`, in any letter case. It changes in place."), engine.Redis, engine.Valkey)
}

// checkUserID has no length limit, since AWS states none for users.
func checkUserID(text string) error {
	if err := plainName(maxNameLength)(text); err != nil {
		return err
	}
	if attr.Fold(text)[0] < 'a' {
		return fmt.Errorf("%q must start with a letter", text)
	}
	return nil
}

func checkUserName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsAny(name, "\r\n") {
		return fmt.Errorf("%q must not be empty, start or end with a space, or hold a line end", name)
	}
	return nil
}

func checkOneWord(name string) error {
	if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return fmt.Errorf("%q must be one word, with no space or line end", name)
	}
	return nil
}

func planUserName(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change, reason := attr.ChangeOf(d), "cannot be changed in place"
	if change.New.Folded("user_id") == change.Old.Folded("user_id") {
		// Terraform sees no change in a group that lists the same id, and so skips it.
		reason += ", and deleting the user takes it out of its user groups. Change user_id as well, or apply a second time, to have them take it back"
	}
	if change.Creating() && strings.ContainsFunc(change.New.String("user_name"), unicode.IsSpace) {
		protocol.Warn(ctx, "user_name holds a space, which AWS may refuse.")
	}
	if !change.Creating() && change.Changes("user_name") {
		protocol.Replace(ctx, "user_name", reason)
	}
	return nil
}

func changesRights(_ context.Context, d *schema.ResourceDiff, _ any) bool {
	change := attr.ChangeOf(d)
	return !change.New.Known("access_string") || !acl.Same(change.Old.String("access_string"), change.New.String("access_string"))
}

func userStatus(user *sdk.User) string { return aws.StringValue(user.Status) }

func watchUser(c *conn.Client, id string) converge.Object[*sdk.User] {
	return watchActive(c, users, id)
}

// watchActive follows a user or a user group.
func watchActive[T any](c *conn.Client, kind *find.Kind[T], id string) converge.Object[T] {
	return watch(kind.Noun, id, func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil || kind.Status(object) == statusActive {
			return object, "", err
		}
		return object, kind.Noun + " is " + kind.Status(object), nil
	})
}

func createUser(ctx context.Context, d *lifecycle.Data) error {
	id := d.New.Folded("user_id")
	signIn := expandSignIn(d.Change)
	in := &sdk.CreateUserInput{
		UserId:             &id,
		UserName:           aws.String(d.New.String("user_name")),
		Engine:             aws.String(d.New.Folded("engine")),
		AccessString:       aws.String(acl.OneLine(d.New.String("access_string"))),
		AuthenticationMode: signIn.mode,
		Passwords:          signIn.passwords,
		NoPasswordRequired: aws.Bool(aws.BoolValue(signIn.noPassword)),
		Tags:               expandTags(d.TagsToCreate()),
	}
	err := createNamed(ctx, d, users, id, converge.Creation[*sdk.User]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateUserWithContext(ctx, in)
			return err
		},
		// The access string is left out, since AWS rewrites it in ways that it does not publish.
		Matches: func(found *sdk.User) bool {
			sameSignIn := liveSignIn(found).kind == storedSignIn(d.New).kind
			return aws.StringValue(found.UserName) == *in.UserName && agrees(in.Engine, found.Engine) && sameSignIn
		},
	})
	if err != nil {
		return err
	}
	user, err := watchUser(d.Client, id).Settled(ctx)
	if err != nil {
		return err
	}
	return d.Store(attr.Values{"access_string_actual": user.AccessString})
}

func readUser(ctx context.Context, d *lifecycle.Data) error {
	user, err := users.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	values := flattenSignIn(user, d.New)
	maps.Copy(values, attr.Values{
		"user_id":              d.Id(),
		"user_name":            user.UserName,
		"engine":               user.Engine,
		"arn":                  user.ARN,
		"access_string_actual": user.AccessString,
	})
	// AWS does not publish all of its rewrites. While its text is the one that it
	// made of ours, nothing has changed, whether or not acl.Same can tell.
	if live := aws.StringValue(user.AccessString); live != d.Get("access_string_actual") {
		values["access_string"] = live
	}
	return d.Store(values)
}

// updateUser makes one call, since Valkey takes a user only together with a password.
func updateUser(ctx context.Context, d *lifecycle.Data) error {
	input, newer := &sdk.ModifyUserInput{UserId: aws.String(d.Id())}, newerFields{}
	if d.Changes("access_string") {
		input.AccessString = aws.String(acl.OneLine(d.New.String("access_string")))
	}
	if d.Changes("engine") {
		newer.Engine = d.New.Folded("engine")
	}
	if changesSignIn(d.Change, storedSignIn(d.New)) {
		signIn := expandSignIn(d.Change)
		input.AuthenticationMode, input.Passwords, input.NoPasswordRequired = signIn.mode, signIn.passwords, signIn.noPassword
	}
	if input.AccessString == nil && !setsSignIn(input) && newer.Engine == "" {
		return nil
	}
	user, err := sendUserChange(ctx, d, input, newer)
	if err != nil {
		return err
	}
	if input.AccessString != nil {
		if err := d.Store(attr.Values{"access_string_actual": user.AccessString}); err != nil {
			return err
		}
	}
	return awaitSpread(ctx, d.Client, user.UserGroupIds)
}

func setsSignIn(input *sdk.ModifyUserInput) bool {
	return input.AuthenticationMode != nil || input.Passwords != nil || input.NoPasswordRequired != nil
}

// rewriteShowsWithin is how long to wait for a new access string. After that, the old text is taken
// to be AWS's way of writing the new one.
const rewriteShowsWithin = 30 * time.Second

func sendUserChange(ctx context.Context, d *lifecycle.Data, input *sdk.ModifyUserInput, newer newerFields) (*sdk.User, error) {
	var accepted time.Time
	showsAccess := func(user *sdk.User) bool {
		live := aws.StringValue(user.AccessString)
		switch {
		case input.AccessString == nil || acl.Same(live, *input.AccessString):
			return true
		case accepted.IsZero():
			return false
		}
		return live != d.Old.String("access_string_actual") || time.Since(accepted) > rewriteShowsWithin
	}
	step := converge.Step[*sdk.User]{
		Name: "changing the user",
		Send: func(ctx context.Context, _ *sdk.User) error {
			_, err := d.Client.ElastiCache().ModifyUserWithContext(ctx, input, newer.send)
			return err
		},
		Accepted: func() {
			accepted = time.Now()
			d.Commit(signInKeys...)
		},
		Shows: func(user *sdk.User) bool {
			if setsSignIn(input) && (accepted.IsZero() || liveSignIn(user) != storedSignIn(d.New)) {
				return false
			}
			return agrees(attr.OrNil(newer.Engine), user.Engine) && showsAccess(user)
		},
	}
	if setsSignIn(input) {
		step.Secret = &converge.Secret[*sdk.User]{
			// The user was at rest before the call. Where that leaves no mark, a repeat sets the same passwords.
			LeftTrace: func(user *sdk.User) bool { return userStatus(user) == "modifying" },
			InDoubt:   func() {},
		}
	}
	return watchUser(d.Client, d.Id()).Apply(ctx, step)
}

func deleteUser(ctx context.Context, d *lifecycle.Data) error {
	var memberOf []*string
	removal := deletion(d.Client, users, d.Id(), func(ctx context.Context) error {
		user, err := users.Get(ctx, d.Client, d.Id())
		if err != nil || userStatus(user) == statusDeleting {
			return err
		}
		memberOf = user.UserGroupIds
		if err := awaitSpread(ctx, d.Client, memberOf); err != nil {
			return err
		}
		_, err = d.Client.ElastiCache().DeleteUserWithContext(ctx, &sdk.DeleteUserInput{UserId: aws.String(d.Id())})
		return err
	})
	isGroupDefault := func(err error) bool { return conn.IsCode(err, sdk.ErrCodeDefaultUserAssociatedToUserGroupFault) }
	removal.IsInUse, removal.ReleasedWithin = isGroupDefault, siblingTime

	switch err := removal.Run(ctx); {
	case isGroupDefault(err):
		return fmt.Errorf("%w\n\nIt is the default user of %s. Give the group another user named default first: "+
			"in an apply of its own, or with create_before_destroy on this user", err, strings.Join(aws.StringValueSlice(memberOf), ", "))
	case err != nil:
		return err
	}
	return awaitSpread(ctx, d.Client, memberOf)
}
