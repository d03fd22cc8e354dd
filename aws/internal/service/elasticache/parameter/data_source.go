package parameter

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

var (
	nameToLookUp = api.IDToLookUp(naming.Name, "The parameter group's name.")

	isGlobal  = &resource.Bool{Name: "is_global", Doc: "Whether it belongs to a global datastore.", Use: resource.ReadOnly}
	allValues = &resource.Map{
		Name: "values",
		Doc:  "The value of every parameter by name, defaults included, apart from those that depend on the node type.",
		Use:  resource.ReadOnly,
	}
	setParameters = &resource.Blocks{
		Name:   parameters.Name,
		Doc:    "The parameters that were set in it.",
		Use:    resource.ReadOnly,
		Fields: resource.Shown(parameters.Fields...),
	}
)

// GroupDataSource is the data source aws_elasticache_parameter_group.
func GroupDataSource() *resource.DataSource {
	tags := &resource.Map{Name: resource.Tags.Name, Doc: "Its tags.", Use: resource.ReadOnly}
	return &resource.DataSource{
		Noun:      api.ParameterGroups.Noun,
		SDK:       &schema.Resource{Description: "Looks up a parameter group by name: your own, or one of AWS's such as `default.valkey8`."},
		Arguments: append(resource.Shown(groupARN, description, groupFamily), nameToLookUp, isGlobal, allValues, setParameters, tags),
		Tags:      api.TaggingExcept(isDefault),
		Read:      lookUpGroup,
	}
}

func lookUpGroup(ctx context.Context, d *resource.Data) error {
	d.SetID(nameToLookUp.In(d.Config))
	group, err := api.ParameterGroups.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	all, set := Values{}, Values{}
	err = eachParameter(ctx, d.Client, d.ID(), "", func(p shown) bool {
		all[p.name] = p.value
		if p.source == sourceUser {
			set[p.name] = p.value
		}
		return true
	})
	if err != nil {
		return err
	}
	storeGroup(d, group)
	d.Store(
		isGlobal.Is(aws.BoolValue(group.IsGlobal)),
		setParameters.Is(flattenParameters(set, nil)),
		allValues.Is(all),
	)
	return nil
}
