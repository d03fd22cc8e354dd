package elasticache

import (
	"context"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// planFixedKey is lifecycle.Fixed for kms_key_id, which state holds as the key's ARN.
func planFixedKey(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	const key = "kms_key_id"
	change := attr.ChangeOf(d)
	stored, wanted := change.Old.String(key), change.New.String(key)
	if change.Creating() && (!strings.HasPrefix(wanted, "arn:") || isKeyAlias(wanted)) {
		protocol.Pin(ctx, key, cty.UnknownVal(cty.String))
	}
	lifecycle.Fixed(ctx, change, key, stored != "" && mayBeSameKey(stored, wanted))
	return nil
}

// configuredKey is the key of a new object, which planFixedKey keeps out of the plan.
func configuredKey(change attr.Change) *string {
	return attr.OrNil(strings.TrimSpace(change.Config.String("kms_key_id")))
}

// mayBeSameKey reports whether two spellings can name one KMS key. AWS answers
// with the key's ARN, and only KMS could tell where an alias points.
func mayBeSameKey(a, b string) bool {
	if isKeyAlias(a) || isKeyAlias(b) {
		return true
	}
	return strings.EqualFold(keyID(a), keyID(b))
}

func isKeyAlias(key string) bool { return strings.Contains(key, "alias/") }

func keyID(key string) string { return strings.TrimSpace(key[strings.LastIndex(key, "/")+1:]) }
