package global

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// busyNote says that the last read found a change under way, as after an interrupted apply.
var busyNote = resource.Note[bool]{Name: "busy"}

func read(ctx context.Context, d *resource.Data) error {
	live, err := Find(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	busyNote.Clear(d)
	if isBusy(live) {
		busyNote.Set(d, true)
	}
	running := aws.StringValue(live.EngineVersion)
	settings().Store(d, live)
	d.Store(
		datastoreID.Is(d.ID()),
		idSuffix.Is(suffixOf(d.ID())),
		atRestEncryption.Is(aws.BoolValue(live.AtRestEncryptionEnabled)),
		clusterEnabled.Is(aws.BoolValue(live.ClusterEnabled)),
		datastoreARN.IfShown(live.ARN),
		engineName.Is(inLowerCase(live.Engine)),
		engineVersion.Is(engine.Spelling(running, engineVersion.AsWritten(d.New))),
		engineVersionActual.Is(running),
		nodeType.IfShown(live.CacheNodeType),
		shardCount.Is(countShards(live, shardCount.In(d.New))),
		shards.Is(flattenShards(live)),
		tlsEnabled.Is(aws.BoolValue(live.TransitEncryptionEnabled)),
		tokenEnabled.Is(aws.BoolValue(live.AuthTokenEnabled)),
	)
	if primary := primaryOf(live); primary.id != "" {
		d.Store(primaryID.Is(primary.id), primaryRegion.IfShown(resource.OrNil(primary.region)))
	} else {
		d.Store(failover.AsIn(d.New)) // it is read from the primary
	}
	return nil
}

// countShards keeps an earlier 1 outside cluster mode, where AWS lists no shard.
func countShards(live *datastore, earlier int) int {
	if earlier == 1 && !aws.BoolValue(live.ClusterEnabled) {
		return earlier
	}
	return len(live.GlobalNodeGroups)
}

func flattenShards(live *datastore) []resource.Values {
	var blocks []resource.Values
	for _, shard := range live.GlobalNodeGroups {
		blocks = append(blocks, resource.Block(
			shardID.Is(aws.StringValue(shard.GlobalNodeGroupId)),
			shardSlots.Is(aws.StringValue(shard.Slots)),
		))
	}
	return blocks
}
