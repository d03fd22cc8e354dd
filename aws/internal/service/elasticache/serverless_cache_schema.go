package elasticache

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const (
	maxServerlessNameLength = 40
	maxServerlessRetention  = 35
	minECPU, maxECPU        = 1_000, 15_000_000
)

func serverlessCacheSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"name": idArgument("The cache's name, stored in lower case.", plainName(maxServerlessNameLength)),
		"engine": attr.Keyword(attr.Required(schema.TypeString,
			"`valkey`, `redis` or `memcached`. Redis becomes Valkey in place, and Valkey 7 can go back."), engine.Valkey, engine.Redis, engine.Memcached),
		"major_engine_version": spelledBy(serverlessMajor, attr.Checked(attr.Filled(schema.TypeString,
			"The major version, such as `8`, or `1.6` for Memcached. It goes up in place. AWS picks the rest of the version."), checkServerlessMajor)),
		"description": attr.Filled(schema.TypeString, "A description. Leaving it out keeps the one that is there."),
		"daily_snapshot_time": spelledBy(timeOfDay, attr.Checked(attr.Filled(schema.TypeString,
			"When the automatic snapshot starts, as `hh:mm` in UTC."), checkTimeOfDay)),
		"snapshot_retention_limit": between(attr.Filled(schema.TypeInt, "How many days automatic snapshots are kept, up to 35. 0 turns them off."), 0, maxServerlessRetention),
		"snapshot_arns_to_restore": attr.Optional(schema.TypeList, "Snapshots, or RDB files in S3, to fill a new cache from. Used only at creation."),
		"final_snapshot_name": attr.Checked(attr.Optional(schema.TypeString,
			"The name of a snapshot to take when the cache is deleted."), standardName(maxNameLength)),
		"kms_key_id": attr.Filled(schema.TypeString, "The KMS key that encrypts the data, by ARN, id or alias. State holds its ARN. Without one AWS uses a key of its own. Another key replaces the cache."),
		"network_type": attr.Keyword(attr.Filled(schema.TypeString,
			"`ipv4` (the default), `ipv6` or `dual_stack`. A change replaces the cache."), sdk.NetworkType_Values()...),
		"subnet_ids":         attr.Filled(schema.TypeSet, "The subnets of the cache's endpoint. Defaults to subnets of the default VPC. A change replaces the cache."),
		"security_group_ids": attr.Filled(schema.TypeSet, "The security groups. Defaults to the VPC's default group. The last one cannot be removed."),
		"user_group_id":      attr.AnyCase(attr.Optional(schema.TypeString, "The user group that controls access. Not for Memcached.")),
		"cache_usage_limits": oneBlock("Bounds on what the cache may use. Removing a bound lifts it.", map[string]*schema.Schema{
			"data_storage": oneBlock("Bounds on the stored data.", map[string]*schema.Schema{
				"minimum": usageBound("The size that the cache is always ready for.", validation.IntAtLeast(0)),
				"maximum": usageBound("The size past which the cache evicts keys or refuses writes.", validation.IntAtLeast(0)),
				"unit":    attr.Checked(attr.Required(schema.TypeString, "Always `GB`."), attr.OneOf(sdk.DataStorageUnitGb)),
			}),
			"ecpu_per_second": oneBlock("Bounds on the work, in ElastiCache processing units a second, from 1,000 to 15,000,000.", map[string]*schema.Schema{
				"minimum": usageBound("The rate that the cache is always ready for.", checkECPU),
				"maximum": usageBound("The rate past which requests are throttled.", checkECPU),
			}),
		}),
		protocol.DeletionProtection: lifecycle.DeletionProtection(),

		"arn":                 attr.Computed(schema.TypeString, "The cache's ARN."),
		"create_time":         attr.Computed(schema.TypeString, "When the cache was created, in RFC 3339 form."),
		"endpoint":            attr.ComputedObjects(schema.TypeList, "The `address` and `port` that clients connect to, as a list of one.", serverlessEndpointFields()),
		"reader_endpoint":     attr.ComputedObjects(schema.TypeList, "The `address` and `port` for reads from replicas, as a list of one.", serverlessEndpointFields()),
		"full_engine_version": attr.Computed(schema.TypeString, "The version that runs."),
		"status":              attr.Computed(schema.TypeString, "The status, such as `available`."),
	}
}

