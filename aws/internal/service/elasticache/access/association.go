package access

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/wait"
)

var (
	associatedGroup = &resource.String{
		Name:     groupID.Name,
		Doc:      "The user group.",
		Use:      resource.Required,
		Check:    checkID,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Link:     true,
		Refers:   GroupType,
	}
	associatedUser = &resource.String{
		Name:     userID.Name,
		Doc:      "The user.",
		Use:      resource.Required,
		Check:    checkAnyUserID,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Link:     true,
		Refers:   userType,
	}
)

// Association is aws_elasticache_user_group_association.
func Association() *resource.Type {
	return &resource.Type{
		Noun:      "user group association",
		Arguments: resource.Arguments{associatedGroup, associatedUser},
		Identity:  resource.Arguments{associatedGroup, associatedUser},
		SDK: &schema.Resource{
			Description: "One user's place in a user group. " +
				"Set `keep_other_users` on the `aws_elasticache_user_group`, or it plans to remove the user again.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(changeTimeout),
				Delete: schema.DefaultTimeout(changeTimeout),
			},
			Importer: resource.Importer(importAssociation),
		},

		CheckSuccessor: checkAssociationSuccessor,
		ChecksCreates:  true,

		Create: createAssociation,
		Read:   readAssociation,
		Delete: deleteAssociation,
	}
}

// checkAnyUserID lets through the ids of built-in users, which can hold dots.
func checkAnyUserID(text string) error { return checkID(strings.ReplaceAll(text, ".", "-")) }

// association is one user's place in one group.
type association struct {
	client      *conn.Client
	group, user string
}

func associationOf(d *resource.Data) association {
	group, user, _ := strings.Cut(d.ID(), ",")
	return association{client: d.Client, group: resource.AnyCase(group), user: resource.AnyCase(user)}
}

func (a association) id() string { return a.group + "," + a.user }

func (a association) find(ctx context.Context) (association, error) {
	group, err := groups.Get(ctx, a.client, a.group)
	if err == nil && !slices.Contains(usersOf(group), a.user) {
		return a, fmt.Errorf("user %q %w in user group %q", a.user, find.ErrNotFound, a.group)
	}
	return a, err
}

func importAssociation(_ context.Context, d *resource.Data) error {
	a := associationOf(d)
	if a.group == "" || a.user == "" || strings.Contains(a.user, ",") {
		return errors.New("the id must be USER_GROUP_ID,USER_ID")
	}
	d.SetID(a.id())
	return nil
}

func createAssociation(ctx context.Context, d *resource.Data) error {
	a := association{client: d.Client, group: associatedGroup.In(d.New), user: associatedUser.In(d.New)}
	join := func(ctx context.Context) error {
		err := wish{association: a, joins: true}.fulfil(ctx, func() { d.SetID(a.id()) })
		if err != nil && d.ID() == "" {
			// Another association's call may have carried this one.
			detached, cancel := wait.Detach(ctx)
			defer cancel()
			if _, lookErr := a.find(detached); lookErr == nil {
				d.SetID(a.id())
			}
		}
		return err
	}
	return resource.CreateNamed(ctx, d, a.id(), converge.Creation[association]{
		Find:    a.find,
		Send:    join,
		Matches: func(association) bool { return true }, // it is nothing but its id
	})
}

func readAssociation(ctx context.Context, d *resource.Data) error {
	a, err := associationOf(d).find(ctx)
	if err != nil {
		return err
	}
	d.Store(associatedGroup.Is(a.group), associatedUser.Is(a.user))
	return nil
}

func deleteAssociation(ctx context.Context, d *resource.Data) error {
	return wish{association: associationOf(d), joins: false}.fulfil(ctx, nil)
}
