package access

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// ofUser holds the arguments of a user. Those about signing in are in sign_in.go.
var ofUser resource.Arguments

func inUser[A resource.Argument](argument A) A { return resource.Declare(argument, &ofUser) }

var (
	userID = inUser(&resource.String{
		Name:     "user_id",
		Doc:      "The user's id, stored in lower case.",
		Use:      resource.Required,
		Check:    checkID,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	userName = inUser(&resource.String{
		Name:    "user_name",
		Doc:     "The name that clients sign in with. Letter case counts, and a change replaces the user.",
		Use:     resource.Required,
		Check:   checkUserName,
		Changes: resource.Replacement,
		Clients: "The user leaves its user groups. Unless its id changes too, they take it back in a second apply.",
	})
	accessString = inUser(&resource.String{
		Name:     "access_string",
		Doc:      "What the user may do, as ACL rules such as `on ~app:* +@read`. Another way to write the same rights plans nothing.",
		Use:      resource.Required,
		Check:    acl.Check,
		SameText: acl.Same,
		Changes:  resource.Now,
		Clients:  "Whatever the rights change.",
	})
	accessStringActual = inUser(&resource.String{
		Name:         "access_string_actual",
		Doc:          "The access string as AWS has rewritten it.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{accessString},
	})
	userARN = inUser(resource.ARN("The user's ARN."))
)

var users = &find.Kind[*sdk.User]{
	Noun:     "user",
	Status:   func(user *sdk.User) string { return aws.StringValue(user.Status) },
	NotFound: []string{sdk.ErrCodeUserNotFoundFault},
	ID:       func(user *sdk.User) *string { return user.UserId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.User, *string, error) {
		out, err := c.ElastiCache().DescribeUsersWithContext(ctx, &sdk.DescribeUsersInput{UserId: id, Marker: marker})
		return out.Users, out.Marker, err
	},
}

// User is aws_elasticache_user.
func User() *resource.Type {
	return &resource.Type{
		Noun:      users.Noun,
		Arguments: ofUser,
		Identity:  resource.Arguments{userID},
		SDK: &schema.Resource{
			Description: "A Redis or Valkey user: a name, a way to sign in, and what it may do. It reaches a cache through a user group.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(changeTimeout),
				Read:   schema.DefaultTimeout(5 * time.Minute),
				Update: schema.DefaultTimeout(changeTimeout),
				Delete: schema.DefaultTimeout(changeTimeout),
			},
			Importer: resource.Importer(api.ImportLowerCase),
		},

		Normalize:      planSignIn,
		Plan:           planUser,
		CheckSuccessor: checkUserSuccessor,

		Create: createUser,
		Read:   readUser,
		Update: updateUser,
		Delete: deleteUser,

		Tags:         api.Tagging(settling(users)),
		Redundant:    func(resource.Values) resource.Arguments { return resource.Arguments{noPassword} },
		BuiltIn:      &resource.BuiltIn{Is: isBuiltInUser, Allows: resource.Arguments{resource.Tags, resource.TagsAll}},
		ShowsChanges: true,
		OwnAttribute: accessStringActual,
	}
}

// UserList is the list resource aws_elasticache_user.
func UserList() *resource.List {
	isOwn := func(user *sdk.User) bool { return !isBuiltInUser(aws.StringValue(user.UserId)) }
	return api.ListOf(users, "Finds the users of a region, other than those built in.", isOwn)
}

func isBuiltInUser(id string) bool { return id == "default" || strings.HasPrefix(id, "default.") }

func checkUserName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsAny(name, "\r\n") {
		return fmt.Errorf("%q must not be empty, start or end with a space, or hold a line end", name)
	}
	return nil
}

func planUser(_ context.Context, p *resource.Plan) error {
	hasSpace := strings.ContainsFunc(userName.In(p.New), unicode.IsSpace)
	p.About(userName).Warn(hasSpace, "user_name holds a space, which AWS may refuse.")

	if p.Changes(userName) && !p.Changes(userID) {
		// Terraform sees no change in a group that lists the same id, and so skips it.
		p.Replace(userName, "cannot be changed in place, and deleting the user takes it out of its user groups. "+
			"Change user_id as well, or apply a second time, to have them take it back")
	}
	if !p.Creating() {
		deciding := resource.Arguments{accessString, mode, noPassword, passwords, firstWriteOnly, secondWriteOnly, writeOnlyVersion}
		p.Foresee(editOfUser(p.Change).describe(storedUser(p.Old)), deciding...)
	}
	return nil
}

func readUser(ctx context.Context, d *resource.Data) error {
	user, err := users.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	// AWS does not publish all of its rewrites. While its text is the one that it made of ours,
	// nothing has changed, whether or not acl.Same can tell.
	if aws.StringValue(user.AccessString) != accessStringActual.In(d.State()) {
		d.Store(accessString.IfShown(user.AccessString))
	}
	d.Store(
		userID.Is(d.ID()),
		userName.IfShown(user.UserName),
		engineName.IfShown(user.Engine),
		accessStringActual.IfShown(user.AccessString),
		userARN.IfShown(user.ARN),
	)
	storeSignIn(d, user)
	return nil
}
