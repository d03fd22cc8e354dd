package lifecycle

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

// cleanUpTime bounds the reads that follow a failure, a time-out or Ctrl-C.
const cleanUpTime = 20 * time.Second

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
	// dataSource marks data that has all tags in tags, and no tags_all.
	dataSource bool
}

// Store sets attributes.
func (d *Data) Store(values attr.Values) error { return attr.Set(d.ResourceData, values) }

// Commit notes that the planned values of arguments have taken effect. If the
// update then fails, state gets them, and the old values of all else that Read
// cannot see.
func (d *Data) Commit(keys ...string) { d.committed = append(d.committed, keys...) }

// CreateNamed creates an object whose id the user chose, and stores the id.
// AWS has no idempotency token for these, so it looks first: an object that was
// there is never taken over, and one that appears after a lost reply is ours.
// The exists function is that of a find.Kind.
func (d *Data) CreateNamed(ctx context.Context, id string, exists func(context.Context, *conn.Client, string) error, create func(context.Context) error) error {
	switch err := exists(ctx, d.Client, id); {
	case err == nil:
		return fmt.Errorf("%q already exists in %s. Choose another name, or take it over with:\n\n  terraform import %s.NAME %s@%s",
			id, d.Client.Region, d.typeName, id, d.Client.Region)
	case !find.IsNotFound(err):
		return err
	}
	watched, outcome := conn.Watch(ctx)
	err := create(watched)
	if err != nil && !outcome.Uncertain() {
		return err
	}
	d.SetId(id)
	if err == nil {
		return nil
	}
	probe, cancel := Detach(ctx)
	defer cancel()
	switch found := exists(probe, d.Client, id); {
	case found == nil:
		return nil
	case find.IsNotFound(found):
		d.SetId("")
	}
	return err // still in doubt, the id stays: a refresh settles it
}

// Detach gives a short-lived context that outlives a time-out or Ctrl-C, to
// find out what took effect.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanUpTime)
}
