package api

import (
	"context"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
)

// ParameterGroups finds parameter groups.
var ParameterGroups = &find.Kind[*sdk.CacheParameterGroup]{
	Noun:     "parameter group",
	NotFound: []string{sdk.ErrCodeCacheParameterGroupNotFoundFault},
	ID:       func(g *sdk.CacheParameterGroup) *string { return g.CacheParameterGroupName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheParameterGroup, *string, error) {
		out, err := c.ElastiCache().DescribeCacheParameterGroupsWithContext(ctx, &sdk.DescribeCacheParameterGroupsInput{
			CacheParameterGroupName: id,
			Marker:                  marker,
		})
		return out.CacheParameterGroups, out.Marker, err
	},
}

// IsParameterGroupBusy reports a refusal because the group has a change pending, or is in use.
func IsParameterGroupBusy(err error) bool {
	return conn.IsCode(err, sdk.ErrCodeInvalidCacheParameterGroupStateFault) || IsBusy(err)
}

// ParameterGroupDeletion deletes a parameter group once no cache uses it.
func ParameterGroupDeletion(c *conn.Client, name string) converge.Deletion[*sdk.CacheParameterGroup] {
	removal := Deletion(c, ParameterGroups, name, func(ctx context.Context) error {
		_, err := c.ElastiCache().DeleteCacheParameterGroupWithContext(ctx, &sdk.DeleteCacheParameterGroupInput{CacheParameterGroupName: &name})
		return err
	})
	removal.IsInUse = IsParameterGroupBusy
	return removal
}
