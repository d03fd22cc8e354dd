package elasticache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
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
var releases = slices.Concat(
	releasesOf(redis, "redis2.6", "2.6.13"),
	releasesOf(redis, "redis2.8", "2.8.6", "2.8.19", "2.8.21", "2.8.22", "2.8.23", "2.8.24"),
	releasesOf(redis, "redis3.2", "3.2.4", "3.2.6", "3.2.10"),
	releasesOf(redis, "redis4.0", "4.0.10"),
	releasesOf(redis, "redis5.0", "5.0.0", "5.0.3", "5.0.4", "5.0.5", "5.0.6"),
	releasesOf(redis, "redis6.x", "6.0.5", "6.2.6"),
	releasesOf(redis, "redis7", "7.0.7", "7.1.0"),
	releasesOf(valkey, "valkey7", "7.2.6"),
	releasesOf(valkey, "valkey8", "8.0.1", "8.1.0", "8.2.0"),
	releasesOf(valkey, "valkey9", "9.0.0", "9.1.0"),
	releasesOf(memcached, "memcached1.4", "1.4.5", "1.4.14", "1.4.24", "1.4.33", "1.4.34"),
	releasesOf(memcached, "memcached1.5", "1.5.10", "1.5.16"),
	releasesOf(memcached, "memcached1.6", "1.6.6", "1.6.12", "1.6.17", "1.6.22"),
)

// releasesOf takes full versions. From version 6 on, a request leaves the patch out.
func releasesOf(engine, family string, versions ...string) []release {
	var list []release
	for _, full := range versions {
		r := release{engine, full, full, family}
		if r.atLeast("6.0") {
			r.name = r.minor()
		}
		list = append(list, r)
	}
	return list
}

var defaultVersions = map[string]string{redis: "7.1", valkey: "9.1", memcached: "1.6.22"}

// checkEngineCase may refuse capitals in an engine's name. Users and user groups are known to take them.
func (s *Service) checkEngineCase(request *api.Request) error {
	engine := request.Params.Get("Engine")
	if engine != strings.ToLower(engine) && !strings.Contains(request.Action, "User") && s.region.Holds(doubt.CaseMattersInEngines) {
		return badValue("Invalid engine %q.", engine)
	}
	return nil
}

func (s *Service) findRelease(engine, version string) (release, error) {
	version = cmp.Or(version, defaultVersions[engine])
	if engine == redis && version == "6.x" {
		version = "6.2"
	}
	if engine == redis && version == "7.x" && s.region.Holds(doubt.LimitsAbsent) {
		version = "7.1"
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

// isValkey9 also holds for later versions.
func (r release) isValkey9() bool { return r.engine == valkey && r.atLeast("9.0") }

func (r release) major() string { return strconv.Itoa(versionNumbers(r.full)[0]) }

// minor is the version without its patch.
func (r release) minor() string { return r.full[:strings.LastIndex(r.full, ".")] }

func (r release) sameAs(other release) bool { return r.engine == other.engine && r.name == other.name }

func (r release) checkMoveTo(to release) error {
	toValkey := r.engine == redis && to.engine == valkey
	enginesFit := r.engine == to.engine || toValkey
	upgrade := enginesFit && to.atLeast(r.name)
	backToRedis := r.family == "valkey7" && to.engine == redis && to.name == "7.1"
	if upgrade || backToRedis {
		return nil
	}
	return badCombination("Cannot modify %s %s to %s %s.", r.engine, r.full, to.engine, to.name)
}

// knownToSwapDefaults tells whether AWS is known to replace a default parameter group by itself in an upgrade.
func (r release) knownToSwapDefaults(to release) bool {
	switch to.family {
	case "redis6.x":
		return r.family == "redis5.0"
	case "redis7":
		return r.family == "redis6.x"
	case "valkey7":
		return r.engine == redis
	}
	return false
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

func (r release) nextMinor() release {
	n := versionNumbers(r.full)
	r.full = fmt.Sprintf("%d.%d.0", n[0], n[1]+1)
	return r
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
