package api

import (
	"context"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

// KMSKey declares kms_key_id, which takes an ARN, an id or an alias. It goes with PlanKey.
func KMSKey(doc string) *resource.String {
	return &resource.String{
		Name:     "kms_key_id",
		Doc:      doc,
		Use:      resource.Filled,
		Standard: resource.Trimmed,
		SameText: isSameKey,
		Changes:  resource.Replacement,
		Except:   "only a key that is known to differ",
	}
}

// PlanKey allows for AWS answering with the key's ARN, however it was named.
func PlanKey(_ context.Context, p *resource.Plan, key *resource.String) error {
	stored, wanted := key.In(p.Old), key.In(p.New)
	switch {
	case p.Creating():
		if !strings.HasPrefix(wanted, "arn:") || isAlias(wanted) {
			p.MarkUnknown(key)
		}
	case p.Changes(key) && stored != "" && (isAlias(stored) || isAlias(wanted)):
		p.Keep(key) // only KMS could tell where an alias points
	}
	return nil
}

// KeyToSend is the key of a new object, which PlanKey may have kept out of the plan.
func KeyToSend(d *resource.Data, key *resource.String) *string {
	return resource.OrNil(key.In(d.Config))
}

func isSameKey(a, b string) bool {
	if isAlias(a) || isAlias(b) {
		return strings.TrimSpace(a) == strings.TrimSpace(b)
	}
	return strings.EqualFold(keyID(a), keyID(b))
}

func isAlias(key string) bool { return strings.Contains(key, "alias/") }

func keyID(key string) string { return strings.TrimSpace(key[strings.LastIndex(key, "/")+1:]) }
