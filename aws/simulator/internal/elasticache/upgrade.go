package elasticache

import (
	"cmp"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

func (s *Service) planUpgrade(c *config, in *modifyInput, e *edit) error {
	target, engine := e.target(in), cmp.Or(strings.ToLower(in.Engine), c.release.engine)
	if in.EngineVersion == "" && engine != c.release.engine {
		return badCombination("EngineVersion must be given when the engine is changed.")
	}
	var named *parameterGroup
	if in.CacheParameterGroupName != "" {
		var err error
		if named, err = s.parameterGroups.find(in.CacheParameterGroupName); err != nil {
			return err
		}
	}
	if in.EngineVersion != "" {
		if in.Engine == "" && named != nil && !strings.HasPrefix(named.family, engine) {
			return named.fits(c.release)
		}
		to, err := s.findRelease(engine, in.EngineVersion)
		if err != nil {
			return err
		}
		if !to.sameAs(c.release) {
			return s.planRelease(c, to, named, target)
		}
		if target.release != nil && s.region.Holds(doubt.RevertCancels) {
			target.release, target.parameterGroup = nil, nil
		}
	}
	return s.planSwap(c, in, named, e)
}

// planSwap moves a cache to the parameter group that a request names, if any, when it names no new version.
func (s *Service) planSwap(c *config, in *modifyInput, named *parameterGroup, e *edit) error {
	target := e.target(in)
	switch {
	case named == nil:
		return nil
	case named == c.parameterGroup:
		if target.release == nil && target.clusterMode == "" {
			target.parameterGroup = nil
		}
		return nil
	case target.release != nil:
		if in.ApplyImmediately || named.family != c.release.family {
			target.parameterGroup = named
			return named.fits(*target.release)
		}
	case !in.ApplyImmediately && target.clusterMode == "" && s.region.Holds(doubt.SwapWaits):
		target.parameterGroup = named
		return named.fits(c.release)
	}
	e.now.parameterGroup = named
	return named.fits(c.release)
}

// planRelease moves a cache to another version, with the parameter group that the request names, if any.
func (s *Service) planRelease(c *config, to release, named *parameterGroup, target *change) error {
	if err := c.release.checkMoveTo(to); err != nil {
		return err
	}
	next := c.parameterGroup
	switch {
	case named != nil:
		next = named
	case target.parameterGroup != nil && target.parameterGroup.family == to.family:
		next = target.parameterGroup
	case next.family == to.family || !next.builtIn:
	case c.release.knownToSwapDefaults(to) || s.region.Holds(doubt.DefaultGroupSwapped):
		var err error
		if next, err = s.defaultParameterGroup(to.family, next.clustered()); err != nil {
			return err
		}
	}
	target.release, target.parameterGroup = &to, unless(next, c.parameterGroup)
	return next.fits(to)
}

// checkFixedParameters refuses a new parameter group that differs where a live cache cannot follow.
func (e *edit) checkFixedParameters(c *config, clustered bool) error {
	const differs = "The parameter %s has a different value in the requested parameter group than the current one."
	for _, g := range []*parameterGroup{e.now.parameterGroup, e.later.parameterGroup} {
		switch {
		case g == nil:
		case g.clustered() != clustered:
			return badValue(differs, clusterEnabled)
		case g.value(databases) != c.parameterGroup.value(databases):
			return badValue(differs, databases)
		}
	}
	return nil
}
