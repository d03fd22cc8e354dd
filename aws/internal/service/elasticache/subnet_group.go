package elasticache

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/tags"
)

const (
	defaultDescription = "Managed by Terraform"
	// releaseTime is how long AWS may count a deleted cache as still using its
	// subnet group or parameter group.
	releaseTime = 5 * time.Minute
)

var subnetGroups = &find.Kind[*sdk.CacheSubnetGroup]{
	Noun:     "subnet group",
	NotFound: []string{sdk.ErrCodeCacheSubnetGroupNotFoundFault},
	ID:       func(g *sdk.CacheSubnetGroup) *string { return g.CacheSubnetGroupName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheSubnetGroup, *string, error) {
		out, err := c.ElastiCache().DescribeCacheSubnetGroupsWithContext(ctx, &sdk.DescribeCacheSubnetGroupsInput{CacheSubnetGroupName: id, Marker: marker})
		return out.CacheSubnetGroups, out.Marker, err
	},
}

// SubnetGroupResource is aws_elasticache_subnet_group.
func SubnetGroupResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: subnetGroups.Noun},
		SDK: &schema.Resource{
			Description: "The subnets, all of one VPC, in which a cache's nodes may run.",
			Schema: withNames(subnetGroups.Noun, plainName(maxNameLength), map[string]*schema.Schema{
				"description": {
					Type: schema.TypeString, Optional: true, Default: defaultDescription,
					Description: "A description. Defaults to `" + defaultDescription + "`.",
				},
				"subnet_ids": {
					Type: schema.TypeSet, Required: true, MinItems: 1, Elem: &schema.Schema{Type: schema.TypeString},
					Description: "The subnets. One that holds a node cannot be dropped.",
				},
				"arn":    attr.Computed(schema.TypeString, "The subnet group's ARN."),
				"vpc_id": attr.Computed(schema.TypeString, "The VPC of the subnets."),
			}),
			CustomizeDiff: customdiff.Sequence(planName, customdiff.ComputedIf("vpc_id", dropsEverySubnet)),
		},
		Identity: []string{"name"},
		Tags:     subnetGroupTagging(),
		Import:   importLowerCase,
		Create:   createSubnetGroup,
		Read:     readSubnetGroup,
		Update:   updateSubnetGroup,
		Delete:   deleteSubnetGroup,
	}
}

// SubnetGroupDataSource is the data source aws_elasticache_subnet_group.
func SubnetGroupDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: subnetGroups.Noun,
		SDK: &schema.Resource{
			Description: "Looks up a subnet group by name.",
			Schema: map[string]*schema.Schema{
				"name":        attr.Required(schema.TypeString, "The subnet group's name."),
				"arn":         attr.Computed(schema.TypeString, "Its ARN."),
				"description": attr.Computed(schema.TypeString, "Its description."),
				"subnet_ids":  attr.Computed(schema.TypeSet, "Its subnets."),
				"tags":        attr.Filled(schema.TypeMap, "Its tags."),
				"vpc_id":      attr.Computed(schema.TypeString, "The VPC of the subnets."),
			},
		},
		Tags: subnetGroupTagging(),
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("name"))
			return readSubnetGroup(ctx, d)
		},
	}
}

// subnetGroupTagging spares the default subnet group, which refuses tag calls.
func subnetGroupTagging() *lifecycle.Tagging {
	t := tagging(nil)
	t.List = func(ctx context.Context, d *lifecycle.Data) (tags.Map, error) {
		if d.Id() == "default" {
			return nil, nil
		}
		return listTags(ctx, d)
	}
	return t
}

// dropsEverySubnet is the only way for a subnet group to reach another VPC.
func dropsEverySubnet(_ context.Context, d *schema.ResourceDiff, _ any) bool {
	change := attr.ChangeOf(d)
	return !slices.ContainsFunc(change.New.Strings("subnet_ids"), func(subnet string) bool {
		return slices.Contains(change.Old.Strings("subnet_ids"), subnet)
	})
}

// descriptionOf gives a space for an empty description, which AWS refuses.
func descriptionOf(values attr.Object) *string {
	return aws.String(cmp.Or(values.String("description"), " "))
}

func createSubnetGroup(ctx context.Context, d *lifecycle.Data) error {
	name := chosenName(d)
	return createNamed(ctx, d, subnetGroups, name, converge.Creation[*sdk.CacheSubnetGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheSubnetGroupWithContext(ctx, &sdk.CreateCacheSubnetGroupInput{
				CacheSubnetGroupName:        &name,
				CacheSubnetGroupDescription: descriptionOf(d.New),
				SubnetIds:                   aws.StringSlice(d.New.Strings("subnet_ids")),
				Tags:                        expandTags(d.TagsToCreate()),
			})
			return err
		},
		Matches: isAsPlanned(d.New),
	})
}

func isAsPlanned(plan attr.Object) func(*sdk.CacheSubnetGroup) bool {
	return func(group *sdk.CacheSubnetGroup) bool {
		description := plan.String("description")
		return describedAs(group.CacheSubnetGroupDescription, description) == description && slices.Equal(subnetsOf(group), foldedSet(plan, "subnet_ids"))
	}
}

func subnetsOf(group *sdk.CacheSubnetGroup) []string {
	var subnets []string
	for _, subnet := range group.Subnets {
		subnets = append(subnets, aws.StringValue(subnet.SubnetIdentifier))
	}
	slices.Sort(subnets)
	return subnets
}

func readSubnetGroup(ctx context.Context, d *lifecycle.Data) error {
	group, err := subnetGroups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	return d.Store(attr.Values{
		"name":        d.Id(),
		"arn":         group.ARN,
		"description": describedAs(group.CacheSubnetGroupDescription, d.New.String("description")),
		"subnet_ids":  subnetsOf(group),
		"vpc_id":      group.VpcId,
	})
}

// describedAs undoes descriptionOf.
func describedAs(live *string, earlier string) string {
	if text := aws.StringValue(live); strings.TrimSpace(text) != strings.TrimSpace(earlier) {
		return text
	}
	return earlier
}

func updateSubnetGroup(ctx context.Context, d *lifecycle.Data) error {
	if !d.Changes("description", "subnet_ids") {
		return nil
	}
	_, err := watchStatus(d.Client, subnetGroups, d.Id()).Apply(ctx, converge.Step[*sdk.CacheSubnetGroup]{
		Name:  "changing the subnets or the description",
		Shows: isAsPlanned(d.New),
		Send: func(ctx context.Context, _ *sdk.CacheSubnetGroup) error {
			_, err := d.Client.ElastiCache().ModifyCacheSubnetGroupWithContext(ctx, &sdk.ModifyCacheSubnetGroupInput{
				CacheSubnetGroupName:        aws.String(d.Id()),
				CacheSubnetGroupDescription: descriptionOf(d.New),
				SubnetIds:                   aws.StringSlice(d.New.Strings("subnet_ids")),
			})
			return err
		},
	})
	return err
}

func deleteSubnetGroup(ctx context.Context, d *lifecycle.Data) error {
	removal := deletion(d.Client, subnetGroups, d.Id(), func(ctx context.Context) error {
		_, err := d.Client.ElastiCache().DeleteCacheSubnetGroupWithContext(ctx, &sdk.DeleteCacheSubnetGroupInput{CacheSubnetGroupName: aws.String(d.Id())})
		return err
	})
	removal.IsInUse = func(err error) bool { return conn.IsCode(err, sdk.ErrCodeCacheSubnetGroupInUse, "DependencyViolation") }
	return removal.Run(ctx)
}
