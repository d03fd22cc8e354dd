package api

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

// MaxNameLength holds for the names that have no lower limit.
const MaxNameLength = 255

var nameCharacters = regexp.MustCompile(`^[a-z0-9-]+$`)

// PlainName checks a name of letters, digits and hyphens.
func PlainName(maxLength int) func(string) error {
	return func(text string) error {
		switch name := resource.AnyCase(text); {
		case name == "" || len(name) > maxLength:
			return fmt.Errorf("must have 1 to %d characters, not %d", maxLength, len(name))
		case !nameCharacters.MatchString(name):
			return fmt.Errorf("%q may hold only letters, digits and hyphens", text)
		}
		return nil
	}
}

// StandardName checks the rule that most ElastiCache ids follow.
func StandardName(maxLength int) func(string) error {
	return func(text string) error {
		if err := PlainName(maxLength)(text); err != nil {
			return err
		}
		switch name := resource.AnyCase(text); {
		case name[0] < 'a':
			return fmt.Errorf("%q must start with a letter", text)
		case strings.Contains(name, "--") || strings.HasSuffix(name, "-"):
			return fmt.Errorf("%q may not have two hyphens in a row, or one at its end", text)
		}
		return nil
	}
}

// ImportLowerCase is the importer of a type whose id AWS stores in lower case.
func ImportLowerCase(_ context.Context, d *resource.Data) error {
	name := resource.AnyCase(d.ID())
	if strings.HasPrefix(name, "arn:") {
		return fmt.Errorf("give the id, which is the ARN's last part: %s", name[strings.LastIndex(name, ":")+1:])
	}
	d.SetID(name)
	return nil
}

var nodeTypePattern = regexp.MustCompile(`^cache\.[a-z0-9-]+\.[a-z0-9-]+$`)

// CheckNodeType checks only the form, since the types come and go.
func CheckNodeType(text string) error {
	if !nodeTypePattern.MatchString(resource.AnyCase(text)) {
		return fmt.Errorf("%q is not a node type such as cache.t4g.small", text)
	}
	return nil
}

// IDToLookUp declares the argument by which a data source finds the object that has this id.
func IDToLookUp(id *resource.String, doc string) *resource.String {
	return &resource.String{
		Name:     id.Name,
		Doc:      doc,
		Use:      resource.Required,
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
	}
}
