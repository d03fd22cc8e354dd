package api

import (
	"context"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

// ListOf is the list resource of a kind.
func ListOf[T any](kind *find.Kind[T], description string, wanted func(T) bool) *resource.List {
	return &resource.List{Description: description, IDs: func(ctx context.Context, c *conn.Client) ([]string, error) {
		return IDsOf(ctx, c, kind, wanted)
	}}
}

// IDsOf leaves out the objects that would be gone before their import, and those that wanted, which may be nil, does not want.
func IDsOf[T any](ctx context.Context, c *conn.Client, kind *find.Kind[T], wanted func(T) bool) (ids []string, err error) {
	all, err := kind.All(ctx, c)
	for _, object := range all {
		isWanted := wanted == nil || wanted(object)
		if id := kind.ID(object); id != nil && isWanted && !kind.IsLeaving(object) {
			ids = append(ids, *id)
		}
	}
	return ids, err
}
