package ec2

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/tags"
)

// tagging has no List: EC2 returns the tags with the object.
var tagging = &lifecycle.Tagging{Write: writeTags}

func writeTags(ctx context.Context, d *lifecycle.Data, set tags.Map, remove []string) (err error) {
	ids := []*string{aws.String(d.Id())}
	if len(remove) > 0 { // first, to make room under the limit
		in := &ec2.DeleteTagsInput{Resources: ids}
		for _, key := range remove {
			in.Tags = append(in.Tags, &ec2.Tag{Key: &key})
		}
		_, err = conn.EC2(d.Client).DeleteTagsWithContext(ctx, in)
	}
	if err == nil && len(set) > 0 {
		err = onceVisible(ctx, func(ctx context.Context) error {
			_, err := conn.EC2(d.Client).CreateTagsWithContext(ctx, &ec2.CreateTagsInput{Resources: ids, Tags: expandTags(set)})
			return err
		})
	}
	return err
}

func tagsOnCreate(d *lifecycle.Data, resourceType string) []*ec2.TagSpecification {
	all := d.TagsToCreate()
	if len(all) == 0 {
		return nil
	}
	return []*ec2.TagSpecification{{ResourceType: &resourceType, Tags: expandTags(all)}}
}

// taggedAsAsked allows for tags that an account's own automation adds.
func taggedAsAsked(d *lifecycle.Data, live []*ec2.Tag) bool {
	all := flattenTags(live)
	for key, value := range d.TagsToCreate() {
		if found, ok := all[key]; !ok || found != value {
			return false
		}
	}
	return true
}

func expandTags(all tags.Map) []*ec2.Tag {
	var list []*ec2.Tag
	for _, key := range slices.Sorted(maps.Keys(all)) {
		list = append(list, &ec2.Tag{Key: &key, Value: aws.String(all[key])})
	}
	return list
}

// store sets an object's attributes and tags.
func store(d *lifecycle.Data, values map[string]any, live []*ec2.Tag) error {
	if err := d.Store(values); err != nil {
		return err
	}
	return d.StoreTags(flattenTags(live))
}

func flattenTags(live []*ec2.Tag) tags.Map {
	all := tags.Map{}
	for _, tag := range live {
		all[aws.StringValue(tag.Key)] = aws.StringValue(tag.Value)
	}
	return all
}
