package resource

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Schemas gives them as the SDK takes them.
func (arguments Arguments) Schemas() map[string]*schema.Schema {
	schemas := make(map[string]*schema.Schema, len(arguments))
	for _, argument := range arguments {
		schemas[argument.Spec().Name] = argument.Spec().schema()
	}
	return schemas
}

// schema leaves out ForceNew and the suppression of diffs: plan_arguments.go does that work.
func (s Spec) schema() *schema.Schema {
	declared := &schema.Schema{
		Type:        s.sdkType(),
		Description: s.Doc,
		Deprecated:  s.Deprecated,
		Required:    s.Use == Required,
		Optional:    s.Use != Required && s.Use != ReadOnly,
		Computed:    s.Use == Filled || s.Use == ReadOnly,
		Sensitive:   s.Secret,
		WriteOnly:   s.WriteOnly,
		MinItems:    s.MinItems,
		MaxItems:    s.MaxItems,
	}
	if s.Use == Defaulted {
		declared.Default = s.defaultOrZero()
	}
	if s.AsAttribute || s.Single {
		declared.ConfigMode = schema.SchemaConfigModeAttr
	}

	validated := declared
	switch s.kind {
	case blocksKind:
		declared.Elem = &schema.Resource{Schema: Arguments(s.Fields).Schemas()}
	case stringsKind, mapKind:
		validated = &schema.Schema{Type: schema.TypeString}
		declared.Elem = validated
	}
	hasCheck := s.Check != nil || s.CheckNumber != nil || s.OneOf != nil || s.needsText()
	if hasCheck && !s.Secret && s.Use != ReadOnly {
		validated.ValidateDiagFunc = s.validate
	}
	return declared
}

func (s Spec) sdkType() schema.ValueType {
	switch {
	case s.kind == stringKind:
		return schema.TypeString
	case s.kind == boolKind:
		return schema.TypeBool
	case s.kind == intKind:
		return schema.TypeInt
	case s.kind == floatKind:
		return schema.TypeFloat
	case s.kind == mapKind:
		return schema.TypeMap
	case s.Ordered || s.Single:
		return schema.TypeList
	}
	return schema.TypeSet
}

func (s Spec) defaultOrZero() any {
	if s.Default != nil {
		return s.Default
	}
	return s.sdkType().Zero()
}

func (s Spec) validate(value any, path cty.Path) diag.Diagnostics {
	var err error
	switch value := value.(type) {
	case int:
		err = s.CheckNumber(value)
	case string:
		err = s.checkText(value)
	}
	if err != nil {
		return diag.Diagnostics{invalidValue(path, err)}
	}
	return nil
}

func invalidValue(path cty.Path, err error) diag.Diagnostic {
	var names []string
	for _, step := range path {
		if attribute, isNamed := step.(cty.GetAttrStep); isNamed {
			names = append(names, attribute.Name)
		}
	}
	name := strings.Join(names, ".")
	return diag.Diagnostic{
		Severity:      diag.Error,
		Summary:       "Invalid value for " + name,
		Detail:        fmt.Sprintf("%s: %v", name, err),
		AttributePath: path,
	}
}

func (s Spec) checkText(text string) error {
	isKeyword := func(keyword string) bool { return AnyCase(keyword) == AnyCase(text) }
	switch {
	case text == "" && s.kind == stringKind && s.Use != Required: // left out
		return nil
	case s.OneOf != nil && !slices.ContainsFunc(s.OneOf, isKeyword):
		return fmt.Errorf("%q is not one of %s", text, strings.Join(s.OneOf, ", "))
	case s.Check != nil:
		return s.Check(text)
	case s.needsText():
		return NotBlank(text)
	}
	return nil
}

// needsText is for a required string of a resource, which would otherwise be replaced by one that AWS refuses to
// make. A field of a block, such as a parameter's value, may be empty.
func (s Spec) needsText() bool { return s.kind == stringKind && s.Use == Required && s.Changes != "" }

// Between is a CheckNumber.
func Between(least, most int) func(int) error {
	return func(number int) error {
		if number < least || number > most {
			return fmt.Errorf("must be from %d to %d, not %d", least, most, number)
		}
		return nil
	}
}

// AtLeast is a CheckNumber.
func AtLeast(least int) func(int) error {
	return func(number int) error {
		if number < least {
			return fmt.Errorf("must be at least %d, not %d", least, number)
		}
		return nil
	}
}

// NotBlank is the Check for the id of an object that exists, which AWS has judged already.
func NotBlank(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("must not be empty")
	}
	return nil
}

// Shown gives the read-only form of a resource's arguments, for its data source.
func Shown(arguments ...Argument) Arguments {
	shown := make(Arguments, len(arguments))
	for i, argument := range arguments {
		s := argument.Spec()
		whatItIs, _, _ := strings.Cut(s.Doc, ". ") // the rest is about setting it
		shown[i] = Spec{kind: s.kind, Declaration: &Declaration{
			Name:    s.Name,
			Doc:     strings.TrimSuffix(whatItIs, ".") + ".",
			Use:     ReadOnly,
			Ordered: s.Ordered,
			Fields:  Shown(s.Fields...),
		}}
	}
	return shown
}
