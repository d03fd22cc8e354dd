// Package logs holds the CloudWatch log group to which a cache sends its logs.
package logs

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/naming"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/tags"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	retentionKey  = "retention_in_days"
	classKey      = "log_group_class"
	kmsKey        = "kms_key_id"
	protectionKey = "deletion_protection_enabled"

	notFound = cloudwatchlogs.ErrCodeResourceNotFoundException
	// deliveryClass groups have a retention that cannot be set.
	deliveryClass = "delivery"
	// propagation is how long a new group may be unknown, or a busy one refuse a change.
	propagation = 2 * time.Minute
)

var (
	namePattern = regexp.MustCompile(`^[A-Za-z0-9_./#-]+$`)
	retentions  = []int{0, 1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653}
)

// LogGroupResource is aws_cloudwatch_log_group.
func LogGroupResource() *lifecycle.Resource {
	retention := attr.Optional(schema.TypeInt, "How many days events are kept: one of the periods that CloudWatch offers, from 1 to 3653. Defaults to 0, which is for ever.")
	retention.Default, retention.ValidateFunc = 0, validation.IntInSlice(retentions)
	class := attr.Keyword(attr.Filled(schema.TypeString, "`STANDARD`, `INFREQUENT_ACCESS` or `DELIVERY`. A change replaces the group."),
		"STANDARD", "INFREQUENT_ACCESS", "DELIVERY")
	class.ForceNew = true
	skipDestroy := attr.Optional(schema.TypeBool, "Whether a destroy leaves the group and its events in AWS, and only forgets it.")
	skipDestroy.Default = false

	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "log group", HoldsData: true},
		SDK: &schema.Resource{
			Description: "A CloudWatch log group, which can take a cache's slow log or engine log.",
			Schema: naming.AddTo(map[string]*schema.Schema{
				retentionKey:   retention,
				classKey:       class,
				kmsKey:         attr.Optional(schema.TypeString, "The ARN of the KMS key that encrypts new events."),
				protectionKey:  attr.Filled(schema.TypeBool, "Whether AWS refuses to delete the group. Leaving it out keeps the current setting."),
				"skip_destroy": skipDestroy,
				"arn":          attr.Computed(schema.TypeString, "The group's ARN, without the `:*` that the API adds."),
			}, checkName),
			CustomizeDiff: customdiff.Sequence(naming.Plan, plan),
		},
		Create: create, Read: read, Update: update, Delete: remove,
		Import:   lifecycle.StartEmpty("name_prefix", classKey),
		Identity: []string{"name"},
		Tags:     &lifecycle.Tagging{List: listTags, Write: writeTags},
		Lags:     true,
	}
}

func checkName(name string) error {
	if len(name) > 512 || !namePattern.MatchString(name) {
		return fmt.Errorf("%q must be 1 to 512 letters, digits and _-/.#", name)
	}
	return nil
}

func plan(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	if change.Old.Bool(protectionKey) && !change.Old.Bool("skip_destroy") && d.HasChanges("name", "name_prefix", classKey) {
		return fmt.Errorf("this change replaces the log group, which %s forbids. Apply %[1]s = false on its own first", protectionKey)
	}
	if change.New.Folded(classKey) != deliveryClass {
		return nil
	}
	if change.Touches(retentionKey, classKey) && change.Config.Int(retentionKey) != 0 {
		protocol.Warn(ctx, "%s has no effect: AWS fixes the retention of a DELIVERY log group.", retentionKey)
	}
	if !change.Creating() {
		protocol.Pin(ctx, retentionKey, change.Old.Value(retentionKey))
	}
	return nil
}

func create(ctx context.Context, d *lifecycle.Data) error {
	in := &groupCreation{
		Name:      aws.String(naming.Choose(d.New)),
		Class:     attr.OrNil(strings.ToUpper(d.New.Folded(classKey))),
		KMSKeyID:  attr.OrNil(d.New.String(kmsKey)),
		Protected: attr.OrNil(d.New.Bool(protectionKey)),
	}
	if all := d.TagsToCreate(); len(all) > 0 {
		in.Tags = aws.StringMap(all)
	}
	err := lifecycle.CreateNamed(ctx, d, *in.Name, converge.Creation[*liveGroup]{
		Find: func(ctx context.Context) (*liveGroup, error) { return findGroup(ctx, d.Client, *in.Name) },
		Send: func(ctx context.Context) error {
			return send(ctx, d.Client, "CreateLogGroup", in, &struct{}{})
		},
		Matches: func(found *liveGroup) bool {
			sameClass := in.Class == nil || *in.Class == aws.StringValue(found.Class)
			sameProtection := aws.BoolValue(in.Protected) == aws.BoolValue(found.Protected)
			return sameClass && sameProtection && aws.StringValue(in.KMSKeyID) == aws.StringValue(found.KMSKeyID) && found.Retention == nil
		},
	})
	if err != nil {
		return err
	}
	return update(ctx, d)
}

