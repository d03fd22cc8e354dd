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
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/acl"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/wait"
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
				"user_name": attr.Checked(attr.Required(schema.TypeString, "The name that clients sign in with. Letter case counts, and a change replaces the user."), checkOneWord),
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
			_, err := watchUser(d.Client, d.Id()).settled(ctx)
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
	if !change.Creating() && change.Changes("user_name") {
		protocol.Replace(ctx, "user_name", reason)
	}
	return nil
}

func changesRights(_ context.Context, d *schema.ResourceDiff, _ any) bool {
	change := attr.ChangeOf(d)
	return !change.New.Known("access_string") || !acl.Same(change.Old.String("access_string"), change.New.String("access_string"))
}

func watchUser(c *conn.Client, id string) watcher[*sdk.User] {
	return watchActive(c, users, id, func(user *sdk.User) *string { return user.Status })
}

// watchActive follows a user or a user group.
func watchActive[T any](c *conn.Client, kind *find.Kind[T], id string, status func(T) *string) watcher[T] {
	return watcher[T]{name: fmt.Sprintf("%s %q", kind.Noun, id), poll: func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil || aws.StringValue(status(object)) == statusActive {
			return object, "", err
		}
		return object, kind.Noun + " is " + aws.StringValue(status(object)), nil
	}}
}

func createUser(ctx context.Context, d *lifecycle.Data) error {
	id := d.New.Folded("user_id")
	err := d.CreateNamed(ctx, id, users.Exists, func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().CreateUserWithContext(ctx, &sdk.CreateUserInput{
			UserId:             &id,
			UserName:           aws.String(d.New.String("user_name")),
			Engine:             aws.String(d.New.Folded("engine")),
			AccessString:       aws.String(acl.OneLine(d.New.String("access_string"))),
			AuthenticationMode: expandSignIn(d.Change),
			Tags:               expandTags(d.TagsToCreate()),
		})
		return err
	})
	if err != nil {
		return err
	}
	user, err := watchUser(d.Client, id).settled(ctx)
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
		input.AuthenticationMode = expandSignIn(d.Change)
	}
	if input.AccessString == nil && input.AuthenticationMode == nil && newer.Engine == "" {
		return nil
	}
	err := wait.Retry(ctx, "the user to accept a change", isBusy, func(ctx context.Context) error {
		if _, err := watchUser(d.Client, d.Id()).settled(ctx); err != nil {
			return err
		}
		_, err := d.Client.ElastiCache().ModifyUserWithContext(ctx, input, newer.send)
		return err
	})
	if err != nil && !isNoChange(err) {
		return err
	}
	d.Commit(signInKeys...)
	user, err := awaitUserChange(ctx, d)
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

// awaitUserChange waits until a user has settled with the planned values. An
// access string may come back in a form that only AWS knows to be the same, so
// one that still differs after a while is taken as that form.
func awaitUserChange(ctx context.Context, d *lifecycle.Data) (user *sdk.User, err error) {
	w, lastBusy, mode := watchUser(d.Client, d.Id()), time.Now(), storedSignIn(d.New)
	err = wait.Until(ctx, w.name+" to show its change", func(ctx context.Context) (busy string, done bool, err error) {
		if user, busy, err = w.poll(ctx); err != nil || busy != "" {
			lastBusy = time.Now()
			return busy, false, err
		}
		live, access, overdue := liveSignIn(user), aws.StringValue(user.AccessString), time.Since(lastBusy) > showWithin
		shown := attr.Fold(aws.StringValue(user.Engine)) == d.New.Folded("engine") && (live == mode || !changesSignIn(d.Change, mode))
		if overdue && !shown {
			return "", false, fmt.Errorf("AWS accepted the change, but %s has settled without it", w.name)
		}
		rewritten := acl.Same(access, d.New.String("access_string")) || access != d.Old.String("access_string_actual")
		return "settled, with the old values", shown && (overdue || rewritten || !d.Changes("access_string")), nil
	})
	return user, err
}

func deleteUser(ctx context.Context, d *lifecycle.Data) error {
	isGroupDefault := func(err error) bool { return conn.IsCode(err, sdk.ErrCodeDefaultUserAssociatedToUserGroupFault) }
	var memberOf []*string
	attempt := func(ctx context.Context) error {
		user, err := users.Get(ctx, d.Client, d.Id())
		if err != nil || aws.StringValue(user.Status) == statusDeleting {
			return err
		}
		memberOf = user.UserGroupIds
		if err := awaitSpread(ctx, d.Client, memberOf); err != nil {
			return err
		}
		_, err = d.Client.ElastiCache().DeleteUserWithContext(ctx, &sdk.DeleteUserInput{UserId: aws.String(d.Id())})
		return err
	}
	err := wait.RetryFor(ctx, siblingTime, "the user's groups to release it", isGroupDefault, func(ctx context.Context) error {
		return wait.Retry(ctx, "the user to be free", isBusy, attempt)
	})
	switch {
	case isGroupDefault(err):
		return fmt.Errorf("%w\n\nIt is the default user of %s. Give the group another user named default first: "+
			"in an apply of its own, or with create_before_destroy on this user", err, strings.Join(aws.StringValueSlice(memberOf), ", "))
	case err != nil && !find.IsNotFound(err) && !conn.IsCode(err, users.NotFound...):
		return err
	}
	if err := waitGone(ctx, d.Client, users, d.Id(), func(user *sdk.User) string { return aws.StringValue(user.Status) }); err != nil {
		return err
	}
	return awaitSpread(ctx, d.Client, memberOf)
}
