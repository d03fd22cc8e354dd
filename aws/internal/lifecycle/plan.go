package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// CreateOnly plans inputs that only a create uses and AWS never returns, such
// as a snapshot to restore. Adding or dropping one only changes state.
func CreateOnly(keys ...string) schema.CustomizeDiffFunc {
	return func(ctx context.Context, d *schema.ResourceDiff, _ any) error {
		change := attr.ChangeOf(d)
		for _, key := range keys {
			switch {
			case change.Creating() || !change.Changes(key) || !change.New.Has(key):
			case !change.Old.Has(key):
				protocol.Warn(ctx, "%s is used only at creation, so adding it changes nothing in AWS. It takes -replace to act on it.", key)
			case !change.New.Known(key) || attr.Fold(attr.Fingerprint(change.Old.Value(key))) != attr.Fold(attr.Fingerprint(change.New.Value(key))):
				Fixed(ctx, change, key, false)
			}
		}
		return nil
	}
}

// Fixed plans an argument that AWS cannot change, on an object that holds
// data. Only a value that is known to differ replaces it.
func Fixed(ctx context.Context, change attr.Change, key string, same bool) {
	switch {
	case change.Creating() || !change.Changes(key):
	case !change.New.Known(key):
		protocol.Warn(ctx, "%s is not known yet, and cannot be changed in place, so this plan leaves it. If it turns out to differ, the next plan shows a replacement, and this apply may stop at this resource with \"inconsistent final plan\".", key)
		protocol.Pin(ctx, key, change.Old.Value(key))
	case same || !change.New.Has(key):
		protocol.Pin(ctx, key, change.Old.Value(key))
	default:
		protocol.Replace(ctx, key, "cannot be changed in place")
	}
}

// UnknownIf plans the attributes as unknown when an apply may change them.
// Those that are configured keep their value.
func UnknownIf(mayChange bool, keys ...string) schema.CustomizeDiffFunc {
	steps := make([]schema.CustomizeDiffFunc, len(keys))
	for i, key := range keys {
		steps[i] = customdiff.ComputedIf(key, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
			return mayChange && !attr.Of(d.GetRawConfig()).Has(key)
		})
	}
	return customdiff.Sequence(steps...)
}

// DeletionProtection is the schema of protocol.DeletionProtection.
func DeletionProtection() *schema.Schema {
	return attr.Optional(schema.TypeBool, "While true, a destroy or a replacement fails. It is kept in state only, and does not guard against the console or the API.")
}
