package elasticache

import (
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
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
