package elasticache

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// planFixed plans a string that AWS cannot change, on an object that holds
// data. Only a value that is known to differ replaces it.
func planFixed(ctx context.Context, change attr.Change, key string, same bool) {
	switch {
	case change.Creating() || !change.Changes(key):
	case !change.New.Known(key):
		protocol.Warn(ctx, "%s is not known yet, and cannot be changed in place. If it turns out to differ, the apply stops, and the next plan shows a replacement.", key)
	case same:
		protocol.Pin(ctx, key, change.Old.Value(key))
	default:
		protocol.Replace(ctx, key, "cannot be changed in place")
	}
}

// planFixedKey is planFixed for kms_key_id, which must be in Traits.Remember.
// State may hold an alias, and then only the live key can be told from another.
func planFixedKey(liveKey func(ctx context.Context, c *conn.Client, id string) (string, error)) schema.CustomizeDiffFunc {
	const key = "kms_key_id"
	return func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		change := attr.ChangeOf(d)
		stored, wanted := change.Old.String(key), change.New.String(key)
		if wanted == "" {
			_, wasSet := protocol.LastApplied(ctx, key)
			planFixed(ctx, change, key, !wasSet)
			return nil
		}
		if isKeyAlias(stored) && !isKeyAlias(wanted) {
			c, err := clientOfState(change, meta)
			if err != nil {
				return err
			}
			if stored, err = liveKey(ctx, c, d.Id()); err != nil {
				return err
			}
		}
		planFixed(ctx, change, key, stored != "" && mayBeSameKey(stored, wanted))
		return nil
	}
}

// keySpelledAs gives a live key in the spelling that state has for it.
func keySpelledAs(live *string, earlier string) *string {
	if live != nil && *live != "" && earlier != "" && mayBeSameKey(*live, earlier) {
		return &earlier
	}
	return live
}

// clientOfState is for the rare plan that must ask AWS about a stored object.
func clientOfState(change attr.Change, meta any) (*conn.Client, error) {
	return meta.(*lifecycle.Meta).Session.Client(change.Old.Folded("region"))
}
