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
			case attr.Fold(attr.Fingerprint(change.Old.Value(key))) != attr.Fold(attr.Fingerprint(change.New.Value(key))):
				protocol.Replace(ctx, key, "is used only at creation")
			}
		}
		return nil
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
