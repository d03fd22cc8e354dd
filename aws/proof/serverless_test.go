package proof_test

import "strings"

const serverlessType = "aws_elasticache_serverless_cache"

var (
	serverlessRedis     = release{"redis", "7"}
	serverlessValkey7   = release{"valkey", "7"}
	serverlessValkey8   = release{"valkey", "8"}
	serverlessMemcached = release{"memcached", "1.6"}
)

// serverless is a design of one serverless cache.
type serverless struct {
	release        release
	description    string
	backupTime     string
	retention      int
	storage, ecpu  int
	userGroup      string
	securityGroups string
	subnets        string
	tags           int
}

func plainServerless(r release) serverless {
	return serverless{release: r, description: "one", backupTime: "04:00", securityGroups: "sg-00000000", subnets: "ab"}
}

func (s serverless) resources() []resource {
	limits := arguments{}
	if s.storage > 0 {
		limits["data_storage"] = blocks{{"maximum": s.storage, "unit": "GB"}}
	}
	if s.ecpu > 0 {
		limits["ecpu_per_second"] = blocks{{"maximum": s.ecpu}}
	}
	a := arguments{
		"name": "serverless", "engine": s.release.engine, "major_engine_version": s.release.version, "description": s.description,
		"daily_snapshot_time": s.backupTime, "snapshot_retention_limit": explicit{s.retention}, "user_group_id": s.userGroup,
		"security_group_ids": strings.Fields(s.securityGroups), "subnet_ids": subnetsOf(s.subnets), "tags": tagSets[s.tags],
		"cache_usage_limits": blocks{},
	}
	if len(limits) > 0 {
		a["cache_usage_limits"] = blocks{limits}
	}
	return []resource{{serverlessType, "serverless", a}}
}

func (s serverless) mutations() []mutation {
	return []mutation{
		vary(s, "release", 4, func(s *serverless) *release { return &s.release }, serverlessRedis, serverlessValkey7, serverlessValkey8),
		vary(s, "engine", 1, func(s *serverless) *release { return &s.release }, serverlessRedis, serverlessMemcached),
		vary(s, "description", 4, func(s *serverless) *string { return &s.description }, "one", "Two"),
		vary(s, "backup time", 4, func(s *serverless) *string { return &s.backupTime }, "04:00", "23:30"),
		vary(s, "retention", 4, func(s *serverless) *int { return &s.retention }, 0, 1, 35),
		vary(s, "storage", 5, func(s *serverless) *int { return &s.storage }, 0, 10, 20),
		vary(s, "ECPU", 5, func(s *serverless) *int { return &s.ecpu }, 0, 1000, 5000),
		vary(s, "user group", 5, func(s *serverless) *string { return &s.userGroup }, "", "readers", "writers"),
		vary(s, "security groups", 4, func(s *serverless) *string { return &s.securityGroups }, "sg-00000000", extraSecurityGroup),
		vary(s, "subnets", 1, func(s *serverless) *string { return &s.subnets }, "ab", "ba", "abc"),
		vary(s, "tags", 4, func(s *serverless) *int { return &s.tags }, 0, 1, 2),
	}
}

func (s serverless) flaw() flaw {
	if s.release == serverlessMemcached && s.userGroup != "" {
		return flaw{"Memcached has no users", "user_group_id"}
	}
	return flaw{}
}

func (s serverless) after(earlier design, all map[string]facts) move {
	was, address := earlier.(serverless), serverlessType+".serverless"
	isBeyondUpdate := !was.release.reaches(s.release) || len(s.subnets) != len(was.subnets)
	if _, exists := all[address]; exists && isBeyondUpdate {
		return move{replaces: []string{address}}
	}
	return move{}
}

func subnetsOf(letters string) []string {
	var ids []string
	for _, letter := range letters {
		ids = append(ids, "subnet-0000000"+string(letter))
	}
	return ids
}
