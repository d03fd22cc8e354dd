package elasticache

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// ServiceUpdatesDataSource is the data source aws_elasticache_service_updates.
func ServiceUpdatesDataSource() *lifecycle.DataSource {
	fields := computedStrings(map[string]string{
		"name":                      "The update's name.",
		"description":               "What it does.",
		"engine":                    "The engines that it is for.",
		"engine_version":            "The versions that it is for.",
		"severity":                  "`critical`, `important`, `medium` or `low`.",
		"status":                    "`available`, `cancelled` or `expired`.",
		"type":                      "Its kind, such as `security-update`.",
		"release_date":              "When it came out.",
		"end_date":                  "When it stops being available.",
		"recommended_apply_by_date": "The date by which AWS advises to apply it.",
		"estimated_update_time":     "How long it is likely to take.",
	})
	fields["auto_update_after_recommended_apply_by_date"] = attr.Computed(schema.TypeBool, "Whether AWS applies it by itself after that date.")
	return &lifecycle.DataSource{
		Noun: "service updates",
		SDK: &schema.Resource{
			Description: "Lists the service updates that AWS has published in a region.",
			Schema: map[string]*schema.Schema{
				"status":          updateStatusFilter(),
				"service_updates": attr.ComputedObjects(schema.TypeSet, "The updates.", fields),
			},
		},
		Read: readServiceUpdates,
	}
}

// ServiceUpdateActionsDataSource is the data source aws_elasticache_service_update_actions.
func ServiceUpdateActionsDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: "service update actions",
		SDK: &schema.Resource{
			Description: "Lists how far each service update has got on each cache that it concerns.",
			Schema: map[string]*schema.Schema{
				"cache_cluster_id":      attr.Optional(schema.TypeString, "Only the actions of this cluster."),
				"replication_group_id":  attr.Optional(schema.TypeString, "Only the actions of this replication group."),
				"service_update_status": updateStatusFilter(),
				"update_actions": attr.ComputedObjects(schema.TypeSet, "One action for each update and cache.", computedStrings(map[string]string{
					"cache_cluster_id":          "The cluster, if it is in no replication group.",
					"replication_group_id":      "The replication group, if there is one.",
					"engine":                    "The cache's engine.",
					"estimated_update_time":     "How long the update is likely to take.",
					"service_update_name":       "The update's name.",
					"service_update_severity":   "`critical`, `important`, `medium` or `low`.",
					"service_update_status":     "`available`, `cancelled` or `expired`.",
					"service_update_type":       "The update's kind, such as `security-update`.",
					"release_date":              "When the update came out.",
					"recommended_apply_by_date": "The date by which AWS advises to apply it.",
					"update_action_status":      "How far it has got, such as `not-applied`, `in-progress` or `complete`.",
				})),
			},
		},
		Read: readUpdateActions,
	}
}

func computedStrings(descriptions map[string]string) map[string]*schema.Schema {
	fields := make(map[string]*schema.Schema, len(descriptions))
	for key, description := range descriptions {
		fields[key] = attr.Computed(schema.TypeString, description)
	}
	return fields
}

func updateStatusFilter() *schema.Schema {
	return attr.Checked(attr.Optional(schema.TypeSet, "Only updates with one of these statuses: `available`, `cancelled`, `expired`."),
		attr.OneOf(sdk.ServiceUpdateStatus_Values()...))
}

func dateText(moment *time.Time) string { return aws.StringValue(timestampOf(moment)) }

func readServiceUpdates(ctx context.Context, d *lifecycle.Data) error {
	var updates []any
	input := &sdk.DescribeServiceUpdatesInput{ServiceUpdateStatus: listOrNil(foldedSet(d.Config, "status"))}
	err := d.Client.ElastiCache().DescribeServiceUpdatesPagesWithContext(ctx, input, func(page *sdk.DescribeServiceUpdatesOutput, _ bool) bool {
		for _, u := range page.ServiceUpdates {
			updates = append(updates, attr.Values{
				"name":                      aws.StringValue(u.ServiceUpdateName),
				"description":               aws.StringValue(u.ServiceUpdateDescription),
				"engine":                    aws.StringValue(u.Engine),
				"engine_version":            aws.StringValue(u.EngineVersion),
				"severity":                  aws.StringValue(u.ServiceUpdateSeverity),
				"status":                    aws.StringValue(u.ServiceUpdateStatus),
				"type":                      aws.StringValue(u.ServiceUpdateType),
				"release_date":              dateText(u.ServiceUpdateReleaseDate),
				"end_date":                  dateText(u.ServiceUpdateEndDate),
				"recommended_apply_by_date": dateText(u.ServiceUpdateRecommendedApplyByDate),
				"estimated_update_time":     aws.StringValue(u.EstimatedUpdateTime),

				"auto_update_after_recommended_apply_by_date": aws.BoolValue(u.AutoUpdateAfterRecommendedApplyByDate),
			})
		}
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		return err
	}
	d.SetId(d.Client.Region)
	return d.Set("service_updates", updates)
}

func readUpdateActions(ctx context.Context, d *lifecycle.Data) error {
	input := &sdk.DescribeUpdateActionsInput{ServiceUpdateStatus: listOrNil(foldedSet(d.Config, "service_update_status"))}
	switch group, cluster := d.Config.Folded("replication_group_id"), d.Config.Folded("cache_cluster_id"); {
	case group != "" && cluster != "":
		return errors.New("set replication_group_id or cache_cluster_id, not both")
	case group != "":
		input.ReplicationGroupIds = []*string{&group}
	case cluster != "":
		input.CacheClusterIds = []*string{&cluster}
	}
	var actions []any
	err := d.Client.ElastiCache().DescribeUpdateActionsPagesWithContext(ctx, input, func(page *sdk.DescribeUpdateActionsOutput, _ bool) bool {
		for _, a := range page.UpdateActions {
			actions = append(actions, attr.Values{
				"cache_cluster_id":          aws.StringValue(a.CacheClusterId),
				"replication_group_id":      aws.StringValue(a.ReplicationGroupId),
				"engine":                    aws.StringValue(a.Engine),
				"estimated_update_time":     aws.StringValue(a.EstimatedUpdateTime),
				"service_update_name":       aws.StringValue(a.ServiceUpdateName),
				"service_update_severity":   aws.StringValue(a.ServiceUpdateSeverity),
				"service_update_status":     aws.StringValue(a.ServiceUpdateStatus),
				"service_update_type":       aws.StringValue(a.ServiceUpdateType),
				"release_date":              dateText(a.ServiceUpdateReleaseDate),
				"recommended_apply_by_date": dateText(a.ServiceUpdateRecommendedApplyByDate),
				"update_action_status":      aws.StringValue(a.UpdateActionStatus),
			})
		}
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		return err
	}
	d.SetId(d.Client.Region)
	return d.Set("update_actions", actions)
}
