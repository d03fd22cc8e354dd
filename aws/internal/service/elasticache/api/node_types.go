package api

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// Resizable names a replication group or a cache cluster.
type Resizable = sdk.ListAllowedNodeTypeModificationsInput

// ResizeTargets lists the node types that AWS offers a cache to move to. It gives none if AWS does not tell.
func ResizeTargets(ctx context.Context, c *conn.Client, cache *Resizable) []string {
	targets, _ := resource.ReadOptional(ctx, func(ctx context.Context) ([]string, error) {
		out, err := c.ElastiCache().ListAllowedNodeTypeModificationsWithContext(ctx, cache)
		return aws.StringValueSlice(slices.Concat(out.ScaleUpModifications, out.ScaleDownModifications)), err
	})
	return targets
}

// CheckResize is for a plan that moves a cache from the node type that runs to another. It only warns: the list is for
// the cache as it is now, and an upgrade in the same apply, or the time until the window, may add to it.
func CheckResize(ctx context.Context, p *resource.Plan, c *conn.Client, cache *Resizable, nodeType *resource.String, running string) {
	wanted, isNew := nodeType.Wanted(p.Change)
	if !isNew || p.Creating() || wanted == running {
		return
	}
	targets := ResizeTargets(ctx, c, cache)
	hasMovedMeanwhile := slices.Contains(targets, running) // the list never holds the type that the cache has
	if len(targets) == 0 || hasMovedMeanwhile || slices.Contains(targets, wanted) {
		return
	}
	family := wanted[:strings.LastIndex(wanted, ".")+1]
	if alike := slices.DeleteFunc(slices.Clone(targets), func(t string) bool { return !strings.HasPrefix(t, family) }); len(alike) > 0 {
		targets = alike
	}
	p.Warn("%s %s is not one that AWS offers this cache at its present version, so it may refuse the resize. It offers %s.",
		nodeType.Name, wanted, sentence.Few(targets))
}
