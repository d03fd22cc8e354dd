// Package logs holds the CloudWatch log group to which a cache sends its logs.
package logs

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// propagation is how long a new group may be unknown, or a busy one refuse a change.
const propagation = 2 * time.Minute

// LogGroup is aws_cloudwatch_log_group.
func LogGroup() *resource.Type {
	return &resource.Type{
		Noun:      "log group",
		Arguments: arguments,
		Identity:  resource.Arguments{naming.Name},
		SDK:       &schema.Resource{Description: "A CloudWatch log group, which can take a cache's slow log or engine log."},

		Plan:  plan,
		Guard: guard,

		Create: create,
		Read:   read,
		Update: applySettings,
		Delete: remove,

		Tags:       &resource.Tagging{List: listTags, Write: writeTags},
		Safeguards: resource.Arguments{skipDestroy},
		HoldsData:  true,
		Lags:       true,
	}
}

func plan(_ context.Context, p *resource.Plan) error {
	naming.Plan(p)
	if hasFixedRetention(p.New) {
		planFixedRetention(p)
	}
	if !p.Creating() {
		p.Foresee(settings(retention).Wanted(p.Change).Describe(p.Old))
	}
	return nil
}

func guard(stored resource.Values) string {
	if !protection.In(stored) || skipDestroy.In(stored) {
		return ""
	}
	return fmt.Sprintf("%s forbids a replacement. Apply %[1]s = false on its own first.", protection.Name)
}

func hasFixedRetention(group resource.Values) bool { return class.In(group) == deliveryClass }

func planFixedRetention(p *resource.Plan) {
	if p.Changes(retention) && retention.In(p.New) != 0 {
		p.Warn("%s has no effect: AWS fixes the retention of a DELIVERY log group.", retention.Name)
	}
	if !p.Creating() {
		p.Keep(retention)
	}
}

func create(ctx context.Context, d *resource.Data) error {
	name := naming.Choose(d)
	in := &groupCreation{
		Name:      &name,
		Class:     resource.OrNil(class.In(d.New)),
		KMSKeyID:  resource.OrNil(kmsKey.In(d.New)),
		Protected: resource.OrNil(protection.In(d.New)),
	}
	if all := d.TagsToCreate(); len(all) > 0 {
		in.Tags = aws.StringMap(all)
	}
	err := resource.CreateNamed(ctx, d, name, converge.Creation[*liveGroup]{
		Find: func(ctx context.Context) (*liveGroup, error) { return findGroup(ctx, d.Client, name) },
		Send: func(ctx context.Context) error { return send(ctx, d.Client, "CreateLogGroup", in, &struct{}{}) },
		Matches: func(found *liveGroup) bool {
			sameClass := in.Class == nil || *in.Class == aws.StringValue(found.Class)
			sameKey := aws.StringValue(in.KMSKeyID) == aws.StringValue(found.KMSKeyID)
			sameProtection := aws.BoolValue(in.Protected) == aws.BoolValue(found.Protected)
			return sameClass && sameKey && sameProtection && found.Retention == nil
		},
	})
	if err != nil {
		return err
	}
	return applySettings(ctx, d) // the create takes no retention
}

func read(ctx context.Context, d *resource.Data) error {
	group, err := findGroup(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	naming.Store(d, d.ID())
	settings(settingsInForce(d)...).Store(d, group)
	d.Store(
		groupARN.Is(strings.TrimSuffix(aws.StringValue(group.ARN), ":*")),
		class.Is(aws.StringValue(group.Class)),
		skipDestroy.Is(skipDestroy.In(d.New)), // an import gets the default
	)
	return nil
}

// settingsInForce leaves out a retention that AWS fixes.
func settingsInForce(d *resource.Data) resource.Arguments {
	if hasFixedRetention(d.New) {
		return resource.Arguments{kmsKey, protection}
	}
	return resource.Arguments{retention, kmsKey, protection}
}

func applySettings(ctx context.Context, d *resource.Data) error {
	sendCall := func(ctx context.Context, _ *liveGroup, fill func(*call)) error {
		var change call
		fill(&change)
		return change(ctx, d)
	}
	var steps []converge.Step[*liveGroup]
	for _, setting := range settings(settingsInForce(d)...).Wanted(d.Change).Each() {
		step := setting.StepTo(d.New, sendCall)
		if !d.Creating() { // the create has set most of them
			step = step.Insist()
		}
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return nil
	}
	group := watch(d, func(ctx context.Context) (*liveGroup, error) { return findGroup(ctx, d.Client, d.ID()) })
	// AWS may refuse to remove a setting that is gone already.
	group.IsNoChange = func(err error) bool { return conn.IsCode(err, cloudwatchlogs.ErrCodeInvalidParameterException) }
	group.Guard = func(live *liveGroup) error {
		return d.Allow(settings(retention).Wanted(d.Change).Describe(settings(retention).ValuesOf(live)))
	}
	_, err := group.Apply(ctx, steps...)
	return err
}

func judgeRetention(step *impact.Step, from, to int) {
	const forEver = math.MaxInt32
	if lost := cmp.Or(from, forEver) - cmp.Or(to, forEver); lost > 0 {
		step.Takes("days of events", lost)
		step.Brings(fmt.Sprintf("AWS deletes the events that are more than %s old.", sentence.Count(to, "day")), impact.DataLoss)
	}
}

func remove(ctx context.Context, d *resource.Data) error {
	isSparedByThisPlan := d.Succession != nil && skipDestroy.In(d.Succession.New)
	if skipDestroy.In(d.Old) || isSparedByThisPlan {
		return resource.ErrKept
	}
	err := converge.Deletion[*liveGroup]{
		Name: nameOf(d),
		Send: func(ctx context.Context) error {
			in := &cloudwatchlogs.DeleteLogGroupInput{LogGroupName: aws.String(d.ID())}
			_, err := conn.Logs(d.Client).DeleteLogGroupWithContext(ctx, in)
			return err
		},
		IsBusy: isNotReady(d),
	}.Run(ctx)
	if isAbsent(err) {
		return nil
	}
	return err
}

// watch describes a group, or its tags, to package converge.
func watch[T any](d *resource.Data, get func(context.Context) (T, error)) converge.Object[T] {
	isBusy := isNotReady(d)
	return converge.Object[T]{
		Name: nameOf(d),
		Look: func(ctx context.Context) (T, string, error) {
			live, err := get(ctx)
			if isBusy(err) {
				return live, err.Error(), nil
			}
			return live, "", err
		},
		IsBusy: isBusy,
	}
}

func nameOf(d *resource.Data) string { return fmt.Sprintf("log group %q", d.ID()) }

// isNotReady gives the test for a group that is busy with another call, or too new to be known.
func isNotReady(d *resource.Data) func(error) bool {
	return converge.Briefly(propagation, func(err error) bool {
		isTooNew := d.Creating() && isAbsent(err)
		return isTooNew || conn.IsCode(err, cloudwatchlogs.ErrCodeOperationAbortedException)
	})
}

func isAbsent(err error) bool {
	return find.IsNotFound(err) || conn.IsCode(err, cloudwatchlogs.ErrCodeResourceNotFoundException)
}
