package elasticache

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/wait"
)

// sourceUser marks a parameter that was set, as against a default.
const sourceUser = "user"

func parametersIn(values attr.Object) parameter.Values {
	all := parameter.Values{}
	for _, block := range values.Blocks("parameter") {
		all[block.Folded("name")] = block.String("value")
	}
	return all
}

// flattenParameters keeps the earlier spelling of each value that is still right.
func flattenParameters(live parameter.Values, earlier attr.Object) []any {
	var blocks []any
	unspelled := maps.Clone(live)
	for _, block := range earlier.Blocks("parameter") {
		if name := block.Folded("name"); live.Holds(name, block.String("value")) {
			blocks = append(blocks, attr.Values{"name": block.String("name"), "value": block.String("value")})
			delete(unspelled, name)
		}
	}
	for name, value := range unspelled {
		blocks = append(blocks, attr.Values{"name": name, "value": value})
	}
	return blocks
}

func planParameters(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	// The SDK's diff of a set can invent an element where a value is "".
	protocol.Pin(ctx, "parameter", change.New.Value("parameter"))
	if !change.Touches("parameter") {
		return nil
	}
	old, wanted := parametersIn(change.Old), parametersIn(change.New)
	for _, block := range change.New.Blocks("parameter") {
		if name := block.Folded("name"); !wanted.Holds(name, block.String("value")) {
			return fmt.Errorf("parameter %s is given twice, with different values", name)
		}
	}
	if err := wanted.Check(); err != nil || change.Creating() {
		return err
	}
	// An import cannot tell which defaults the configuration spells out.
	if len(wanted) > len(old) && wanted.Includes(old) && isUnedited(ctx, change.Config, "parameter") && !protocol.Replacing(ctx) {
		c, err := meta.(*lifecycle.Meta).Session.Client(change.Old.Folded("region"))
		if err == nil {
			old, err = readParameters(ctx, c, d.Id(), change.Old.Folded("family"), wanted)
		}
		if err != nil {
			return err
		}
	}
	if wanted.Includes(old) && old.Includes(wanted) {
		protocol.Pin(ctx, "parameter", change.Old.Value("parameter"))
	}
	return nil
}

// eachParameter visits a group's parameters until the visitor returns false.
func eachParameter(ctx context.Context, c *conn.Client, group string, source *string, visit func(name, value, source string) bool) error {
	err := c.ElastiCache().DescribeCacheParametersPagesWithContext(ctx, &sdk.DescribeCacheParametersInput{CacheParameterGroupName: &group, Source: source},
		func(page *sdk.DescribeCacheParametersOutput, _ bool) bool {
			for _, p := range page.Parameters {
				if p.ParameterName != nil && !visit(attr.Fold(*p.ParameterName), aws.StringValue(p.ParameterValue), aws.StringValue(p.Source)) {
					return false
				}
			}
			return aws.StringValue(page.Marker) != ""
		})
	if conn.IsCode(err, parameterGroups.NotFound...) {
		return fmt.Errorf("parameter group %q %w in %s", group, find.ErrNotFound, c.Region)
	}
	return err
}

// readParameters gives the parameters that were set, and the expected ones
// besides. That takes one call, unless AWS lists an expected one as a default.
func readParameters(ctx context.Context, c *conn.Client, group, family string, expected parameter.Values) (parameter.Values, error) {
	live := parameter.Values{}
	err := eachParameter(ctx, c, group, aws.String(sourceUser), func(name, value, _ string) bool {
		if _, ok := expected[name]; ok || !parameter.AsGoodAsUnset(family, name, value) {
			live[name] = value
		}
		return true
	})
	missing := maps.Clone(expected)
	maps.DeleteFunc(missing, func(name, _ string) bool { _, ok := live[name]; return ok || live.Displaces(name) })
	if err != nil || len(missing) == 0 {
		return live, err
	}
	return live, eachParameter(ctx, c, group, nil, func(name, value, _ string) bool {
		if _, ok := missing[name]; ok {
			live[name] = value
			delete(missing, name)
		}
		return len(missing) > 0
	})
}

func writeParameters(ctx context.Context, d *lifecycle.Data) error {
	api, group := d.Client.ElastiCache(), aws.String(d.Id())
	for _, call := range parameter.Plan(d.New.Folded("family"), parametersIn(d.Old), parametersIn(d.New)) {
		names, verb := slices.Sorted(maps.Keys(call.Values)), "setting"
		batch := make([]*sdk.ParameterNameValue, len(names))
		for i, name := range names {
			batch[i] = &sdk.ParameterNameValue{ParameterName: &name, ParameterValue: aws.String(call.Values[name])}
		}
		err := wait.Retry(ctx, "the parameter group to accept a change", parameterGroupBusy, func(ctx context.Context) (err error) {
			if call.Reset {
				verb = "resetting"
				_, err = api.ResetCacheParameterGroupWithContext(ctx, &sdk.ResetCacheParameterGroupInput{CacheParameterGroupName: group, ParameterNameValues: batch})
			} else {
				_, err = api.ModifyCacheParameterGroupWithContext(ctx, &sdk.ModifyCacheParameterGroupInput{CacheParameterGroupName: group, ParameterNameValues: batch})
			}
			return err
		})
		if err != nil && !isNoChange(err) {
			return fmt.Errorf("%s %s: %w", verb, strings.Join(names, ", "), err)
		}
	}
	return nil
}
