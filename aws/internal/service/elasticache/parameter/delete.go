package parameter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/tags"
)

// retiredTag marks a group that was replaced, and that could not be deleted because its caches' upgrade was still queued.
const retiredTag = "terraform-provider-elasticache:retired"

// suspectAfter is how long a refusal must last before it is put down to an upgrade that may just as well name another group.
const suspectAfter = 30 * time.Second

// inUse is why AWS will go on refusing a delete.
type inUse struct {
	// staying run on the group, leaving do until their maintenance window, and coming may from then on.
	staying, leaving, coming api.Holders
}

func (e *inUse) Error() string {
	switch {
	case len(e.staying) > 0:
		return fmt.Sprintf("it is in use by %s. Move its caches to another group first. A replacement does that in one apply "+
			"if this group has create_before_destroy, and name_prefix or a new name", e.staying)
	case len(e.leaving) > 0:
		return fmt.Sprintf("it is in use by %s until the upgrade that waits for the maintenance window. "+
			"Apply again after that, or give the cache apply_immediately = true", e.leaving)
	}
	return fmt.Sprintf("no cache runs on it, but the upgrade that is queued for %s may name it. "+
		"If so, give that cache another parameter_group_name first. If not, apply again in a few minutes", e.coming)
}

func deleteGroup(ctx context.Context, d *resource.Data) error {
	err := deleteUnused(ctx, d.Client, d.ID(), groupFamily.In(d.Old))
	held, isHeld := errors.AsType[*inUse](err)
	isSuperseded := d.Succession != nil && !d.Succession.KeepsID()
	if isHeld && isSuperseded && len(held.staying) == 0 && len(held.leaving) > 0 {
		retire(ctx, d, held.leaving)
		err = resource.ErrKept
	}
	if err == nil || errors.Is(err, resource.ErrKept) {
		deleteRetired(ctx, d)
	}
	return err
}

func deleteUnused(ctx context.Context, c *conn.Client, name, family string) error {
	deletion, start := api.ParameterGroupDeletion(c, name), time.Now()
	deletion.HeldBy = func(ctx context.Context) error {
		resting := api.RestingClusters(ctx, c)
		users := resting.Where(runsOn(name))
		held := &inUse{
			staying: users.Where(func(user *sdk.CacheCluster) bool { return queuedFamily(user) == "" }),
			leaving: users.Where(func(user *sdk.CacheCluster) bool { return queuedFamily(user) != "" }),
		}
		if time.Since(start) >= suspectAfter {
			held.coming = resting.Where(func(other *sdk.CacheCluster) bool { return queuedFamily(other) == family })
		}
		if len(users)+len(held.coming) == 0 {
			return nil
		}
		return held
	}
	return deletion.Run(ctx)
}

// retire leaves a group in AWS. To fail instead would fail every apply until the window, and to bring the upgrade
// forward would interrupt clients at a time that nobody chose. A group costs nothing.
func retire(ctx context.Context, d *resource.Data, users api.Holders) {
	in := &sdk.AddTagsToResourceInput{ResourceName: aws.String(d.ARN()), Tags: api.ExpandTags(tags.Map{retiredTag: "true"})}
	_, err := d.Client.ElastiCache().AddTagsToResourceWithContext(ctx, in)
	d.Warn("It leaves state but stays in AWS, since it is in use by %s until the upgrade at the maintenance window.", users)
	if err == nil && naming.Prefix.In(d.Old) != "" {
		d.Warn("It is deleted when its successor is next replaced or destroyed.")
	}
	d.Warn("To delete it yourself after the window: aws elasticache delete-cache-parameter-group --region %s --cache-parameter-group-name %s",
		d.Client.Region, d.ID())
}

// deleteRetired removes the earlier groups of the same name_prefix, as far as it may and they are free.
func deleteRetired(ctx context.Context, d *resource.Data) {
	prefix := naming.Prefix.In(d.Old)
	if prefix == "" {
		return
	}
	all, _ := resource.ReadOptional(ctx, func(ctx context.Context) ([]*sdk.CacheParameterGroup, error) {
		return api.ParameterGroups.All(ctx, d.Client)
	})
	for _, group := range all {
		name := aws.StringValue(group.CacheParameterGroupName)
		isEarlier := resource.PrefixOf(name) == prefix && name < d.ID() // generated names go on with the time
		if !isEarlier || !isRetired(ctx, d.Client, group) {
			continue
		}
		if err := deleteUnused(ctx, d.Client, name, aws.StringValue(group.CacheParameterGroupFamily)); err != nil {
			d.Warn("The parameter group %q, which an earlier replacement left, could not be deleted: %v.", name, err)
		}
	}
}

func isRetired(ctx context.Context, c *conn.Client, group *sdk.CacheParameterGroup) bool {
	out, err := c.ElastiCache().ListTagsForResourceWithContext(ctx, &sdk.ListTagsForResourceInput{ResourceName: group.ARN})
	return err == nil && slices.ContainsFunc(out.TagList, func(tag *sdk.Tag) bool { return aws.StringValue(tag.Key) == retiredTag })
}
