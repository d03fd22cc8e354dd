package api

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
	"terraform-provider-elasticache/aws/internal/wait"
)

// tagsShowWithin is how long a list of tags may trail a change.
const tagsShowWithin = 30 * time.Second

// Tagging reads and writes tags by the arn attribute. The settle function waits
// until the object can be changed, and fails if it is gone; it is nil for an
// object that has no status.
func Tagging(settle resource.Func) *resource.Tagging {
	return &resource.Tagging{
		Check:  checkTagCharacters,
		Doubt:  doubtTagCharacters,
		Expect: expectTags,
		List:   ListTags,
		Write: func(ctx context.Context, d *resource.Data, set tags.Map, remove []string) error {
			api, arn := d.Client.ElastiCache(), aws.String(d.ARN())
			if len(remove) > 0 {
				err := writeTags(ctx, d, settle, func(ctx context.Context) error {
					return removeTags(ctx, d, remove)
				})
				if err != nil {
					return err
				}
			}
			if len(set) == 0 {
				return nil
			}
			return writeTags(ctx, d, settle, func(ctx context.Context) error {
				_, err := api.AddTagsToResourceWithContext(ctx, &sdk.AddTagsToResourceInput{ResourceName: arn, Tags: ExpandTags(set)})
				return err
			})
		},
	}
}

// TaggingExcept is Tagging for a type without a status, whose built-in objects refuse tag calls.
func TaggingExcept(isBuiltIn func(id string) bool) *resource.Tagging {
	tagging := Tagging(nil)
	tagging.List = func(ctx context.Context, d *resource.Data) (tags.Map, error) {
		if isBuiltIn(d.ID()) {
			return nil, nil
		}
		return ListTags(ctx, d)
	}
	return tagging
}

// tagsBusy reports a refusal that passes. An object that is busy, or very new, may answer a tag
// call as if it did not exist.
func tagsBusy(err error) bool {
	refusal, ok := errors.AsType[awserr.Error](err)
	saysAbsent := ok && strings.Contains(refusal.Code(), "NotFound") && refusal.Code() != sdk.ErrCodeTagNotFoundFault
	return saysAbsent || IsBusy(err) || errors.Is(err, resource.ErrTagsBusy)
}

// ListTags reads the tags of the object.
func ListTags(ctx context.Context, d *resource.Data) (tags.Map, error) {
	arn := d.ARN()
	if arn == "" {
		return nil, resource.ErrTagsBusy
	}
	if confirmed, ok := confirmTags(ctx, d); ok {
		return confirmed, nil
	}
	out, err := d.Client.ElastiCache().ListTagsForResourceWithContext(ctx, &sdk.ListTagsForResourceInput{ResourceName: &arn})
	if tagsBusy(err) {
		return nil, resource.ErrTagsBusy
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
func writeTags(ctx context.Context, d *resource.Data, settle resource.Func, call func(context.Context) error) error {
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

// removeTags allows for AWS refusing the whole call because one key is gone already. It then asks
// which are left, and that answer may be stale for a while.
func removeTags(ctx context.Context, d *resource.Data, keys []string) error {
	oneIsGone := func(err error) bool { return conn.IsCode(err, sdk.ErrCodeTagNotFoundFault) }
	refused := false
	return wait.RetryFor(ctx, tagsShowWithin, "the tags to show as they are", oneIsGone, func(ctx context.Context) error {
		left := keys
		if refused {
			live, err := ListTags(ctx, d)
			left = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { _, isThere := live[key]; return !isThere })
			if err != nil || len(left) == 0 {
				return err
			}
		}
		_, err := d.Client.ElastiCache().RemoveTagsFromResourceWithContext(ctx,
			&sdk.RemoveTagsFromResourceInput{ResourceName: aws.String(d.ARN()), TagKeys: aws.StringSlice(left)})
		refused = true
		return err
	})
}

// ExpandTags gives tags for a request.
func ExpandTags(all tags.Map) []*sdk.Tag {
	var list []*sdk.Tag
	for _, key := range slices.Sorted(maps.Keys(all)) {
		list = append(list, &sdk.Tag{Key: aws.String(key), Value: aws.String(all[key])})
	}
	return list
}
