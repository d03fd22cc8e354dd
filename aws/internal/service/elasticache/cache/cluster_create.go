package cache

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func createCluster(ctx context.Context, d *resource.Data) error {
	if err := checkInheritedTLS(ctx, d); err != nil {
		return err
	}
	return clusterKeeper().Create(ctx, d, clusterID.In(d.New),
		func(seeds []backup.Seed) error { return beginCluster(ctx, d, expandSeeds(seeds)) },
		func() error {
			_, err := clusterDriver().awaitNew(ctx, d)
			return err
		})
}

func beginCluster(ctx context.Context, d *resource.Data, seeds seedFields) error {
	in := expandCluster(d)
	in.SnapshotName, in.SnapshotArns = seeds.snapshot, seeds.files
	return api.CreateNamed(ctx, d, api.Clusters, *in.CacheClusterId, converge.Creation[*sdk.CacheCluster]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheClusterWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.CacheCluster) bool {
			sameGroup := aws.StringValue(in.ReplicationGroupId) == aws.StringValue(found.ReplicationGroupId)
			sameSize := in.NumCacheNodes == nil || *in.NumCacheNodes == aws.Int64Value(found.NumCacheNodes)
			return sameGroup && sameSize &&
				api.Agrees(in.Engine, found.Engine) &&
				api.Agrees(in.CacheNodeType, found.CacheNodeType) &&
				api.Agrees(in.CacheSubnetGroupName, found.CacheSubnetGroupName)
		},
	})
}

const noTLSToInherit = "transit_encryption_enabled is true, but the replica would inherit no TLS from its group; switch it on there"

// checkInheritedTLS refuses a replica that would be made without the encryption that it asks for.
func checkInheritedTLS(ctx context.Context, d *resource.Data) error {
	if !d.Configured(replicaOf) || !tlsEnabled.In(d.Config) {
		return nil
	}
	group, err := api.Groups.Get(ctx, d.Client, replicaOf.In(d.New))
	if err != nil {
		return fmt.Errorf("reading the replica's group: %w", err)
	}
	if !aws.BoolValue(group.TransitEncryptionEnabled) {
		return errors.New(noTLSToInherit)
	}
	return nil
}

// expandCluster sends what is configured, and the defaults that hashicorp/aws spells out.
// What a replica inherits is unknown in its plan, and so left out.
func expandCluster(d *resource.Data) *sdk.CreateCacheClusterInput {
	plan, to := d.New, clusterGoal(d.Change, storedCluster(d.Change))
	in := &sdk.CreateCacheClusterInput{
		CacheClusterId:            aws.String(clusterID.In(plan)),
		CacheNodeType:             resource.OrNil(to.Runtime.NodeType),
		CacheParameterGroupName:   resource.OrNil(to.Runtime.ParameterGroup),
		CacheSubnetGroupName:      resource.OrNil(subnetGroup.In(plan)),
		Engine:                    resource.OrNil(engineName.In(plan)),
		EngineVersion:             resource.OrNil(to.Runtime.Version.String()),
		LogDeliveryConfigurations: expandLogs(to.Logs),
		NetworkType:               resource.OrNil(networkType.In(plan)),
		OutpostMode:               resource.OrNil(outpostMode.In(plan)),
		Port:                      resource.OrNil(int64(port.In(plan))),
		PreferredOutpostArn:       resource.OrNil(outpost.In(plan)),
		ReplicationGroupId:        resource.OrNil(replicaOf.In(plan)),
		Tags:                      api.ExpandTags(d.TagsToCreate()),
		TransitEncryptionEnabled:  resource.OrNil(tlsEnabled.In(plan)),
	}
	fill(in, settingsOf(ofCluster).Wanted(d.Change))
	in.AutoMinorVersionUpgrade = cmp.Or(in.AutoMinorVersionUpgrade, aws.Bool(true))
	if in.ReplicationGroupId == nil {
		in.SecurityGroupIds = aws.StringSlice(securityGroupIDs.In(plan)) // even if it is empty
		in.NumCacheNodes = api.Int64(cmp.Or(to.Runtime.Nodes, 1))
	}

	zones := clusterZones.In(plan)
	if zone := singleZone(plan); zone != "" {
		zones = []string{zone}
	}
	switch {
	case steps.IsSpread(zones):
		in.PreferredAvailabilityZones = aws.StringSlice(zones)
		in.AZMode = aws.String(sdk.AZModeCrossAz)
	case len(zones) > 0:
		in.PreferredAvailabilityZone = &zones[0]
	case to.Runtime.Engine == engine.Memcached:
		in.AZMode = resource.OrNil(zoneMode.In(plan))
	}
	return in
}
