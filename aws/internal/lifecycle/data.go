package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
)

// Data is the object that an operation works on.
//
// New holds the values in force: the plan in Create and Update and in the Read
// that follows them, the state in a refresh or Delete, and the configuration in
// a data source.
type Data struct {
	*schema.ResourceData
	attr.Change
	// Client is for the object's region.
	Client *conn.Client

	meta      *Meta
	typeName  string
	committed []string
	rewritten []string
	// dataSource marks data that has all tags in tags, and no tags_all.
	dataSource bool
	// untagged marks a create that is tried again without tags.
	untagged bool
}

// Store sets attributes.
func (d *Data) Store(values attr.Values) error { return attr.Set(d.ResourceData, values) }

// Commit notes that the planned values of arguments have taken effect. If the
// update then fails, state gets them, and the old values of all else that Read
// cannot see.
func (d *Data) Commit(keys ...string) { d.committed = append(d.committed, keys...) }

// Rewrite notes arguments that keep their values, but that the update switches off and on again.
// The read that follows it must show them as planned, like those that change.
func (d *Data) Rewrite(keys ...string) { d.rewritten = append(d.rewritten, keys...) }

// CreateNamed creates an object whose id the user chose, and stores the id as soon as the object may exist.
func CreateNamed[T any](ctx context.Context, d *Data, id string, creation converge.Creation[T]) error {
	mayExist, err := creation.Run(ctx)
	if mayExist {
		d.SetId(id)
	}
	if errors.Is(err, converge.ErrTaken) {
		return fmt.Errorf("%q in %s %w. Choose another name, or take it over with:\n\n  terraform import %s.NAME %[1]s@%[2]s",
			id, d.Client.Region, err, d.typeName)
	}
	return err
}
