package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	preferred = "preferred"
	required  = "required"
)

// config is how a cache is set up. A replication group and its members share one.
type config struct {
	settings
	release        release
	nodeType       string
	parameterGroup *parameterGroup
	subnetGroup    *subnetGroup
	securityGroups []string
	port           int
	networkType    string
	// tlsMode is "" while TLS is off.
	tlsMode        string
	encryptsAtRest bool
	kmsKey         string
	auth           auth
	data           Data
	logs           map[string]*logState
	// queued waits for the maintenance window; running is being applied, and shows only once it is done.
	queued, running change
	// updates holds the status of each service update that has been started.
	updates map[string]string
}

// settings is the part of a config that changes at once, whatever ApplyImmediately says.
type settings struct {
	maintenanceWindow, snapshotWindow string
	retention                         int
	topicARN, topicStatus             string
	autoMinorUpgrade                  bool
	ipDiscovery                       string
}

// settingsInput is what the creates and modifies of groups and clusters all take.
type settingsInput struct {
	Engine, EngineVersion, CacheNodeType, CacheParameterGroupName string
	PreferredMaintenanceWindow, SnapshotWindow, IPDiscovery       string
	NotificationTopicARN                                          *string
	SnapshotRetentionLimit                                        *int
	AutoMinorVersionUpgrade                                       *bool
	AuthToken                                                     string
	SecurityGroupIDs                                              []string      `item:"SecurityGroupId"`
	CacheSecurityGroupNames                                       []string      `item:"CacheSecurityGroupName"`
	LogDeliveryConfigurations                                     []logDelivery `item:"LogDeliveryConfigurationRequest"`
}

type createInput struct {
	settingsInput
	tagged
	CacheSubnetGroupName, NetworkType, SnapshotName string
	Port                                            *int
	TransitEncryptionEnabled                        *bool
	SnapshotARNs                                    []string `item:"SnapshotArn"`
}

// describes tells whether what a create says of a cache's make-up is true of one that exists.
func (in *createInput) describes(c *config) bool {
	return matches(in.Engine, c.release.engine) &&
		matches(in.CacheNodeType, c.nodeType) &&
		matches(in.CacheSubnetGroupName, c.subnetGroup.id) &&
		matches(in.CacheParameterGroupName, c.parameterGroup.id) &&
		given(in.Port, c.port) == c.port
}

// editSettings returns a config's settings as a request leaves them.
func (s *Service) editSettings(c *config, in *settingsInput) (settings, error) {
	next := c.settings
	next.maintenanceWindow = cmp.Or(strings.ToLower(in.PreferredMaintenanceWindow), next.maintenanceWindow)
	next.snapshotWindow = cmp.Or(in.SnapshotWindow, next.snapshotWindow)
	next.retention = given(in.SnapshotRetentionLimit, next.retention)
	next.autoMinorUpgrade = given(in.AutoMinorVersionUpgrade, next.autoMinorUpgrade)
	next.ipDiscovery = cmp.Or(in.IPDiscovery, next.ipDiscovery)
	if topic := given(in.NotificationTopicARN, ""); topic != "" {
		next.topicARN, next.topicStatus = topic, active
	}
	hasBackups := next.retention != 0 || next.snapshotWindow != ""
	switch {
	case len(in.CacheSecurityGroupNames) > 0:
		return next, badValue("Use of cache security groups is not permitted in this API version for your account.")
	case c.release.engine == memcached && hasBackups:
		return next, badCombination("Engine does not support snapshotting.")
	case next.topicARN != "" && !strings.HasPrefix(next.topicARN, "arn:"):
		return next, badValue("Invalid SNS topic ARN %q.", next.topicARN)
	case c.networkType != "dual_stack" && next.ipDiscovery != c.networkType:
		return next, badCombination("IP discovery %s is not valid for network type %s.", next.ipDiscovery, c.networkType)
	}
	return next, cmp.Or(checkRetention(next.retention), oneOf("IpDiscovery", next.ipDiscovery, "ipv4", "ipv6"),
		checkWindows(next.maintenanceWindow, next.snapshotWindow), s.checkSecurityGroups(c.subnetGroup.vpc, in.SecurityGroupIDs),
		checkLogs(c.release, in.LogDeliveryConfigurations))
}

