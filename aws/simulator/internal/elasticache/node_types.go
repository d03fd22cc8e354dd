package elasticache

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// nodeSizes is in ascending order. Each node family has some of them.
var nodeSizes = strings.Fields("micro small medium large xlarge 2xlarge 4xlarge 8xlarge 10xlarge 12xlarge 16xlarge 24xlarge")

const (
	burstable = "micro=0.5 small=1.37 medium=3.09"
	mGraviton = "large=6.38 xlarge=12.93 2xlarge=26.04 4xlarge=52.26 8xlarge=103.68 12xlarge=157.12 16xlarge=209.55"
	rTiered   = "xlarge=26.32 2xlarge=52.82 4xlarge=105.81 8xlarge=209.55 12xlarge=317.77 16xlarge=419.09"
	rGraviton = "large=13.07 " + rTiered
)

// firstNodeType takes no snapshots, and no cache can move to it.
const firstNodeType = "cache.t1.micro"

// nodeFamilies lists each family's sizes, with their memory in GiB.
var nodeFamilies = map[string]string{
	"t1":   "micro=0.213",
	"t2":   "micro=0.555 small=1.55 medium=3.22",
	"t3":   burstable,
	"t4g":  burstable,
	"m3":   "medium=2.78 large=6.05 xlarge=13.3 2xlarge=27.9",
	"m4":   "large=6.42 xlarge=14.28 2xlarge=29.7 4xlarge=60.78 10xlarge=154.64",
	"m5":   "large=6.38 xlarge=12.93 2xlarge=26.04 4xlarge=52.26 12xlarge=157.12 24xlarge=314.32",
	"m6g":  mGraviton,
	"m7g":  mGraviton,
	"r3":   "large=13.5 xlarge=28.4 2xlarge=58.2 4xlarge=118 8xlarge=237",
	"r4":   "large=12.3 xlarge=25.05 2xlarge=50.47 4xlarge=101.38 8xlarge=203.26 16xlarge=407",
	"r5":   "large=13.07 xlarge=26.32 2xlarge=52.82 4xlarge=105.81 12xlarge=317.77 24xlarge=635.61",
	"r6g":  rGraviton,
	"r7g":  rGraviton,
	"r6gd": rTiered,
	"c7gn": "large=3.09 xlarge=6.38 2xlarge=12.94 4xlarge=26.05 8xlarge=52.26 12xlarge=78.56 16xlarge=105.81",
}

// nodeMemory holds the GiB of each node type.
var nodeMemory = func() map[string]float64 {
	memory := map[string]float64{}
	for family, sizes := range nodeFamilies {
		for entry := range strings.FieldsSeq(sizes) {
			size, gib, _ := strings.Cut(entry, "=")
			memory["cache."+family+"."+size], _ = strconv.ParseFloat(gib, 64) // the table holds only numbers
		}
	}
	return memory
}()

var nodeTypes = slices.Sorted(maps.Keys(nodeMemory))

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

func (s *Service) checkResize(c *config, to string) error {
	switch {
	case to == c.nodeType:
	case c.release.family == "memcached1.4":
		return badCombination("Scaling is not supported for memcached %s. It needs version 1.5 or later.", c.release.full)
	case to == firstNodeType, s.withheldNodeTypes[to]:
		return badCombination("Cannot scale to the node type %s.", to)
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
	inDatastore := c.group != nil && c.group.global != nil
	var up, down []string
	for _, to := range nodeTypes {
		switch {
		case to == c.nodeType || s.checkResize(c.config, to) != nil:
		case inDatastore && checkGlobalNodeType(to) != nil:
		case nodeMemory[to] >= nodeMemory[c.nodeType]:
			up = append(up, to)
		default:
			down = append(down, to)
		}
	}
	return struct {
		Up   *[]string `xml:"ScaleUpModifications>member"`
		Down *[]string `xml:"ScaleDownModifications>member"`
	}{present(up), present(down)}, nil
}
