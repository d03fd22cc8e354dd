package serverless

import (
	"fmt"
	"regexp"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

var majorPattern = regexp.MustCompile(`^v?(1\.\d{1,2}|[2-9]|[1-9]\d)(\.(\d+|x)){0,2}$`)

// majorOf cuts a version to the part that a request takes, or gives "".
func majorOf(version string) string {
	return api.At(majorPattern.FindStringSubmatch(resource.AnyCase(version)), 1)
}

func checkMajor(version string) error {
	if majorOf(version) == "" {
		return fmt.Errorf(`%q is not a major version such as "8", or "1.6" for Memcached`, version)
	}
	return nil
}

func releaseIn(values resource.Values) engine.Release {
	return engine.OfServerless(engineName.In(values), majorVersion.In(values))
}

// planRelease replaces the cache for an edit to a release that AWS has no call to reach.
func planRelease(p *resource.Plan) {
	running, wanted := releaseIn(p.Old), releaseIn(p.New)
	isForeignVersion := p.Configured(majorVersion) && engine.Of(wanted.Version) != wanted.Engine
	p.About(engineName, majorVersion).Refuse(isForeignVersion,
		"major_engine_version %q is not a version of engine %q: Redis has 7, Valkey 7 and later, and Memcached 1.6",
		majorVersion.In(p.New), wanted.Engine)
	if p.Creating() || !p.Changes(engineName, majorVersion) {
		return
	}

	swapsMemcached := (running.Engine == engine.Memcached) != (wanted.Engine == engine.Memcached)
	switch {
	case swapsMemcached && !p.Unknown(engineName):
		p.Replace(engineName, fmt.Sprintf("cannot go from %s to %s in place", running.Engine, wanted.Engine))
	case p.Unknown(engineName, majorVersion):
		api.DeferRelease(p, engineName, majorVersion)
	case running.CanBecome(wanted):
	case api.KeepNewerRelease(p, running, wanted, engineName, majorVersion):
	case p.Changes(engineName):
		p.Replace(engineName, fmt.Sprintf("cannot go from %s %s to %s in place", running.Engine, majorVersion.In(p.Old), wanted.Engine))
	default:
		p.Replace(majorVersion, "cannot go down from "+majorVersion.In(p.Old))
	}
}
