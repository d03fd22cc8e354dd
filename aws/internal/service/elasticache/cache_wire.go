package elasticache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// flattenMember reads what a cache cluster shows, alone or as a group's member.
// AWS has no pending slot for the parameter group of a queued upgrade, so that
// comes from the one last known.
func flattenMember(cluster *sdk.CacheCluster, knownParameterGroup string) update.Cache {
	c := update.Cache{Setup: update.Setup{Settings: update.Settings{
		MaintenanceWindow: canonicalWindow(update.ParseMaintenanceWindow, aws.StringValue(cluster.PreferredMaintenanceWindow)),
		SnapshotWindow:    canonicalWindow(update.ParseSnapshotWindow, aws.StringValue(cluster.SnapshotWindow)),
		SnapshotRetention: int(aws.Int64Value(cluster.SnapshotRetentionLimit)),
		IPDiscovery:       aws.StringValue(cluster.IpDiscovery),
		AutoMinorUpgrade:  aws.BoolValue(cluster.AutoMinorVersionUpgrade),
	}}}
	topic := orZero(cluster.NotificationConfiguration)
	c.TopicInactive = aws.StringValue(topic.TopicStatus) == "inactive"
	if !c.TopicInactive {
		c.Topic = aws.StringValue(topic.TopicArn)
	}
	for _, group := range cluster.SecurityGroups {
		if aws.StringValue(group.Status) != "removing" {
			c.SecurityGroupIDs = append(c.SecurityGroupIDs, aws.StringValue(group.SecurityGroupId))
		}
	}
	for _, group := range cluster.CacheSecurityGroups {
		c.SecurityGroupNames = append(c.SecurityGroupNames, aws.StringValue(group.CacheSecurityGroupName))
	}
	slices.Sort(c.SecurityGroupIDs)
	slices.Sort(c.SecurityGroupNames)

	c.Running = update.Runtime{
		Release:        engine.Release{Engine: attr.Fold(aws.StringValue(cluster.Engine)), Version: engine.Lenient(aws.StringValue(cluster.EngineVersion))},
		NodeType:       aws.StringValue(cluster.CacheNodeType),
		ParameterGroup: aws.StringValue(orZero(cluster.CacheParameterGroup).CacheParameterGroupName),
	}
	pending := orZero(cluster.PendingModifiedValues)
	c.Queued = c.Running
	c.Queued.NodeType = cmp.Or(aws.StringValue(pending.CacheNodeType), c.Running.NodeType)
	if version := engine.Lenient(aws.StringValue(pending.EngineVersion)); !version.IsZero() && version.Compare(c.Running.Version) != 0 {
		c.Queued.Release = engine.Release{Engine: engine.Of(version), Version: version}
		c.Queued.ParameterGroup = cmp.Or(knownParameterGroup, c.Running.ParameterGroup)
		if group, isDefault := engine.ParseDefaultGroup(c.Queued.ParameterGroup); isDefault && !group.Fits(c.Queued.Release) {
			c.Queued.ParameterGroup = c.Queued.DefaultParameterGroup(group.ClusterMode)
		}
	}
	return c
}

// flattenLogs gives the deliveries that count as applied, queued ones included.
func flattenLogs(live []*sdk.LogDeliveryConfiguration, pending []*sdk.PendingLogDeliveryConfiguration) map[string]update.Log {
	logs := map[string]update.Log{}
	put := func(logType, destinationType, format *string, details *sdk.DestinationDetails) {
		d := orZero(details)
		destination := cmp.Or(orZero(d.CloudWatchLogsDetails).LogGroup, orZero(d.KinesisFirehoseDetails).DeliveryStream)
		logs[aws.StringValue(logType)] = update.Log{DestinationType: aws.StringValue(destinationType), Destination: aws.StringValue(destination), Format: aws.StringValue(format)}
	}
	for _, log := range live {
		if aws.StringValue(log.Status) != sdk.LogDeliveryConfigurationStatusDisabling {
			put(log.LogType, log.DestinationType, log.LogFormat, log.DestinationDetails)
		}
		if aws.StringValue(log.Status) == sdk.LogDeliveryConfigurationStatusError {
			failed := logs[aws.StringValue(log.LogType)]
			failed.Failure = cmp.Or(aws.StringValue(log.Message), "it gives no reason")
			logs[aws.StringValue(log.LogType)] = failed
		}
	}
	for _, log := range pending {
		put(log.LogType, log.DestinationType, log.LogFormat, log.DestinationDetails)
	}
	maps.DeleteFunc(logs, func(_ string, log update.Log) bool { return log.Destination == "" })
	return logs
}

