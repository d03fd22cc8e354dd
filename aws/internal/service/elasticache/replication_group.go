package elasticache

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

const (
	maxGroupIDLength = 40
	maxShards        = 500
)

// ReplicationGroupResource is aws_elasticache_replication_group.
func ReplicationGroupResource() *lifecycle.Resource {
	fields := groupSchema()
	return &lifecycle.Resource{
		Traits: protocol.Traits{
			Noun: groups.Noun, HoldsData: true, OwnAttribute: "node_type_actual",
			Remember:  slices.Concat(inheritedFromGlobalGroup, sizeArguments, []string{"auth_token_update_strategy", "global_replication_group_id"}),
			Redundant: redundantInGroup,
		},
		SDK: &schema.Resource{
			Description:    "A Redis or Valkey cache of one or more shards, each with a primary and up to five replicas.",
			Schema:         fields,
			SchemaVersion:  3,
			StateUpgraders: groupUpgraders(),
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(60 * time.Minute),
				Update: schema.DefaultTimeout(2 * time.Hour), // bounds all the steps together
				Delete: schema.DefaultTimeout(45 * time.Minute),
			},
			ValidateRawResourceConfigFuncs: []schema.ValidateRawResourceConfigFunc{validateGroup},
			CustomizeDiff:                  customdiff.Sequence(lifecycle.CreateOnly("snapshot_arns", "snapshot_name"), planFixedKey, planGroup(fields)),
		},
		Identity:  []string{"replication_group_id"},
		Tags:      tagging(settleGroup),
		LastEvent: lastEvent(sdk.SourceTypeReplicationGroup),
		Import:    importGroup,
		Create:    createGroup,
		Read:      readGroup,
		Update:    updateGroup,
		Delete:    deleteGroup,
	}
}

func groupSchema() map[string]*schema.Schema {
	total := func(description string) *schema.Schema {
		return between(attr.Filled(schema.TypeInt, description), 1, maxShards*update.MaxShardNodes)
	}
	described := func(description string) *schema.Schema {
		return attr.Checked(attr.Filled(schema.TypeString, description), checkGroupDescription)
	}
	return withCacheSchema(map[string]*schema.Schema{
		"replication_group_id": idArgument("The group's id, stored in lower case.", standardName(maxGroupIDLength)),

		"at_rest_encryption_enabled": boolText("Whether data on disk is encrypted. Defaults to true for Valkey and false for Redis."),
		"auth_token": {
			Type: schema.TypeString, Optional: true, Sensitive: true, ValidateFunc: attr.CheckIfSet(checkAuthToken),
			Description: "The password that clients give, of 16 to 128 characters. It needs TLS, and is stored in state.",
		},
		"auth_token_update_strategy": attr.Keyword(attr.Optional(schema.TypeString,
			"`ROTATE` keeps the earlier token valid beside a new one, and `SET` ends it. Left out, a first token is set and a later one rotated. "+
				"`DELETE` is accepted for a move to `user_group_ids`, which does not need it."), sdk.AuthTokenUpdateStrategyType_Values()...),
		"auth_token_wo": {
			Type: schema.TypeString, Optional: true, Sensitive: true, WriteOnly: true, ValidateFunc: attr.CheckIfSet(checkAuthToken),
			Description: "As `auth_token`, but kept out of state and plans. Change `auth_token_wo_version` to send a new one.",
		},
		"auth_token_wo_version":      attr.Optional(schema.TypeInt, "Any number; changing it sends `auth_token_wo`."),
		"automatic_failover_enabled": attr.Filled(schema.TypeBool, "Whether a replica takes over from a failed primary. Defaults to false, and to true in cluster mode."),
		"availability_zones":         attr.Filled(schema.TypeSet, "The zones of the nodes, as a set. The 3.x form of `preferred_cache_cluster_azs`: nodes are spread over it."),
		"cluster_mode": attr.Keyword(attr.Filled(schema.TypeString,
			"`disabled`, `compatible` or `enabled`. Left out, it follows `num_node_groups` and the parameter group."), sdk.ClusterMode_Values()...),
		"data_tiering_enabled": attr.Filled(schema.TypeBool, "Whether data is tiered to SSD. It must be true on r6gd nodes, and only there."),
		"description":          described("A description. It, or `replication_group_description`, is required."),
		"durability": attr.Keyword(attr.Filled(schema.TypeString,
			"`default`, `disabled`, `async` or `sync`. The last two need Valkey 9, cluster mode, Multi-AZ and TLS."), "default", "disabled", "async", "sync"),
		"engine": attr.Keyword(attr.Filled(schema.TypeString, "`redis`, the default, or `valkey`."), engine.Redis, engine.Valkey),
		"global_replication_group_id": attr.AnyCase(attr.Filled(schema.TypeString,
			"The global datastore that the group belongs to. Set it to create a secondary; removing it detaches the group.")),
		"kms_key_id": attr.Filled(schema.TypeString, "The KMS key for encryption at rest, by ARN, id or alias. State holds its ARN."),
		"multi_az_enabled": {
			Type: schema.TypeBool, Optional: true, Default: false, Description: "Whether Multi-AZ is on. It needs failover, and a replica in another zone in each shard.",
		},
		"node_group_configuration": {
			Type: schema.TypeSet, Optional: true, Computed: true, MaxItems: maxShards, Elem: &schema.Resource{Schema: shardSchema()},
			Description: "The shards, one block each. What a block leaves out is left to AWS.",
		},
		"num_cache_clusters":    total("The number of nodes, primaries included."),
		"num_node_groups":       between(attr.Filled(schema.TypeInt, "The number of shards. More than one means cluster mode."), 1, maxShards),
		"number_cache_clusters": total("The 3.x name of `num_cache_clusters`."),
		"preferred_cache_cluster_azs": attr.Filled(schema.TypeList,
			"One zone for each node of a single shard; at creation the first is the primary's. Later its order does not matter, and other zones move the nodes."),
		"replicas_per_node_group":       between(attr.Filled(schema.TypeInt, "The number of replicas in each shard."), 0, update.MaxShardNodes-1),
		"replication_group_description": described("The 3.x name of `description`."),
		"security_group_names":          attr.Filled(schema.TypeSet, "Cache security groups, which exist only outside a VPC."),
		"snapshot_arns":                 attr.Checked(attr.Optional(schema.TypeSet, "RDB files in S3 to restore at creation."), checkRestoreARN),
		"transit_encryption_mode": attr.Keyword(attr.Filled(schema.TypeString,
			"`required`, the default with TLS, or `preferred`, which also lets clients in without it."), sdk.TransitEncryptionMode_Values()...),
		"user_group_ids": attr.Optional(schema.TypeSet, "The user group that controls access. It needs TLS, and excludes an auth token."),

		"auth_token_enabled":             attr.Computed(schema.TypeBool, "Whether the group has an auth token."),
		"cluster_enabled":                attr.Computed(schema.TypeBool, "Whether the group is in cluster mode."),
		"configuration_endpoint_address": attr.Computed(schema.TypeString, "The address that clients use in cluster mode."),
		"member_clusters":                attr.Computed(schema.TypeSet, "The ids of all nodes."),
		"members": attr.ComputedObjects(schema.TypeList, "Each node, ordered by shard and then by id.", map[string]*schema.Schema{
			"address":           attr.Computed(schema.TypeString, "The node's own address."),
			"availability_zone": attr.Computed(schema.TypeString, "Its zone."),
			"cluster_id":        attr.Computed(schema.TypeString, "Its id."),
			"node_group_id":     attr.Computed(schema.TypeString, "Its shard."),
			"port":              attr.Computed(schema.TypeInt, "Its port."),
			"role":              attr.Computed(schema.TypeString, "`primary` or `replica`; empty in cluster mode, where AWS does not say."),
		}),
		"primary_endpoint_address": attr.Computed(schema.TypeString, "The primary's address, outside cluster mode."),
		"reader_endpoint_address":  attr.Computed(schema.TypeString, "The address that spreads reads over the replicas, outside cluster mode."),
	})
}

