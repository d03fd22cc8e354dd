package serverless

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func read(ctx context.Context, d *resource.Data) error {
	cache, err := api.ServerlessCaches.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	store(d, cache)
	return nil
}

func store(d *resource.Data, cache api.ServerlessCache) {
	settings().Store(d, cache)
	d.Store(
		name.Is(d.ID()),
		api.Status.Is(api.ServerlessCaches.Status(cache)),
		cacheARN.IfShown(cache.ARN),
		keeper().FinalNameOf(d.ID(), cache.CreateTime),
		createTime.IsOrNull(api.Timestamp(cache.CreateTime)),
		endpoint.Is(flattenEndpoint(cache.Endpoint)),
		engineName.IfShown(resource.OrNil(engineOf(cache))),
		fullVersion.IfShown(cache.FullEngineVersion),
		kmsKey.IfShown(cache.KmsKeyId),
		majorVersion.IfShown(cache.MajorEngineVersion),
		networkType.Is(cmp.Or(cache.NetworkType, networkType.In(d.New), sdk.NetworkTypeIpv4)),
		readerEndpoint.Is(flattenEndpoint(cache.ReaderEndpoint)),
		usageLimits.Is(flattenLimits(limitsOf(cache))),
	)
	if len(cache.SubnetIds) > 0 { // a gap would plan a replacement
		d.Store(subnetIDs.Is(aws.StringValueSlice(cache.SubnetIds)))
	}
}

func engineOf(cache api.ServerlessCache) string {
	return resource.AnyCase(aws.StringValue(cache.Engine))
}

func flattenEndpoint(shown *sdk.Endpoint) []resource.Values {
	if shown == nil {
		return nil
	}
	return []resource.Values{resource.Block(address.Is(aws.StringValue(shown.Address)), port.Is(api.Int(shown.Port)))}
}
