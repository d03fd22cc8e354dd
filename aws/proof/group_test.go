package proof_test

import (
	"slices"
	"strings"
)

const (
	groupType = "aws_elasticache_replication_group"

	firstSecret, secondSecret = "first-secret-0123456789", "second-secret-0123456789"
)

// group is a design of one replication group.
type group struct {
	settings
	description      string
	clusterMode      bool
	shards, replicas int
	// count names the argument that gives the size outside cluster mode.
	count             string
	zones             string
	failover, multiAZ bool
	// tls is "", "preferred" or "required".
	tls string
	// access is "", a token or the id of a user group.
	access string
	atRest bool
}

func plainGroup(r release) group {
	return group{settings: plainSettings(r), description: "one", shards: 1, count: "num_cache_clusters"}
}

func (g group) token() string {
	if strings.Contains(g.access, "secret") {
		return g.access
	}
	return ""
}

func (g group) userGroup() string { return strings.TrimPrefix(g.access, g.token()) }

func (g group) resources() []resource {
	a := g.arguments(g.clusterMode)
	a["replication_group_id"], a["description"] = "group", g.description
	a["automatic_failover_enabled"], a["multi_az_enabled"] = g.failover, g.multiAZ
	a["at_rest_encryption_enabled"], a["transit_encryption_enabled"] = explicit{g.atRest}, explicit{g.tls != ""}
	a["auth_token"], a["user_group_ids"] = g.token(), listOf(g.userGroup())
	if g.tls != "" && !g.release.before(redis70) {
		a["transit_encryption_mode"] = g.tls
	}
	if g.clusterMode { // where leaving it out means true
		a["automatic_failover_enabled"] = explicit{g.failover}
	}
	a["cluster_mode"] = "disabled"
	switch {
	case g.clusterMode:
		a["cluster_mode"], a["num_node_groups"], a["replicas_per_node_group"] = "enabled", g.shards, explicit{g.replicas}
	case g.count == "replicas_per_node_group":
		a[g.count] = explicit{g.replicas}
	default:
		a[g.count] = g.replicas + 1
	}
	if g.zones != "" {
		a["preferred_cache_cluster_azs"] = zonesOf(g.zones, g.replicas+1)
	}
	return []resource{{groupType, "group", a}}
}

func (g group) mutations() []mutation {
	return slices.Concat(varySettings(g, func(g *group) *settings { return &g.settings }), []mutation{
		vary(g, "release", 6, func(g *group) *release { return &g.release }, groupReleases...),
		vary(g, "description", 3, func(g *group) *string { return &g.description }, "one", "Two & <three>"),
		vary(g, "cluster mode", 4, func(g *group) *bool { return &g.clusterMode }, false, true),
		vary(g, "shards", 8, func(g *group) *int { return &g.shards }, 1, 2, 3),
		vary(g, "replicas", 10, func(g *group) *int { return &g.replicas }, 0, 1, 2, 3, 5),
		vary(g, "count", 3, func(g *group) *string { return &g.count }, "num_cache_clusters", "number_cache_clusters", "replicas_per_node_group"),
		vary(g, "zones", 5, func(g *group) *string { return &g.zones }, "", "abc", "cba", "cd", "cdcccc", "cacccc"),
		vary(g, "failover", 8, func(g *group) *bool { return &g.failover }, false, true),
		vary(g, "Multi-AZ", 8, func(g *group) *bool { return &g.multiAZ }, false, true),
		vary(g, "TLS", 8, func(g *group) *string { return &g.tls }, "", "preferred", "required"),
		vary(g, "access", 8, func(g *group) *string { return &g.access }, "", firstSecret, secondSecret, "readers", "writers"),
		vary(g, "at rest", 1, func(g *group) *bool { return &g.atRest }, false, true),
	})
}

func (g group) flaw() flaw {
	isSizedByShard := g.clusterMode || g.count == "replicas_per_node_group"
	switch {
	case !g.clusterMode && g.shards > 1, g.zones != "" && isSizedByShard:
		return flaw{reason: "the design means nothing"}
	case g.tls == "preferred" && g.release.before(redis70), g.userGroup() != "" && g.release.before(redis60):
		return flaw{reason: "the version is too old"}
	case g.token() != "" && g.tls == "":
		return flaw{"a token needs TLS", "auth_token"}
	case g.userGroup() != "" && g.tls == "":
		return flaw{"a user group needs TLS", "user_group_ids"}
	case g.access != "" && g.tls == "preferred":
		return flaw{reason: "access control needs TLS to be required"}
	case g.multiAZ && !g.failover:
		return flaw{"Multi-AZ needs failover", "automatic_failover_enabled"}
	case g.failover && !g.clusterMode && g.replicas == 0:
		return flaw{"failover needs a replica", "automatic_failover_enabled"}
	case g.clusterMode && !g.failover, g.multiAZ && g.replicas == 0:
		return flaw{reason: "cluster mode needs failover, and Multi-AZ a replica"}
	}
	return g.settings.flaw()
}

func (g group) after(earlier design, all map[string]facts) move {
	was, address := earlier.(group), groupType+".group"
	live, exists := all[address]
	if !exists {
		return move{}
	}
	replace, impossible := g.settings.after(was.settings, live)
	migrates, old := g.clusterMode && !was.clusterMode, g.release.before(redis70)
	leavesClusterMode := was.clusterMode && !g.clusterMode
	changesFixedTLS := old && g.tls != was.tls
	replace = replace || g.atRest != was.atRest || leavesClusterMode || changesFixedTLS
	// AWS has no call that drops a token, other than for a user group.
	dropsToken := was.token() != "" && g.access == ""
	impossible = impossible || dropsToken
	if replace {
		return move{impossible, []string{address}}
	}
	// The move to cluster mode needs version 7, and Multi-AZ needs nodes that are spread already or new ones to spread.
	migratesTooEarly := migrates && old
	staysInOneZone := g.multiAZ && !was.multiAZ && g.zones == "" && live.oneZone && g.replicas <= was.replicas
	// Between an upgrade and that move, no group of the user's fits, and a default one could evict keys.
	keepsOwnGroup := live.customParameters && g.parameters == customParameters
	noGroupFits := migrates && keepsOwnGroup && live.release.family() != g.release.family()
	return move{impossible: impossible || migratesTooEarly || staysInOneZone || noGroupFits}
}
