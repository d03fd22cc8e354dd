package elasticache

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type serverlessCache struct {
	object
	serverlessSettings
	data                                  Data
	securityGroups, subnets, integrations []string
	kmsKey, networkType, connectionType   string
	// hadStorageLimit and hadECPULimit stay set when a limit is cleared.
	hadStorageLimit, hadECPULimit bool
	// lastTagging is the number of the occupation that the last change of tags began.
	lastTagging int
}

// serverlessSettings is what a Modify can change, beside the security groups.
type serverlessSettings struct {
	release                              release
	description, userGroup, snapshotTime string
	retention                            int
	storage, ecpu                        limit
}

type serverlessName struct {
	ServerlessCacheName string `required:"true"`
}

type serverlessInput struct {
	serverlessName
	Engine, MajorEngineVersion, UserGroupID, DailySnapshotTime string
	Description                                                *string
	SnapshotRetentionLimit                                     *int
	SecurityGroupIDs                                           []string `item:"SecurityGroupId"`
	CacheUsageLimits                                           *limitsInput
}

// serverlessRelease returns the newest release of a major version, or the engine's default.
func serverlessRelease(engine, major string) (release, error) {
	for _, r := range slices.Backward(releases) {
		offered := r.atLeast("7.0") || r.family == "memcached1.6"
		wanted := major == r.serverlessMajor()
		if major == "" {
			wanted = r.name == defaultVersions[engine]
		}
		if r.engine == engine && offered && wanted {
			return r, nil
		}
	}
	return release{}, badValue("Serverless caches do not support the engine %q with major version %q.", engine, major)
}

func (r release) serverlessMajor() string {
	if r.engine == memcached {
		return "1.6"
	}
	return r.major()
}

var timeOfDay = regexp.MustCompile(`^([01]\d|2[0-3]):[0-5]\d$`)

// editServerless returns the settings, with the release already chosen, as a request leaves them.
func (s *Service) editServerless(next serverlessSettings, in *serverlessInput) (serverlessSettings, error) {
	next.description, next.retention = given(in.Description, next.description), given(in.SnapshotRetentionLimit, next.retention)
	next.snapshotTime = cmp.Or(in.DailySnapshotTime, next.snapshotTime)
	if err := s.editLimits(&next, in.CacheUsageLimits); err != nil {
		return next, err
	}
	if err := checkDescription(next.description); err != nil && s.region.Holds(doubt.LimitsEnforced) {
		return next, err
	}
	if !timeOfDay.MatchString(next.snapshotTime) {
		return next, badValue("Invalid DailySnapshotTime %q. The format is hh:mm.", next.snapshotTime)
	}
	var err error
	if in.UserGroupID != "" {
		next.userGroup = strings.ToLower(in.UserGroupID)
		err = s.checkAttach(next.userGroup, next.release, required)
	} else if next.userGroup != "" {
		err = s.checkUserGroupEngine(next.userGroup, next.release.engine)
	}
	return next, cmp.Or(err, checkRetention(next.retention))
}

type createServerlessInput struct {
	serverlessInput
	tagged
	KmsKeyID, NetworkType, ConnectionType string
	SubnetIDs                             []string `item:"SubnetId"`
	SnapshotARNsToRestore                 []string `item:"SnapshotArn"`
	Integrations                          []struct{ IntegrationType string }
}

