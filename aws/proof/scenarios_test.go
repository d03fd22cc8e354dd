package proof_test

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// scenario is one change that takes several calls. Without from it creates, and without to it destroys.
type scenario struct {
	name     string
	from, to design
	replaces []string
}

func with[D any](d D, change func(*D)) D {
	change(&d)
	return d
}

var (
	threeNodes = with(plainGroup(redis71), func(g *group) { g.replicas, g.failover, g.multiAZ, g.zones = 2, true, true, "abc" })
	withToken  = with(plainGroup(redis71), func(g *group) { g.tls, g.access = "required", firstSecret })
	fullGroup  = with(threeNodes, func(g *group) {
		g.tls, g.access, g.slowLog, g.topic, g.tags, g.retention = "required", firstSecret, "json", "one", 1, 1
	})
	sharded        = with(plainGroup(valkey7), func(g *group) { g.clusterMode, g.failover, g.shards, g.replicas = true, true, 3, 1 })
	memcached      = with(plainCluster(memcached15), func(c *cluster) { c.nodes, c.tags = 3, 1 })
	fullServerless = with(plainServerless(serverlessRedis), func(s *serverless) { s.storage, s.ecpu, s.userGroup, s.tags = 10, 1000, "readers", 1 })
)

var scenarios = []scenario{
	{name: "create a group", to: fullGroup},
	{name: "destroy a group", from: fullGroup},
	{name: "replace a group", from: plainGroup(redis71), to: plainGroup(redis62), replaces: []string{groupType + ".group"}},
	{name: "grow, with failover and Multi-AZ", from: plainGroup(redis71), to: with(threeNodes, func(g *group) { g.nodeType, g.tags = mediumNode, 1 })},
	{name: "shrink to one node", from: threeNodes, to: plainGroup(redis71)},
	{name: "move to other zones", from: threeNodes, to: with(threeNodes, func(g *group) { g.zones = "cd" })},
	{
		name: "move a full shard",
		from: with(threeNodes, func(g *group) { g.replicas, g.zones = 5, "cdcccc" }),
		to:   with(threeNodes, func(g *group) { g.replicas, g.zones = 5, "ccccca" }),
	},
	{name: "upgrade, then log", from: plainGroup(redis5), to: with(plainGroup(redis71), func(g *group) { g.parameters, g.slowLog = customParameters, "json" })},
	{
		name: "queue for the window",
		from: plainGroup(redis62),
		to:   with(plainGroup(redis71), func(g *group) { g.queued, g.nodeType, g.slowLog = true, largeNode, "text" }),
	},
	{name: "add TLS and a token", from: plainGroup(redis71), to: withToken},
	{name: "change the token", from: withToken, to: with(withToken, func(g *group) { g.access, g.description = secondSecret, "two" })},
	{name: "token to user group", from: withToken, to: with(withToken, func(g *group) { g.access = "readers" })},
	{name: "user group to token", from: with(withToken, func(g *group) { g.access = "readers" }), to: withToken},
	{
		name: "enable cluster mode",
		from: with(threeNodes, func(g *group) { g.zones = "" }),
		to:   with(threeNodes, func(g *group) { g.zones, g.clusterMode, g.shards = "", true, 2 }),
	},
	{name: "reshard and resize", from: sharded, to: with(sharded, func(g *group) { g.shards, g.replicas, g.nodeType, g.release = 2, 2, largeNode, valkey8 })},

	{name: "create a cluster", to: memcached},
	{name: "destroy a cluster", from: memcached},
	{
		name: "grow and upgrade a cluster",
		from: memcached,
		to:   with(memcached, func(c *cluster) { c.nodes, c.release, c.nodeType, c.tags = 4, memcached16, mediumNode, 2 }),
	},
	{name: "shrink a cluster", from: memcached, to: with(memcached, func(c *cluster) { c.nodes, c.topic = 1, "one" })},

	{name: "create a serverless cache", to: fullServerless},
	{name: "destroy a serverless cache", from: fullServerless},
	{name: "change a serverless cache", from: fullServerless, to: with(plainServerless(serverlessValkey8), func(s *serverless) { s.description = "two" })},

	{name: "create users", to: plainTeam()},
	{name: "destroy users", from: plainTeam()},
	{name: "change users", from: plainTeam(), to: with(plainTeam(), func(t *team) {
		t.users[0].member, t.users[1].member, t.users[3].declared, t.users[3].member = false, true, true, true
		t.users[2].signIn, t.users[2].access, t.users[2].tags, t.engine = secondSecret, "on ~app:* +@read", 1, "valkey"
	})},
}

func resourcesOf(d design) []resource {
	if d == nil {
		return nil
	}
	return d.resources()
}

func (s scenario) resources() []resource {
	return slices.Concat(resourcesOf(s.from), resourcesOf(s.to))
}

func (s scenario) prepare(w *world) {
	if s.from != nil {
		w.tf.Apply(w.configure(s.from), acctest.MayWarnOfEdits())
	}
}

func (s scenario) run(w *world, expect ...acctest.Expectation) *acctest.Result {
	w.t.Helper()
	if s.to == nil {
		return w.tf.Destroy(expect...)
	}
	return w.tf.Apply(w.configure(s.to), append(expect, acctest.MayWarnOfEdits(), acctest.MayReplace(s.replaces...))...)
}
