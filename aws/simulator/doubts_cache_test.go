package simulator_test

import "terraform-provider-elasticache/aws/simulator/doubt"

const (
	firstMember = "DescribeCacheClusters g-001"
	noChange    = ipc + "No modifications were requested"
	bigger      = "CacheNodeType=cache.m5.xlarge"
	newToken    = " AuthToken=fedcba9876543210"
)

// reverting queues a change, then sends the running value. queued is how the change shows on the cluster.
func reverting(create, change, revert, read, queued string) doubtCase {
	return doubtCase{[]step{{create, ok}, {change, ok}}, readings{
		doubt.RevertCancels: {{revert, ok}, {read, ok + "!" + queued}},
		doubt.RevertRefused: {{revert, noChange}, {revert + now, noChange}, {read, ok + queued}},
		doubt.RevertIgnored: {{revert, ok}, {read, ok + queued}},
	}}
}

var changeDoubts = []doubtCase{
	reverting(create, queue+bigger, queue+"CacheNodeType=cache.m5.large", firstMember, "xlarge"),
	reverting(create+"EngineVersion=7.0", queue+"EngineVersion=7.1", queue+"Engine=redis EngineVersion=7.0", firstMember, "7.1.0"),
	reverting(memcached, resize+bigger, resize+"CacheNodeType=cache.m5.large", "DescribeCacheClusters m", "xlarge"),
	{[]step{{create, ok}, {queue + bigger, ok}}, readings{
		doubt.BareApplyStarts:  {{modify, ok}, {describe, ok + "xlarge"}},
		doubt.BareApplyRefused: {{modify, noChange}, {modify + bigger, ok}},
	}},
	{[]step{{create + slowLog, ok + "Status:enabling"}}, readings{
		doubt.LogWithCache:  {{lagging + describe, ok + "Status:available | Status:active"}},
		doubt.LogAfterCache: {{lagging + describe, ok + "Status:available | Status:enabling"}, {describe, ok + "Status:active"}},
	}},
}

var engineDoubts = []doubtCase{
	{[]step{{valkey + "EngineVersion=8.2", ok}, {modify + "EngineVersion=9.0", ok}}, answers(raw+describe, wants{
		doubt.UpgradedDurabilityDefault: ok + "<Durability>default< | <EffectiveDurability>disabled<",
		doubt.UpgradedDurabilityAbsent:  ok + "!Durability",
	})},
	{nil, answers(raw+valkey+"EngineVersion=8.2 Durability=default", wants{
		doubt.EarlyDurabilityRefused: ipc + "Valkey 9.0",
		doubt.EarlyDurabilityIgnored: ok + "!Durability",
	})},
	{[]step{{valkey + "EngineVersion=7.2", ok}}, readings{
		doubt.DefaultGroupSwapped:     {{modify + "EngineVersion=8.0", ok}, {firstMember, ok + "default.valkey8"}},
		doubt.DefaultGroupMustBeNamed: {{modify + "EngineVersion=8.0", ipc + "Expected a parameter group of family"}},
	}},
}

var accessDoubts = []doubtCase{
	{[]step{{create + tls + token, ok}, {modify + newToken, ok}}, readings{
		doubt.RotateEvicts:  {{modify + newToken, ok}, {inspect + "g", ok + "[fedcba9876543210]"}},
		doubt.RotateKeeps:   {{modify + newToken, ok}, {inspect + "g", ok + "[0123456789abcdef fedcba9876543210]"}},
		doubt.RotateRefused: {{modify + newToken, ipv + "must differ"}},
	}},
}
