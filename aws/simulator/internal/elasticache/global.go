package elasticache

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const associated = "associated"

// globalGroup is a global datastore. Its first member is the primary, and its settings are that group's.
type globalGroup struct {
	object
	description string
	members     []*group
}

type globalID struct {
	GlobalReplicationGroupID string `required:"true"`
}

func (g *globalGroup) primary() *group { return g.members[0] }

func (g *group) isSecondary() bool { return g.global != nil && g.global.primary() != g }

func (g *group) role() string {
	if g.global.primary() == g {
		return "PRIMARY"
	}
	return "SECONDARY"
}

func (g *globalGroup) member(id, region string) (*group, error) {
	for _, m := range g.members {
		if strings.EqualFold(m.id, id) && m.service.region.Name == region {
			return m, nil
		}
	}
	return nil, badValue("Replication group %s in %s is not associated with Global Replication Group %s.", id, region, g.id)
}

// settledGlobal finds a datastore that is at rest, with all its members.
func (s *Service) settledGlobal(id string) (*globalGroup, error) {
	g, err := s.account.globals.findReady(id)
	if err != nil {
		return nil, err
	}
	for _, m := range g.members {
		if m.status != createFailed && m.settled() != nil {
			return nil, g.refuse("has the member %s, which is not in available state.", m.id)
		}
	}
	return g, nil
}

// occupyGlobal keeps a datastore busy until after its members, and their clusters, have settled.
func (s *Service) occupyGlobal(g *globalGroup, status string, finish func()) (any, error) {
	s.occupy(&g.object, status, s.transition()+2*s.lag(), finish)
	return result("GlobalReplicationGroup", g.view(true))
}

func globalPrefix(region string) string {
	if known := map[string]string{"us-east-1": "ldgnf", "us-east-2": "fpkhr", "us-west-1": "dsdfu", "us-west-2": "sgaui"}[region]; known != "" {
		return known
	}
	letters := sha256.Sum256([]byte(region))
	for i := range letters {
		letters[i] = 'a' + letters[i]%26
	}
	return string(letters[:5])
}

var oldNodeType = regexp.MustCompile(`^cache\.(t|[mr][34]\.)`)

func checkGlobalNodeType(nodeType string) error {
	if oldNodeType.MatchString(nodeType) {
		return badValue("Global datastores are not supported on the node type %s.", nodeType)
	}
	return nil
}

func (s *Service) createGlobal(in *struct {
	tagged
	GlobalReplicationGroupIDSuffix, PrimaryReplicationGroupID string `required:"true"`
	GlobalReplicationGroupDescription                         string
},
) (any, error) {
	id := globalPrefix(s.region.Name) + "-" + in.GlobalReplicationGroupIDSuffix
	primary, err := s.groups.findReady(in.PrimaryReplicationGroupID)
	switch err := cmp.Or(s.account.globals.admit(id, in.Tags), err); {
	case err != nil:
		return nil, err
	case primary.global != nil:
		return nil, primary.errGlobalMember()
	case primary.settled() != nil:
		return nil, primary.refuse("has members that are not in available state.")
	case !primary.release.atLeast("5.0.6"):
		return nil, badValue("Global datastores need engine version 5.0.6 or later.")
	case checkGlobalNodeType(primary.nodeType) != nil:
		return nil, checkGlobalNodeType(primary.nodeType)
	}
	g := &globalGroup{object: s.newObject(globalKind, id, in.Tags), description: in.GlobalReplicationGroupDescription}
	g.arn = strings.Replace(g.arn, ":"+s.region.Name+":", "::", 1)
	s.account.globals.add(g)
	s.join(g, primary)
	s.occupyGroup(primary, modifying, nil)
	return s.occupyGlobal(g, creating, nil)
}

