package access

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/wait"
)

// This file holds what users and user groups share.

const (
	statusActive    = "active"
	statusModifying = "modifying"
	// changeTimeout is long because a change queues behind any change to the caches that it concerns.
	changeTimeout = time.Hour
)

var engineName = resource.Declare(&resource.String{
	Name:    "engine",
	Doc:     "`redis` or `valkey`, in any letter case. It changes in place.",
	Use:     resource.Required,
	OneOf:   []string{engine.Redis, engine.Valkey},
	Changes: resource.Now,
	Clients: "Nothing. AWS may refuse it for a user group that a cache uses.",
}, &ofUser, &ofGroup)

// checkID is the rule that the ids of users and of user groups both follow.
func checkID(text string) error {
	if err := api.PlainName(api.MaxNameLength)(text); err != nil {
		return err
	}
	if resource.AnyCase(text)[0] < 'a' {
		return fmt.Errorf("%q must start with a letter", text)
	}
	return nil
}

// watch follows a user or a user group.
func watch[T any](c *conn.Client, kind *find.Kind[T], id string) converge.Object[T] {
	return api.Watch(kind.Noun, id, func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil || kind.Status(object) == statusActive {
			return object, "", err
		}
		return object, kind.Noun + " is " + kind.Status(object), nil
	})
}

// settling gives the function that waits until a user or a user group is active.
func settling[T any](kind *find.Kind[T]) resource.Func {
	return func(ctx context.Context, d *resource.Data) error {
		_, err := watch(d.Client, kind, d.ID()).Settled(ctx)
		return err
	}
}

// awaitSpread waits until a change has passed through user groups and on to their serverless caches,
// whose status is an attribute that must not change afterwards.
func awaitSpread(ctx context.Context, c *conn.Client, groupIDs ...string) error {
	for _, id := range groupIDs {
		err := awaitGroupAndCaches(ctx, c, id)
		// Whoever manages a user need not be allowed to see what uses it.
		isUnseen := find.IsNotFound(err) || conn.IsDenied(err)
		if err != nil && !isUnseen {
			return err
		}
	}
	return nil
}

func awaitGroupAndCaches(ctx context.Context, c *conn.Client, id string) error {
	group, err := watch(c, groups, id).Settled(ctx)
	if err != nil {
		return err
	}
	isModifying := func(cache api.ServerlessCache) bool { return api.ServerlessCaches.Status(cache) == statusModifying }
	return wait.Until(ctx, "the user group's serverless caches to settle", func(ctx context.Context) (string, bool, error) {
		caches, err := api.ServerlessCaches.Many(ctx, c, aws.StringValueSlice(group.ServerlessCaches))
		return statusModifying, !slices.ContainsFunc(caches, isModifying), err
	})
}
