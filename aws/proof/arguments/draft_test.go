package arguments

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// draft is a sample with some edits. Each method returns a new one.
type draft struct {
	*sample
	on []string
	// expressions take the place of those in the file. "" removes an argument or a block.
	expressions map[*node]string
	// hidden holds the form in which an expression is unknown.
	hidden map[*node]string
	// added are further arguments of the tested resource, and beside further resources.
	added, beside []*node
	// forCLI gives each resource a region, and spells unknown() with what a real CLI has.
	forCLI bool
}

// The ways to be unknown, as formats for an expression. What stands between « and » is unknown in the plan.
const (
	wholly      = "«%s»"
	lastElement = "[for i, element in %[1]s : i == length(%[1]s) - 1 ? «element» : element]"
	oneEntry    = "{ for key, entry in %[1]s : key => key == keys(%[1]s)[0] ? «entry» : entry }"
)

var (
	inProcess = strings.NewReplacer("«", "unknown(", "»", ")")
	onCLI     = strings.NewReplacer("«", "[", "»", "][terraform_data.step.output]")
)

func (s *sample) draft() draft { return draft{sample: s} }

func (d draft) switched(names ...string) draft {
	d.on = slices.Concat(d.on, names)
	return d
}

func with(entries map[*node]string, text string, nodes ...*node) map[*node]string {
	copied := map[*node]string{}
	maps.Copy(copied, entries)
	for _, n := range nodes {
		copied[n] = text
	}
	return copied
}

func (d draft) hiding(form string, nodes ...*node) draft {
	d.hidden = with(d.hidden, form, nodes...)
	return d
}

func (d draft) writing(n *node, expression string) draft {
	d.expressions = with(d.expressions, expression, n)
	return d
}

// without removes an argument, or all the blocks of one name.
func (d draft) without(path string) draft {
	d.expressions = with(d.expressions, "", slices.DeleteFunc(d.tested.all(), func(n *node) bool { return n.path != path })...)
	return d
}

// adding puts arguments or blocks in the tested resource, in place of any of that name.
func (d draft) adding(nodes ...*node) draft {
	for _, n := range nodes {
		d = d.without(n.path)
	}
	d.added = slices.Concat(d.added, nodes)
	return d
}

func (d draft) setting(name, expression string) draft {
	return d.adding(&node{path: name, header: name, expression: expression})
}

// retagged makes an edit that any plan shows, where the type has tags.
func (d draft) retagged() draft {
	if d.resourceType().Tags == nil {
		return d
	}
	return d.setting(resource.Tags.Name, `{ Edited = "yes" }`)
}

// String gives HCL.
func (d draft) String() string {
	var text strings.Builder
	for _, r := range slices.Concat(d.resources, d.beside) {
		d.write(&text, r)
	}
	if d.forCLI {
		return onCLI.Replace(text.String())
	}
	return inProcess.Replace(text.String())
}

func (d draft) write(text *strings.Builder, n *node) {
	expression, isRewritten := d.expressions[n]
	form, isHidden := d.hidden[n]
	switch {
	case isRewritten && expression == "":
	case n.isBlock() && isHidden:
		fmt.Fprintf(text, "dynamic %q {\nfor_each = «[1]»\n", n.header)
		d.writeBlock(text, "content", n)
		text.WriteString("}\n")
	case n.isBlock():
		d.writeBlock(text, n.header, n)
	default:
		if !isRewritten {
			expression = d.resolve(n)
		}
		if isHidden {
			expression = fmt.Sprintf(form, "("+expression+")")
		}
		fmt.Fprintf(text, "%s = %s\n", n.header, expression)
	}
}

func (d draft) writeBlock(text *strings.Builder, header string, n *node) {
	children := n.children
	if n == d.tested {
		children = slices.Concat(children, d.added)
	}
	text.WriteString(header + " {\n")
	if d.forCLI && slices.Contains(d.resources, n) && n.child(resource.Region.Name) == nil {
		fmt.Fprintf(text, "region = %q\n", acctest.Region)
	}
	for _, child := range children {
		d.write(text, child)
	}
	text.WriteString("}\n")
}

// resolve puts true or false for each switch.
func (d draft) resolve(n *node) string {
	return switchName.ReplaceAllStringFunc(n.expression, func(variable string) string {
		name := strings.TrimPrefix(variable, "var.")
		if name == ownSwitch {
			name = n.path
		}
		return strconv.FormatBool(slices.Contains(d.on, name))
	})
}

// supportOnly leaves only the resources that come before the tested one.
func (d draft) supportOnly() draft {
	d.expressions = with(d.expressions, "", d.resources[slices.Index(d.resources, d.tested):]...)
	return d
}
