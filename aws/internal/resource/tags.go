package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/tags"
)

// The arguments of every type that has Tagging.
var (
	Tags    = &Map{Name: "tags", Doc: "Tags, laid over the provider's `default_tags`.", Changes: Now}
	TagsAll = &Map{Name: "tags_all", Doc: "All tags, `default_tags` included. Read it; do not set it.", Use: Filled, Changes: Now}
)

// ReadOnlyTagsAll is for a type whose tags_all cannot be written in hashicorp/aws.
var ReadOnlyTagsAll = &Map{Name: TagsAll.Name, Doc: "All tags, `default_tags` included.", Use: ReadOnly, Changes: Now}

// ErrTagsBusy is List's answer for an object too busy to show its tags. State then keeps the known ones.
var ErrTagsBusy = errors.New("the tags cannot be read while the object is busy")

// Tagging is how a service reads and writes tags.
type Tagging struct {
	// Doubt, if set, says why AWS may refuse tags that pass Check, or gives "".
	Doubt func(tags.Map) string
	// Expect, if set, runs before Read, and may start on what List will need.
	Expect func(ctx context.Context, d *Data)
	// List runs after Read. It is nil where Read calls StoreTags itself.
	List func(ctx context.Context, d *Data) (tags.Map, error)
	// Write runs after Update, and returns once the object can be changed again.
	Write func(ctx context.Context, d *Data, set tags.Map, remove []string) error
	// Check, if set, applies the service's own limits at plan time.
	Check func(tags.Map) error
}

// TagsToCreate returns the tags to send with a create, default_tags included.
func (d *Data) TagsToCreate() tags.Map {
	if d.untagged {
		return nil
	}
	return d.meta.Tags.Merge(Tags.In(d.New))
}

// TagsToConfirm reports whether this is a refresh of an object that has tags in state.
func (d *Data) TagsToConfirm() bool {
	return d.mode == refreshing && d.Old.Has(TagsAll) && d.Old.Has(storedARN)
}

// HasTags reports whether state holds just these of the tags that are not ignored.
func (d *Data) HasTags(live tags.Map) bool {
	return maps.Equal(d.meta.Tags.Managed(live), TagsAll.In(d.Old))
}

// StoreTags sets tags and tags_all from an object's live tags.
func (d *Data) StoreTags(live tags.Map) {
	managed := d.meta.Tags.Managed(live)
	if d.mode == lookingUp {
		d.Store(Tags.Is(managed))
		return
	}
	d.Store(Tags.Is(d.meta.Tags.Own(live, Tags.In(d.New))), TagsAll.Is(managed))
}

func (t *Tagging) plan(p *Plan) {
	if t == nil {
		return
	}
	// Where the stored value is configured, ignore_changes may have put it there.
	if p.Configured(TagsAll) && p.Changes(TagsAll) {
		p.Warn("What is configured for tags_all has no effect. Set tags, or the provider's default_tags.")
	}
	config := p.meta.Tags
	if config.Unknown || p.Unknown(Tags) {
		p.MarkUnknown(TagsAll)
		return
	}
	merged := config.Merge(Tags.In(p.New))
	all := config.Managed(merged)
	switch {
	case p.Creating() && len(all) > 0 && mayLackTags(regionOf(p.New)):
		p.MarkUnknown(TagsAll)
	case p.Creating() || !maps.Equal(all, TagsAll.In(p.Old)):
		p.Set(TagsAll.Is(all))
	case p.Adopted():
		p.Keep(Tags, TagsAll) // an import cannot tell a tag that repeats a default from the default
	default:
		p.Keep(TagsAll)
	}

	set, _ := config.Diff(Tags.In(p.Old), TagsAll.In(p.Old), Tags.In(p.New))
	if len(set) == 0 {
		return
	}
	err := tags.Check(merged)
	if err == nil && t.Check != nil {
		err = t.Check(set)
	}
	p.About(Tags, TagsAll).Refuse(err != nil, "tags: %v", err)
	if err == nil && t.Doubt != nil {
		doubt := t.Doubt(set)
		p.About(Tags, TagsAll).Warn(doubt != "", "tags: %s", doubt)
	}
}

func (p *Plan) writesTags() bool {
	set, remove := p.meta.Tags.Diff(Tags.In(p.Old), TagsAll.In(p.Old), Tags.In(p.New))
	return p.Changes(Tags, TagsAll) && len(set)+len(remove) > 0
}

func (t *Tagging) read(ctx context.Context, d *Data) error {
	if t == nil || t.List == nil {
		return nil
	}
	live, err := t.List(ctx, d)
	switch {
	case err == nil:
		d.StoreTags(live)
	case errors.Is(err, ErrTagsBusy):
	case mayRefuseTags(d.Client, err):
		tflog.Warn(ctx, "The tags cannot be read, so the known ones are kept", map[string]any{"error": err.Error()})
	default:
		// Not wrapped: a tag call's not-found must never read as deletion.
		return errors.New("reading tags: " + err.Error())
	}
	return nil
}

func (t *Tagging) write(ctx context.Context, d *Data) error {
	if t == nil || !d.Changes(Tags, TagsAll) {
		return nil
	}
	set, remove := d.meta.Tags.Diff(Tags.In(d.Old), TagsAll.In(d.Old), Tags.In(d.New))
	if len(set)+len(remove) > 0 {
		err := t.Write(ctx, d, set, remove)
		if mayRefuseTags(d.Client, err) {
			err = explainTagRefusal(d.Client, err)
		}
		if err != nil {
			return fmt.Errorf("changing tags: %w", err)
		}
	}
	d.Commit(Tags, TagsAll)
	return nil
}

// TagSteps are the calls of a Write, for a service whose replies show the tags. The removal comes
// first, to make room under the limit.
func TagSteps[T any](set tags.Map, remove []string, tagsOf func(T) tags.Map, tag, untag func(context.Context) error) []converge.Step[T] {
	var steps []converge.Step[T]
	if len(remove) > 0 {
		steps = append(steps, converge.Step[T]{
			Name:  "removing tags",
			Send:  func(ctx context.Context, _ T) error { return untag(ctx) },
			Shows: func(live T) bool { return tags.HasNone(tagsOf(live), remove) },
		}.Insist())
	}
	if len(set) > 0 {
		steps = append(steps, converge.Step[T]{
			Name:  "setting tags",
			Send:  func(ctx context.Context, _ T) error { return tag(ctx) },
			Shows: func(live T) bool { return tags.HasAll(tagsOf(live), set) },
		}.Insist())
	}
	return steps
}
