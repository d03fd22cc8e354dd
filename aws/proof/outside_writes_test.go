package proof_test

import (
	"fmt"
	"io"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/aws/aws-sdk-go/service/elasticache"
)

// outsideWrite is one call that someone else makes for an object, given its id. AWS may refuse it.
type outsideWrite struct {
	name string
	send func(w *world, id string) error
}

type (
	groupEdit      = elasticache.ModifyReplicationGroupInput
	clusterEdit    = elasticache.ModifyCacheClusterInput
	serverlessEdit = elasticache.ModifyServerlessCacheInput
	userEdit       = elasticache.ModifyUserInput
	userGroupEdit  = elasticache.ModifyUserGroupInput
	datastoreEdit  = elasticache.ModifyGlobalReplicationGroupInput
)

const (
	datastoreType = "aws_elasticache_global_replication_group"
	// theDatastore is the id that AWS gives the one datastore of a world.
	datastoreSuffix, theDatastore = "store", "ldgnf-store"
	otherRegion, secondaryID      = "us-west-2", "secondary"
	outsideSecret                 = "outside-secret-0123456789"
)

var outsideWrites = map[string][]outsideWrite{
	groupType:      slices.Concat(groupEdits, groupScaling, []outsideWrite{joinDatastore}, tagWrites("replicationgroup"), cacheEvents),
	clusterType:    slices.Concat(clusterEdits, tagWrites("cluster"), cacheEvents),
	serverlessType: slices.Concat(serverlessEdits, tagWrites("serverlesscache")),
	userType:       slices.Concat(userEdits, tagWrites("user")),
	userGroupType:  slices.Concat(userGroupEdits, tagWrites("usergroup")),
	datastoreType:  datastoreWrites,
}

func errorOf[T any](_ T, err error) error { return err }

func strs(texts ...string) []*string { return aws.StringSlice(texts) }

func slowLogRequest(enabled bool) []*elasticache.LogDeliveryConfigurationRequest {
	log := &elasticache.LogDeliveryConfigurationRequest{LogType: new("slow-log"), Enabled: &enabled}
	if enabled {
		log.LogFormat, log.DestinationType = new("json"), new("kinesis-firehose")
		log.DestinationDetails = &elasticache.DestinationDetails{
			KinesisFirehoseDetails: &elasticache.KinesisFirehoseDestinationDetails{DeliveryStream: new("outside")},
		}
	}
	return []*elasticache.LogDeliveryConfigurationRequest{log}
}

// editGroup sends each edit in turn, and lets the group settle between them.
func editGroup(name string, edits ...groupEdit) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		for i, edit := range edits {
			if i > 0 {
				w.tf.Sim.Settle()
			}
			edit.ReplicationGroupId = &id
			if edit.ApplyImmediately == nil {
				edit.ApplyImmediately = new(true)
			}
			if _, err := w.api.ModifyReplicationGroup(&edit); err != nil {
				return err
			}
		}
		return nil
	}}
}

var (
	later     = new(false)
	preferred = groupEdit{TransitEncryptionEnabled: new(true), TransitEncryptionMode: new("preferred")}
	required  = groupEdit{TransitEncryptionMode: new("required")}
)

