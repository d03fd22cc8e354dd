package elasticache

import (
	"context"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// planFixed plans a string that AWS cannot change, on an object that holds
// data. Only a value that is known to differ replaces it.
func planFixed(ctx context.Context, change attr.Change, key string, same bool) {
	switch {
	case change.Creating() || !change.Changes(key):
	case !change.New.Known(key):
		protocol.Warn(ctx, "%s is not known yet, and cannot be changed in place, so this plan leaves it. If it turns out to differ, it takes a replacement.", key)
		protocol.Pin(ctx, key, change.Old.Value(key))
	case same || !change.New.Has(key):
		protocol.Pin(ctx, key, change.Old.Value(key))
	default:
		protocol.Replace(ctx, key, "cannot be changed in place")
	}
}

// planFixedKey is planFixed for kms_key_id, which state holds as the key's ARN.
func planFixedKey(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	const key = "kms_key_id"
	change := attr.ChangeOf(d)
	stored, wanted := change.Old.String(key), change.New.String(key)
	if change.Creating() && (!strings.HasPrefix(wanted, "arn:") || isKeyAlias(wanted)) {
		protocol.Pin(ctx, key, cty.UnknownVal(cty.String))
	}
	planFixed(ctx, change, key, stored != "" && mayBeSameKey(stored, wanted))
	return nil
}

// configuredKey is the key of a new object, which planFixedKey keeps out of the plan.
func configuredKey(change attr.Change) *string {
	return attr.OrNil(strings.TrimSpace(change.Config.String("kms_key_id")))
}
