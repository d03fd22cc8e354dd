package cache

import (
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

const otherNodesAnswer resource.Effect = "other nodes tell whether a reboot is pending"

var pendingReboot = inBoth(&resource.Bool{
	Name: "pending_reboot",
	Doc: "Whether a changed parameter waits for a reboot, which the action `aws_elasticache_reboot` carries out. " +
		"An edit to the parameter group shows here at the next refresh. " +
		"Outside cluster mode a group goes by its primary, which is the last node to be rebooted.",
	Use:          resource.ReadOnly,
	UnknownAfter: []resource.Cause{parameterGroup, parameterGroupMoves, otherNodesAnswer},
	LearntLater:  true,
})

// nodesAwaitingReboot gives their ids within a cluster.
func nodesAwaitingReboot(cluster *sdk.CacheCluster) []string {
	return aws.StringValueSlice(api.OrZero(cluster.CacheParameterGroup).CacheNodeIdsToReboot)
}

func parameterStatusOf(cluster *sdk.CacheCluster) string {
	return aws.StringValue(api.OrZero(cluster.CacheParameterGroup).ParameterApplyStatus)
}

func awaitsReboot(cluster *sdk.CacheCluster) bool {
	return len(nodesAwaitingReboot(cluster)) > 0 || parameterStatusOf(cluster) == "pending-reboot"
}

// storePendingReboot takes the clusters that the read has fetched anyway.
func storePendingReboot(d *resource.Data, clusters ...*sdk.CacheCluster) {
	d.Store(pendingReboot.Is(slices.ContainsFunc(clusters, awaitsReboot)))
}

// expectOfReboots comes after nodesChange is settled. A new node starts with the parameters as they are, so it can only end a wait.
func expectOfReboots(p *resource.Plan, primaryMayChange bool) {
	p.Expect(otherNodesAnswer, primaryMayChange)
	p.Expect(otherNodesAnswer, pendingReboot.In(p.Old) && p.Expects(nodesChange))
}