var groupEdits = []outsideWrite{
	editGroup("upgrade", groupEdit{EngineVersion: new("7.1")}),
	editGroup("queue an upgrade", groupEdit{EngineVersion: new("7.1"), ApplyImmediately: later}),
	editGroup("move to Valkey", groupEdit{EngineVersion: new("8.0")}).asValkey(),
	editGroup("queue Valkey", groupEdit{EngineVersion: new("8.0"), ApplyImmediately: later}).asValkey(),
	editGroup("resize", groupEdit{CacheNodeType: new("cache.r7g.large")}),
	editGroup("queue a resize", groupEdit{CacheNodeType: new("cache.r7g.large"), ApplyImmediately: later}),
	editGroup("compatible mode", groupEdit{ClusterMode: new("compatible")}),
	editGroup("cluster mode", groupEdit{ClusterMode: new("compatible")}, groupEdit{ClusterMode: new("enabled")}),
	editGroup("prefer TLS", preferred),
	editGroup("require TLS", preferred, required),
	editGroup("TLS off", groupEdit{TransitEncryptionMode: new("preferred")}, groupEdit{TransitEncryptionEnabled: new(false)}),
	editGroup("rotate the token", groupEdit{AuthToken: new(outsideSecret), AuthTokenUpdateStrategy: new("ROTATE")}),
	editGroup("TLS and a token", preferred, required, groupEdit{AuthToken: new(outsideSecret), AuthTokenUpdateStrategy: new("ROTATE")}),
	editGroup("token to users", groupEdit{AuthTokenUpdateStrategy: new("DELETE"), UserGroupIdsToAdd: strs("writers")}),
	editGroup("TLS and users", preferred, required, groupEdit{UserGroupIdsToAdd: strs("writers")}),
	editGroup("no users", groupEdit{RemoveUserGroups: new(true)}),
	editGroup("own parameters", groupEdit{CacheParameterGroupName: new(outsideParameters)}),
	editGroup("failover on", groupEdit{AutomaticFailoverEnabled: new(true)}),
	editGroup("failover off", groupEdit{AutomaticFailoverEnabled: new(false), MultiAZEnabled: new(false)}),
	editGroup("Multi-AZ on", groupEdit{AutomaticFailoverEnabled: new(true), MultiAZEnabled: new(true)}),
	editGroup("another primary", groupEdit{PrimaryClusterId: new("group-002")}),
	editGroup("log", groupEdit{LogDeliveryConfigurations: slowLogRequest(true)}),
	editGroup("no log", groupEdit{LogDeliveryConfigurations: slowLogRequest(false)}),
	editGroup("swap the windows", groupEdit{PreferredMaintenanceWindow: new("mon:05:00-mon:06:00"), SnapshotWindow: new("02:00-03:00")}),
	editGroup("settings", groupEdit{
		ReplicationGroupDescription: new("outside"),
		AutoMinorVersionUpgrade:     new(false),
		NotificationTopicArn:        new("arn:aws:sns:us-east-1:" + account + ":outside"),
		SecurityGroupIds:            strs("sg-00000000"),
	}),
	editGroup("backups", groupEdit{SnapshotRetentionLimit: new(int64(9)), SnapshottingClusterId: new("group-001")}),
}

func reshard(name string, count int64, retained ...string) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		in := &elasticache.ModifyReplicationGroupShardConfigurationInput{
			ReplicationGroupId: &id, NodeGroupCount: &count, ApplyImmediately: new(true),
		}
		if len(retained) > 0 {
			in.NodeGroupsToRetain = strs(retained...)
		}
		return errorOf(w.api.ModifyReplicationGroupShardConfiguration(in))
	}}
}

var groupScaling = []outsideWrite{
	reshard("more shards", 4),
	reshard("one shard", 1, "0002"),
	{"more replicas", func(w *world, id string) error {
		return errorOf(w.api.IncreaseReplicaCount(&elasticache.IncreaseReplicaCountInput{
			ReplicationGroupId: &id, NewReplicaCount: new(int64(4)), ApplyImmediately: new(true),
		}))
	}},
	{"more replicas in one shard", func(w *world, id string) error {
		return errorOf(w.api.IncreaseReplicaCount(&elasticache.IncreaseReplicaCountInput{
			ReplicationGroupId: &id, ApplyImmediately: new(true),
			ReplicaConfiguration: []*elasticache.ConfigureShard{{NodeGroupId: new("0001"), NewReplicaCount: new(int64(3))}},
		}))
	}},
	{"no replicas", func(w *world, id string) error {
		return errorOf(w.api.DecreaseReplicaCount(&elasticache.DecreaseReplicaCountInput{
			ReplicationGroupId: &id, NewReplicaCount: new(int64(0)), ApplyImmediately: new(true),
		}))
	}},
	{"a replica of its own name", func(w *world, id string) error {
		return errorOf(w.api.CreateCacheCluster(&elasticache.CreateCacheClusterInput{CacheClusterId: new("added"), ReplicationGroupId: &id}))
	}},
	{"delete a replica", func(w *world, id string) error {
		return errorOf(w.api.DeleteCacheCluster(&elasticache.DeleteCacheClusterInput{CacheClusterId: new(id + "-002")}))
	}},
	{"delete all but the primary", func(w *world, id string) error {
		return errorOf(w.api.DeleteReplicationGroup(&elasticache.DeleteReplicationGroupInput{
			ReplicationGroupId: &id, RetainPrimaryCluster: new(true),
		}))
	}},
	{"test the failover", func(w *world, id string) error {
		return errorOf(w.api.TestFailover(&elasticache.TestFailoverInput{ReplicationGroupId: &id, NodeGroupId: new("0001")}))
	}},
	{"snapshot", func(w *world, id string) error {
		return errorOf(w.api.CreateSnapshot(&elasticache.CreateSnapshotInput{SnapshotName: new("outside"), ReplicationGroupId: &id}))
	}},
}

