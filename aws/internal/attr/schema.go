package attr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Fold gives the spelling in which AWS stores names and keywords.
func Fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Spelled marks a top-level string that has several spellings. A change of
// spelling plans nothing, and state keeps the spelling that it has.
func Spelled(s *schema.Schema, same func(a, b string) bool) *schema.Schema {
	s.DiffSuppressOnRefresh = true
	s.DiffSuppressFunc = func(key, a, b string, d *schema.ResourceData) bool {
		unknown := !Of(d.GetRawConfig()).Known(key)
		return !unknown && a != "" && b != "" && same(a, b)
	}
	return s
}

// AnyCase is Spelled for letter case and surrounding space.
func AnyCase(s *schema.Schema) *schema.Schema {
	return Spelled(s, func(a, b string) bool { return Fold(a) == Fold(b) })
}

// Check makes a validator from a function that says what is wrong with a
// string. The message is prefixed with the argument's name.
func Check(problem func(string) error) schema.SchemaValidateFunc { //nolint:staticcheck // the newer form is not given the argument's name
	return func(value any, key string) ([]string, []error) {
		text, _ := value.(string)
		if err := problem(text); err != nil {
			return nil, []error{fmt.Errorf("%s: %w", key, err)}
		}
		return nil, nil
	}
}

// CheckIfSet is Check for an optional argument, where "" means unset.
func CheckIfSet(problem func(string) error) schema.SchemaValidateFunc { //nolint:staticcheck // as Check
	return Check(func(text string) error {
		if text == "" {
			return nil
		}
		return problem(text)
	})
}

// OneOf is a check that accepts the choices in any letter case.
func OneOf(choices ...string) func(string) error {
	return func(text string) error {
		if slices.ContainsFunc(choices, func(choice string) bool { return Fold(choice) == Fold(text) }) {
			return nil
		}
		return fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", "))
	}
}

// Computed is a read-only attribute. A collection holds strings.
func Computed(kind schema.ValueType, description string) *schema.Schema {
	s := typed(kind, description)
	s.Computed = true
	return s
}

// Optional is an argument that may be left out. A collection holds strings.
func Optional(kind schema.ValueType, description string) *schema.Schema {
	s := typed(kind, description)
	s.Optional = true
	return s
}

// Filled is an argument that AWS fills in when it is left out.
func Filled(kind schema.ValueType, description string) *schema.Schema {
	s := Optional(kind, description)
	s.Computed = true
	return s
}

// Required is an argument that must be given. A collection holds strings.
func Required(kind schema.ValueType, description string) *schema.Schema {
	s := typed(kind, description)
	s.Required = true
	return s
}

// ComputedObjects is a read-only list or set of objects.
func ComputedObjects(kind schema.ValueType, description string, fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: kind, Computed: true, Description: description, Elem: &schema.Resource{Schema: fields}}
}

// Checked adds a check to a string argument, or to each string of a collection.
func Checked(s *schema.Schema, problem func(string) error) *schema.Schema {
	switch element, collection := s.Elem.(*schema.Schema); {
	case collection:
		element.ValidateFunc = Check(problem)
	case s.Required:
		s.ValidateFunc = Check(problem)
	default:
		s.ValidateFunc = CheckIfSet(problem)
	}
	return s
}

// Keyword restricts a top-level string to the choices, in any letter case.
func Keyword(s *schema.Schema, choices ...string) *schema.Schema {
	return AnyCase(Checked(s, OneOf(choices...)))
}

func typed(kind schema.ValueType, description string) *schema.Schema {
	s := &schema.Schema{Type: kind, Description: description}
	if kind == schema.TypeList || kind == schema.TypeSet || kind == schema.TypeMap {
		s.Elem = &schema.Schema{Type: schema.TypeString}
	}
	return s
}