// inheritFromGlobal fills a secondary's request in from the primary. It returns nil for an ordinary group.
func (s *Service) inheritFromGlobal(in *createGroupInput) (*globalGroup, error) {
	if in.GlobalReplicationGroupID == "" {
		return nil, nil
	}
	g, err := s.account.globals.findReady(in.GlobalReplicationGroupID)
	switch {
	case err != nil:
		return nil, err
	case in.Engine+in.EngineVersion+in.CacheNodeType+in.CacheParameterGroupName+in.PrimaryClusterID != "" || in.sources() > 0 ||
		in.TransitEncryptionEnabled != nil || in.AtRestEncryptionEnabled != nil || in.NumNodeGroups != nil:
		return nil, badCombination("Cannot use the given parameters when creating new replication group in an existing global replication group.")
	case len(g.members) > 2:
		return nil, badValue("A global replication group can have at most two secondaries.")
	case slices.ContainsFunc(g.members, func(m *group) bool { return m.service == s }):
		return nil, badValue("The global replication group already has a member in %s.", s.region.Name)
	}
	p := g.primary()
	in.Engine, in.EngineVersion, in.CacheNodeType = p.release.engine, p.release.name, p.nodeType
	in.TransitEncryptionEnabled, in.AtRestEncryptionEnabled, in.DataTieringEnabled = new(p.tlsMode != ""), new(p.encryptsAtRest), tiersData(p.nodeType)
	in.ClusterMode, in.NumNodeGroups = p.clusterMode, new(len(p.shards))
	if p.clusterMode == modeEnabled {
		in.AutomaticFailoverEnabled = new(true)
		if in.NumCacheClusters != nil && in.ReplicasPerNodeGroup == nil {
			in.NumCacheClusters, in.ReplicasPerNodeGroup = nil, new(*in.NumCacheClusters-1)
		}
	} else if in.AutomaticFailoverEnabled == nil {
		in.AutomaticFailoverEnabled = new(p.failover && given(in.NumCacheClusters, 1+given(in.ReplicasPerNodeGroup, 0)) > 1)
	}
	return g, nil
}

func (s *Service) join(g *globalGroup, m *group) {
	g.members = append(g.members, m)
	m.global, m.association, m.autoMinorUpgrade, m.release = g, "associating", false, g.primary().release
	m.parameterGroup = s.generateParameterGroup(m, g.primary().parameterGroup)
	s.trackGroup(m)
	s.occupy(&g.object, modifying, s.transition()+2*s.lag(), func() { m.association = associated })
}

// generateParameterGroup gives a member its own copy of a parameter group, which outlives it.
func (s *Service) generateParameterGroup(m *group, model *parameterGroup) *parameterGroup {
	name := fmt.Sprintf("global-datastore-%s-%s", m.id, digest(strconv.Itoa(s.account.serial))[:8])
	generated := &parameterGroup{
		object: s.newObject(parameterGroupKind, name, nil), family: model.family, values: map[string]string{}, global: m.global,
		description: "Generated for the global datastore " + m.global.id,
	}
	maps.Copy(generated.values, model.values)
	s.parameterGroups.add(generated)
	return generated
}

func (s *Service) describeGlobals(in *struct {
	paging
	GlobalReplicationGroupID string
	ShowMemberInfo           bool
},
) (any, error) {
	return s.account.globals.describe(in.GlobalReplicationGroupID, in.pager(), "GlobalReplicationGroups>GlobalReplicationGroup",
		func(g *globalGroup) any { return g.view(in.ShowMemberInfo) })
}

type globalChangeInput struct {
	globalID
	ApplyImmediately bool `required:"true"`
}

func (s *Service) changeableGlobal(in globalChangeInput) (*globalGroup, error) {
	if !in.ApplyImmediately {
		return nil, errNotImmediate
	}
	return s.settledGlobal(in.GlobalReplicationGroupID)
}

type modifyGlobalInput struct {
	globalChangeInput
	CacheNodeType, Engine, EngineVersion, CacheParameterGroupName string
	GlobalReplicationGroupDescription                             *string
	AutomaticFailoverEnabled                                      *bool
}

