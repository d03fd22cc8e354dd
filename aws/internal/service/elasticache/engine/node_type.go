package engine

import (
	"regexp"
	"strconv"
)

// nodeType is what the name of a node type tells.
type nodeType struct {
	class, family string
	// scale counts the size in multiples of large. It is 0 for a name that says nothing known.
	scale float64
}

var (
	nodeTypeParts = regexp.MustCompile(`^cache\.(([a-z])[a-z0-9]+)\.(?:(\d+)xlarge|(\w+))$`)
	namedScales   = map[string]float64{"micro": 1.0 / 12, "small": 0.25, "medium": 0.5, "large": 1, "xlarge": 2}
	// largeMemory is roughly the GiB of each class at the size large.
	largeMemory = map[string]float64{"c": 3.1, "m": 6.4, "r": 13, "t": 6.2}
	// twins gives the earlier family with which one shares its memory, size for size.
	twins = map[string]string{"t4g": "t3", "m6g": "m5", "m7g": "m5", "r6g": "r5", "r7g": "r5"}
)

func parseNodeType(name string) nodeType {
	parts := nodeTypeParts.FindStringSubmatch(name)
	if parts == nil {
		return nodeType{}
	}
	parsed := nodeType{class: parts[2], family: parts[1], scale: namedScales[parts[4]]}
	if multiple, err := strconv.Atoi(parts[3]); err == nil {
		parsed.scale = namedScales["xlarge"] * float64(multiple)
	}
	if twin, hasTwin := twins[parsed.family]; hasTwin {
		parsed.family = twin
	}
	return parsed
}

// IsFamiliarSize reports whether a node type ends in a size such as small or 2xlarge.
func IsFamiliarSize(name string) bool { return parseNodeType(name).scale > 0 }

func (n nodeType) memory() float64 { return largeMemory[n.class] * n.scale }

// MayBeSmaller reports whether a node type may have less memory, or fewer cores, than the one that it follows.
func MayBeSmaller(earlier, later string) bool {
	// margin is more than the memory of a class differs between its generations.
	const margin = 1.3

	from, to := parseNodeType(earlier), parseNodeType(later)
	switch {
	case from.memory() == 0 || to.scale < from.scale:
		return true
	case from.family == to.family:
		return false
	}
	return to.memory() < margin*from.memory()
}
