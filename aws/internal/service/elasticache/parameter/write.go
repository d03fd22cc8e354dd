package parameter

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// writeParameters takes the group from the parameters in state to those in the plan.
func writeParameters(ctx context.Context, d *resource.Data) error {
	from, to := valuesOf(parameters.In(d.Old)), valuesOf(parameters.In(d.New))
	for _, call := range Plan(groupFamily.In(d.New), from, to) {
		// A value that is the default shows already, but is sent all the same.
		if _, err := watchFor(d, call).Apply(ctx, stepFor(d, call).Insist()); err != nil {
			return err
		}
	}
	return nil
}

// watchFor looks at the parameters that were set, and at the defaults that the call is to set.
func watchFor(d *resource.Data, call Call) converge.Object[Values] {
	var expected Values
	if !call.Reset {
		expected = call.Values
	}
	group := api.Watch(api.ParameterGroups.Noun, d.ID(), func(ctx context.Context) (Values, string, error) {
		live, err := readParameters(ctx, d.Client, d.ID(), groupFamily.In(d.New), expected)
		if find.IsNotFound(err) && d.Creating() {
			return nil, "not visible", nil
		}
		return live, "", err
	})
	group.IsBusy = api.IsParameterGroupBusy
	group.Guard = func(live Values) error { return d.Allow(describe(d.Change, live, nil)) }
	return group
}

func stepFor(d *resource.Data, call Call) converge.Step[Values] {
	names := slices.Sorted(maps.Keys(call.Values))
	var batch []*sdk.ParameterNameValue
	for _, name := range names {
		batch = append(batch, &sdk.ParameterNameValue{ParameterName: aws.String(name), ParameterValue: aws.String(call.Values[name])})
	}
	if call.Reset {
		return converge.Step[Values]{
			Name: "resetting " + strings.Join(names, ", "),
			Send: func(ctx context.Context, _ Values) error {
				in := &sdk.ResetCacheParameterGroupInput{CacheParameterGroupName: aws.String(d.ID()), ParameterNameValues: batch}
				_, err := d.Client.ElastiCache().ResetCacheParameterGroupWithContext(ctx, in)
				return err
			},
			Shows: func(live Values) bool { return !slices.ContainsFunc(names, live.has) },
		}
	}
	return converge.Step[Values]{
		Name: "setting " + strings.Join(names, ", "),
		Send: func(ctx context.Context, _ Values) error {
			in := &sdk.ModifyCacheParameterGroupInput{CacheParameterGroupName: aws.String(d.ID()), ParameterNameValues: batch}
			_, err := d.Client.ElastiCache().ModifyCacheParameterGroupWithContext(ctx, in)
			return err
		},
		Shows: func(live Values) bool { return live.Includes(call.Values) },
	}
}
