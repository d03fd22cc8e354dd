package elasticache

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const clusterOn = ".cluster.on"

type parameterGroup struct {
	object
	family, description string
	values              map[string]string
	oldValues           before[map[string]string]
	// global is set on a group that a global datastore generated for one of its members.
	global *globalGroup
}

type parameterGroupName struct {
	CacheParameterGroupName string `required:"true"`
}

type parameterValues struct {
	ParameterNameValues []struct{ ParameterName, ParameterValue string } `item:"ParameterNameValue"`
}

func (g *parameterGroup) clustered() bool { return g.values[clusterEnabled] == "yes" }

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
			s.parameterGroups.add(&parameterGroup{object: s.builtIn(parameterGroupKind, name), family: family, description: "Default parameter group for " + family, values: values})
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

func checkFamily(family string) error {
	if !slices.ContainsFunc(releases, func(r release) bool { return r.family == family }) {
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

// hidden returns the one of the two reserved-memory parameters that the group does not hold.
func (g *parameterGroup) hidden() string {
	if _, set := g.values[reservedMemory]; set || strings.HasPrefix(g.family, "redis2.") {
		return reservedMemoryPercent
	}
	return reservedMemory
}

// parameters lists the group's parameters. One that is set to its default value does not count as the user's.
func (g *parameterGroup) parameters(source string) []parameterView {
	var views []parameterView
	known := catalogue(g.family)
	for _, name := range slices.Sorted(maps.Keys(known)) {
		p := known[name]
		value, set := g.values[name]
		view := p.view(p.preset, "system")
		switch {
		case set && g.builtIn:
			view.ParameterValue = value
		case set && (value != p.preset || value == "" || name == reservedMemory):
			view = p.view(value, "user")
		}
		if name != g.hidden() && matches(source, view.Source) {
			views = append(views, view)
		}
	}
	return views
}

func (s *Service) describeParameters(in *struct {
	parameterGroupName
	paging
	Source string
},
) (any, error) {
	g, err := s.parameterGroups.read(in.CacheParameterGroupName)
	if err := cmp.Or(err, oneOf("Source", in.Source, "user", "system", "engine-default")); err != nil {
		return nil, err
	}
	seen := *g
	seen.values = g.oldValues.or(g.values)
	return pageOf(in.pager(), "Parameters>Parameter", seen.parameters(in.Source))
}

func describeDefaultParameters(in *struct {
	paging
	CacheParameterGroupFamily string `required:"true"`
},
) (any, error) {
	untouched := parameterGroup{family: in.CacheParameterGroupFamily}
	page, err := pageOf(in.pager(), "Parameters>Parameter", untouched.parameters(""))
	if err := cmp.Or(checkFamily(untouched.family), err); err != nil {
		return nil, err
	}
	return result("EngineDefaults", append(page, element{"CacheParameterGroupFamily", untouched.family}))
}

func (s *Service) modifyParameters(in *struct {
	parameterGroupName
	parameterValues
},
) (any, error) {
	g, err := s.editableParameterGroup(in.CacheParameterGroupName, in.parameterValues)
	switch {
	case err != nil:
		return nil, err
	case len(in.ParameterNameValues) == 0:
		return nil, badValue("At least one parameter must be provided.")
	case !g.atRest() && s.usage.inUse(g.key()):
		return nil, g.refuse("has pending changes.")
	}
	values := maps.Clone(g.values)
	for _, p := range in.ParameterNameValues {
		if known := catalogue(g.family)[p.ParameterName]; !known.accepts(p.ParameterValue) {
			return nil, badValue("Invalid parameter value %q for %s; allowed values are: %s", p.ParameterValue, known.name, known.allowed)
		}
		delete(values, map[string]string{reservedMemory: reservedMemoryPercent, reservedMemoryPercent: reservedMemory}[p.ParameterName])
		values[p.ParameterName] = p.ParameterValue
	}
	return s.setParameters(g, values)
}

func (s *Service) resetParameters(in *struct {
	parameterGroupName
	parameterValues
	ResetAllParameters bool
},
) (any, error) {
	g, err := s.editableParameterGroup(in.CacheParameterGroupName, in.parameterValues)
	switch {
	case err != nil:
		return nil, err
	case in.ResetAllParameters == (len(in.ParameterNameValues) > 0):
		return nil, badCombination("Specify either ResetAllParameters or the parameters to reset.")
	case !g.atRest():
		return nil, g.refuse("has pending changes.")
	}
	values := maps.Clone(g.values)
	if in.ResetAllParameters {
		clear(values)
	}
	for _, p := range in.ParameterNameValues {
		switch {
		case p.ParameterName == reservedMemory && s.region.Partition == "aws-us-gov":
			return nil, &api.Error{Status: http.StatusInternalServerError, Code: "InternalFailure", Message: "An internal error has occurred."}
		case p.ParameterName == reservedMemory || p.ParameterName == g.hidden():
			return nil, badValue("Parameter %s doesn't exist", p.ParameterName)
		}
		delete(values, p.ParameterName)
	}
	return s.setParameters(g, values)
}

func (s *Service) editableParameterGroup(name string, in parameterValues) (*parameterGroup, error) {
	g, err := s.parameterGroups.find(name)
	switch {
	case err != nil:
		return nil, err
	case g.builtIn:
		return nil, badValue("The default cache parameter group %s cannot be modified or deleted.", g.id)
	case len(in.ParameterNameValues) > 20:
		return nil, badValue("A maximum of 20 parameters may be modified per request.")
	}
	for _, p := range in.ParameterNameValues {
		switch known, exists := catalogue(g.family)[p.ParameterName]; {
		case !exists || known.name == reservedMemoryPercent && strings.HasPrefix(g.family, "redis2."):
			return nil, badValue("Could not find parameter with name: %s", p.ParameterName)
		case known.fixed:
			return nil, badValue("The parameter %s cannot be modified.", known.name)
		}
	}
	return g, nil
}

func (s *Service) setParameters(g *parameterGroup, values map[string]string) (any, error) {
	if s.usage.inUse(g.key()) && g.clustered() != (values[clusterEnabled] == "yes") {
		return nil, badValue("The parameter cluster-enabled cannot be modified on a parameter group that is in use.")
	}
	for name, p := range catalogue(g.family) {
		if p.needsReboot && cmp.Or(values[name], p.preset) != cmp.Or(g.values[name], p.preset) {
			for _, c := range usersIn(s.clusters, s.usage, &g.object) {
				c.needsReboot = true
			}
		}
	}
	g.oldValues = before[map[string]string]{g.values, s.newReadLag()}
	g.values = values
	if g.global != nil && slices.ContainsFunc(g.global.members, func(m *group) bool { return m.parameterGroup == g }) {
		for _, member := range g.global.members {
			if member.parameterGroup.global == g.global {
				member.parameterGroup.values = maps.Clone(values)
			}
		}
	}
	s.occupy(&g.object, modifying, s.lag(), nil)
	return result("CacheParameterGroupName", g.id)
}

func (s *Service) deleteParameterGroup(in *parameterGroupName) (any, error) {
	g, err := s.editableParameterGroup(in.CacheParameterGroupName, parameterValues{})
	if err != nil {
		return nil, err
	}
	if s.usage.inUse(g.key()) {
		return nil, g.refuse("cannot be deleted: one or more cache clusters are still members of it.")
	}
	s.parameterGroups.remove(g)
	return nil, nil
}
