package acctest

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

const keepOtherUsers, userIDs = "keep_other_users", "user_ids"

// meanings holds the arguments that describe what AWS is to show, and do not spell it out. The manual gives each of
// these meanings. They are written anew here, since the provider's own code is what is being checked.
var meanings = map[string]func(instance, resource.Spec) bool{
	"engine_version":               describesVersion,
	"parameter_group_name":         isCopiedByDatastore,
	"kms_key_id":                   isAliasOfKey,
	"availability_zone":            waitsForNodes,
	"preferred_availability_zones": placesNodes,
	"preferred_cache_cluster_azs":  fitsOtherCount,
	"availability_zones":           fitsOtherCount,
	groupKey:                       isOfMember,
	"num_node_groups":              isOneShard,
	"no_password_required":         isSaidByMode,
	"ingress":                      allowsSame,
	"egress":                       allowsSame,
	"from_port":                    isOfAllPorts,
	"to_port":                      isOfAllPorts,
	"tags":                         areAmongAllTags,
	userIDs:                        areAmongOtherUsers,
}

// describesVersion takes 6.x for any 6, and leaves the patch number to AWS from 6 on. AWS may also raise a minor
// version by itself.
func describesVersion(in instance, s resource.Spec) bool {
	configured := strings.Split(resource.AnyCase(textOf(in.config, s.Name)), ".")
	live := strings.Split(textOf(in.live, s.Name), ".")
	switch {
	case configured[0] != live[0] || len(live) == 1:
		return false
	case len(configured) == 1 || configured[1] == "x":
		return true
	case !in.isEdited(s):
		return slices.Compare(live, configured) > 0
	}
	lacksPatch := len(live) == 2 || len(configured) == 2
	return configured[1] == live[1] && lacksPatch
}

// isCopiedByDatastore allows for a member's group being the copy that a datastore's upgrade made of the named one.
func isCopiedByDatastore(in instance, s resource.Spec) bool {
	familyOf := func(object cty.Value) string {
		major, _, _ := strings.Cut(textOf(object, "engine_version"), ".")
		return textOf(object, "engine") + major
	}
	isUpgraded := familyOf(in.stored) != familyOf(in.live)
	return isUpgraded && strings.HasPrefix(textOf(in.live, s.Name), "global-datastore-")
}

// isAliasOfKey is all that can be said of an alias: AWS shows the key that it stood for at the creation.
func isAliasOfKey(in instance, s resource.Spec) bool {
	return strings.Contains(textOf(in.config, s.Name), "alias/") && textOf(in.live, s.Name) != ""
}

// areAmongAllTags allows for a tag that repeats one of default_tags, which an import shows only in tags_all.
func areAmongAllTags(in instance, s resource.Spec) bool {
	entriesOf := func(tags cty.Value) map[string]cty.Value {
		if tags.IsNull() {
			return nil
		}
		return tags.AsValueMap()
	}
	configured, all := entriesOf(attribute(in.config, s.Name)), entriesOf(attribute(in.live, resource.TagsAll.Name))
	for key, value := range configured {
		live, exists := all[key]
		isSet := exists && live.RawEquals(value)
		if !isSet && !value.IsNull() {
			return false
		}
	}
	for key := range entriesOf(attribute(in.live, s.Name)) {
		if _, ok := configured[key]; !ok {
			return false
		}
	}
	return true
}

func areAmongOtherUsers(in instance, s resource.Spec) bool {
	isMissing := func(id cty.Value) bool {
		return !slices.ContainsFunc(elementsOf(attribute(in.live, s.Name)), cty.StringVal(resource.AnyCase(id.AsString())).RawEquals)
	}
	return attribute(in.config, keepOtherUsers).RawEquals(cty.True) && !slices.ContainsFunc(elementsOf(attribute(in.config, s.Name)), isMissing)
}

// waitsForNodes allows for AWS not showing the zones of the Memcached nodes that are queued to come.
func waitsForNodes(in instance, _ resource.Spec) bool {
	pending := attribute(in.live, "pending_changes")
	return !pending.IsNull() && pending.HasIndex(cty.StringVal("num_cache_nodes")).True()
}

// placesNodes allows for an import leaving the list empty where all nodes are in one zone.
func placesNodes(in instance, s resource.Spec) bool {
	zones, nodes := elementsOf(attribute(in.config, s.Name)), elementsOf(attribute(in.live, "cache_nodes"))
	isElsewhere := func(zone cty.Value) bool {
		return resource.AnyCase(zone.AsString()) != textOf(in.live, "availability_zone")
	}
	isOneZone := len(zones) == len(nodes) && !slices.ContainsFunc(zones, isElsewhere)
	return isOneZone || waitsForNodes(in, s)
}

// fitsOtherCount is for zones that are not one for each node. The count then wins: further nodes go anywhere, and
// further zones stay unused.
func fitsOtherCount(in instance, s resource.Spec) bool {
	configured, live := zonesIn(in.config, s), zonesIn(in.live, s)
	if len(live) == 0 || len(configured) == len(elementsOf(attribute(in.live, "members"))) {
		return false
	}
	areAmong := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(zone string) bool { return !slices.Contains(all, zone) })
	}
	return areAmong(configured, live) || areAmong(live, configured)
}

func zonesIn(object cty.Value, s resource.Spec) (zones []string) {
	for _, zone := range elementsOf(attribute(object, s.Name)) {
		zones = append(zones, resource.AnyCase(zone.AsString()))
	}
	return zones
}

// isOfMember allows for the snapshot of a group outside cluster mode, which AWS shows as that of one member.
func isOfMember(in instance, s resource.Spec) bool {
	return strings.HasPrefix(textOf(in.live, "cache_cluster_id"), resource.AnyCase(textOf(in.config, s.Name))+"-")
}

// isOneShard is for a datastore outside cluster mode, of which AWS shows no shard. So a count of 0 asks for nothing.
func isOneShard(in instance, s resource.Spec) bool {
	count := core.Format(attribute(in.config, s.Name))
	isWhole := count == "1" && attribute(in.live, "cluster_enabled").RawEquals(cty.False)
	return count == "0" || isWhole
}

// isSaidByMode is for a user that is open through its authentication_mode block, which is compared too.
func isSaidByMode(in instance, s resource.Spec) bool {
	return !attribute(in.config, s.Name).RawEquals(cty.True) && len(elementsOf(attribute(in.config, "authentication_mode"))) > 0
}
