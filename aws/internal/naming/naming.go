// Package naming gives a resource the name and name_prefix pair of arguments.
package naming

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// suffix is what id.PrefixedUniqueId appends: a time stamp and a counter.
var suffix = regexp.MustCompile(`\d{18}[0-9a-f]{8}$`)

// AddTo adds both arguments to a schema. The check is that of a whole name.
func AddTo(fields map[string]*schema.Schema, check func(string) error) map[string]*schema.Schema {
	name := attr.Checked(attr.Filled(schema.TypeString, "The name. Without it or `name_prefix`, a unique one is made up."), check)
	name.ForceNew = true
	prefix := attr.Checked(attr.Filled(schema.TypeString, "The start of a unique name, to which 26 characters are added."), func(prefix string) error {
		return check(prefix + strings.Repeat("0", id.UniqueIDSuffixLength))
	})
	prefix.ForceNew = true
	fields["name"], fields["name_prefix"] = name, prefix
	return fields
}

// Plan refuses a name beside a prefix that it was not made from. Generated
// configuration holds both, so they cannot simply conflict.
func Plan(_ context.Context, d *schema.ResourceDiff, _ any) error {
	config := attr.ChangeOf(d).Config
	if name, prefix := config.String("name"), config.String("name_prefix"); name != "" && prefix != "" && Prefix(name) != prefix {
		return errors.New("set name or name_prefix, not both")
	}
	return nil
}

// Choose returns the name for a new object.
func Choose(planned attr.Object) string {
	return cmp.Or(planned.String("name"), id.PrefixedUniqueId(cmp.Or(planned.String("name_prefix"), id.UniqueIdPrefix)))
}

// Prefix returns the name_prefix of a name that Choose made up, or "".
func Prefix(name string) string {
	if at := suffix.FindStringIndex(name); at != nil {
		return name[:at[0]]
	}
	return ""
}
