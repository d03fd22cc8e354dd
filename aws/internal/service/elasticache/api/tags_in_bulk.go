package api

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go/aws/arn"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
)

// confirmTags spares a refresh the call for one object's tags, where a listing that many share has just those in state.
// The tagging API trails changes and leaves objects out, so nothing else is taken from it.
func confirmTags(ctx context.Context, d *resource.Data) (tags.Map, bool) {
	if !d.TagsToConfirm() {
		return nil, false
	}
	listed, isListed := taggedLike(d.ARN()).Listed(ctx, d.Client, d.ARN())
	return listed.Tags, isListed && d.HasTags(listed.Tags)
}

func expectTags(ctx context.Context, d *resource.Data) {
	if d.TagsToConfirm() {
		taggedLike(d.ARN()).Expect(ctx, d.Client, d.ARN())
	}
}

// taggedLike finds the tags of the objects whose type is that of an ARN.
func taggedLike(example string) *find.Kind[conn.TaggedObject] {
	parsed, _ := arn.Parse(example)
	kind, _, _ := strings.Cut(parsed.Resource, ":")
	resourceType := parsed.Service + ":" + kind
	return &find.Kind[conn.TaggedObject]{
		Noun: "tagged " + resourceType,
		ID:   func(object conn.TaggedObject) *string { return &object.ARN },
		Describe: func(ctx context.Context, c *conn.Client, _, token *string) ([]conn.TaggedObject, *string, error) {
			return c.TaggedObjects(ctx, resourceType, token)
		},
	}
}