var joinDatastore = outsideWrite{"join a datastore", func(w *world, id string) error {
	return errorOf(w.api.CreateGlobalReplicationGroup(&elasticache.CreateGlobalReplicationGroupInput{
		GlobalReplicationGroupIdSuffix: new(datastoreSuffix), PrimaryReplicationGroupId: &id,
	}))
}}

var cacheEvents = []outsideWrite{
	{"maintenance window", func(w *world, id string) error { return w.region.MaintenanceWindow(id) }},
	{"backup", func(w *world, id string) error { return w.region.Backup(id) }},
	{"patch", func(w *world, id string) error { return w.region.PatchEngine(id, "") }},
}

func editCluster(name string, edit clusterEdit) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		in := edit
		in.CacheClusterId = &id
		if in.ApplyImmediately == nil {
			in.ApplyImmediately = new(true)
		}
		return errorOf(w.api.ModifyCacheCluster(&in))
	}}
}

var clusterEdits = []outsideWrite{
	editCluster("upgrade Redis", clusterEdit{EngineVersion: new("7.1")}),
	editCluster("upgrade Memcached", clusterEdit{EngineVersion: new("1.6.22")}),
	editCluster("queue an upgrade of Redis", clusterEdit{EngineVersion: new("7.1"), ApplyImmediately: later}),
	editCluster("queue an upgrade of Memcached", clusterEdit{EngineVersion: new("1.6.22"), ApplyImmediately: later}),
	editCluster("resize", clusterEdit{CacheNodeType: new("cache.r7g.large")}),
	editCluster("queue a resize", clusterEdit{CacheNodeType: new("cache.r7g.large"), ApplyImmediately: later}),
	editCluster("more nodes", clusterEdit{NumCacheNodes: new(int64(7)), AZMode: new("cross-az")}),
	editCluster("queue more nodes", clusterEdit{NumCacheNodes: new(int64(7)), ApplyImmediately: later}),
	editCluster("fewer nodes", clusterEdit{NumCacheNodes: new(int64(2)), CacheNodeIdsToRemove: strs("0001")}),
	editCluster("queue fewer nodes", clusterEdit{NumCacheNodes: new(int64(2)), CacheNodeIdsToRemove: strs("0001"), ApplyImmediately: later}),
	editCluster("own parameters", clusterEdit{CacheParameterGroupName: new(outsideParameters)}),
	editCluster("log", clusterEdit{LogDeliveryConfigurations: slowLogRequest(true)}),
	editCluster("backups", clusterEdit{SnapshotRetentionLimit: new(int64(9)), SnapshotWindow: new("09:00-10:00")}),
	editCluster("settings", clusterEdit{
		PreferredMaintenanceWindow: new("mon:15:00-mon:16:00"),
		AutoMinorVersionUpgrade:    new(false),
		NotificationTopicArn:       new("arn:aws:sns:us-east-1:" + account + ":outside"),
	}),
	{"reboot", func(w *world, id string) error {
		return errorOf(w.api.RebootCacheCluster(&elasticache.RebootCacheClusterInput{CacheClusterId: &id, CacheNodeIdsToReboot: strs("0001")}))
	}},
	{"snapshot", func(w *world, id string) error {
		return errorOf(w.api.CreateSnapshot(&elasticache.CreateSnapshotInput{SnapshotName: new("outside"), CacheClusterId: &id}))
	}},
	{"make it a group's primary", func(w *world, id string) error {
		return errorOf(w.api.CreateReplicationGroup(&elasticache.CreateReplicationGroupInput{
			ReplicationGroupId: new("around"), ReplicationGroupDescription: new("outside"), PrimaryClusterId: &id,
		}))
	}},
}

