package cache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

var (
	groupToReboot = &resource.String{
		Name:     groupID.Name,
		Doc:      "The replication group to reboot. AWS cannot reboot one in cluster mode.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
	}
	clusterToReboot = &resource.String{
		Name:     "cache_cluster_id",
		Doc:      "The cluster to reboot, if it is in no group.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
	}
	allowDataLoss = &resource.Bool{
		Name: "allow_data_loss",
		Doc: "Whether to go ahead where no replica can keep the data, as with Memcached or a single node. " +
			"If left out, the action then fails before it reboots anything.",
	}
	onlyPending = &resource.Bool{
		Name: "only_pending",
		Doc:  "Whether to reboot only the nodes on which a changed parameter waits for it, which may be none. If left out, every node is rebooted.",
	}
)

// RebootAction is the action aws_elasticache_reboot.
func RebootAction() *resource.Action {
	return &resource.Action{
		Description: "Reboots the nodes of a cache one at a time, replicas first. A reboot empties a node, and a primary would empty its " +
			"replicas too, so a replica takes over before the primary's turn: by a test of failover if automatic failover is on, and else by a " +
			"promotion. Connections to the primary then drop, and its last writes may be lost.",
		Arguments: resource.Arguments{groupToReboot, clusterToReboot, allowDataLoss, onlyPending},
		Verb:      "reboot the cache",
		Timeout:   2 * time.Hour,
		Validate: func(config resource.Values, rules *resource.Rules) {
			rules.About(groupToReboot, clusterToReboot).Refuse(config.Has(groupToReboot) == config.Has(clusterToReboot),
				"set exactly one of replication_group_id and cache_cluster_id")
		},
		Invoke: func(ctx context.Context, c *conn.Client, config resource.Values, progress func(string)) error {
			r := &reboot{client: c, config: config, progress: progress}
			return r.run(ctx)
		},
	}
}

// reboot is one run of the action. Each step is chosen from a new look, so a failover on the way cannot make it empty a primary.
type reboot struct {
	client   *conn.Client
	config   resource.Values
	progress func(string)

	// waited holds the nodes that have been seen to await a reboot.
	waited map[cacheNode]bool
	// rebooted counts the calls that AWS accepted.
	rebooted int
}

type cacheNode struct{ cluster, id string }

func (n cacheNode) String() string { return fmt.Sprintf("node %s of %s", n.id, n.cluster) }

func (r *reboot) run(ctx context.Context) error {
	noun, id, look := api.Groups.Noun, groupToReboot.In(r.config), r.lookAtMembers
	if id == "" {
		noun, id, look = api.Clusters.Noun, clusterToReboot.In(r.config), r.lookAtCluster
	}
	cache, err := follow(ctx, r.client, noun, id, look, r.progress)
	if err != nil {
		return err
	}
	r.waited, cache.Guard = map[cacheNode]bool{}, r.guard
	if _, err := cache.Converge(ctx, r.nextStep); err != nil {
		return err
	}
	if r.rebooted == 0 {
		r.progress(id + ": no node waits for a reboot")
	}
	return nil
}

func (r *reboot) lookAtMembers(ctx context.Context) (live scene, busy string, err error) {
	if live, busy, err = groupScene(r.client, groupToReboot.In(r.config))(ctx); err != nil || busy != "" {
		return live, busy, err
	}
	live.clusters, err = api.Clusters.Many(ctx, r.client, aws.StringValueSlice(live.group.MemberClusters))
	return live, busyAmong(live.clusters), err
}

func (r *reboot) lookAtCluster(ctx context.Context) (scene, string, error) {
	cluster, busy, err := api.WatchStatus(r.client, api.Clusters, clusterToReboot.In(r.config)).Look(ctx)
	if err != nil {
		return scene{}, "", err
	}
	if group := aws.StringValue(cluster.ReplicationGroupId); group != "" {
		return scene{}, "", fmt.Errorf("the cluster is a member of a group; set replication_group_id = %q instead", group)
	}
	live := scene{clusters: []*sdk.CacheCluster{cluster}}
	return live, cmp.Or(busy, busyAmong(live.clusters)), nil
}

// busyAmong also waits for parameters that are on their way to a cluster, which cannot yet say whether they need a reboot.
func busyAmong(clusters []*sdk.CacheCluster) string {
	for _, cluster := range clusters {
		id := aws.StringValue(cluster.CacheClusterId)
		if status := api.Clusters.Status(cluster); status != api.StatusAvailable {
			return id + " is " + status
		}
		if parameterStatusOf(cluster) == "applying" {
			return id + " is applying parameters"
		}
	}
	return ""
}

// due lists the nodes that have yet to be rebooted, with a primary last.
func (r *reboot) due(live scene) []cacheNode {
	var others, primary []cacheNode
	for _, cluster := range live.clusters {
		for _, shown := range sortedNodes(cluster) {
			node := cacheNode{aws.StringValue(cluster.CacheClusterId), aws.StringValue(shown.CacheNodeId)}
			switch {
			case !r.isDue(live, cluster, node):
			case node.cluster == live.primary():
				primary = append(primary, node)
			default:
				others = append(others, node)
			}
		}
	}
	return append(others, primary...)
}