func logsChanging(live []*sdk.LogDeliveryConfiguration) bool {
	return slices.ContainsFunc(live, func(log *sdk.LogDeliveryConfiguration) bool {
		return strings.HasSuffix(aws.StringValue(log.Status), "ing")
	})
}

// warnOfFailedLogs explains why a refresh takes a delivery out of state.
func warnOfFailedLogs(ctx context.Context, logs map[string]update.Log, earlier attr.Object) {
	for _, logType := range slices.Sorted(maps.Keys(expandLogs(earlier))) {
		if log := logs[logType]; log.Failure != "" {
			protocol.Warn(ctx, "%s. The next apply sets it up again.", strings.TrimSuffix(logFailure(logType, log), "."))
		}
	}
}

func logRequests(logs map[string]update.Log) []*sdk.LogDeliveryConfigurationRequest {
	var requests []*sdk.LogDeliveryConfigurationRequest
	for _, logType := range slices.Sorted(maps.Keys(logs)) {
		log := logs[logType]
		request := &sdk.LogDeliveryConfigurationRequest{
			LogType:         &logType,
			DestinationType: attr.OrNil(log.DestinationType),
			LogFormat:       attr.OrNil(log.Format),
		}
		switch log.DestinationType {
		case "":
			request.Enabled = aws.Bool(false)
		case sdk.DestinationTypeCloudwatchLogs:
			request.DestinationDetails = &sdk.DestinationDetails{CloudWatchLogsDetails: &sdk.CloudWatchLogsDestinationDetails{LogGroup: &log.Destination}}
		case sdk.DestinationTypeKinesisFirehose:
			request.DestinationDetails = &sdk.DestinationDetails{KinesisFirehoseDetails: &sdk.KinesisFirehoseDestinationDetails{DeliveryStream: &log.Destination}}
		}
		requests = append(requests, request)
	}
	return requests
}

// cacheModification fills the request fields that both Modify calls have, for
// the steps that both types take. It holds only what changes: AWS refuses some
// unchanged fields, and starts work on others.
func cacheModification(c update.Cache, step update.Step) (*sdk.ModifyCacheClusterInput, newerFields) {
	in := &sdk.ModifyCacheClusterInput{ApplyImmediately: aws.Bool(true)}
	switch step := step.(type) {
	case update.SetLogs:
		logs := step.After(c).Logs // those that stay go along, as in hashicorp/aws
		maps.Copy(logs, step.Changed)
		in.LogDeliveryConfigurations = logRequests(logs)
	case update.SetRuntime:
		in.ApplyImmediately = &step.Now
		in.CacheNodeType, in.CacheParameterGroupName = attr.OrNil(step.NodeType), attr.OrNil(step.ParameterGroup)
		in.EngineVersion, in.NumCacheNodes = attr.OrNil(step.Version.String()), attr.OrNil(int64(step.Nodes))
		in.NewAvailabilityZones, in.CacheNodeIdsToRemove = listOrNil(step.AddZones), listOrNil(step.RemoveNodes)
		if step.Spread {
			in.AZMode = aws.String(sdk.AZModeCrossAz)
		}
		if !step.Version.IsZero() {
			return in, newerFields{Engine: engine.Of(step.Version)}
		}
	case update.SetSettings:
		from, to := step.From, step.To
		in.ApplyImmediately = &step.Now
		in.PreferredMaintenanceWindow, in.SnapshotWindow = ifChanged(from.MaintenanceWindow, to.MaintenanceWindow), ifChanged(from.SnapshotWindow, to.SnapshotWindow)
		in.SnapshotRetentionLimit = ifChanged(int64(from.SnapshotRetention), int64(to.SnapshotRetention))
		in.IpDiscovery, in.AutoMinorVersionUpgrade = ifChanged(from.IPDiscovery, to.IPDiscovery), ifChanged(from.AutoMinorUpgrade, to.AutoMinorUpgrade)
		if from.Topic != to.Topic {
			in.NotificationTopicArn = &to.Topic
			if to.Topic == "" {
				in.NotificationTopicStatus = aws.String("inactive")
			} else if c.TopicInactive {
				in.NotificationTopicStatus = aws.String("active")
			}
		}
		if !slices.Equal(from.SecurityGroupIDs, to.SecurityGroupIDs) {
			in.SecurityGroupIds = listOrNil(to.SecurityGroupIDs)
		}
		if !slices.Equal(from.SecurityGroupNames, to.SecurityGroupNames) {
			in.CacheSecurityGroupNames = listOrNil(to.SecurityGroupNames)
		}
	}
	return in, newerFields{}
}

