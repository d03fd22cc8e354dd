package elasticache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// UserGroupAssociationResource is aws_elasticache_user_group_association.
func UserGroupAssociationResource() *lifecycle.Resource {
	timeout := schema.DefaultTimeout(accessTimeout)
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "user group association"},
		SDK: &schema.Resource{
			Description: "One user's place in a user group. Set `keep_other_users` on the `aws_elasticache_user_group`, or it plans to remove the user again.",
			Schema: map[string]*schema.Schema{
				"user_group_id": idArgument("The user group.", checkUserID),
				"user_id":       idArgument("The user.", checkUserReference),
			},
			Timeouts: &schema.ResourceTimeout{Create: timeout, Delete: timeout},
		},
		Identity: []string{"user_group_id", "user_id"},
		Import:   importAssociation,
		Create:   createAssociation,
		Read:     readAssociation,
		Delete:   deleteAssociation,
	}
}

// checkUserReference lets through the ids of built-in users, which can hold dots.
func checkUserReference(text string) error { return checkUserID(strings.ReplaceAll(text, ".", "-")) }

func associationParts(id string) (groupID, userID string) {
	groupID, userID, _ = strings.Cut(id, ",")
	return attr.Fold(groupID), attr.Fold(userID)
}

func importAssociation(_ context.Context, d *lifecycle.Data) error {
	groupID, userID := associationParts(d.Id())
	if groupID == "" || userID == "" || strings.Contains(userID, ",") {
		return errors.New("the id must be USER_GROUP_ID,USER_ID")
	}
	d.SetId(groupID + "," + userID)
	return nil
}

func associationExists(ctx context.Context, c *conn.Client, id string) error {
	groupID, userID := associationParts(id)
	group, err := userGroups.Get(ctx, c, groupID)
	if err == nil && !slices.Contains(usersOf(group), userID) {
		return fmt.Errorf("user %q %w in user group %q", userID, find.ErrNotFound, groupID)
	}
	return err
}

func createAssociation(ctx context.Context, d *lifecycle.Data) error {
	groupID, userID := d.New.Folded("user_group_id"), d.New.Folded("user_id")
	id := groupID + "," + userID
	edit := userGroupEdit{add: []string{userID}, removes: func(string) bool { return false }, accepted: func() { d.SetId(id) }}
	return d.CreateNamed(ctx, id, associationExists, func(ctx context.Context) error { return edit.apply(ctx, d.Client, groupID) })
}

func readAssociation(ctx context.Context, d *lifecycle.Data) error {
	if err := associationExists(ctx, d.Client, d.Id()); err != nil {
		return err
	}
	groupID, userID := associationParts(d.Id())
	return d.Store(attr.Values{"user_group_id": groupID, "user_id": userID})
}

func deleteAssociation(ctx context.Context, d *lifecycle.Data) error {
	groupID, userID := associationParts(d.Id())
	return userGroupEdit{removes: func(id string) bool { return id == userID }, accepted: func() {}}.apply(ctx, d.Client, groupID)
}
