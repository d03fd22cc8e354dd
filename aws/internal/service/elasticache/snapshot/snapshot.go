// Package snapshot holds the manual backups of node-based caches and of serverless ones. This file
// and search.go hold what the two kinds share.
package snapshot

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

var name = &resource.String{
	Name:     "name",
	Doc:      "The snapshot's name, stored in lower case.",
	Use:      resource.Required,
	Check:    api.StandardName(api.MaxNameLength),
	Standard: resource.AnyCase,
	Changes:  resource.Replacement,
}

var (
	snapshotARN  = resource.ARN("The snapshot's ARN.")
	createTime   = &resource.String{Name: "create_time", Doc: "When it was taken, in RFC 3339 form.", Use: resource.ReadOnly}
	sourceEngine = &resource.String{Name: "engine", Doc: "The source's engine.", Use: resource.ReadOnly}
	snapshotType = &resource.String{Name: "snapshot_type", Doc: "`manual` or `automated`.", Use: resource.ReadOnly}
)

func sdkResource(description string) *schema.Resource {
	limit := schema.DefaultTimeout(time.Hour)
	return &schema.Resource{
		Description: description,
		Timeouts:    &schema.ResourceTimeout{Create: limit, Update: limit, Delete: limit},
		Importer:    resource.Importer(api.ImportLowerCase),
	}
}

// plan replaces a snapshot only for a source that is known to be another. No source has Refers: a
// snapshot outlives its source, also when that is replaced.
func plan(ctx context.Context, p *resource.Plan, key *resource.String, sources ...*resource.String) error {
	for _, source := range sources {
		if p.Creating() || p.Old.Has(source) {
			continue
		}
		if p.Edited(source) {
			p.Warn("AWS names no %s for this snapshot, so it stays as it is. It takes -replace to save the one configured.", source.Name)
		}
		p.Keep(source)
	}
	if err := api.PlanKey(ctx, p, key); err != nil {
		return err
	}
	api.PlanStatus(p)
	return nil
}

// take creates a snapshot once its source is free, and waits until it is complete.
func take[T any](ctx context.Context, d *resource.Data, kind *find.Kind[T], creation converge.Creation[T]) error {
	if err := api.CreateNamed(ctx, d, kind, name.In(d.New), creation); err != nil {
		return err
	}
	return api.Settling(kind)(ctx, d)
}

// reading gives the Read of a kind.
func reading[T any](kind *find.Kind[T], store func(*resource.Data, T)) resource.Func {
	return func(ctx context.Context, d *resource.Data) error {
		snapshot, err := kind.Get(ctx, d.Client, d.ID())
		if err != nil {
			return err
		}
		store(d, snapshot)
		return nil
	}
}
