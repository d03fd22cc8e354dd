package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type groupView struct {
	configView
	ID                                              string `xml:"ReplicationGroupId"`
	Description, Status, AutomaticFailover, MultiAZ string
	ClusterMode, DataTiering, StorageEncryptionType string
	ReplicationGroupCreateTime                      string
	Durability, EffectiveDurability                 string `xml:",omitempty"`
	KmsKey                                          string `xml:"KmsKeyId,omitempty"`
	SnapshottingCluster                             string `xml:"SnapshottingClusterId,omitempty"`
	ClusterEnabled                                  *bool
	Members                                         *[]string    `xml:"MemberClusters>ClusterId"`
	Outposts                                        *[]string    `xml:"MemberClustersOutpostArns>ReplicationGroupOutpostArn"`
	Shards                                          *[]shardView `xml:"NodeGroups>NodeGroup"`
	UserGroups                                      *[]string    `xml:"UserGroupIds>member"`
	GlobalReplicationGroupInfo                      elements
	PendingModifiedValues                           elements
}

type shardView struct {
	ID                              string `xml:"NodeGroupId"`
	Status                          string
	Slots                           string `xml:",omitempty"`
	PrimaryEndpoint, ReaderEndpoint *endpoint
	Members                         []memberView `xml:"NodeGroupMembers>NodeGroupMember"`
}

type memberView struct {
	ID                        string `xml:"CacheClusterId"`
	NodeID                    string `xml:"CacheNodeId"`
	Outpost                   string `xml:"PreferredOutpostArn,omitempty"`
	PreferredAvailabilityZone string
	CurrentRole               string `xml:",omitempty"`
	ReadEndpoint              *endpoint
}

func storageEncryption(encrypted bool, key string) string {
	switch {
	case key != "":
		return "sse-kms"
	case encrypted:
		return "sse-elasticache"
	default:
		return "none"
	}
}

// oneOrNone lists a value unless it is "".
func oneOrNone(value string) []string {
	if value == "" {
		return nil
	}
	return []string{value}
}

func (s *Service) groupView(g *group) groupView {
	v := groupView{
		configView:                 g.view(g.arn),
		ID:                         g.id,
		Description:                g.description,
		Status:                     g.status,
		AutomaticFailover:          enabled(g.failover),
		MultiAZ:                    enabled(g.multiAZ),
		ClusterMode:                g.clusterMode,
		DataTiering:                enabled(tiersData(g.nodeType)),
		StorageEncryptionType:      storageEncryption(g.encryptsAtRest, g.kmsKey),
		ReplicationGroupCreateTime: timestamp(g.created),
		KmsKey:                     g.kmsKey,
		SnapshottingCluster:        g.snapshottingCluster,
		ClusterEnabled:             new(g.clusterMode != modeDisabled),
		UserGroups:                 present(oneOrNone(g.userGroup)),
		PendingModifiedValues:      g.pendingView(),
	}
	v.Logs = g.logViews()
	if g.running.failover != nil {
		v.AutomaticFailover = strings.TrimSuffix(enabled(*g.running.failover), "ed") + "ing"
	}
	v.Durability = g.shownDurability()
	v.EffectiveDurability = strings.Replace(v.Durability, defaultDurability, "disabled", 1)
	if g.global != nil {
		v.GlobalReplicationGroupInfo = elements{{"GlobalReplicationGroupId", g.global.id}, {"GlobalReplicationGroupMemberRole", g.role()}}
	}
	if g.status == deleting {
		v.CacheNodeType, v.ClusterEnabled = "", nil
		return v
	}
	var members, outposts []string
	for _, member := range asListed(s, g.members()) {
		members, outposts = append(members, member.id), append(outposts, oneOrNone(member.nodes[0].outpost)...)
	}
	v.Members, v.Outposts = present(members), present(outposts)
	if g.status == creating || g.status == createFailed {
		return v
	}
	var shards []shardView
	for _, sh := range asListed(s, g.shards) {
		if view := s.shardView(g, sh); len(view.Members) > 0 {
			shards = append(shards, view)
		}
	}
	v.Shards = present(shards)
	if g.clusterMode != modeDisabled {
		v.ConfigurationEndpoint = s.configurationEndpoint(g)
	}
	return v
}

// asListed puts shards or members, which come sorted, in the order of a reply.
func asListed[T any](s *Service, sorted []T) []T {
	listed := slices.Clone(sorted)
	if len(listed) > 1 && s.region.Holds(doubt.MembersReversed) {
		slices.Reverse(listed)
	}
	return listed
}

func (s *Service) hasTLSNames(g *group) bool {
	if g.tlsMode == preferred {
		return s.region.Holds(doubt.TLSNamesAtPreferred)
	}
	return g.tlsMode == required
}

// groupEndpoint takes the host's pattern without TLS, and its first label with TLS.
func (s *Service) groupEndpoint(g *group, plain, label string) *endpoint {
	if s.hasTLSNames(g) {
		return s.endpoint(label+"."+g.id+".*", g.port)
	}
	return s.endpoint(plain, g.port)
}

func (s *Service) configurationEndpoint(g *group) *endpoint {
	return s.groupEndpoint(g, g.id+".*.clustercfg", "clustercfg")
}

func (s *Service) primaryEndpoint(g *group) *endpoint {
	return s.groupEndpoint(g, g.id+".*.ng.0001", "master")
}

func (s *Service) readerEndpoint(g *group) *endpoint {
	return s.groupEndpoint(g, g.id+"-ro.*.ng.0001", "replica")
}

func (s *Service) shardView(g *group, sh *shard) shardView {
	v := shardView{ID: sh.id, Status: g.status}
	if g.clusterMode != modeDisabled {
		v.Slots = sh.slots
	}
	if g.clusterMode != modeEnabled {
		v.PrimaryEndpoint, v.ReaderEndpoint = s.primaryEndpoint(g), s.readerEndpoint(g)
	}
	for _, member := range asListed(s, byID(sh.members)) {
		m := memberView{ID: member.id, NodeID: "0001", Outpost: member.nodes[0].outpost, PreferredAvailabilityZone: member.zone()}
		if g.clusterMode != modeEnabled {
			m.CurrentRole, m.ReadEndpoint = "replica", s.nodeEndpoint(member, m.NodeID)
			if member == sh.members[0] {
				m.CurrentRole = "primary"
			}
		}
		if member.joined {
			v.Members = append(v.Members, m)
		}
	}
	return v
}

func (g *group) pendingView() elements {
	var pending elements
	add := func(name, value string) {
		if value != "" {
			pending = append(pending, element{name, value})
		}
	}
	add("PrimaryClusterId", g.queued.primary)
	add("ClusterMode", g.queued.clusterMode)
	add("AuthTokenStatus", cmp.Or(g.queued.token, g.running.token).status())
	if g.queued.failover != nil {
		add("AutomaticFailoverStatus", enabled(*g.queued.failover))
	}
	if g.resharding {
		add("Resharding>SlotMigration>ProgressPercentage", "0.0")
	}
	if next := cmp.Or(g.queued.userGroup, g.running.userGroup); next != nil {
		pending = append(pending, element{"UserGroups", elements{
			{"UserGroupIdsToAdd>member", oneOrNone(*next)}, {"UserGroupIdsToRemove>member", oneOrNone(g.userGroup)},
		}})
	}
	return pending
}
