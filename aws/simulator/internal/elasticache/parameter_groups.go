package elasticache

import (
	"cmp"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

const clusterOn = ".cluster.on"

type parameterGroup struct {
	object
	family, description string
	values              map[string]string
	oldValues           before[map[string]string]
	// ownPercent marks a reserved-memory-percent that displaced reserved-memory, and so is the user's at any value.
	ownPercent bool
	// global is set on a group that a global datastore generated for one of its members.
	global *globalGroup
}

type parameterGroupName struct {
	CacheParameterGroupName string `required:"true"`
}

func (g *parameterGroup) clustered() bool { return g.values[clusterEnabled] == "yes" }

func (g *parameterGroup) value(name string) string {
	return cmp.Or(g.values[name], catalogues[g.family][name].preset)
}

// fits checks the group against an engine version.
func (g *parameterGroup) fits(r release) error {
	switch {
	case !strings.HasPrefix(g.family, r.engine):
		return badCombination("The parameter group %s is not applicable to engine %s. Expected a parameter group of family %s.", g.id, r.engine, r.family)
	case g.family != r.family:
		return badCombination("Expected a parameter group of family %s but found one of family %s", r.family, g.family)
	}
	return nil
}

func (s *Service) addDefaultParameterGroups() {
	add := func(name, family string, values map[string]string) {
		if !s.parameterGroups.has(name) {
			s.parameterGroups.add(&parameterGroup{
				object:      s.builtIn(parameterGroupKind, name),
				family:      family,
				description: "Default parameter group for " + family,
				values:      values,
			})
		}
	}
	for _, r := range releases {
		add("default."+r.family, r.family, nil)
		if r.engine != memcached && r.atLeast("3.2") {
			add("default."+r.family+clusterOn, r.family, map[string]string{clusterEnabled: "yes"})
		}
	}
}

func (s *Service) defaultParameterGroup(family string, clustered bool) (*parameterGroup, error) {
	if clustered {
		family += clusterOn
	}
	return s.parameterGroups.find("default." + family)
}

// oldestIn returns the first release of a family, or the zero value when there is no such family.
func oldestIn(family string) release {
	for _, r := range releases {
		if r.family == family {
			return r
		}
	}
	return release{}
}

func checkFamily(family string) error {
	if isZero(oldestIn(family)) {
		return badValue("CacheParameterGroupFamily %s is not a valid parameter group family.", family)
	}
	return nil
}

func (s *Service) createParameterGroup(in *struct {
	parameterGroupName
	tagged
	CacheParameterGroupFamily, Description string `required:"true"`
},
) (any, error) {
	if err := cmp.Or(s.parameterGroups.admit(in.CacheParameterGroupName, in.Tags), checkFamily(in.CacheParameterGroupFamily),
		s.parameterGroups.withinQuota(s.account.quotas.ParameterGroups, "CacheParameterGroupQuotaExceeded")); err != nil {
		return nil, err
	}
	g := &parameterGroup{
		object: s.newObject(parameterGroupKind, in.CacheParameterGroupName, in.Tags),
		family: in.CacheParameterGroupFamily, description: in.Description, values: map[string]string{},
	}
	s.parameterGroups.add(g)
	return result("CacheParameterGroup", g.view())
}

func (g *parameterGroup) view() any {
	return elements{
		{"CacheParameterGroupName", g.id}, {"CacheParameterGroupFamily", g.family}, {"Description", g.description},
		{"IsGlobal", g.global != nil}, {"ARN", g.arn},
	}
}

func (s *Service) describeParameterGroups(in *struct {
	paging
	CacheParameterGroupName string
},
) (any, error) {
	return s.parameterGroups.describe(in.CacheParameterGroupName, in.pager(), "CacheParameterGroups>CacheParameterGroup", (*parameterGroup).view)
}

func (s *Service) deleteParameterGroup(in *parameterGroupName) (any, error) {
	g, err := s.editableParameterGroup(in.CacheParameterGroupName, parameterValues{})
	if err != nil {
		return nil, err
	}
	switch {
	case s.usage.inUse(g.key()), s.justReleased(&g.object) && !s.region.Holds(doubt.ReleasedAtOnce):
		return nil, g.refuse("cannot be deleted: one or more cache clusters are still members of it.")
	}
	s.parameterGroups.remove(g)
	return nil, nil
}
