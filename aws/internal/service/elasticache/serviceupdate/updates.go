// Package serviceupdate holds the patches that AWS publishes for caches: which there are, how far
// each has got on each cache (its update action), and the Terraform action that applies one.
package serviceupdate

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func text(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Use: resource.ReadOnly}
}

func statusFilter(name string) *resource.Strings {
	return &resource.Strings{
		Name:  name,
		Doc:   "Only updates with one of these statuses: `available`, `cancelled`, `expired`.",
		OneOf: sdk.ServiceUpdateStatus_Values(),
	}
}

const (
	severityDoc = "`critical`, `important`, `medium` or `low`."
	statusDoc   = "`available`, `cancelled` or `expired`."
)

// An update and an update action both have these.
var (
	releaseDate   = text("release_date", "When the update came out.")
	applyByDate   = text("recommended_apply_by_date", "The date by which AWS advises to apply it.")
	estimatedTime = text("estimated_update_time", "How long the update is likely to take.")
)

var (
	wantedStatuses = statusFilter("status")

	updates = &resource.Blocks{
		Name: "service_updates",
		Doc:  "The updates.",
		Use:  resource.ReadOnly,
		Fields: resource.Arguments{
			updateName, description, engines, versions, severity, updateStatus, updateType,
			releaseDate, endDate, applyByDate, estimatedTime, appliesItself,
		},
	}
	updateName    = text("name", "The update's name.")
	description   = text("description", "What it does.")
	engines       = text("engine", "The engines that it is for.")
	versions      = text("engine_version", "The versions that it is for.")
	severity      = text("severity", severityDoc)
	updateStatus  = text("status", statusDoc)
	updateType    = text("type", "Its kind, such as `security-update`.")
	endDate       = text("end_date", "When it stops being available.")
	appliesItself = &resource.Bool{
		Name: "auto_update_after_recommended_apply_by_date",
		Doc:  "Whether AWS applies it by itself after that date.",
		Use:  resource.ReadOnly,
	}
)

// UpdatesDataSource is the data source aws_elasticache_service_updates.
func UpdatesDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "service updates",
		SDK:       &schema.Resource{Description: "Lists the service updates that AWS has published in a region."},
		Arguments: resource.Arguments{wantedStatuses, updates},
		Read:      lookUpUpdates,
	}
}

func lookUpUpdates(ctx context.Context, d *resource.Data) error {
	var found []resource.Values
	in := &sdk.DescribeServiceUpdatesInput{ServiceUpdateStatus: api.ListOrNil(wantedStatuses.In(d.Config))}
	err := d.Client.ElastiCache().DescribeServiceUpdatesPagesWithContext(ctx, in, func(page *sdk.DescribeServiceUpdatesOutput, _ bool) bool {
		for _, update := range page.ServiceUpdates {
			found = append(found, flattenUpdate(update))
		}
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		return err
	}
	d.SetID(d.Client.Region)
	d.Store(updates.Is(found))
	return nil
}

func flattenUpdate(u *sdk.ServiceUpdate) resource.Values {
	return resource.Block(
		updateName.Is(aws.StringValue(u.ServiceUpdateName)),
		description.Is(aws.StringValue(u.ServiceUpdateDescription)),
		engines.Is(aws.StringValue(u.Engine)),
		versions.Is(aws.StringValue(u.EngineVersion)),
		severity.Is(aws.StringValue(u.ServiceUpdateSeverity)),
		updateStatus.Is(aws.StringValue(u.ServiceUpdateStatus)),
		updateType.Is(aws.StringValue(u.ServiceUpdateType)),
		releaseDate.Is(api.Timestamp(u.ServiceUpdateReleaseDate)),
		endDate.Is(api.Timestamp(u.ServiceUpdateEndDate)),
		applyByDate.Is(api.Timestamp(u.ServiceUpdateRecommendedApplyByDate)),
		estimatedTime.Is(aws.StringValue(u.EstimatedUpdateTime)),
		appliesItself.Is(aws.BoolValue(u.AutoUpdateAfterRecommendedApplyByDate)),
	)
}