func (s *Service) createServerless(in *createServerlessInput) (any, error) {
	r, err := serverlessRelease(strings.ToLower(in.Engine), in.MajorEngineVersion)
	if err := cmp.Or(
		s.serverlessCaches.admit(in.ServerlessCacheName, in.Tags),
		err,
		oneOf("ConnectionType", in.ConnectionType, "vpc", public),
		s.serverlessCaches.withinQuota(s.account.quotas.ServerlessCaches, "ServerlessCacheQuotaForCustomerExceededFault"),
	); err != nil {
		return nil, err
	}
	c := &serverlessCache{
		object: s.newObject(serverlessKind, in.ServerlessCacheName, in.Tags), kmsKey: s.region.KeyARN(in.KmsKeyID),
		networkType: cmp.Or(in.NetworkType, "ipv4"), connectionType: cmp.Or(in.ConnectionType, "vpc"),
	}
	for _, integration := range in.Integrations {
		if err := oneOf("IntegrationType", integration.IntegrationType, "dynamodb"); err != nil {
			return nil, err
		}
		c.integrations = append(c.integrations, integration.IntegrationType)
	}
	needsValkey9 := c.connectionType == public || len(c.integrations) > 0
	if needsValkey9 && !r.isValkey9() {
		return nil, badCombination("Public connections and integrations need Valkey 9 or later.")
	}
	c.serverlessSettings, err = s.editServerless(serverlessSettings{release: r, snapshotTime: "06:30"}, &in.serverlessInput)
	err = cmp.Or(err, s.checkPublicAccess(c, c.userGroup))
	contents, restoreErr := s.serverlessContents(in.SnapshotARNsToRestore, r)
	if err := cmp.Or(err, s.placeServerless(c, in), restoreErr); err != nil {
		return nil, err
	}
	s.serverlessCaches.add(c)
	s.trackServerless(c, "")
	seeding := s.startSeeding(&c.object, r, contents, in.SnapshotARNsToRestore)
	s.occupy(&c.object, creating, s.transition(), func() { s.endCreate(&c.object, seeding, &c.data) })
	return result("ServerlessCache", s.serverlessView(c))
}

func (s *Service) placeServerless(c *serverlessCache, in *createServerlessInput) error {
	c.subnets, c.securityGroups = in.SubnetIDs, in.SecurityGroupIDs
	if len(c.subnets) == 0 {
		c.subnets = s.region.Network.DefaultSubnets[:3]
		if s.region.Name == "us-west-1" {
			c.subnets = c.subnets[:2]
		}
	}
	subnets, err := s.findSubnets(c.subnets)
	switch {
	case err != nil:
		return err
	case len(subnets) < 2, len(subnets) > 3 && s.region.Holds(doubt.LimitsEnforced):
		return badValue("Serverless Cache should have total subnetIds between 2 and 3.")
	case !slices.Contains(networkTypes(subnets...), c.networkType):
		return badCombination("The subnets do not support the network type %s.", c.networkType)
	}
	if len(c.securityGroups) == 0 {
		for id, group := range s.region.Network.SecurityGroups {
			if group.VPC == subnets[0].VPC && group.Name == "default" {
				c.securityGroups = []string{id}
			}
		}
	}
	return s.checkSecurityGroups(subnets[0].VPC, c.securityGroups)
}

func (s *Service) trackServerless(c *serverlessCache, nextUserGroup string) {
	s.usage.set(&c.object, slices.Concat(c.subnets, c.securityGroups,
		[]string{userGroupKind.name + ":" + c.userGroup, userGroupKind.name + ":" + nextUserGroup})...)
}

func (s *Service) describeServerless(in *struct {
	tokenPaging
	ServerlessCacheName string
},
) (any, error) {
	return s.serverlessCaches.describe(in.ServerlessCacheName, in.pager(), "ServerlessCaches>member", s.serverlessView)
}

// servesWhileTagging tells whether a cache, which may be nil, is busy only with its tags, and takes calls meanwhile.
func (s *Service) servesWhileTagging(c *serverlessCache) bool {
	return c != nil && c.lastTagging == c.occupations && s.region.Holds(doubt.TaggingBlocksNothing)
}

