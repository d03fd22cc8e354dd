package cache

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awsutil"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// deadEnds are the statuses that a cluster does not leave by itself.
var deadEnds = []string{api.StatusCreateFailed, api.StatusDeleting, "deleted", "incompatible-network", "restore-failed"}

func clusterDriver() driver {
	return driver{
		noun:        api.Clusters.Noun,
		sourceType:  sdk.SourceTypeCacheCluster,
		settings:    settingsOf(ofCluster),
		look:        lookAtCluster,
		sendStep:    sendClusterStep,
		sendSetting: sendClusterSettings,
		stored:      storedCluster,
		goal:        clusterGoal,
	}
}

func settleCluster(ctx context.Context, d *resource.Data) error {
	look := func(ctx context.Context) (liveCache, string, error) { return lookAtCluster(ctx, d, "") }
	_, err := api.Watch(api.Clusters.Noun, d.ID(), look).Settled(ctx)
	return err
}

func lookAtCluster(ctx context.Context, d *resource.Data, queuedParameterGroup string) (liveCache, string, error) {
	cluster, err := api.Clusters.Get(ctx, d.Client, d.ID())
	if err != nil {
		return liveCache{}, "", err
	}
	if status := api.Clusters.Status(cluster); slices.Contains(deadEnds, status) {
		return liveCache{}, "", fmt.Errorf("cache cluster %q has the status %s", d.ID(), status)
	}
	return liveCache{
		Cache:        flattenCluster(cluster, queuedParameterGroup),
		shown:        shownCluster(cluster),
		logsChanging: logsChanging(cluster.LogDeliveryConfigurations),
	}, whatIsBusy(cluster), nil
}

func whatIsBusy(cluster *sdk.CacheCluster) string {
	if status := api.Clusters.Status(cluster); status != api.StatusAvailable {
		return "cluster is " + status
	}
	if len(cluster.CacheNodes) != api.Int(cluster.NumCacheNodes) {
		return "the nodes and their count do not agree yet"
	}
	for _, node := range cluster.CacheNodes {
		if status := aws.StringValue(node.CacheNodeStatus); status != api.StatusAvailable || node.Endpoint == nil {
			return fmt.Sprintf("node %s is %s", aws.StringValue(node.CacheNodeId), status)
		}
	}
	return ""
}

func sendClusterSettings(ctx context.Context, d *resource.Data, _ liveCache, settings *request) error {
	in := &sdk.ModifyCacheClusterInput{CacheClusterId: aws.String(d.ID())}
	awsutil.Copy(in, settings)
	_, err := d.Client.ElastiCache().ModifyCacheClusterWithContext(ctx, in)
	return err
}

func sendClusterStep(ctx context.Context, d *resource.Data, live liveCache, step steps.Step) error {
	in := &sdk.ModifyCacheClusterInput{CacheClusterId: aws.String(d.ID()), ApplyImmediately: aws.Bool(true)}
	switch step := step.(type) {
	case steps.SetLogs:
		in.LogDeliveryConfigurations = expandLogChange(live.Cache, step)
	case steps.SetRuntime:
		in.ApplyImmediately = &step.Now
		in.CacheNodeType = resource.OrNil(step.NodeType)
		in.CacheParameterGroupName = resource.OrNil(step.ParameterGroup)
		in.EngineVersion = resource.OrNil(step.Version.String())
		in.NumCacheNodes = resource.OrNil(int64(step.Nodes))
		in.NewAvailabilityZones = api.ListOrNil(step.AddZones)
		in.CacheNodeIdsToRemove = api.ListOrNil(step.RemoveNodes)
		if step.Spread {
			in.AZMode = aws.String(sdk.AZModeCrossAz)
		}
	}
	_, err := d.Client.ElastiCache().ModifyCacheClusterWithContext(ctx, in)
	return err
}
