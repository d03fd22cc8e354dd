package elasticache

import (
	"math"
	"slices"
)

// facts is what the witness sees of an object at one moment.
type facts struct {
	// levels holds measures of which more is better, each under what its fall means.
	levels map[Happening]float64
	// traits holds values that should stay, each under what its change means.
	traits    map[Happening]int
	addresses []endpoint
	logins    logins
	release   release

	queued       []changePart
	running      change
	bootValues   map[string]string
	awaitsReboot bool
}

func (f *facts) level(impact, fall string, value float64) { f.levels[Happening{impact, fall}] = value }

func (f *facts) count(impact, fall string, value int) { f.level(impact, fall, float64(value)) }

func (f *facts) has(impact, loss string, present bool) {
	f.count(impact, loss, 0)
	if present {
		f.count(impact, loss, 1)
	}
}

func (f *facts) trait(impact, change string, value int) { f.traits[Happening{impact, change}] = value }

// observe returns the facts of an object and, for a datastore, of its members. One that is not in service has none.
func (s *Service) observe(subject entry) map[*object]*facts {
	o := subject.base()
	if o.status == creating || o.status == deleting {
		return nil
	}
	f := &facts{levels: map[Happening]float64{}, traits: map[Happening]int{}}
	observed := map[*object]*facts{o: f}
	switch found := subject.(type) {
	case *group:
		f.ofCache(found.asCache(), len(found.servingShards()))
		f.ofGroup(found)
	case *cluster:
		f.ofCache(found.asCache(), len(found.nodes))
		f.logins = found.auth.logins()
	case *serverlessCache:
		f.ofServerless(found)
		f.logins = s.loginsWith(found.userGroup, auth{})
	case *globalGroup:
		f.trait(interruption, "another region became the primary", found.primary().serial)
		for _, m := range found.members {
			observed[&m.object] = m.service.observe(m)[&m.object]
		}
	case *user:
		f.logins = loginsOf(found)
	case *userGroup:
		f.logins = loginsOf(found.users...)
	case *parameterGroup:
		f.ofParameters(found, s.clustersRunning(found))
	}
	return observed
}

// ofCache takes the number of nodes that each hold a share of the keys.
func (f *facts) ofCache(c cache, shares int) {
	f.release, f.queued, f.running = c.release, c.queued.parts(), c.running
	f.trait(dataLoss, "keys were lost", int(c.data))
	f.trait(interruption, "the node type changed", slices.Index(nodeTypes, c.nodeType))
	f.level(lessCapacity, "the memory shrank", nodeMemory[c.nodeType]*float64(shares))
	f.count(lessCapacity, "fewer nodes share the keys", shares)
	f.count(lessResilience, "backups are kept for fewer days", c.retention)

	f.has(clientLockout, "clients without TLS are refused", c.tlsMode != required)
	f.has(clientLockout, "clients with TLS are refused", c.tlsMode != "")
	f.has(lessSecurity, "TLS is no longer required", c.tlsMode == required)
	f.has(lessSecurity, "TLS is off", c.tlsMode != "")

	clusters := c.clusters()
	f.ofParameters(c.parameterGroup, clusters)
	for _, member := range clusters {
		for _, n := range member.nodes {
			f.trait(interruption, "node "+n.id+" of "+member.id+" rebooted", n.reboots)
		}
	}
}

func (f *facts) ofParameters(g *parameterGroup, clusters []*cluster) {
	f.bootValues = g.bootValues()
	f.awaitsReboot = slices.ContainsFunc(clusters, func(c *cluster) bool { return len(c.nodesToReboot()) > 0 })
}

func (f *facts) ofGroup(g *group) {
	s := g.service
	f.logins = s.loginsWith(g.userGroup, g.auth)
	f.has(clientLockout, "clients without cluster support are refused", g.clusterMode != modeEnabled)
	f.has(clientLockout, "cluster clients are refused", g.clusterMode != modeDisabled)
	f.has(irreversible, "cluster mode is enabled", g.clusterMode != modeEnabled)
	f.has(lessResilience, "automatic failover is off", g.failover)
	f.has(lessResilience, "Multi-AZ is off", g.multiAZ)
	f.has(lessResilience, "writes are no longer durable before they are acknowledged", g.durability == "sync")
	f.has(lessResilience, "the group left its datastore", g.global != nil)
	f.has(irreversible, "the group left its datastore", g.global != nil)

	for _, sh := range g.servingShards() {
		f.trait(interruption, "shard "+sh.id+" has another primary", sh.members[0].serial)
		f.count(lessResilience, "shard "+sh.id+" has fewer replicas", len(sh.members))
		f.has(lessResilience, "shard "+sh.id+" is in a single zone", spansZones(zonesOf(sh.members)))
	}
	if g.clusterMode != modeDisabled {
		f.addresses = append(f.addresses, *s.configurationEndpoint(g))
	}
	if g.clusterMode != modeEnabled {
		f.addresses = append(f.addresses, *s.primaryEndpoint(g), *s.readerEndpoint(g))
	}
}

// servingShards returns the shards without the members that are on their way in or out.
func (g *group) servingShards() []shard {
	var serving []shard
	for _, sh := range g.shards {
		members := slices.DeleteFunc(slices.Clone(sh.members), func(m *cluster) bool { return !m.joined || m.status == deleting })
		if len(members) > 0 {
			serving = append(serving, shard{id: sh.id, members: members})
		}
	}
	return serving
}

func (f *facts) ofServerless(c *serverlessCache) {
	f.release = c.release
	f.level(lessCapacity, "the storage limit is lower", c.storage.ceiling())
	f.level(lessCapacity, "the ECPU limit is lower", c.ecpu.ceiling())
	f.count(lessResilience, "backups are kept for fewer days", c.retention)
}

func (l limit) ceiling() float64 {
	if l.Maximum == 0 {
		return math.Inf(1)
	}
	return float64(l.Maximum)
}
