package elasticache

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// change is the part of a Modify that takes time, and that may wait for the maintenance window.
// A zero field is no change.
type change struct {
	nodeType       string
	release        *release
	parameterGroup *parameterGroup
	token          *tokenChange
	logs           []logDelivery

	failover, multiAZ    *bool
	primary, clusterMode string
	tlsMode, userGroup   *string

	nodeCount             int
	removeNodes, newZones []string

	// inWindow marks a change that the maintenance window started, and no call.
	inWindow bool
}

// changePart is one of the things that a change does.
type changePart struct {
	name string
	change
}

// parts takes apart a change that can be queued. A parameter group stays with the version or mode that needs it.
func (c change) parts() []changePart {
	var upgrade, migration, swap change
	switch {
	case c.release != nil:
		upgrade.parameterGroup = c.parameterGroup
	case c.clusterMode != "":
		migration.parameterGroup = c.parameterGroup
	default:
		swap.parameterGroup = c.parameterGroup
	}
	upgrade.release, migration.clusterMode = c.release, c.clusterMode
	return slices.DeleteFunc([]changePart{
		{"node type", change{nodeType: c.nodeType}},
		{"engine version", upgrade},
		{"cluster mode", migration},
		{"parameter group", swap},
		{"token or user group", change{token: c.token, userGroup: c.userGroup}},
		{"automatic failover", change{failover: c.failover}},
		{"Multi-AZ", change{multiAZ: c.multiAZ}},
		{"primary", change{primary: c.primary}},
		{"node count", change{nodeCount: c.nodeCount, removeNodes: c.removeNodes, newZones: c.newZones}},
	}, changePart.empty)
}

func (c change) empty() bool { return isZero(c) }

func isZero[T any](value T) bool { return reflect.ValueOf(value).IsZero() }

type modifyInput struct {
	settingsInput
	ApplyImmediately                                 bool
	AuthTokenUpdateStrategy, NotificationTopicStatus string
}

// edit is a checked Modify.
type edit struct {
	settings       settings
	securityGroups []string
	// now starts at once; later replaces what is queued.
	now, later change
	// stirs is set when the request makes the cache busy even if it changes nothing.
	stirs bool
	// groupSettings is set when the request changes the description or the source of backups, which only groups have.
	groupSettings bool
}

// target is where a deferrable change goes. An immediate request also starts all that was queued.
func (e *edit) target(in *modifyInput) *change {
	if in.ApplyImmediately {
		return &e.now
	}
	return &e.later
}

// planEdit checks what modifying a group and modifying a cluster have in common, apart from the token.
func (s *Service) planEdit(c *config, in *modifyInput) (*edit, error) {
	next, err := s.editSettings(c, &in.settingsInput)
	if err := cmp.Or(err, oneOf("NotificationTopicStatus", in.NotificationTopicStatus, active, "inactive")); err != nil {
		return nil, err
	}
	if next.topicARN != "" {
		next.topicStatus = cmp.Or(in.NotificationTopicStatus, next.topicStatus)
	}
	e := &edit{settings: next, securityGroups: c.securityGroups, stirs: len(in.SecurityGroupIDs) > 0 || in.EngineVersion != ""}
	if len(in.SecurityGroupIDs) > 0 {
		e.securityGroups = in.SecurityGroupIDs
	}
	target := e.target(in)
	*target = c.queued
	if len(in.LogDeliveryConfigurations) > 0 {
		if !in.ApplyImmediately {
			return nil, badValue("Log delivery changes must be applied immediately.")
		}
		e.now.logs = in.LogDeliveryConfigurations
	}
	if err := cmp.Or(s.planResize(c, in, e), s.planUpgrade(c, in, e)); err != nil {
		return nil, err
	}
	startsBoth := e.now.nodeType != "" && e.now.release != nil
	namesOne := (in.CacheNodeType == "") != (in.EngineVersion == "")
	if startsBoth && namesOne {
		return nil, badCombination("A pending node type change and an engine upgrade block each other. Cancel one, or send both.")
	}
	return e, nil
}

