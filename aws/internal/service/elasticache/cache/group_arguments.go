package cache

import (
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const maxGroupIDLength = 40

// What an update of a group may do, besides the effects in arguments.go.
const (
	modeChanges              resource.Effect = "the cluster mode changes"
	tlsChanges               resource.Effect = "encryption in transit changes"
	tokenComesOrGoes         resource.Effect = "the group gets a token, or loses it"
	membersUnforeseen        resource.Effect = "the members change in ways that cannot be told in advance"
	clusterEndpointChanges   resource.Effect = "the configuration endpoint changes"
	primaryEndpointChanges   resource.Effect = "the primary and reader endpoints change"
	durabilityBecomesSetting resource.Effect = "the group reaches a version that has a durability mode"
)

var (
	groupID = inGroup(&resource.String{
		Name:     "replication_group_id",
		Doc:      "The group's id, stored in lower case.",
		Use:      resource.Required,
		Check:    api.StandardName(maxGroupIDLength),
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	groupEngine = inGroup(&resource.String{
		Name:            engineName.Name,
		Doc:             "`redis`, the default, or `valkey`.",
		Use:             resource.Filled,
		OneOf:           []string{engine.Redis, engine.Valkey},
		Changes:         resource.Window,
		Except:          "going back to Redis takes a replacement, other than from Valkey 7.2 to Redis 7.1",
		Clients:         "A short interruption.",
		DecidedBy:       byDatastore,
		EditedWithOwner: true,
	})
	clusterMode = inGroup(&resource.String{
		Name:         "cluster_mode",
		Doc:          "`disabled`, `compatible` or `enabled`. Left out, it follows `num_node_groups`, and at creation the parameter group.",
		Use:          resource.Filled,
		OneOf:        sdk.ClusterMode_Values(),
		Changes:      resource.Now,
		Except:       "leaving `enabled` takes a replacement",
		Clients:      "Endpoints change, and `enabled` needs a cluster client.",
		DecidedBy:    byDatastore,
		UnknownAfter: []resource.Cause{modeChanges},
	})
	dataTiering = inGroup(&resource.Bool{
		Name:      "data_tiering_enabled",
		Doc:       "Whether data is tiered to SSD. It must be true on r6gd nodes, and only there.",
		Use:       resource.Filled,
		Changes:   resource.Replacement,
		DecidedBy: byDatastore,
	})
	datastoreID = inGroup(&resource.String{
		Name:      "global_replication_group_id",
		Doc:       "The global datastore that the group belongs to. Set it to create a secondary.",
		Use:       resource.Filled,
		Standard:  resource.AnyCase,
		Changes:   resource.Replacement,
		Except:    "removing it detaches the group in place",
		IfRemoved: "A secondary leaves its datastore, keeps its data, and cannot join again.",
		Clients:   "A detached group takes writes of its own.",
		Refers:    "aws_elasticache_global_replication_group",
	})
	serverlessSnapshotName = inGroup(&resource.String{
		Name:     "serverless_cache_snapshot_name",
		Doc:      "A snapshot of a serverless cache to restore at creation.",
		Standard: resource.AnyCase,
		Changes:  resource.CreateOnly,
		Clients:  "Nothing; `-replace` restores it.",
	})
	_ = inGroup(&resource.Strings{
		Name:    snapshotARNs.Name,
		Doc:     "RDB files in S3 to restore at creation.",
		Check:   checkRestoreARN,
		Changes: resource.CreateOnly,
		Clients: "Nothing; `-replace` restores it.",
	})
)

// Resilience.
var (
	failover = inGroup(&resource.Bool{
		Name:            "automatic_failover_enabled",
		Doc:             "Whether a replica takes over from a failed primary. Defaults to false, and to true in cluster mode.",
		IfRemoved:       "It returns to its default, unless the group is in a global datastore.",
		Use:             resource.Filled,
		Changes:         resource.Now,
		DecidedBy:       byDatastore,
		EditedWithOwner: true,
	})
	multiAZ = inGroup(&resource.Bool{
		Name:    "multi_az_enabled",
		Doc:     "Whether Multi-AZ is on. Defaults to false. It needs failover, and a replica in another zone in each shard.",
		Use:     resource.Defaulted,
		Changes: resource.Now,
	})
	durability = inGroup(&resource.String{
		Name:         "durability",
		Doc:          "`default`, `disabled`, `async` or `sync`. The last two need Valkey 9, cluster mode, Multi-AZ and TLS.",
		Use:          resource.Filled,
		OneOf:        []string{steps.DefaultDurability, "disabled", "async", "sync"},
		Changes:      resource.Now,
		Except:       "switching it on or off takes a replacement",
		Clients:      "Write latency.",
		UnknownAfter: []resource.Cause{durabilityBecomesSetting},
	})
)

// Encryption and access.
var (
	atRestEncryption = inGroup(&resource.String{
		Name:      "at_rest_encryption_enabled",
		Doc:       "Whether data on disk is encrypted. Defaults to true for Valkey and false for Redis.",
		Use:       resource.Filled,
		Check:     checkBoolText,
		Standard:  standardBoolText,
		Changes:   resource.Replacement,
		DecidedBy: byDatastore,
	})
	kmsKey = inGroup(api.KMSKey("The KMS key for encryption at rest, by ARN, id or alias. State holds its ARN."))

	_ = inGroup(&resource.Bool{
		Name:      tlsEnabled.Name,
		Doc:       "Whether clients connect with TLS. Defaults to false.",
		Use:       resource.Filled,
		Changes:   resource.Now,
		Except:    "a version below 7.0.5 takes a replacement",
		Clients:   "Endpoints change. It passes through `preferred`, and ends at `required` unless the mode says otherwise.",
		DecidedBy: byDatastore,
	})
	tlsMode = inGroup(&resource.String{
		Name:         "transit_encryption_mode",
		Doc:          "`required`, the default with TLS, or `preferred`, which also lets clients in without it.",
		Use:          resource.Filled,
		OneOf:        sdk.TransitEncryptionMode_Values(),
		Changes:      resource.Now,
		Except:       "a version below 7.0.5 takes a replacement",
		Clients:      "`required` cuts off clients without TLS.",
		DecidedBy:    byDatastore,
		UnknownAfter: []resource.Cause{tlsChanges},
	})
	authToken = inGroup(&resource.String{
		Name:      "auth_token",
		Doc:       "The password that clients give, of 16 to 128 characters. It needs TLS, and is stored in state.",
		Secret:    true,
		Check:     checkToken,
		Changes:   resource.Now,
		Clients:   "The earlier token stays valid until `SET`. A first token is required at once, unless the strategy is `ROTATE`.",
		IfRemoved: "The plan fails, unless `user_group_ids` or `auth_token_wo` takes its place.",
	})
	authTokenWriteOnly = inGroup(&resource.String{
		Name:      "auth_token_wo",
		Doc:       "As `auth_token`, but kept out of state and plans. Change `auth_token_wo_version` to send a new one.",
		Secret:    true,
		WriteOnly: true,
		Check:     checkToken,
		Changes:   resource.Now,
		Clients:   "As `auth_token`; it is sent when its version changes.",
	})
	authTokenVersion = inGroup(&resource.Int{
		Name:    "auth_token_wo_version",
		Doc:     "Any number; changing it sends `auth_token_wo`.",
		Hidden:  true,
		Changes: resource.Now,
		Clients: "As `auth_token`.",
	})
	tokenStrategy = inGroup(&resource.String{
		Name: "auth_token_update_strategy",
		Doc: "`ROTATE` keeps the earlier token valid beside a new one, and `SET` ends it. Left out, a first token is set and a later " +
			"one rotated. `DELETE` is accepted for a move to `user_group_ids`, which does not need it.",
		Hidden:  true,
		OneOf:   sdk.AuthTokenUpdateStrategyType_Values(),
		Changes: resource.Now,
		Clients: "`SET` cuts off clients with the earlier token.",
	})
	userGroups = inGroup(&resource.Strings{
		Name:     "user_group_ids",
		Doc:      "The user group that controls access. It needs TLS, and excludes an auth token.",
		Standard: resource.AnyCase,
		Changes:  resource.Now,
		Refers:   access.GroupType,
		Clients:  "Clients with the earlier credentials are cut off.",
	})
)

// Read-only.
var (
	tokenEnabled = inGroup(&resource.Bool{
		Name:         "auth_token_enabled",
		Doc:          "Whether the group has an auth token.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{tokenComesOrGoes},
	})
	clusterEnabled = inGroup(&resource.Bool{
		Name:         "cluster_enabled",
		Doc:          "Whether the group is in cluster mode.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{modeChanges},
	})
	configurationAddress = inGroup(&resource.String{
		Name:         "configuration_endpoint_address",
		Doc:          "The address that clients use in cluster mode.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{clusterEndpointChanges},
	})
	primaryAddress = inGroup(&resource.String{
		Name:         "primary_endpoint_address",
		Doc:          "The primary's address, outside cluster mode.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{primaryEndpointChanges},
	})
	readerAddress = inGroup(&resource.String{
		Name:         "reader_endpoint_address",
		Doc:          "The address that spreads reads over the replicas, outside cluster mode.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{primaryEndpointChanges},
	})
	memberClusters = inGroup(&resource.Strings{Name: "member_clusters", Doc: "The ids of all nodes.", Use: resource.ReadOnly})

	members = inGroup(&resource.Blocks{
		Name:         "members",
		Doc:          "Each node, ordered by shard and then by id.",
		Use:          resource.ReadOnly,
		Ordered:      true,
		Fields:       resource.Arguments{memberAddress, nodeZone, memberID, memberShard, nodePort, memberRole},
		UnknownAfter: []resource.Cause{membersUnforeseen},
	})
	memberAddress = &resource.String{Name: "address", Doc: "The node's own address.", Use: resource.ReadOnly}
	memberID      = &resource.String{Name: "cluster_id", Doc: "Its id.", Use: resource.ReadOnly}
	memberShard   = &resource.String{Name: "node_group_id", Doc: "Its shard.", Use: resource.ReadOnly}
	memberRole    = &resource.String{
		Name: "role",
		Doc:  "`primary` or `replica`; empty in cluster mode, where AWS does not say.",
		Use:  resource.ReadOnly,
	}
	nodeZone = &resource.String{Name: "availability_zone", Doc: "Its zone.", Use: resource.ReadOnly}
	nodePort = &resource.Int{Name: "port", Doc: "Its port.", Use: resource.ReadOnly}
)
