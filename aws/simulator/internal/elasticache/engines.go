package elasticache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	redis     = "redis"
	valkey    = "valkey"
	memcached = "memcached"
)

// release is an engine version: name is what a request says, and full what a reply says.
type release struct {
	engine, name, full, family string
}

// releases lists each engine's versions, oldest first.
var releases = []release{
	{redis, "2.6.13", "2.6.13", "redis2.6"}, {redis, "2.8.24", "2.8.24", "redis2.8"},
	{redis, "3.2.6", "3.2.6", "redis3.2"}, {redis, "3.2.10", "3.2.10", "redis3.2"}, {redis, "4.0.10", "4.0.10", "redis4.0"},
	{redis, "5.0.0", "5.0.0", "redis5.0"}, {redis, "5.0.3", "5.0.3", "redis5.0"}, {redis, "5.0.4", "5.0.4", "redis5.0"},
	{redis, "5.0.5", "5.0.5", "redis5.0"}, {redis, "5.0.6", "5.0.6", "redis5.0"},
	{redis, "6.0", "6.0.5", "redis6.x"}, {redis, "6.2", "6.2.6", "redis6.x"},
	{redis, "7.0", "7.0.7", "redis7"}, {redis, "7.1", "7.1.0", "redis7"},
	{valkey, "7.2", "7.2.6", "valkey7"},
	{valkey, "8.0", "8.0.1", "valkey8"}, {valkey, "8.1", "8.1.0", "valkey8"}, {valkey, "8.2", "8.2.0", "valkey8"},
	{valkey, "9.0", "9.0.0", "valkey9"}, {valkey, "9.1", "9.1.0", "valkey9"},
	{memcached, "1.4.34", "1.4.34", "memcached1.4"}, {memcached, "1.5.10", "1.5.10", "memcached1.5"}, {memcached, "1.5.16", "1.5.16", "memcached1.5"},
	{memcached, "1.6.6", "1.6.6", "memcached1.6"}, {memcached, "1.6.12", "1.6.12", "memcached1.6"},
	{memcached, "1.6.17", "1.6.17", "memcached1.6"}, {memcached, "1.6.22", "1.6.22", "memcached1.6"},
}

var defaultVersions = map[string]string{redis: "7.1", valkey: "8.2", memcached: "1.6.22"}

func findRelease(engine, version string) (release, error) {
	version = cmp.Or(version, defaultVersions[engine])
	if engine == redis && version == "6.x" {
		version = "6.2"
	}
	for _, r := range releases {
		if r.engine == engine && r.name == version {
			return r, nil
		}
		if r.engine == engine && strings.HasPrefix(version, r.name+".") {
			return release{}, badValue("Specific version selection is not allowed for %s %s. Use %s.", engine, version, r.name)
		}
	}
	return release{}, badCombination("Cannot find version %s for %s", version, engine)
}

func versionNumbers(version string) []int {
	var numbers []int
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // only versions from the table, or checked ones, come here
		numbers = append(numbers, n)
	}
	return numbers
}

func (r release) atLeast(version string) bool {
	return slices.Compare(versionNumbers(r.full), versionNumbers(version)) >= 0
}

func (r release) major() string { return strconv.Itoa(versionNumbers(r.full)[0]) }

func (r release) sameAs(other release) bool { return r.engine == other.engine && r.name == other.name }

func (r release) checkMoveTo(to release) error {
	switch {
	case r.engine == valkey && to.engine == redis && r.name == "7.2" && to.name == "7.1":
		return nil
	case r.engine != to.engine && (r.engine != redis || to.engine != valkey), !to.atLeast(r.name):
		return badCombination("Cannot modify %s %s to %s %s.", r.engine, r.full, to.engine, to.name)
	}
	return nil
}

var fullVersion = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

// patched returns the release as the service leaves it after patching it to a full version, or to the next patch.
func (r release) patched(version string) (release, error) {
	if version == "" {
		n := versionNumbers(r.full)
		r.full = fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]+1)
		return r, nil
	}
	for _, to := range releases {
		if to.family == r.family && fullVersion.MatchString(version) && strings.HasPrefix(version+".", to.name+".") {
			to.full = version
			return to, nil
		}
	}
	return r, fmt.Errorf("%q is not a full version in the family %s", version, r.family)
}

func describeEngineVersions(in *struct {
	paging
	Engine, EngineVersion, CacheParameterGroupFamily string
	DefaultOnly                                      bool
},
) (any, error) {
	type view struct {
		Engine, EngineVersion, CacheParameterGroupFamily, CacheEngineDescription, CacheEngineVersionDescription string
	}
	var views []view
	for _, r := range releases {
		if matches(in.Engine, r.engine) && matches(in.EngineVersion, r.name) && matches(in.CacheParameterGroupFamily, r.family) &&
			(!in.DefaultOnly || defaultVersions[r.engine] == r.name) {
			views = append(views, view{r.engine, r.name, r.family, r.engine, r.engine + " version " + r.full})
		}
	}
	return pageOf(in.pager(), "CacheEngineVersions>CacheEngineVersion", views)
}
