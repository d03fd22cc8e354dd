package elasticache

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/tags"
	"terraform-provider-elasticache/aws/internal/wait"
)

// tagging reads and writes tags by the arn attribute. The settle function waits
// until the object can be changed, and fails if it is gone; it is nil for an
// object that has no status.
func tagging(settle lifecycle.Func) *lifecycle.Tagging {
	return &lifecycle.Tagging{
		Check: checkTagCharacters,
		List:  listTags,
		Write: func(ctx context.Context, d *lifecycle.Data, set tags.Map, remove []string) error {
			api, arn := d.Client.ElastiCache(), aws.String(d.Old.String("arn"))
			if len(remove) > 0 {
				err := writeTags(ctx, d, settle, func(ctx context.Context) error {
					_, err := api.RemoveTagsFromResourceWithContext(ctx, &sdk.RemoveTagsFromResourceInput{ResourceName: arn, TagKeys: aws.StringSlice(remove)})
					if conn.IsCode(err, sdk.ErrCodeTagNotFoundFault) {
						return removeRemainingTags(ctx, d, remove)
					}
					return err
				})
				if err != nil {
					return err
				}
			}
			if len(set) == 0 {
				return nil
			}
			return writeTags(ctx, d, settle, func(ctx context.Context) error {
				_, err := api.AddTagsToResourceWithContext(ctx, &sdk.AddTagsToResourceInput{ResourceName: arn, Tags: expandTags(set)})
				return err
			})
		},
	}
}

// tagsBusy reports a refusal that passes. A busy cluster or user answers a tag
// call as if it did not exist.
func tagsBusy(err error) bool {
	return isBusy(err) || conn.IsCode(err, sdk.ErrCodeCacheClusterNotFoundFault, sdk.ErrCodeUserNotFoundFault, sdk.ErrCodeUserGroupNotFoundFault)
}

func listTags(ctx context.Context, d *lifecycle.Data) (tags.Map, error) {
	arn := d.Get("arn").(string)
	if arn == "" {
		return nil, lifecycle.ErrTagsBusy
	}
	out, err := d.Client.ElastiCache().ListTagsForResourceWithContext(ctx, &sdk.ListTagsForResourceInput{ResourceName: &arn})
	if tagsBusy(err) {
		return nil, lifecycle.ErrTagsBusy
	}
	if err != nil {
		return nil, err
	}
	live := make(tags.Map, len(out.TagList))
	for _, tag := range out.TagList {
		live[aws.StringValue(tag.Key)] = aws.StringValue(tag.Value)
	}
	return live, nil
}

// writeTags makes one tag call, which itself makes some objects busy.
func writeTags(ctx context.Context, d *lifecycle.Data, settle lifecycle.Func, call func(context.Context) error) error {
	if settle == nil {
		return call(ctx)
	}
	err := wait.Retry(ctx, "the object to accept tags", tagsBusy, func(ctx context.Context) error {
		err := call(ctx)
		if tagsBusy(err) {
			if err := settle(ctx, d); err != nil {
				return err
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return settle(ctx, d)
}

// removeRemainingTags follows a removal that was refused whole because one of
// its keys was already gone.
func removeRemainingTags(ctx context.Context, d *lifecycle.Data, keys []string) error {
	live, err := listTags(ctx, d)
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { _, ok := live[key]; return !ok })
	if err != nil || len(keys) == 0 {
		return err
	}
	_, err = d.Client.ElastiCache().RemoveTagsFromResourceWithContext(ctx,
		&sdk.RemoveTagsFromResourceInput{ResourceName: aws.String(d.Old.String("arn")), TagKeys: aws.StringSlice(keys)})
	return err
}

func expandTags(all tags.Map) []*sdk.Tag {
	var list []*sdk.Tag
	for _, key := range slices.Sorted(maps.Keys(all)) {
		list = append(list, &sdk.Tag{Key: aws.String(key), Value: aws.String(all[key])})
	}
	return list
}

// refusedInTags holds the characters that ElastiCache is known to refuse.
var refusedInTags = regexp.MustCompile(`[#*{}]`)

func checkTagCharacters(all tags.Map) error {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if character := refusedInTags.FindString(key + all[key]); character != "" {
			return fmt.Errorf("%q holds %q, which ElastiCache refuses; use letters, digits, spaces and _ . : / = + - @", key, character)
		}
	}
	return nil
}
