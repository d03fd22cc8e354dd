package parameter

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// writeParameters takes the group from the parameters in state to those in the plan.
func writeParameters(ctx context.Context, d *resource.Data) error {
	from, to := valuesOf(parameters.In(d.Old)), valuesOf(parameters.In(d.New))
	for _, whole := range merged(Plan(groupFamily.In(d.New), from, to)) {
		w := &write{d: d, whole: whole, unsent: batches(whole.Values, whole.Reset)}
		// A value that is the default shows already, but is sent all the same.
		if _, err := w.watch().Apply(ctx, w.step().Insist()); err != nil {
			return err
		}
	}
	return nil
}

// merged joins the batches of each kind into one step. To read all the parameters after each batch would take time that
// grows with the square of their number.
func merged(calls []Call) (wholes []Call) {
	for _, call := range calls {
		if last := len(wholes) - 1; last >= 0 && wholes[last].Reset == call.Reset {
			maps.Copy(wholes[last].Values, call.Values)
		} else {
			wholes = append(wholes, call)
		}
	}
	return wholes
}

// write is the setting or the resetting of some parameters, in batches.
type write struct {
	d      *resource.Data
	whole  Call
	unsent []Call
	// expected holds the values that were sent to be set. To find one that AWS lists as a default takes many pages.
	expected Values
}

func (w *write) watch() converge.Object[Values] {
	d := w.d
	group := api.Watch(api.ParameterGroups.Noun, d.ID(), func(ctx context.Context) (Values, string, error) {
		live, err := readParameters(ctx, d.Client, d.ID(), groupFamily.In(d.New), w.expected)
		if find.IsNotFound(err) && d.Creating() {
			return nil, "not visible", nil
		}
		return live, "", err
	})
	group.IsBusy = api.IsParameterGroupBusy
	group.Guard = func(live Values) error { return d.Allow(describe(d.Change, live, nil)) }
	return group
}

func (w *write) step() converge.Step[Values] {
	names := slices.Sorted(maps.Keys(w.whole.Values))
	if w.whole.Reset {
		return converge.Step[Values]{
			Name:  "resetting " + sentence.Few(names),
			Send:  w.sendRest,
			Shows: func(live Values) bool { return !slices.ContainsFunc(names, live.has) },
		}
	}
	return converge.Step[Values]{
		Name: "setting " + sentence.Few(names),
		Send: func(ctx context.Context, live Values) error {
			w.expected = w.whole.Values
			return w.sendRest(ctx, live)
		},
		Shows: func(live Values) bool { return live.Includes(w.whole.Values) },
	}
}

func (w *write) sendRest(ctx context.Context, _ Values) error {
	for ; len(w.unsent) > 0; w.unsent = w.unsent[1:] {
		if err := send(ctx, w.d, w.unsent[0]); err != nil {
			return err
		}
	}
	return nil
}

func send(ctx context.Context, d *resource.Data, call Call) (err error) {
	var batch []*sdk.ParameterNameValue
	for _, name := range slices.Sorted(maps.Keys(call.Values)) {
		batch = append(batch, &sdk.ParameterNameValue{ParameterName: aws.String(name), ParameterValue: aws.String(call.Values[name])})
	}
	client, group := d.Client.ElastiCache(), aws.String(d.ID())
	if call.Reset {
		_, err = client.ResetCacheParameterGroupWithContext(ctx, &sdk.ResetCacheParameterGroupInput{CacheParameterGroupName: group, ParameterNameValues: batch})
	} else {
		_, err = client.ModifyCacheParameterGroupWithContext(ctx, &sdk.ModifyCacheParameterGroupInput{CacheParameterGroupName: group, ParameterNameValues: batch})
	}
	return err
}
