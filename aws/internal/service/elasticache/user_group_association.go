package elasticache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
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
	join := func(ctx context.Context) error {
		err := membership{d.Client, groupID, userID, true}.apply(ctx, func() { d.SetId(id) })
		if err != nil && d.Id() == "" {
			// Another association's call may have carried this one.
			probe, cancel := wait.Detach(ctx)
			defer cancel()
			if associationExists(probe, d.Client, id) == nil {
				d.SetId(id)
			}
		}
		return err
	}
	return lifecycle.CreateNamed(ctx, d, id, converge.Creation[string]{
		Find:    func(ctx context.Context) (string, error) { return id, associationExists(ctx, d.Client, id) },
		Send:    join,
		Matches: func(string) bool { return true }, // an association is nothing but its id
	})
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
	return membership{d.Client, groupID, userID, false}.apply(ctx, func() {})
}

// membership is the wish of one association to join or leave a group.
type membership struct {
	client          *conn.Client
	groupID, userID string
	joins           bool
}

// waitingMemberships is the set of wishes in progress. A group takes one change
// at a time, each for minutes, so whoever gets a turn carries the others along.
var waitingMemberships sync.Map

func (m membership) apply(ctx context.Context, accepted func()) error {
	waitingMemberships.Store(m, nil)
	defer waitingMemberships.Delete(m)
	edit := editFor(m)
	edit.accepted = accepted
	edit.widened = func() userGroupEdit {
		wishes := []membership{m}
		for key := range waitingMemberships.Range {
			if other := key.(membership); other.client == m.client && other.groupID == m.groupID && other.userID != m.userID {
				wishes = append(wishes, other)
			}
		}
		return editFor(wishes...)
	}
	return edit.apply(ctx, m.client, m.groupID)
}

func editFor(wishes ...membership) userGroupEdit {
	var joining, leaving []string
	for _, wish := range wishes {
		if wish.joins {
			joining = append(joining, wish.userID)
		} else {
			leaving = append(leaving, wish.userID)
		}
	}
	slices.Sort(joining)
	return userGroupEdit{add: joining, removes: func(id string) bool { return slices.Contains(leaving, id) }}
}
