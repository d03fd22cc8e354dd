package access

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

const (
	// rewriteShowsWithin is how long to wait for a new access string. After that, the old text is
	// taken to be AWS's way of writing the new one.
	rewriteShowsWithin = 30 * time.Second
)

func createUser(ctx context.Context, d *resource.Data) error {
	id, signIn := userID.In(d.New), expandSignIn(d.Change)
	in := &sdk.CreateUserInput{
		UserId:             &id,
		UserName:           aws.String(userName.In(d.New)),
		Engine:             aws.String(engineName.In(d.New)),
		AccessString:       aws.String(acl.OneLine(accessString.In(d.New))),
		AuthenticationMode: signIn.mode,
		Passwords:          signIn.passwords,
		NoPasswordRequired: aws.Bool(aws.BoolValue(signIn.noPassword)),
		Tags:               api.ExpandTags(d.TagsToCreate()),
	}
	err := api.CreateNamed(ctx, d, users, id, converge.Creation[*sdk.User]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateUserWithContext(ctx, in)
			return err
		},
		// The access string is left out, since AWS rewrites it in ways that it does not publish.
		Matches: func(found *sdk.User) bool {
			sameName := aws.StringValue(found.UserName) == *in.UserName
			sameSignIn := liveSignIn(found).kind == signInOf(d.New).kind
			return sameName && sameSignIn && api.Agrees(in.Engine, found.Engine)
		},
	})
	if err != nil {
		return err
	}
	user, err := watch(d.Client, users, id).Settled(ctx)
	if err != nil {
		return err
	}
	d.Store(accessStringActual.IfShown(user.AccessString))
	return nil
}

// userEdit is a change to a user. It travels in one call, since Valkey takes a user only together
// with a password. What stays as it is has the zero value.
type userEdit struct {
	change       resource.Change
	engine       string
	accessString string
	signIn       signIn

	// accepted is when AWS took the call.
	accepted time.Time
}

func editOfUser(c resource.Change) *userEdit {
	edit := &userEdit{change: c}
	edit.engine, _ = engineName.Wanted(c)
	if rights, isNew := accessString.Wanted(c); isNew {
		edit.accessString = acl.OneLine(rights)
	}
	if planned := plannedSignIn(c); sendsSignIn(c, c.New, planned) {
		edit.signIn = planned
	}
	return edit
}

func updateUser(ctx context.Context, d *resource.Data) error {
	edit := editOfUser(d.Change)
	if edit.engine == "" && edit.accessString == "" && !edit.setsSignIn() {
		return nil // only state changes
	}

	watched := watch(d.Client, users, d.ID())
	watched.Guard = func(live *sdk.User) error { return d.Allow(edit.describe(liveUser(live))) }
	user, err := watched.Apply(ctx, edit.step(d))
	if err != nil {
		return err
	}
	if edit.accessString != "" {
		d.Store(accessStringActual.IfShown(user.AccessString))
	}
	return awaitSpread(ctx, d.Client, aws.StringValueSlice(user.UserGroupIds)...)
}

func (e *userEdit) setsSignIn() bool { return e.signIn != signIn{} }

func (e *userEdit) step(d *resource.Data) converge.Step[*sdk.User] {
	step := converge.Step[*sdk.User]{
		Name: "changing the user",
		Send: func(ctx context.Context, _ *sdk.User) error { return e.send(ctx, d) },
		Accepted: func() {
			e.accepted = time.Now()
			commitSignIn(d)
		},
		Shows: func(user *sdk.User) bool {
			return api.Agrees(resource.OrNil(e.engine), user.Engine) && e.showsAccess(user) && e.showsSignIn(user)
		},
	}
	if e.setsSignIn() {
		step.Secret = &converge.Secret[*sdk.User]{
			// The user was at rest before the call. Where that leaves no mark, a repeat sets the same passwords.
			LeftTrace:  func(user *sdk.User) bool { return users.Status(user) == statusModifying },
			TraceFades: true,
			InDoubt:    func() { doubtSignIn(d) },
		}
	}
	return step
}

func (e *userEdit) send(ctx context.Context, d *resource.Data) error {
	in := &sdk.ModifyUserInput{UserId: aws.String(d.ID()), AccessString: resource.OrNil(e.accessString)}
	if e.setsSignIn() {
		fields := expandSignIn(e.change)
		in.AuthenticationMode = fields.mode
		in.Passwords = fields.passwords
		in.NoPasswordRequired = fields.noPassword
	}
	_, err := d.Client.ElastiCache().ModifyUserWithContext(ctx, in, api.NewerFields{Engine: e.engine}.Send)
	return err
}

func (e *userEdit) showsAccess(user *sdk.User) bool {
	live := aws.StringValue(user.AccessString)
	switch {
	case e.accessString == "" || acl.Same(live, e.accessString):
		return true
	case e.accepted.IsZero():
		return false
	}
	return live != accessStringActual.In(e.change.Old) || time.Since(e.accepted) > rewriteShowsWithin
}

// showsSignIn needs the call to be accepted, since other passwords look just like these.
func (e *userEdit) showsSignIn(user *sdk.User) bool {
	if !e.setsSignIn() {
		return true
	}
	return !e.accepted.IsZero() && liveSignIn(user) == e.signIn
}

func deleteUser(ctx context.Context, d *resource.Data) error {
	var memberOf []string
	deletion := api.Deletion(d.Client, users, d.ID(), func(ctx context.Context) error {
		user, err := users.Get(ctx, d.Client, d.ID())
		if err != nil || users.IsLeaving(user) {
			return err
		}
		memberOf = aws.StringValueSlice(user.UserGroupIds)
		if err := awaitSpread(ctx, d.Client, memberOf...); err != nil {
			return err
		}
		_, err = d.Client.ElastiCache().DeleteUserWithContext(ctx, &sdk.DeleteUserInput{UserId: aws.String(d.ID())})
		return err
	})
	deletion.IsInUse = isDefaultOfGroup
	deletion.HeldBy = func(context.Context) error {
		return fmt.Errorf("it is the default user of %s. Give the group another user named default first: "+
			"in an apply of its own, or with a new user_id and create_before_destroy on this user", strings.Join(memberOf, ", "))
	}
	if err := deletion.Run(ctx); err != nil {
		return err
	}
	return awaitSpread(ctx, d.Client, memberOf...)
}

func isDefaultOfGroup(err error) bool {
	return conn.IsCode(err, sdk.ErrCodeDefaultUserAssociatedToUserGroupFault)
}
