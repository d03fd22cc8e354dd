package engine

import "strings"

const (
	defaultPrefix = "default."
	clusterSuffix = ".cluster.on"
)

// DefaultParameterGroup names the group that AWS provides for a release.
func (r Release) DefaultParameterGroup(clusterMode bool) string {
	if clusterMode {
		return defaultPrefix + r.Family() + clusterSuffix
	}
	return defaultPrefix + r.Family()
}

// DefaultGroup is what the name of a default parameter group tells.
type DefaultGroup struct {
	Family      string
	ClusterMode bool
}

// ParseDefaultGroup reads a name. It reports false for a user's own group,
// whose name cannot hold a dot.
func ParseDefaultGroup(name string) (DefaultGroup, bool) {
	rest, isDefault := strings.CutPrefix(name, defaultPrefix)
	family, clusterMode := strings.CutSuffix(rest, clusterSuffix)
	return DefaultGroup{family, clusterMode}, isDefault
}

// Fits reports whether the group can serve a release, whose version may be open.
func (g DefaultGroup) Fits(r Release) bool {
	if r.Version.IsZero() {
		return strings.HasPrefix(g.Family, r.Engine)
	}
	return g.Family == r.Family()
}

// IsGeneratedGroup reports whether a global datastore made the parameter group
// for one of its members.
func IsGeneratedGroup(name string) bool { return strings.HasPrefix(name, "global-datastore-") }

// IsOwnGroup reports whether a name is that of a parameter group which is not one of AWS's defaults.
func IsOwnGroup(name string) bool { return name != "" && !strings.HasPrefix(name, defaultPrefix) }
