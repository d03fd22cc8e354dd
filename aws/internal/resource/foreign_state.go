package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/find"
)

// State that hashicorp/aws wrote lacks values that our plans and updates go by. A refresh fills them
// in; under -refresh=false, this file does it instead.

func (t *Type) isIncomplete(state Values) bool {
	if t.OwnAttribute != nil {
		return !state.Has(t.OwnAttribute)
	}
	return !state.Has(Region)
}

// complete returns the old state with its gaps filled. Stored values stay, stale or not: Terraform
// has copied them into the configuration for ignore_changes, and the plan would restore them.
func (t *Type) complete(ctx context.Context, meta *Meta, change Change) (Values, error) {
	stored := change.Old
	if change.Creating() || !t.isIncomplete(stored) {
		return stored, nil
	}
	d := t.newData(meta, Change{Old: stored, New: stored, memory: change.memory})
	if err := d.connect(); err != nil {
		return stored, err
	}
	ctx, cancel := context.WithTimeout(meta.listings.Refresh(ctx), t.timeout(stored, schema.TimeoutRead))
	defer cancel()
	if err := t.read(ctx, d); find.IsNotFound(err) {
		return stored, nil
	} else if err != nil {
		return stored, err
	}

	completed := stored.clone()
	for _, s := range t.specs {
		isEmpty := s.ctyType().IsCollectionType() && isZero(stored.get(s)) // a block is never null
		isGap := stored.get(s).IsNull() || isEmpty
		isGivenByAWS := s.Use == Filled || s.Use == ReadOnly
		if isGap && isGivenByAWS {
			completed.byName[s.Name] = d.state.get(s)
		}
	}
	return completed, nil
}
