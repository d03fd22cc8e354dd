package serverless

import (
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// MaxNameLength holds for a serverless cache's name.
const MaxNameLength = 40

var arguments resource.Arguments

func declare[A resource.Argument](argument A) A { return resource.Declare(argument, &arguments) }

var (
	_ = declare(resource.DeletionProtection)
	_ = declare(backup.SkipFinal)
	_ = declare(backup.RestoreOnReplace)
	_ = declare(backup.DefaultFinalName)

	name = declare(&resource.String{
		Name:     "name",
		Doc:      "The cache's name, stored in lower case.",
		Use:      resource.Required,
		Check:    api.PlainName(MaxNameLength),
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	engineName = declare(&resource.String{
		Name:    "engine",
		Doc:     "`valkey`, `redis` or `memcached`. Redis becomes Valkey in place, and Valkey 7 can go back.",
		Use:     resource.Required,
		OneOf:   []string{engine.Valkey, engine.Redis, engine.Memcached},
		Changes: resource.Now,
		Except:  "going to or from Memcached, or to Redis from Valkey 8 or later, takes a replacement",
	})
	majorVersion = declare(&resource.String{
		Name:     "major_engine_version",
		Doc:      "The major version, such as `8`, or `1.6` for Memcached. It goes up in place. AWS picks the rest, and by default this too.",
		Use:      resource.Filled,
		Check:    checkMajor,
		Standard: majorOf,
		Changes:  resource.Now,
		Except:   "a lower version takes a replacement",
	})
	finalSnapshot = declare(&resource.String{
		Name:     "final_snapshot_name",
		Doc:      "The name of a snapshot to take on deletion. A replacement goes by the value in its own plan, and a destroy by the one last applied.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
		Changes:  resource.StateOnly,
	})
	kmsKey = declare(api.KMSKey("The KMS key that encrypts the data, by ARN, id or alias. State holds its ARN. " +
		"Without one AWS uses a key of its own. Another key replaces the cache."))

	networkType = declare(&resource.String{
		Name:    "network_type",
		Doc:     "`ipv4` (the default), `ipv6` or `dual_stack`. A change replaces the cache.",
		Use:     resource.Filled,
		OneOf:   sdk.NetworkType_Values(),
		Changes: resource.Replacement,
	})
	snapshotsToRestore = declare(&resource.Strings{
		Name:     "snapshot_arns_to_restore",
		Doc:      "Snapshots, or RDB files in S3, to fill a new cache from. Used only at creation.",
		Ordered:  true,
		AnyOrder: true,
		Changes:  resource.CreateOnly,
		Clients:  "Nothing; `-replace` restores them.",
	})
	subnetIDs = declare(&resource.Strings{
		Name:     "subnet_ids",
		Doc:      "The subnets of the cache's endpoint. Defaults to subnets of the default VPC. A change replaces the cache.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Refers:   "aws_subnet",
	})
)

// Read-only.
var (
	_          = declare(api.Status)
	cacheARN   = declare(resource.ARN("The cache's ARN."))
	createTime = declare(&resource.String{
		Name: "create_time",
		Doc:  "When the cache was created, in RFC 3339 form.",
		Use:  resource.ReadOnly,
	})
	fullVersion = declare(&resource.String{
		Name:         "full_engine_version",
		Doc:          "The version that runs.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{engineName, majorVersion},
	})
	endpoint = declare(&resource.Blocks{
		Name:    "endpoint",
		Doc:     "The `address` and `port` that clients connect to, as a list of one.",
		Use:     resource.ReadOnly,
		Ordered: true,
		Fields:  resource.Arguments{address, port},
	})
	readerEndpoint = declare(&resource.Blocks{
		Name:    "reader_endpoint",
		Doc:     "The `address` and `port` for reads from replicas, as a list of one.",
		Use:     resource.ReadOnly,
		Ordered: true,
		Fields:  resource.Arguments{address, port},
	})
	address = &resource.String{Name: "address", Doc: "The DNS name.", Use: resource.ReadOnly}
	port    = &resource.Int{Name: "port", Doc: "The port.", Use: resource.ReadOnly}
)