func (s *Service) modifyServerless(in *struct {
	serverlessInput
	RemoveUserGroup bool
},
) (any, error) {
	c, err := s.serverlessCaches.findReady(in.ServerlessCacheName)
	if err != nil && !s.servesWhileTagging(c) {
		return nil, err
	}
	fields := slices.DeleteFunc([]bool{
		in.Engine+in.MajorEngineVersion != "", in.UserGroupID != "", in.RemoveUserGroup, in.DailySnapshotTime != "",
		in.Description != nil, in.SnapshotRetentionLimit != nil, len(in.SecurityGroupIDs) > 0,
		!isZero(given(in.CacheUsageLimits, limitsInput{})),
	}, func(sent bool) bool { return !sent })
	if len(fields) > 1 {
		return nil, badCombination("Serverless Cache modifications only support modifying one field per request.")
	}
	next, securityGroups := c.serverlessSettings, c.securityGroups
	if next.release, err = c.planUpgrade(strings.ToLower(in.Engine), in.MajorEngineVersion); err != nil {
		return nil, err
	}
	if in.RemoveUserGroup {
		next.userGroup = ""
	}
	next, err = s.editServerless(next, &in.serverlessInput)
	if len(in.SecurityGroupIDs) > 0 {
		securityGroups = in.SecurityGroupIDs
		err = s.checkSecurityGroups(s.region.Network.Subnets[c.subnets[0]].VPC, securityGroups)
	}
	switch {
	case err != nil:
	case len(fields) == 0:
		err = errNoModifications
	case next == c.serverlessSettings && slices.Equal(securityGroups, c.securityGroups):
		err = s.refuseNoChange()
	}
	if err := cmp.Or(err, s.checkPublicAccess(c, next.userGroup)); err != nil {
		return nil, err
	}
	c.hadStorageLimit = c.hadStorageLimit || !isZero(c.storage)
	c.hadECPULimit = c.hadECPULimit || !isZero(c.ecpu)
	s.trackServerless(c, next.userGroup)
	s.occupy(&c.object, modifying, s.transition(), func() {
		c.serverlessSettings, c.securityGroups = next, securityGroups
		s.trackServerless(c, "")
	})
	return result("ServerlessCache", s.serverlessView(c))
}

func (c *serverlessCache) planUpgrade(engine, major string) (release, error) {
	live := c.release
	if major == "" && !matches(engine, live.engine) {
		return live, badCombination("MajorEngineVersion must be given when the engine is changed.")
	}
	if matches(engine, live.engine) && matches(major, live.serverlessMajor()) {
		return live, nil
	}
	to, err := serverlessRelease(cmp.Or(engine, live.engine), major)
	if err != nil {
		return live, err
	}
	return to, live.checkMoveTo(to)
}

func (s *Service) deleteServerless(in *struct {
	serverlessName
	FinalSnapshotName string
},
) (any, error) {
	c, err := s.serverlessCaches.findDeletable(in.ServerlessCacheName, createFailed)
	if err != nil {
		return nil, err
	}
	var final *object
	if in.FinalSnapshotName != "" {
		taken, err := s.takeServerlessSnapshot(c, in.FinalSnapshotName, tagged{})
		if err != nil {
			return nil, err
		}
		final = &taken.object
	}
	if s.startDelete(&c.object, final) {
		s.occupy(&c.object, deleting, s.transition(), func() {
			s.serverlessCaches.remove(c)
			s.usage.set(&c.object)
			s.dropBackups(&c.object)
		})
	}
	return result("ServerlessCache", s.serverlessView(c))
}

func (s *Service) serverlessView(c *serverlessCache) any {
	view := elements{
		{"ServerlessCacheName", c.id},
		{"ARN", c.arn},
		{"Status", c.status},
		{"CreateTime", timestamp(c.created)},
		{"Description", cmp.Or(c.description, " ")},
		{"Engine", c.release.engine},
		{"MajorEngineVersion", c.release.serverlessMajor()},
		{"FullEngineVersion", c.release.minor()},
		{"KmsKeyId", oneOrNone(c.kmsKey)},
		{"StorageEncryptionType", storageEncryption(true, c.kmsKey)},
		{"SecurityGroupIds>SecurityGroupId", c.securityGroups},
		{"SubnetIds>SubnetId", c.subnets},
		{"UserGroupId", oneOrNone(c.userGroup)},
		{"SnapshotRetentionLimit", c.retention},
		{"DailySnapshotTime", c.snapshotTime},
		{"NetworkType", c.networkType},
		{"ConnectionType", c.connectionType},
	}
	if limits := s.limitsView(c); limits != nil {
		view = append(view, element{"CacheUsageLimits", limits})
	}
	var integrations []any
	for _, name := range c.integrations {
		integrations = append(integrations, elements{{"IntegrationType", name}, {"Status", "enabled"}})
	}
	if integrations != nil {
		view = append(view, element{"Integrations>member", integrations})
	}
	if c.status != creating && c.status != createFailed {
		host, port := c.id+"-*.serverless", defaultPort(c.release.engine)
		view = append(view, element{"Endpoint", s.endpoint(host, port)}, element{"ReaderEndpoint", s.endpoint(host, port+1)})
	}
	return view
}
