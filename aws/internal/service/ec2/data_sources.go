package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
)

// This file holds what the data sources share: each searches with EC2's filters.

var (
	filterBlocks = &resource.Blocks{
		Name:   "filter",
		Doc:    "A filter of EC2's Describe call. All filters must match.",
		Fields: resource.Arguments{filterName, filterValues},
	}
	filterName = &resource.String{
		Name: "name",
		Doc:  "The filter's name, such as `tag:Name`.",
		Use:  resource.Required,
	}
	filterValues = &resource.Strings{
		Name: "values",
		Doc:  "The values, of which one must match. `*` and `?` are wildcards.",
		Use:  resource.Required,
	}
)

// search is a data source's arguments that stand for a filter, by the filter's name.
type search struct {
	texts map[string]*resource.String
	// flags narrow the search only when they are true.
	flags map[string]*resource.Bool
}

func byText(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Use: resource.Filled, Standard: resource.AnyCase}
}

func byBlock(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Use: resource.Filled, Standard: canonicalCIDR}
}

func byFlag(name, doc string) *resource.Bool {
	return &resource.Bool{Name: name, Doc: doc + " Only `true` narrows the search.", Use: resource.Filled}
}

func byTags(doc string) *resource.Map {
	return &resource.Map{Name: resource.Tags.Name, Doc: doc, Use: resource.Filled}
}

// with returns the arguments of the search, the filter blocks, and others.
func (s search) with(others ...resource.Argument) resource.Arguments {
	all := slices.Concat(others, resource.Arguments{filterBlocks})
	for _, text := range s.texts {
		all = append(all, text)
	}
	for _, flag := range s.flags {
		all = append(all, flag)
	}
	return all
}

func (s search) filters(config resource.Values) (filters []*ec2.Filter) {
	for _, block := range filterBlocks.In(config) {
		filters = append(filters, filter(filterName.In(block), filterValues.In(block)...))
	}
	for key, value := range resource.Tags.In(config) {
		filters = append(filters, filter("tag:"+key, value))
	}
	for name, text := range s.texts {
		if config.Has(text) {
			filters = append(filters, filter(name, text.In(config)))
		}
	}
	for name, flag := range s.flags {
		if flag.In(config) {
			filters = append(filters, filter(name, "true"))
		}
	}
	return filters
}

func described(description string) *schema.Resource {
	return &schema.Resource{Description: description, Timeouts: &schema.ResourceTimeout{Read: schema.DefaultTimeout(20 * time.Minute)}}
}

// only returns the one object that a data source's arguments match, and stores its id.
func (k kind[T]) only(ctx context.Context, d *resource.Data, s search) (none T, err error) {
	const few = 5
	items, err := k.matching(ctx, d.Client, s.filters(d.Config)...)
	switch {
	case err != nil:
		return none, err
	case len(items) == 0:
		return none, fmt.Errorf("no %s in %s matches the arguments", k.noun, d.Client.Region)
	case len(items) > 1:
		some := k.ids(items)[:min(len(items), few)]
		return none, fmt.Errorf("%d %ss match, among them %s; narrow the search to one", len(items), k.noun, strings.Join(some, ", "))
	}
	d.SetID(aws.StringValue(k.id(items[0])))
	return items[0], nil
}
