package ec2

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
)

// tagging has no List: EC2 returns the tags with the object.
func (k kind[T]) tagging() *resource.Tagging { return &resource.Tagging{Write: k.writeTags} }

func (k kind[T]) writeTags(ctx context.Context, d *resource.Data, set tags.Map, remove []string) error {
	ids := []*string{aws.String(d.ID())}
	tag := func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).CreateTagsWithContext(ctx, &ec2.CreateTagsInput{Resources: ids, Tags: expandTags(set)})
		return err
	}
	untag := func(ctx context.Context) error {
		in := &ec2.DeleteTagsInput{Resources: ids}
		for _, key := range remove {
			in.Tags = append(in.Tags, &ec2.Tag{Key: &key})
		}
		_, err := conn.EC2(d.Client).DeleteTagsWithContext(ctx, in)
		return err
	}
	tagsOf := func(live T) tags.Map { return flattenTags(k.tags(live)) }
	return apply(ctx, k.watch(d.Client, d.ID()), resource.TagSteps(set, remove, tagsOf, tag, untag)...)
}

func tagsOnCreate(d *resource.Data, resourceType string) []*ec2.TagSpecification {
	all := d.TagsToCreate()
	if len(all) == 0 {
		return nil
	}
	return []*ec2.TagSpecification{{ResourceType: &resourceType, Tags: expandTags(all)}}
}

// taggedAsAsked allows for tags that an account's own automation adds.
func taggedAsAsked(d *resource.Data, live []*ec2.Tag) bool {
	return tags.HasAll(flattenTags(live), d.TagsToCreate())
}

func expandTags(all tags.Map) []*ec2.Tag {
	var list []*ec2.Tag
	for _, key := range slices.Sorted(maps.Keys(all)) {
		list = append(list, &ec2.Tag{Key: &key, Value: aws.String(all[key])})
	}
	return list
}

func flattenTags(live []*ec2.Tag) tags.Map {
	all := tags.Map{}
	for _, tag := range live {
		all[aws.StringValue(tag.Key)] = aws.StringValue(tag.Value)
	}
	return all
}
