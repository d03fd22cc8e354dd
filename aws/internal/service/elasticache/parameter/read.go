package parameter

import (
	"context"
	"fmt"
	"maps"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// sourceUser marks a parameter that was set, as against a default.
const sourceUser = "user"

// shown is one parameter as AWS lists it.
type shown struct{ name, value, source string }

// eachParameter visits a group's parameters until the visitor returns false. The source may be "" for all.
func eachParameter(ctx context.Context, c *conn.Client, group, source string, visit func(shown) bool) error {
	in := &sdk.DescribeCacheParametersInput{CacheParameterGroupName: &group, Source: resource.OrNil(source)}
	err := c.ElastiCache().DescribeCacheParametersPagesWithContext(ctx, in, func(page *sdk.DescribeCacheParametersOutput, _ bool) bool {
		for _, p := range page.Parameters {
			parameter := shown{
				name:   resource.AnyCase(aws.StringValue(p.ParameterName)),
				value:  aws.StringValue(p.ParameterValue),
				source: aws.StringValue(p.Source),
			}
			if parameter.name != "" && !visit(parameter) {
				return false
			}
		}
		return aws.StringValue(page.Marker) != ""
	})
	if conn.IsCode(err, api.ParameterGroups.NotFound...) {
		return fmt.Errorf("parameter group %q %w in %s", group, find.ErrNotFound, c.Region)
	}
	return err
}

// readParameters gives the parameters that were set, and the expected ones besides. That takes one
// call, unless AWS lists an expected one as a default.
func readParameters(ctx context.Context, c *conn.Client, group, family string, expected Values) (Values, error) {
	live := Values{}
	err := eachParameter(ctx, c, group, sourceUser, func(p shown) bool {
		if expected.has(p.name) || !AsGoodAsUnset(family, p.name, p.value) {
			live[p.name] = p.value
		}
		return true
	})
	missing := maps.Clone(expected)
	maps.DeleteFunc(missing, func(name, _ string) bool { return live.has(name) || live.Displaces(name) })
	if err != nil || len(missing) == 0 {
		return live, err
	}
	err = eachParameter(ctx, c, group, "", func(p shown) bool {
		if missing.has(p.name) {
			live[p.name] = p.value
			delete(missing, p.name)
		}
		return len(missing) > 0
	})
	return live, err
}
