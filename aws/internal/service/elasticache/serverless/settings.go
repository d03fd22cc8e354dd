package serverless

import (
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Each declaration here is all there is to a plain setting. An update sends them in this order.

// request is the input of ModifyServerlessCache, with the fields that the SDK lacks.
type request struct {
	sdk.ModifyServerlessCacheInput
	newer api.NewerFields
}

type setting[T resource.Value] = resource.Setting[T, api.ServerlessCache, request]

func settings() resource.Settings[api.ServerlessCache, request] {
	return resource.SettingsOf[api.ServerlessCache, request](arguments)
}

const maxRetentionDays = 35

const backupTimeIsPicked resource.Effect = "AWS picks a time for backups that have none"

var (
	userGroup = declare(&setting[string]{
		Arg: resource.String{
			Name:     "user_group_id",
			Doc:      "The user group that controls access. Not for Memcached.",
			Standard: resource.AnyCase,
			Changes:  resource.Now,
			Refers:   access.GroupType,
			Clients:  "Clients with the earlier credentials are cut off. Without a group, any client that can connect is let in.",
		},
		Read: func(c api.ServerlessCache) string { return aws.StringValue(c.UserGroupId) },
		Send: func(r *request, id string) {
			r.UserGroupId = resource.OrNil(id)
			r.RemoveUserGroup = resource.OrNil(id == "")
		},
		Judge: judgeUserGroup,
	})
	securityGroupIDs = declare(&setting[[]string]{
		Arg: resource.Strings{
			Name:      "security_group_ids",
			Doc:       "The security groups. Defaults to the VPC's default group. The last one cannot be removed.",
			Use:       resource.Filled,
			Standard:  resource.AnyCase,
			Changes:   resource.Now,
			Clients:   "Whatever the rules change. AWS keeps the last group.",
			Refers:    "aws_security_group",
			IfEmptied: "is empty, but AWS keeps a cache's last security group, so those that it has stay.",
		},
		Read:  func(c api.ServerlessCache) []string { return aws.StringValueSlice(c.SecurityGroupIds) },
		Send:  func(r *request, ids []string) { r.SecurityGroupIds = api.ListOrNil(ids) },
		Judge: api.JudgeSecurityGroups,
	})
	// The time comes before the retention, so that no backup starts at one that AWS picked.
	snapshotTime = declare(&setting[string]{
		Arg: resource.String{
			Name:         "daily_snapshot_time",
			Doc:          "When the automatic snapshot starts, as `hh:mm` in UTC. By default AWS picks a time.",
			Use:          resource.Filled,
			Check:        checkTimeOfDay,
			Standard:     timeOfDay,
			Changes:      resource.Now,
			UnknownAfter: []resource.Cause{backupTimeIsPicked},
		},
		Read: func(c api.ServerlessCache) string { return aws.StringValue(c.DailySnapshotTime) },
		Send: func(r *request, at string) { r.DailySnapshotTime = &at },
	})
	snapshotRetention = declare(&setting[int]{
		Arg: resource.Int{
			Name:        "snapshot_retention_limit",
			Doc:         "How many days automatic snapshots are kept, up to 35. Defaults to 0, which turns them off.",
			Use:         resource.Filled,
			CheckNumber: resource.Between(0, maxRetentionDays),
			Changes:     resource.Now,
		},
		Read:  func(c api.ServerlessCache) int { return api.Int(c.SnapshotRetentionLimit) },
		Send:  func(r *request, days int) { r.SnapshotRetentionLimit = api.Int64(days) },
		Judge: api.JudgeRetention,
	})
	description = declare(&setting[string]{
		Arg: resource.String{
			Name:     "description",
			Doc:      "A description. Leaving it out keeps the one that is there.",
			Use:      resource.Filled,
			Standard: resource.Trimmed,
			Changes:  resource.Now,
		},
		Read: func(c api.ServerlessCache) string { return aws.StringValue(c.Description) },
		Send: func(r *request, text string) { r.Description = resource.OrNil(text) },
	})
)

// timeOfDay gives a time as hh:mm, or "".
func timeOfDay(text string) string {
	parsed, err := time.Parse("15:04", strings.TrimSpace(text))
	if err != nil {
		return ""
	}
	return parsed.Format("15:04")
}

func checkTimeOfDay(text string) error {
	if timeOfDay(text) == "" {
		return fmt.Errorf(`%q is not a time such as "04:30"`, text)
	}
	return nil
}