func checkRetention(days int) error {
	if days < 0 || days > 35 {
		return badValue("Invalid snapshot retention limit: %d. Retention limit must be between 0 and 35.", days)
	}
	return nil
}

// newConfig checks what groups and clusters have in common. sharded picks the default parameter group.
func (s *Service) newConfig(id string, in *createInput, sharded bool) (*config, error) {
	r, err := s.findRelease(in.Engine, in.EngineVersion)
	if err := cmp.Or(err, checkNodeType(in.CacheNodeType)); err != nil {
		return nil, err
	}
	c := &config{
		release:        r,
		nodeType:       in.CacheNodeType,
		securityGroups: in.SecurityGroupIDs,
		networkType:    cmp.Or(in.NetworkType, "ipv4"),
		port:           given(in.Port, defaultPort(r.engine)),
		logs:           map[string]*logState{},
		updates:        map[string]string{},
	}
	c.autoMinorUpgrade, c.ipDiscovery = true, strings.Replace(c.networkType, "dual_stack", "ipv4", 1)
	if in.CacheParameterGroupName == "" {
		c.parameterGroup, err = s.defaultParameterGroup(r.family, sharded)
	} else {
		c.parameterGroup, err = s.parameterGroups.find(in.CacheParameterGroupName)
	}
	if err != nil {
		return nil, err
	}
	if c.subnetGroup, err = s.subnetGroups.find(cmp.Or(in.CacheSubnetGroupName, "default")); err != nil {
		return nil, err
	}
	if given(in.TransitEncryptionEnabled, false) {
		c.tlsMode = required
	}
	c.settings, err = s.editSettings(c, &in.settingsInput)
	if err := cmp.Or(c.parameterGroup.fits(r), s.checkPort(c.port), c.checkNew(in), err); err != nil {
		return nil, err
	}
	if in.AuthToken != "" {
		c.auth = auth{tokens: []string{in.AuthToken}, changed: s.now()}
	}
	c.chooseWindows(id, r.engine != memcached)
	return c, nil
}

func defaultPort(engine string) int {
	if engine == memcached {
		return 11211
	}
	return 6379
}

func (s *Service) checkPort(port int) error {
	switch {
	case port < 1, port > 65535, port < 1024 && s.region.Holds(doubt.LimitsEnforced):
		return badValue("Invalid endpoint port: %d", port)
	}
	return nil
}

func (c *config) checkNew(in *createInput) error {
	r := c.release
	firstIPv6, firstTLS := "6.2", "4.0.10"
	if r.engine == memcached {
		firstIPv6, firstTLS = "1.6.6", "1.6.12"
	}
	needsRedis := in.SnapshotName != "" || len(in.SnapshotARNs) > 0 || in.AuthToken != ""
	switch {
	case !slices.Contains(networkTypes(c.subnetGroup.subnets...), c.networkType):
		return badCombination("The cache subnet group does not support the network type %s.", c.networkType)
	case c.networkType != "ipv4" && !r.atLeast(firstIPv6):
		return badCombination("IPv6 is not supported for %s %s.", r.engine, r.full)
	case c.tlsMode != "" && !r.atLeast(firstTLS) && r.full != "3.2.6":
		return badCombination("Encryption features are not supported for engine version %s.", r.full)
	case r.engine == memcached && needsRedis:
		return badCombination("Snapshots and AUTH tokens are not supported for memcached.")
	case in.SnapshotName != "" && len(in.SnapshotARNs) > 0:
		return badCombination("Specify only one of SnapshotName and SnapshotArns.")
	case in.AuthToken != "" && c.tlsMode == "":
		return errTokenNeedsTLS
	case in.AuthToken != "" && (!createToken.MatchString(in.AuthToken)):
		return errBadToken
	}
	return nil
}

// shownKey is a KMS key as a group or snapshot shows it.
func (s *Service) shownKey(key string) string {
	if arn := s.region.KeyARN(key); arn != key && s.region.Holds(doubt.KeyAsARN) {
		return arn
	}
	return key
}
