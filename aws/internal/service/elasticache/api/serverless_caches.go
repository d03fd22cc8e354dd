package api

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

// ServerlessCache is the SDK's type, with the fields that it lacks.
type ServerlessCache struct {
	*sdk.ServerlessCache
	NewerServerlessFields
}

// ServerlessCaches finds serverless caches.
var ServerlessCaches = &find.Kind[ServerlessCache]{
	Noun:     "serverless cache",
	Status:   func(c ServerlessCache) string { return resource.AnyCase(aws.StringValue(c.Status)) },
	NotFound: []string{sdk.ErrCodeServerlessCacheNotFoundFault},
	ID:       func(c ServerlessCache) *string { return c.ServerlessCacheName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]ServerlessCache, *string, error) {
		var newer newerReply
		out, err := c.ElastiCache().DescribeServerlessCachesWithContext(ctx, &sdk.DescribeServerlessCachesInput{
			ServerlessCacheName: id,
			NextToken:           marker,
		}, newer.receive)
		found := make([]ServerlessCache, len(out.ServerlessCaches))
		for i, cache := range out.ServerlessCaches {
			found[i] = ServerlessCache{cache, At(newer.ServerlessCaches, i)}
		}
		return found, out.NextToken, err
	},
}
