package resource

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
)

// Rules collects the rules that a configuration breaks.
type Rules struct{ broken []brokenRule }

type brokenRule struct {
	Rule
	message   string
	onlyWarns bool
}

// Rule is a rule about some arguments. It counts only once they are all known, and only in a plan
// that creates the object or changes one of them, so that an existing object never stops planning.
type Rule struct {
	rules *Rules
	about Arguments
	// foreseen are those of them that need not be known.
	foreseen Arguments
}

// About starts a rule. It takes every argument that the rule depends on.
func (r *Rules) About(arguments ...Argument) Rule { return Rule{rules: r, about: arguments} }

// And adds to the arguments of a rule.
func (r Rule) And(arguments ...Argument) Rule {
	r.about = r.about.with(arguments)
	return r
}

// EvenIfUnknown is for arguments of which the rule knows enough before the apply.
func (r Rule) EvenIfUnknown(arguments ...Argument) Rule {
	r.foreseen = r.foreseen.with(arguments)
	return r
}

// awaited returns the arguments that must be known for the rule to count.
func (r Rule) awaited() Arguments {
	return r.about.Where(func(s Spec) bool { return !slices.Contains(r.foreseen.Names(), s.Name) })
}

// Refuse fails the plan if the rule is broken. The message names the arguments and the way out.
func (r Rule) Refuse(broken bool, format string, args ...any) {
	if broken {
		r.rules.broken = append(r.rules.broken, brokenRule{Rule: r, message: fmt.Sprintf(format, args...)})
	}
}

// Warn is Refuse for a rule that ages or is not confirmed.
func (r Rule) Warn(broken bool, format string, args ...any) {
	if broken {
		r.rules.broken = append(r.rules.broken, brokenRule{Rule: r, message: fmt.Sprintf(format, args...), onlyWarns: true})
	}
}

// Join reports several errors together, one to a line. It is nil if they all are.
func Join(errs ...error) error {
	joined := multierror.Append(nil, errs...)
	joined.ErrorFormat = func(errs []error) string {
		lines := make([]string, len(errs))
		for i, err := range errs {
			lines[i] = err.Error()
		}
		return strings.Join(lines, "\n")
	}
	return joined.ErrorOrNil()
}
