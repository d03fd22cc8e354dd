package serviceupdate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/wait"
)

// stalledFor is how long an update that has begun may show as not at work.
const stalledFor = 5 * time.Minute

var (
	updateToApply = &resource.String{
		Name:     "service_update_name",
		Doc:      "The update, as `aws_elasticache_service_update_actions` names it.",
		Use:      resource.Required,
		Standard: resource.Trimmed,
	}
	groupToUpdate = &resource.String{
		Name:     "replication_group_id",
		Doc:      "The replication group to update.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
	}
	clusterToUpdate = &resource.String{
		Name:     "cache_cluster_id",
		Doc:      "The cluster to update, if it is in no group.",
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
	}
)

// ApplyAction is the action aws_elasticache_apply_service_update.
func ApplyAction() *resource.Action {
	return &resource.Action{
		Description: "Applies a service update to a replication group or a cluster now, and waits until it is complete.",
		Arguments:   resource.Arguments{updateToApply, groupToUpdate, clusterToUpdate},
		Verb:        "apply the service update",
		Timeout:     3 * time.Hour,
		Validate: func(config resource.Values, rules *resource.Rules) {
			rules.About(updateToApply).Refuse(updateToApply.In(config) == "", "service_update_name is empty")
			rules.About(groupToUpdate, clusterToUpdate).Refuse(config.Has(groupToUpdate) == config.Has(clusterToUpdate),
				"set exactly one of replication_group_id and cache_cluster_id")
		},
		Invoke: func(ctx context.Context, c *conn.Client, config resource.Values, progress func(string)) error {
			return job{
				client:  c,
				update:  updateToApply.In(config),
				group:   groupToUpdate.In(config),
				cluster: clusterToUpdate.In(config),
			}.run(ctx, progress)
		},
	}
}

// job applies one service update to either a group or a cluster.
type job struct {
	client                 *conn.Client
	update, group, cluster string
}

func (j job) String() string { return j.update + " on " + j.cacheID() }

func (j job) cacheID() string { return cmp.Or(j.group, j.cluster) }

func (j job) run(ctx context.Context, progress func(string)) error {
	_, err := api.Watch("cache", j.cacheID(), j.look).Apply(ctx, converge.Step[*sdk.UpdateAction]{
		Name:  "starting " + j.String(),
		Send:  j.start,
		Shows: hasBegun,
	})
	if err != nil {
		return err
	}
	if err := j.awaitEnd(ctx, progress); err != nil {
		return err
	}
	return wait.Until(ctx, "the cache to settle", func(ctx context.Context) (string, bool, error) {
		busy, err := j.lookAtCache(ctx)
		return busy, busy == "", err
	})
}

// look takes the cache for busy only while the update has yet to begin.
func (j job) look(ctx context.Context) (action *sdk.UpdateAction, busy string, err error) {
	if action, err = j.find(ctx); err != nil || hasBegun(action) {
		return action, "", err
	}
	busy, err = j.lookAtCache(ctx)
	return action, busy, err
}

func (j job) lookAtCache(ctx context.Context) (busy string, err error) {
	if j.group != "" {
		_, busy, err = api.PollGroup(ctx, j.client, j.group)
	} else {
		_, busy, err = api.WatchStatus(j.client, api.Clusters, j.cluster).Look(ctx)
	}
	return busy, err
}

func (j job) find(ctx context.Context) (*sdk.UpdateAction, error) {
	actions, err := listUpdateActions(ctx, j.client, &sdk.DescribeUpdateActionsInput{
		ServiceUpdateName:   &j.update,
		ReplicationGroupIds: oneOrNone(j.group),
		CacheClusterIds:     oneOrNone(j.cluster),
	})
	if err == nil && len(actions) == 0 {
		return nil, fmt.Errorf("AWS has no service update %s in %s. "+
			"Check both names; a member of a group is updated through replication_group_id", j, j.client.Region)
	}
	return api.At(actions, 0), err
}

func (j job) start(ctx context.Context, _ *sdk.UpdateAction) error {
	out, err := j.client.ElastiCache().BatchApplyUpdateActionWithContext(ctx, &sdk.BatchApplyUpdateActionInput{
		ServiceUpdateName:   &j.update,
		ReplicationGroupIds: oneOrNone(j.group),
		CacheClusterIds:     oneOrNone(j.cluster),
	})
	if refused := api.At(out.UnprocessedUpdateActions, 0); err == nil && refused != nil {
		return awserr.New(aws.StringValue(refused.ErrorType), aws.StringValue(refused.ErrorMessage), nil)
	}
	return err
}

func (j job) awaitEnd(ctx context.Context, progress func(string)) error {
	reported, lastAtWork := "", time.Now()
	return wait.Until(ctx, "the service update "+j.String(), func(ctx context.Context) (string, bool, error) {
		action, err := j.find(ctx)
		if err != nil {
			return "", false, err
		}
		report := describe(action)
		if report != reported {
			reported = report
			progress(fmt.Sprintf("%s: %s", j, report))
		}
		// A stale read may still show the status from before the call.
		if !hasStatus(action, sdk.UpdateActionStatusNotApplied, sdk.UpdateActionStatusStopped) {
			lastAtWork = time.Now()
		}
		if time.Since(lastAtWork) > stalledFor {
			return "", false, fmt.Errorf("%s did not complete: its status is %s", j, report)
		}
		return report, isOver(action), nil
	})
}

func describe(action *sdk.UpdateAction) string {
	status := aws.StringValue(action.UpdateActionStatus)
	if nodes := aws.StringValue(action.NodesUpdated); nodes != "" {
		return status + ", " + nodes + " nodes updated"
	}
	return status
}

func hasStatus(action *sdk.UpdateAction, statuses ...string) bool {
	return slices.Contains(statuses, aws.StringValue(action.UpdateActionStatus))
}

func isOver(action *sdk.UpdateAction) bool {
	return hasStatus(action, sdk.UpdateActionStatusComplete, sdk.UpdateActionStatusNotApplicable)
}

func hasBegun(action *sdk.UpdateAction) bool {
	return isOver(action) || hasStatus(action, sdk.UpdateActionStatusWaitingToStart, sdk.UpdateActionStatusInProgress)
}