func (s *Service) planResize(c *config, in *modifyInput, e *edit) error {
	target := e.target(in)
	switch {
	case in.CacheNodeType == "":
		return nil
	case in.CacheNodeType == c.nodeType && target.nodeType != "" && !s.region.Holds(doubt.RevertCancels):
		e.stirs = true
		return nil
	}
	target.nodeType = unless(in.CacheNodeType, c.nodeType)
	return s.checkResize(c, in.CacheNodeType)
}

// checkQueueOnly is for a request with no field beyond those of modifyInput. It may refuse one that asks for
// nothing new, and so could only cancel or start what is queued.
func (s *Service) checkQueueOnly(c *config, in modifyInput) error {
	immediate, reverts := in.ApplyImmediately, false
	in.ApplyImmediately = false
	bare := isZero(in)
	if in.CacheNodeType == c.nodeType {
		in.CacheNodeType, reverts = "", c.queued.nodeType != ""
	}
	if s.isRunning(c, in.Engine, in.EngineVersion) {
		in.Engine, in.EngineVersion, reverts = "", "", reverts || c.queued.release != nil
	}
	if strings.EqualFold(in.CacheParameterGroupName, c.parameterGroup.id) {
		in.CacheParameterGroupName = ""
	}
	switch {
	case reverts && isZero(in) && s.region.Holds(doubt.RevertRefused):
		return errNoModifications
	case bare && immediate && !c.queued.empty() && s.region.Holds(doubt.BareApplyRefused):
		return errNoModifications
	}
	return nil
}

// isRunning tells whether a request names the version that a cache runs.
func (s *Service) isRunning(c *config, engine, version string) bool {
	named, err := s.findRelease(cmp.Or(strings.ToLower(engine), c.release.engine), version)
	return version != "" && err == nil && named.sameAs(c.release)
}

// unless returns the wanted value, or the zero value when it is already the live one.
func unless[T comparable](wanted, live T) T {
	var none T
	if wanted == live {
		return none
	}
	return wanted
}

// moveTo is unless for values whose zero is meaningful.
func moveTo[T comparable](wanted, live T) *T {
	if wanted == live {
		return nil
	}
	return &wanted
}

func (e *edit) hasWork() bool { return e.stirs || !e.now.empty() }

func (e *edit) changesSettings(c *config) bool { return e.groupSettings || e.settings != c.settings }

func (e *edit) changesNothing(c *config) bool {
	return !e.hasWork() && !e.changesSettings(c) && reflect.DeepEqual(e.later, c.queued)
}

// keepsBusy tells whether an edit leaves the cache modifying.
func (s *Service) keepsBusy(c *config, e *edit) bool {
	if e.hasWork() {
		return true
	}
	return e.changesSettings(c) && s.region.Holds(doubt.SettingsModifying)
}

// finish makes a change show, but for the parts that only groups or only Memcached have.
func (s *Service) finish(c cache, done change, resizeFailure string) {
	c.running = change{}
	switch {
	case done.nodeType == "":
	case resizeFailure != "":
		s.recordFailure(c.object, "applying modification to cache node type to "+done.nodeType, resizeFailure)
	default:
		c.nodeType = done.nodeType
		s.record(c.object, "Finished applying modification to cache node type to %s", done.nodeType)
	}
	if done.isPlainSwap() {
		awaitReboot(c.clusters(), c.parameterGroup.bootValues(), done.parameterGroup.bootValues())
	}
	c.release, c.parameterGroup = given(done.release, c.release), cmp.Or(done.parameterGroup, c.parameterGroup)
	if done.token != nil {
		c.auth.apply(done.token, s.now())
	}
}

// isPlainSwap tells whether a change brings another parameter group to engines that keep running.
func (c change) isPlainSwap() bool {
	return c.parameterGroup != nil && c.release == nil && c.clusterMode == ""
}

// resizeFailure uses up the switch that rolls a resize back, if the change is one.
func (s *Service) resizeFailure(c change) string {
	if c.nodeType == "" {
		return ""
	}
	return take(&s.nextResizeFailure)
}
