package elasticache

import (
	"context"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	codeBadValue       = sdk.ErrCodeInvalidParameterValueException
	codeBadCombination = sdk.ErrCodeInvalidParameterCombinationException
)

// isBusy reports a refusal because the object, or one that it uses, is in the
// middle of a change or a backup.
func isBusy(err error) bool {
	return conn.IsCode(err,
		sdk.ErrCodeInvalidReplicationGroupStateFault, sdk.ErrCodeInvalidCacheClusterStateFault,
		sdk.ErrCodeInvalidUserStateFault, sdk.ErrCodeInvalidUserGroupStateFault,
		sdk.ErrCodeInvalidGlobalReplicationGroupStateFault, sdk.ErrCodeInvalidServerlessCacheStateFault,
		sdk.ErrCodeInvalidSnapshotStateFault, sdk.ErrCodeInvalidServerlessCacheSnapshotStateFault)
}

// isNoChange reports a refusal because the object is already as asked.
func isNoChange(err error) bool {
	return conn.IsCode(err, sdk.ErrCodeNoOperationFault) || conn.HasMessage(err, codeBadCombination, "No modifications")
}

// waitGone waits until an object is no longer found.
func waitGone[T any](ctx context.Context, c *conn.Client, kind *find.Kind[T], id string, status func(T) string) error {
	return wait.Until(ctx, "the "+kind.Noun+" to be deleted", func(ctx context.Context) (string, bool, error) {
		object, err := kind.Get(ctx, c, id)
		switch {
		case find.IsNotFound(err):
			return "", true, nil
		case err != nil:
			return "", false, err
		}
		return status(object), false, nil
	})
}
