package simulator_test

import "terraform-provider-elasticache/aws/simulator/doubt"

const (
	firstMember = "DescribeCacheClusters g-001"
	noChange    = ipc + "No modifications were requested"
	bigger      = "CacheNodeType=cache.m5.xlarge"
	multiAZ     = create + "NumCacheClusters=3 AutomaticFailoverEnabled=true MultiAZEnabled=true"
	setToken    = modify + "AuthTokenUpdateStrategy=SET" + token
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
	{after(memcached, resize+"NumCacheNodes=2"), readings{
		doubt.RevertCancels: {{resize + "NumCacheNodes=1", ok + "!NumCacheNodes:2"}},
		doubt.RevertRefused: {
			{resize + "NumCacheNodes=1", noChange},
			{resize + "NumCacheNodes=1" + now, ok + "!NumCacheNodes:2"},
		},
	}},
	{after(multiAZ, queue+"MultiAZEnabled=false AutomaticFailoverEnabled=false"), answers(describe, wants{
		doubt.SwitchesWait:    ok + "MultiAZ:disabled | AutomaticFailover:enabled",
		doubt.SwitchesAllWait: ok + "MultiAZ:enabled | AutomaticFailover:enabled",
		doubt.SwitchesAtOnce:  ok + "MultiAZ:disabled | AutomaticFailover:disabled",
	})},
	{after("CreateCacheParameterGroup p", create, queue+"CacheParameterGroupName=p"), readings{
		doubt.SwapAtOnce: {{firstMember, ok + "GroupName:p,"}},
		doubt.SwapWaits: {
			{firstMember, ok + "default.redis7"},
			{`POST maintenance {"ID": "g"}`, ok},
			{firstMember, ok + "GroupName:p,"},
		},
	}},
	{after(create, queue+bigger, increase+"NewReplicaCount=1"), answers(describe, wants{
		doubt.ScalingKeepsQueue:    ok + "!xlarge",
		doubt.ScalingReleasesQueue: ok + "xlarge",
	})},
	{after(create, modify+bigger), answers(atOnce+firstMember, wants{
		doubt.RunningHidden:  ok + "!xlarge",
		doubt.RunningPending: ok + "xlarge",
	})},
	{after(create, queue+"ReplicationGroupDescription=e"), answers(atOnce+describe, wants{
		doubt.SettingsModifying: ok + "Description:e | Status:modifying",
		doubt.SettingsQuiet:     ok + "Description:e | !modifying",
	})},
	{after(memcached), answers("RebootCacheCluster m CacheNodeIdsToReboot=0001", wants{
		doubt.RebootAsRecorded:   ok + "rebooting cache cluster nodes",
		doubt.RebootAsDocumented: ok + "rebooting cluster nodes",
	})},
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
	{after(create+tls, modify+token, setToken), answers(setToken, wants{
		doubt.SetAgainAccepted: ok,
		doubt.SetAgainRefused:  ipv + "no AUTH token to SET",
	})},
	{nil, readings{
		doubt.PreferredTokenRefused: {{create + "TransitEncryptionMode=preferred" + tls + token, ipv}},
		doubt.PreferredTokenAccepted: {
			{create + "TransitEncryptionMode=preferred" + tls + token, ok},
			{modify + "TransitEncryptionMode=required", ok},
		},
	}},
	{nil, readings{
		doubt.TLSTakesDefaultSubnets: {{create + tls, ok}},
		doubt.TLSNeedsSubnetGroup:    {{create + tls, ipc + "subnet group"}, {create + "CacheSubnetGroupName=default" + tls, ok}},
	}},
	{after(create, modify+"TransitEncryptionMode=preferred"+tls), readings{
		doubt.TLSNamesAtPreferred: {{describe, ok + "master.g."}},
		doubt.TLSNamesAtRequired: {
			{describe, ok + "!master.g."},
			{modify + "TransitEncryptionMode=required", ok},
			{describe, ok + "master.g."},
		},
	}},
	{nil, answers("CreateUser u", wants{
		doubt.NewUserActive:    ok + "Status:active",
		doubt.NewUserCreating:  ok + "Status:creating",
		doubt.NewUserModifying: ok + "Status:modifying",
	})},
	{after("CreateUser u", "ModifyUser u AccessString=off"), answers(atOnce+"CreateUserGroup ug UserIds=default,u", wants{
		doubt.BusyUserJoins:   ok,
		doubt.BusyUserRefused: "InvalidUserState: modifying",
	})},
	{nil, answers("CreateUser u AccessString=+get%20~a%20allkeys%20+set%20-get", wants{
		doubt.AccessGrouped:    ok + "AccessString:off ~a ~* -@all +get +set -get,",
		doubt.AccessInOrder:    ok + "AccessString:off -@all +get ~a allkeys +set -get,",
		doubt.AccessSimplified: ok + "AccessString:off ~* -@all +set -get,",
	})},
	{after("CreateUser v Engine=valkey"), answers("CreateUserGroup ug UserIds=default,v", wants{
		doubt.ValkeyUserRefused:  ipc,
		doubt.ValkeyUserAccepted: ok,
	})},
	{after(
		"CreateUser d UserName=default",
		"CreateUserGroup ug UserIds=d",
		valkey+"UserGroupIds=ug"+tls,
	), answers("ModifyUserGroup ug Engine=valkey", wants{
		doubt.AttachedEngineFixed:   ipv,
		doubt.AttachedEngineChanges: ok,
	})},
}

