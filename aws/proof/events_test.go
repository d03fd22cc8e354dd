package proof_test

import (
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"pgregory.net/rapid"
)

// outsideEvent may let something happen to one of a design's objects. An event that does not apply to the object is
// refused, and changes nothing.
func (w *world) outsideEvent(t *rapid.T, d design) string {
	time.Sleep(settleTime) // An earlier backup may have outlasted an apply that wrote nothing.
	r := pick(t, "object", d.resources())
	event := pick(t, "event", []string{"", "", "", "", "", "failover", "failover",
		"backup", "backup", "maintenance window", "maintenance window", "patch", "deletion"})
	var refusal error
	switch event {
	case "":
		return "no event"
	case "failover":
		refusal = w.region.Failover(r.id)
	case "backup":
		refusal = w.region.Backup(r.id)
	case "maintenance window":
		refusal = w.region.MaintenanceWindow(r.id)
	case "patch":
		// Where the configuration spells out the patch number, a patch is a change of version.
		if version := flatten(r.arguments["engine_version"]); len(version) > len("7.1") {
			return "no event"
		}
		refusal = w.region.PatchEngine(r.id, "")
	case "deletion":
		refusal = w.delete(r)
	}
	// The next apply begins during a backup or a failover, but after the others have ended.
	if event == "maintenance window" || event == "deletion" {
		time.Sleep(settleTime)
	}
	return fmt.Sprintf("%s of %s (refusal: %v)", event, r.id, refusal)
}

func (w *world) delete(r resource) (err error) {
	switch r.typeName {
	case groupType:
		_, err = w.api.DeleteReplicationGroup(&elasticache.DeleteReplicationGroupInput{ReplicationGroupId: &r.id})
	case clusterType:
		_, err = w.api.DeleteCacheCluster(&elasticache.DeleteCacheClusterInput{CacheClusterId: &r.id})
	case serverlessType:
		_, err = w.api.DeleteServerlessCache(&elasticache.DeleteServerlessCacheInput{ServerlessCacheName: &r.id})
	case userType:
		_, err = w.api.DeleteUser(&elasticache.DeleteUserInput{UserId: &r.id})
	case userGroupType:
		_, err = w.api.DeleteUserGroup(&elasticache.DeleteUserGroupInput{UserGroupId: &r.id})
	}
	return err
}
