package cache

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

var (
	logDeliveries = inBoth(&resource.Blocks{
		Name:     "log_delivery_configuration",
		Doc:      "Where a log goes; one block for each log type.",
		MaxItems: 2,
		Fields:   resource.Arguments{logDestination, logDestinationType, logFormat, logType},
		Changes:  resource.Now,
	})

	logDestination = &resource.String{
		Name:  "destination",
		Doc:   "The name of the log group or delivery stream.",
		Use:   resource.Required,
		Check: resource.NotBlank,
	}
	logDestinationType = &resource.String{
		Name:  "destination_type",
		Doc:   "`cloudwatch-logs` or `kinesis-firehose`.",
		Use:   resource.Required,
		OneOf: sdk.DestinationType_Values(),
	}
	logFormat = &resource.String{Name: "log_format", Doc: "`json` or `text`.", Use: resource.Required, OneOf: sdk.LogFormat_Values()}
	logType   = &resource.String{Name: "log_type", Doc: "`slow-log` or `engine-log`.", Use: resource.Required, OneOf: sdk.LogType_Values()}
)

// logs holds deliveries by log type.
type logs = map[string]steps.Log

func logsIn(values resource.Values) logs {
	all := logs{}
	for _, block := range logDeliveries.In(values) {
		all[logType.In(block)] = steps.Log{
			DestinationType: logDestinationType.In(block),
			Destination:     logDestination.In(block),
			Format:          logFormat.In(block),
		}
	}
	return all
}

// flattenLogs gives the deliveries that count as applied, queued ones included.
func flattenLogs(live []*sdk.LogDeliveryConfiguration, queued []*sdk.PendingLogDeliveryConfiguration) logs {
	all := logs{}
	for _, delivery := range live {
		log := flattenLog(delivery.DestinationType, delivery.LogFormat, delivery.DestinationDetails)
		switch aws.StringValue(delivery.Status) {
		case sdk.LogDeliveryConfigurationStatusDisabling:
			continue
		case sdk.LogDeliveryConfigurationStatusError:
			log.Failure = cmp.Or(aws.StringValue(delivery.Message), "it gives no reason")
		}
		all[aws.StringValue(delivery.LogType)] = log
	}
	for _, delivery := range queued {
		all[aws.StringValue(delivery.LogType)] = flattenLog(delivery.DestinationType, delivery.LogFormat, delivery.DestinationDetails)
	}
	maps.DeleteFunc(all, func(_ string, log steps.Log) bool { return log.Destination == "" })
	return all
}

func flattenLog(destinationType, format *string, details *sdk.DestinationDetails) steps.Log {
	logGroup := api.OrZero(api.OrZero(details).CloudWatchLogsDetails).LogGroup
	stream := api.OrZero(api.OrZero(details).KinesisFirehoseDetails).DeliveryStream
	return steps.Log{
		DestinationType: aws.StringValue(destinationType),
		Destination:     aws.StringValue(cmp.Or(logGroup, stream)),
		Format:          aws.StringValue(format),
	}
}

// storeLogs leaves out a delivery that has failed: it delivers nothing, and the next plan is to try again.
func storeLogs(d *resource.Data, live logs) {
	var blocks []resource.Values
	for _, name := range slices.Sorted(maps.Keys(live)) {
		log := live[name]
		if log.Failure == "" {
			blocks = append(blocks, resource.Block(
				logType.Is(name),
				logDestinationType.Is(log.DestinationType),
				logDestination.Is(log.Destination),
				logFormat.Is(log.Format),
			))
		} else if _, wasThere := logsIn(d.New)[name]; wasThere {
			d.Warn("%s. The next apply sets it up again.", strings.TrimSuffix(logFailure(name, log), "."))
		}
	}
	d.Store(logDeliveries.Is(blocks))
}

func logFailure(name string, log steps.Log) string {
	return fmt.Sprintf("AWS cannot deliver the %s to %s: %s", name, log.Destination, log.Failure)
}

func logsChanging(live []*sdk.LogDeliveryConfiguration) bool {
	return slices.ContainsFunc(live, func(delivery *sdk.LogDeliveryConfiguration) bool {
		return strings.HasSuffix(aws.StringValue(delivery.Status), "ing")
	})
}

// checkLogs fails for one of the wanted deliveries that AWS could not set up.
func checkLogs(live liveCache, wanted logs) (busy string, err error) {
	if live.logsChanging {
		return "a log delivery is changing", nil
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		log := live.Logs[name]
		if log.Failure != "" && log.Destination == wanted[name].Destination {
			return "", errors.New(logFailure(name, log))
		}
	}
	return "", nil
}

// expandLogs ends a delivery for the zero Log.
func expandLogs(wanted logs) []*sdk.LogDeliveryConfigurationRequest {
	var requests []*sdk.LogDeliveryConfigurationRequest
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		log := wanted[name]
		request := &sdk.LogDeliveryConfigurationRequest{
			LogType:            &name,
			DestinationType:    resource.OrNil(log.DestinationType),
			DestinationDetails: expandDestination(log),
			LogFormat:          resource.OrNil(log.Format),
		}
		if log == (steps.Log{}) {
			request.Enabled = aws.Bool(false)
		}
		requests = append(requests, request)
	}
	return requests
}

// expandLogChange sends the deliveries that stay along with those that change, as hashicorp/aws does.
func expandLogChange(c steps.Cache, step steps.SetLogs) []*sdk.LogDeliveryConfigurationRequest {
	all := step.After(c).Logs
	maps.Copy(all, step.Changed)
	return expandLogs(all)
}

func expandDestination(log steps.Log) *sdk.DestinationDetails {
	switch log.DestinationType {
	case sdk.DestinationTypeCloudwatchLogs:
		return &sdk.DestinationDetails{CloudWatchLogsDetails: &sdk.CloudWatchLogsDestinationDetails{LogGroup: &log.Destination}}
	case sdk.DestinationTypeKinesisFirehose:
		return &sdk.DestinationDetails{KinesisFirehoseDetails: &sdk.KinesisFirehoseDestinationDetails{DeliveryStream: &log.Destination}}
	}
	return nil
}