var (
	shardIDPattern = regexp.MustCompile(`^\d{1,4}$`)
	slotsPattern   = regexp.MustCompile(`^\d{1,5}(-\d{1,5})?(,\d{1,5}(-\d{1,5})?)*$`)
)

func shardSchema() map[string]*schema.Schema {
	matches := func(pattern *regexp.Regexp, example string) func(string) error {
		return func(text string) error {
			if !pattern.MatchString(text) {
				return fmt.Errorf("%q is not of the form %q", text, example)
			}
			return nil
		}
	}
	return map[string]*schema.Schema{
		"node_group_id":              attr.Checked(attr.Filled(schema.TypeString, "The shard's id, of 1 to 4 digits."), matches(shardIDPattern, "0001")),
		"primary_availability_zone":  attr.Filled(schema.TypeString, "The primary's zone."),
		"primary_outpost_arn":        attr.Filled(schema.TypeString, "The primary's Outpost. Used only at creation."),
		"replica_availability_zones": attr.Filled(schema.TypeList, "One zone for each replica."),
		"replica_count":              between(attr.Filled(schema.TypeInt, "The number of replicas."), 0, update.MaxShardNodes-1),
		"replica_outpost_arns":       attr.Filled(schema.TypeList, "One Outpost for each replica. Used only at creation."),
		"slots": attr.Checked(attr.Filled(schema.TypeString, "The shard's hash slots, such as `0-8191`. AWS takes them only at creation."),
			matches(slotsPattern, "0-8191")),
	}
}

func checkGroupDescription(text string) error {
	if len([]rune(text)) > maxNameLength {
		return fmt.Errorf("has more than %d characters", maxNameLength)
	}
	return nil
}

// checkAuthToken never quotes the token.
func checkAuthToken(token string) error {
	switch {
	case len(token) < 16 || len(token) > 128:
		return errors.New("must have 16 to 128 characters")
	case strings.ContainsAny(token, `/"@%`) || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return errors.New(`may hold only printable ASCII, without spaces, line ends or any of / " @ %`)
	}
	return nil
}
