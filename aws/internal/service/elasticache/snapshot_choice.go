package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// withSnapshotChoice adds what the data sources of both kinds of snapshot share.
func withSnapshotChoice(fields map[string]*schema.Schema) map[string]*schema.Schema {
	fields["name"] = attr.Filled(schema.TypeString, "The snapshot's name. Without it, only complete snapshots are considered.")
	fields["most_recent"] = attr.Optional(schema.TypeBool, "Take the newest when several match. Without it, several are an error.")
	fields["snapshot_type"] = attr.Checked(attr.Filled(schema.TypeString, "Only `manual` or only `automated` snapshots."), attr.OneOf("manual", "automated"))
	fields["kms_key_id"] = attr.Computed(schema.TypeString, "The ARN of its KMS key.")
	fields["tags"] = attr.Computed(schema.TypeMap, "Its tags.")
	return fields
}

// snapshotFacts is what the choice of a snapshot goes by.
type snapshotFacts struct {
	// ofSource tells whether it is of the cache that the configuration names.
	ofSource     bool
	kind, status string
	taken        time.Time
}

// chooseSnapshot returns the one snapshot that a data source asks for, and sets the id.
func chooseSnapshot[T any](ctx context.Context, d *lifecycle.Data, kind *find.Kind[T], facts func(T) snapshotFacts) (chosen T, err error) {
	name, wantedKind := d.Config.Folded("name"), d.Config.Folded("snapshot_type")
	var matches []T
	if name != "" {
		chosen, err = kind.Get(ctx, d.Client, name)
		matches = []T{chosen}
	} else {
		matches, err = kind.All(ctx, d.Client)
	}
	if err != nil {
		return chosen, err
	}
	matches = slices.DeleteFunc(matches, func(snapshot T) bool {
		f := facts(snapshot)
		unusable := slices.Contains([]string{statusCreating, statusDeleting, statusCreateFailed, "failed"}, f.status)
		return !f.ofSource || wantedKind != "" && !strings.EqualFold(f.kind, wantedKind) || name == "" && unusable
	})
	switch {
	case len(matches) == 0:
		return chosen, fmt.Errorf("no %s in %s matches the arguments", kind.Noun, d.Client.Region)
	case len(matches) > 1 && !d.Config.Bool("most_recent"):
		return chosen, fmt.Errorf("%d %ss match; set most_recent = true, or give a name", len(matches), kind.Noun)
	}
	chosen = slices.MaxFunc(matches, func(a, b T) int {
		return cmp.Or(facts(a).taken.Compare(facts(b).taken), cmp.Compare(aws.StringValue(kind.ID(a)), aws.StringValue(kind.ID(b))))
	})
	d.SetId(aws.StringValue(kind.ID(chosen)))
	return chosen, nil
}

// storeChosenSnapshot leaves the arguments that were given as they were spelled.
func storeChosenSnapshot(d *lifecycle.Data, values attr.Values) error {
	maps.DeleteFunc(values, func(key string, _ any) bool { return d.Config.Has(key) })
	return d.Store(values)
}
