package resource

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/endpoints"
	"github.com/aws/aws-sdk-go/aws/request"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

// Some partitions refuse tags on a create, or every tag call. Which ones, and with what code, is
// not published. So outside the commercial partition any refusal may be about tags.

func mayRefuseTags(c *conn.Client, err error) bool {
	failure, ok := errors.AsType[awserr.RequestFailure](err)
	if !ok || c.Partition == endpoints.AwsPartitionID {
		return false
	}
	refused := failure.StatusCode() >= http.StatusBadRequest && failure.StatusCode() < http.StatusInternalServerError
	return refused && !request.IsErrorThrottle(failure)
}

// mayLackTags reports the partitions where a create may well end without its tags.
func mayLackTags(region string) bool {
	return strings.HasPrefix(conn.PartitionOf(region).ID(), "aws-iso")
}

// createWithTags runs Create, and once more without tags if they may be why AWS refused it.
func (t *Type) createWithTags(ctx context.Context, d *Data) error {
	err := t.Create(ctx, d)
	hasTags := t.Tags != nil && len(d.TagsToCreate()) > 0
	if !hasTags || d.ID() != "" || !mayRefuseTags(d.Client, err) {
		return err
	}
	d.untagged = true
	switch again := t.Create(ctx, d); {
	case again == nil:
		return t.tagAfterCreate(ctx, d)
	case d.ID() != "":
		return again
	}
	return err
}

// tagAfterCreate gives an object the tags that its create would not take. If they are refused
// again it only warns, since an error would have Terraform replace the object at every apply.
func (t *Type) tagAfterCreate(ctx context.Context, d *Data) error {
	wanted := d.meta.Tags.Merge(Tags.In(d.New))
	read := func(ctx context.Context) error { return t.Read(ctx, d) }
	if err := wait.RetryFor(ctx, staleFor, "the "+t.Noun+" to be visible", find.IsNotFound, read); err != nil {
		return err
	}
	err := t.Tags.Write(ctx, d, wanted, nil)
	switch {
	case err == nil:
		d.StoreTags(wanted)
		return nil
	case mayRefuseTags(d.Client, err):
		d.Warn("It was created without tags. %s", explainTagRefusal(d.Client, err))
		d.Store(TagsAll.Is(nil))
		return nil
	}
	return fmt.Errorf("adding tags: %w", err)
}

func explainTagRefusal(c *conn.Client, err error) error {
	return fmt.Errorf("%w\n\nIf the partition %s has no tags for this type, leave out tags, and use a provider block without default_tags",
		err, c.Partition)
}
