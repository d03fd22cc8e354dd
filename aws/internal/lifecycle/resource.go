// Package lifecycle turns a resource's own logic into a schema.Resource. It adds
// what every type needs, once: region, tags, timeouts, identity, not-found, the
// account guard, diagnostics, and honest state after a failure.
package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/tags"
)

// Meta is a configured provider.
type Meta struct {
	Session *conn.Session
	Tags    tags.Config

	listings find.Pool
}

// Func is one operation. Its context ends with the operation's timeout.
type Func func(ctx context.Context, d *Data) error

// Resource is a resource type.
type Resource struct {
	protocol.Traits
	// SDK holds the description, schema, version, upgraders, default timeouts and
	// CustomizeDiff. The id, region, tags and tags_all attributes are added.
	SDK *schema.Resource

	// Create must call SetId as soon as the object may exist. Read follows it,
	// and follows Update, whether they succeed or fail.
	Create Func
	// Read returns find.ErrNotFound for an object that is gone. It never waits.
	Read Func
	// Update runs when more than tags or timeouts changed. It may be nil.
	Update Func
	// Delete may return find.ErrNotFound or ErrKept.
	Delete Func
	// Import, if set, checks the id and fills in what Read needs or cannot know.
	Import Func

	// Identity names the identity attributes that, joined by commas, make the id.
	Identity []string
	// Lags marks a service whose reads are known to trail its writes, at times by
	// minutes. A delete then ends only when Read no longer finds the object.
	Lags bool
	// Irreversible keeps a failed read from failing a create. Terraform would
	// taint the object, and so create a second one.
	Irreversible bool
	// Tags is nil for a type without tags.
	Tags *Tagging
	// LastEvent, if set, returns the service's latest word on the object, which
	// is added to a failure.
	LastEvent func(ctx context.Context, d *Data) string
}

// Build completes r.SDK and returns it. The type's name is for messages.
func (r *Resource) Build(typeName string) *schema.Resource {
	sdk := r.SDK
	if sdk.Schema["id"] == nil {
		// Left to the SDK it is optional, and ends up in generated configuration.
		sdk.Schema["id"] = attr.Computed(schema.TypeString, "The "+r.Noun+"'s id.")
	}
	sdk.Schema[regionKey] = regionSchema()
	plan := []schema.CustomizeDiffFunc{planRegion}
	if r.Tags != nil {
		sdk.Schema[tagsKey] = attr.Optional(schema.TypeMap, "Tags, laid over the provider's `default_tags`.")
		if sdk.Schema[tagsAllKey] == nil {
			sdk.Schema[tagsAllKey] = attr.Filled(schema.TypeMap, "All tags, `default_tags` included. Read it; do not set it.")
		}
		plan = append(plan, r.Tags.plan)
	}
	if sdk.CustomizeDiff != nil {
		plan = append(plan, sdk.CustomizeDiff)
	}
	sdk.CustomizeDiff = customdiff.Sequence(plan...)
	sdk.ValidateRawResourceConfigFuncs = append(sdk.ValidateRawResourceConfigFuncs, validateTimeouts)

	ops := operations{Resource: r, typeName: typeName}
	sdk.CreateWithoutTimeout = ops.create
	sdk.ReadWithoutTimeout = ops.refresh
	sdk.UpdateWithoutTimeout = ops.update
	sdk.DeleteWithoutTimeout = ops.delete
	sdk.Importer = &schema.ResourceImporter{StateContext: ops.importState}
	if len(r.Identity) > 0 {
		sdk.Identity = identitySchema(r.Identity)
		// account_id appears once skip_requesting_account_id is dropped.
		sdk.ResourceBehavior.MutableIdentity = true
	}
	return sdk
}
