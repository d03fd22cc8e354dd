package api

import (
	"context"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/kms"
)

// kmsPatience is how long a plan waits for KMS, which it can do without.
const kmsPatience = 15 * time.Second

// KMSKey declares kms_key_id, which takes an ARN, an id or an alias. It goes with PlanKey.
func KMSKey(doc string) *resource.String {
	return &resource.String{
		Name:     "kms_key_id",
		Doc:      doc,
		Use:      resource.Filled,
		Standard: resource.Trimmed,
		SameText: isSameKey,
		Changes:  resource.Replacement,
		Except:   "an alias or id of the same key changes nothing",
	}
}

// aliasInDoubt holds an alias that a plan has left without effect. It is looked up again until it names the key in use.
var aliasInDoubt = resource.Note[string]{Name: "alias in doubt"}

// PlanKey allows for AWS answering with the key's ARN, however it was named.
func PlanKey(ctx context.Context, p *resource.Plan, key *resource.String) error {
	stored, wanted := key.In(p.Old), key.In(p.New)
	hasAlias := isAlias(stored) || isAlias(wanted)
	switch {
	case p.Creating():
		if !strings.HasPrefix(wanted, "arn:") || isAlias(wanted) {
			p.MarkUnknown(key)
		}
	case !p.Changes(key) || stored == "" || !hasAlias:
	case p.WasConfigured(key) && !p.Edited(key) && aliasInDoubt.In(p.Change) != wanted:
		p.Keep(key) // it named the key at the last apply, wherever it points now
	default:
		return planNewAlias(ctx, p, key)
	}
	return nil
}

// planNewAlias asks KMS, and lets the replacement stand only for an edit that leads to another key.
func planNewAlias(ctx context.Context, p *resource.Plan, key *resource.String) error {
	c, err := p.Client()
	if err != nil {
		return err
	}
	stored, wanted := key.In(p.Old), key.In(p.New)
	same, err := standForSameKey(ctx, c, stored, wanted)
	switch {
	case err != nil:
		p.Warn("%s is left as it is, since KMS did not tell whether %s is the key in use, %s: %v. "+
			"Allow kms:DescribeKey, or give the key's ARN.", key.Name, wanted, stored, err)
	case same:
	case p.WasConfigured(key) && p.Edited(key):
		return nil
	default: // with no earlier value to go by, the alias may only have been pointed elsewhere
		p.Warn("%s is left as it is, though %s is not the key in use, %s. It takes -replace to change the key.", key.Name, wanted, stored)
	}
	if err == nil && same {
		wanted = ""
	}
	aliasInDoubt.SetIfApplied(p, wanted)
	p.Keep(key)
	return nil
}

func standForSameKey(ctx context.Context, c *conn.Client, a, b string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, kmsPatience)
	defer cancel()
	a, err := resolveAlias(ctx, c, a)
	if err != nil {
		return false, err
	}
	b, err = resolveAlias(ctx, c, b)
	return isSameKey(a, b), err
}

func resolveAlias(ctx context.Context, c *conn.Client, key string) (string, error) {
	if !isAlias(key) {
		return key, nil
	}
	described, err := kms.Describe(ctx, c, key)
	return described.ARN, err
}

// CheckKey refuses a replacement whose new object names a key that cannot be used.
func CheckKey(ctx context.Context, s *resource.Succession, key *resource.String) {
	wanted := key.In(s.New)
	if wanted == "" || s.OnlyAdvises() { // few roles that plan may read keys, and KMS may be out of reach
		return
	}
	ctx, cancel := context.WithTimeout(ctx, kmsPatience)
	defer cancel()
	switch described, err := kms.Describe(ctx, s.Client, wanted); {
	case conn.IsCode(err, kms.CodeNotFound):
		s.Refuse(true, "%s %s does not exist in %s. Correct it. If this plan makes it, refer to its ARN.", key.Name, wanted, s.Client.Region)
	case err != nil:
		s.GoOnWithout("the key "+wanted, err)
	default:
		s.Refuse(described.State != "" && described.State != kms.StateEnabled, "%s %s has the state %s.", key.Name, wanted, described.State)
	}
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
