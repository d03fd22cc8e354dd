package elasticache

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

type parameterValues struct {
	ParameterNameValues []struct{ ParameterName, ParameterValue string } `item:"ParameterNameValue"`
}

// hidden returns the one of the two reserved-memory parameters that the group does not hold.
func (g *parameterGroup) hidden() string {
	if _, set := g.values[reservedMemory]; set || isRedis2(g.family) {
		return reservedMemoryPercent
	}
	return reservedMemory
}

// isUsers tells whether a parameter that has been set is listed as the user's.
func (s *Service) isUsers(g *parameterGroup, p parameter) bool {
	switch value := g.values[p.name]; {
	case value != p.preset, value == "", p.name == reservedMemory, p.name == reservedMemoryPercent && g.ownPercent:
		return true
	}
	return s.region.Holds(doubt.DefaultValueIsUser)
}

func (s *Service) parametersOf(g *parameterGroup, source string) []parameterView {
	var views []parameterView
	known := catalogues[g.family]
	for _, name := range slices.Sorted(maps.Keys(known)) {
		p := known[name]
		value, set := g.values[name]
		view := p.view(p.preset, "system")
		switch {
		case set && g.builtIn:
			view.ParameterValue = value
		case set && s.isUsers(g, p):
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
	return pageOf(in.pager(), "Parameters>Parameter", s.parametersOf(&seen, in.Source))
}

func (s *Service) describeDefaultParameters(in *struct {
	paging
	CacheParameterGroupFamily string `required:"true"`
},
) (any, error) {
	untouched := parameterGroup{family: in.CacheParameterGroupFamily}
	page, err := pageOf(in.pager(), "Parameters>Parameter", s.parametersOf(&untouched, ""))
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
	case !g.atRest() && s.refusesWhilePending(g):
		return nil, g.refuse("has pending changes.")
	}
	values := maps.Clone(g.values)
	for _, p := range in.ParameterNameValues {
		known, value := catalogues[g.family][p.ParameterName], p.ParameterValue
		if normal := known.normalise(value); normal != value && s.region.Holds(doubt.ValuesNormalised) {
			value = normal
		}
		if !known.accepts(value) {
			return nil, badValue("Invalid parameter value %q for %s; allowed values are: %s", value, known.name, known.allowed)
		}
		delete(values, displaces[known.name])
		values[known.name] = value
	}
	return s.setParameters(g, values)
}

var displaces = map[string]string{reservedMemory: reservedMemoryPercent, reservedMemoryPercent: reservedMemory}

func (s *Service) refusesWhilePending(g *parameterGroup) bool {
	if s.region.Holds(doubt.ParametersBusyInUse) {
		return s.usage.inUse(g.key())
	}
	return s.region.Holds(doubt.ParametersBusyAlways)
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
		switch known, exists := catalogues[g.family][p.ParameterName]; {
		case !exists:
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
	displacing := g.ownPercent || g.values[reservedMemory] != ""
	g.ownPercent = displacing && values[reservedMemoryPercent] != ""
	g.oldValues = before[map[string]string]{g.values, s.newReadLag()}
	s.storeParameters(g, values)
	if g.global != nil && slices.ContainsFunc(g.global.members, func(m *group) bool { return m.parameterGroup == g }) {
		for _, member := range g.global.members {
			if member.parameterGroup.global == g.global {
				member.service.storeParameters(member.parameterGroup, maps.Clone(values))
			}
		}
	}
	s.occupy(&g.object, modifying, s.lag(), nil)
	return result("CacheParameterGroupName", g.id)
}

func (s *Service) storeParameters(g *parameterGroup, values map[string]string) {
	old := g.bootValues()
	g.values = values
	awaitReboot(s.clustersRunning(g), old, g.bootValues())
}

// clustersRunning leaves out the clusters that only wait to move to a parameter group.
func (s *Service) clustersRunning(g *parameterGroup) []*cluster {
	return slices.DeleteFunc(usersIn(s.clusters, s.usage, &g.object), func(c *cluster) bool { return c.parameterGroup != g })
}
