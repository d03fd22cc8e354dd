package elasticache

// cache is a replication group or a cache cluster, for what treats them alike. One of group and cluster is set.
type cache struct {
	*object
	*config
	group   *group
	cluster *cluster
}

func (g *group) asCache() cache   { return cache{&g.object, g.config, g, nil} }
func (c *cluster) asCache() cache { return cache{&c.object, c.config, nil, c} }

// namedCache finds the cache of a request that takes either kind of id.
func (s *Service) namedCache(groupID, clusterID string) (cache, error) {
	if (groupID == "") == (clusterID == "") {
		return cache{}, badCombination("Specify exactly one of ReplicationGroupId and CacheClusterId.")
	}
	if groupID != "" {
		g, err := s.groups.find(groupID)
		if err != nil {
			return cache{}, err
		}
		return g.asCache(), nil
	}
	c, err := s.clusters.find(clusterID)
	if err != nil {
		return cache{}, err
	}
	return c.asCache(), nil
}

func (c cache) isUnshardedGroup() bool { return c.group != nil && c.group.clusterMode != modeEnabled }

func (c cache) entry() entry {
	if c.group != nil {
		return c.group
	}
	return c.cluster
}

// clusters returns the members of a group, or else the cluster itself.
func (c cache) clusters() []*cluster {
	if c.group != nil {
		return c.group.members()
	}
	return []*cluster{c.cluster}
}

// whole is the group of a member, or else the cluster itself.
func (c *cluster) whole() cache {
	if c.group != nil {
		return c.group.asCache()
	}
	return c.asCache()
}

func (c cache) settled() error {
	if c.group != nil {
		return c.group.settled()
	}
	return c.ready()
}

func (s *Service) occupyCache(c cache, status string, finish func()) {
	if c.group != nil {
		s.occupyGroup(c.group, status, finish)
	} else {
		s.occupy(c.object, status, s.transition(), finish)
	}
}
