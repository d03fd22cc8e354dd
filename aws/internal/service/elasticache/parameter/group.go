package parameter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const familyExamples = "such as valkey8, redis7, redis6.x or memcached1.6"

var arguments resource.Arguments

func declare[A resource.Argument](argument A) A { return resource.Declare(argument, &arguments) }

var (
	naming = resource.DeclareNaming(resource.String{
		Doc: "The parameter group's name, stored in lower case. Generated when left out. " +
			"One of AWS's own, such as `default.redis7`, can be imported, and is then never changed or deleted.",
		Check:    checkName,
		Standard: resource.AnyCase,
	}, resource.Optional, &arguments)

	groupFamily = declare(&resource.String{
		Name:     "family",
		Doc:      "The engine and version line, such as `valkey8`, `redis7`, `redis6.x` or `memcached1.6`. A change replaces the group.",
		Use:      resource.Required,
		Check:    checkFamily,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	description = declare(api.GroupDescription(resource.Never))
	parameters  = declare(&resource.Blocks{
		Name: "parameter",
		Doc: "A parameter to set. One that is dropped returns to its default. " +
			"The plan checks its name and value against the family, and names those that need a reboot.",
		Fields:     resource.Arguments{parameterName, parameterValue},
		SameBlocks: meanTheSame,
		Changes:    resource.Now,
		Clients:    "Whatever the parameters change.",
	})
	parameterName = &resource.String{
		Name:     "name",
		Doc:      "The parameter's name.",
		Use:      resource.Required,
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
	}
	parameterValue = &resource.String{Name: "value", Doc: "Its value, which may be the default.", Use: resource.Required}

	groupARN = declare(resource.ARN("The parameter group's ARN."))
)

// Group is aws_elasticache_parameter_group.
func Group() *resource.Type {
	return &resource.Type{
		Noun:      api.ParameterGroups.Noun,
		Arguments: arguments,
		Identity:  resource.Arguments{naming.Name},
		SDK: &schema.Resource{
			Description: "Engine settings for caches. " +
				"With `name_prefix` and `create_before_destroy`, a major upgrade of the caches that use it takes one apply.",
			Importer: resource.Importer(api.ImportLowerCase),
		},

		Plan:           planGroup,
		CheckSuccessor: checkSuccessor,

		Create: createGroup,
		Read:   readGroup,
		Update: writeParameters,
		Delete: deleteGroup,

		Tags:         api.TaggingExcept(isDefault),
		ShowsChanges: true,
		BuiltIn:      &resource.BuiltIn{Is: isDefault},
	}
}

func isDefault(name string) bool {
	_, isDefault := engine.ParseDefaultGroup(resource.AnyCase(name))
	return isDefault
}

// checkName lets the name of a default group pass, since the group may be in state. The plan refuses to create one.
func checkName(text string) error {
	if isDefault(text) {
		return nil
	}
	return api.StandardName(api.MaxNameLength)(text)
}

var familyShape = regexp.MustCompile(`^[a-z]+\d+(\.(\d+|x))?$`)

func checkFamily(text string) error {
	if !familyShape.MatchString(resource.AnyCase(text)) {
		return fmt.Errorf("%q is not a family %s", text, familyExamples)
	}
	return nil
}

func createGroup(ctx context.Context, d *resource.Data) error {
	in := &sdk.CreateCacheParameterGroupInput{
		CacheParameterGroupName:   aws.String(naming.Choose(d)),
		CacheParameterGroupFamily: aws.String(groupFamily.In(d.New)),
		Description:               api.DescriptionToSend(d, description),
		Tags:                      api.ExpandTags(d.TagsToCreate()),
	}
	err := api.CreateNamed(ctx, d, api.ParameterGroups, *in.CacheParameterGroupName, converge.Creation[*sdk.CacheParameterGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheParameterGroupWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.CacheParameterGroup) bool {
			sameFamily := api.Agrees(in.CacheParameterGroupFamily, found.CacheParameterGroupFamily)
			return sameFamily && api.Agrees(in.Description, found.Description)
		},
	})
	if errors.Is(err, converge.ErrTaken) {
		return cmp.Or(takenByOtherFamily(ctx, d, *in.CacheParameterGroupName, errors.Unwrap(err)), err)
	}
	if err != nil {
		return err
	}
	return writeParameters(ctx, d)
}

// takenByOtherFamily explains a name that is taken by a group which an import would only plan to replace.
func takenByOtherFamily(ctx context.Context, d *resource.Data, name string, taken error) error {
	found, _ := api.ParameterGroups.Get(ctx, d.Client, name) // without it, the usual advice will do
	family := aws.StringValue(api.OrZero(found).CacheParameterGroupFamily)
	if family == "" || family == groupFamily.In(d.New) {
		return nil
	}
	return fmt.Errorf("%q in %s %w. It has the family %s, so the new group needs another name. %s",
		name, d.Client.Region, taken, family, renameAdvice)
}

func readGroup(ctx context.Context, d *resource.Data) error {
	group, err := api.ParameterGroups.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	listed := parameters.In(d.New)
	live, err := readParameters(ctx, d.Client, d.ID(), aws.StringValue(group.CacheParameterGroupFamily), valuesOf(listed))
	if err != nil {
		return err
	}
	storeGroup(d, group)
	d.Store(parameters.Is(flattenParameters(live, listed)))
	return nil
}

func storeGroup(d *resource.Data, group *sdk.CacheParameterGroup) {
	naming.Store(d, d.ID())
	d.Store(
		groupFamily.IfShown(group.CacheParameterGroupFamily),
		description.Is(aws.StringValue(group.Description)),
		groupARN.IfShown(group.ARN),
	)
}