func (s *Service) modifyGlobal(in *modifyGlobalInput) (any, error) {
	g, err := s.changeableGlobal(in.globalChangeInput)
	if err != nil {
		return nil, err
	}
	upgrades := in.Engine+in.EngineVersion+in.CacheParameterGroupName != ""
	sent := slices.DeleteFunc([]bool{upgrades, in.CacheNodeType != "", in.GlobalReplicationGroupDescription != nil, in.AutomaticFailoverEnabled != nil},
		func(sent bool) bool { return !sent })
	var planned change
	switch {
	case len(sent) > 1:
		err = badCombination("A global replication group takes only one modification per request.")
	case upgrades:
		planned, err = g.planUpgrade(in)
	case in.CacheNodeType != "":
		planned.nodeType = unless(in.CacheNodeType, g.primary().nodeType)
		err = cmp.Or(g.primary().service.checkResize(g.primary().config, in.CacheNodeType), checkGlobalNodeType(in.CacheNodeType))
	case in.AutomaticFailoverEnabled != nil:
		for _, m := range g.members {
			own := &edit{}
			err = cmp.Or(err, planAvailability(m, &modifyGroupInput{AutomaticFailoverEnabled: in.AutomaticFailoverEnabled}, own))
			planned.failover = cmp.Or(planned.failover, own.later.failover)
		}
	}
	description := given(in.GlobalReplicationGroupDescription, g.description)
	if err == nil && planned.empty() && description == g.description {
		err = s.refuseNoChange()
	}
	switch {
	case err != nil:
		return nil, err
	case !planned.empty():
		for _, m := range g.members {
			own := planned
			if planned.parameterGroup != nil {
				own.parameterGroup = m.service.generateParameterGroup(m, planned.parameterGroup)
			}
			m.service.startGroupChange(m, own)
		}
	}
	return s.occupyGlobal(g, modifying, func() { g.description = description })
}

func (g *globalGroup) planUpgrade(in *modifyGlobalInput) (change, error) {
	p := g.primary()
	to, err := p.service.findRelease(cmp.Or(strings.ToLower(in.Engine), p.release.engine), cmp.Or(in.EngineVersion, p.release.name))
	switch {
	case err != nil:
		return change{}, err
	case (to.family != p.release.family) != (in.CacheParameterGroupName != ""):
		return change{}, badCombination("A parameter group is required with a major engine version upgrade, and is not allowed otherwise.")
	case to.sameAs(p.release):
		return change{}, nil
	case in.CacheParameterGroupName == "":
		return change{release: &to}, p.release.checkMoveTo(to)
	}
	named, err := p.service.parameterGroups.find(in.CacheParameterGroupName)
	if err != nil {
		return change{}, err
	}
	e := edit{now: change{release: &to, parameterGroup: named}}
	err = e.checkFixedParameters(p.config, p.clusterMode != modeDisabled)
	return e.now, cmp.Or(p.release.checkMoveTo(to), named.fits(to), err)
}

type globalShardsInput struct {
	globalChangeInput
	NodeGroupCount int `required:"true"`
}

func (s *Service) growGlobal(in *struct {
	globalShardsInput
	RegionalConfigurations []struct {
		ReplicationGroupID, ReplicationGroupRegion string
		ReshardingConfiguration                    []shardZones `item:"ReshardingConfiguration"`
	} `item:"RegionalConfiguration"`
},
) (any, error) {
	return s.reshardGlobal(in.globalShardsInput, 1, func(m *group) (resharding, error) {
		var zones []shardZones
		for _, regional := range in.RegionalConfigurations {
			if regional.ReplicationGroupRegion == m.service.region.Name {
				zones = regional.ReshardingConfiguration
			}
		}
		return m.service.planResharding(m, in.NodeGroupCount, zones, nil, nil)
	})
}

func (s *Service) shrinkGlobal(in *struct {
	globalShardsInput
	GlobalNodeGroupsToRemove, GlobalNodeGroupsToRetain []string `item:"GlobalNodeGroupId"`
},
) (any, error) {
	return s.reshardGlobal(in.globalShardsInput, -1, func(m *group) (resharding, error) {
		local := func(ids []string) []string {
			var shardIDs []string
			for _, id := range ids {
				shardIDs = append(shardIDs, strings.TrimPrefix(id, m.global.id+"-"))
			}
			return shardIDs
		}
		return m.service.planResharding(m, in.NodeGroupCount, nil, local(in.GlobalNodeGroupsToRemove), local(in.GlobalNodeGroupsToRetain))
	})
}