// cacheValues gives the attributes that both types store. A queued value counts
// as applied, and the earlier values lend their spelling.
func cacheValues(c update.Cache, member *sdk.CacheCluster, pending map[string]string, earlier attr.Object) attr.Values {
	version := aws.StringValue(member.EngineVersion)
	if !c.Queued.Same(c.Running.Release) {
		version = c.Queued.Version.String()
	}
	for key, values := range map[string][2]string{
		"engine":               {c.Running.Engine, c.Queued.Engine},
		"engine_version":       {c.Running.Version.String(), c.Queued.Version.String()},
		"node_type":            {c.Running.NodeType, c.Queued.NodeType},
		"num_cache_nodes":      {strconv.Itoa(c.Running.Nodes), strconv.Itoa(c.Queued.Nodes)},
		"parameter_group_name": {c.Running.ParameterGroup, c.Queued.ParameterGroup},
	} {
		if values[0] != values[1] {
			pending[key] = values[1]
		}
	}
	return attr.Values{
		"auto_minor_version_upgrade": strconv.FormatBool(c.AutoMinorUpgrade),
		"engine":                     c.Queued.Engine,
		"engine_version":             engine.Spelling(version, earlier.String("engine_version")),
		"engine_version_actual":      member.EngineVersion,
		"ip_discovery":               attr.OrNil(c.IPDiscovery),
		"log_delivery_configuration": logBlocks(c.Logs, earlier),
		"maintenance_window":         c.MaintenanceWindow,
		"node_type":                  c.Queued.NodeType,
		"node_type_actual":           c.Running.NodeType,
		"notification_topic_arn":     c.Topic,
		"parameter_group_name":       c.Queued.ParameterGroup,
		"pending_changes":            pending,
		"security_group_ids":         respelled(c.SecurityGroupIDs, earlier.Strings("security_group_ids")),
		"snapshot_retention_limit":   c.SnapshotRetention,
		"snapshot_window":            attr.OrNil(c.SnapshotWindow),
		"subnet_group_name":          member.CacheSubnetGroupName,
	}
}

func logBlocks(logs map[string]update.Log, earlier attr.Object) []map[string]any {
	var blocks []map[string]any
	for logType, log := range logs {
		if log.Failure != "" {
			continue // it delivers nothing, and the next plan is to try again
		}
		var before attr.Object
		for _, block := range earlier.Blocks("log_delivery_configuration") {
			if block.Folded("log_type") == logType {
				before = block
			}
		}
		block := attr.Values{"destination": log.Destination}
		for key, value := range map[string]string{"destination_type": log.DestinationType, "log_format": log.Format, "log_type": logType} {
			block[key] = respelled([]string{value}, []string{before.String(key)})[0]
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// keepFixed drops what a reply lacks of the values that never change, where
// state has them: a gap would plan a replacement.
func keepFixed(values attr.Values, earlier attr.Object, lacks map[string]bool) {
	for key, lacking := range lacks {
		if lacking && earlier.Known(key) && earlier.Has(key) {
			delete(values, key)
		}
	}
}

// respelled gives live names in the letter case that they had earlier.
func respelled(live, earlier []string) []string {
	names := slices.Clone(live)
	for i, name := range names {
		if j := slices.IndexFunc(earlier, func(other string) bool { return attr.Fold(other) == name }); j >= 0 {
			names[i] = earlier[j]
		}
	}
	return names
}

// zoneList gives the value of a list of zones. It keeps the earlier list where
// that differs only in order, or was already shorter or longer than the cache.
func zoneList(live []string, earlier attr.Object, key string, earlierNodes int) []string {
	zones := foldedList(earlier, key)
	if update.SameZones(zones, live) || len(zones) > 0 && len(zones) != earlierNodes && update.ZonesFit(zones, live) {
		return earlier.Strings(key)
	}
	return live
}

func ifChanged[T comparable](from, to T) *T {
	if from == to {
		return nil
	}
	return &to
}

// listOrNil leaves an empty list out of a request, where the SDK would send it.
func listOrNil(list []string) []*string {
	if len(list) == 0 {
		return nil
	}
	return aws.StringSlice(list)
}

// orZero stands in for a part of a reply that is missing.
func orZero[T any](part *T) *T {
	if part == nil {
		return new(T)
	}
	return part
}