func editServerless(name string, edit serverlessEdit) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		in := edit
		in.ServerlessCacheName = &id
		return errorOf(w.api.ModifyServerlessCache(&in))
	}}
}

var serverlessEdits = []outsideWrite{
	editServerless("move to Valkey 8", serverlessEdit{}).asValkey("MajorEngineVersion", "8"),
	editServerless("description", serverlessEdit{Description: new("outside")}),
	editServerless("backups", serverlessEdit{SnapshotRetentionLimit: new(int64(9))}),
	editServerless("backup time", serverlessEdit{DailySnapshotTime: new("11:00")}),
	editServerless("users", serverlessEdit{UserGroupId: new("writers")}),
	editServerless("no users", serverlessEdit{RemoveUserGroup: new(true)}),
	editServerless("limits", serverlessEdit{CacheUsageLimits: &elasticache.CacheUsageLimits{
		DataStorage: &elasticache.DataStorage{Minimum: new(int64(30)), Maximum: new(int64(40)), Unit: new("GB")},
	}}),
	{"security groups", func(w *world, id string) error {
		return errorOf(w.api.ModifyServerlessCache(&serverlessEdit{ServerlessCacheName: &id, SecurityGroupIds: strs(w.extraID)}))
	}},
	{"snapshot", func(w *world, id string) error {
		return errorOf(w.api.CreateServerlessCacheSnapshot(&elasticache.CreateServerlessCacheSnapshotInput{
			ServerlessCacheSnapshotName: new("outside"), ServerlessCacheName: &id,
		}))
	}},
	{"patch", func(w *world, id string) error { return w.region.PatchEngine(id, "") }},
}

func editUser(name string, edit userEdit) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		in := edit
		in.UserId = &id
		return errorOf(w.api.ModifyUser(&in))
	}}
}

var userEdits = []outsideWrite{
	editUser("other rights", userEdit{AccessString: new("off ~other:* +get")}),
	editUser("more rights", userEdit{AppendAccessString: new("~more:*")}),
	editUser("password", userEdit{Passwords: strs(outsideSecret)}),
	editUser("no password", userEdit{NoPasswordRequired: new(true)}),
	editUser("IAM", userEdit{AuthenticationMode: &elasticache.AuthenticationMode{Type: new("iam")}}),
	editUser("move to Valkey", userEdit{}).asValkey(),
}

func editUserGroup(name string, edit userGroupEdit) outsideWrite {
	return outsideWrite{name, func(w *world, id string) error {
		in := edit
		in.UserGroupId = &id
		return errorOf(w.api.ModifyUserGroup(&in))
	}}
}

var userGroupEdits = []outsideWrite{
	editUserGroup("another default user", userGroupEdit{UserIdsToAdd: strs("default"), UserIdsToRemove: strs(userID(0))}),
	editUserGroup("remove a user", userGroupEdit{UserIdsToRemove: strs(userID(2))}),
	editUserGroup("move to Valkey", userGroupEdit{}).asValkey(),
}

func editDatastore(name string, edit datastoreEdit) outsideWrite {
	return outsideWrite{name, func(w *world, _ string) error {
		in := edit
		in.GlobalReplicationGroupId, in.ApplyImmediately = new(theDatastore), new(true)
		return errorOf(w.api.ModifyGlobalReplicationGroup(&in))
	}}
}

