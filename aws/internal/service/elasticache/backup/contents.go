package backup

import (
	"fmt"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Contents is what decides whether the data of one cache can be restored into another.
type Contents struct {
	// Release has no version where AWS is to pick one.
	engine.Release
	// NodeType is "" for a serverless cache.
	NodeType                       string
	ClusterMode, Tiered, Encrypted bool
}

// Target is the Contents of a new cache.
type Target struct {
	Contents
	// IsOpen says that some of them are not known yet.
	IsOpen bool
}

// cannotBeSaved says why AWS takes no snapshot of a cache, or gives "".
func (c Contents) cannotBeSaved() string {
	switch {
	case c.Engine == engine.Memcached && c.NodeType != "":
		return "a Memcached cluster has no snapshots"
	case c.NodeType == "cache.t1.micro":
		return "AWS takes no snapshot of a cache.t1.micro; change node_type in an apply of its own first"
	}
	return ""
}

// obstacle says why AWS would not restore the data into a new cache, or gives "". Where that is not confirmed it
// assumes the worse, since the old cache would be gone by then.
func (c Contents) obstacle(to Target) string {
	newest := to.Release
	if newest.Version.IsZero() && newest.Engine == engine.Redis {
		newest = engine.Nearest(engine.Redis)
	}
	isOlder := !c.Version.IsZero() && !newest.Version.IsZero() && !c.CanBecome(newest)
	switch {
	case to.IsOpen:
	case (c.Engine == engine.Memcached) != (to.Engine == engine.Memcached):
		return fmt.Sprintf("data of %s cannot be restored into %s (engine)", c.Engine, to.Engine)
	case isOlder:
		return fmt.Sprintf("data of %s cannot be restored into the older %s (engine, engine_version)", c.Release, newest)
	case c.Tiered && !to.Tiered:
		return "tiered data can be restored only onto r6gd nodes (node_type, data_tiering_enabled)"
	case c.ClusterMode && !to.ClusterMode:
		return `data in cluster mode can be restored only with cluster_mode = "enabled"`
	case c.Encrypted && !to.Encrypted:
		return "AWS is not known to restore encrypted data into a cache without at_rest_encryption_enabled"
	}
	return ""
}

// warnOfRisks is about a restore that works only for some data.
func (c Contents) warnOfRisks(s *resource.Succession, to Target) {
	if to.IsOpen {
		return
	}
	s.Warn(!c.ClusterMode && to.ClusterMode && c.Engine != engine.Memcached,
		"The restore fails if there are keys outside database 0, since cluster mode has no other.")
	hasOtherNodes := c.NodeType != "" && to.NodeType != "" && c.NodeType != to.NodeType
	s.Warn(hasOtherNodes && engine.MayBeSmaller(c.NodeType, to.NodeType), "The restore fails if the data does not fit %s.", to.NodeType)
}
