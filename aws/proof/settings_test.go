package proof_test

import (
	"fmt"
	"strings"
)

// release is an engine and a version, spelled as a configuration has it.
type release struct{ engine, version string }

var (
	redis5  = release{"redis", "5.0.6"}
	redis60 = release{"redis", "6.0"}
	redis62 = release{"redis", "6.2"}
	redis70 = release{"redis", "7.0"}
	redis71 = release{"redis", "7.1"}
	valkey7 = release{"valkey", "7.2"}
	valkey8 = release{"valkey", "8.0"}

	memcached15    = release{"memcached", "1.5.16"}
	memcached16    = release{"memcached", "1.6.12"}
	memcached16New = release{"memcached", "1.6.22"}

	redisReleases     = []release{redis5, redis60, redis62, redis70, redis71}
	groupReleases     = []release{redis5, redis60, redis62, redis70, redis71, valkey7, valkey8}
	memcachedReleases = []release{memcached15, memcached16, memcached16New}
)

// releaseOf turns a version as AWS reports it into one as it is configured.
func releaseOf(engine, version string) release {
	if parts := strings.Split(version, "."); len(parts) == 3 && parts[0] >= "6" {
		version = parts[0] + "." + parts[1]
	}
	return release{engine, version}
}

// before compares as text, which is right for the versions above.
func (r release) before(other release) bool { return r.version < other.version }

// reaches tells whether AWS can take a live cache from one release to the other.
func (r release) reaches(target release) bool {
	if (r.engine == "memcached") != (target.engine == "memcached") {
		return false
	}
	rollsBack := r == valkey7 && target == redis71
	return !target.before(r) || rollsBack
}

func (r release) family() string {
	switch {
	case r.engine == "memcached" || r == redis5:
		return r.engine + r.version[:3]
	case r.version[0] == '6':
		return "redis6.x"
	}
	return r.engine + r.version[:1]
}

type parameterChoice int

const (
	leftToAWS parameterChoice = iota
	defaultParameters
	customParameters
)

func (r release) parameterGroup(choice parameterChoice, clusterMode bool) string {
	name := "default." + r.family()
	if clusterMode {
		name += ".cluster.on"
	}
	if choice == customParameters {
		return strings.NewReplacer("default", "custom", ".", "-").Replace(name)
	}
	return name
}

// settings are the arguments that groups and clusters share.
type settings struct {
	release        release
	parameters     parameterChoice
	nodeType       string
	port           int
	subnetGroup    string
	securityGroups string
	topic          string
	maintenance    string
	backupWindow   string
	retention      int
	slowLog        string
	engineLog      string
	tags           int
	queued         bool
}

const (
	smallNode, mediumNode, largeNode = "cache.t4g.small", "cache.m6g.large", "cache.r6g.xlarge"

	nightMaintenance, noonMaintenance = "sun:02:00-sun:03:00", "wed:12:00-wed:13:30"
	dawnBackup, noonBackup            = "05:00-06:00", "13:00-14:00"
)

var tagSets = []map[string]string{nil, {"team": "a"}, {"team": "b", "Tier": "cache"}}

func plainSettings(r release) settings {
	return settings{
		release: r, nodeType: smallNode, port: 6379, subnetGroup: "wide", securityGroups: "sg-00000000",
		maintenance: nightMaintenance, backupWindow: dawnBackup,
	}
}

func varySettings[D design](d D, of func(*D) *settings) []mutation {
	return []mutation{
		vary(d, "parameters", 4, func(d *D) *parameterChoice { return &of(d).parameters }, leftToAWS, defaultParameters, customParameters),
		vary(d, "node type", 6, func(d *D) *string { return &of(d).nodeType }, smallNode, mediumNode, largeNode),
		vary(d, "port", 1, func(d *D) *int { return &of(d).port }, 6379, 7000),
		vary(d, "subnet group", 1, func(d *D) *string { return &of(d).subnetGroup }, "wide", "other"),
		vary(d, "security groups", 3, func(d *D) *string { return &of(d).securityGroups },
			"sg-00000000", extraSecurityGroup, "sg-00000000 "+extraSecurityGroup),
		vary(d, "topic", 3, func(d *D) *string { return &of(d).topic }, "", "one", "two"),
		vary(d, "maintenance window", 3, func(d *D) *string { return &of(d).maintenance }, nightMaintenance, noonMaintenance),
		vary(d, "backup window", 3, func(d *D) *string { return &of(d).backupWindow }, dawnBackup, noonBackup),
		vary(d, "retention", 3, func(d *D) *int { return &of(d).retention }, 0, 1, 7),
		vary(d, "slow log", 3, func(d *D) *string { return &of(d).slowLog }, "", "text", "json"),
		vary(d, "engine log", 3, func(d *D) *string { return &of(d).engineLog }, "", "text", "json"),
		vary(d, "tags", 3, func(d *D) *int { return &of(d).tags }, 0, 1, 2),
		vary(d, "timing", 4, func(d *D) *bool { return &of(d).queued }, false, true),
	}
}

func (s settings) flaw() flaw {
	asksForBackups := s.retention > 0 || s.backupWindow != dawnBackup
	switch memcached := s.release.engine == "memcached"; {
	case memcached && asksForBackups:
		return flaw{reason: "Memcached has no backups"}
	case s.maintenance == noonMaintenance && s.backupWindow == noonBackup:
		return flaw{"the windows overlap", "_window"}
	case s.slowLog != "" && s.release.before(redis60), s.engineLog != "" && s.release.before(redis62):
		return flaw{reason: "the version has no such log"}
	}
	return flaw{}
}

// after tells whether the move needs replacement, and whether it can be judged at all.
func (s settings) after(earlier settings, live facts) (replace, impossible bool) {
	replace = s.port != earlier.port || s.subnetGroup != earlier.subnetGroup || !live.release.reaches(s.release)
	// Dropping the argument keeps a custom group, which then fits no other family.
	hadOwnGroup := earlier.parameters == customParameters || live.customParameters
	impossible = s.parameters == leftToAWS && hadOwnGroup
	return replace, impossible
}

func (s settings) arguments(clusterMode bool) arguments {
	a := arguments{
		"engine": s.release.engine, "engine_version": s.release.version, "node_type": s.nodeType, "port": s.port,
		"subnet_group_name": s.subnetGroup, "security_group_ids": strings.Fields(s.securityGroups),
		"maintenance_window": s.maintenance, "notification_topic_arn": "", "tags": tagSets[s.tags],
		"apply_immediately": explicit{!s.queued},
	}
	if s.parameters != leftToAWS {
		a["parameter_group_name"] = s.release.parameterGroup(s.parameters, clusterMode)
	}
	if s.topic != "" {
		a["notification_topic_arn"] = fmt.Sprintf("arn:aws:sns:us-east-1:%s:%s", account, s.topic)
	}
	if s.release.engine == "memcached" {
		return a
	}
	var logs blocks
	for _, log := range [][2]string{{"slow-log", s.slowLog}, {"engine-log", s.engineLog}} {
		if log[1] != "" {
			logs = append(logs, arguments{"log_type": log[0], "log_format": log[1], "destination_type": "cloudwatch-logs", "destination": logGroup})
		}
	}
	a["log_delivery_configuration"], a["snapshot_window"], a["snapshot_retention_limit"] = logs, s.backupWindow, s.retention
	return a
}

// zonesOf places n nodes on the zones that the letters name, in turn.
func zonesOf(letters string, n int) []string {
	zones := make([]string, n)
	for i := range zones {
		zones[i] = "us-east-1" + string(letters[i%len(letters)])
	}
	return zones
}