const (
	threeNodes    = create + "NumCacheClusters=3"
	elsewhere     = `ReplicaConfiguration=[{"NodeGroupId":"0001","NewReplicaCount":1,"PreferredAvailabilityZones":["us-east-1e","us-east-1f"]}]`
	firstAndThird = `ReplicaConfiguration=[{"NodeGroupId":"0001","NewReplicaCount":1,"PreferredAvailabilityZones":["us-east-1a","us-east-1c"]}]`
)

var memberDoubts = []doubtCase{
	{after(threeNodes, decrease+"ReplicasToRemove=g-002"), answers(increase+"NewReplicaCount=2", wants{
		doubt.NumbersReused: ok + "[g-001,g-002,g-003]",
		doubt.NumbersFresh:  ok + "[g-001,g-003,g-004]",
	})},
	{after(create + "NumNodeGroups=2"), answers(describe, wants{
		doubt.MembersSorted:   ok + "[g-0001-001,g-0002-001]",
		doubt.MembersReversed: ok + "[g-0002-001,g-0001-001]",
	})},
	{after(create+failover, modify+"ClusterMode=compatible", modify+"ClusterMode=enabled"), readings{
		doubt.MigratedNamesKept: {{describe, ok + "[g-001,g-002]"}},
		doubt.MigratedNamesChange: {
			{describe, ok + "[g-0001-001,g-0001-002]"},
			{"DescribeCacheClusters g-0001-002", ok + ":cluster:g-0001-002"},
		},
	}},
	{after(threeNodes), readings{
		doubt.MemberSettingsSpread: {
			{"ModifyCacheCluster g-002 SecurityGroupIds=sg-00000000", ok},
			{firstMember, ok + "sg-00000000"},
		},
		doubt.MemberSettingsRefused: {{"ModifyCacheCluster g-002 SecurityGroupIds=sg-00000000", ipc}},
	}},
	{after(create), answers(increase+"NewReplicaCount=0", wants{
		doubt.SameCountNoOperation: "NoOperationFault: (400)",
		doubt.SameCountInvalid:     ipv,
	})},
	{after(create), readings{
		doubt.ZonesMustMatch: {{increase + elsewhere, ipv}},
		doubt.ZonesAdvisory:  {{increase + elsewhere, ok}, {describe, ok + "us-east-1f | !us-east-1e"}},
	}},
	{after(threeNodes), answers(decrease+elsewhere, wants{
		doubt.ZonesMustMatch: ipv,
		doubt.ZonesAdvisory:  ok,
	})},
	{after(threeNodes+" ClusterMode=enabled", decrease+firstAndThird), answers(describe, wants{
		doubt.ZonesAdvisory: ok + "[g-0001-001,g-0001-003]",
		doubt.ZonesIgnored:  ok + "[g-0001-001,g-0001-002]",
	})},
	{after(threeNodes), answers(decrease+elsewhere, wants{doubt.ZonesIgnored: ok})},
	{after(threeNodes, decrease+"NewReplicaCount=1"), answers(describe, wants{
		doubt.NewestRemoved: ok + "[g-001,g-002]",
		doubt.OldestRemoved: ok + "[g-001,g-003]",
	})},
	{after(threeNodes), readings{
		doubt.PrimaryStays: {{decrease + "ReplicasToRemove=g-001", ipv + "primary"}},
		doubt.PrimaryReplaced: {
			{decrease + "ReplicasToRemove=g-001", ok},
			{describe, ok + "g-002,CacheNodeId:0001,CurrentRole:primary"},
		},
	}},
	{after(create + "NumNodeGroups=2 ReplicasPerNodeGroup=1 MultiAZEnabled=true"), answers(decrease+"NewReplicaCount=0", wants{
		doubt.MultiAZKeepsReplica: ipv,
		doubt.MultiAZLosesReplica: ok,
	})},
	{after(create + "NumCacheClusters=2"), answers("DeleteCacheCluster g-002", wants{
		doubt.LastReplicaGoes:  ok,
		doubt.LastReplicaStays: clusterBusy + "only read replica",
	})},
	{after(multiAZ), answers("DeleteCacheCluster g-002", wants{
		doubt.MultiAZDeleteExplained:   clusterBusy + "Multi-AZ",
		doubt.MultiAZDeleteUnexplained: clusterBusy + "!Multi-AZ",
		doubt.MultiAZDeleteInvalid:     ipv,
		doubt.MultiAZDeleteAllowed:     ok,
	})},
}

const (
	snapshotGroup = "CreateSnapshot s ReplicationGroupId=g"
	restore       = "CreateReplicationGroup h SnapshotName=s "
)

var snapshotDoubts = []doubtCase{
	{after(create), answers(snapshotGroup, wants{
		doubt.SnapshotOfGroup:     ok + "ReplicationGroupId:g,",
		doubt.SnapshotOfMember:    ok + "ReplicationGroupId:null | CacheClusterId:g-001",
		doubt.SnapshotNeedsMember: ipc,
	})},
	{after(create, snapshotGroup), readings{
		doubt.OlderRestoreRefused: {{restore + "EngineVersion=6.2", ipc}},
		doubt.OlderRestoreFails:   {{restore + "EngineVersion=6.2", ok}, {"DescribeReplicationGroups h", ok + "create-failed"}},
		doubt.OlderRestoreWorks: {
			{restore + "EngineVersion=6.2", ok},
			{"DescribeReplicationGroups h", ok + "Status:available"},
		},
	}},
	{after(create+"EngineVersion=6.2", snapshotGroup, restore), answers("DescribeCacheClusters h-001", wants{
		doubt.RestoreInherits:        ok + "6.2.6",
		doubt.RestoreInheritsNothing: ok + "7.1.0",
	})},
}
