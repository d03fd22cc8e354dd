package logs

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
)

func watchTags(d *resource.Data) converge.Object[tags.Map] {
	return watch(d, func(ctx context.Context) (tags.Map, error) {
		in := &cloudwatchlogs.ListTagsForResourceInput{ResourceArn: aws.String(d.ARN())}
		out, err := conn.Logs(d.Client).ListTagsForResourceWithContext(ctx, in)
		return aws.StringValueMap(out.Tags), err
	})
}

func listTags(ctx context.Context, d *resource.Data) (tags.Map, error) {
	return watchTags(d).Settled(ctx)
}

func writeTags(ctx context.Context, d *resource.Data, set tags.Map, remove []string) error {
	tag := func(ctx context.Context) error {
		in := &cloudwatchlogs.TagResourceInput{ResourceArn: aws.String(d.ARN()), Tags: aws.StringMap(set)}
		_, err := conn.Logs(d.Client).TagResourceWithContext(ctx, in)
		return err
	}
	untag := func(ctx context.Context) error {
		in := &cloudwatchlogs.UntagResourceInput{ResourceArn: aws.String(d.ARN()), TagKeys: aws.StringSlice(remove)}
		_, err := conn.Logs(d.Client).UntagResourceWithContext(ctx, in)
		return err
	}
	tagsOf := func(live tags.Map) tags.Map { return live }
	_, err := watchTags(d).Apply(ctx, resource.TagSteps(set, remove, tagsOf, tag, untag)...)
	return err
}
