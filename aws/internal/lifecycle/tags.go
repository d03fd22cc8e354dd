package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/tags"
)

const (
	tagsKey    = "tags"
	tagsAllKey = "tags_all"
)

// ErrTagsBusy is List's answer for an object too busy to show its tags. State
// then keeps the known ones.
var ErrTagsBusy = errors.New("the tags cannot be read while the object is busy")

// Tagging is how a service reads and writes tags.
type Tagging struct {
	// List runs after Read. It is nil where Read calls StoreTags itself.
	List func(ctx context.Context, d *Data) (tags.Map, error)
	// Write runs before Update, and returns once the object can be changed again.
	Write func(ctx context.Context, d *Data, set tags.Map, remove []string) error
	// Check, if set, applies the service's own limits at plan time.
	Check func(tags.Map) error
}

// TagsToCreate returns the tags to send with a create, default_tags included.
func (d *Data) TagsToCreate() tags.Map {
	if d.untagged {
		return nil
	}
	return d.meta.Tags.Merge(d.New.Map(tagsKey))
}

// StoreTags sets tags and tags_all from an object's live tags.
func (d *Data) StoreTags(live tags.Map) error {
	managed := d.meta.Tags.Managed(live)
	if d.dataSource {
		return d.Set(tagsKey, managed)
	}
	return d.Store(attr.Values{tagsKey: d.meta.Tags.Own(live, d.New.Map(tagsKey)), tagsAllKey: managed})
}

func (t *Tagging) plan(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change, config := attr.ChangeOf(d), meta.(*Meta).Tags
	if config.Unknown || !change.New.Known(tagsKey) {
		protocol.Pin(ctx, tagsAllKey, cty.UnknownVal(cty.Map(cty.String)))
		return nil
	}
	merged := config.Merge(change.New.Map(tagsKey))
	all := config.Managed(merged)
	region := cmp.Or(change.Config.Folded(regionKey), meta.(*Meta).Session.Region())
	if change.Creating() && len(all) > 0 && isIsolated(region) {
		protocol.Pin(ctx, tagsAllKey, cty.UnknownVal(cty.Map(cty.String)))
	} else if change.Creating() || !maps.Equal(all, change.Old.Map(tagsAllKey)) {
		protocol.Pin(ctx, tagsAllKey, attr.MapValue(all))
	} else {
		protocol.Pin(ctx, tagsAllKey, change.Old.Value(tagsAllKey))
		if protocol.Adopted(ctx) {
			// An import cannot tell a tag that repeats a default from the default.
			protocol.Pin(ctx, tagsKey, change.Old.Value(tagsKey))
			return nil
		}
	}
	set, _ := config.Diff(change.Old.Map(tagsKey), change.Old.Map(tagsAllKey), change.New.Map(tagsKey))
	if len(set) == 0 {
		return nil
	}
	err := tags.Check(merged)
	if err == nil && t.Check != nil {
		err = t.Check(set)
	}
	if err != nil {
		return fmt.Errorf("tags: %w", err)
	}
	return nil
}

func (t *Tagging) read(ctx context.Context, d *Data) error {
	if t == nil || t.List == nil {
		return nil
	}
	live, err := t.List(ctx, d)
	if errors.Is(err, ErrTagsBusy) {
		return nil
	}
	if mayRefuseTags(d.Client, err) {
		tflog.Warn(ctx, "The tags cannot be read, so the known ones are kept", map[string]any{"error": err.Error()})
		return nil
	}
	if err != nil {
		// Not wrapped: a tag call's not-found must never read as deletion.
		return errors.New("reading tags: " + err.Error())
	}
	return d.StoreTags(live)
}

func (t *Tagging) write(ctx context.Context, d *Data) error {
	if t == nil || !d.Changes(tagsKey, tagsAllKey) {
		return nil
	}
	set, remove := d.meta.Tags.Diff(d.Old.Map(tagsKey), d.Old.Map(tagsAllKey), d.New.Map(tagsKey))
	if len(set)+len(remove) > 0 {
		err := t.Write(ctx, d, set, remove)
		if mayRefuseTags(d.Client, err) {
			err = explainTagRefusal(d.Client, err)
		}
		if err != nil {
			return fmt.Errorf("changing tags: %w", err)
		}
	}
	d.Commit(tagsKey, tagsAllKey)
	return nil
}
