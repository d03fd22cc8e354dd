package elasticache

import (
	"slices"
	"strings"
)

// nodeSizes is in ascending order. Each node family has some of them.
var nodeSizes = strings.Fields("micro small medium large xlarge 2xlarge 4xlarge 8xlarge 10xlarge 12xlarge 16xlarge 24xlarge")

const (
	burstableSizes = "micro small medium"
	gravitonSizes  = "large xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge"
	fifthSizes     = "large xlarge 2xlarge 4xlarge 12xlarge 24xlarge"
)

var nodeTypes = func() []string {
	var types []string
	for family, sizes := range map[string]string{
		"t2": burstableSizes, "t3": burstableSizes, "t4g": burstableSizes, "m5": fifthSizes, "r5": fifthSizes,
		"m3": "medium large xlarge 2xlarge", "m4": "large xlarge 2xlarge 4xlarge 10xlarge",
		"r3": "large xlarge 2xlarge 4xlarge 8xlarge", "r4": "large xlarge 2xlarge 4xlarge 8xlarge 16xlarge",
		"m6g": gravitonSizes, "m7g": gravitonSizes, "r6g": gravitonSizes, "r7g": gravitonSizes, "c7gn": gravitonSizes,
		"r6gd": "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge",
	} {
		for size := range strings.FieldsSeq(sizes) {
			types = append(types, "cache."+family+"."+size)
		}
	}
	slices.Sort(types)
	return types
}()

func checkNodeType(nodeType string) error {
	if !slices.Contains(nodeTypes, nodeType) {
		return badValue("Invalid Cache Node Type: %q", nodeType)
	}
	return nil
}

func tiersData(nodeType string) bool { return strings.HasPrefix(nodeType, "cache.r6gd.") }

func nodeSize(nodeType string) int {
	return slices.Index(nodeSizes, nodeType[strings.LastIndex(nodeType, ".")+1:])
}

func (c *config) checkResize(to string) error {
	switch {
	case to == c.nodeType:
	case c.release.family == "memcached1.4":
		return badCombination("Scaling is not supported for memcached %s. It needs version 1.5 or later.", c.release.full)
	case tiersData(c.nodeType) != tiersData(to):
		return badCombination("Cannot scale between node types with and without data tiering.")
	}
	return checkNodeType(to)
}

func (s *Service) listAllowedNodeTypes(in *struct{ CacheClusterID, ReplicationGroupID string }) (any, error) {
	c, err := s.namedCache(in.ReplicationGroupID, in.CacheClusterID)
	if err != nil {
		return nil, err
	}
	var up, down []string
	for _, to := range nodeTypes {
		switch {
		case to == c.nodeType || c.checkResize(to) != nil:
		case nodeSize(to) >= nodeSize(c.nodeType):
			up = append(up, to)
		default:
			down = append(down, to)
		}
	}
	return elements{{"ScaleUpModifications>member", up}, {"ScaleDownModifications>member", down}}, nil
}
