package global

import (
	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const maxShards = 500

const secondariesLeave = "Its members keep their data, but its secondaries become standalone and cannot join the new one"

// What an update may do.
const (
	releaseChanges resource.Effect = "another release runs"
	slotsSettle    resource.Effect = "slots that were still moving come to rest"
	failoverMoves  resource.Effect = "automatic failover is read from another member"
)

var arguments resource.Arguments

func declare[A resource.Argument](argument A) A { return resource.Declare(argument, &arguments) }

var (
	idSuffix = declare(&resource.String{
		Name:     "global_replication_group_id_suffix",
		Doc:      "The end of the datastore's id. AWS puts a prefix before it.",
		Use:      resource.Required,
		Check:    api.PlainName(api.MaxNameLength),
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Because:  "names another datastore. " + secondariesLeave,
	})
	primaryID = declare(&resource.String{
		Name: "primary_replication_group_id",
		Doc: "The primary replication group. Naming a secondary fails over to it in place; " +
			"naming a group that is no member replaces the datastore.",
		Use:            resource.Required,
		Check:          api.StandardName(api.MaxNameLength),
		Standard:       resource.AnyCase,
		Changes:        resource.Now,
		Except:         "naming a group that is no member takes a replacement",
		Clients:        "They must write to the new primary's endpoint.",
		Refers:         "aws_elasticache_replication_group",
		MayBeElsewhere: true,
	})
	primaryRegion = declare(&resource.String{
		Name:     "primary_region",
		Doc:      "The primary's region. Set it only to fail over between members that share an id.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Now,
		Clients:  "They must write to the new primary's endpoint.",
	})
)

// These make up the shape of the members.
var (
	engineName = declare(&resource.String{
		Name:    "engine",
		Doc:     "`redis` or `valkey`. Redis becomes Valkey in place, with a `parameter_group_name`.",
		Use:     resource.Filled,
		OneOf:   []string{engine.Redis, engine.Valkey},
		Changes: resource.Now,
		Except:  "going back to Redis is refused, other than from Valkey 7.2 to Redis 7.1",
		Clients: "A short interruption.",
	})
	engineVersion = declare(&resource.String{
		Name:         "engine_version",
		Doc:          "The version of every member, such as `7.1`. It goes up in place.",
		Use:          resource.Filled,
		Check:        api.CheckVersion,
		Standard:     api.StandardVersion,
		Changes:      resource.Now,
		Except:       "it cannot go down",
		Clients:      "A short interruption.",
		UnknownAfter: []resource.Cause{releaseChanges},
	})
	parameterGroup = declare(&resource.String{
		Name: "parameter_group_name",
		Doc: "The parameter group that an upgrade to another major version or engine needs. " +
			"It is used for nothing else, and may stay afterwards.",
		Standard: resource.AnyCase,
		Changes:  resource.StateOnly,
		Except:   "it is sent with an upgrade to another major version or engine",
	})
	nodeType = declare(&resource.String{
		Name:     "cache_node_type",
		Doc:      "The node type of every member.",
		Use:      resource.Filled,
		Check:    api.CheckNodeType,
		Standard: resource.AnyCase,
		Changes:  resource.Now,
		Clients:  "A short interruption.",
	})
	shardCount = declare(&resource.Int{
		Name:        "num_node_groups",
		Doc:         "The number of shards of each member. It reads 0 outside cluster mode.",
		Use:         resource.Filled,
		CheckNumber: resource.Between(0, maxShards),
		Changes:     resource.Now,
		Clients:     "Slots move.",
	})
)

// Each declaration of a setting is all there is to it. An update sends them in this order.

type request = sdk.ModifyGlobalReplicationGroupInput

type setting[T resource.Value] = resource.Setting[T, *datastore, request]

func settings() resource.Settings[*datastore, request] {
	return resource.SettingsOf[*datastore, request](arguments)
}

var (
	description = declare(&setting[string]{
		Arg: resource.String{
			Name:     "global_replication_group_description",
			Doc:      "A description.",
			Standard: resource.Trimmed, // hashicorp/aws stores a space for none
			Changes:  resource.Now,
		},
		Read: func(live *datastore) string { return aws.StringValue(live.GlobalReplicationGroupDescription) },
		Send: func(r *request, text string) { r.GlobalReplicationGroupDescription = &text },
	})
	failover = declare(&setting[bool]{
		Arg: resource.Bool{
			Name: "automatic_failover_enabled",
			Doc: "Whether a replica takes over from a failed primary node. " +
				"It is read from the primary group, and a change goes to every member.",
			Use:          resource.Filled,
			Changes:      resource.Now,
			UnknownAfter: []resource.Cause{failoverMoves},
		},
		Read:  func(live *datastore) bool { return api.IsOn(primaryEntry(live).AutomaticFailover) },
		Send:  func(r *request, on bool) { r.AutomaticFailoverEnabled = &on },
		Judge: judgeFailover,
	})
)

// Read-only.
var (
	datastoreARN = declare(resource.ARN("The datastore's ARN."))
	datastoreID  = declare(&resource.String{
		Name: "global_replication_group_id",
		Doc:  "The full id, which a secondary names.",
		Use:  resource.ReadOnly,
	})
	atRestEncryption = declare(&resource.Bool{
		Name: "at_rest_encryption_enabled",
		Doc:  "Whether the members encrypt data at rest.",
		Use:  resource.ReadOnly,
	})
	clusterEnabled = declare(&resource.Bool{
		Name: "cluster_enabled",
		Doc:  "Whether the members are in cluster mode.",
		Use:  resource.ReadOnly,
	})
	tlsEnabled = declare(&resource.Bool{
		Name: "transit_encryption_enabled",
		Doc:  "Whether the members use TLS.",
		Use:  resource.ReadOnly,
	})
	tokenEnabled = declare(&resource.Bool{
		Name: "auth_token_enabled",
		Doc:  "Whether the members require an auth token.",
		Use:  resource.ReadOnly,
	})
	engineVersionActual = declare(&resource.String{
		Name:         "engine_version_actual",
		Doc:          "The version that runs, with its patch number.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{releaseChanges},
	})
	shards = declare(&resource.Blocks{
		Name:         "global_node_groups",
		Doc:          "The shards, each with its `global_node_group_id` and `slots`.",
		Use:          resource.ReadOnly,
		Fields:       resource.Arguments{shardID, shardSlots},
		UnknownAfter: []resource.Cause{shardCount, slotsSettle},
	})
	shardID    = &resource.String{Name: "global_node_group_id", Doc: "The shard's id.", Use: resource.ReadOnly}
	shardSlots = &resource.String{Name: "slots", Doc: "The key slots that it holds.", Use: resource.ReadOnly}
)
