package cache

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/arn"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/service/elasticache/subnet"
)

// The arguments of the two types. Those declared in this file and in settings.go are in both.
var ofGroup, ofCluster resource.Arguments

func inBoth[A resource.Argument](argument A) A {
	return resource.Declare(argument, &ofGroup, &ofCluster)
}
func inGroup[A resource.Argument](argument A) A   { return resource.Declare(argument, &ofGroup) }
func inCluster[A resource.Argument](argument A) A { return resource.Declare(argument, &ofCluster) }

// A group may be a member of a datastore, and a cluster a replica in a group.
const (
	itsDatastore resource.Owner = "the global datastore (aws_elasticache_global_replication_group)"
	itsGroup     resource.Owner = "its replication group (replication_group_id)"
)

var (
	byDatastore = []resource.Owner{itsDatastore}
	byGroup     = []resource.Owner{itsGroup}
	byEither    = []resource.Owner{itsDatastore, itsGroup}
)

// What an update of either type may do.
const (
	nodesChange          resource.Effect = "nodes come, go or are renamed"
	versionChanges       resource.Effect = "another version runs"
	nodeTypeChanges      resource.Effect = "another node type runs"
	queueChanges         resource.Effect = "something enters or leaves the queue"
	releaseChanges       resource.Effect = "another release runs or is queued"
	parameterGroupMoves  resource.Effect = "another parameter group is in use or is queued"
	maintenanceGivesWay  resource.Effect = "the maintenance window moves out of the way"
	backupWindowGivesWay resource.Effect = "the snapshot window moves out of the way"
)

var (
	_ = inBoth(resource.DeletionProtection)
	_ = inBoth(backup.SkipFinal)
	_ = inBoth(backup.RestoreOnReplace)
	_ = inBoth(backup.DefaultFinalName)

	applyImmediately = inBoth(&resource.Bool{
		Name: "apply_immediately",
		Doc: "Whether a new node type, engine version or Memcached node count takes effect now. " +
			"If false or unset, it waits for the maintenance window.",
		Use:       resource.Filled,
		Changes:   resource.StateOnly,
		IfRemoved: "It counts as false.",
		Clients:   "Nothing, unless it goes from false to true while changes are queued: those are then applied.",
	})
	engineVersion = inBoth(&resource.String{
		Name: "engine_version",
		Doc: "The version, such as `7.1`, `6.x`, `5.0.6` or `1.6.22`. " +
			"From 6 on AWS picks the patch number, and one given here is ignored. Defaults to the version that AWS has as its default that day.",
		Use:             resource.Filled,
		Check:           api.CheckVersion,
		Standard:        api.StandardVersion,
		Changes:         resource.Window,
		Except:          "a lower version takes a replacement",
		Clients:         "A short interruption. Memcached starts empty.",
		DecidedBy:       byEither,
		EditedWithOwner: true,
		UnknownAfter:    []resource.Cause{releaseChanges},
	})
	finalSnapshot = inBoth(&resource.String{
		Name:     "final_snapshot_identifier",
		Doc:      "The name of a snapshot to take on deletion. A replacement goes by the value in its own plan, and a destroy by the one last applied.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
		Changes:  resource.StateOnly,
	})
	networkType = inBoth(&resource.String{
		Name:      "network_type",
		Doc:       "`ipv4`, `ipv6` or `dual_stack`. Defaults to `ipv4`.",
		Use:       resource.Filled,
		OneOf:     sdk.NetworkType_Values(),
		Changes:   resource.Replacement,
		DecidedBy: byGroup,
	})
	nodeType = inBoth(&resource.String{
		Name:            "node_type",
		Doc:             "The node type, such as `cache.t4g.small`. A new cache needs it, unless it joins a datastore or a group, or grows from a node.",
		Use:             resource.Filled,
		Check:           api.CheckNodeType,
		Standard:        resource.AnyCase,
		Changes:         resource.Window,
		Except:          "Memcached below 1.5 is replaced",
		Clients:         "A short interruption. Memcached starts empty.",
		DecidedBy:       byEither,
		EditedWithOwner: true,
	})
	parameterGroup = inBoth(&resource.String{
		Name:            "parameter_group_name",
		Doc:             "The parameter group. Defaults to AWS's for the version, and a cache on a default group then follows those through upgrades.",
		Use:             resource.Filled,
		Standard:        resource.AnyCase,
		Changes:         resource.Now,
		Except:          "if an upgrade waits for the window, so does this",
		Refers:          parameter.TypeName,
		Clients:         "Whatever the parameters change.",
		DecidedBy:       byEither,
		EditedWithOwner: true,
		UnknownAfter:    []resource.Cause{parameterGroupMoves},
	})
	port = inBoth(&resource.Int{
		Name:        "port",
		Doc:         "The port. Defaults to 6379, or 11211 for Memcached.",
		Use:         resource.Filled,
		CheckNumber: resource.Between(1, 65535),
		Changes:     resource.Replacement,
		DecidedBy:   byGroup,
	})
	snapshotName = inBoth(&resource.String{
		Name:     "snapshot_name",
		Doc:      "A snapshot to restore at creation.",
		Standard: resource.AnyCase,
		Changes:  resource.CreateOnly,
		Clients:  "Nothing; `-replace` restores it.",
	})
	subnetGroup = inBoth(&resource.String{
		Name:      "subnet_group_name",
		Doc:       "The subnet group. Defaults to `default`, which is in the default VPC.",
		Use:       resource.Filled,
		Standard:  resource.AnyCase,
		Changes:   resource.Replacement,
		Refers:    subnet.TypeName,
		DecidedBy: byGroup,
	})
)

var (
	cacheARN = inBoth(resource.ARN("The ARN."))

	engineVersionActual = inBoth(&resource.String{
		Name:         "engine_version_actual",
		Doc:          "The version that runs now, with its patch number.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{versionChanges},
	})
	nodeTypeActual = inBoth(&resource.String{
		Name:         "node_type_actual",
		Doc:          "The node type that runs now.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{nodeTypeChanges},
	})
	pendingChanges = inBoth(&resource.Map{
		Name:         "pending_changes",
		Doc:          "What waits for the maintenance window: the queued value by argument name.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{queueChanges},
	})
)

// Both types have these too, but each declares them in its own way. Shared code needs only their names.
var (
	engineName   = &resource.String{Name: "engine", Standard: resource.AnyCase}
	tlsEnabled   = &resource.Bool{Name: "transit_encryption_enabled"}
	snapshotARNs = &resource.Strings{Name: "snapshot_arns"}
)

func checkRestoreARN(text string) error {
	if !arn.IsARN(text) || strings.Contains(text, ",") {
		return fmt.Errorf("%q is not the ARN of an S3 object without a comma in its name", text)
	}
	return nil
}

// hashicorp/aws stores some bools as strings.

func checkBoolText(text string) error {
	if !slices.Contains([]string{"true", "false", "1", "0"}, resource.AnyCase(text)) {
		return fmt.Errorf("%q is not one of true, false, 1, 0", text)
	}
	return nil
}

func standardBoolText(text string) string {
	if text == "" {
		return ""
	}
	return strconv.FormatBool(isTrue(text))
}

func isTrue(text string) bool {
	value, _ := strconv.ParseBool(resource.AnyCase(text))
	return value
}

func boolTextOrNil(text string) *bool {
	if text == "" {
		return nil
	}
	return aws.Bool(isTrue(text))
}
