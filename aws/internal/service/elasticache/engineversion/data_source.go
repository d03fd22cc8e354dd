// Package engineversion asks AWS which versions of an engine it offers. The rules about versions are in package engine.
package engineversion

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

var (
	engineName = &resource.String{
		Name:  "engine",
		Doc:   "`redis`, `valkey` or `memcached`.",
		Use:   resource.Required,
		OneOf: []string{engine.Redis, engine.Valkey, engine.Memcached},
	}
	latest = &resource.Bool{
		Name: "latest",
		Doc:  "Find the newest version, not the default one. `version` and `parameter_group_family` imply it.",
	}
	versionLine = &resource.String{
		Name:     "version",
		Doc:      "A version, or its first parts: `8`, `6.x`, `7.1` or `1.6`.",
		Check:    checkLine,
		Standard: resource.AnyCase,
	}
	family = &resource.String{
		Name:     "parameter_group_family",
		Doc:      "The version's parameter group family.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
	}

	foundVersion = &resource.String{
		Name: "engine_version",
		Doc:  "The version found, in the form that a cache's `engine_version` takes.",
		Use:  resource.ReadOnly,
	}
	description  = &resource.String{Name: "description", Doc: "AWS's description of it.", Use: resource.ReadOnly}
	defaultGroup = &resource.String{
		Name: "default_parameter_group_name",
		Doc:  "The family's default parameter group. Its twin for cluster mode ends in `.cluster.on`.",
		Use:  resource.ReadOnly,
	}
)

// DataSource is the data source aws_elasticache_engine_version.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun: "engine version",
		SDK: &schema.Resource{
			Description: "Finds an engine's default version, or its newest one that fits `version` and `parameter_group_family`.",
		},
		Arguments: resource.Arguments{engineName, latest, versionLine, family, foundVersion, description, defaultGroup},
		Read:      lookUp,
	}
}

// offer is a version that AWS offers.
type offer struct {
	version             engine.Version
	family, description string
}

func lookUp(ctx context.Context, d *resource.Data) error {
	name := engineName.In(d.Config)
	wantsDefault := !d.Config.NonZero(latest, versionLine, family)
	offers, err := listOffers(ctx, d.Client, name, wantsDefault)
	if err != nil {
		return err
	}
	fitting := slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return !o.fits(d.Config) })
	if len(fitting) == 0 {
		return fmt.Errorf("no version of %s in %s fits version and parameter_group_family. AWS offers: %s",
			name, d.Client.Region, describe(offers))
	}
	newest := slices.MaxFunc(fitting, func(a, b offer) int { return a.version.Compare(b.version) })

	d.SetID(name + "-" + newest.version.String())
	d.Store(
		foundVersion.Is(newest.version.String()),
		family.Is(newest.family),
		description.Is(newest.description),
		defaultGroup.Is(engine.Release{Engine: name, Version: newest.version}.DefaultParameterGroup(false)),
	)
	return nil
}

func listOffers(ctx context.Context, c *conn.Client, name string, onlyDefault bool) (offers []offer, err error) {
	in := &sdk.DescribeCacheEngineVersionsInput{Engine: &name, DefaultOnly: resource.OrNil(onlyDefault)}
	collect := func(page *sdk.DescribeCacheEngineVersionsOutput, _ bool) bool {
		for _, listed := range page.CacheEngineVersions {
			offers = append(offers, offer{
				version:     engine.Lenient(aws.StringValue(listed.EngineVersion)),
				family:      aws.StringValue(listed.CacheParameterGroupFamily),
				description: aws.StringValue(listed.CacheEngineVersionDescription),
			})
		}
		return aws.StringValue(page.Marker) != ""
	}
	err = c.ElastiCache().DescribeCacheEngineVersionsPagesWithContext(ctx, in, collect)
	return offers, err
}

func (o offer) fits(config resource.Values) bool {
	inFamily := !config.Has(family) || family.In(config) == o.family
	inLine := !config.Has(versionLine) || isInLine(o.version, versionLine.In(config))
	return inFamily && inLine && !o.version.IsZero()
}

func describe(offers []offer) string {
	var names []string
	for _, o := range offers {
		names = append(names, fmt.Sprintf("%s (%s)", o.version, o.family))
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

var linePattern = regexp.MustCompile(`^v?(\d+(?:\.\d+){0,2})(?:\.x)?$`)

func checkLine(text string) error {
	if !linePattern.MatchString(resource.AnyCase(text)) {
		return fmt.Errorf(`%q is not a version or its first parts, such as "8", "7.1" or "1.6.22"`, text)
	}
	return nil
}

// isInLine reports whether a version starts with the parts of a line, or is the one that it names.
func isInLine(v engine.Version, line string) bool {
	parts := linePattern.ReplaceAllString(line, "$1")
	return strings.HasPrefix(v.String()+".", parts+".") || v.String() == engine.Lenient(parts).String()
}