func serverlessCacheDataSchema() map[string]*schema.Schema {
	bounds := func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"minimum": attr.Computed(schema.TypeInt, "The lower bound, if there is one."),
			"maximum": attr.Computed(schema.TypeInt, "The upper bound, if there is one."),
		}
	}
	storage := bounds()
	storage["unit"] = attr.Computed(schema.TypeString, "Always `GB`.")
	return map[string]*schema.Schema{
		"name": attr.Required(schema.TypeString, "The cache's name."),
		"arn":  attr.Computed(schema.TypeString, "Its ARN."),
		"cache_usage_limits": protocol.Object("Its bounds, or null if it has none.", map[string]*schema.Schema{
			"data_storage":    protocol.Object("Bounds on the stored data.", storage),
			"ecpu_per_second": protocol.Object("Bounds on the work.", bounds()),
		}),
		"create_time":              attr.Computed(schema.TypeString, "When it was created, in RFC 3339 form."),
		"daily_snapshot_time":      attr.Computed(schema.TypeString, "When its automatic snapshot starts, in UTC."),
		"description":              attr.Computed(schema.TypeString, "Its description."),
		"endpoint":                 protocol.Object("The `address` and `port` that clients connect to.", serverlessEndpointFields()),
		"engine":                   attr.Computed(schema.TypeString, "Its engine."),
		"full_engine_version":      attr.Computed(schema.TypeString, "The version that runs."),
		"kms_key_id":               attr.Computed(schema.TypeString, "The ARN of its KMS key, if that is not one of AWS's own."),
		"major_engine_version":     attr.Computed(schema.TypeString, "Its major version."),
		"network_type":             attr.Computed(schema.TypeString, "`ipv4`, `ipv6` or `dual_stack`."),
		"reader_endpoint":          protocol.Object("The `address` and `port` for reads from replicas.", serverlessEndpointFields()),
		"security_group_ids":       attr.Computed(schema.TypeList, "Its security groups."),
		"snapshot_retention_limit": attr.Computed(schema.TypeInt, "How many days its automatic snapshots are kept."),
		"status":                   attr.Computed(schema.TypeString, "Its status."),
		"subnet_ids":               attr.Computed(schema.TypeList, "Its subnets."),
		"user_group_id":            attr.Computed(schema.TypeString, "Its user group."),
	}
}

func serverlessEndpointFields() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"address": attr.Computed(schema.TypeString, "The DNS name."),
		"port":    attr.Computed(schema.TypeInt, "The port."),
	}
}

func oneBlock(description string, fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, MaxItems: 1, Description: description, Elem: &schema.Resource{Schema: fields}}
}

func usageBound(description string, check func(any, string) ([]string, []error)) *schema.Schema {
	s := attr.Optional(schema.TypeInt, description+" 0 means no bound.")
	s.ValidateFunc = check
	return s
}

func checkECPU(value any, key string) ([]string, []error) {
	if value == 0 {
		return nil, nil
	}
	return validation.IntBetween(minECPU, maxECPU)(value, key)
}

// spelledBy is attr.Spelled for a string that has one standard form.
func spelledBy(standard func(string) string, s *schema.Schema) *schema.Schema {
	return attr.Spelled(s, func(a, b string) bool { return standard(a) == standard(b) })
}

var serverlessMajorPattern = regexp.MustCompile(`^v?(1\.\d{1,2}|[2-9]|[1-9]\d)(\.(\d+|x)){0,2}$`)

// serverlessMajor cuts a version to the part that a request takes, or gives "".
func serverlessMajor(version string) string {
	return at(serverlessMajorPattern.FindStringSubmatch(attr.Fold(version)), 1)
}

func checkServerlessMajor(version string) error {
	if serverlessMajor(version) == "" {
		return fmt.Errorf(`%q is not a major version such as "8", or "1.6" for Memcached`, version)
	}
	return nil
}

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
