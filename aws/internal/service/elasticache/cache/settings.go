package cache

import (
	"cmp"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/aws/aws-sdk-go/aws/awsutil"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// Plain settings take effect at once and in one call, and disturb no client. Each declaration is
// all there is to one: create, update, refresh and import find it by its type.

// shown is a cache as AWS shows it. For a group, node is one of its members. For a cluster, group is empty.
type shown struct {
	group *sdk.ReplicationGroup
	node  *sdk.CacheCluster
}

// request carries settings to any of the four calls that create or modify a cache, which name their
// fields alike.
type request = sdk.ModifyReplicationGroupInput

type setting[T resource.Value] = resource.Setting[T, shown, request]

type settings = resource.Settings[shown, request]

func settingsOf(arguments resource.Arguments) settings {
	return resource.SettingsOf[shown, request](arguments)
}

// fill copies the settings to the input of a call.
func fill[Input any](input *Input, wanted settings) {
	var r request
	wanted.Fill(&r)
	awsutil.Copy(input, &r)
}

var (
	autoMinorUpgrade = inBoth(&setting[string]{
		Arg: resource.String{
			Name:      "auto_minor_version_upgrade",
			Doc:       "Whether AWS may upgrade the minor version by itself. Defaults to true.",
			Use:       resource.Filled,
			Check:     checkBoolText,
			Standard:  standardBoolText,
			Changes:   resource.Now,
			DecidedBy: byEither,
		},
		Read: func(c shown) string {
			return strconv.FormatBool(aws.BoolValue(cmp.Or(c.group.AutoMinorVersionUpgrade, c.node.AutoMinorVersionUpgrade)))
		},
		Send: func(r *request, on string) { r.AutoMinorVersionUpgrade = boolTextOrNil(on) },
	})
	ipDiscovery = inBoth(&setting[string]{
		Arg: resource.String{
			Name:      "ip_discovery",
			Doc:       "The IP version that discovery announces: `ipv4` or `ipv6`. Defaults to `ipv4`, except on an IPv6-only network.",
			Use:       resource.Filled,
			OneOf:     sdk.IpDiscovery_Values(),
			Changes:   resource.Now,
			Clients:   "Discovery announces the other IP version.",
			DecidedBy: byGroup,
		},
		Read: func(c shown) string { return aws.StringValue(cmp.Or(c.group.IpDiscovery, c.node.IpDiscovery)) },
		Send: func(r *request, version string) { r.IpDiscovery = &version },
		Judge: func(step *impact.Step, _, version string) {
			step.Brings("Clients that discover the nodes get "+version+" addresses.", impact.EndpointsChange)
		},
	})
	maintenanceWindow = inBoth(&setting[string]{
		Arg: resource.String{
			Name:         "maintenance_window",
			Doc:          "The weekly maintenance window in UTC, such as `sun:05:00-sun:06:00`. By default AWS picks one.",
			Use:          resource.Filled,
			Check:        checkWindow(steps.ParseMaintenanceWindow),
			Standard:     standardWindow(steps.ParseMaintenanceWindow),
			Changes:      resource.Now,
			Clients:      "Nothing. A snapshot window that AWS picked moves out of its way.",
			DecidedBy:    byGroup,
			UnknownAfter: []resource.Cause{maintenanceGivesWay},
		},
		Read: func(c shown) string { return aws.StringValue(c.node.PreferredMaintenanceWindow) },
		Send: func(r *request, window string) { r.PreferredMaintenanceWindow = &window },
	})
	topic = inBoth(&setting[string]{
		Arg: resource.String{
			Name:     "notification_topic_arn",
			Doc:      "The SNS topic that gets the cache's events.",
			Check:    checkARN,
			Standard: resource.Trimmed,
			Changes:  resource.Now,
		},
		Read: readTopic,
		Send: sendTopic,
	})
	securityGroupIDs = inBoth(&setting[[]string]{
		Arg: resource.Strings{
			Name:      "security_group_ids",
			Doc:       "The VPC security groups. Defaults to the VPC's default group. AWS never removes the last one.",
			Use:       resource.Filled,
			Standard:  resource.AnyCase,
			Changes:   resource.Now,
			Clients:   "Whatever the rules change. AWS keeps the last group.",
			Refers:    "aws_security_group",
			IfEmptied: "is empty, but AWS keeps a cache's last security group, so those that it has stay.",
			DecidedBy: byGroup,
		},
		Read:  readSecurityGroupIDs,
		Send:  func(r *request, ids []string) { r.SecurityGroupIds = api.ListOrNil(ids) },
		Judge: api.JudgeSecurityGroups,
	})
	snapshotRetention = inBoth(&setting[int]{
		Arg: resource.Int{
			Name:        "snapshot_retention_limit",
			Doc:         "For how many days daily backups are kept. Defaults to 0, which turns them off.",
			Use:         resource.Defaulted,
			CheckNumber: resource.Between(0, 35),
			Changes:     resource.Now,
		},
		Read: func(c shown) int {
			return api.Int(cmp.Or(c.group.SnapshotRetentionLimit, c.node.SnapshotRetentionLimit))
		},
		Send:  func(r *request, days int) { r.SnapshotRetentionLimit = api.Int64(days) },
		Judge: api.JudgeRetention,
	})
	snapshotWindow = inBoth(&setting[string]{
		Arg: resource.String{
			Name:         "snapshot_window",
			Doc:          "The daily backup window in UTC, such as `03:00-04:00`. By default AWS picks one.",
			Use:          resource.Filled,
			Check:        checkWindow(steps.ParseSnapshotWindow),
			Standard:     standardWindow(steps.ParseSnapshotWindow),
			Changes:      resource.Now,
			Clients:      "Nothing. A maintenance window that AWS picked moves out of its way.",
			DecidedBy:    byGroup,
			UnknownAfter: []resource.Cause{backupWindowGivesWay},
		},
		Read: func(c shown) string { return aws.StringValue(cmp.Or(c.group.SnapshotWindow, c.node.SnapshotWindow)) },
		Send: func(r *request, window string) { r.SnapshotWindow = &window },
	})

	description    = inGroup(descriptionNamed("description", "A description. It, or `replication_group_description`, is required."))
	oldDescription = inGroup(descriptionNamed("replication_group_description", "The 3.x name of `description`."))

	securityGroupNames = inGroup(&setting[[]string]{
		Arg: resource.Strings{
			Name:     "security_group_names",
			Doc:      "Cache security groups, which exist only outside a VPC.",
			Use:      resource.Filled,
			Standard: resource.AnyCase,
			Changes:  resource.Now,
		},
		Read:  readSecurityGroupNames,
		Send:  func(r *request, names []string) { r.CacheSecurityGroupNames = api.ListOrNil(names) },
		Judge: api.JudgeSecurityGroups,
	})
)

func descriptionNamed(name, doc string) *setting[string] {
	return &setting[string]{
		Arg:  resource.String{Name: name, Doc: doc, Use: resource.Filled, Check: checkDescription, Changes: resource.Now},
		Read: func(c shown) string { return aws.StringValue(c.group.Description) },
		Send: func(r *request, text string) { r.ReplicationGroupDescription = &text },
	}
}

func checkDescription(text string) error {
	if utf8.RuneCountInString(text) > api.MaxNameLength {
		return fmt.Errorf("has more than %d characters", api.MaxNameLength)
	}
	return nil
}

func checkARN(text string) error {
	if !arn.IsARN(resource.Trimmed(text)) {
		return fmt.Errorf("%q is not an ARN", text)
	}
	return nil
}

// AWS never forgets a topic. It only makes it inactive.
const topicActive, topicInactive = "active", "inactive"

func hasInactiveTopic(c shown) bool {
	return aws.StringValue(api.OrZero(c.node.NotificationConfiguration).TopicStatus) == topicInactive
}

func readTopic(c shown) string {
	if hasInactiveTopic(c) {
		return ""
	}
	return aws.StringValue(api.OrZero(c.node.NotificationConfiguration).TopicArn)
}

func sendTopic(r *request, topic string) {
	r.NotificationTopicArn = &topic
	if topic == "" {
		r.NotificationTopicStatus = aws.String(topicInactive)
	}
}

// settingsRequest is the modification that gives a cache the settings.
func settingsRequest(live liveCache, wanted settings, immediately bool) *request {
	// Settings never wait, whatever this says. True would release the queue.
	r := &request{ApplyImmediately: aws.Bool(immediately && !live.HasQueue())}
	wanted.Fill(r)
	if aws.StringValue(r.NotificationTopicArn) != "" && hasInactiveTopic(live.shown) {
		r.NotificationTopicStatus = aws.String(topicActive)
	}
	return r
}

func readSecurityGroupIDs(c shown) (ids []string) {
	for _, group := range c.node.SecurityGroups {
		if aws.StringValue(group.Status) != "removing" {
			ids = append(ids, aws.StringValue(group.SecurityGroupId))
		}
	}
	return ids
}

func readSecurityGroupNames(c shown) (names []string) {
	for _, group := range c.node.CacheSecurityGroups {
		names = append(names, aws.StringValue(group.CacheSecurityGroupName))
	}
	return names
}
