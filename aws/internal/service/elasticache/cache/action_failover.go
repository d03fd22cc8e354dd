package cache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

var (
	groupToTest = &resource.String{
		Name:     groupID.Name,
		Doc:      "The replication group. It needs automatic failover, and a replica in the shard.",
		Use:      resource.Required,
		Check:    api.StandardName(api.MaxNameLength),
		Standard: resource.AnyCase,
	}
	shardToTest = &resource.String{
		Name:     "node_group_id",
		Doc:      "The shard, such as `0001`. It may be left out for a group of one shard.",
		Standard: resource.Trimmed,
	}
)

// TestFailoverAction is the action aws_elasticache_test_failover.
func TestFailoverAction() *resource.Action {
	return &resource.Action{
		Description: "Fails a shard's primary over to a replica, reports AWS's events as they come, and waits until the shard has recovered. " +
			"Connections to the primary drop, and its last writes may be lost. AWS allows tests on 15 shards in 24 hours.",
		Arguments: resource.Arguments{groupToTest, shardToTest},
		Verb:      "test failover",
		Timeout:   time.Hour,
		Invoke:    testFailover,
	}
}

func testFailover(ctx context.Context, c *conn.Client, config resource.Values, progress func(string)) error {
	id := groupToTest.In(config)
	group, err := follow(ctx, c, api.Groups.Noun, id, groupScene(c, id), progress)
	if err != nil {
		return err
	}
	live, err := group.Settled(ctx)
	if err != nil {
		return err
	}
	shard, err := testableShard(live, shardToTest.In(config))
	if err != nil {
		return err
	}
	if _, err := group.Apply(ctx, failoverTest(c, live, shard)); err != nil {
		return err
	}
	progress(fmt.Sprintf("%s: shard %s has recovered", id, shard))
	return nil
}

// testableShard gives the id as AWS spells it.
func testableShard(live scene, wanted string) (string, error) {
	shards := shardsOf(aws.StringValue(live.group.ReplicationGroupId), live.members())
	var ids []string
	for _, shard := range shards {
		ids = append(ids, shard.ID)
	}
	if wanted == "" && len(ids) == 1 {
		wanted = ids[0]
	}
	i := slices.IndexFunc(shards, func(shard steps.Shard) bool { return strings.TrimLeft(shard.ID, "0") == strings.TrimLeft(wanted, "0") })
	switch {
	case wanted == "" || i < 0:
		return "", fmt.Errorf("set node_group_id to one of the group's shards: %s", sentence.Few(ids))
	case len(shards[i].Nodes) < 2:
		return "", fmt.Errorf("shard %s has no replica to take over; add one first", ids[i])
	case !api.IsOn(live.group.AutomaticFailover):
		return "", errors.New("the group has no automatic failover; set automatic_failover_enabled = true first")
	}
	return ids[i], nil
}

// failoverTest is the step that fails a shard over once more than it had been at a look. It goes by the events that the API reference lists.
func failoverTest(c *conn.Client, before scene, shard string) actionStep {
	sinceItBegan := func(live scene) []*sdk.Event {
		news := live.news[len(before.news):]
		start := slices.IndexFunc(news, func(event *sdk.Event) bool { return api.Says(event, "Test Failover API called for node group "+shard) })
		if start < 0 {
			return nil
		}
		return news[start:]
	}
	endsRecovery := func(event *sdk.Event) bool {
		isItsSource := func(m member) bool { return m.shard == shard && m.id == aws.StringValue(event.SourceIdentifier) }
		return api.Says(event, "Finished recovery") && slices.ContainsFunc(before.members(), isItsSource)
	}
	return actionStep{
		Name: "failing over shard " + shard,
		Send: func(ctx context.Context, live scene) error {
			in := &sdk.TestFailoverInput{ReplicationGroupId: live.group.ReplicationGroupId, NodeGroupId: &shard}
			_, err := c.ElastiCache().TestFailoverWithContext(ctx, in)
			return err
		},
		Shows: func(live scene) bool { return len(sinceItBegan(live)) > 0 },
		Check: func(live scene) (busy string, err error) {
			if events := sinceItBegan(live); len(events) > 0 && !slices.ContainsFunc(events, endsRecovery) {
				return "the shard has not recovered yet", nil
			}
			return "", nil
		},
	}
}
