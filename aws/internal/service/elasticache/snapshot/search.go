package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

var (
	nameToFind = filter(name, "The snapshot's name. Without it, only complete snapshots are considered.")
	typeToFind = &resource.String{
		Name:  snapshotType.Name,
		Doc:   "Only `manual` or only `automated` snapshots.",
		Use:   resource.Filled,
		OneOf: []string{"manual", "automated"},
	}
	mostRecent = &resource.Bool{Name: "most_recent", Doc: "Take the newest when several match. Without it, several are an error."}

	// searchArguments are in the data sources of both kinds.
	searchArguments = resource.Arguments{
		nameToFind, typeToFind, mostRecent,
		&resource.String{Name: "kms_key_id", Doc: "The ARN of its KMS key.", Use: resource.ReadOnly},
		&resource.Map{Name: resource.Tags.Name, Doc: "Its tags.", Use: resource.ReadOnly},
	}
)

// filter gives the form that a resource's argument has in its data source.
func filter(argument *resource.String, doc string) *resource.String {
	return &resource.String{Name: argument.Name, Doc: doc, Use: resource.Filled, Standard: resource.AnyCase}
}

// admits reports whether a filter is left out, or has this value.
func admits(config resource.Values, filter *resource.String, value *string) bool {
	return !config.Has(filter) || filter.In(config) == resource.AnyCase(aws.StringValue(value))
}

// search finds the one snapshot that a data source asks for.
type search[T any] struct {
	kind *find.Kind[T]
	// fits applies the filters other than the name.
	fits    func(T) bool
	takenAt func(T) *time.Time
	store   func(*resource.Data, T)
}

func (s search[T]) run(ctx context.Context, d *resource.Data) error {
	matches, err := s.candidates(ctx, d)
	if err != nil {
		return err
	}
	matches = slices.DeleteFunc(matches, func(snapshot T) bool { return !s.fits(snapshot) })
	switch {
	case len(matches) == 0:
		return fmt.Errorf("no %s in %s matches the arguments", s.kind.Noun, d.Client.Region)
	case len(matches) > 1 && !mostRecent.In(d.Config):
		return fmt.Errorf("%d %ss match; set most_recent = true, or give a name", len(matches), s.kind.Noun)
	}
	newest := slices.MaxFunc(matches, s.compareAge)
	d.SetID(aws.StringValue(s.kind.ID(newest)))
	s.store(d, newest)
	return nil
}

// candidates returns the named snapshot, or else all that are complete.
func (s search[T]) candidates(ctx context.Context, d *resource.Data) ([]T, error) {
	if d.Configured(nameToFind) {
		named, err := s.kind.Get(ctx, d.Client, nameToFind.In(d.Config))
		return []T{named}, err
	}
	unusable := []string{api.StatusCreating, api.StatusDeleting, api.StatusCreateFailed, "failed"}
	all, err := s.kind.All(ctx, d.Client)
	return slices.DeleteFunc(all, func(snapshot T) bool { return slices.Contains(unusable, s.kind.Status(snapshot)) }), err
}

// compareAge puts the older first. Names settle a tie.
func (s search[T]) compareAge(a, b T) int {
	return cmp.Or(
		aws.TimeValue(s.takenAt(a)).Compare(aws.TimeValue(s.takenAt(b))),
		cmp.Compare(aws.StringValue(s.kind.ID(a)), aws.StringValue(s.kind.ID(b))),
	)
}