func read(ctx context.Context, d *lifecycle.Data) error {
	group, err := findGroup(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	values := attr.Values{
		"arn":          strings.TrimSuffix(aws.StringValue(group.ARN), ":*"),
		"name":         group.Name,
		"name_prefix":  naming.Prefix(d.Id()),
		"skip_destroy": d.New.Bool("skip_destroy"),
		classKey:       aws.StringValue(group.Class),
		kmsKey:         aws.StringValue(group.KMSKeyID),
		protectionKey:  aws.BoolValue(group.Protected),
		retentionKey:   aws.Int64Value(group.Retention),
	}
	if d.New.Folded(classKey) == deliveryClass {
		values[retentionKey] = d.New.Int(retentionKey)
	}
	return d.Store(values)
}

// update also finishes a create, whose call takes all but the retention.
func update(ctx context.Context, d *lifecycle.Data) error {
	api, name := conn.Logs(d.Client), aws.String(d.Id())
	for _, step := range []struct {
		key  string
		due  bool
		call func(context.Context) error
	}{
		{retentionKey, d.New.Folded(classKey) != deliveryClass, func(ctx context.Context) (err error) {
			if days := d.New.Int64(retentionKey); days > 0 {
				_, err = api.PutRetentionPolicyWithContext(ctx, &cloudwatchlogs.PutRetentionPolicyInput{LogGroupName: name, RetentionInDays: &days})
			} else {
				err = deleteRetention(ctx, d)
			}
			return err
		}},
		{kmsKey, !d.Creating(), func(ctx context.Context) (err error) {
			if key := d.New.String(kmsKey); key != "" {
				_, err = api.AssociateKmsKeyWithContext(ctx, &cloudwatchlogs.AssociateKmsKeyInput{LogGroupName: name, KmsKeyId: &key})
			} else {
				err = disassociateKey(ctx, d)
			}
			return err
		}},
		{protectionKey, !d.Creating(), func(ctx context.Context) error {
			return putDeletionProtection(ctx, d.Client, d.Old.String("arn"), d.New.Bool(protectionKey))
		}},
	} {
		if !step.due || !d.Sets(step.key) {
			continue
		}
		if err := whenReady(ctx, d, step.call); err != nil {
			return fmt.Errorf("setting %s: %w", step.key, err)
		}
	}
	return nil
}

func deleteRetention(ctx context.Context, d *lifecycle.Data) error {
	isGone := func(group *liveGroup) bool { return group.Retention == nil }
	return removeSetting(ctx, d, isGone, func(ctx context.Context) error {
		in := &cloudwatchlogs.DeleteRetentionPolicyInput{LogGroupName: aws.String(d.Id())}
		_, err := conn.Logs(d.Client).DeleteRetentionPolicyWithContext(ctx, in)
		return err
	})
}

func disassociateKey(ctx context.Context, d *lifecycle.Data) error {
	isGone := func(group *liveGroup) bool { return aws.StringValue(group.KMSKeyID) == "" }
	return removeSetting(ctx, d, isGone, func(ctx context.Context) error {
		in := &cloudwatchlogs.DisassociateKmsKeyInput{LogGroupName: aws.String(d.Id())}
		_, err := conn.Logs(d.Client).DisassociateKmsKeyWithContext(ctx, in)
		return err
	})
}

// removeSetting overlooks a failure if the setting is gone all the same. AWS may refuse to remove
// what is not there, as when the call is repeated after a lost reply.
func removeSetting(ctx context.Context, d *lifecycle.Data, isGone func(*liveGroup) bool, call func(context.Context) error) error {
	err := call(ctx)
	if err == nil {
		return nil
	}
	if group, readErr := findGroup(ctx, d.Client, d.Id()); readErr == nil && isGone(group) {
		return nil
	}
	return err
}

// whenReady repeats a call while the group is busy, or too new to be known.
func whenReady(ctx context.Context, d *lifecycle.Data, call func(context.Context) error) error {
	return wait.RetryFor(ctx, propagation, "the log group to take a change", func(err error) bool {
		return conn.IsCode(err, cloudwatchlogs.ErrCodeOperationAbortedException) || d.Creating() && conn.IsCode(err, notFound)
	}, call)
}

func remove(ctx context.Context, d *lifecycle.Data) error {
	if d.Old.Bool("skip_destroy") {
		return lifecycle.ErrKept
	}
	err := whenReady(ctx, d, func(ctx context.Context) error {
		_, err := conn.Logs(d.Client).DeleteLogGroupWithContext(ctx, &cloudwatchlogs.DeleteLogGroupInput{LogGroupName: aws.String(d.Id())})
		return err
	})
	if conn.IsCode(err, notFound) {
		return nil
	}
	return err
}

func listTags(ctx context.Context, d *lifecycle.Data) (tags.Map, error) {
	var live tags.Map
	err := whenReady(ctx, d, func(ctx context.Context) error {
		out, err := conn.Logs(d.Client).ListTagsForResourceWithContext(ctx, &cloudwatchlogs.ListTagsForResourceInput{ResourceArn: aws.String(d.Get("arn").(string))})
		live = aws.StringValueMap(out.Tags)
		return err
	})
	return live, err
}

func writeTags(ctx context.Context, d *lifecycle.Data, set tags.Map, remove []string) (err error) {
	arn := aws.String(d.Get("arn").(string))
	if len(remove) > 0 {
		_, err = conn.Logs(d.Client).UntagResourceWithContext(ctx, &cloudwatchlogs.UntagResourceInput{ResourceArn: arn, TagKeys: aws.StringSlice(remove)})
	}
	if err == nil && len(set) > 0 {
		in := &cloudwatchlogs.TagResourceInput{ResourceArn: arn, Tags: aws.StringMap(set)}
		err = whenReady(ctx, d, func(ctx context.Context) error {
			_, err := conn.Logs(d.Client).TagResourceWithContext(ctx, in)
			return err
		})
	}
	return err
}
