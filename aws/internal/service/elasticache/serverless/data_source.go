package serverless

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// The data source has lists where the resource has sets, and objects where it has blocks.
var (
	nameToFind        = &resource.String{Name: name.Name, Doc: "The cache's name.", Use: resource.Required, Standard: resource.AnyCase}
	securityGroupList = &resource.Strings{Name: securityGroupIDs.Name, Doc: "Its security groups.", Use: resource.ReadOnly, Ordered: true}
	subnetList        = &resource.Strings{Name: subnetIDs.Name, Doc: "Its subnets.", Use: resource.ReadOnly, Ordered: true}
)

func asObject(block *resource.Blocks, doc string, fields ...resource.Argument) *resource.Blocks {
	return &resource.Blocks{Name: block.Name, Doc: doc, Use: resource.ReadOnly, Single: true, Fields: fields}
}

// DataSource is the data source aws_elasticache_serverless_cache.
func DataSource() *resource.DataSource {
	shown := resource.Shown(
		api.Status, cacheARN, createTime, description, engineName, fullVersion, majorVersion, networkType,
		snapshotRetention, snapshotTime, userGroup,
	)
	return &resource.DataSource{
		Noun: api.ServerlessCaches.Noun,
		SDK:  &schema.Resource{Description: "Looks up a serverless cache by name."},
		Arguments: append(shown,
			nameToFind,
			securityGroupList,
			subnetList,
			&resource.String{Name: kmsKey.Name, Doc: "The ARN of its KMS key, if that is not one of AWS's own.", Use: resource.ReadOnly},
			asObject(endpoint, "The `address` and `port` that clients connect to.", address, port),
			asObject(readerEndpoint, "The `address` and `port` for reads from replicas.", address, port),
			asObject(usageLimits, "Its bounds, or null if it has none.",
				asObject(storageLimit, "Bounds on the stored data.", resource.Shown(minimum, maximum, unit)...),
				asObject(ecpuLimit, "Bounds on the work.", resource.Shown(minimum, maximum)...),
			),
		),
		Read: lookUp,
	}
}

func lookUp(ctx context.Context, d *resource.Data) error {
	d.SetID(nameToFind.In(d.Config))
	cache, err := api.ServerlessCaches.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	store(d, cache)
	// As in hashicorp/aws, lists keep AWS's order, and what AWS leaves out is null.
	d.Store(
		securityGroupList.Is(aws.StringValueSlice(cache.SecurityGroupIds)),
		subnetList.Is(aws.StringValueSlice(cache.SubnetIds)),
		description.IsOrNull(aws.StringValue(cache.Description)),
		snapshotTime.IsOrNull(aws.StringValue(cache.DailySnapshotTime)),
		userGroup.IsOrNull(aws.StringValue(cache.UserGroupId)),
	)
	return nil
}
