package acl

import (
	"cmp"
	"slices"
	"strings"
)

// canonicalCommands orders rules such as +get, -@admin and +config|get. For each
// command the last rule that covers it decides.
//
// Order matters only between rules of opposite sign that may overlap. So each
// rule goes in the layer above the highest earlier rule that it contradicts, and
// within a layer the order is free. Layer 0 is +@all or -@all, and a rule that
// lands there only repeats it.
func canonicalCommands(rules []string) []string {
	base, deciding := decidingRules(rules)
	layers := make(map[string]int, len(deciding))
	grants, denials := newHeight(), newHeight()
	for _, rule := range deciding {
		sign, target := rule[0], rule[1:]
		own, opposite := grants, denials
		if sign == '-' {
			own, opposite = denials, grants
		}
		below := opposite.under(target)
		if repeatsBase := below == 0 && sign == base[0]; !repeatsBase {
			layers[rule] = below + 1
			own.raise(target, below+1)
		}
	}
	deciding = slices.DeleteFunc(deciding, func(rule string) bool { return layers[rule] == 0 })
	slices.SortFunc(deciding, func(a, b string) int {
		return cmp.Or(cmp.Compare(layers[a], layers[b]), cmp.Compare(a, b))
	})
	return append([]string{base}, deciding...)
}

// decidingRules drops each rule that a later one overrides whole.
func decidingRules(rules []string) (base string, deciding []string) {
	base = "-@all"
	overridden := map[string]bool{}
	for _, rule := range slices.Backward(rules) {
		target := rule[1:]
		if target == "@all" {
			base = rule
			break
		}
		if !overridden[target] && !overridden[commandOf(target)] {
			deciding = append(deciding, rule)
		}
		overridden[target] = true
	}
	slices.Reverse(deciding)
	return base, deciding
}

// commandOf gives config for config|get.
func commandOf(target string) string {
	command, _, _ := strings.Cut(target, "|")
	return command
}

// height holds the highest layers that the rules of one sign have reached.
type height struct {
	overall, categories int
	commands            map[string]int
}

func newHeight() *height { return &height{commands: map[string]int{}} }

// under returns the highest layer with a rule that may overlap the target.
func (h *height) under(target string) int {
	if strings.HasPrefix(target, "@") {
		return h.overall
	}
	return max(h.categories, h.commands[target], h.commands[commandOf(target)])
}

func (h *height) raise(target string, layer int) {
	h.overall = max(h.overall, layer)
	if strings.HasPrefix(target, "@") {
		h.categories = max(h.categories, layer)
	} else {
		h.commands[target] = layer
	}
}
