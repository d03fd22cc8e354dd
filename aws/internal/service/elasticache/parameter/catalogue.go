package parameter

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/agext/levenshtein"
	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

// catalogue is what AWS says of the parameters of a family, by name. It is empty if AWS did not tell.
type catalogue map[string]definition

type definition struct {
	dataType, allowed    string
	isFixed, needsReboot bool
}

// catalogues is asked about a family.
var catalogues = &resource.Question[catalogue]{Read: readCatalogue}

func readCatalogue(ctx context.Context, c *conn.Client, family string) (catalogue, error) {
	all := catalogue{}
	in := &sdk.DescribeEngineDefaultParametersInput{CacheParameterGroupFamily: &family}
	for {
		out, err := c.ElastiCache().DescribeEngineDefaultParametersWithContext(ctx, in)
		if err != nil || out.EngineDefaults == nil {
			return nil, err // a part of it would make valid names look unknown
		}
		all.add(out.EngineDefaults)
		if in.Marker = out.EngineDefaults.Marker; aws.StringValue(in.Marker) == "" {
			return all, nil
		}
	}
}

func (c catalogue) add(page *sdk.EngineDefaults) {
	for _, p := range page.Parameters {
		c[resource.AnyCase(aws.StringValue(p.ParameterName))] = definition{
			dataType:    aws.StringValue(p.DataType),
			allowed:     aws.StringValue(p.AllowedValues),
			isFixed:     p.IsModifiable != nil && !*p.IsModifiable,
			needsReboot: aws.StringValue(p.ChangeType) == sdk.ChangeTypeRequiresReboot,
		}
	}
	// What these allow depends on the node type, which a group does not have.
	for _, p := range page.CacheNodeTypeSpecificParameters {
		c[resource.AnyCase(aws.StringValue(p.ParameterName))] = definition{needsReboot: aws.StringValue(p.ChangeType) == sdk.ChangeTypeRequiresReboot}
	}
}

// refusals says why AWS would not set some values, a sentence for each.
func (c catalogue) refusals(family string, values Values) (sentences []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		refusal := c.refusalOfName(family, name)
		if known := c[name]; refusal == "" && name != renameCommands && !known.allows(spelling(name, values[name])) {
			refusal = fmt.Sprintf("parameter %s cannot be %q in the family %s, which allows: %s.", name, values[name], family, known.allowed)
		}
		if refusal != "" {
			sentences = append(sentences, refusal)
		}
	}
	return sentences
}

func (c catalogue) refusalOfName(family, name string) string {
	known, isListed := c[name]
	switch {
	case len(c) == 0 || name == "":
	case !isListed && c.listsTwinOf(name) && !lacksPercent(family):
	case !isListed:
		return fmt.Sprintf("parameter %s does not exist in the family %s. The nearest is %s.", name, family, c.nearest(name))
	case known.isFixed && name != clusterEnabled: // which a group that no cache uses takes, whatever is listed
		return fmt.Sprintf("parameter %s cannot be modified in the family %s, not even to its default. Remove it.", name, family)
	}
	return ""
}

// listsTwinOf allows for AWS listing only one of the two ways to reserve memory.
func (c catalogue) listsTwinOf(name string) bool {
	twin, hasTwin := displacedBy[name]
	_, isListed := c[twin]
	return hasTwin && isListed
}

func (c catalogue) nearest(name string) string {
	return slices.MinFunc(slices.Sorted(maps.Keys(c)), func(a, b string) int {
		return levenshtein.Distance(name, a, nil) - levenshtein.Distance(name, b, nil)
	})
}
