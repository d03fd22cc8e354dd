package elasticache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

// startsWithin is how long an update that AWS has accepted may show as not begun.
const startsWithin = 5 * time.Minute

// ApplyServiceUpdateAction is the action aws_elasticache_apply_service_update.
func ApplyServiceUpdateAction() *lifecycle.Action {
	return &lifecycle.Action{
		Arguments: protocol.Arguments{
			Description: "Applies a service update to a replication group or a cluster now, and waits until it is complete.",
			Schema: map[string]*schema.Schema{
				"service_update_name":  attr.Required(schema.TypeString, "The update, as `aws_elasticache_service_update_actions` names it."),
				"replication_group_id": attr.Checked(attr.Optional(schema.TypeString, "The replication group to update."), standardName(maxNameLength)),
				"cache_cluster_id":     attr.Checked(attr.Optional(schema.TypeString, "The cluster to update, if it is in no group."), standardName(maxNameLength)),
			},
		},
		Verb:    "apply the service update",
		Timeout: 3 * time.Hour,
		Check: func(config attr.Object) error {
			switch {
			case config.Known("service_update_name") && config.Folded("service_update_name") == "":
				return errors.New("service_update_name is empty")
			case config.Known("replication_group_id", "cache_cluster_id") && config.Has("replication_group_id") == config.Has("cache_cluster_id"):
				return errors.New("set exactly one of replication_group_id and cache_cluster_id")
			}
			return nil
		},
		Invoke: func(ctx context.Context, c *conn.Client, config attr.Object, progress func(string)) error {
			return serviceUpdateRun{
				client: c, name: strings.TrimSpace(config.String("service_update_name")),
				groupID: config.Folded("replication_group_id"), clusterID: config.Folded("cache_cluster_id"),
			}.apply(ctx, progress)
		},
	}
}

// serviceUpdateRun applies one service update to either a group or a cluster.
type serviceUpdateRun struct {
	client                   *conn.Client
	name, groupID, clusterID string
}

func (u serviceUpdateRun) String() string {
	return fmt.Sprintf("%s on %s", u.name, u.groupID+u.clusterID)
}

func (u serviceUpdateRun) targets() (groupIDs, clusterIDs []*string) {
	if u.groupID != "" {
		return []*string{&u.groupID}, nil
	}
	return nil, []*string{&u.clusterID}
}

func (u serviceUpdateRun) apply(ctx context.Context, progress func(string)) error {
	if err := wait.Retry(ctx, "the cache to accept the update", isBusy, u.start); err != nil {
		return err
	}
	reported, lastAtWork := "", time.Now()
	err := wait.Until(ctx, "the service update "+u.String(), func(ctx context.Context) (string, bool, error) {
		action, err := u.find(ctx)
		if err != nil {
			return "", false, err
		}
		status := aws.StringValue(action.UpdateActionStatus)
		report := status
		if nodes := aws.StringValue(action.NodesUpdated); nodes != "" {
			report += ", " + nodes + " nodes updated"
		}
		if report != reported {
			reported = report
			progress(fmt.Sprintf("%s: %s", u, report))
		}
		// The status from before the call may linger for a while.
		if !updateAwaitsStart(status) {
			lastAtWork = time.Now()
		} else if time.Since(lastAtWork) > startsWithin {
			return "", false, fmt.Errorf("%s did not complete: its status is %s", u, report)
		}
		return report, updateIsOver(status), nil
	})
	if err != nil {
		return err
	}
	return u.settle(ctx)
}

func updateAwaitsStart(status string) bool {
	return slices.Contains([]string{sdk.UpdateActionStatusNotApplied, sdk.UpdateActionStatusStopped}, status)
}

func updateIsOver(status string) bool {
	return status == sdk.UpdateActionStatusComplete || status == sdk.UpdateActionStatusNotApplicable
}

// start asks for the update, unless it is under way or over.
func (u serviceUpdateRun) start(ctx context.Context) error {
	begun := func() (bool, error) {
		action, err := u.find(ctx)
		if err != nil {
			return false, err
		}
		status := aws.StringValue(action.UpdateActionStatus)
		return updateIsOver(status) || status == sdk.UpdateActionStatusWaitingToStart || status == sdk.UpdateActionStatusInProgress, nil
	}
	if yes, err := begun(); yes || err != nil {
		return err
	}
	if err := u.settle(ctx); err != nil {
		return err
	}
	input := &sdk.BatchApplyUpdateActionInput{ServiceUpdateName: &u.name}
	input.ReplicationGroupIds, input.CacheClusterIds = u.targets()
	out, err := u.client.ElastiCache().BatchApplyUpdateActionWithContext(ctx, input)
	if refused := at(out.UnprocessedUpdateActions, 0); err == nil && refused != nil {
		err = awserr.New(aws.StringValue(refused.ErrorType), aws.StringValue(refused.ErrorMessage), nil)
	}
	if err != nil { // perhaps the repeat of a call that worked
		if yes, _ := begun(); yes {
			return nil
		}
	}
	return err
}

func (u serviceUpdateRun) find(ctx context.Context) (found *sdk.UpdateAction, err error) {
	input := &sdk.DescribeUpdateActionsInput{ServiceUpdateName: &u.name}
	input.ReplicationGroupIds, input.CacheClusterIds = u.targets()
	err = u.client.ElastiCache().DescribeUpdateActionsPagesWithContext(ctx, input, func(page *sdk.DescribeUpdateActionsOutput, _ bool) bool {
		found = at(page.UpdateActions, 0)
		return found == nil && aws.StringValue(page.Marker) != ""
	})
	if err == nil && found == nil {
		err = fmt.Errorf("AWS has no service update %s in %s. Check both names; a member of a group is updated through replication_group_id", u, u.client.Region)
	}
	return found, err
}

func (u serviceUpdateRun) settle(ctx context.Context) (err error) {
	if u.groupID != "" {
		_, err = settledGroup(ctx, u.client, u.groupID)
		return err
	}
	_, err = watchStatus(u.client, clusters, u.clusterID).Settled(ctx)
	return err
}
