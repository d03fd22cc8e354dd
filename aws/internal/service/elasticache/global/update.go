package global

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func update(ctx context.Context, d *resource.Data) error {
	if d.Changes(primaryID, primaryRegion) {
		if err := changePrimary(ctx, d); err != nil {
			return err
		}
	}
	steps := stepsFor(d, storedShape(d.Old))
	if len(steps) == 0 {
		return nil
	}
	return reach(ctx, d, steps)
}

// reach waits for the datastore and its members to settle, and takes the steps that it does not show yet.
func reach(ctx context.Context, d *resource.Data, steps []step) error {
	home, err := primaryClient(d)
	if err != nil {
		return err
	}
	watched := watchWithMembers(d.Client, d.ID())
	watched.Setback = api.Setback(home, sdk.SourceTypeReplicationGroup, primaryID.In(d.New))
	watched.Guard = guard(d)
	_, err = watched.Apply(ctx, steps...)
	return err
}

// stepsFor returns a step for each setting that changes, and then those to the wanted shape.
func stepsFor(d *resource.Data, from shape) []step {
	send := func(ctx context.Context, live *datastore, fill func(*request)) error {
		c, err := clientAtPrimary(d, live)
		if err != nil {
			return err
		}
		var in request
		fill(&in)
		return modify(ctx, c, d.ID(), in, api.NewerFields{})
	}
	var steps []step
	for _, wanted := range wantedSettings(d.Change).Each() {
		steps = append(steps, wanted.StepTo(d.New, send))
	}
	to := wantedShape(d.Change, from)
	for _, m := range movesBetween(from, to) {
		steps = append(steps, m.step(d, to))
	}
	return steps
}

// wantedSettings has automatic failover with each new primary, which may have had it otherwise.
func wantedSettings(c resource.Change) resource.Settings[*datastore, request] {
	wanted := settings().Wanted(c)
	if c.Configured(failover) && c.Changes(primaryID, primaryRegion) {
		return wanted.With(failover, failover.AsIn(c.New))
	}
	return wanted
}

func (m move) step(d *resource.Data, to shape) step {
	s := step{
		Name:  "asking for " + string(m),
		Shows: func(live *datastore) bool { return m.isMade(shapeOf(live), to) },
		Send:  func(ctx context.Context, live *datastore) error { return m.send(ctx, d, live, to) },
	}
	if m == upgrade {
		s.Accepted = func() { d.Commit(parameterGroup) }
	}
	return s
}

// clientAtPrimary is for the primary's region, which is where AWS looks for a parameter group.
func clientAtPrimary(d *resource.Data, live *datastore) (*conn.Client, error) {
	return clientIn(d.Client, primaryOf(live).region)
}

func (m move) send(ctx context.Context, d *resource.Data, live *datastore, to shape) error {
	c, err := clientAtPrimary(d, live)
	if err != nil {
		return err
	}
	switch m {
	case upgrade:
		in := request{EngineVersion: aws.String(to.release.Version.String())}
		if changesFamily(shapeOf(live), to) {
			in.CacheParameterGroupName = resource.OrNil(parameterGroup.In(d.New))
		}
		err = modify(ctx, c, d.ID(), in, api.NewerFields{Engine: to.release.Engine})
	case resize:
		err = modify(ctx, c, d.ID(), request{CacheNodeType: &to.nodeType}, api.NewerFields{})
	case addShards:
		in := &sdk.IncreaseNodeGroupsInGlobalReplicationGroupInput{
			ApplyImmediately:         aws.Bool(true),
			GlobalReplicationGroupId: aws.String(d.ID()),
			NodeGroupCount:           api.Int64(to.shards),
		}
		_, err = c.ElastiCache().IncreaseNodeGroupsInGlobalReplicationGroupWithContext(ctx, in)
	case removeShards:
		in := &sdk.DecreaseNodeGroupsInGlobalReplicationGroupInput{
			ApplyImmediately:         aws.Bool(true),
			GlobalNodeGroupsToRetain: firstShards(live, to.shards),
			GlobalReplicationGroupId: aws.String(d.ID()),
			NodeGroupCount:           api.Int64(to.shards),
		}
		_, err = c.ElastiCache().DecreaseNodeGroupsInGlobalReplicationGroupWithContext(ctx, in)
	}
	return err
}

func modify(ctx context.Context, c *conn.Client, id string, in request, newer api.NewerFields) error {
	in.GlobalReplicationGroupId = &id
	in.ApplyImmediately = aws.Bool(true)
	_, err := c.ElastiCache().ModifyGlobalReplicationGroupWithContext(ctx, &in, newer.Send)
	return err
}

// firstShards picks from the live ids, which need not be 1 to N.
func firstShards(live *datastore, count int) []*string {
	ids := make([]string, len(live.GlobalNodeGroups))
	for i, shard := range live.GlobalNodeGroups {
		ids[i] = aws.StringValue(shard.GlobalNodeGroupId)
	}
	slices.Sort(ids)
	return aws.StringSlice(ids[:min(count, len(ids))])
}
