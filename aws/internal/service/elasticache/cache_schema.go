package elasticache

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws/arn"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// The cache_*.go files hold what replication groups and cache clusters share.

// withCacheSchema adds the arguments and attributes that both types have.
func withCacheSchema(own map[string]*schema.Schema) map[string]*schema.Schema {
	fields := map[string]*schema.Schema{
		"apply_immediately": attr.Filled(schema.TypeBool,
			"Whether a new node type, engine version or Memcached node count takes effect now. If false or unset, it waits for the maintenance window."),
		"auto_minor_version_upgrade": boolText("Whether AWS may upgrade the minor version by itself."),
		protocol.DeletionProtection:  lifecycle.DeletionProtection(),
		"engine_version": attr.Checked(attr.Filled(schema.TypeString,
			"The version, such as `7.1`, `6.x`, `5.0.6` or `1.6.22`. From 6 on AWS picks the patch number, and one given here is ignored."),
			func(text string) error { _, err := engine.Parse(text); return err }),
		"final_snapshot_identifier": attr.Checked(attr.Optional(schema.TypeString,
			"The name of a snapshot to take before deletion. It must be applied before the destroy."), standardName(maxNameLength)),
		"ip_discovery": attr.Keyword(attr.Filled(schema.TypeString, "The IP version that discovery announces: `ipv4` or `ipv6`."), sdk.IpDiscovery_Values()...),
		"log_delivery_configuration": {
			Type: schema.TypeSet, Optional: true, MaxItems: 2, Description: "Where a log goes; one block for each log type.",
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"destination": attr.Required(schema.TypeString, "The name of the log group or delivery stream."),
				"destination_type": attr.Checked(attr.Required(schema.TypeString, "`cloudwatch-logs` or `kinesis-firehose`."),
					attr.OneOf(sdk.DestinationType_Values()...)),
				"log_format": attr.Checked(attr.Required(schema.TypeString, "`json` or `text`."), attr.OneOf(sdk.LogFormat_Values()...)),
				"log_type":   attr.Checked(attr.Required(schema.TypeString, "`slow-log` or `engine-log`."), attr.OneOf(sdk.LogType_Values()...)),
			}},
		},
		"maintenance_window": windowArgument("The weekly maintenance window in UTC, such as `sun:05:00-sun:06:00`.", update.ParseMaintenanceWindow),
		"network_type":       attr.Keyword(attr.Filled(schema.TypeString, "`ipv4`, `ipv6` or `dual_stack`."), sdk.NetworkType_Values()...),
		"node_type":          attr.AnyCase(attr.Checked(attr.Filled(schema.TypeString, "The node type, such as `cache.t4g.small`."), checkNodeType)),
		"notification_topic_arn": attr.Checked(attr.Optional(schema.TypeString, "The SNS topic that gets the cache's events."), func(text string) error {
			if !arn.IsARN(text) {
				return fmt.Errorf("%q is not an ARN", text)
			}
			return nil
		}),
		"parameter_group_name": attr.AnyCase(attr.Filled(schema.TypeString,
			"The parameter group. If left out, an upgrade to another family moves to that family's default group.")),
		"port":               between(attr.Filled(schema.TypeInt, "The port. Defaults to 6379, or 11211 for Memcached."), 1, 65535),
		"security_group_ids": attr.Filled(schema.TypeSet, "The VPC security groups. AWS never removes the last one."),
		"snapshot_name":      attr.Optional(schema.TypeString, "A snapshot to restore at creation."),
		"snapshot_retention_limit": between(&schema.Schema{
			Type: schema.TypeInt, Optional: true, Default: 0, Description: "For how many days daily backups are kept; 0 turns them off.",
		}, 0, 35),
		"snapshot_window":            windowArgument("The daily backup window in UTC, such as `03:00-04:00`.", update.ParseSnapshotWindow),
		"subnet_group_name":          attr.AnyCase(attr.Filled(schema.TypeString, "The subnet group.")),
		"transit_encryption_enabled": attr.Filled(schema.TypeBool, "Whether clients connect with TLS."),

		"arn":                   attr.Computed(schema.TypeString, "The ARN."),
		"engine_version_actual": attr.Computed(schema.TypeString, "The version that runs now, with its patch number."),
		"node_type_actual":      attr.Computed(schema.TypeString, "The node type that runs now."),
		"pending_changes":       attr.Computed(schema.TypeMap, "What waits for the maintenance window: the queued value by argument name."),
	}
	maps.Copy(fields, own)
	return fields
}

func between(s *schema.Schema, least, most int) *schema.Schema {
	s.ValidateFunc = validation.IntBetween(least, most)
	return s
}

// boolText is a bool that hashicorp/aws stores as a string.
func boolText(description string) *schema.Schema {
	return attr.Spelled(attr.Checked(attr.Filled(schema.TypeString, description), attr.OneOf("true", "false", "1", "0")),
		func(a, b string) bool { return isTrue(a) == isTrue(b) })
}

func isTrue(text string) bool {
	value, _ := strconv.ParseBool(attr.Fold(text))
	return value
}

func windowArgument(description string, parse func(string) (update.Window, error)) *schema.Schema {
	check := func(text string) error { _, err := parse(text); return err }
	return attr.Spelled(attr.Checked(attr.Filled(schema.TypeString, description), check), func(a, b string) bool {
		first, errA := parse(a)
		second, errB := parse(b)
		return errors.Join(errA, errB) == nil && first == second
	})
}

var nodeTypePattern = regexp.MustCompile(`^cache\.[a-z0-9-]+\.[a-z0-9-]+$`)

func checkNodeType(text string) error {
	if !nodeTypePattern.MatchString(attr.Fold(text)) {
		return fmt.Errorf("%q is not a node type such as cache.t4g.small", text)
	}
	return nil
}

func checkRestoreARN(text string) error {
	if !arn.IsARN(text) || strings.Contains(text, ",") {
		return fmt.Errorf("%q is not the ARN of an S3 object without a comma in its name", text)
	}
	return nil
}

// computedCopy is the read-only form of some of a resource's schema, for its data source.
func computedCopy(fields map[string]*schema.Schema, keys ...string) map[string]*schema.Schema {
	copies := make(map[string]*schema.Schema, len(keys))
	for _, key := range keys {
		description, _, _ := strings.Cut(fields[key].Description, ". ") // the rest is about setting it
		copies[key] = attr.Computed(fields[key].Type, strings.TrimSuffix(description, ".")+".")
		if block, ok := fields[key].Elem.(*schema.Resource); ok {
			copies[key].Elem = &schema.Resource{Schema: computedCopy(block.Schema, slices.Collect(maps.Keys(block.Schema))...)}
		}
	}
	return copies
}

// storeDeclared stores those of a resource's values that its data source has.
func storeDeclared(d *lifecycle.Data, values attr.Values) error {
	maps.DeleteFunc(values, func(key string, _ any) bool { return !d.GetRawConfig().Type().HasAttribute(key) })
	return d.Store(values)
}
