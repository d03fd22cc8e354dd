package elasticache

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// configView is what the replies for a group and for a cluster share.
type configView struct {
	ARN                                                                 string
	CacheNodeType, SnapshotWindow                                       string `xml:",omitempty"`
	TransitEncryptionMode, AuthTokenLastModifiedDate                    string `xml:",omitempty"`
	SnapshotRetentionLimit                                              *int
	AuthTokenEnabled, TransitEncryptionEnabled, AtRestEncryptionEnabled bool
	AutoMinorVersionUpgrade                                             bool
	Engine, NetworkType                                                 string
	IPDiscovery                                                         string     `xml:"IpDiscovery"`
	Logs                                                                []logState `xml:"LogDeliveryConfigurations>LogDeliveryConfiguration"`
	ConfigurationEndpoint                                               *endpoint
}

func (c *config) view(arn string) configView {
	v := configView{
		ARN: arn, CacheNodeType: c.nodeType, SnapshotWindow: c.snapshotWindow, TransitEncryptionMode: c.tlsMode,
		AuthTokenLastModifiedDate: timestamp(c.auth.changed), AuthTokenEnabled: len(c.auth.tokens) > 0,
		TransitEncryptionEnabled: c.tlsMode != "", AtRestEncryptionEnabled: c.encryptsAtRest, AutoMinorVersionUpgrade: c.autoMinorUpgrade,
		Engine: c.release.engine, NetworkType: c.networkType, IPDiscovery: c.ipDiscovery,
	}
	if c.release.engine == memcached {
		v.TransitEncryptionMode = ""
	} else {
		v.SnapshotRetentionLimit = new(c.retention)
	}
	return v
}

type clusterView struct {
	configView
	ID                                              string `xml:"CacheClusterId"`
	GroupID                                         string `xml:"ReplicationGroupId,omitempty"`
	Outpost                                         string `xml:"PreferredOutpostArn,omitempty"`
	CacheClusterCreateTime                          string `xml:",omitempty"`
	CacheClusterStatus, EngineVersion               string
	PreferredAvailabilityZone                       string `xml:",omitempty"`
	CacheSubnetGroupName, ClientDownloadLandingPage string
	PreferredMaintenanceWindow                      string
	NumCacheNodes                                   int
	ReplicationGroupLogDeliveryEnabled              bool
	CacheSecurityGroups                             struct{}
	CacheParameterGroup, NotificationConfiguration  any
	SecurityGroups                                  *[]any      `xml:"SecurityGroups>member"`
	Nodes                                           *[]nodeView `xml:"CacheNodes>CacheNode"`
	PendingModifiedValues                           struct {
		CacheNodeType, EngineVersion, AuthTokenStatus string    `xml:",omitempty"`
		NumCacheNodes                                 int       `xml:",omitempty"`
		Remove                                        *[]string `xml:"CacheNodeIdsToRemove>CacheNodeId"`
	}
}

type nodeView struct {
	ID                                             string `xml:"CacheNodeId"`
	Outpost                                        string `xml:"CustomerOutpostArn,omitempty"`
	CacheNodeStatus, CacheNodeCreateTime           string
	CustomerAvailabilityZone, ParameterGroupStatus string
	Endpoint                                       *endpoint
}

func (s *Service) clusterView(c *cluster, withNodes bool) clusterView {
	v := clusterView{
		configView:                 c.view(c.arn),
		ID:                         c.id,
		Outpost:                    c.nodes[0].outpost,
		CacheClusterStatus:         c.status,
		EngineVersion:              c.release.full,
		PreferredAvailabilityZone:  c.zone(),
		CacheSubnetGroupName:       c.subnetGroup.id,
		ClientDownloadLandingPage:  "https://console.aws.amazon.com/elasticache/home#client-download:",
		PreferredMaintenanceWindow: c.maintenanceWindow,
		NumCacheNodes:              len(c.nodes),
	}
	switch {
	case c.status == creating && c.zoneUnchosen:
		v.PreferredAvailabilityZone = ""
	case spansZones(c.zones()):
		v.PreferredAvailabilityZone = "Multiple"
	}
	if c.group != nil {
		v.GroupID, v.ReplicationGroupLogDeliveryEnabled = c.group.id, len(c.logs) > 0
	} else {
		v.Logs = c.logViews()
	}
	if c.status != creating {
		v.CacheClusterCreateTime = timestamp(c.created)
		if c.release.engine == memcached {
			v.ConfigurationEndpoint = s.endpoint(c.id+".*.cfg", c.port)
		}
	}
	if c.topicARN != "" {
		v.NotificationConfiguration = elements{{"TopicArn", c.topicARN}, {"TopicStatus", c.topicStatus}}
	}
	var securityGroups []any
	for _, id := range c.securityGroups {
		securityGroups = append(securityGroups, elements{{"SecurityGroupId", id}, {"Status", active}})
	}
	v.SecurityGroups = present(securityGroups)

	toReboot := c.nodesToReboot()
	applyStatus := parameterStatus(len(toReboot) > 0)
	v.CacheParameterGroup = elements{
		{"CacheParameterGroupName", c.parameterGroup.id}, {"ParameterApplyStatus", applyStatus}, {"CacheNodeIdsToReboot>CacheNodeId", toReboot},
	}
	if withNodes && c.status != creating && c.status != deleting {
		v.Nodes = present(s.nodeViews(c))
	}
	pending, shown := &v.PendingModifiedValues, s.shownAsPending(c.config)
	pending.CacheNodeType, pending.EngineVersion = shown.nodeType, given(shown.release, release{}).full
	pending.NumCacheNodes, pending.Remove = shown.nodeCount, present(shown.removeNodes)
	pending.AuthTokenStatus = cmp.Or(c.queued.token, c.running.token).status()
	return v
}

// shownAsPending is the change whose node type, version and node count a cluster shows as pending.
func (s *Service) shownAsPending(c *config) change {
	runs := c.running.nodeType != "" || c.running.release != nil || c.running.nodeCount != 0
	if runs && s.region.Holds(doubt.RunningPending) {
		return c.running
	}
	return c.queued
}

// nodeViews lists the nodes out of id order. Those on their way in or out have no endpoint.
func (s *Service) nodeViews(c *cluster) []nodeView {
	grown := s.withNodesIn(c, c.running.newZones)
	var views []nodeView
	for i, n := range slices.Backward(grown.nodes) {
		v := nodeView{n.id, n.outpost, available, timestamp(n.created), n.zone, parameterStatus(n.needsReboot), nil}
		switch {
		case i >= len(c.nodes):
			v.CacheNodeStatus = creating
		case slices.Contains(c.running.removeNodes, n.id):
			v.CacheNodeStatus = deleting
		default:
			v.Endpoint = s.nodeEndpoint(c, n.id)
		}
		views = append(views, v)
	}
	return views
}

func (s *Service) nodeEndpoint(c *cluster, nodeID string) *endpoint {
	if c.group != nil && s.hasTLSNames(c.group) {
		return s.endpoint(c.id+"."+c.group.id+".*", c.port)
	}
	return s.endpoint(c.id+".*."+nodeID, c.port)
}