// isDue knows that a node has been rebooted from the end of its wait, or else from AWS's event.
func (r *reboot) isDue(live scene, cluster *sdk.CacheCluster, node cacheNode) bool {
	named := nodesAwaitingReboot(cluster)
	allWait := len(named) == 0 && awaitsReboot(cluster)
	if allWait || slices.Contains(named, node.id) {
		r.waited[node] = true
		return true
	}
	tellsOfRestart := func(event *sdk.Event) bool {
		return aws.StringValue(event.SourceIdentifier) == node.cluster && api.Says(event, node.id+" restarted")
	}
	return !onlyPending.In(r.config) && !r.waited[node] && !slices.ContainsFunc(live.news, tellsOfRestart)
}

// guard refuses before the first reboot what would stop the last.
func (r *reboot) guard(live scene) error {
	due := r.due(live)
	if len(due) == 0 {
		return nil
	}
	if len(live.members()) > 0 && live.primary() == "" {
		return errors.New("AWS cannot reboot a group in cluster mode. To give it new nodes with its data, " +
			"set restore_on_replace = true and apply with -replace")
	}
	last := due[len(due)-1]
	if !holdsTheData(live, last) || allowDataLoss.In(r.config) {
		return nil
	}
	if obstacle := obstacleToTakeOver(live); obstacle != "" {
		return fmt.Errorf("a reboot of %s would empty the only copy of its data. %s If the data may go, set allow_data_loss = true", last, obstacle)
	}
	return nil
}

// holdsTheData reports a node that nothing refills. All nodes of a secondary are refilled from the primary region.
func holdsTheData(live scene, node cacheNode) bool {
	if len(live.members()) == 0 {
		return true
	}
	return node.cluster == live.primary() && roleInDatastore(live.group.Group) != "secondary"
}

// obstacleToTakeOver says why no replica can become the primary, or gives "".
func obstacleToTakeOver(live scene) string {
	switch len(live.members()) {
	case 0:
		return "A cluster has no replicas."
	case 1:
		return "Add a replica first, which then takes over."
	}
	if c, _ := flattenGroup(live.group, ""); c.HasQueue() && !api.IsOn(live.group.AutomaticFailover) {
		return "Promoting a replica would also apply what waits for the maintenance window (see pending_changes); let that take effect first."
	}
	return ""
}

func (r *reboot) nextStep(live scene) *actionStep {
	due := r.due(live)
	if len(due) == 0 {
		return nil
	}
	if holdsTheData(live, due[0]) && obstacleToTakeOver(live) == "" {
		return r.takeOverStep(live)
	}
	return r.rebootStep(due[0])
}

func (r *reboot) rebootStep(node cacheNode) *actionStep {
	return &actionStep{
		Name: "rebooting " + node.String(),
		Send: func(ctx context.Context, _ scene) error {
			in := &sdk.RebootCacheClusterInput{CacheClusterId: &node.cluster, CacheNodeIdsToReboot: []*string{&node.id}}
			_, err := r.client.ElastiCache().RebootCacheClusterWithContext(ctx, in)
			return err
		},
		Accepted: func() {
			r.rebooted++
			r.progress(fmt.Sprintf("%s: rebooting node %s", node.cluster, node.id))
		},
		Shows: func(live scene) bool { return !slices.Contains(r.due(live), node) },
	}
}

// takeOverStep makes a replica the primary. AWS promotes none on request while automatic failover is on, and to switch
// that off would leave the group unprotected if the action stopped half-way.
func (r *reboot) takeOverStep(before scene) *actionStep {
	hasNewPrimary := func(live scene) bool { return live.primary() != before.primary() }
	members := before.members()
	if api.IsOn(before.group.AutomaticFailover) {
		step := failoverTest(r.client, before, members[0].shard)
		hasBegun, checkRecovery := step.Shows, step.Check
		step.Check = func(live scene) (string, error) {
			if hasBegun(live) && !hasNewPrimary(live) {
				return "no replica has taken over yet", nil
			}
			return checkRecovery(live)
		}
		return &step
	}
	promotion := steps.Promote{Node: members[slices.IndexFunc(members, func(m member) bool { return m.id != before.primary() })].id}
	return &actionStep{
		Name: promotion.String(),
		Send: func(ctx context.Context, live scene) error {
			in, _ := expandGroupStep(steps.Cache{}, promotion)
			in.ReplicationGroupId = live.group.ReplicationGroupId
			_, err := r.client.ElastiCache().ModifyReplicationGroupWithContext(ctx, in)
			return err
		},
		Accepted: func() { r.progress(promotion.Node + ": becoming the primary") },
		Shows:    hasNewPrimary,
	}
}
