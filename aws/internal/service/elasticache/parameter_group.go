package elasticache

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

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
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/tags"
)

var parameterGroups = &find.Kind[*sdk.CacheParameterGroup]{
	Noun:     "parameter group",
	NotFound: []string{sdk.ErrCodeCacheParameterGroupNotFoundFault},
	ID:       func(g *sdk.CacheParameterGroup) *string { return g.CacheParameterGroupName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheParameterGroup, *string, error) {
		out, err := c.ElastiCache().DescribeCacheParameterGroupsWithContext(ctx, &sdk.DescribeCacheParameterGroupsInput{CacheParameterGroupName: id, Marker: marker})
		return out.CacheParameterGroups, out.Marker, err
	},
}

// ParameterGroupResource is aws_elasticache_parameter_group.
func ParameterGroupResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: parameterGroups.Noun, Remember: []string{"parameter"}},
		SDK: &schema.Resource{
			Description: "Engine settings for caches. With `name_prefix` and `create_before_destroy`, a major upgrade of the caches that use it takes one apply.",
			Schema: withNames(parameterGroups.Noun, standardName(maxNameLength), map[string]*schema.Schema{
				"family": attr.AnyCase(attr.Checked(attr.Required(schema.TypeString,
					"The engine and version line, such as `valkey8`, `redis7`, `redis6.x` or `memcached1.6`. A change replaces the group."), checkParameterFamily)),
				"description": {
					Type: schema.TypeString, Optional: true, Default: defaultDescription,
					Description: "A description. Defaults to `" + defaultDescription + "`. AWS cannot change it, so an edit only gives a warning.",
				},
				"parameter": {
					Type: schema.TypeSet, Optional: true,
					Description: "A parameter to set. One that is dropped returns to its default.",
					Elem: &schema.Resource{Schema: map[string]*schema.Schema{
						"name":  attr.Checked(attr.Required(schema.TypeString, "The parameter's name."), checkNotBlank),
						"value": attr.Required(schema.TypeString, "Its value, which may be the default."),
					}},
				},
				"arn": attr.Computed(schema.TypeString, "The parameter group's ARN."),
			}),
			CustomizeDiff: customdiff.Sequence(planName, planParameterFamily, planParameterGroupDescription, planParameters),
		},
		Identity: []string{"name"},
		Tags:     parameterGroupTagging(),
		Import:   importParameterGroup,
		Create:   createParameterGroup,
		Read:     readParameterGroup,
		Update:   writeParameters,
		Delete:   deleteParameterGroup,
	}
}

// ParameterGroupDataSource is the data source aws_elasticache_parameter_group.
func ParameterGroupDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: parameterGroups.Noun,
		SDK: &schema.Resource{
			Description: "Looks up a parameter group by name: your own, or one of AWS's such as `default.valkey8`.",
			Schema: map[string]*schema.Schema{
				"name":        attr.Checked(attr.Required(schema.TypeString, "The parameter group's name."), checkNotBlank),
				"arn":         attr.Computed(schema.TypeString, "Its ARN."),
				"description": attr.Computed(schema.TypeString, "Its description."),
				"family":      attr.Computed(schema.TypeString, "Its family."),
				"is_global":   attr.Computed(schema.TypeBool, "Whether it belongs to a global datastore."),
				"parameter": attr.ComputedObjects(schema.TypeSet, "The parameters that were set in it.", map[string]*schema.Schema{
					"name":  attr.Computed(schema.TypeString, "The parameter's name."),
					"value": attr.Computed(schema.TypeString, "Its value."),
				}),
				"tags":   attr.Computed(schema.TypeMap, "Its tags."),
				"values": attr.Computed(schema.TypeMap, "The value of every parameter by name, defaults included, apart from those that depend on the node type."),
			},
		},
		Tags: parameterGroupTagging(),
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("name"))
			group, err := parameterGroups.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			all, changed := map[string]string{}, parameter.Values{}
			err = eachParameter(ctx, d.Client, d.Id(), nil, func(name, value, source string) bool {
				if all[name] = value; source == sourceUser {
					changed[name] = value
				}
				return true
			})
			if err != nil {
				return err
			}
			return d.Store(attr.Values{
				"arn":         group.ARN,
				"description": group.Description,
				"family":      group.CacheParameterGroupFamily,
				"is_global":   aws.BoolValue(group.IsGlobal),
				"parameter":   flattenParameters(changed, attr.Object{}),
				"values":      all,
			})
		},
	}
}

// parameterGroupTagging spares AWS's own groups, which refuse tag calls.
func parameterGroupTagging() *lifecycle.Tagging {
	t := tagging(nil)
	t.List = func(ctx context.Context, d *lifecycle.Data) (tags.Map, error) {
		if _, isDefault := engine.ParseDefaultGroup(d.Id()); isDefault {
			return nil, nil
		}
		return listTags(ctx, d)
	}
	return t
}

