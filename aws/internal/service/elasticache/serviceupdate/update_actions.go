package serviceupdate

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func cacheFilter(name, noun string) *resource.String {
	return &resource.String{Name: name, Doc: "Only the actions of this " + noun + ".", Standard: resource.AnyCase}
}

var (
	onlyCluster  = cacheFilter("cache_cluster_id", "cluster")
	onlyGroup    = cacheFilter("replication_group_id", "replication group")
	onlyStatuses = statusFilter("service_update_status")

	updateActions = &resource.Blocks{
		Name: "update_actions",
		Doc:  "One action for each update and cache.",
		Use:  resource.ReadOnly,
		Fields: resource.Arguments{
			itsCluster, itsGroup, itsEngine, itsUpdate, itsSeverity, itsUpdateStatus, itsUpdateType,
			releaseDate, applyByDate, estimatedTime, actionStatus,
		},
	}
	itsCluster      = text("cache_cluster_id", "The cluster, if it is in no replication group.")
	itsGroup        = text("replication_group_id", "The replication group, if there is one.")
	itsEngine       = text("engine", "The cache's engine.")
	itsUpdate       = text("service_update_name", "The update's name.")
	itsSeverity     = text("service_update_severity", severityDoc)
	itsUpdateStatus = text("service_update_status", statusDoc)
	itsUpdateType   = text("service_update_type", "The update's kind, such as `security-update`.")
	actionStatus    = text("update_action_status", "How far it has got, such as `not-applied`, `in-progress` or `complete`.")
)

// UpdateActionsDataSource is the data source aws_elasticache_service_update_actions.
func UpdateActionsDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "service update actions",
		SDK:       &schema.Resource{Description: "Lists how far each service update has got on each cache that it concerns."},
		Arguments: resource.Arguments{onlyCluster, onlyGroup, onlyStatuses, updateActions},
		Read:      lookUpUpdateActions,
	}
}

func lookUpUpdateActions(ctx context.Context, d *resource.Data) error {
	group, cluster := onlyGroup.In(d.Config), onlyCluster.In(d.Config)
	if group != "" && cluster != "" {
		return errors.New("set replication_group_id or cache_cluster_id, not both")
	}
	actions, err := listUpdateActions(ctx, d.Client, &sdk.DescribeUpdateActionsInput{
		ReplicationGroupIds: oneOrNone(group),
		CacheClusterIds:     oneOrNone(cluster),
		ServiceUpdateStatus: api.ListOrNil(onlyStatuses.In(d.Config)),
	})
	if err != nil {
		return err
	}
	var blocks []resource.Values
	for _, action := range actions {
		blocks = append(blocks, flattenUpdateAction(action))
	}
	d.SetID(d.Client.Region)
	d.Store(updateActions.Is(blocks))
	return nil
}

func oneOrNone(id string) []*string {
	if id == "" {
		return nil
	}
	return []*string{&id}
}

func listUpdateActions(ctx context.Context, c *conn.Client, in *sdk.DescribeUpdateActionsInput) (all []*sdk.UpdateAction, err error) {
	err = c.ElastiCache().DescribeUpdateActionsPagesWithContext(ctx, in, func(page *sdk.DescribeUpdateActionsOutput, _ bool) bool {
		all = append(all, page.UpdateActions...)
		return aws.StringValue(page.Marker) != ""
	})
	return all, err
}

func flattenUpdateAction(a *sdk.UpdateAction) resource.Values {
	return resource.Block(
		itsCluster.Is(aws.StringValue(a.CacheClusterId)),
		itsGroup.Is(aws.StringValue(a.ReplicationGroupId)),
		itsEngine.Is(aws.StringValue(a.Engine)),
		itsUpdate.Is(aws.StringValue(a.ServiceUpdateName)),
		itsSeverity.Is(aws.StringValue(a.ServiceUpdateSeverity)),
		itsUpdateStatus.Is(aws.StringValue(a.ServiceUpdateStatus)),
		itsUpdateType.Is(aws.StringValue(a.ServiceUpdateType)),
		releaseDate.Is(api.Timestamp(a.ServiceUpdateReleaseDate)),
		applyByDate.Is(api.Timestamp(a.ServiceUpdateRecommendedApplyByDate)),
		estimatedTime.Is(aws.StringValue(a.EstimatedUpdateTime)),
		actionStatus.Is(aws.StringValue(a.UpdateActionStatus)),
	)
}
