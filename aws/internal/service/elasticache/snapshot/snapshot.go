// Package snapshot holds the manual backups of node-based caches and of serverless ones. This file
// and search.go hold what the two kinds share.
package snapshot

import (
	"context"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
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

// keyOfSnapshot never replaces one: the key often comes from the source, and a new snapshot would hold other data.
func keyOfSnapshot(doc string) *resource.String {
	key := api.KMSKey(doc + " The snapshot stays as it is if this changes.")
	key.Changes, key.Except = resource.Never, ""
	return key
}

// plan leaves a snapshot as it is, whatever becomes of its source.
func plan(ctx context.Context, p *resource.Plan, key *resource.String, sources ...*resource.String) error {
	for _, source := range sources {
		isUnnamedByAWS := !p.Creating() && !p.Old.Has(source)
		if isUnnamedByAWS && !p.Edited(source) {
			p.Keep(source)
		}
	}
	if err := api.PlanKey(ctx, p, key); err != nil {
		return err
	}
	api.PlanStatus(p)
	return nil
}

// followsItsSource reports a replacement in which the name changes with the source, as when one is made of the other.
func followsItsSource(s *resource.Succession, sources []*resource.String) bool {
	mayDiffer := func(source *resource.String) bool {
		mayBeAnother := s.Differs(source) || !s.New.Known(source)
		return s.Old.Has(source) && mayBeAnother
	}
	return s != nil && !s.KeepsID() && slices.ContainsFunc(sources, mayDiffer)
}

const isKept = "The snapshot %q is of another source than the new one, so it is not deleted. It leaves state, and stays until you delete it."

func checkSuccessor(key *resource.String, sources ...*resource.String) func(context.Context, *resource.Succession) {
	return func(ctx context.Context, s *resource.Succession) {
		api.CheckKey(ctx, s, key)
		if followsItsSource(s, sources) {
			s.Tell(isKept, resource.ID.In(s.Old))
		}
	}
}

// deleting gives the Delete of a kind.
func deleting[T any](kind *find.Kind[T], send func(context.Context, *conn.Client, string) error, sources ...*resource.String) resource.Func {
	return func(ctx context.Context, d *resource.Data) error {
		if followsItsSource(d.Succession, sources) {
			d.Warn(isKept, d.ID())
			return resource.ErrKept
		}
		return api.Deletion(d.Client, kind, d.ID(), func(ctx context.Context) error { return send(ctx, d.Client, d.ID()) }).Run(ctx)
	}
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
