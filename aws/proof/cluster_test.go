package proof_test

import "slices"

const clusterType = "aws_elasticache_cluster"

// cluster is a design of one Memcached or standalone Redis cluster.
type cluster struct {
	settings
	nodes int
	// spread lists a zone for each Memcached node. It is fixed for a cluster's life.
	spread bool
	tls    bool
}

func plainCluster(r release) cluster { return cluster{settings: plainSettings(r), nodes: 1} }

func (c cluster) resources() []resource {
	a := c.arguments(false)
	a["cluster_id"], a["num_cache_nodes"], a["transit_encryption_enabled"] = "cluster", c.nodes, explicit{c.tls}
	if c.spread {
		a["preferred_availability_zones"] = zonesOf("abc", c.nodes)
	}
	return []resource{{clusterType, "cluster", a}}
}

func (c cluster) mutations() []mutation {
	sameEngine := redisReleases
	if c.release.engine == "memcached" {
		sameEngine = memcachedReleases
	}
	return slices.Concat(varySettings(c, func(c *cluster) *settings { return &c.settings }), []mutation{
		vary(c, "release", 6, func(c *cluster) *release { return &c.release }, sameEngine...),
		vary(c, "engine", 1, func(c *cluster) *release { return &c.release }, redis62, memcached16),
		vary(c, "nodes", 12, func(c *cluster) *int { return &c.nodes }, 1, 2, 3, 4, 6),
		vary(c, "spread", 2, func(c *cluster) *bool { return &c.spread }, false, true),
		vary(c, "TLS", 1, func(c *cluster) *bool { return &c.tls }, false, true),
	})
}

func (c cluster) flaw() flaw {
	switch redis := c.release.engine == "redis"; {
	case redis && c.nodes > 1:
		return flaw{"a Redis cluster has one node", "num_cache_nodes"}
	case redis && c.tls:
		return flaw{"a standalone Redis cluster has no TLS", "transit_encryption_enabled"}
	case redis && c.spread, c.tls && c.release.before(memcached16):
		return flaw{reason: "the engine has no such setting"}
	}
	return c.settings.flaw()
}

func (c cluster) after(earlier design, all map[string]facts) move {
	was, address := earlier.(cluster), clusterType+".cluster"
	live, exists := all[address]
	if !exists {
		return move{}
	}
	replace, impossible := c.settings.after(was.settings, live)
	if replace || c.tls != was.tls {
		return move{impossible, []string{address}}
	}
	// Nodes never move, so zones cannot be given to those that AWS has placed.
	spreadsNow := c.spread && !was.spread
	return move{impossible: impossible || spreadsNow}
}