var (
	parameterFamilyShape    = regexp.MustCompile(`^[a-z]+\d+(\.(\d+|x))?$`)
	familiarParameterFamily = regexp.MustCompile(`^(memcached1\.[4-6]|redis(2\.[68]|3\.2|4\.0|5\.0|6\.x|7)|valkey[7-9])$`)
)

func checkParameterFamily(text string) error {
	if !parameterFamilyShape.MatchString(attr.Fold(text)) {
		return fmt.Errorf("%q is not a family such as valkey8, redis7, redis6.x or memcached1.6", text)
	}
	return nil
}

func planParameterFamily(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	family := change.New.Folded("family")
	if family != "" && family == change.Old.Folded("family") {
		return nil
	}
	reason := "cannot be changed in place"
	if change.Config.Has("name") {
		reason += ". AWS does not delete a group that a cache uses, so such a group needs a new name, or name_prefix, and create_before_destroy"
	}
	if !change.Creating() {
		protocol.Replace(ctx, "family", reason)
	} else if family != "" && !familiarParameterFamily.MatchString(family) {
		protocol.Warn(ctx, "family %q is not one that this provider knows, such as valkey8, redis7, redis6.x or memcached1.6. AWS may refuse it.", family)
	}
	return nil
}

func planParameterGroupDescription(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	if change.Creating() {
		return nil
	}
	protocol.Pin(ctx, "description", change.Old.Value("description"))
	if live, wanted := change.Old.String("description"), change.New.String("description"); wanted != "" && strings.TrimSpace(wanted) != strings.TrimSpace(live) {
		protocol.Warn(ctx, "AWS cannot change a parameter group's description, so it stays %q. It takes -replace to act on the new one.", live)
	}
	return nil
}

func importParameterGroup(ctx context.Context, d *lifecycle.Data) error {
	if _, isDefault := engine.ParseDefaultGroup(attr.Fold(d.Id())); isDefault {
		return errors.New("AWS's own groups cannot be changed or deleted; read one with the data source aws_elasticache_parameter_group")
	}
	return importLowerCase(ctx, d)
}

func createParameterGroup(ctx context.Context, d *lifecycle.Data) error {
	in := &sdk.CreateCacheParameterGroupInput{
		CacheParameterGroupName:   aws.String(chosenName(d)),
		CacheParameterGroupFamily: aws.String(d.New.Folded("family")),
		Description:               descriptionOf(d.New),
		Tags:                      expandTags(d.TagsToCreate()),
	}
	err := createNamed(ctx, d, parameterGroups, *in.CacheParameterGroupName, converge.Creation[*sdk.CacheParameterGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheParameterGroupWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.CacheParameterGroup) bool {
			return agrees(in.CacheParameterGroupFamily, found.CacheParameterGroupFamily) && agrees(in.Description, found.Description)
		},
	})
	if err != nil || !d.New.Has("parameter") {
		return err
	}
	// The group must be visible before it takes parameters.
	if _, err := parameterGroups.Get(ctx, d.Client, d.Id()); err != nil {
		return err
	}
	return writeParameters(ctx, d)
}

func readParameterGroup(ctx context.Context, d *lifecycle.Data) error {
	group, err := parameterGroups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	values, err := readParameters(ctx, d.Client, d.Id(), aws.StringValue(group.CacheParameterGroupFamily), parametersIn(d.New))
	if err != nil {
		return err
	}
	return d.Store(attr.Values{
		"name":        d.Id(),
		"arn":         group.ARN,
		"description": describedAs(group.Description, d.New.String("description")),
		"family":      group.CacheParameterGroupFamily,
		"parameter":   flattenParameters(values, d.New),
	})
}

func parameterGroupBusy(err error) bool {
	return conn.IsCode(err, sdk.ErrCodeInvalidCacheParameterGroupStateFault) || isBusy(err)
}

func parameterGroupDeletion(c *conn.Client, name string) converge.Deletion[*sdk.CacheParameterGroup] {
	removal := deletion(c, parameterGroups, name, func(ctx context.Context) error {
		_, err := c.ElastiCache().DeleteCacheParameterGroupWithContext(ctx, &sdk.DeleteCacheParameterGroupInput{CacheParameterGroupName: &name})
		return err
	})
	removal.IsInUse = parameterGroupBusy
	return removal
}

func deleteParameterGroup(ctx context.Context, d *lifecycle.Data) error {
	err := parameterGroupDeletion(d.Client, d.Id()).Run(ctx)
	if parameterGroupBusy(err) {
		return fmt.Errorf("%w\n\nMove its caches to another group first. To do that in one apply, give this group name_prefix and create_before_destroy, "+
			"and the caches apply_immediately = true. If their move waits for the maintenance window, apply again after it", err)
	}
	return err
}
