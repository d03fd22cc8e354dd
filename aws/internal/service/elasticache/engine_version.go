package elasticache

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// EngineVersionDataSource is the data source aws_elasticache_engine_version.
func EngineVersionDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: "engine version",
		SDK: &schema.Resource{
			Description: "Finds an engine's default version, or its newest one that fits `version` and `parameter_group_family`.",
			Schema: map[string]*schema.Schema{
				"engine": attr.Checked(attr.Required(schema.TypeString, "`redis`, `valkey` or `memcached`."), attr.OneOf(engine.Redis, engine.Valkey, engine.Memcached)),
				"latest": attr.Optional(schema.TypeBool, "Find the newest version, not the default one. `version` and `parameter_group_family` imply it."),
				"version": attr.Checked(attr.Optional(schema.TypeString,
					"A version, or its first parts: `8`, `6.x`, `7.1` or `1.6`."), checkVersionLine),
				"parameter_group_family":       attr.Filled(schema.TypeString, "The version's parameter group family."),
				"engine_version":               attr.Computed(schema.TypeString, "The version found, in the form that a cache's `engine_version` takes."),
				"description":                  attr.Computed(schema.TypeString, "AWS's description of it."),
				"default_parameter_group_name": attr.Computed(schema.TypeString, "The family's default parameter group. Its twin for cluster mode ends in `.cluster.on`."),
			},
		},
		Read: readEngineVersion,
	}
}

var versionLinePattern = regexp.MustCompile(`^v?(\d+(?:\.\d+){0,2})(?:\.x)?$`)

func checkVersionLine(text string) error {
	if !versionLinePattern.MatchString(attr.Fold(text)) {
		return fmt.Errorf(`%q is not a version or its first parts, such as "8", "7.1" or "1.6.22"`, text)
	}
	return nil
}

// inVersionLine reports whether a version starts with the parts of a line, or is the one that it names.
func inVersionLine(v engine.Version, line string) bool {
	parts := versionLinePattern.ReplaceAllString(line, "$1")
	return line == "" || strings.HasPrefix(v.String()+".", parts+".") || v.String() == engine.Lenient(parts).String()
}

func readEngineVersion(ctx context.Context, d *lifecycle.Data) error {
	name, line, family := d.Config.Folded("engine"), d.Config.Folded("version"), d.Config.Folded("parameter_group_family")
	input := &sdk.DescribeCacheEngineVersionsInput{Engine: &name, DefaultOnly: attr.OrNil(line == "" && family == "" && !d.Config.Bool("latest"))}
	var best *sdk.CacheEngineVersion
	var newest engine.Version
	var offered []string
	err := d.Client.ElastiCache().DescribeCacheEngineVersionsPagesWithContext(ctx, input, func(page *sdk.DescribeCacheEngineVersionsOutput, _ bool) bool {
		for _, candidate := range page.CacheEngineVersions {
			v, itsFamily := engine.Lenient(aws.StringValue(candidate.EngineVersion)), aws.StringValue(candidate.CacheParameterGroupFamily)
			offered = append(offered, fmt.Sprintf("%s (%s)", v, itsFamily))
			if inVersionLine(v, line) && (family == "" || family == itsFamily) && v.Compare(newest) > 0 {
				best, newest = candidate, v
			}
		}
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		return err
	}
	if best == nil {
		slices.Sort(offered)
		return fmt.Errorf("no version of %s in %s fits version and parameter_group_family. AWS offers: %s", name, d.Client.Region, strings.Join(slices.Compact(offered), ", "))
	}
	d.SetId(name + "-" + newest.String())
	values := attr.Values{
		"engine_version":               newest.String(),
		"description":                  best.CacheEngineVersionDescription,
		"default_parameter_group_name": engine.Release{Engine: name, Version: newest}.DefaultParameterGroup(false),
	}
	if family == "" {
		values["parameter_group_family"] = best.CacheParameterGroupFamily
	}
	return d.Store(values)
}
