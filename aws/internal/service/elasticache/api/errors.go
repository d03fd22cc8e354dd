// Package api holds what all ElastiCache types share: how to find objects and wait for them, what
// the service's refusals mean, tags, names, and the fields that aws-sdk-go lacks.
package api

import (
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
)

// The codes with which ElastiCache refuses a request that is wrong.
const (
	CodeBadValue       = sdk.ErrCodeInvalidParameterValueException
	CodeBadCombination = sdk.ErrCodeInvalidParameterCombinationException
)

// IsBusy reports a refusal because the object, or one that it uses, is in the
// middle of a change or a backup.
func IsBusy(err error) bool {
	return conn.IsCode(err,
		sdk.ErrCodeInvalidReplicationGroupStateFault, sdk.ErrCodeInvalidCacheClusterStateFault,
		sdk.ErrCodeInvalidUserStateFault, sdk.ErrCodeInvalidUserGroupStateFault,
		sdk.ErrCodeInvalidGlobalReplicationGroupStateFault, sdk.ErrCodeInvalidServerlessCacheStateFault,
		sdk.ErrCodeInvalidSnapshotStateFault, sdk.ErrCodeInvalidServerlessCacheSnapshotStateFault)
}

// IsNoChange reports a refusal because the object is already as asked.
func IsNoChange(err error) bool {
	return conn.IsCode(err, sdk.ErrCodeNoOperationFault) || conn.HasMessage(err, CodeBadCombination, "No modifications")
}

// IsInvalid reports a refusal because the request is wrong.
func IsInvalid(err error) bool { return conn.IsCode(err, CodeBadValue, CodeBadCombination) }
