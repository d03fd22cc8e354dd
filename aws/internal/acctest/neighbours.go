package acctest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file holds the one exception to the promise that `plan -refresh-only` is empty after an apply. Terraform may
// store an object, and then apply another resource that changes it. The first learns of that at the next refresh.

const (
	groupType          = "aws_elasticache_replication_group"
	clusterType        = "aws_elasticache_cluster"
	datastoreType      = "aws_elasticache_global_replication_group"
	parameterGroupType = "aws_elasticache_parameter_group"
	securityGroupType  = "aws_security_group"
	ruleType           = "aws_security_group_rule"

	datastoreKey, groupKey, securityGroupKey = "global_replication_group_id", "replication_group_id", "security_group_id"
)

// influence is a way in which a resource of one type changes an object of another.
type influence struct {
	by, on string
	// key is the attribute of the one that holds the id of the other.
	key string
	// changes tells whether it may change an attribute. The other object is the one that does the changing.
	changes func(s resource.Spec, other cty.Value) bool
}

var influences = []influence{
	{datastoreType, groupType, datastoreKey, followsOwner(datastoreKey)},
	{groupType, clusterType, groupKey, followsOwner(groupKey)},
	{clusterType, groupType, groupKey, describesNodes},
	{parameterGroupType, groupType, "parameter_group_name", isNamed("pending_reboot")},
	{parameterGroupType, clusterType, "parameter_group_name", isNamed("pending_reboot")},
	{ruleType, securityGroupType, securityGroupKey, func(s resource.Spec, rule cty.Value) bool { return s.Name == textOf(rule, "type") }},
	{"aws_vpc_security_group_ingress_rule", securityGroupType, securityGroupKey, isNamed("ingress")},
	{"aws_vpc_security_group_egress_rule", securityGroupType, securityGroupKey, isNamed("egress")},
}

func isNamed(names ...string) func(resource.Spec, cty.Value) bool {
	return func(s resource.Spec, _ cty.Value) bool { return slices.Contains(names, s.Name) }
}

var describesNodes = isNamed(append(strings.Fields(sizeArguments), "member_clusters", "members")...)

// followsOwner covers the owner's id, what the owner decides, and the read-only values that an update may change.
func followsOwner(key string) func(resource.Spec, cty.Value) bool {
	return func(s resource.Spec, other cty.Value) bool {
		isDecided := slices.ContainsFunc(s.DecidedBy, func(owner resource.Owner) bool { return keyOf(owner) == key })
		follows := s.Use == resource.ReadOnly && len(s.UnknownAfter) > 0
		return s.Name == key || isDecided || follows || describesNodes(s, other)
	}
}

// keyOf gives the attribute of a member that holds its owner's id.
func keyOf(owner resource.Owner) string {
	if strings.Contains(string(owner), datastoreType) {
		return datastoreKey
	}
	return groupKey
}

// IsInherited tells whether an object has an owner that decides the argument.
func IsInherited(s resource.Spec, object cty.Value) bool {
	return slices.ContainsFunc(s.DecidedBy, func(owner resource.Owner) bool {
		id := textOf(object, keyOf(owner))
		return id != "" && id != textOf(object, resource.ID.Name) // a group's own id is no owner's
	})
}

func (i influence) joins(changer, changed cty.Value) bool {
	holdsIDOf := func(a, b cty.Value) bool {
		id := textOf(b, resource.ID.Name)
		return id != "" && resource.AnyCase(textOf(a, i.key)) == id
	}
	return holdsIDOf(changer, changed) || holdsIDOf(changed, changer)
}

// isLearntLater tells whether all of an object's drift is the work of resources that an apply changed.
func (tf *Terraform) isLearntLater(address string, drift core.Change, applied *Result) bool {
	unexplained := drift.Changed()
	for _, i := range influences {
		if i.on != typeOf(address) {
			continue
		}
		for _, changer := range tf.changedObjects(i.by, applied) {
			if i.joins(changer, drift.Before) || i.joins(changer, drift.After) {
				unexplained = i.without(unexplained, changer)
			}
		}
	}
	return drift.Action == Update && len(unexplained) == 0
}

// without drops the attributes that the influence may change.
func (i influence) without(names []string, changer cty.Value) []string {
	for _, s := range specsOf(i.on) {
		if i.changes(s, changer) {
			names = slices.DeleteFunc(names, func(name string) bool { return name == s.Name })
		}
	}
	return names
}

// changedObjects gives the objects of a type that an apply changed, as they were and as they are.
func (tf *Terraform) changedObjects(typeName string, applied *Result) (objects []cty.Value) {
	for address, change := range applied.Changes {
		if typeOf(address) == typeName && change.Action != NoOp {
			objects = append(objects, change.Before, tf.core.State[address].Value)
		}
	}
	return objects
}

// mayBeLearntLater is isLearntLater for a test through a CLI, which does not tell what its last apply changed.
func mayBeLearntLater(typeName string, before, after map[string]any) bool {
	var changed []string
	for name, value := range after {
		if !reflect.DeepEqual(value, before[name]) {
			changed = append(changed, name)
		}
	}
	for _, i := range influences {
		holdsKey := func(object map[string]any) bool { return object[i.key] != nil && object[i.key] != "" }
		mayBeJoined := i.key == securityGroupKey || holdsKey(before) || holdsKey(after)
		if i.on == typeName && i.by != clusterType && mayBeJoined {
			changed = i.without(changed, cty.NilVal)
		}
	}
	return after != nil && len(changed) == 0
}
