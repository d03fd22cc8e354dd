// Package elasticache holds the ElastiCache resources and data sources.
package elasticache

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

const maxNameLength = 255

var nameCharacters = regexp.MustCompile(`^[a-z0-9-]+$`)

// plainName checks a name of letters, digits and hyphens.
func plainName(maxLength int) func(string) error {
	return func(text string) error {
		switch name := attr.Fold(text); {
		case name == "" || len(name) > maxLength:
			return fmt.Errorf("must have 1 to %d characters, not %d", maxLength, len(name))
		case !nameCharacters.MatchString(name):
			return fmt.Errorf("%q may hold only letters, digits and hyphens", text)
		}
		return nil
	}
}

// standardName checks the rule that most ElastiCache ids follow.
func standardName(maxLength int) func(string) error {
	return func(text string) error {
		if err := plainName(maxLength)(text); err != nil {
			return err
		}
		switch name := attr.Fold(text); {
		case name[0] < 'a':
			return fmt.Errorf("%q must start with a letter", text)
		case strings.Contains(name, "--") || strings.HasSuffix(name, "-"):
			return fmt.Errorf("%q may not have two hyphens in a row, or one at its end", text)
		}
		return nil
	}
}

// idArgument is the argument that names an object, which AWS stores in lower case.
func idArgument(description string, check func(string) error) *schema.Schema {
	s := attr.AnyCase(attr.Checked(attr.Required(schema.TypeString, description), check))
	s.ForceNew = true
	return s
}

// withNames adds name and name_prefix to a schema.
func withNames(noun string, check func(string) error, fields map[string]*schema.Schema) map[string]*schema.Schema {
	fields["name"] = attr.AnyCase(attr.Checked(attr.Filled(schema.TypeString,
		"The "+noun+"'s name, stored in lower case. Generated when left out."), check))
	fields["name_prefix"] = attr.AnyCase(attr.Checked(attr.Optional(schema.TypeString,
		"The start of a generated name, for use with `create_before_destroy`. Used only when `name` is left out."),
		func(prefix string) error {
			return check(attr.Fold(prefix) + strings.Repeat("0", id.UniqueIDSuffixLength))
		}))
	fields["name"].ForceNew = true
	return fields
}

// planName goes with withNames. A prefix replaces only an object that it does not fit.
func planName(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	prefix := change.New.Folded("name_prefix")
	switch name := change.Config.Folded("name"); {
	case change.Config.Has("name"):
		if change.Touches("name", "name_prefix") && !strings.HasPrefix(name, prefix) {
			return fmt.Errorf("name %q does not start with name_prefix %q; set only one of them", name, prefix)
		}
	case change.Creating() || !change.Changes("name_prefix"):
	case !change.New.Known("name_prefix") || !strings.HasPrefix(change.Old.Folded("name"), prefix):
		protocol.Replace(ctx, "name_prefix", "gives a new name")
	}
	return nil
}

// chosenName returns the name of a new object that has withNames.
func chosenName(d *lifecycle.Data) string {
	if name := d.New.Folded("name"); name != "" {
		return name
	}
	if prefix := d.New.Folded("name_prefix"); prefix != "" {
		return id.PrefixedUniqueId(prefix)
	}
	return id.UniqueId()
}

// importLowerCase is the importer of a type whose id AWS stores in lower case.
func importLowerCase(_ context.Context, d *lifecycle.Data) error {
	name := attr.Fold(d.Id())
	if strings.HasPrefix(name, "arn:") {
		return fmt.Errorf("give the id, which is the ARN's last part: %s", name[strings.LastIndex(name, ":")+1:])
	}
	d.SetId(name)
	return nil
}
