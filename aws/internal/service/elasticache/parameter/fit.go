package parameter

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file tells which caches a parameter group fits, for one that is made with it or moves to it.

// TypeName is that of the resource.
const TypeName = "aws_elasticache_parameter_group"

// Profile is what a cache needs to know of a group.
type Profile struct {
	// Name is "" for a group that has none yet.
	Name string
	// The family is "" if it is not known.
	engine.DefaultGroup
	// HasValues says that the parameters are known, and with them the cluster mode.
	HasValues bool

	values Values
}

// Describe gives the profile of a group from its state or its plan, which a default group needs neither of.
func Describe(name string, group resource.Values) Profile {
	if builtIn, isBuiltIn := engine.ParseDefaultGroup(name); isBuiltIn {
		return Profile{Name: name, DefaultGroup: builtIn, HasValues: true}
	}
	values := valuesOf(parameters.In(group))
	return Profile{
		Name:         name,
		DefaultGroup: engine.DefaultGroup{Family: groupFamily.In(group), ClusterMode: values.Holds(clusterEnabled, "yes")},
		HasValues:    group.Exists() && group.Known(parameters),
		values:       values,
	}
}

// Look is Describe for a group as it will be, as far as a plan can find out.
func Look(ctx context.Context, p *resource.Plan, name string) (group Profile, isAbsent bool) {
	var found resource.Values
	if engine.IsOwnGroup(name) {
		found, isAbsent = p.Look(ctx, TypeName, name)
	}
	return Describe(name, found), isAbsent
}

// Target gives the group that an argument is changed to. A name that is not known yet is taken for that of the group
// which this plan puts in the place of the present one.
func Target(ctx context.Context, p *resource.Plan, argument *resource.String) Profile {
	if p.Unknown(argument) {
		successor := p.Successor(TypeName, argument.In(p.Old))
		return Describe(naming.Name.In(successor), successor)
	}
	group, isAbsent := Look(ctx, p, argument.In(p.New))
	p.About(argument).Warn(isAbsent, "%s does not exist yet. Unless this apply makes it, AWS refuses the change.", group)
	return group
}

func (g Profile) String() string {
	if g.Name == "" {
		return "the new parameter group (parameter_group_name)"
	}
	return fmt.Sprintf("parameter_group_name %q", g.Name)
}

// Misfit says why the group is not for a release, or gives "".
func (g Profile) Misfit(release engine.Release) string {
	if g.Family == "" || g.Fits(release) {
		return ""
	}
	return fmt.Sprintf("%s is of the family %s, which is not for %s (engine, engine_version). Change the two together.", g, g.Family, release)
}

// ModeMisfit says why the group is not for a cache that is in cluster mode, or is not. It gives "" if it may be.
func (g Profile) ModeMisfit(clusterMode bool) string {
	switch {
	case !g.HasValues || g.ClusterMode == clusterMode:
		return ""
	case clusterMode:
		return fmt.Sprintf("%s lacks cluster-enabled = yes, and so disagrees with cluster_mode and num_node_groups. Add that parameter.", g)
	}
	return fmt.Sprintf("%s has cluster-enabled = yes, and so disagrees with cluster_mode and num_node_groups. "+
		`Remove that parameter, or give a replication group cluster_mode = "enabled".`, g)
}

// MoveMisfit says why a live cache cannot come to the group from another, or gives "".
func (g Profile) MoveMisfit(from Profile) string {
	now, wanted := from.values.orDefault(databases), g.values.orDefault(databases)
	if !g.HasValues || !from.HasValues || now == wanted {
		return ""
	}
	return fmt.Sprintf("%s has databases = %s, but the cache runs with %s, and AWS moves it only between groups that agree on that. "+
		"Give the new group databases = %[3]s, or make the cache anew with terraform taint.", g, wanted, now)
}

// RebootNotice names the parameters that a cache which comes from another group takes up only after a reboot, or gives "".
func (g Profile) RebootNotice(from Profile) string {
	restartsAnyway := g.Family != from.Family
	if !g.HasValues || !from.HasValues || restartsAnyway {
		return ""
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(g.values)), maps.Keys(from.values))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		isSame := g.values.orDefault(name) == from.values.orDefault(name)
		return isSame || name == clusterEnabled || !needsReboot(g.Family, name)
	})
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("With %s, running nodes take up %s only after a reboot.", g, sentence.List(names))
}