func (s *Service) reshardGlobal(in globalShardsInput, direction int, plan func(*group) (resharding, error)) (any, error) {
	g, err := s.changeableGlobal(in.globalChangeInput)
	if err != nil {
		return nil, err
	}
	if live := len(g.primary().shards); cmp.Compare(in.NodeGroupCount, live) != direction {
		return nil, badValue("The global replication group has %d node groups; this operation cannot take it to %d.", live, in.NodeGroupCount)
	}
	plans := make([]resharding, len(g.members))
	for i, m := range g.members {
		if plans[i], err = plan(m); err != nil {
			return nil, err
		}
	}
	for i, m := range g.members {
		m.service.startResharding(m, plans[i])
	}
	return s.occupyGlobal(g, modifying, nil)
}

// secondary finds a secondary of a datastore that is at rest.
func (s *Service) secondary(globalID, id, region string) (*group, error) {
	g, err := s.settledGlobal(globalID)
	if err != nil {
		return nil, err
	}
	m, err := g.member(id, region)
	if m == g.primary() {
		return nil, badValue("Replication group %s is the primary of the global replication group.", id)
	}
	return m, err
}

func (s *Service) failoverGlobal(in *struct {
	globalID
	PrimaryRegion, PrimaryReplicationGroupID string `required:"true"`
},
) (any, error) {
	m, err := s.secondary(in.GlobalReplicationGroupID, in.PrimaryReplicationGroupID, in.PrimaryRegion)
	if err != nil {
		return nil, err
	}
	g := m.global
	return s.occupyGlobal(g, modifying, func() {
		i := slices.Index(g.members, m)
		g.members[0], g.members[i] = m, g.members[0]
	})
}

func (s *Service) disassociateGlobal(in *struct {
	globalID
	ReplicationGroupID, ReplicationGroupRegion string `required:"true"`
},
) (any, error) {
	m, err := s.secondary(in.GlobalReplicationGroupID, in.ReplicationGroupID, in.ReplicationGroupRegion)
	if err != nil {
		return nil, err
	}
	g := m.global
	m.association = "disassociating"
	if m.atRest() {
		m.service.occupyGroup(m, modifying, nil)
	}
	return s.occupyGlobal(g, modifying, func() {
		m.global, g.members = nil, slices.DeleteFunc(g.members, func(other *group) bool { return other == m })
	})
}

func (s *Service) deleteGlobal(in *struct {
	globalID
	RetainPrimaryReplicationGroup bool `required:"true"`
},
) (any, error) {
	g, err := s.settledGlobal(in.GlobalReplicationGroupID)
	switch {
	case err != nil:
		return nil, err
	case len(g.members) > 1:
		return nil, g.refuse("still has secondary members. Disassociate them first.")
	case !in.RetainPrimaryReplicationGroup:
		return nil, badValue("RetainPrimaryReplicationGroup must be true.")
	}
	return s.occupyGlobal(g, deleting, func() {
		g.primary().global = nil
		s.account.globals.remove(g)
	})
}

func (g *globalGroup) view(withMembers bool) any {
	p, status := g.primary(), g.status
	if g.atRest() && len(g.members) == 1 {
		status = "primary-only"
	}
	var members, shards []any
	for _, m := range g.members {
		members = append(members, elements{
			{"ReplicationGroupId", m.id}, {"ReplicationGroupRegion", m.service.region.Name}, {"Role", m.role()},
			{"AutomaticFailover", enabled(m.failover)}, {"Status", m.association},
		})
	}
	for _, sh := range p.shards {
		shards = append(shards, elements{{"GlobalNodeGroupId", g.id + "-" + sh.id}, {"Slots", sh.slots}})
	}
	view := elements{
		{"GlobalReplicationGroupId", g.id},
		{"GlobalReplicationGroupDescription", cmp.Or(g.description, " ")},
		{"ARN", g.arn},
		{"Status", status},
		{"CacheNodeType", p.nodeType},
		{"Engine", p.release.engine},
		{"EngineVersion", p.release.full},
		{"ClusterEnabled", p.clusterMode != modeDisabled},
		{"AuthTokenEnabled", len(p.auth.tokens) > 0},
		{"TransitEncryptionEnabled", p.tlsMode != ""},
		{"AtRestEncryptionEnabled", p.encryptsAtRest},
	}
	if p.clusterMode == modeEnabled {
		view = append(view, element{"GlobalNodeGroups>GlobalNodeGroup", shards})
	}
	if withMembers {
		view = append(view, element{"Members>GlobalReplicationGroupMember", members})
	}
	return view
}