var datastoreWrites = []outsideWrite{
	editDatastore("upgrade", datastoreEdit{EngineVersion: new("7.1")}),
	editDatastore("move to Valkey", datastoreEdit{
		EngineVersion: new("8.0"), CacheParameterGroupName: new("default.valkey8.cluster.on"),
	}).asValkey(),
	editDatastore("resize", datastoreEdit{CacheNodeType: new("cache.r7g.large")}),
	editDatastore("description", datastoreEdit{GlobalReplicationGroupDescription: new("outside")}),
	{"more shards", func(w *world, _ string) error {
		return errorOf(w.api.IncreaseNodeGroupsInGlobalReplicationGroup(&elasticache.IncreaseNodeGroupsInGlobalReplicationGroupInput{
			GlobalReplicationGroupId: new(theDatastore), NodeGroupCount: new(int64(4)), ApplyImmediately: new(true),
		}))
	}},
	{"one shard", func(w *world, _ string) error {
		return errorOf(w.api.DecreaseNodeGroupsInGlobalReplicationGroup(&elasticache.DecreaseNodeGroupsInGlobalReplicationGroupInput{
			GlobalReplicationGroupId: new(theDatastore), NodeGroupCount: new(int64(1)), ApplyImmediately: new(true),
			GlobalNodeGroupsToRetain: strs(theDatastore + "-0002"),
		}))
	}},
	{"fail over", func(w *world, _ string) error {
		return errorOf(w.api.FailoverGlobalReplicationGroup(&elasticache.FailoverGlobalReplicationGroupInput{
			GlobalReplicationGroupId: new(theDatastore), PrimaryRegion: new(otherRegion), PrimaryReplicationGroupId: new(secondaryID),
		}))
	}},
	{"detach the secondary", detachSecondary},
	{"dissolve", func(w *world, id string) error {
		if err := detachSecondary(w, id); err != nil {
			return err
		}
		w.tf.Sim.Settle()
		return errorOf(w.api.DeleteGlobalReplicationGroup(&elasticache.DeleteGlobalReplicationGroupInput{
			GlobalReplicationGroupId: new(theDatastore), RetainPrimaryReplicationGroup: new(true),
		}))
	}},
}

func detachSecondary(w *world, _ string) error {
	return errorOf(w.api.DisassociateGlobalReplicationGroup(&elasticache.DisassociateGlobalReplicationGroupInput{
		GlobalReplicationGroupId: new(theDatastore), ReplicationGroupRegion: new(otherRegion), ReplicationGroupId: new(secondaryID),
	}))
}

func tagWrites(kind string) []outsideWrite {
	arnOf := func(id string) *string {
		return new(fmt.Sprintf("arn:aws:elasticache:us-east-1:%s:%s:%s", account, kind, id))
	}
	return []outsideWrite{
		{"tag", func(w *world, id string) error {
			tags := []*elasticache.Tag{{Key: new("team"), Value: new("outside")}}
			return errorOf(w.api.AddTagsToResource(&elasticache.AddTagsToResourceInput{ResourceName: arnOf(id), Tags: tags}))
		}},
		{"untag", func(w *world, id string) error {
			return errorOf(w.api.RemoveTagsFromResource(&elasticache.RemoveTagsFromResourceInput{
				ResourceName: arnOf(id), TagKeys: strs("team"),
			}))
		}},
	}
}

// asValkey adds the parameter Engine, which aws-sdk-go lacks, and any further names and values.
func (write outsideWrite) asValkey(more ...string) outsideWrite {
	parameters := "&Engine=valkey"
	for pair := range slices.Chunk(more, 2) {
		parameters += "&" + pair[0] + "=" + pair[1]
	}
	add := request.NamedHandler{Name: "valkey", Fn: func(r *request.Request) {
		r.SetStringBody(string(must(io.ReadAll(r.GetBody()))) + parameters)
	}}
	return outsideWrite{write.name, func(w *world, id string) error {
		w.api.Handlers.Build.PushBackNamed(add)
		defer w.api.Handlers.Build.Remove(add)
		return write.send(w, id)
	}}
}

func writeNamed(typeName, name string) outsideWrite {
	writes := outsideWrites[typeName]
	return writes[slices.IndexFunc(writes, func(write outsideWrite) bool { return write.name == name })]
}
