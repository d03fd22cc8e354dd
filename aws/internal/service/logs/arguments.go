package logs

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
)

const (
	maxNameLength = 512
	// deliveryClass groups have a retention that cannot be set.
	deliveryClass = "DELIVERY"
)

var arguments resource.Arguments

var (
	naming = resource.DeclareNaming(resource.String{
		Doc:   "The name. Without it or `name_prefix`, a unique one is made up.",
		Check: checkName,
	}, resource.Filled, &arguments)
	class = resource.Declare(&resource.String{
		Name:    "log_group_class",
		Doc:     "`STANDARD`, `INFREQUENT_ACCESS` or `DELIVERY`. A change replaces the group.",
		Use:     resource.Filled,
		OneOf:   []string{"STANDARD", "INFREQUENT_ACCESS", deliveryClass},
		Changes: resource.Replacement,
	}, &arguments)
	skipDestroy = resource.Declare(&resource.Bool{
		Name:    "skip_destroy",
		Doc:     "Whether a destroy leaves the group and its events in AWS, and only forgets it.",
		Use:     resource.Defaulted,
		Changes: resource.StateOnly,
	}, &arguments)
	groupARN = resource.Declare(resource.ARN("The group's ARN, without the `:*` that the API adds."), &arguments)
)

// call changes one setting of a group. Each has an operation of its own, so there is no request to fill.
type call func(context.Context, *resource.Data) error

func settings(some ...resource.Argument) resource.Settings[*liveGroup, call] {
	return resource.SettingsOf[*liveGroup, call](some)
}

var (
	retention = resource.Declare(&resource.Setting[int, *liveGroup, call]{
		Arg: resource.Int{
			Name: "retention_in_days",
			Doc: "How many days events are kept: one of the periods that CloudWatch offers, from 1 to 3653. " +
				"Defaults to 0, which is for ever.",
			Use:         resource.Defaulted,
			CheckNumber: checkRetention,
			Changes:     resource.Now,
			Except:      "it has no effect in the class `DELIVERY`",
		},
		Read:  func(group *liveGroup) int { return int(aws.Int64Value(group.Retention)) },
		Send:  func(c *call, days int) { *c = setRetention(days) },
		Judge: judgeRetention,
	}, &arguments)
	kmsKey = resource.Declare(&resource.Setting[string, *liveGroup, call]{
		Arg: resource.String{
			Name:     "kms_key_id",
			Doc:      "The ARN of the KMS key that encrypts new events.",
			Standard: resource.Trimmed,
			Changes:  resource.Now,
		},
		Read: func(group *liveGroup) string { return aws.StringValue(group.KMSKeyID) },
		Send: func(c *call, key string) { *c = setKey(key) },
	}, &arguments)
	protection = resource.Declare(&resource.Setting[bool, *liveGroup, call]{
		Arg: resource.Bool{
			Name:    "deletion_protection_enabled",
			Doc:     "Whether AWS refuses to delete the group. Leaving it out keeps the current setting.",
			Use:     resource.Filled,
			Changes: resource.Now,
		},
		Read: func(group *liveGroup) bool { return aws.BoolValue(group.Protected) },
		Send: func(c *call, enabled bool) { *c = setProtection(enabled) },
	}, &arguments)
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9_./#-]+$`)

func checkName(name string) error {
	if len(name) > maxNameLength || !namePattern.MatchString(name) {
		return fmt.Errorf("%q must be 1 to %d letters, digits and _-/.#", name, maxNameLength)
	}
	return nil
}

var retentions = []int{0, 1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653}

func checkRetention(days int) error {
	if !slices.Contains(retentions, days) {
		return fmt.Errorf("%d is not one of %v", days, retentions)
	}
	return nil
}
