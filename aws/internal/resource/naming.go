package resource

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
)

// Naming is the pair of arguments name and name_prefix.
type Naming struct{ Name, Prefix *String }

// DeclareNaming adds the pair to a type. The name gives its Doc, Check and Standard, which are those
// of a whole name. The prefix is Filled where hashicorp/aws reads it back from the name, else Optional.
func DeclareNaming(name String, prefixUse Use, arguments *Arguments) Naming {
	name.Name, name.Use, name.Changes = "name", Filled, Replacement
	prefix := String{
		Name:     "name_prefix",
		Doc:      "The start of a generated name, for use with `create_before_destroy`. 26 characters are added. Used only when `name` is left out.",
		Use:      prefixUse,
		Standard: name.Standard,
		Changes:  StateOnly,
		Except:   "a prefix that the present name lacks takes a replacement",
	}
	prefix.Check = func(text string) error {
		return name.Check(prefix.Spec().standardText(text) + strings.Repeat("0", id.UniqueIDSuffixLength))
	}
	return Naming{Declare(&name, arguments), Declare(&prefix, arguments)}
}

// Plan replaces only an object that the prefix does not fit. Generated configuration holds both
// arguments, so they cannot simply conflict.
func (n Naming) Plan(p *Plan) {
	prefix := n.Prefix.In(p.Config)
	switch {
	case p.Configured(n.Name):
		name := n.Name.In(p.Config)
		p.About(n.Name, n.Prefix).Refuse(p.Config.Known(n.Name) && !strings.HasPrefix(name, prefix),
			"name %q does not start with name_prefix %q; set only one of them", name, prefix)
	case p.Creating() || !p.Changes(n.Prefix):
	case p.Unknown(n.Prefix):
		p.Fix(n.Prefix)
	case !strings.HasPrefix(n.Name.In(p.Old), prefix):
		p.Replace(n.Prefix, "gives a new name")
	}
}

// Choose returns the name for a new object.
func (n Naming) Choose(d *Data) string {
	if name := n.Name.In(d.New); name != "" {
		return name
	}
	return id.PrefixedUniqueId(cmp.Or(n.Prefix.In(d.New), id.UniqueIdPrefix))
}

// generatedSuffix is what id.PrefixedUniqueId appends: a time stamp and a counter.
var generatedSuffix = regexp.MustCompile(`\d{18}[0-9a-f]{8}$`)

// Store puts the name in state, and a Filled prefix that the name does not contradict.
func (n Naming) Store(d *Data, name string) {
	d.Store(n.Name.Is(name))
	stillFits := d.New.Known(n.Prefix) && d.New.Has(n.Prefix) && strings.HasPrefix(name, n.Prefix.In(d.New))
	if n.Prefix.Use != Filled || stillFits {
		return
	}
	d.Store(n.Prefix.Is(PrefixOf(name)))
}

// PrefixOf returns the prefix from which a name was generated, or "".
func PrefixOf(name string) string {
	if !generatedSuffix.MatchString(name) {
		return ""
	}
	return generatedSuffix.ReplaceAllString(name, "")
}
